/* github/steps/poll.h: one poll of one repository, from asking GitHub what is new to logging the
 * alerts.
 *
 * All that a poll has learnt is in the database, so it may be cancelled or killed at any moment,
 * and the next one goes on from there. */
#pragma once
#include <uv.h>

#include "github/client.h"
#include "store/store.h"
#include "store/worker.h"

typedef struct Poll Poll;
typedef struct StepOrder StepOrder;

/* What all polls share. Its owner keeps it, and all that it points at, alive while they run. */
typedef struct {
    uv_loop_t *loop;
    Store *store;
    GitHubClient *client;
    Worker *worker;
    const StepOrder *order;
    const PollSettings *settings;
    bool polls_once;
    Duration round;            /* how long it should take until each repository is polled again */
    GHashTable *mirror_pauses; /* by RepoId: see service/mirror_task.c */
    uint64_t locked_until_ms;  /* the database was locked: nobody tries it again before this */
} PollTools;

/* Begins a write transaction, unless the database is locked or was a moment ago: that is an
 * ERROR_BUSY. Each wait for the lock holds up the loop, so not every poll may have its own. */
MUST_USE Txn *poll_tools_begin(PollTools *tools, GError **error);

enum {
    LOCK_RETRY_MS = 250,
    LOCK_GIVE_UP_MS = 30000
};

typedef enum {
    POLL_SUCCEEDED,
    POLL_FAILED,        /* and its `sync` alert says so */
    POLL_BROKE,         /* it failed, and the database could not take note of that */
    POLL_MISREGISTERED, /* the name belongs to another row of `repo`: register it again */
} PollOutcome;

typedef struct {
    PollOutcome outcome;
    const GError *error; /* if it failed or broke; borrowed for the call */
    int charged;         /* requests that counted against the rate limit */
    int sent;
    Timestamp github_time;
    GitHubStatus quota; /* the one that it drew on */
} PollResult;

typedef struct {
    void (*progressed)(void *context);                      /* may only describe the poll */
    void (*ended)(const PollResult *result, void *context); /* the poll is gone by then */
    void *context;
} PollWatcher;

/* Calls `ended` exactly once, never before it returns, unless the poll is cancelled.
 * The result is borrowed until then. */
Poll *poll_start(PollTools *tools, RepoId repo, const PollWatcher *watcher);
/* Accepts NULL. */
void poll_cancel(Poll *poll);

/* Such as "reading pull requests (1200)". The caller owns the result. */
char *poll_describe(const Poll *poll);
