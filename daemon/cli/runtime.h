/* cli/runtime.h: what `run` and `sync` both stand on: the loop, the client, the database,
 * the signals that stop them, and the line that says what is going on. */
#pragma once
#include "config/config.h"
#include "service/scheduler.h"

typedef struct Runtime Runtime;

typedef struct {
    void (*polled)(void *context);                        /* may be NULL */
    void (*show_status)(const char *line, void *context); /* only when it has changed */
    void (*hang_up)(void *context);                       /* on SIGHUP; NULL makes that a stop */
    void *context;
} RuntimeHooks;

/* Opens the database last, so that bad settings leave nothing behind. */
MUST_USE Runtime *runtime_new(const Config *config, const char *database, const RuntimeHooks *hooks,
                              GError **error);
/* Ends all that is under way, and runs the loop until every handle is closed. So the caller closes
 * its own handles first. Accepts NULL. */
void runtime_free(Runtime *runtime);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Runtime, runtime_free)

/* Both are borrowed from the runtime. */
uv_loop_t *runtime_loop(Runtime *runtime);
Store *runtime_store(Runtime *runtime);

/* Polls by `config` from now on, and cancels the polls of an earlier one. Borrows `config` until
 * the next call, or until the runtime is freed. */
void runtime_poll(Runtime *runtime, const Config *config, RepoListScope scope, bool once);

/* Runs the loop until the polls have ended or a signal asks to stop, which `*signalled` tells. */
MUST_USE bool runtime_run(Runtime *runtime, bool *signalled, GError **error);
