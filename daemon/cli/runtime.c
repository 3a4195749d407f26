#include "cli/runtime.h"

#include <malloc.h>
#include <signal.h>

#include "base/log.h"
#include "store/store.h"

enum {
    STATUS_DELAY_MS = 200, /* gathers the changes of many steps into one */
    FILE_CHECK_MS = 1000,
    TRIES_TO_RECOVER_AT_THE_END = 10,
};

static const int SIGNALS[] = {SIGTERM, SIGINT, SIGHUP};

struct Runtime {
    uv_loop_t loop;
    RuntimeHooks hooks;
    GitHubClient *client;
    Store *store;
    SchedulerPlan plan;
    Scheduler *scheduler; /* NULL while the database's files are being mended */
    uv_timer_t file_timer;
    bool said_cannot_recover;
    uv_signal_t signals[G_N_ELEMENTS(SIGNALS)];
    uv_timer_t status_timer;
    char *status;
    bool said_no_token;
    bool signalled;
    GError *failure;
};

static void on_signal(uv_signal_t *handle, int number)
{
    Runtime *runtime = handle->data;

    if (number == SIGHUP && runtime->hooks.hang_up) {
        runtime->hooks.hang_up(runtime->hooks.context);
        return;
    }
    runtime->signalled = true;
    uv_stop(&runtime->loop);
}

static void show_status(uv_timer_t *timer)
{
    Runtime *runtime = timer->data;
    char *status = runtime->scheduler
                       ? scheduler_describe(runtime->scheduler)
                       : g_strdup("Not polling: the database's files were deleted or replaced");

    if (g_strcmp0(status, runtime->status) != 0)
        runtime->hooks.show_status(status, runtime->hooks.context);
    g_free(runtime->status);
    runtime->status = status;
}

static void on_progress(void *context)
{
    Runtime *runtime = context;

    if (!uv_is_active((uv_handle_t *)&runtime->status_timer))
        uv_timer_start(&runtime->status_timer, show_status, STATUS_DELAY_MS, 0);
}

static void on_polled(void *context)
{
    const Runtime *runtime = context;

    if (runtime->hooks.polled)
        runtime->hooks.polled(runtime->hooks.context);
}

static void stop(Runtime *runtime, const GError *error)
{
    if (error && !runtime->failure)
        runtime->failure = g_error_copy(error);
    uv_stop(&runtime->loop);
}

static void on_pause(void *context)
{
    Runtime *runtime = context;
    const GitHubStatus github = github_client_status(runtime->client, NULL);
    g_autoptr(GError) error = NULL;

    on_progress(runtime);
    if (!github.is_spent || !runtime->scheduler || !runtime->plan.settings->never_waits)
        return;

    g_autofree char *activity = scheduler_describe(runtime->scheduler);
    error_set(&error, ERROR_STALE,
              "the sync is not whole (%s). What was read is kept, and a sync after that time goes "
              "on from here",
              activity);
    stop(runtime, error);
}

static void on_ended(const GError *error, void *context)
{
    Runtime *runtime = context;

    /* What went wrong may be only that, and check_files() starts the polls again. */
    if (store_has_lost_files(runtime->store))
        scheduler_close(g_steal_pointer(&runtime->scheduler));
    else
        stop(runtime, error);
}

static void start_polls(Runtime *runtime)
{
    uv_update_time(&runtime->loop);
    runtime->scheduler = scheduler_start(&runtime->plan);
    g_clear_pointer(&runtime->status, g_free);
    on_progress(runtime);
}

static void check_files(uv_timer_t *timer)
{
    Runtime *runtime = timer->data;
    g_autoptr(GError) error = NULL;

    if (runtime->scheduler && !store_has_lost_files(runtime->store))
        return;
    scheduler_close(g_steal_pointer(&runtime->scheduler));
    on_progress(runtime);

    const Recovery recovery = store_recover(runtime->store, &error);
    if (recovery == RECOVERY_DONE) {
        runtime->said_cannot_recover = false;
        start_polls(runtime);
        return;
    }
    if (!error)
        return;
    error_wrap(&error, "the database's files were deleted or replaced, and cannot be mended");
    if (recovery == RECOVERY_FAILED || runtime->plan.once) {
        uv_timer_stop(timer);
        stop(runtime, error);
    } else if (!runtime->said_cannot_recover) {
        runtime->said_cannot_recover = true;
        log_event(LEVEL_ERROR, EVENT_DATABASE, NULL, "%s. To stop backportd now would lose data",
                  error->message);
    }
}

/* What is in a deleted file goes with the process. */
static void recover_at_the_end(Store *store)
{
    g_autoptr(GError) error = NULL;

    for (int tries = 0; tries < TRIES_TO_RECOVER_AT_THE_END && store_has_lost_files(store); tries++)
        if (store_recover(store, &error) != RECOVERY_WAITING)
            break;
    if (error)
        log_event(LEVEL_ERROR, EVENT_DATABASE, NULL, "the database's files cannot be mended: %s",
                  error->message);
}

