/* github/steps/step.h: what poll.c and the steps of a poll share.
 *
 * Each call of a step runs inside one write transaction, which poll.c commits unless the step
 * fails. So a page and the cursor that points past it land together, or not at all. */
#pragma once
#include "github/steps/poll.h"
#include "model/need.h"
#include "store/alert_log.h"
#include "store/facts.h"
#include "store/listings.h"
#include "store/registry.h"

/* GitHub lists a change a little after it dates it, so each reading overlaps the one before. */
#define LISTING_LAG (5 * MINUTE)
/* Only a whole poll sees that a quiet repository was archived, or has another default branch. */
#define WHOLE_POLL_INTERVAL HOUR

typedef enum {
    STEP_FAILED,  /* the error is set */
    STEP_WAITING, /* for an input */
    STEP_DONE,
} StepResult;

/* Something that a step has waited for. */
typedef struct {
    GitHubReply *reply; /* NULL from poll_wake(); the step may take parts of it */
    void *fetch;        /* as given to poll_fetch_for() */
} StepInput;

/* What the steps of one poll tell each other. */
typedef struct {
    Store *store;
    const PollTools *tools;
    RepoState *repo;
    Timestamp github_time;  /* at the latest reply */
    Timestamp fresh_at;     /* when the top of the PR list was last read, by the local clock */
    Timestamp newest_pull;  /* the latest updated_at in that list */
    Timestamp newest_issue; /* and in that of issues, which has the PRs too; 0 if it is not read */
    unsigned progress;      /* how many items this step has read */
    unsigned goal;          /* of how many, if it knows */
    bool in_bulk;           /* this step's requests may wait for those of other polls */

    bool only_watches; /* so far it leaves out what a star would change: see poll_order.c */
    bool is_whole;
    bool is_misregistered;
    bool is_behind; /* the lists must be read again before the analysis is asked */
    bool has_rechecked, has_read_advisories;
    GHashTable *permissions; /* login to Permission, of those that this poll has asked about */
    GPtrArray *needs;        /* of Need, owned: what the analysis has asked for; NULL for nothing */
    GHashTable *asked;       /* each need that this poll has fetched, as text */
    int idle_rounds; /* how often the analysis has neither concluded nor asked for anything */
    bool is_concluded;
    bool has_mirror;       /* it has every head, and is asked before the REST API */
    bool mirror_is_paused; /* it has failed, in this poll or just before, and is left alone */

    GError *failure; /* why the poll has failed; a step that sets it keeps what it has written */
    bool has_summary;
    ImportSummary summary;
} PollState;

typedef struct {
    const char *activity; /* for people, such as "reading tags" */
    StepResult (*start)(PollState *poll, GError **error);
    StepResult (*resume)(PollState *poll, const StepInput *input, GError **error);
} Step;

struct StepOrder {
    const Step *first;
    const Step *after_watch;
    const Step *closing; /* records how the poll went; a failure before it jumps there */
    const Step *(*next)(const Step *done, const PollState *poll); /* NULL after the last */
};

extern const Step STEP_REPOSITORY, STEP_PULLS, STEP_ISSUES, STEP_COMMENTS, STEP_DELETED_COMMENTS;
extern const Step STEP_BRANCHES, STEP_TAGS, STEP_HISTORY, STEP_RECHECK, STEP_NEEDS, STEP_ADVISORIES;

/* Zeroed memory for the current step. When the step ends, its requests are cancelled, and then
 * `clear` is called and the memory freed. */
void *poll_new_scratch(PollState *poll, size_t size, GDestroyNotify clear);
void *poll_scratch(PollState *poll);

/* Fills in the request's repository and priority, and sends it. Both return STEP_WAITING. */
StepResult poll_fetch(PollState *poll, GitHubRequest request);
StepResult poll_fetch_for(PollState *poll, GitHubRequest request, void *fetch);
/* Resumes the step, for one that waits for something other than GitHub. */
void poll_wake(PollState *poll);

/* Fails if this poll has answered the need before, since it would then never end. */
MUST_USE bool poll_note_need(PollState *poll, const Need *need, GError **error);

/* Sets `error` to what went wrong with the request, and returns STEP_FAILED. */
StepResult step_fail(const GitHubReply *reply, GError **error);

static inline StepResult step_done_if(bool ok)
{
    return ok ? STEP_DONE : STEP_FAILED;
}

/* Whether the branch's history is read: it is the default branch, or it is tracked. */
bool poll_follows_branch(const PollState *poll, const StoredRef *branch);
/* Whether it is time to read all of a list again, for the changes that GitHub does not date. */
bool poll_owes_full_reading(const PollState *poll, const Listing *listing);
