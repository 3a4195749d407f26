/* `backportd run`: the daemon. */
#include <systemd/sd-daemon.h>

#include "base/log.h"
#include "base/text.h"
#include "cli/command.h"
#include "cli/commands/words.h"
#include "cli/runtime.h"
#include "report/files.h"
#include "service/watchdog.h"

typedef struct {
    const Invocation *call;
    Config *config;
    Runtime *runtime;
    FileUpdater *updater;
} Daemon;

static void show_status(const char *line, G_GNUC_UNUSED void *context)
{
    g_autofree char *printable = text_printable(line);

    sd_notifyf(0, "STATUS=%s", printable);
    log_progress(printable);
}

static void on_polled(void *context)
{
    const Daemon *daemon = context;

    file_updater_refresh(daemon->updater, daemon->config);
}

static void poll_by_config(const Daemon *daemon, const char *occasion)
{
    const Config *config = daemon->config;
    g_autofree char *repos = words_for_repos(&config->poll);

    if (*repos)
        log_message(LEVEL_INFO, "%s: polling %s every %s, into %s", occasion, repos,
                    duration_format(config->poll.poll_interval).text,
                    store_path(runtime_store(daemon->runtime)));
    else
        log_event(LEVEL_WARNING, EVENT_NO_REPOSITORY, NULL,
                  "%s, but no repository is configured: list one under `repos` in %s, and reload",
                  occasion, config->path ? config->path : SYSTEM_CONFIG_PATH);
    runtime_poll(daemon->runtime, config, REPO_LIST_WHOLE, false);
}

static bool is_same_file(const char *path, const char *resolved)
{
    g_autofree char *real = realpath(path, NULL);

    return g_strcmp0(real, resolved) == 0;
}

static Config *load_next_config(const Daemon *daemon, GError **error)
{
    /* The file that is in force stays so, even if it no longer lists a repository. */
    g_autoptr(Config) config = daemon->config->path ? config_load(daemon->config->path, error)
                                                    : invocation_load_config(daemon->call, error);
    if (!config)
        return NULL;

    const char *database = invocation_database(daemon->call, config);
    const char *current = store_path(runtime_store(daemon->runtime));
    if (!g_str_equal(database, invocation_database(daemon->call, daemon->config)) &&
        !is_same_file(database, current)) {
        error_set(error, ERROR_USAGE, "%s: database: to change from %s to %s takes a restart",
                  config->path, current, database);
        return NULL;
    }
    return g_steal_pointer(&config);
}

static void reload(void *context)
{
    Daemon *daemon = context;
    g_autoptr(GError) error = NULL;

    sd_notifyf(0, "RELOADING=1\nMONOTONIC_USEC=%" G_GINT64_FORMAT, g_get_monotonic_time());
    Config *next = load_next_config(daemon, &error);
    if (next) {
        Config *former = daemon->config; /* the running polls still borrow it */

        daemon->config = next;
        poll_by_config(daemon, "reloaded");
        config_free(former);
    } else {
        log_event(LEVEL_ERROR, EVENT_BAD_CONFIG, NULL,
                  "the new config is refused, and the old one stays in force: %s", error->message);
    }
    sd_notify(0, "READY=1");
}

static bool serve(Daemon *daemon, GError **error)
{
    uv_loop_t *loop = runtime_loop(daemon->runtime);
    bool signalled = false;

    daemon->updater = file_updater_new(loop, store_path(runtime_store(daemon->runtime)));
    poll_by_config(daemon, "backportd " BACKPORTD_VERSION " started");
    sd_notify(0, "READY=1");

    Watchdog *watchdog = watchdog_start(loop);
    const bool ok = runtime_run(daemon->runtime, &signalled, error);
    sd_notify(0, "STOPPING=1");
    if (signalled)
        log_message(LEVEL_INFO, "stopping");
    watchdog_close(watchdog);
    file_updater_close(daemon->updater);
    return ok;
}

static bool run_daemon(Invocation *call, GError **error)
{
    Daemon daemon = {.call = call, .config = invocation_load_config(call, error)};
    const RuntimeHooks hooks = {on_polled, show_status, reload, &daemon};

    if (!daemon.config)
        return false;
    daemon.runtime =
        runtime_new(daemon.config, invocation_database(call, daemon.config), &hooks, error);

    const bool ok = daemon.runtime && serve(&daemon, error);
    runtime_free(daemon.runtime);
    config_free(daemon.config);
    return ok;
}

const Command COMMAND_RUN = {
    .name = "run",
    .summary = "Poll the configured repositories until stopped, and log alerts",
    .description = "SIGHUP reloads the config; SIGTERM and SIGINT stop the daemon.",
    .run = run_daemon,
};
