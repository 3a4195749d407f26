/* Runs fetches, as many at once as the config allows: for what the analysis lacks, and, once in a
 * poll, for the absences that are due to be checked again. */
#include "base/array.h"
#include "github/steps/fetch.h"
#include "store/facts.h"

enum {
    MOST_RECHECKS_PER_POLL = 20,
    /* This many in a row say that GitHub is in trouble, rather than these patches. */
    MOST_FAILURES_IN_A_ROW = 3,
    BULK = 50,
};

typedef struct {
    GPtrArray *needs; /* of Need */
    bool is_recheck;
    guint started;
    GPtrArray *running; /* of Fetch */
    int failures_in_a_row;
} Round;

static void clear_round(void *pointer)
{
    Round *round = pointer;

    g_ptr_array_unref(round->running);
    g_ptr_array_unref(round->needs);
}

/* A failure is left in the poll rather than returned, so that the count of tries is committed. */
static void finish_fetch(PollState *poll, Round *round, Fetch *fetch)
{
    const char *failure = fetch_failure(fetch);

    round->failures_in_a_row = failure ? round->failures_in_a_row + 1 : 0;
    if (failure && !poll->failure)
        error_set(&poll->failure, ERROR_FAILED, "%s", failure);
    poll->progress++;
    g_ptr_array_remove_fast(round->running, fetch);
}

static StepResult start_fetches(PollState *poll, Round *round, GError **error)
{
    const guint concurrency = (guint)poll->tools->settings->github.concurrency;

    if (round->failures_in_a_row >= MOST_FAILURES_IN_A_ROW)
        return STEP_DONE;
    while (round->started < round->needs->len && round->running->len < concurrency) {
        Fetch *fetch = fetch_new(round->needs->pdata[round->started++], round->is_recheck);

        g_ptr_array_add(round->running, fetch);
        const StepResult result = fetch_start(fetch, poll, error);
        if (result == STEP_FAILED)
            return STEP_FAILED;
        if (result == STEP_DONE)
            finish_fetch(poll, round, fetch);
    }
    return round->running->len ? STEP_WAITING : STEP_DONE;
}

/* Takes `needs`. */
static StepResult start_round(PollState *poll, GPtrArray *needs, bool is_recheck, GError **error)
{
    Round *round = poll_new_scratch(poll, sizeof *round, clear_round);

    round->needs = needs;
    round->is_recheck = is_recheck;
    round->running = g_ptr_array_new_with_free_func((GDestroyNotify)fetch_free);
    poll->goal = needs->len;
    poll->in_bulk = needs->len >= BULK;
    return start_fetches(poll, round, error);
}

static StepResult resume(PollState *poll, const StepInput *input, GError **error)
{
    Round *round = poll_scratch(poll);
    const StepResult result = fetch_resume(input->fetch, poll, input->reply, error);

    if (result != STEP_DONE)
        return result;
    finish_fetch(poll, round, input->fetch);
    return start_fetches(poll, round, error);
}

bool poll_note_need(PollState *poll, const Need *need, GError **error)
{
    const char *kind = NEED_KIND_NAMES[need->kind];

    return g_hash_table_add(poll->asked,
                            g_strjoin(" ", kind, need->subject, need->version, NULL)) ||
           error_set(error, ERROR_FAILED,
                     "the %s of %s was needed twice. This is a bug in backportd", kind,
                     need->subject);
}

static StepResult start_needs(PollState *poll, GError **error)
{
    if (!poll->needs)
        return STEP_DONE;
    FOR_EACH (const Need, need, poll->needs)
        if (!poll_note_need(poll, need, error))
            return STEP_FAILED;
    return start_round(poll, g_steal_pointer(&poll->needs), false, error);
}

static StepResult start_recheck(PollState *poll, GError **error)
{
    if (poll->has_rechecked)
        return STEP_DONE;
    poll->has_rechecked = true;

    GPtrArray *due = store_list_due_lookups(poll->store, poll->repo->id, poll->github_time,
                                            MOST_RECHECKS_PER_POLL, error);
    return due ? start_round(poll, due, true, error) : STEP_FAILED;
}

const Step STEP_NEEDS = {"fetching patches and details", start_needs, resume};
const Step STEP_RECHECK = {"asking again for what was absent", start_recheck, resume};
