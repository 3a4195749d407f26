/* Runs the analysis, on the worker's thread. It concludes, or says what it lacks. */
#include "service/analyse.h"

#include "base/array.h"
#include "base/log.h"
#include "service/poll_order.h"

enum {
    MOST_IDLE_ROUNDS = 5,
    MOST_LOCKED_TRIES = 15
};

/* The job's own: a cancelled job outlives its poll. */
typedef struct {
    RepoId repo;
    AnalysisOutcome *outcome;
    PollState *poll; /* for the loop's thread, unless the job was cancelled */
} AnalysisJob;

typedef struct {
    Job *job;
    AnalysisOutcome *outcome;
    GError *error;
    int locked_tries;
} Wait;

static void clear_wait(void *pointer)
{
    Wait *wait = pointer;

    job_cancel(wait->job);
    g_clear_pointer(&wait->outcome, analysis_outcome_free);
    g_clear_error(&wait->error);
}

static bool analyse(Store *store, void *data, GError **error)
{
    AnalysisJob *work = data;

    work->outcome = analyse_repo(store, work->repo, error);
    return work->outcome != NULL;
}

static void on_analysed(void *data, const GError *error)
{
    AnalysisJob *work = data;
    Wait *wait = poll_scratch(work->poll);

    wait->job = NULL;
    wait->outcome = g_steal_pointer(&work->outcome);
    wait->error = error ? g_error_copy(error) : NULL;
    poll_wake(work->poll);
}

static void job_data_free(void *data)
{
    AnalysisJob *work = data;

    g_clear_pointer(&work->outcome, analysis_outcome_free);
    g_free(work);
}

static StepResult submit(PollState *poll, Wait *wait)
{
    static const JobKind ANALYSIS = {analyse, on_analysed, job_data_free};
    AnalysisJob *work = g_new(AnalysisJob, 1);

    *work = (AnalysisJob){.repo = poll->repo->id, .poll = poll};
    wait->job = worker_submit(poll->tools->worker, &ANALYSIS, work);
    return STEP_WAITING;
}

static StepResult start(PollState *poll, GError **error)
{
    bool is_due = false;

    if (!analysis_is_due(poll->store, poll->repo->id, &is_due, error))
        return STEP_FAILED;
    poll->is_concluded = !is_due;
    return is_due ? submit(poll, poll_new_scratch(poll, sizeof(Wait), clear_wait)) : STEP_DONE;
}

static void log_news(const RepoState *repo, const GPtrArray *all_news)
{
    FOR_EACH (const BranchNews, news, all_news) {
        const bool is_routine = news->is_found && !repo->is_imported;

        log_event(is_routine ? LEVEL_INFO : LEVEL_NOTICE, EVENT_BRANCH,
                  &(LogFields){.repo = repo->name, .branch = news->branch}, "%s", news->message);
    }
}

static bool take_outcome(PollState *poll, AnalysisOutcome *outcome, GError **error)
{
    g_autoptr(RepoState) now = store_read_repo_state(poll->store, poll->repo->id, error);
    const Timestamp read_back_to = poll->repo->read_since;

    if (!now)
        return false;
    poll->repo->read_since = now->read_since;
    poll->is_concluded = outcome->published;
    if (outcome->published) {
        log_news(poll->repo, outcome->branch_news);
        return true;
    }

    /* The lists may bring much of what it needs, at a hundred to the request. */
    poll->is_behind = now->read_since && (!read_back_to || now->read_since < read_back_to);
    if (poll->is_behind)
        return true;
    poll->needs = g_steal_pointer(&outcome->needs);
    outcome->needs = g_ptr_array_new();
    return array_length(poll->needs) > 0 || ++poll->idle_rounds <= MOST_IDLE_ROUNDS ||
           error_set(error, ERROR_FAILED,
                     "the analysis comes to no end. This is a bug in backportd");
}

static StepResult resume(PollState *poll, G_GNUC_UNUSED const StepInput *input, GError **error)
{
    Wait *wait = poll_scratch(poll);

    if (!wait->error)
        return step_done_if(take_outcome(poll, wait->outcome, error));
    if (error_kind(wait->error) == ERROR_BUSY && ++wait->locked_tries < MOST_LOCKED_TRIES) {
        g_clear_error(&wait->error);
        return submit(poll, wait);
    }
    g_propagate_error(error, g_steal_pointer(&wait->error));
    return STEP_FAILED;
}

const Step STEP_ANALYSE = {"analysing", start, resume};
