/* Scores the changes for `suggest`, on the worker's thread. Suggestions are advice, so a failure
 * here is a warning, and the next poll tries again. */
#include "rank/rank.h"

#include "base/log.h"
#include "service/poll_order.h"

/* The job's own: a cancelled job outlives its poll. */
typedef struct {
    RepoId repo;
    PollState *poll; /* for the loop's thread, unless the job was cancelled */
} RankJob;

static void cancel_job(void *scratch)
{
    job_cancel(*(Job **)scratch);
}

static bool work(Store *store, void *data, GError **error)
{
    return rank_repo(store, ((const RankJob *)data)->repo, error);
}

static void on_done(void *data, const GError *error)
{
    PollState *poll = ((RankJob *)data)->poll;

    if (error)
        log_message(LEVEL_WARNING, "%s: the suggestions were not renewed: %s", poll->repo->name,
                    error->message);
    *(Job **)poll_scratch(poll) = NULL;
    poll_wake(poll);
}

static StepResult start(PollState *poll, GError **error)
{
    static const JobKind RANKING = {work, on_done, g_free};
    const RankJob job = {poll->repo->id, poll};
    bool is_due = false;

    if (!rank_is_due(poll->store, poll->repo->id, &is_due, error))
        return STEP_FAILED;
    if (!is_due)
        return STEP_DONE;

    Job **running = poll_new_scratch(poll, sizeof(Job *), cancel_job);
    *running = worker_submit(poll->tools->worker, &RANKING, g_memdup2(&job, sizeof job));
    return STEP_WAITING;
}

static StepResult resume(G_GNUC_UNUSED PollState *poll, G_GNUC_UNUSED const StepInput *input,
                         G_GNUC_UNUSED GError **error)
{
    return STEP_DONE;
}

const Step STEP_RANK = {"ranking suggestions", start, resume};
