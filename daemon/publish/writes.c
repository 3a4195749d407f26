#include "publish/writes.h"

#include <stdio.h>

#include "base/array.h"
#include "base/log.h"
#include "base/text.h"
#include "publish/marker.h"

#define TWIN_MARKER "<!-- backportd:duplicate -->"

char *post_context(const Post *post)
{
    return g_strconcat("backportd/", post->kind == POST_REVIEW ? "review" : post->subject, NULL);
}

GitHubRequest post_write_request(const Post *post, const char *context)
{
    const bool exists = post->presence == PRESENCE_POSTED;

    switch (post->kind) {
    case POST_ISSUE:
        /* The title is set once, so that people may change it. */
        return (GitHubRequest){
            .endpoint = exists ? ENDPOINT_EDIT_ISSUE : ENDPOINT_CREATE_ISSUE,
            .number = (int)post->remote_id,
            .fields = {.title = exists ? NULL : post->title, .body = post->body}};
    case POST_STATUS:
    case POST_REVIEW:
        return (GitHubRequest){.endpoint = ENDPOINT_CREATE_STATUS,
                               .ref = post->sha,
                               .fields = {.state = post->body,
                                          .context = context,
                                          .description = post->title,
                                          .target_url = post->issue_url}};
    case POST_REACTION:
        return (GitHubRequest){.endpoint = ENDPOINT_REACT,
                               .comment_id = post->remote_id,
                               .fields.content = post->body};
    default:
        return (GitHubRequest){.endpoint = exists ? ENDPOINT_EDIT_COMMENT : ENDPOINT_CREATE_COMMENT,
                               .number = post->number,
                               .comment_id = post->remote_id,
                               .fields.body = post->body};
    }
}

GitHubRequest post_look_request(const Post *post, const char *login)
{
    if (post_is_status(post))
        return (GitHubRequest){.endpoint = ENDPOINT_STATUSES, .ref = post->sha};
    if (post->kind != POST_ISSUE)
        return (GitHubRequest){.endpoint = ENDPOINT_ISSUE_COMMENTS, .number = post->number};
    return post->presence == PRESENCE_POSTED
               ? (GitHubRequest){.endpoint = ENDPOINT_ISSUE, .number = (int)post->remote_id}
               : (GitHubRequest){.endpoint = ENDPOINT_ISSUES_BY, .login = login};
}

void post_set_shown(Post *post, int64_t remote_id, const char *body)
{
    post->presence = PRESENCE_POSTED;
    post->remote_id = remote_id;
    g_free(post->shown);
    post->shown = g_strdup(body);
}

static bool is_ours(const char *author, const char *body, const char *login, const char *marker)
{
    return author && body && g_ascii_strcasecmp(author, login) == 0 &&
           g_str_has_prefix(body, marker);
}

bool post_find_in_comments(Post *post, const GPtrArray *comments, const char *login)
{
    g_autofree char *marker = marker_of(post);

    FOR_EACH (const Comment, comment, comments) {
        if (is_ours(comment->author, comment->body, login, marker)) {
            post_set_shown(post, comment->id, comment->body);
            return true;
        }
    }
    return false;
}

/* Nothing is owed to an issue while it is closed. The next draft looks at it again. */
void post_take_issue(Post *post, const Issue *issue)
{
    post_set_shown(post, issue->number, issue->is_open ? issue->body : post->body);
}

/* Each writer keeps the oldest that is open, so two never close one another's. */
bool post_find_in_issues(Post *post, const GPtrArray *issues, const char *login, GArray *twins)
{
    g_autofree char *marker = marker_of(post);
    const Issue *kept = NULL, *closed = NULL;

    FOR_EACH (const Issue, issue, issues) {
        if (issue->is_pull || !is_ours(issue->author, issue->body, login, marker))
            continue;
        if (!issue->is_open) {
            closed = closed ? closed : issue;
        } else if (!kept) {
            kept = issue;
        } else if (issue->number != kept->number) {
            const int newer = MAX(issue->number, kept->number);

            g_array_append_val(twins, newer);
            kept = newer == kept->number ? issue : kept;
        }
    }
    if (!kept && post->presence != PRESENCE_POSTED)
        kept = closed;
    if (kept)
        post_take_issue(post, kept);
    return kept != NULL;
}

char *post_twin_body(const Post *post)
{
    return g_strdup_printf(TWIN_MARKER "\nDuplicate of #%d", (int)post->remote_id);
}

bool issue_is_closed_twin(const Issue *issue)
{
    return g_str_has_prefix(issue->body, TWIN_MARKER);
}

bool post_find_in_statuses(Post *post, const GPtrArray *statuses)
{
    g_autofree char *context = post_context(post);

    FOR_EACH (const CommitStatus, status, statuses) {
        if (g_ascii_strcasecmp(status->context, context) == 0) {
            post_set_shown(post, 0,
                           g_str_equal(status->description, post->title) ? status->state : NULL);
            return true;
        }
    }
    return false;
}

char *post_describe(const Post *post)
{
    switch (post->kind) {
    case POST_ISSUE:
        return g_strdup_printf("the issue for %s", post->subject);
    case POST_STATUS:
        return g_strdup_printf("the status of %s", post->subject);
    case POST_REVIEW:
        return g_strdup_printf("the review status of #%d", post->number);
    case POST_REACTION:
        return g_strdup_printf("the reaction to a command on #%d", post->number);
    case POST_REPLY:
        return g_strdup_printf("the reply to a command on #%d", post->number);
    default:
        return g_strdup_printf("the comment on #%d", post->number);
    }
}

void post_print(const Post *post, const char *repo)
{
    const bool is_edit =
        post->presence == PRESENCE_POSTED && !post_is_status(post) && post->kind != POST_REACTION;
    g_autofree char *what = post_describe(post);
    g_autofree char *printable = text_printable(what);

    log_progress(NULL);
    printf("==> %s: would %s %s", repo, is_edit ? "edit" : "post", printable);
    if (post_is_status(post))
        printf(": %s on %.10s (%s)\n", post->body, post->sha, post->title);
    else if (post->kind == POST_REACTION)
        printf(": %s\n", post->body);
    else
        printf("%s%s\n%s\n\n", post->title ? ": " : "", post->title ? post->title : "", post->body);
}
