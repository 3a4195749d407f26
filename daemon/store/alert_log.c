#include "store/alert_log.h"

#include "base/names.h"
#include "store/statement.h"

bool store_open_sync_alert(Store *store, RepoId repo, const char *message, Timestamp now,
                           GError **error)
{
    g_autoptr(Stmt) rewording = store_repo_stmt(store, SQL_REWORD_SYNC_ALERT, repo);

    stmt_bind_text(rewording, ":message", message);
    if (!stmt_finish(rewording, error))
        return false;
    if (stmt_changes(rewording))
        return true;

    g_autoptr(Stmt) opening = store_repo_stmt(store, SQL_OPEN_SYNC_ALERT, repo);
    stmt_bind_text(opening, ":message", message);
    stmt_bind_int(opening, ":now", now);
    return stmt_finish(opening, error);
}

bool store_resolve_sync_alert(Store *store, RepoId repo, const char *resolution, Timestamp now,
                              GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_RESOLVE_SYNC_ALERT, repo);

    stmt_bind_text(stmt, ":resolution", resolution);
    stmt_bind_int(stmt, ":now", now);
    return stmt_finish(stmt, error);
}

bool store_tell_alerts(Store *store, RepoId repo, void (*tell)(const AlertNews *news),
                       GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_LIST_UNLOGGED_ALERTS, repo);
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
        };

        if (news.kind != ALERT_KIND_COUNT)
            tell(&news);
        any = true;
    }
    return stmt_finish(stmt, error) &&
           (!any || store_run_script(store, SQL_MARK_ALERTS_LOGGED, repo, error));
}

GArray *store_list_untracked_with_alerts(Store *store, GError **error)
{
    g_autoptr(Stmt) stmt = store_stmt(store, SQL_LIST_UNTRACKED_WITH_ALERTS);
    g_autoptr(GArray) repos = g_array_new(FALSE, FALSE, sizeof(RepoId));

    while (stmt_next(stmt)) {
        const RepoId repo = stmt_int64(stmt, 0);

        g_array_append_val(repos, repo);
    }
    return stmt_finish(stmt, error) ? g_steal_pointer(&repos) : NULL;
}

bool store_summarize_import(Store *store, RepoId repo, int kept, ImportSummary *summary,
                            GError **error)
{
    g_autoptr(Stmt) muting = store_repo_stmt(store, SQL_MUTE_OLDER_ALERTS, repo);

    stmt_bind_int(muting, ":kept", kept);
    if (!stmt_finish(muting, error))
        return false;
    summary->muted_alerts = stmt_changes(muting);

    g_autoptr(Stmt) counts = store_repo_stmt(store, SQL_SUMMARIZE_IMPORT, repo);
    if (stmt_next(counts)) {
        summary->pulls = stmt_int(counts, 0);
        summary->active_branches = stmt_int(counts, 1);
        summary->done = stmt_int(counts, 2);
        summary->missing = stmt_int(counts, 3);
        summary->open_alerts = stmt_int(counts, 4);
    }
    return stmt_finish(counts, error);
}
