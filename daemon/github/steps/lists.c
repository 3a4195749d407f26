/* Reads the list of PRs, and that of issues, the last updated first, down to what is stored.
 *
 * GitHub keeps no snapshot between pages. In this order a PR that is updated during a walk jumps
 * to the top and pushes the others down, so they repeat, and none is skipped. The one that jumped
 * is found by reading the top again, which follows every walk of more than a page. */
#include "base/array.h"
#include "base/log.h"
#include "github/steps/step.h"
#include "store/facts.h"
#include "text/references.h"
#include "text/requests.h"

/* In a busy repository the top never stands still; the next poll gets what is left. */
enum {
    MOST_WALKS = 4
};

#define BEGINNING_OF_TIME ((Timestamp)1)
/* A refusal counts against the rate limit, so a daemon does not collect one at every poll. */
#define ASK_FOR_ISSUES_AGAIN (10 * MINUTE)

typedef struct {
    Endpoint endpoint;
    Listing *listing;
    bool at_top;     /* the request that is out is for the first page */
    bool is_resumed; /* it is for a URL that an earlier poll stored */
    int walks;
} ListWalk;

static void clear_walk(void *walk)
{
    listing_free(((ListWalk *)walk)->listing);
}

/* Whether the walk goes all the way back to read_since. */
static bool is_full_walk(const PollState *poll, const Listing *listing)
{
    return listing->walk_oldest <= poll->repo->read_since;
}

/* A renamed or deleted label does not move updated_at, so now and then all is read again. */
static bool needs_full_walk(const PollState *poll, const Listing *listing)
{
    return !listing->newest || listing->oldest > poll->repo->read_since ||
           poll_owes_full_reading(poll, listing);
}

static StepResult start_walk(PollState *poll, ListWalk *walk)
{
    Listing *listing = walk->listing;
    GitHubRequest request = {.endpoint = walk->endpoint};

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
    if (listing->name == LIST_PULLS)
        poll->fresh_at = timestamp_now();
    return poll_fetch(poll, request);
}

static StepResult continue_walk(PollState *poll, ListWalk *walk, PageTrail trail)
{
    walk->at_top = false;
    poll->in_bulk = is_full_walk(poll, walk->listing);
    return poll_fetch(poll, (GitHubRequest){.endpoint = walk->endpoint,
                                            .url = walk->listing->next_url,
                                            .trail = trail});
}

static guint count_items(const GitHubReply *reply)
{
    return array_length(reply->pulls) + array_length(reply->issues);
}

/* 0 if there is no such item. */
static Timestamp update_of(const GitHubReply *reply, guint index)
{
    const Pull *pull = array_at(reply->pulls, index);
    const Issue *issue = array_at(reply->issues, index);

    if (pull)
        return pull->updated_at;
    return issue ? issue->updated_at : 0;
}

/* A page is paid for whole, so it is stored whole, unless the policy sets a bound. */
static Timestamp oldest_to_store(const PollState *poll)
{
    const Timestamp since = poll->repo->policy->since;

    return since ? MIN(since, poll->repo->read_since) : BEGINNING_OF_TIME;
}

static void add_name(GString *names, const Reference *reference)
{
    g_string_append(names, names->len ? " " : "");
    if (reference->sha)
        g_string_append(names, reference->sha);
    else
        g_string_append_printf(names, "%d", reference->number);
}

/* "Backport the fix: take #12, which is like #13" asks for the first. Our own list of blockers asks
 * for nothing. */
static bool save_issue(PollState *poll, const Issue *issue, const Sighting *sighting,
                       GError **error)
{
    const PullText words = {(const char *[]){poll->repo->name, NULL},
                            issue->number,
                            issue->title,
                            issue->body,
                            "",
                            "",
                            false};
    g_autoptr(GPtrArray) references =
        comment_looks_like_ours(issue->body) ? NULL : references_in_pull(&words);
    g_autoptr(GString) requested = g_string_new(NULL), mentioned = g_string_new(NULL);
    const bool asks = title_may_ask(issue->title);

    FOR_EACH (const Reference, reference, references)
        if (!reference->repo)
            add_name(asks && (!requested->len || reference->kind == REFERENCE_BACKPORT) ? requested
                                                                                        : mentioned,
                     reference);

    const IssueFact text = {issue->number, requested->len ? requested->str : NULL,
                            mentioned->len ? mentioned->str : NULL, issue->is_declined};
    return store_save_issue(poll->store, poll->repo->id, issue, &text, sighting, error);
}

static bool save_items(PollState *poll, const Listing *listing, const GitHubReply *reply,
                       GError **error)
{
    Sighting sighting = {.watched_since = poll->repo->is_imported ? listing->newest : 0,
                         .newest_update = listing->walk_newest};

    FOR_EACH (const Pull, pull, reply->pulls) {
        sighting.only_if_known = pull->updated_at < oldest_to_store(poll);
        if (!store_save_pull(poll->store, listing->repo, pull, &sighting, error))
            return false;
    }
    FOR_EACH (const Issue, issue, reply->issues)
        if (!issue->is_pull && issue->updated_at >= oldest_to_store(poll) &&
            !save_issue(poll, issue, &sighting, error))
            return false;
    poll->progress += count_items(reply);
    return true;
}

static void note_top(const PollState *poll, Listing *listing, const GitHubReply *reply)
{
    const Timestamp first = update_of(reply, 0);
    /* A date in the future would hide every update until then. */
    const Timestamp top = first ? MIN(first, poll->github_time) : BEGINNING_OF_TIME;

    listing->walk_newest = top;
    listing_set_etag(listing, reply->url, reply->etag);
}

