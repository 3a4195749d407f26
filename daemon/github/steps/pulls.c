/* Reads the list of PRs, the last updated first, down to what is stored already.
 *
 * GitHub keeps no snapshot between pages. In this order a PR that is updated during a walk jumps
 * to the top and pushes the others down, so they repeat, and none is skipped. The one that jumped
 * is found by reading the top again, which follows every walk of more than a page. */
#include <stdlib.h>

#include "base/array.h"
#include "github/steps/step.h"
#include "store/pull_facts.h"

/* In a busy repository the top never stands still; the next poll gets what is left. */
enum {
    MOST_WALKS = 4
};

#define BEGINNING_OF_TIME ((Timestamp)1)

typedef struct {
    Listing *listing;
    bool at_top;     /* the request that is out is for the first page */
    bool is_resumed; /* it is for a URL that an earlier poll stored */
    int walks;
} PullWalk;

static void clear_walk(void *walk)
{
    listing_free(((PullWalk *)walk)->listing);
}

/* Whether the walk goes all the way back to the read_since. */
static bool is_full_walk(const PollState *poll, const Listing *listing)
{
    return listing->walk_oldest <= poll->repo->read_since;
}

/* A renamed or deleted label does not move updated_at, so now and then all is read again. */
static bool needs_full_walk(const PollState *poll, const Listing *listing)
{
    return !listing->newest || listing->oldest > poll->repo->read_since ||
           llabs(poll->github_time - listing->reconciled_at) >=
               poll->tools->settings->reconcile_interval;
}

static StepResult start_walk(PollState *poll, PullWalk *walk)
{
    Listing *listing = walk->listing;
    GitHubRequest request = {.endpoint = ENDPOINT_PULLS};

    listing->walk_oldest = poll->repo->read_since;
    /* A walk that was abandoned has left an ETag for a page whose successors were not read. */
    if (!needs_full_walk(poll, listing) && !listing->next_url) {
        listing->walk_oldest = MAX(listing->newest - LISTING_LAG, poll->repo->read_since);
        request.etag = listing->etag;
        request.etag_url = listing->url;
    }
    walk->at_top = true;
    walk->is_resumed = false;
    walk->walks++;
    poll->in_bulk = false;
    poll->fresh_at = timestamp_now();
    return poll_fetch(poll, request);
}

static StepResult continue_walk(PollState *poll, PullWalk *walk, PageTrail trail)
{
    walk->at_top = false;
    poll->in_bulk = is_full_walk(poll, walk->listing);
    return poll_fetch(poll, (GitHubRequest){.endpoint = ENDPOINT_PULLS,
                                            .url = walk->listing->next_url,
                                            .trail = trail});
}

static StepResult start(PollState *poll, GError **error)
{
    poll->is_behind = false;
    if (!poll->repo->read_since)
        return STEP_DONE;

    PullWalk *walk = poll_new_scratch(poll, sizeof *walk, clear_walk);
    walk->listing = store_read_listing(poll->store, poll->repo->id, LIST_PULLS, error);
    if (!walk->listing)
        return STEP_FAILED;
    poll->newest_pull = walk->listing->newest;
    walk->is_resumed = walk->listing->next_url &&
                       github_client_accepts_url(poll->tools->client, walk->listing->next_url);
    return walk->is_resumed ? continue_walk(poll, walk, (PageTrail){0}) : start_walk(poll, walk);
}

/* A page is paid for whole, so it is stored whole, unless the policy sets a bound. */
static Timestamp oldest_to_store(const PollState *poll)
{
    const Timestamp since = poll->repo->policy->since;

    return since ? MIN(since, poll->repo->read_since) : BEGINNING_OF_TIME;
}

static bool save_pulls(PollState *poll, const Listing *listing, const GPtrArray *pulls,
                       GError **error)
{
    Sighting sighting = {.watched_since = poll->repo->is_imported ? listing->newest : 0,
                         .newest_update = listing->walk_newest};

    FOR_EACH (const Pull, pull, pulls) {
        sighting.only_if_known = pull->updated_at < oldest_to_store(poll);
        if (!store_save_pull(poll->store, listing->repo, pull, &sighting, error))
            return false;
    }
    poll->progress += pulls->len;
    return true;
}

static void note_top(const PollState *poll, Listing *listing, const GitHubReply *reply)
{
    const Pull *first = array_at(reply->pulls, 0);
    /* A date in the future would hide every update until then. */
    const Timestamp top = first ? MIN(first->updated_at, poll->github_time) : BEGINNING_OF_TIME;

    listing->walk_newest = top;
    listing_set_etag(listing, reply->url, reply->etag);
}

/* Every PR that was updated from `reached` on has now been read. */
static void end_walk(PollState *poll, Listing *listing, Timestamp reached)
{
    const Timestamp oldest = MAX(reached, oldest_to_store(poll));
    const bool joins_earlier_walks = listing->newest && oldest <= listing->newest + 1;

    listing->oldest = joins_earlier_walks ? MIN(listing->oldest, oldest) : oldest;
    if (oldest <= poll->repo->read_since)
        listing->reconciled_at = poll->github_time;
    poll->newest_pull = listing->newest = listing->walk_newest;
    listing->walk_newest = listing->walk_oldest = 0;
    listing_set_next_url(listing, NULL);
}

static StepResult take_page(PollState *poll, PullWalk *walk, const GitHubReply *reply,
                            GError **error)
{
    Listing *listing = walk->listing;
    const Pull *last = array_at(reply->pulls, reply->pulls->len - 1);

    if (walk->at_top)
        note_top(poll, listing, reply);
    if (!save_pulls(poll, listing, reply->pulls, error))
        return STEP_FAILED;

    if (!reply->next_url)
        end_walk(poll, listing, BEGINNING_OF_TIME);
    else if (last && last->updated_at < listing->walk_oldest)
        end_walk(poll, listing, last->updated_at + 1);
    else
        listing_set_next_url(listing, reply->next_url);
    if (!store_save_listing(poll->store, listing, error))
        return STEP_FAILED;

    if (listing->next_url)
        return continue_walk(poll, walk, reply->trail);
    return walk->at_top || walk->walks >= MOST_WALKS ? STEP_DONE : start_walk(poll, walk);
}

static StepResult resume(PollState *poll, const StepInput *input, GError **error)
{
    PullWalk *walk = poll_scratch(poll);
    const GitHubReply *reply = input->reply;

    if (reply->outcome == REPLY_OK) {
        walk->is_resumed = false;
        return take_page(poll, walk, reply, error);
    }
    if (reply->outcome == REPLY_NOT_MODIFIED && walk->at_top)
        return STEP_DONE;
    if (reply->outcome == REPLY_ABSENT && walk->is_resumed)
        return start_walk(poll, walk);
    return step_fail(reply, error);
}

const Step STEP_PULLS = {"reading pull requests", start, resume};
