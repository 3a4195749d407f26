#include "github/decode.h"

#include <jansson.h>
#include <string.h>

#include "github/credentials.h"
#include "github/document.h"
#include "model/issue.h"
#include "model/pull.h"

#define SHA1_DIGITS 40
#define SHA256_DIGITS 64

#define MAX_COMPLAINT_BODY ((size_t)64 << 10)

/* In each field_ function, NULL, a JSON null and a value of the wrong type all count as "none". The
 * caller owns each result that is not const. */
static const char *field_text(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static char *field_copy(const json_t *object, const char *key, const char *fallback)
{
    const char *text = field_text(object, key);

    return g_strdup(text ? text : fallback);
}

/* NULL unless it is a whole hash, in lowercase. */
static const char *field_hash(const json_t *object, const char *key)
{
    const char *text = field_text(object, key);
    const size_t digits = text ? strspn(text, "0123456789abcdef") : 0;

    return (digits == SHA1_DIGITS || digits == SHA256_DIGITS) && !text[digits] ? text : NULL;
}

/* Git allows a date at or before the epoch, which must not read as "none". */
static Timestamp field_time(const json_t *object, const char *key)
{
    const char *text = field_text(object, key);
    Timestamp moment = 0;

    return text && timestamp_parse(text, &moment, NULL) ? MAX(moment, 1) : 0;
}

/* Of the account under `key`. */
static char *field_login(const json_t *object, const char *key)
{
    return field_copy(json_object_get(object, key), "login", NULL);
}

/* Sets `error`, and returns NULL. */
static void *field_lacking(GError **error, const char *subject, const char *field)
{
    error_set(error, ERROR_FAILED, "%s has no valid '%s'", subject, field);
    return NULL;
}

/* What `read` finds under `key` in each element of `array`. */
static GStrv field_collect(const json_t *array, const char *(*read)(const json_t *, const char *),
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

/* A stranger has a permission too: `read`, or `none`. */
static bool decode_permission(const json_t *object, GitHubReply *reply, GError **error)
{
    static const char *const WRITING[] = {"admin", "maintain", "write", NULL};
    const char *permission = field_text(object, "permission");

    reply->may_write = permission && g_strv_contains(WRITING, permission);
    return permission || field_lacking(error, "the answer", "permission");
}

static bool decode_identity(const json_t *object, GitHubReply *reply, GError **error)
{
    reply->login = field_copy(object, "login", NULL);
    return reply->login || field_lacking(error, "the account", "login");
}

static bool decode_installation(const json_t *object, GitHubReply *reply, GError **error)
{
    const char *slug = field_text(object, "app_slug");

    reply->installation = json_integer_value(json_object_get(object, "id"));
    if (reply->installation <= 0 || !slug) {
        field_lacking(error, "the installation", slug ? "id" : "app_slug");
        return false;
    }
    reply->login = g_strconcat(slug, "[bot]", NULL);
    return true;
}

static bool decode_access_token(const json_t *object, GitHubReply *reply, GError **error)
{
    const char *token = field_text(object, "token");

    if (!token || !token_parse(token, strlen(token), &reply->token, NULL) || !reply->token) {
        field_lacking(error, "the answer", "token");
        return false;
    }
    reply->token_expires_at = field_time(object, "expires_at");
    return reply->token_expires_at || field_lacking(error, "the token", "expires_at");
}

static void *decode_comment(const json_t *object, GError **error)
{
    const json_int_t id = json_integer_value(json_object_get(object, "id"));
    const char *issue_url = field_text(object, "issue_url");
    const char *slash = issue_url ? strrchr(issue_url, '/') : NULL;
    const Timestamp created_at = field_time(object, "created_at");
    const Timestamp updated_at = field_time(object, "updated_at");
    gint64 number = 0;

    if (id <= 0)
        return field_lacking(error, "a comment", "id");
    if (!slash || !g_ascii_string_to_signed(slash + 1, 10, 1, G_MAXINT, &number, NULL))
        return field_lacking(error, "a comment", "issue_url");
    if (!created_at)
        return field_lacking(error, "a comment", "created_at");

    Comment *comment = g_new(Comment, 1);
    *comment = (Comment){.id = id,
                         .number = (int)number,
                         .author = field_login(object, "user"),
                         .association = field_copy(object, "author_association", "NONE"),
                         .body = field_copy(object, "body", ""),
                         .created_at = created_at,
                         .updated_at = updated_at ? updated_at : created_at};
    return comment;
}

static void *decode_issue(const json_t *object, GError **error)
{
    const json_int_t number = json_integer_value(json_object_get(object, "number"));
    const Timestamp updated_at = field_time(object, "updated_at");

    if (number <= 0 || number > G_MAXINT)
        return field_lacking(error, "an issue", "number");
    if (!updated_at)
        return field_lacking(error, "an issue", "updated_at");

    Issue *issue = g_new(Issue, 1);
    *issue = (Issue){
        .number = (int)number,
        .is_pull = json_is_object(json_object_get(object, "pull_request")),
        .is_open = g_strcmp0(field_text(object, "state"), "open") == 0,
        .is_declined = g_strcmp0(field_text(object, "state_reason"), "not_planned") == 0,
        .title = field_copy(object, "title", ""),
        .body = field_copy(object, "body", ""),
        .author = field_login(object, "user"),
        .url = field_copy(object, "html_url", ""),
        .milestone = field_copy(json_object_get(object, "milestone"), "title", NULL),
        .labels = field_collect(json_object_get(object, "labels"), field_text, "name"),
        .updated_at = updated_at,
    };
    return issue;
}

static void *decode_status(const json_t *object, GError **error)
{
    if (!field_text(object, "state"))
        return field_lacking(error, "a commit status", "state");

    CommitStatus *status = g_new(CommitStatus, 1);
    *status = (CommitStatus){.context = field_copy(object, "context", "default"),
                             .state = field_copy(object, "state", NULL),
                             .description = field_copy(object, "description", ""),
                             .target_url = field_copy(object, "target_url", NULL),
                             .author = field_login(object, "creator")};
    return status;
}

/* Returns a new item, or NULL with `error` set. */
typedef void *(*ItemDecoder)(const json_t *object, GError **error);

static void *decode_repository(const json_t *object, GError **error)
{
    const json_int_t id = json_integer_value(json_object_get(object, "id"));
    const char *name = field_text(object, "full_name");

    if (id <= 0)
        return field_lacking(error, "the repository", "id");
    if (!name || !strchr(name, '/'))
        return field_lacking(error, "the repository", "full_name");
    if (!field_text(object, "default_branch"))
        return field_lacking(error, "the repository", "default_branch");

    Repository *repository = g_new(Repository, 1);
    *repository =
        (Repository){.github_id = id,
                     .name = g_strdup(name),
                     .url = field_copy(object, "html_url", ""),
                     .default_branch = field_copy(object, "default_branch", NULL),
                     .clone_url = field_copy(object, "clone_url", NULL),
                     .is_private = json_is_true(json_object_get(object, "private")),
                     .pushed_at = field_time(object, "pushed_at"),
                     .is_fork = json_is_true(json_object_get(object, "fork")),
                     .is_archived = json_is_true(json_object_get(object, "archived")),
                     .has_issues = !json_is_false(json_object_get(object, "has_issues")),
                     .has_pulls = !json_is_false(json_object_get(object, "has_pull_requests"))};
    return repository;
}

static const char *pull_flaw(const Pull *pull, const json_t *object)
{
    if (!pull->base)
        return "base.ref";
    if (!field_text(object, "state"))
        return "state";
    if (!pull->created_at)
        return "created_at";
    return !pull->merged_at && field_text(object, "merged_at") ? "merged_at" : NULL;
}

static void *decode_pull(const json_t *object, GError **error)
{
    const json_int_t number = json_integer_value(json_object_get(object, "number"));
    const json_t *head = json_object_get(object, "head");
    const json_t *base = json_object_get(object, "base");
    /* In a stack, `base` is the layer below. */
    const json_t *target = json_object_get(json_object_get(object, "stack"), "base");
    const char *head_sha = field_hash(head, "sha");

    if (number <= 0 || number > G_MAXINT)
        return field_lacking(error, "a pull request", "number");

    g_autoptr(Pull) pull = g_new(Pull, 1);
    *pull = (Pull){
        .number = (int)number,
        .state = g_strcmp0(field_text(object, "state"), "open") == 0 ? PULL_OPEN : PULL_CLOSED,
        .title = field_copy(object, "title", ""),
        .body = field_copy(object, "body", NULL),
        .author = field_login(object, "user"),
        .base = field_copy(target, "ref", field_text(base, "ref")),
        .head = field_copy(head, "ref", ""),
        .head_sha = g_strdup(head_sha ? head_sha : ""),
        .url = field_copy(object, "html_url", ""),
        .milestone = field_copy(json_object_get(object, "milestone"), "title", NULL),
        .labels = field_collect(json_object_get(object, "labels"), field_text, "name"),
        .assignees = field_collect(json_object_get(object, "assignees"), field_text, "login"),
        .base_repo_id = json_integer_value(json_object_get(json_object_get(base, "repo"), "id")),
        .created_at = field_time(object, "created_at"),
        .updated_at = field_time(object, "updated_at"),
        .closed_at = field_time(object, "closed_at"),
        .merged_at = field_time(object, "merged_at"),
    };
    const char *flaw = pull->updated_at ? pull_flaw(pull, object) : "updated_at";
    if (flaw) {
        g_autofree char *subject = g_strdup_printf("pull request #%d", pull->number);
        return field_lacking(error, subject, flaw);
    }
    /* Before a merge, and after a plain close, the hash is that of a trial merge on no branch. */
    if (pull->merged_at) {
        pull->state = PULL_MERGED;
        pull->merge_sha = g_strdup(field_hash(object, "merge_commit_sha"));
    }
    return g_steal_pointer(&pull);
}

static Ref *ref_new(const char *name, const json_t *target, GError **error)
{
    if (!name)
        return field_lacking(error, "a branch or tag", "name");
    if (!field_hash(target, "sha"))
        return field_lacking(error, name, "sha");

    Ref *ref = g_new(Ref, 1);
    *ref = (Ref){.name = g_strdup(name), .sha = field_copy(target, "sha", NULL)};
    return ref;
}

static void *decode_branch_or_tag(const json_t *object, GError **error)
{
    return ref_new(field_text(object, "name"), json_object_get(object, "commit"), error);
}

static void *decode_git_ref(const json_t *object, GError **error)
{
    const char *full = field_text(object, "ref");
    const char *slash =
        full && g_str_has_prefix(full, "refs/") ? strchr(full + strlen("refs/"), '/') : NULL;

    return ref_new(slash ? slash + 1 : NULL, json_object_get(object, "object"), error);
}

static void *decode_commit(const json_t *object, GError **error)
{
    const json_t *parents = json_object_get(object, "parents");
    const json_t *git = json_object_get(object, "commit");
    const json_t *author = json_object_get(git, "author");

    if (!field_hash(object, "sha"))
        return field_lacking(error, "a commit", "sha");

    g_autoptr(Commit) commit = g_new(Commit, 1);
    *commit = (Commit){.sha = field_copy(object, "sha", NULL),
                       .parents = field_collect(parents, field_hash, "sha"),
                       .author = field_login(object, "author"),
                       .message = field_copy(git, "message", ""),
                       .committed_at = field_time(json_object_get(git, "committer"), "date")};
    if (!json_is_array(parents) || g_strv_length(commit->parents) != json_array_size(parents))
        return field_lacking(error, commit->sha, "parents");
    if (!commit->author)
        commit->author = field_copy(author, "name", NULL);
    if (!commit->committed_at)
        commit->committed_at = field_time(author, "date");
    commit->committed_at = MAX(commit->committed_at, 1);
    return g_steal_pointer(&commit);
}

static FileStatus file_status(const char *word)
{
    if (g_strcmp0(word, "added") == 0 || g_strcmp0(word, "copied") == 0)
        return FILE_ADDED;
    return g_strcmp0(word, "removed") == 0 ? FILE_REMOVED : FILE_MODIFIED;
}

static void *decode_file(const json_t *object, GError **error)
{
    if (!field_text(object, "filename"))
        return field_lacking(error, "a changed file", "filename");

    ChangedFile *file = g_new(ChangedFile, 1);
    *file = (ChangedFile){.path = field_copy(object, "filename", NULL),
                          .previous_path = field_copy(object, "previous_filename", NULL),
                          .blob_sha = g_strdup(field_hash(object, "sha")),
                          .diff = field_copy(object, "patch", NULL),
                          .status = file_status(field_text(object, "status"))};
    return file;
}

typedef struct {
    ItemDecoder decode;
    GDestroyNotify free;
} ItemKind;

static const ItemKind REPOSITORY = {decode_repository, (GDestroyNotify)repository_free};
static const ItemKind PULL = {decode_pull, (GDestroyNotify)pull_free};
static const ItemKind COMMENT = {decode_comment, (GDestroyNotify)comment_free};
static const ItemKind ISSUE = {decode_issue, (GDestroyNotify)issue_free};
static const ItemKind STATUS = {decode_status, (GDestroyNotify)commit_status_free};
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

static bool decode_events(const json_t *events, GitHubReply *reply, GError **error)
{
    reply->removals = g_ptr_array_new_with_free_func((GDestroyNotify)label_removal_free);
    for (size_t i = 0; i < json_array_size(events); i++) {
        const json_t *event = json_array_get(events, i);
        const char *kind = field_text(event, "event");
        const char *label = field_text(json_object_get(event, "label"), "name");
        const Timestamp at = field_time(event, "created_at");

        if (g_strcmp0(kind, "merged") == 0 && !reply->merge_sha)
            reply->merge_sha = g_strdup(field_hash(event, "commit_id"));
        if (g_strcmp0(kind, "unlabeled") == 0 && label && at)
            g_ptr_array_add(reply->removals,
                            g_memdup2(&(LabelRemoval){g_strdup(label), at}, sizeof(LabelRemoval)));
    }
    return expect_list(events, error);
}

static const char *field_text_or_empty(const json_t *object, const char *key)
{
    return field_text(object, key) ? field_text(object, key) : "";
}

/* Only published ones are asked for. A server that gave others all the same is not believed. */
static bool decode_advisories(const json_t *list, GitHubReply *reply, GError **error)
{
    reply->advisories = g_ptr_array_new_with_free_func((GDestroyNotify)advisory_free);
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *object = json_array_get(list, i);
        const json_t *ranges = json_object_get(object, "vulnerabilities");
        if (g_strcmp0(field_text(object, "state"), "published") != 0 ||
            field_text(object, "withdrawn_at") || !field_text(object, "ghsa_id"))
            continue;

        const Advisory advisory = {
            .ghsa_id = field_copy(object, "ghsa_id", NULL),
            .url = field_copy(object, "html_url", ""),
            .cve_id = field_copy(object, "cve_id", NULL),
            .summary = field_copy(object, "summary", NULL),
            .description = field_copy(object, "description", NULL),
            .severity = field_copy(object, "severity", NULL),
            .vulnerable = field_collect(ranges, field_text_or_empty, "vulnerable_version_range"),
            .patched = field_collect(ranges, field_text_or_empty, "patched_versions"),
            .published_at = field_time(object, "published_at")};
        g_ptr_array_add(reply->advisories, g_memdup2(&advisory, sizeof advisory));
    }
    return expect_list(list, error);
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
    case ENDPOINT_ORG_REPOS:
    case ENDPOINT_USER_REPOS:
        return decode_list(root, REPOSITORY, &reply->repositories, error);
    case ENDPOINT_APP_REPOS:
        return expect_list(json_object_get(root, "repositories"), error) &&
               decode_list(json_object_get(root, "repositories"), REPOSITORY, &reply->repositories,
                           error);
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
    case ENDPOINT_EVENTS:
        return decode_events(root, reply, error);
    case ENDPOINT_COMMENTS:
    case ENDPOINT_ISSUE_COMMENTS:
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
    case ENDPOINT_ISSUES:
    case ENDPOINT_ISSUES_BY:
        return decode_list(root, ISSUE, &reply->issues, error);
    case ENDPOINT_ISSUE:
    case ENDPOINT_CREATE_ISSUE:
    case ENDPOINT_EDIT_ISSUE:
        return decode_one(root, ISSUE, &reply->issues, error);
    case ENDPOINT_COMMENT:
    case ENDPOINT_CREATE_COMMENT:
    case ENDPOINT_EDIT_COMMENT:
        return decode_one(root, COMMENT, &reply->comments, error);
    case ENDPOINT_STATUSES:
        return decode_list(root, STATUS, &reply->statuses, error);
    case ENDPOINT_ADVISORIES:
        return decode_advisories(root, reply, error);
    case ENDPOINT_PERMISSION:
        return decode_permission(root, reply, error);
    case ENDPOINT_IDENTITY:
        return decode_identity(root, reply, error);
    case ENDPOINT_INSTALLATION:
        return decode_installation(root, reply, error);
    case ENDPOINT_ACCESS_TOKEN:
        return decode_access_token(root, reply, error);
    case ENDPOINT_REACT:
    case ENDPOINT_CREATE_STATUS:
        return true;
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
    const char *reason = field_text(json_object_get(root, "block"), "reason");
    g_autofree char *message = field_copy(root, "message", "");

    if (!reason) /* "Validation Failed" says nothing without it */
        reason = field_text(json_array_get(json_object_get(root, "errors"), 0), "message");
    return reason ? g_strdup_printf("%s: %s", message, reason) : g_steal_pointer(&message);
}
