/* Asks the judge, on the worker's thread. It concludes, or says what it lacks. */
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
    Judgement *judgement;
    PollState *poll; /* for the loop's thread, unless the job was cancelled */
} Hearing;

typedef struct {
    Job *job;
    Judgement *judgement;
    GError *error;
    int locked_tries;
} Wait;

static void clear_wait(void *pointer)
{
    Wait *wait = pointer;

    job_cancel(wait->job);
    g_clear_pointer(&wait->judgement, judgement_free);
    g_clear_error(&wait->error);
}

static bool hear(Store *store, void *data, GError **error)
{
    Hearing *hearing = data;

    hearing->judgement = judge_repo(store, hearing->repo, error);
    return hearing->judgement != NULL;
}

static void on_heard(void *data, const GError *error)
{
    Hearing *hearing = data;
    Wait *wait = poll_scratch(hearing->poll);

    wait->job = NULL;
    wait->judgement = g_steal_pointer(&hearing->judgement);
    wait->error = error ? g_error_copy(error) : NULL;
    poll_wake(hearing->poll);
}

static void hearing_free(void *data)
{
    Hearing *hearing = data;

    g_clear_pointer(&hearing->judgement, judgement_free);
    g_free(hearing);
}

static StepResult submit(PollState *poll, Wait *wait)
{
    static const JobKind JUDGING = {hear, on_heard, hearing_free};
    Hearing *hearing = g_new(Hearing, 1);

    *hearing = (Hearing){.repo = poll->repo->id, .poll = poll};
    wait->job = worker_submit(poll->tools->worker, &JUDGING, hearing);
    return STEP_WAITING;
}

static StepResult start(PollState *poll, GError **error)
{
    bool is_due = false;

    if (!judge_is_due(poll->store, poll->repo->id, &is_due, error))
        return STEP_FAILED;
    poll->is_concluded = !is_due;
    return is_due ? submit(poll, poll_new_scratch(poll, sizeof(Wait), clear_wait)) : STEP_DONE;
}

static void log_notices(const RepoState *repo, const GPtrArray *notices)
{
    FOR_EACH (const Notice, notice, notices) {
        const bool is_routine = notice->kind == NOTICE_BRANCH_FOUND && !repo->is_imported;

        log_event(is_routine ? LEVEL_INFO : LEVEL_NOTICE, EVENT_BRANCH,
                  &(LogFields){.repo = repo->name, .branch = notice->branch}, "%s",
                  notice->message);
    }
}

static bool take_judgement(PollState *poll, Judgement *judgement, GError **error)
{
    g_autoptr(RepoState) now = store_read_repo_state(poll->store, poll->repo->id, error);
    const Timestamp read_back_to = poll->repo->read_since;

    if (!now)
        return false;
    poll->repo->read_since = now->read_since;
    poll->is_concluded = judgement->published;
    if (judgement->published) {
        log_notices(poll->repo, judgement->notices);
        return true;
    }

    /* The lists may bring much of what it needs, at a hundred to the request. */
    poll->is_behind = now->read_since && (!read_back_to || now->read_since < read_back_to);
    if (poll->is_behind)
        return true;
    poll->needs = g_steal_pointer(&judgement->needs);
    judgement->needs = g_ptr_array_new();
    return array_length(poll->needs) > 0 || ++poll->idle_rounds <= MOST_IDLE_ROUNDS ||
           error_set(error, ERROR_FAILED, "judging comes to no end. This is a bug in backportd");
}

static StepResult resume(PollState *poll, G_GNUC_UNUSED const StepInput *input, GError **error)
{
    Wait *wait = poll_scratch(poll);

    if (!wait->error)
        return step_done_if(take_judgement(poll, wait->judgement, error));
    if (error_kind(wait->error) == ERROR_BUSY && ++wait->locked_tries < MOST_LOCKED_TRIES) {
        g_clear_error(&wait->error);
        return submit(poll, wait);
    }
    g_propagate_error(error, g_steal_pointer(&wait->error));
    return STEP_FAILED;
}

const Step STEP_ANALYSE = {"judging", start, resume};
