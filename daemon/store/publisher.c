#include "store/publisher.h"

#include "store/records.h"
#include "store/rows.h"
#include "store/statement.h"

static bool stop_publisher(Store *store, RepoId repo, GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_READ_PUBLISHER, repo);
    const bool was_on = stmt_next(stmt);

    return stmt_finish(stmt, error) &&
           (!was_on || store_run_script(store, SQL_STOP_PUBLISHER, repo, error));
}

bool store_switch_publisher(Store *store, RepoId repo, const Policy *policy, GError **error)
{
    if (!policy_publishes(policy))
        return stop_publisher(store, repo, error);

    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_START_PUBLISHER, repo);
    stmt_bind_int(stmt, ":comment", policy->publish.comment);
    return stmt_finish(stmt, error);
}

bool store_take_publisher_news(Store *store, RepoId repo, bool *has_news, GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_TAKE_PUBLISHER_NEWS, repo);

    stmt_bind_text(stmt, ":version", BACKPORTD_VERSION);
    stmt_bind_int(stmt, ":awaited_for", PATCH_AWAITED_FOR);
    *has_news = stmt_next(stmt);
    return stmt_finish(stmt, error);
}

GArray *store_take_commented_pulls(Store *store, RepoId repo, const char *marker, GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_LIST_COMMENTED_PULLS, repo);
    g_autoptr(GArray) pulls = g_array_new(FALSE, FALSE, sizeof(CommentedPull));

    stmt_bind_text(stmt, ":marker", marker);
    while (stmt_next(stmt)) {
        const CommentedPull pull = {.change = stmt_int64(stmt, 0),
                                    .pr = stmt_int(stmt, 1),
                                    .is_known = stmt_int(stmt, 2),
                                    .is_new = stmt_int(stmt, 3),
                                    .was_chosen = stmt_int(stmt, 4)};

        g_array_append_val(pulls, pull);
    }
    return stmt_finish(stmt, error) && store_run_script(store, SQL_PASS_ALERTS, repo, error)
               ? g_steal_pointer(&pulls)
               : NULL;
}

Records *store_take_reviewed_links(Store *store, RepoId repo, GError **error)
{
    static const Field FIELDS[] = {
        FIELD(ReviewedLink, head_sha, FIELD_TEXT),
        FIELD(ReviewedLink, pr, FIELD_PR),
        FIELD(ReviewedLink, source_pr, FIELD_PR),
        FIELD(ReviewedLink, source_sha, FIELD_TEXT),
        ENUM_FIELD(ReviewedLink, fidelity, FIDELITY_NAMES),
        FIELD(ReviewedLink, difference, FIELD_TEXT),
        ENUM_FIELD(ReviewedLink, review, REVIEW_NAMES),
    };
    static const RecordType TYPE = RECORD_TYPE(ReviewedLink, FIELDS, 0);

    if (!store_run_script(store, SQL_DROP_ENDED_REVIEWS, repo, error))
        return NULL;

    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_LIST_REVIEWED_LINKS, repo);
    return stmt_read_records(stmt, &TYPE, error);
}

static bool list_branches(Store *store, EmbeddedStatements id, RepoId repo, GPtrArray *branches,
                          GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, id, repo);

    while (stmt_next(stmt))
        g_ptr_array_add(branches, g_strdup(stmt_text(stmt, 0)));
    return stmt_finish(stmt, error);
}

bool store_list_active_branches(Store *store, RepoId repo, GPtrArray *branches, GError **error)
{
    return list_branches(store, SQL_LIST_ACTIVE_BRANCHES, repo, branches, error);
}

bool store_list_ended_issues(Store *store, RepoId repo, GPtrArray *branches, GError **error)
{
    return list_branches(store, SQL_LIST_ENDED_ISSUES, repo, branches, error);
}

bool store_end_issue(Store *store, RepoId repo, const char *branch, const char *body,
                     GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_END_ISSUE, repo);

    stmt_bind_text(stmt, ":branch", branch);
    stmt_bind_text(stmt, ":body", body);
    return stmt_finish(stmt, error);
}

bool store_read_publisher_login(Store *store, RepoId repo, char **login, GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_READ_PUBLISHER, repo);

    *login = stmt_next(stmt) ? g_strdup(stmt_text(stmt, 0)) : NULL;
    return stmt_finish(stmt, error);
}

bool store_save_publisher_login(Store *store, RepoId repo, const char *login, GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_SAVE_PUBLISHER_LOGIN, repo);

    stmt_bind_text(stmt, ":login", login);
    return stmt_finish(stmt, error);
}

bool store_set_publish_alert(Store *store, RepoId repo, const char *message, Timestamp now,
                             GError **error)
{
    g_autoptr(Stmt) stmt =
        store_repo_stmt(store, message ? SQL_OPEN_PUBLISH_ALERT : SQL_RESOLVE_PUBLISH_ALERT, repo);

    if (message)
        stmt_bind_text(stmt, ":message", message);
    stmt_bind_int(stmt, ":now", now);
    return stmt_finish(stmt, error);
}
