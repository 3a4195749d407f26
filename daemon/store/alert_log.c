#include "store/alert_log.h"

#include "base/names.h"
#include "store/statement.h"

bool store_open_sync_alert(Store *store, RepoId repo, const char *message, Timestamp now,
                           GError **error)
{
    const Arg *args = ARGS(arg_text(":message", message), arg_int(":now", now));

    return store_run(store, SQL_REWORD_SYNC_ALERT, repo, args, error) &&
           (store_changes(store) || store_run(store, SQL_OPEN_SYNC_ALERT, repo, args, error));
}

bool store_resolve_sync_alert(Store *store, RepoId repo, const char *resolution, Timestamp now,
                              GError **error)
{
    return store_run(store, SQL_RESOLVE_SYNC_ALERT, repo,
                     ARGS(arg_text(":resolution", resolution), arg_int(":now", now)), error);
}

bool store_tell_alerts(Store *store, RepoId repo, void (*tell)(const AlertNews *news),
                       GError **error)
{
    g_autoptr(Stmt) stmt = store_query(store, SQL_LIST_UNLOGGED_ALERTS, repo, NULL);
    bool any = false;

    while (stmt_next(stmt)) {
        const AlertNews news = {
            .kind = NAME_INDEX(ALERT_KIND_NAMES, stmt_text(stmt, 0)),
            .repo = stmt_text(stmt, 1),
            .pr = stmt_int(stmt, 2),
            .branch = stmt_text(stmt, 3),
            .message = stmt_text(stmt, 4),
            .url = stmt_text(stmt, 5),
            .has_opened = stmt_int(stmt, 6),
            .resolution = stmt_text(stmt, 7),
            .sha = stmt_text(stmt, 8),
            .is_urgent = stmt_int(stmt, 9),
            .advisories = stmt_text(stmt, 10),
            .is_quiet = stmt_int(stmt, 11),
        };

        if (news.kind != ALERT_KIND_COUNT)
            tell(&news);
        any = true;
    }
    return stmt_finish(stmt, error) &&
           (!any || store_run(store, SQL_MARK_ALERTS_LOGGED, repo, NULL, error));
}

GArray *store_list_untracked_with_alerts(Store *store, GError **error)
{
    g_autoptr(Stmt) stmt = store_query(store, SQL_LIST_UNTRACKED_WITH_ALERTS, 0, NULL);
    g_autoptr(GArray) repos = g_array_new(FALSE, FALSE, sizeof(RepoId));

    while (stmt_next(stmt)) {
        const RepoId repo = stmt_int64(stmt, 0);

        g_array_append_val(repos, repo);
    }
    return stmt_finish(stmt, error) ? g_steal_pointer(&repos) : NULL;
}

static const Field SUMMARY_FIELDS[] = {
    FIELD(ImportSummary, pulls, FIELD_NUMBER),
    FIELD(ImportSummary, active_branches, FIELD_NUMBER),
    FIELD(ImportSummary, done, FIELD_NUMBER),
    FIELD(ImportSummary, missing, FIELD_NUMBER),
    FIELD(ImportSummary, open_alerts, FIELD_NUMBER),
};
static const RecordType SUMMARY = RECORD_TYPE(ImportSummary, SUMMARY_FIELDS, 0);

bool store_summarize_import(Store *store, RepoId repo, int kept, ImportSummary *summary,
                            GError **error)
{
    if (!store_run(store, SQL_MUTE_OLDER_ALERTS, repo, ARGS(arg_int(":kept", kept)), error))
        return false;
    summary->muted_alerts = store_changes(store);
    return store_read_row(store, SQL_SUMMARIZE_IMPORT, repo, NULL, &SUMMARY, summary, error);
}