static void watch_signals(Runtime *runtime)
{
    /* A closed connection and a file-size limit are errors to report, not reasons to die. */
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    for (size_t i = 0; i < G_N_ELEMENTS(SIGNALS); i++) {
        uv_signal_init(&runtime->loop, &runtime->signals[i]);
        runtime->signals[i].data = runtime;
        uv_signal_start(&runtime->signals[i], on_signal, SIGNALS[i]);
    }
}

Runtime *runtime_new(const Config *config, const char *database, const RuntimeHooks *hooks,
                     GError **error)
{
    Runtime *fresh = g_new0(Runtime, 1);
    const int status = uv_loop_init(&fresh->loop);

    if (status < 0) {
        g_free(fresh);
        error_set(error, ERROR_FAILED, "cannot start the event loop: %s", uv_strerror(status));
        return NULL;
    }

    g_autoptr(Runtime) runtime = fresh;
    /* Or each of libuv's threads would keep a heap as large as the largest job that it ran. */
    mallopt(M_ARENA_MAX, 1);
    runtime->hooks = *hooks;
    uv_timer_init(&runtime->loop, &runtime->status_timer);
    uv_timer_init(&runtime->loop, &runtime->file_timer);
    runtime->status_timer.data = runtime->file_timer.data = runtime;
    watch_signals(runtime);
    if (!(runtime->client = github_client_new(&runtime->loop, &config->poll.github, error)) ||
        !(runtime->store = store_open(database, STORE_OWN, error)))
        return NULL;
    github_client_watch_pauses(runtime->client, on_pause, runtime);
    return g_steal_pointer(&runtime);
}

/* Once its handle is closed, a second signal would kill the process halfway through its stop. */
static void close_signals(Runtime *runtime)
{
    for (size_t i = 0; i < G_N_ELEMENTS(SIGNALS); i++) {
        uv_close((uv_handle_t *)&runtime->signals[i], NULL);
        (void)signal(SIGNALS[i], SIG_IGN);
    }
}

void runtime_free(Runtime *runtime)
{
    if (!runtime)
        return;
    scheduler_close(runtime->scheduler);
    github_client_close(runtime->client);
    close_signals(runtime);
    uv_close((uv_handle_t *)&runtime->status_timer, NULL);
    uv_close((uv_handle_t *)&runtime->file_timer, NULL);
    uv_run(&runtime->loop, UV_RUN_DEFAULT);
    g_warn_if_fail(uv_loop_close(&runtime->loop) == 0);

    if (runtime->store)
        recover_at_the_end(runtime->store);
    store_free(runtime->store);
    g_free(runtime->status);
    g_clear_error(&runtime->failure);
    g_free(runtime);
}

uv_loop_t *runtime_loop(Runtime *runtime)
{
    return &runtime->loop;
}

Store *runtime_store(Runtime *runtime)
{
    return runtime->store;
}

/* A token that cannot be read is left to the polls, which make an alert of it. */
static void warn_of_no_token(Runtime *runtime)
{
    const bool has_none = github_client_load_token(runtime->client, NULL) &&
                          !github_client_status(runtime->client, NULL).has_token;

    if (has_none && !runtime->said_no_token)
        log_event(LEVEL_WARNING, EVENT_TOKEN, NULL,
                  "there is no token, so GitHub allows only 60 requests an hour, and a first sync "
                  "can take hours. Give one in GH_TOKEN (`export GH_TOKEN=$(gh auth token)`), in "
                  "the file of github.token_file, or as the systemd credential github-token");
    runtime->said_no_token = has_none;
}

void runtime_poll(Runtime *runtime, const Config *config, RepoListScope scope, bool once)
{
    scheduler_close(runtime->scheduler);
    runtime->plan = (SchedulerPlan){
        .loop = &runtime->loop,
        .store = runtime->store,
        .client = runtime->client,
        .settings = &config->poll,
        .scope = scope,
        .once = once,
        .watcher = {on_progress, on_polled, on_ended, runtime},
    };

    github_client_configure(runtime->client, &config->poll.github);
    if (config->poll.repos->len)
        warn_of_no_token(runtime);
    start_polls(runtime);
    uv_timer_start(&runtime->file_timer, check_files, FILE_CHECK_MS, FILE_CHECK_MS);
}

bool runtime_run(Runtime *runtime, bool *signalled, GError **error)
{
    uv_run(&runtime->loop, UV_RUN_DEFAULT);
    log_progress(NULL);
    *signalled = runtime->signalled;
    if (!runtime->failure)
        return true;
    g_propagate_error(error, g_steal_pointer(&runtime->failure));
    return false;
}
