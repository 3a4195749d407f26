#include "github/request.h"

#define LIST_PAGE_SIZE 100
/* A commit's files come this many at a time, but only if no size is asked for. */
#define COMMIT_PAGE_SIZE 300

int github_request_page_size(const GitHubRequest *request)
{
    switch (request->endpoint) {
    case ENDPOINT_REPOSITORY:
    case ENDPOINT_PULL:
    case ENDPOINT_MATCHING_REFS:
    case ENDPOINT_MERGE_BASE:
        return 0;
    case ENDPOINT_COMMIT_FILES:
        return COMMIT_PAGE_SIZE;
    default:
        return LIST_PAGE_SIZE;
    }
}

static char *path_of(const GitHubRequest *request)
{
    const char *kept = request->endpoint == ENDPOINT_MATCHING_REFS ? "/" : NULL;
    g_autofree char *ref = g_uri_escape_string(request->ref ? request->ref : "", kept, FALSE);
    g_autofree char *base = g_uri_escape_string(request->base ? request->base : "", NULL, FALSE);

    switch (request->endpoint) {
    case ENDPOINT_PULLS:
        return g_strdup("/pulls?state=all&sort=updated&direction=desc");
    case ENDPOINT_PULL:
        return g_strdup_printf("/pulls/%d", request->number);
    case ENDPOINT_PULL_FILES:
        return g_strdup_printf("/pulls/%d/files", request->number);
    case ENDPOINT_PULL_COMMITS:
        return g_strdup_printf("/pulls/%d/commits", request->number);
    case ENDPOINT_MERGE_EVENT:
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
    default:
        return g_strdup("");
    }
}

char *github_request_url(const GitHubRequest *request, const char *api_url)
{
    if (request->url)
        return g_strdup(request->url);

    const int page_size = github_request_page_size(request);
    g_autofree char *repo = g_uri_escape_string(request->repo, "/", FALSE);
    g_autofree char *path = path_of(request);
    GString *url = g_string_new(api_url);

    g_string_append_printf(url, "/repos/%s%s", repo, path);
    if (page_size == LIST_PAGE_SIZE)
        g_string_append_printf(url, "%cper_page=%d", strchr(path, '?') ? '&' : '?', page_size);
    if (request->since > 0)
        g_string_append_printf(url, "&since=%s", timestamp_format(request->since).text);
    return g_string_free(url, FALSE);
}
