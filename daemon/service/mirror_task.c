#include "service/mirror_task.h"

#include "base/log.h"
#include "net/url.h"
#include "store/mirror_state.h"
#include "store/worker.h"

#define LONGEST_PAUSE HOUR

enum {
    MOST_DOUBLINGS = 12
};

/* The step and the job each hold a reference, since the work may outlive its step. */
typedef struct {
    PollState *poll;
    Mirror *mirror;
    Worker *worker;
    Job *job; /* while the work runs */
    MirrorWork *work;
    void *data;
    GDestroyNotify clear;
    GError *failure;
} Task;

typedef struct {
    RepoId repo;
    int failures; /* in a row */
    uint64_t until_ms;
} Pause;

static Task *task_of(PollState *poll)
{
    return *(Task **)poll_scratch(poll);
}

static void task_clear(void *pointer)
{
    Task *task = pointer;

    if (task->clear)
        task->clear(task->data);
    g_free(task->data);
    mirror_free(task->mirror);
    g_clear_error(&task->failure);
}

static void task_release(void *task)
{
    g_rc_box_release_full(task, task_clear);
}

static void on_step_ended(void *scratch)
{
    Task *task = *(Task **)scratch;

    if (task->job)
        mirror_stop(task->mirror);
    job_cancel(task->job);
    worker_close(task->worker);
    task_release(task);
}

static bool run_work(G_GNUC_UNUSED Store *store, void *pointer, GError **error)
{
    const Task *task = pointer;

    return task->work(task->mirror, task->data, error);
}

static void on_work_ended(void *pointer, const GError *error)
{
    Task *task = pointer;

    task->job = NULL;
    if (error)
        g_propagate_error(&task->failure, g_error_copy(error));
    poll_wake(task->poll);
}

static const JobKind MIRROR_WORK = {run_work, on_work_ended, task_release};

GStrv mirror_task_list_heads(const PollState *poll, GError **error)
{
    g_autoptr(GHashTable) branches =
        store_read_refs(poll->store, poll->repo->id, REF_BRANCH, error);
    g_autoptr(GStrvBuilder) heads = g_strv_builder_new();
    GHashTableIter iterator;
    const StoredRef *branch = NULL;

    if (!branches)
        return NULL;
    g_hash_table_iter_init(&iterator, branches);
    while (g_hash_table_iter_next(&iterator, NULL, (void **)&branch))
        if (poll_follows_branch(poll, branch))
            g_strv_builder_add(heads, branch->sha);
    return g_strv_builder_end(heads);
}

static MirrorRemote describe_remote(const PollState *poll)
{
    const GitHubSettings *github = &poll->tools->settings->github;
    char *url = poll->repo->clone_url ? url_resolve(github->api_url, poll->repo->clone_url) : NULL;
    const char *token = url && mirror_may_send_token(github->api_url, url)
                            ? github_client_token(poll->tools->client, poll->repo->name)
                            : NULL;

    return (MirrorRemote){url, g_strdup(token), g_strdup(github->ca_file), github->timeout};
}

void *mirror_task_begin(PollState *poll, size_t size, GDestroyNotify clear, GError **error)
{
    g_autofree char *path = mirror_path(store_path(poll->store), poll->repo->id);
    GStrv heads = mirror_task_list_heads(poll, error);

    if (!heads)
        return NULL;

    Task *task = g_rc_box_new(Task);
    *task = (Task){.poll = poll,
                   .worker = worker_new(poll->tools->loop, NULL, STORE_READ),
                   .mirror = mirror_new(path, poll->repo->github_id, describe_remote(poll), heads),
                   .data = g_malloc0(size),
                   .clear = clear};
    *(Task **)poll_new_scratch(poll, sizeof(Task *), on_step_ended) = task;
    return task->data;
}

void *mirror_task_data(PollState *poll)
{
    return task_of(poll)->data;
}

StepResult mirror_task_run(PollState *poll, MirrorWork *work)
{
    Task *task = task_of(poll);

    task->work = work;
    task->job = worker_submit(task->worker, &MIRROR_WORK, g_rc_box_acquire(task));
    return STEP_WAITING;
}

/* The first failure is tried again at the next poll. A clone that cannot succeed, as on a disk that
 * is too small, must not be started at each. */
static void lengthen_pause(const PollState *poll)
{
    const PollTools *tools = poll->tools;
    Pause *pause = g_hash_table_lookup(tools->mirror_pauses, &poll->repo->id);

    if (!pause) {
        pause = g_memdup2(&(Pause){.repo = poll->repo->id}, sizeof *pause);
        g_hash_table_add(tools->mirror_pauses, pause);
    }

    const Duration polls = ((Duration)1 << MIN(pause->failures, MOST_DOUBLINGS)) - 1;
    pause->failures++;
    pause->until_ms = uv_now(tools->loop) +
                      1000 * (uint64_t)MIN(polls * tools->settings->poll_interval, LONGEST_PAUSE);
}

bool mirror_task_record(PollState *poll, GError **error)
{
    const GError *failure = task_of(poll)->failure;
    g_autofree char *path = mirror_path(store_path(poll->store), poll->repo->id);

    poll->has_mirror = !failure;
    if (failure) {
        poll->mirror_is_paused = true;
        lengthen_pause(poll);
        log_event(LEVEL_WARNING, EVENT_MIRROR, &(LogFields){.repo = poll->repo->name},
                  "%s: the mirror has failed, so the REST API is used and no pick is tried: %s",
                  poll->repo->name, failure->message);
    }
    return store_save_mirror_state(poll->store, poll->repo->id, mirror_size(path),
                                   failure ? failure->message : NULL, error);
}

bool mirror_task_is_paused(PollState *poll)
{
    const Pause *pause = g_hash_table_lookup(poll->tools->mirror_pauses, &poll->repo->id);

    poll->mirror_is_paused |= pause && uv_now(poll->tools->loop) < pause->until_ms;
    return poll->mirror_is_paused;
}

void mirror_task_end_pauses(const PollState *poll)
{
    g_hash_table_remove(poll->tools->mirror_pauses, &poll->repo->id);
}
