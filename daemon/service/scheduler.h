/* service/scheduler.h: decides when each repository is polled. Polls run side by side and share one
 * queue of requests, so a slow or failing repository holds up no other. */
#pragma once
#include "service/repo_list.h"

typedef struct Scheduler Scheduler;

/* All but `ended` may be NULL. */
typedef struct {
    void (*progressed)(void *context); /* may only describe the scheduler */
    void (*polled)(void *context);     /* a poll has ended, or the list of repositories changed */
    /* It has polled each repository once, if that was asked, or the database was refused.
     * `error` is NULL if all went well, and borrowed. It should be closed now. */
    void (*ended)(const GError *error, void *context);
    void *context;
} SchedulerWatcher;

/* All that it points at is borrowed until scheduler_close(). */
typedef struct {
    uv_loop_t *loop;
    Store *store;
    GitHubClient *client;
    const PollSettings *settings;
    RepoListScope scope;
    bool once;
    SchedulerWatcher watcher;
} SchedulerPlan;

/* Registers the repositories at once, unless the database is locked. Never calls `ended` before
 * it returns. */
Scheduler *scheduler_start(const SchedulerPlan *plan);
/* Cancels the running polls. The memory goes as the loop runs on. Accepts NULL. */
void scheduler_close(Scheduler *scheduler);

/* One line on what is going on. The caller owns the result. */
char *scheduler_describe(const Scheduler *scheduler);
