/* Reads the comments that were written or edited since a date, and keeps the backport commands.
 *
 * GitHub refuses to page deeper than 30,000 comments, and in ascending order a comment that is
 * edited makes the later pages skip one. So the walk moves `since` forward and asks for the first
 * page again. It rests on a date whose page is short, where an ETag can vouch for the rest. */
#include "base/array.h"
#include "github/steps/step.h"
#include "store/pull_facts.h"
#include "text/requests.h"

/* With more comments than this since the date, it is time to move the date. */
enum {
    SHORT_PAGE = 50
};

typedef struct {
    Listing *listing; /* its `newest` is the date */
    bool at_top;
} CommentWalk;

static void clear_walk(void *walk)
{
    listing_free(((CommentWalk *)walk)->listing);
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

    if (!read_since || !poll->repo->policy->conventions)
        return STEP_DONE;

    CommentWalk *walk = poll_new_scratch(poll, sizeof *walk, clear_walk);
    Listing *listing = store_read_listing(poll->store, poll->repo->id, LIST_COMMENTS, error);
    if (!(walk->listing = listing))
        return STEP_FAILED;
    if (!listing->oldest || listing->oldest > read_since || listing->newest < read_since)
        listing->oldest = listing->newest = read_since;
    return fetch_top(poll, walk);
}

static bool save_comments(PollState *poll, const GPtrArray *comments, GError **error)
{
    const RepoId repo = poll->repo->id;

    FOR_EACH (const Comment, comment, comments) {
        const bool ok = comment->body && request_may_be_in_comment(comment->body)
                            ? store_save_comment(poll->store, repo, comment, error)
                            : store_delete_comment(poll->store, repo, comment->id, error);
        if (!ok)
            return false;
    }
    poll->progress += comments->len;
    return true;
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

static StepResult take_page(PollState *poll, CommentWalk *walk, const GitHubReply *reply,
                            GError **error)
{
    Listing *listing = walk->listing;
    const bool is_short = walk->at_top && !reply->next_url && reply->comments->len <= SHORT_PAGE;
    const Timestamp settled = settled_date(poll, reply->comments);
    const bool moves_on = !is_short && settled > listing->newest;

    if (moves_on)
        listing->newest = settled;
    listing_set_etag(listing, reply->url, is_short ? reply->etag : NULL);
    if (!save_comments(poll, reply->comments, error) ||
        !store_save_listing(poll->store, listing, error))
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

static StepResult resume(PollState *poll, const StepInput *input, GError **error)
{
    enum {
        HTTP_GONE = 410
    };
    const GitHubReply *reply = input->reply;

    if (reply->outcome == REPLY_OK)
        return take_page(poll, poll_scratch(poll), reply, error);
    /* Gone: the repository has its issues switched off. */
    if (reply->outcome == REPLY_NOT_MODIFIED ||
        (reply->outcome == REPLY_ABSENT && reply->status == HTTP_GONE))
        return STEP_DONE;
    return step_fail(reply, error);
}

const Step STEP_COMMENTS = {"reading comments", start, resume};