/* Every item that was updated from `reached` on has now been read. */
static void end_walk(PollState *poll, Listing *listing, Timestamp reached)
{
    const Timestamp oldest = MAX(reached, oldest_to_store(poll));
    const bool joins_earlier_walks = listing->newest && oldest <= listing->newest + 1;

    listing->oldest = joins_earlier_walks ? MIN(listing->oldest, oldest) : oldest;
    if (oldest <= poll->repo->read_since)
        listing->reconciled_at = poll->github_time;
    listing->newest = listing->walk_newest;
    *(listing->name == LIST_PULLS ? &poll->newest_pull : &poll->newest_issue) = listing->newest;
    listing->walk_newest = listing->walk_oldest = 0;
    listing_set_next_url(listing, NULL);
}

static StepResult take_page(PollState *poll, ListWalk *walk, const GitHubReply *reply,
                            GError **error)
{
    Listing *listing = walk->listing;
    const Timestamp last = update_of(reply, count_items(reply) - 1);

    if (walk->at_top)
        note_top(poll, listing, reply);
    if (!save_items(poll, listing, reply, error))
        return STEP_FAILED;

    if (!reply->next_url)
        end_walk(poll, listing, BEGINNING_OF_TIME);
    else if (last && last < listing->walk_oldest)
        end_walk(poll, listing, last + 1);
    else
        listing_set_next_url(listing, reply->next_url);
    if (!store_save_listing(poll->store, listing, error))
        return STEP_FAILED;

    if (listing->next_url)
        return continue_walk(poll, walk, reply->trail);
    return walk->at_top || walk->walks >= MOST_WALKS ? STEP_DONE : start_walk(poll, walk);
}

static bool set_issues_due(PollState *poll, Timestamp due_at, GError **error)
{
    poll->repo->issues_due_at = due_at;
    return store_save_issues_due(poll->store, poll->repo->id, due_at, error);
}

/* Issues only add requests, so the poll goes on, and its alerts are true. But no branch is ready.
 */
static StepResult go_without_issues(PollState *poll, const GitHubReply *reply, GError **error)
{
    const bool is_first = !poll->repo->issues_due_at;

    if (reply->status == HTTP_GONE)
        return step_done_if(set_issues_due(poll, 0, error));
    if (is_first)
        log_message(LEVEL_WARNING, "%s: its issues cannot be read, so no branch is ready: %s",
                    poll->repo->name, reply->message);
    return step_done_if(
        set_issues_due(poll, poll->github_time + (is_first ? 0 : ASK_FOR_ISSUES_AGAIN), error));
}

static StepResult resume(PollState *poll, const StepInput *input, GError **error)
{
    ListWalk *walk = poll_scratch(poll);
    const GitHubReply *reply = input->reply;

    if (walk->endpoint == ENDPOINT_ISSUES && reply->outcome <= REPLY_NOT_MODIFIED &&
        !set_issues_due(poll, 0, error))
        return STEP_FAILED;
    if (reply->outcome == REPLY_OK) {
        walk->is_resumed = false;
        return take_page(poll, walk, reply, error);
    }
    if (reply->outcome == REPLY_NOT_MODIFIED && walk->at_top)
        return STEP_DONE;
    if (reply->outcome == REPLY_ABSENT && walk->is_resumed)
        return start_walk(poll, walk);
    if (walk->endpoint == ENDPOINT_ISSUES && walk->at_top &&
        (reply->outcome == REPLY_ABSENT ||
         (reply->outcome == REPLY_REFUSED && reply->status == HTTP_FORBIDDEN)))
        return go_without_issues(poll, reply, error);
    return step_fail(reply, error);
}

static ListWalk *walk_new(PollState *poll, ListName list, Endpoint endpoint, GError **error)
{
    ListWalk *walk = poll_new_scratch(poll, sizeof *walk, clear_walk);

    walk->endpoint = endpoint;
    walk->listing = store_read_listing(poll->store, poll->repo->id, list, error);
    return walk->listing ? walk : NULL;
}

static StepResult start_or_resume_walk(PollState *poll, ListWalk *walk)
{
    walk->is_resumed = walk->listing->next_url &&
                       github_client_accepts_url(poll->tools->client, walk->listing->next_url);
    return walk->is_resumed ? continue_walk(poll, walk, (PageTrail){0}) : start_walk(poll, walk);
}

static StepResult start_pulls(PollState *poll, GError **error)
{
    poll->is_behind = false;
    if (!poll->repo->read_since)
        return STEP_DONE;

    ListWalk *walk = walk_new(poll, LIST_PULLS, ENDPOINT_PULLS, error);
    if (!walk)
        return STEP_FAILED;
    poll->newest_pull = walk->listing->newest;
    if (poll->only_watches && !needs_full_walk(poll, walk->listing))
        return STEP_DONE;
    if (poll->repo->has_pulls)
        return start_or_resume_walk(poll, walk);
    /* They are switched off, and GitHub would answer 404 for what is an empty list. */
    walk->at_top = true;
    return take_page(poll, walk, &(GitHubReply){0}, error);
}

static StepResult start_issues(PollState *poll, GError **error)
{
    const Duration wait = poll->repo->issues_due_at - poll->github_time;

    if (!poll->repo->read_since || !poll->repo->has_issues)
        return step_done_if(set_issues_due(poll, 0, error));
    if (wait > 0 && wait <= ASK_FOR_ISSUES_AGAIN && !poll->tools->polls_once)
        return STEP_DONE;

    ListWalk *walk = walk_new(poll, LIST_ISSUES, ENDPOINT_ISSUES, error);
    if (!walk)
        return STEP_FAILED;
    poll->newest_issue = walk->listing->newest;
    return start_or_resume_walk(poll, walk);
}

const Step STEP_PULLS = {"reading pull requests", start_pulls, resume};
const Step STEP_ISSUES = {"reading issues", start_issues, resume};
