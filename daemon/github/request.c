#include "github/request.h"

#include <inttypes.h>
#include <jansson.h>

#include "model/settings.h"

#define LIST_PAGE_SIZE 100
/* A commit's files come this many at a time, but only if no size is asked for. */
#define COMMIT_PAGE_SIZE 300

typedef struct {
    int page_size;
    Operation operation;
    const char *method; /* NULL for GET */
} EndpointKind;

/* One that is not listed is read, and has no pages. */
static const EndpointKind KINDS[ENDPOINT_COUNT] = {
    [ENDPOINT_PULLS] = {.page_size = LIST_PAGE_SIZE},
    [ENDPOINT_PULL_FILES] = {.page_size = LIST_PAGE_SIZE},
    [ENDPOINT_PULL_COMMITS] = {.page_size = LIST_PAGE_SIZE},
    [ENDPOINT_EVENTS] = {.page_size = LIST_PAGE_SIZE},
    [ENDPOINT_COMMENTS] = {.page_size = LIST_PAGE_SIZE},
    [ENDPOINT_BRANCHES] = {.page_size = LIST_PAGE_SIZE},
    [ENDPOINT_TAGS] = {.page_size = LIST_PAGE_SIZE},
    [ENDPOINT_COMMITS] = {.page_size = LIST_PAGE_SIZE},
    [ENDPOINT_COMMIT_PULLS] = {.page_size = LIST_PAGE_SIZE},
    [ENDPOINT_ISSUES] = {.page_size = LIST_PAGE_SIZE},
    [ENDPOINT_ISSUES_BY] = {.page_size = LIST_PAGE_SIZE},
    [ENDPOINT_ISSUE_COMMENTS] = {.page_size = LIST_PAGE_SIZE},
    [ENDPOINT_STATUSES] = {.page_size = LIST_PAGE_SIZE},
    [ENDPOINT_ADVISORIES] = {.page_size = LIST_PAGE_SIZE},
    [ENDPOINT_ORG_REPOS] = {.page_size = LIST_PAGE_SIZE},
    [ENDPOINT_USER_REPOS] = {.page_size = LIST_PAGE_SIZE},
    [ENDPOINT_APP_REPOS] = {.page_size = LIST_PAGE_SIZE},
    [ENDPOINT_COMMIT_FILES] = {.page_size = COMMIT_PAGE_SIZE},
    [ENDPOINT_ACCESS_TOKEN] = {.method = "POST"},
    [ENDPOINT_CREATE_COMMENT] = {.operation = OPERATION_CREATE, .method = "POST"},
    [ENDPOINT_EDIT_COMMENT] = {.operation = OPERATION_SET, .method = "PATCH"},
    [ENDPOINT_CREATE_ISSUE] = {.operation = OPERATION_CREATE, .method = "POST"},
    [ENDPOINT_EDIT_ISSUE] = {.operation = OPERATION_SET, .method = "PATCH"},
    [ENDPOINT_REACT] = {.operation = OPERATION_SET, .method = "POST"},
    [ENDPOINT_CREATE_STATUS] = {.operation = OPERATION_CREATE, .method = "POST"},
};

Operation endpoint_operation(Endpoint endpoint)
{
    return KINDS[endpoint].operation;
}

const char *endpoint_method(Endpoint endpoint)
{
    return KINDS[endpoint].method ? KINDS[endpoint].method : "GET";
}

bool endpoint_is_the_apps(Endpoint endpoint)
{
    return endpoint == ENDPOINT_INSTALLATION || endpoint == ENDPOINT_ACCESS_TOKEN;
}

int github_request_page_size(const GitHubRequest *request)
{
    return KINDS[request->endpoint].page_size;
}

static char *escape(const char *text, const char *kept)
{
    return g_uri_escape_string(text ? text : "", kept, FALSE);
}

