#include "store/posts.h"

#include "base/names.h"
#include "store/statement.h"

const char *const POST_KIND_NAMES[POST_KIND_COUNT] = {"issue",    "status", "review",
                                                      "reaction", "reply",  "comment"};
static const char *const PRESENCE_NAMES[PRESENCE_COUNT] = {"unknown", "absent", "posted",
                                                           "dropped"};

bool store_draft_post(Store *store, RepoId repo, const PostDraft *draft, GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_DRAFT_POST, repo);

    stmt_bind_text(stmt, ":kind", POST_KIND_NAMES[draft->kind]);
    stmt_bind_text(stmt, ":subject", draft->subject);
    stmt_bind_int_or_null(stmt, ":number", draft->number);
    stmt_bind_text(stmt, ":sha", draft->sha);
    stmt_bind_text(stmt, ":title", draft->title);
    stmt_bind_text(stmt, ":body", draft->body);
    stmt_bind_int(stmt, ":may_create", draft->may_create);
    stmt_bind_int_or_null(stmt, ":reacts_to", draft->reacts_to);
    return stmt_finish(stmt, error);
}

void post_free(Post *post)
{
    if (!post)
        return;
    g_free(post->subject);
    g_free(post->sha);
    g_free(post->title);
    g_free(post->body);
    g_free(post->issue_url);
    g_free(post->shown);
    g_free(post->problem);
    g_free(post);
}

static Stmt *owed_posts(Store *store, RepoId repo, const Policy *policy, Timestamp now)
{
    Stmt *stmt = store_repo_stmt(store, SQL_LIST_OWED_POSTS, repo);

    stmt_bind_int(stmt, ":comment", policy->publish.comment);
    stmt_bind_int(stmt, ":issue", policy->publish.issue);
    stmt_bind_int(stmt, ":status", policy->publish.status);
    stmt_bind_int(stmt, ":review", policy->publish.review);
    stmt_bind_int(stmt, ":now", now);
    return stmt;
}

GArray *store_list_owed_posts(Store *store, RepoId repo, const Policy *policy, Timestamp now,
                              GError **error)
{
    g_autoptr(Stmt) stmt = owed_posts(store, repo, policy, now);
    g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof(int64_t));

    while (stmt_next(stmt)) {
        const int64_t id = stmt_int64(stmt, 0);

        g_array_append_val(ids, id);
    }
    return stmt_finish(stmt, error) ? g_steal_pointer(&ids) : NULL;
}

bool store_find_post_problem(Store *store, RepoId repo, const Policy *policy, char **problem,
                             GError **error)
{
    g_autoptr(Stmt) stmt = owed_posts(store, repo, policy, INT64_MAX);

    *problem = NULL;
    while (!*problem && stmt_next(stmt))
        *problem = g_strdup(stmt_text(stmt, 1));
    return stmt_finish(stmt, error);
}

Post *store_read_post(Store *store, int64_t id, GError **error)
{
    g_autoptr(Stmt) stmt = store_stmt(store, SQL_READ_POST);
    g_autoptr(Post) post = g_new0(Post, 1);

    stmt_bind_int(stmt, ":id", id);
    if (stmt_next(stmt))
        *post = (Post){.id = id,
                       .kind = NAME_INDEX(POST_KIND_NAMES, stmt_text(stmt, 0)),
                       .subject = g_strdup(stmt_text(stmt, 1)),
                       .sha = g_strdup(stmt_text(stmt, 2)),
                       .title = g_strdup(stmt_text(stmt, 3)),
                       .body = g_strdup(stmt_text(stmt, 4)),
                       .number = stmt_int(stmt, 5),
                       .may_create = stmt_int(stmt, 6),
                       .issue_url = g_strdup(stmt_text(stmt, 7)),
                       .presence = NAME_INDEX(PRESENCE_NAMES, stmt_text(stmt, 8)),
                       .remote_id = stmt_int64(stmt, 9),
                       .shown = g_strdup(stmt_text(stmt, 10)),
                       .failures = stmt_int(stmt, 11),
                       .problem = g_strdup(stmt_text(stmt, 12))};
    if (!stmt_finish(stmt, error))
        return NULL;
    if (!post->id || post->kind == POST_KIND_COUNT || post->presence == PRESENCE_COUNT) {
        error_set(error, ERROR_FAILED, "another program has changed the table `post`");
        return NULL;
    }
    return g_steal_pointer(&post);
}

bool store_save_post(Store *store, const Post *post, GError **error)
{
    g_autoptr(Stmt) stmt = store_stmt(store, SQL_SAVE_POST);

    stmt_bind_int(stmt, ":id", post->id);
    stmt_bind_text(stmt, ":presence", PRESENCE_NAMES[post->presence]);
    stmt_bind_int_or_null(stmt, ":remote_id", post->remote_id);
    stmt_bind_text(stmt, ":shown", post->shown);
    stmt_bind_int_or_null(stmt, ":held_until", post->held_until);
    stmt_bind_int(stmt, ":failures", post->failures);
    stmt_bind_text(stmt, ":problem", post->problem);
    return stmt_finish(stmt, error);
}

bool store_match_post(Store *store, RepoId repo, Post *post, const char *login, const char *marker,
                      GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_FIND_MARKED_COMMENT, repo);

    stmt_bind_int(stmt, ":number", post->number);
    stmt_bind_text(stmt, ":login", login);
    stmt_bind_text(stmt, ":marker", marker);
    if (stmt_next(stmt)) {
        post->presence = PRESENCE_POSTED;
        post->remote_id = stmt_int64(stmt, 0);
        g_free(post->shown);
        post->shown = g_strdup(stmt_text(stmt, 1));
    }
    return stmt_finish(stmt, error);
}

bool store_notice_post(Store *store, RepoId repo, const Comment *comment, Timestamp now,
                       GError **error)
{
    g_autoptr(Stmt) unknown = store_repo_stmt(store, SQL_NOTICE_UNKNOWN_POST, repo);
    g_autoptr(Stmt) altered = store_repo_stmt(store, SQL_NOTICE_ALTERED_POST, repo);

    stmt_bind_int(unknown, ":id", comment->id);
    stmt_bind_int(altered, ":id", comment->id);
    stmt_bind_text(altered, ":body", comment->body);
    stmt_bind_int(altered, ":now", now);
    stmt_bind_int(altered, ":pause", HOUR);
    return stmt_finish(unknown, error) && stmt_finish(altered, error) &&
           (!stmt_changes(altered) || store_doubt_posts(store, repo, error));
}

bool store_doubt_posts(Store *store, RepoId repo, GError **error)
{
    return store_run_script(store, SQL_DOUBT_POSTS, repo, error);
}
