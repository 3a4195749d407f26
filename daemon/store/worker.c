#include "store/worker.h"

#include <malloc.h>

/* Waiting for a lock cannot be interrupted, so this bounds how long a stop can take. */
enum {
    PATIENCE_MS = 2000
};

struct Worker {
    uv_loop_t *loop;
    char *database;
    StoreAccess access;
    GQueue waiting; /* of Job */
    Job *running;
    bool closing;
};

struct Job {
    uv_async_t ended; /* these two from its start */
    GThread *thread;
    Worker *worker;
    const JobKind *kind;
    void *data;
    Store *store; /* while it runs */
    GError *error;
    bool cancelled;
};

static void start_next(Worker *worker);

static void job_clear(Job *job)
{
    job->kind->free_data(job->data);
    g_clear_error(&job->error);
}

static void worker_free(Worker *worker)
{
    g_free(worker->database);
    g_free(worker);
}

static void *work(void *pointer)
{
    Job *job = pointer;

    if (!job->error && !job->kind->work(job->store, job->data, &job->error))
        g_assert(job->error);
    uv_async_send(&job->ended);
    return NULL;
}

static void on_closed(uv_handle_t *handle)
{
    g_free(handle->data);
}

static void on_ended(uv_async_t *handle)
{
    Job *job = handle->data;
    Worker *worker = job->worker;

    g_thread_join(job->thread);
    g_clear_pointer(&job->store, store_free);
    if (!job->cancelled)
        job->kind->done(job->data, job->error);
    job_clear(job);
    uv_close((uv_handle_t *)handle, on_closed);
    /* A large repository's peak would otherwise stay ours for the life of the daemon. */
    malloc_trim(0);
    worker->running = NULL;
    if (worker->closing)
        worker_free(worker);
    else
        start_next(worker);
}

static void start_next(Worker *worker)
{
    if (worker->running || g_queue_is_empty(&worker->waiting))
        return;

    Job *job = worker->running = g_queue_pop_head(&worker->waiting);
    /* Opened on this thread, so that job_cancel() has it to interrupt without a lock. */
    if (worker->database)
        job->store = store_open(worker->database, worker->access, &job->error);
    if (job->store)
        store_set_patience(job->store, PATIENCE_MS);
    uv_async_init(worker->loop, &job->ended, on_ended);
    job->thread = g_thread_new("worker", work, job);
}

Worker *worker_new(uv_loop_t *loop, const char *database, StoreAccess access)
{
    Worker *worker = g_new(Worker, 1);

    *worker = (Worker){.loop = loop, .database = g_strdup(database), .access = access};
    return worker;
}

void worker_close(Worker *worker)
{
    if (!worker)
        return;
    g_assert(g_queue_is_empty(&worker->waiting));
    worker->closing = true;
    if (!worker->running)
        worker_free(worker);
}

bool worker_is_busy(const Worker *worker)
{
    return worker->running != NULL;
}

Job *worker_submit(Worker *worker, const JobKind *kind, void *data)
{
    Job *job = g_new(Job, 1);

    *job = (Job){.ended.data = job, .worker = worker, .kind = kind, .data = data};
    g_queue_push_tail(&worker->waiting, job);
    start_next(worker);
    return job;
}

void job_cancel(Job *job)
{
    if (!job)
        return;
    if (g_queue_remove(&job->worker->waiting, job)) {
        job_clear(job);
        g_free(job);
        return;
    }
    job->cancelled = true;
    if (job->store)
        store_interrupt(job->store);
}