static char *path_of(const GitHubRequest *request)
{
    const char *kept = request->endpoint == ENDPOINT_MATCHING_REFS ? "/" : NULL;
    g_autofree char *ref = escape(request->ref, kept);
    g_autofree char *base = escape(request->base, NULL);
    g_autofree char *login = escape(request->login, NULL);

    switch (request->endpoint) {
    case ENDPOINT_PULLS:
        return g_strdup("/pulls?state=all&sort=updated&direction=desc");
    case ENDPOINT_PULL:
        return g_strdup_printf("/pulls/%d", request->number);
    case ENDPOINT_PULL_FILES:
        return g_strdup_printf("/pulls/%d/files", request->number);
    case ENDPOINT_PULL_COMMITS:
        return g_strdup_printf("/pulls/%d/commits", request->number);
    case ENDPOINT_EVENTS:
        return g_strdup_printf("/issues/%d/events", request->number);
    case ENDPOINT_COMMENTS:
        return g_strdup("/issues/comments?sort=updated&direction=asc");
    case ENDPOINT_BRANCHES:
        return g_strdup("/branches");
    case ENDPOINT_TAGS:
        return g_strdup("/tags");
    case ENDPOINT_MATCHING_REFS:
        return g_strconcat("/git/matching-refs/", ref, NULL);
    case ENDPOINT_COMMITS:
        return g_strconcat("/commits?sha=", ref, NULL);
    case ENDPOINT_COMMIT_FILES:
        return g_strconcat("/commits/", ref, NULL);
    case ENDPOINT_COMMIT_PULLS:
        return g_strconcat("/commits/", ref, "/pulls", NULL);
    case ENDPOINT_MERGE_BASE:
        /* Only the first page carries the diff, and every page names the merge base. */
        return g_strconcat("/compare/", base, "...", ref, "?per_page=1&page=2", NULL);
    case ENDPOINT_ISSUES:
        return g_strdup("/issues?state=all&sort=updated&direction=desc");
    case ENDPOINT_ISSUES_BY:
        return g_strconcat("/issues?state=all&creator=", login, NULL);
    case ENDPOINT_CREATE_ISSUE:
        return g_strdup("/issues");
    case ENDPOINT_ISSUE:
    case ENDPOINT_EDIT_ISSUE:
        return g_strdup_printf("/issues/%d", request->number);
    case ENDPOINT_ISSUE_COMMENTS:
    case ENDPOINT_CREATE_COMMENT:
        return g_strdup_printf("/issues/%d/comments", request->number);
    case ENDPOINT_COMMENT:
    case ENDPOINT_EDIT_COMMENT:
        return g_strdup_printf("/issues/comments/%" PRId64, request->comment_id);
    case ENDPOINT_REACT:
        return g_strdup_printf("/issues/comments/%" PRId64 "/reactions", request->comment_id);
    case ENDPOINT_STATUSES:
        return g_strconcat("/commits/", ref, "/statuses", NULL);
    case ENDPOINT_CREATE_STATUS:
        return g_strconcat("/statuses/", ref, NULL);
    case ENDPOINT_PERMISSION:
        return g_strconcat("/collaborators/", login, "/permission", NULL);
    case ENDPOINT_ADVISORIES:
        return g_strdup("/security-advisories?state=published");
    case ENDPOINT_INSTALLATION:
        return g_strdup("/installation");
    default:
        return g_strdup("");
    }
}

static char *path_of_owner(const GitHubRequest *request)
{
    const int length = (int)strcspn(request->repo, "/");

    if (request->endpoint == ENDPOINT_APP_REPOS)
        return g_strdup("/installation/repositories");
    /* It serves an organisation too. */
    if (request->endpoint == ENDPOINT_INSTALLATION)
        return g_strdup_printf("/users/%.*s/installation", length, request->repo);
    return g_strdup_printf("/%s/%.*s/repos?sort=full_name",
                           request->endpoint == ENDPOINT_ORG_REPOS ? "orgs" : "users", length,
                           request->repo);
}

char *github_request_url(const GitHubRequest *request, const char *api_url)
{
    if (request->url)
        return g_strdup(request->url);
    if (request->endpoint == ENDPOINT_IDENTITY)
        return g_strconcat(api_url, "/user", NULL);
    if (request->endpoint == ENDPOINT_ACCESS_TOKEN)
        return g_strdup_printf("%s/app/installations/%" PRId64 "/access_tokens", api_url,
                               request->installation);

    const int page_size = github_request_page_size(request);
    g_autofree char *repo = escape(request->repo, "/");
    const bool is_for_owner = repo_name_is_pattern(request->repo);
    g_autofree char *path = is_for_owner ? path_of_owner(request) : path_of(request);
    GString *url = g_string_new(api_url);

    if (!is_for_owner)
        g_string_append_printf(url, "/repos/%s", repo);
    g_string_append(url, path);
    if (page_size == LIST_PAGE_SIZE)
        g_string_append_printf(url, "%cper_page=%d", strchr(path, '?') ? '&' : '?', page_size);
    if (request->since > 0)
        g_string_append_printf(url, "&since=%s", timestamp_format(request->since).text);
    return g_string_free(url, FALSE);
}

/* jansson refuses what is not UTF-8, and a title that was cut short can be that. */
static void set_field(json_t *object, const char *name, const char *text)
{
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;

    if (valid)
        json_object_set_new(object, name, json_string(valid));
}

char *github_request_body(const GitHubRequest *request)
{
    if (!KINDS[request->endpoint].method)
        return NULL;

    const WriteFields *fields = &request->fields;
    json_auto_t *object = json_object();
    set_field(object, "title", fields->title);
    set_field(object, "body", fields->body);
    set_field(object, "state", fields->state);
    set_field(object, "content", fields->content);
    set_field(object, "context", fields->context);
    set_field(object, "description", fields->description);
    set_field(object, "target_url", fields->target_url);
    return json_dumps(object, JSON_COMPACT);
}
