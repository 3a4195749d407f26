#include "store/posts.h"

#include "store/statement.h"

enum {
    MOST_REPLIES_TO_AN_OUTSIDER = 3
};

const char *const POST_KIND_NAMES[POST_KIND_COUNT] = {"issue",    "status", "review",
                                                      "reaction", "reply",  "comment"};
static const char *const PRESENCE_NAMES[PRESENCE_COUNT] = {"unknown", "absent", "posted",
                                                           "dropped"};

static const Field DRAFT_FIELDS[] = {
    ENUM_FIELD(PostDraft, kind, POST_KIND_NAMES), FIELD(PostDraft, subject, FIELD_TEXT),
    FIELD(PostDraft, number, FIELD_PR),           FIELD(PostDraft, sha, FIELD_TEXT),
    FIELD(PostDraft, title, FIELD_TEXT),          FIELD(PostDraft, body, FIELD_TEXT),
    FIELD(PostDraft, may_create, FIELD_FLAG),     FIELD(PostDraft, reacts_to, FIELD_ID),
};
static const RecordType DRAFT = RECORD_TYPE(PostDraft, DRAFT_FIELDS, 0);

static const Field POST_FIELDS[] = {
    FIELD(Post, id, FIELD_ID),           ENUM_FIELD(Post, kind, POST_KIND_NAMES),
    FIELD(Post, subject, FIELD_TEXT),    FIELD(Post, sha, FIELD_TEXT),
    FIELD(Post, title, FIELD_TEXT),      FIELD(Post, body, FIELD_TEXT),
    FIELD(Post, number, FIELD_PR),       FIELD(Post, may_create, FIELD_FLAG),
    FIELD(Post, issue_url, FIELD_TEXT),  ENUM_FIELD(Post, presence, PRESENCE_NAMES),
    FIELD(Post, remote_id, FIELD_ID),    FIELD(Post, shown, FIELD_TEXT),
    FIELD(Post, held_until, FIELD_TIME), FIELD(Post, failures, FIELD_NUMBER),
    FIELD(Post, problem, FIELD_TEXT),
};
static const RecordType POST = RECORD_TYPE(Post, POST_FIELDS, 0);

bool store_draft_post(Store *store, RepoId repo, const PostDraft *draft, GError **error)
{
    return store_run(store, SQL_DRAFT_POST, repo, ARGS(arg_fields(&DRAFT, draft)), error);
}

bool store_owes_reply(Store *store, RepoId repo, const char *login, int number, bool *is_owed,
                      GError **error)
{
    int64_t count = 0;
    const bool ok = store_read_int(store, SQL_COUNT_REPLIES_TO, repo,
                                   ARGS(arg_text(":login", login), arg_int(":number", number),
                                        arg_int(":enough", MOST_REPLIES_TO_AN_OUTSIDER)),
                                   &count, error);

    *is_owed = count < MOST_REPLIES_TO_AN_OUTSIDER;
    return ok;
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
    return store_query(store, SQL_LIST_OWED_POSTS, repo,
                       ARGS(arg_int(":comment", policy->publish.comment),
                            arg_int(":issue", policy->publish.issue),
                            arg_int(":status", policy->publish.status),
                            arg_int(":review", policy->publish.review), arg_int(":now", now)));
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
    g_autoptr(Post) post = g_new0(Post, 1);

    if (!store_read_row(store, SQL_READ_POST, 0, ARGS(arg_int(":id", id)), &POST, post, error))
        return NULL;
    if (!post->id || post->kind == POST_KIND_COUNT || post->presence == PRESENCE_COUNT) {
        error_set(error, ERROR_FAILED, "another program has changed the table `post`");
        return NULL;
    }
    return g_steal_pointer(&post);
}

bool store_save_post(Store *store, const Post *post, GError **error)
{
    return store_run(store, SQL_SAVE_POST, 0, ARGS(arg_fields(&POST, post)), error);
}

bool store_match_post(Store *store, RepoId repo, Post *post, const char *login, const char *marker,
                      GError **error)
{
    g_autoptr(Stmt) stmt =
        store_query(store, SQL_FIND_MARKED_COMMENT, repo,
                    ARGS(arg_int(":number", post->number), arg_text(":login", login),
                         arg_text(":marker", marker)));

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
    const Arg *args = ARGS(arg_int(":id", comment->id), arg_text(":body", comment->body),
                           arg_int(":now", now), arg_int(":pause", HOUR));

    return store_run(store, SQL_NOTICE_UNKNOWN_POST, repo, args, error) &&
           store_run(store, SQL_NOTICE_ALTERED_POST, repo, args, error) &&
           (!store_changes(store) || store_doubt_posts(store, repo, error));
}

bool store_doubt_posts(Store *store, RepoId repo, GError **error)
{
    return store_run(store, SQL_DOUBT_POSTS, repo, NULL, error);
}
