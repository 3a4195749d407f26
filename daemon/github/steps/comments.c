/* Reads the comments that were written or edited since a date, and keeps those that speak of
 * backports; a command with its author's permission.
 *
 * GitHub refuses to page deeper than 30,000 comments, and in ascending order a comment that is
 * edited makes the later pages skip one. So the walk moves `since` forward and asks for the first
 * page again. It rests on a date whose page is short, where an ETag can vouch for the rest. */
#include "github/steps/comments.h"

#include "base/array.h"
#include "github/steps/step.h"
#include "store/facts.h"
#include "store/posts.h"
#include "text/decision_commands.h"
#include "text/requests.h"

/* With more comments than this since the date, it is time to move the date. */
enum {
    SHORT_PAGE = 50
};

typedef struct {
    Listing *listing; /* its `newest` is the date */
    bool at_top;
    GitHubReply *page; /* while it is being saved */
    guint saved;       /* how many of its comments are */
    bool permissions_are_hidden;
} CommentWalk;

bool comment_gives_command(const char *body)
{
    g_autoptr(GPtrArray) decisions = decision_commands_parse(body, NULL);

    return decisions->len > 0 || comment_may_ask(body);
}

static void clear_walk(void *pointer)
{
    CommentWalk *walk = pointer;

    listing_free(walk->listing);
    github_reply_free(walk->page);
}

static StepResult fetch_top(PollState *poll, CommentWalk *walk)
{
    walk->at_top = true;
    return poll_fetch(poll, (GitHubRequest){.endpoint = ENDPOINT_COMMENTS,
                                            .since = walk->listing->newest,
                                            .etag = walk->listing->etag,
                                            .etag_url = walk->listing->url});
}

static StepResult start(PollState *poll, GError **error)
{
    const Timestamp read_since = poll->repo->read_since;

    if (!read_since)
        return STEP_DONE;

    CommentWalk *walk = poll_new_scratch(poll, sizeof *walk, clear_walk);
    Listing *listing = store_read_listing(poll->store, poll->repo->id, LIST_COMMENTS, error);
    if (!(walk->listing = listing))
        return STEP_FAILED;
    walk->permissions_are_hidden =
        !github_client_status(poll->tools->client, poll->repo->name).has_token;
    if (!listing->oldest)
        listing->reconciled_at = poll->github_time;
    if (!listing->oldest || listing->oldest > read_since || listing->newest < read_since)
        listing->oldest = listing->newest = read_since;
    return fetch_top(poll, walk);
}

static bool is_permission_owed(const PollState *poll, const CommentWalk *walk, const char *login)
{
    return login && !walk->permissions_are_hidden &&
           !g_hash_table_contains(poll->permissions, login);
}

/* Waits if it must first ask about the author. */
static StepResult save_comment(PollState *poll, const CommentWalk *walk, const Comment *comment,
                               GError **error)
{
    const RepoId repo = poll->repo->id;
    const char *login = comment->author;
    g_autofree char *stored = NULL;

    if (!request_may_be_in_comment(comment->body))
        return step_done_if(store_delete_comment(poll->store, repo, comment->id, error));
    if (!store_read_comment_body(poll->store, repo, comment->id, &stored, error) ||
        (comment_looks_like_ours(comment->body) &&
         !store_notice_post(poll->store, repo, comment, poll->github_time, error)))
        return STEP_FAILED;
    if (g_strcmp0(stored, comment->body) == 0)
        return STEP_DONE;

    const bool is_command = comment_gives_command(comment->body);
    if (is_command && is_permission_owed(poll, walk, login))
        return poll_fetch(poll, (GitHubRequest){.endpoint = ENDPOINT_PERMISSION, .login = login});

    const Permission permission =
        login ? GPOINTER_TO_UINT(g_hash_table_lookup(poll->permissions, login))
              : PERMISSION_UNKNOWN;
    const bool matters = is_command || (stored && comment_gives_command(stored));
    return step_done_if(
        store_save_comment(poll->store, repo, comment, is_command, permission, error) &&
        (!matters || store_bump_revision(poll->store, repo, error)));
}

/* The latest date on the page before which no comment can still turn up; 0 if there is none. */
static Timestamp settled_date(const PollState *poll, const GPtrArray *comments)
{
    Timestamp settled = 0;

    FOR_EACH (const Comment, comment, comments)
        if (comment->updated_at <= poll->github_time - LISTING_LAG)
            settled = MAX(settled, comment->updated_at);
    return settled;
}

static StepResult finish_page(PollState *poll, CommentWalk *walk, GError **error)
{
    g_autoptr(GitHubReply) reply = g_steal_pointer(&walk->page);
    Listing *listing = walk->listing;
    const bool is_short = walk->at_top && !reply->next_url && reply->comments->len <= SHORT_PAGE;
    const Timestamp settled = settled_date(poll, reply->comments);
    const bool moves_on = !is_short && settled > listing->newest;

    if (moves_on)
        listing->newest = settled;
    listing_set_etag(listing, reply->url, is_short ? reply->etag : NULL);
    if (!store_save_listing(poll->store, listing, error))
        return STEP_FAILED;

    poll->in_bulk = reply->next_url != NULL;
    if (moves_on)
        return fetch_top(poll, walk);
    if (!reply->next_url)
        return STEP_DONE;
    walk->at_top = false;
    return poll_fetch(poll, (GitHubRequest){.endpoint = ENDPOINT_COMMENTS,
                                            .url = reply->next_url,
                                            .trail = reply->trail});
}

static StepResult save_page(PollState *poll, CommentWalk *walk, GError **error)
{
    for (; walk->saved < walk->page->comments->len; walk->saved++, poll->progress++) {
        const StepResult result =
            save_comment(poll, walk, array_at(walk->page->comments, walk->saved), error);

        if (result != STEP_DONE)
            return result;
    }
    return finish_page(poll, walk, error);
}

/* Forbidden: the token is of somebody who may not push. Absent: the author is an app. */
static StepResult take_permission(PollState *poll, CommentWalk *walk, const GitHubReply *reply,
                                  GError **error)
{
    const Comment *comment = array_at(walk->page->comments, walk->saved);
    Permission permission = PERMISSION_UNKNOWN;

    if (reply->outcome == REPLY_OK)
        permission = reply->may_write ? PERMISSION_WRITE : PERMISSION_READ;
    else if (reply->outcome == REPLY_REFUSED && reply->status == HTTP_FORBIDDEN)
        walk->permissions_are_hidden = true;
    else if (reply->outcome != REPLY_ABSENT)
        return step_fail(reply, error);
    g_hash_table_insert(poll->permissions, g_strdup(comment->author), GUINT_TO_POINTER(permission));
    return save_page(poll, walk, error);
}

static StepResult resume(PollState *poll, const StepInput *input, GError **error)
{
    CommentWalk *walk = poll_scratch(poll);
    GitHubReply *reply = input->reply;

    if (walk->page)
        return take_permission(poll, walk, reply, error);
    if (reply->outcome == REPLY_OK) {
        walk->page = g_memdup2(reply, sizeof *reply);
        walk->saved = 0;
        *reply = (GitHubReply){0};
        return save_page(poll, walk, error);
    }
    /* Gone: the repository has its issues switched off. */
    if (reply->outcome == REPLY_NOT_MODIFIED ||
        (reply->outcome == REPLY_ABSENT && (reply->status == HTTP_GONE || !poll->repo->has_issues)))
        return STEP_DONE;
    return step_fail(reply, error);
}

const Step STEP_COMMENTS = {"reading comments", start, resume};
