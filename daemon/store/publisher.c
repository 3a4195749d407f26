#include "store/publisher.h"

#include "store/rows.h"
#include "store/statement.h"

bool store_switch_publisher(Store *store, RepoId repo, const Policy *policy, GError **error)
{
    bool was_on = false;

    if (policy_publishes(policy))
        return store_run(store, SQL_START_PUBLISHER, repo,
                         ARGS(arg_int(":comment", policy->publish.comment)), error);
    return store_has_row(store, SQL_READ_PUBLISHER, repo, NULL, &was_on, error) &&
           (!was_on || store_run(store, SQL_STOP_PUBLISHER, repo, NULL, error));
}

bool store_take_publisher_news(Store *store, RepoId repo, bool *has_news, GError **error)
{
    return store_has_row(
        store, SQL_TAKE_PUBLISHER_NEWS, repo,
        ARGS(arg_text(":version", BACKPORTD_VERSION), arg_int(":awaited_for", PATCH_AWAITED_FOR)),
        has_news, error);
}

GArray *store_take_commented_pulls(Store *store, RepoId repo, const char *marker, GError **error)
{
    g_autoptr(Stmt) stmt =
        store_query(store, SQL_LIST_COMMENTED_PULLS, repo, ARGS(arg_text(":marker", marker)));
    g_autoptr(GArray) pulls = g_array_new(FALSE, FALSE, sizeof(CommentedPull));

    while (stmt_next(stmt)) {
        const CommentedPull pull = {.change = stmt_int64(stmt, 0),
                                    .pr = stmt_int(stmt, 1),
                                    .is_known = stmt_int(stmt, 2),
                                    .is_new = stmt_int(stmt, 3),
                                    .was_chosen = stmt_int(stmt, 4)};

        g_array_append_val(pulls, pull);
    }
    return stmt_finish(stmt, error) && store_run(store, SQL_PASS_ALERTS, repo, NULL, error)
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

    if (!store_run(store, SQL_DROP_ENDED_REVIEWS, repo, NULL, error))
        return NULL;
    return store_read_rows(store, SQL_LIST_REVIEWED_LINKS, repo, NULL, &TYPE, error);
}

bool store_list_active_branches(Store *store, RepoId repo, GPtrArray *branches, GError **error)
{
    return store_append_texts(store, SQL_LIST_ACTIVE_BRANCHES, repo, NULL, branches, error);
}

bool store_list_ended_issues(Store *store, RepoId repo, GPtrArray *branches, GError **error)
{
    return store_append_texts(store, SQL_LIST_ENDED_ISSUES, repo, NULL, branches, error);
}

bool store_end_issue(Store *store, RepoId repo, const char *branch, const char *body,
                     GError **error)
{
    return store_run(store, SQL_END_ISSUE, repo,
                     ARGS(arg_text(":branch", branch), arg_text(":body", body)), error);
}

bool store_read_publisher_login(Store *store, RepoId repo, char **login, GError **error)
{
    return store_read_text(store, SQL_READ_PUBLISHER, repo, NULL, login, error);
}

bool store_save_publisher_login(Store *store, RepoId repo, const char *login, GError **error)
{
    return store_run(store, SQL_SAVE_PUBLISHER_LOGIN, repo, ARGS(arg_text(":login", login)), error);
}

bool store_set_publish_alert(Store *store, RepoId repo, const char *message, Timestamp now,
                             GError **error)
{
    return store_run(store, message ? SQL_OPEN_PUBLISH_ALERT : SQL_RESOLVE_PUBLISH_ALERT, repo,
                     ARGS(arg_text(":message", message), arg_int(":now", now)), error);
}
