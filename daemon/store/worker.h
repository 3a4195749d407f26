/* store/worker.h: runs slow work off the loop's thread, one job at a time, so that signals and the
 * watchdog are served meanwhile. Each job gets a thread and a connection of its own: in libuv's
 * pool of four threads, a few long fetches would hold up every analysis. */
#pragma once
#include <uv.h>

#include "store/store.h"

typedef struct Worker Worker;
typedef struct Job Job;

typedef struct {
    /* On another thread. It may use `store` and `data`, and nothing else. */
    bool (*work)(Store *store, void *data, GError **error);
    /* On the loop's thread, unless the job was cancelled. `error` is NULL after a success. */
    void (*done)(void *data, const GError *error);
    /* Last, in every case. */
    GDestroyNotify free_data;
} JobKind;

/* Copies `database`. If that is NULL, so is the `store` of each job. */
Worker *worker_new(uv_loop_t *loop, const char *database, StoreAccess access);
/* Every job must be done or cancelled. The memory goes as the loop runs on. Accepts NULL. */
void worker_close(Worker *worker);
bool worker_is_busy(const Worker *worker);

/* Never calls back before it returns. The result is borrowed until `done` is called. */
Job *worker_submit(Worker *worker, const JobKind *kind, void *data);
/* A running job is interrupted at its next statement. Accepts NULL. */
void job_cancel(Job *job);
