#include "github/decode.h"

#include <string.h>

#include "github/document.h"

#define SHA1_DIGITS 40
#define SHA256_DIGITS 64
#define MAX_COMPLAINT_BODY ((size_t)64 << 10)

/* Returns a new item, or NULL with `error` set. */
typedef void *(*ItemDecoder)(const json_t *object, GError **error);

/* The readers below take NULL, a JSON null and a value of the wrong type alike for "none". */

static const char *text_of(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static char *copy_or(const json_t *object, const char *key, const char *fallback)
{
    const char *text = text_of(object, key);

    return g_strdup(text ? text : fallback);
}

static const char *hash_of(const json_t *object, const char *key)
{
    const char *text = text_of(object, key);
    const size_t digits = text ? strspn(text, "0123456789abcdef") : 0;

    return (digits == SHA1_DIGITS || digits == SHA256_DIGITS) && !text[digits] ? text : NULL;
}

/* Git allows a date at or before the epoch, which must not read as "none". */
static Timestamp time_of(const json_t *object, const char *key)
{
    const char *text = text_of(object, key);
    Timestamp moment = 0;

    return text && timestamp_parse(text, &moment, NULL) ? MAX(moment, 1) : 0;
}

static char *login_of(const json_t *object, const char *key)
{
    return copy_or(json_object_get(object, key), "login", NULL);
}

static void *lacks(GError **error, const char *subject, const char *field)
{
    error_set(error, ERROR_FAILED, "%s has no valid '%s'", subject, field);
    return NULL;
}

static Repository *decode_repository(const json_t *object, GError **error)
{
    const json_int_t id = json_integer_value(json_object_get(object, "id"));
    const char *name = text_of(object, "full_name");

    if (id <= 0)
        return lacks(error, "the repository", "id");
    if (!name || !strchr(name, '/'))
        return lacks(error, "the repository", "full_name");
    if (!text_of(object, "default_branch"))
        return lacks(error, "the repository", "default_branch");

    Repository *repository = g_new(Repository, 1);
    *repository = (Repository){.github_id = id,
                               .name = g_strdup(name),
                               .url = copy_or(object, "html_url", ""),
                               .default_branch = copy_or(object, "default_branch", NULL)};
    return repository;
}

/* What `read` finds under `key` in each element of `array`. */
static GStrv collect(const json_t *array, const char *(*read)(const json_t *, const char *),
                     const char *key)
{
    GStrv texts = g_new0(char *, json_array_size(array) + 1);
    size_t count = 0;

    for (size_t i = 0; i < json_array_size(array); i++) {
        const char *text = read(json_array_get(array, i), key);
        if (text)
            texts[count++] = g_strdup(text);
    }
    return texts;
}

static const char *pull_flaw(const Pull *pull, const json_t *object)
{
    if (!pull->base)
        return "base.ref";
    if (!text_of(object, "state"))
        return "state";
    if (!pull->created_at)
        return "created_at";
    return !pull->merged_at && text_of(object, "merged_at") ? "merged_at" : NULL;
}

static void *decode_pull(const json_t *object, GError **error)
{
    const json_int_t number = json_integer_value(json_object_get(object, "number"));
    const json_t *head = json_object_get(object, "head");
    const char *head_sha = hash_of(head, "sha");

    if (number <= 0 || number > G_MAXINT)
        return lacks(error, "a pull request", "number");

    g_autoptr(Pull) pull = g_new(Pull, 1);
    *pull = (Pull){
        .number = (int)number,
        .state = g_strcmp0(text_of(object, "state"), "open") == 0 ? PULL_OPEN : PULL_CLOSED,
        .title = copy_or(object, "title", ""),
        .body = copy_or(object, "body", NULL),
        .author = login_of(object, "user"),
        .base = copy_or(json_object_get(object, "base"), "ref", NULL),
        .head = copy_or(head, "ref", ""),
        .head_sha = g_strdup(head_sha ? head_sha : ""),
        .url = copy_or(object, "html_url", ""),
        .milestone = copy_or(json_object_get(object, "milestone"), "title", NULL),
        .labels = collect(json_object_get(object, "labels"), text_of, "name"),
        .created_at = time_of(object, "created_at"),
        .updated_at = time_of(object, "updated_at"),
        .closed_at = time_of(object, "closed_at"),
        .merged_at = time_of(object, "merged_at"),
    };
    const char *flaw = pull->updated_at ? pull_flaw(pull, object) : "updated_at";
    if (flaw) {
        g_autofree char *subject = g_strdup_printf("pull request #%d", pull->number);
        return lacks(error, subject, flaw);
    }
    /* Before a merge, and after a plain close, the hash is that of a trial merge on no branch. */
    if (pull->merged_at) {
        pull->state = PULL_MERGED;
        pull->merge_sha = g_strdup(hash_of(object, "merge_commit_sha"));
    }
    return g_steal_pointer(&pull);
}

static void *decode_comment(const json_t *object, GError **error)
{
    const json_int_t id = json_integer_value(json_object_get(object, "id"));
    const char *issue_url = text_of(object, "issue_url");
    const char *slash = issue_url ? strrchr(issue_url, '/') : NULL;
    const Timestamp created_at = time_of(object, "created_at");
    const Timestamp updated_at = time_of(object, "updated_at");
    gint64 number = 0;

    if (id <= 0)
        return lacks(error, "a comment", "id");
    if (!slash || !g_ascii_string_to_signed(slash + 1, 10, 1, G_MAXINT, &number, NULL))
        return lacks(error, "a comment", "issue_url");
    if (!created_at)
        return lacks(error, "a comment", "created_at");

    Comment *comment = g_new(Comment, 1);
    *comment = (Comment){.id = id,
                         .number = (int)number,
                         .author = login_of(object, "user"),
                         .association = copy_or(object, "author_association", "NONE"),
                         .body = copy_or(object, "body", ""),
                         .created_at = created_at,
                         .updated_at = updated_at ? updated_at : created_at};
    return comment;
}

static Ref *ref_new(const char *name, const json_t *target, GError **error)
{
    if (!name)
        return lacks(error, "a branch or tag", "name");
    if (!hash_of(target, "sha"))
        return lacks(error, name, "sha");

    Ref *ref = g_new(Ref, 1);
    *ref = (Ref){.name = g_strdup(name), .sha = copy_or(target, "sha", NULL)};
    return ref;
}

static void *decode_branch_or_tag(const json_t *object, GError **error)
{
    return ref_new(text_of(object, "name"), json_object_get(object, "commit"), error);
}

static void *decode_git_ref(const json_t *object, GError **error)
{
    const char *full = text_of(object, "ref");
    const char *slash =
        full && g_str_has_prefix(full, "refs/") ? strchr(full + strlen("refs/"), '/') : NULL;

    return ref_new(slash ? slash + 1 : NULL, json_object_get(object, "object"), error);
}

static void *decode_commit(const json_t *object, GError **error)
{
    const json_t *parents = json_object_get(object, "parents");
    const json_t *git = json_object_get(object, "commit");
    const json_t *author = json_object_get(git, "author");

    if (!hash_of(object, "sha"))
        return lacks(error, "a commit", "sha");

    g_autoptr(Commit) commit = g_new(Commit, 1);
    *commit = (Commit){.sha = copy_or(object, "sha", NULL),
                       .parents = collect(parents, hash_of, "sha"),
                       .author = login_of(object, "author"),
                       .message = copy_or(git, "message", ""),
                       .committed_at = time_of(json_object_get(git, "committer"), "date")};
    if (!json_is_array(parents) || g_strv_length(commit->parents) != json_array_size(parents))
        return lacks(error, commit->sha, "parents");
    if (!commit->author)
        commit->author = copy_or(author, "name", NULL);
    if (!commit->committed_at)
        commit->committed_at = time_of(author, "date");
    commit->committed_at = MAX(commit->committed_at, 1);
    return g_steal_pointer(&commit);
}

static void *decode_file(const json_t *object, GError **error)
{
    if (!text_of(object, "filename"))
        return lacks(error, "a changed file", "filename");

    ChangedFile *file = g_new(ChangedFile, 1);
    *file = (ChangedFile){.path = copy_or(object, "filename", NULL),
                          .previous_path = copy_or(object, "previous_filename", NULL),
                          .blob_sha = g_strdup(hash_of(object, "sha")),
                          .diff = copy_or(object, "patch", NULL)};
    return file;
}

typedef struct {
    ItemDecoder decode;
    GDestroyNotify free;
} ItemKind;

static const ItemKind PULL = {decode_pull, (GDestroyNotify)pull_free};
static const ItemKind COMMENT = {decode_comment, (GDestroyNotify)comment_free};
static const ItemKind BRANCH_OR_TAG = {decode_branch_or_tag, (GDestroyNotify)ref_free};
static const ItemKind GIT_REF = {decode_git_ref, (GDestroyNotify)ref_free};
static const ItemKind COMMIT = {decode_commit, (GDestroyNotify)commit_free};
static const ItemKind CHANGED_FILE = {decode_file, (GDestroyNotify)changed_file_free};

static bool add_item(const json_t *object, ItemKind kind, GPtrArray *items, GError **error)
{
    void *item = kind.decode(object, error);

    if (item)
        g_ptr_array_add(items, item);
    return item != NULL;
}

static bool decode_one(const json_t *object, ItemKind kind, GPtrArray **items, GError **error)
{
    *items = g_ptr_array_new_with_free_func(kind.free);
    return add_item(object, kind, *items, error);
}

static bool expect_list(const json_t *value, GError **error)
{
    return json_is_array(value) || error_set(error, ERROR_FAILED, "it is not a list");
}

static bool decode_list(const json_t *array, ItemKind kind, GPtrArray **items, GError **error)
{
    *items = g_ptr_array_new_with_free_func(kind.free);
    for (size_t i = 0; i < json_array_size(array); i++)
        if (!add_item(json_array_get(array, i), kind, *items, error))
            return false;
    return !array || expect_list(array, error);
}

static bool decode_merge_event(const json_t *events, char **merge_sha, GError **error)
{
    for (size_t i = 0; i < json_array_size(events) && !*merge_sha; i++) {
        const json_t *event = json_array_get(events, i);
        if (g_strcmp0(text_of(event, "event"), "merged") == 0)
            *merge_sha = g_strdup(hash_of(event, "commit_id"));
    }
    return expect_list(events, error);
}

static bool decode_commit_files(const json_t *commit, GitHubReply *reply, GError **error)
{
    const json_t *files = json_object_get(commit, "files");

    return decode_one(commit, COMMIT, &reply->commits, error) &&
           decode_list(json_is_null(files) ? NULL : files, CHANGED_FILE, &reply->files, error);
}

static bool decode_root(Endpoint endpoint, const json_t *root, GitHubReply *reply, GError **error)
{
    switch (endpoint) {
    case ENDPOINT_REPOSITORY:
        reply->repository = decode_repository(root, error);
        return reply->repository != NULL;
    case ENDPOINT_PULLS:
    case ENDPOINT_COMMIT_PULLS:
        return decode_list(root, PULL, &reply->pulls, error);
    case ENDPOINT_PULL:
        return decode_one(root, PULL, &reply->pulls, error);
    case ENDPOINT_PULL_FILES:
        return decode_list(root, CHANGED_FILE, &reply->files, error);
    case ENDPOINT_PULL_COMMITS:
    case ENDPOINT_COMMITS:
        return decode_list(root, COMMIT, &reply->commits, error);
    case ENDPOINT_MERGE_EVENT:
        return decode_merge_event(root, &reply->merge_sha, error);
    case ENDPOINT_COMMENTS:
        return decode_list(root, COMMENT, &reply->comments, error);
    case ENDPOINT_BRANCHES:
    case ENDPOINT_TAGS:
        return decode_list(root, BRANCH_OR_TAG, &reply->refs, error);
    case ENDPOINT_MATCHING_REFS:
        return decode_list(root, GIT_REF, &reply->refs, error);
    case ENDPOINT_COMMIT_FILES:
        return decode_commit_files(root, reply, error);
    case ENDPOINT_MERGE_BASE:
        return decode_one(json_object_get(root, "merge_base_commit"), COMMIT, &reply->commits,
                          error);
    case ENDPOINT_COUNT:
        break;
    }
    g_assert_not_reached();
}

bool github_decode(Endpoint endpoint, char *body, size_t length, GitHubReply *reply, GError **error)
{
    g_autoptr(Document) document = document_parse(body, length, error);

    return document && decode_root(endpoint, document_root(document), reply, error);
}

char *github_decode_complaint(char *body, size_t length)
{
    g_autoptr(Document) document =
        length <= MAX_COMPLAINT_BODY ? document_parse(body, length, NULL) : NULL;
    const json_t *root = document ? document_root(document) : NULL;
    const char *reason = text_of(json_object_get(root, "block"), "reason");
    g_autofree char *message = copy_or(root, "message", "");

    return reason ? g_strdup_printf("%s: %s", message, reason) : g_steal_pointer(&message);
}
