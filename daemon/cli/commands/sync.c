/* `backportd sync`: one poll, by the daemon's own code. */
#include "base/array.h"
#include "base/log.h"
#include "cli/command.h"
#include "cli/runtime.h"
#include "report/files.h"

static char *api_url;
static gboolean dry_run, no_wait;

static const GOptionEntry OPTIONS[] = {
    TEXT_OPTION("api-url", &api_url, "URL", "GitHub's API, such as https://HOST/api/v3"),
    FLAG_OPTION("dry-run", &dry_run, "Print what it would write to GitHub, and write none of it"),
    FLAG_OPTION("no-wait", &no_wait, "Stop when the hour's quota is spent, with exit status 3"),
    {0},
};

static void show_status(const char *line, G_GNUC_UNUSED void *context)
{
    log_progress(line);
}

static bool choose_repositories(const Invocation *call, Config *config, RepoListScope *scope,
                                GError **error)
{
    bool was_listed = false;

    *scope = REPO_LIST_WHOLE;
    if (!call->n_arguments)
        return config->poll.repos->len > 0 ||
               error_set(error, ERROR_USAGE,
                         "no repository is configured: write `backportd sync OWNER/NAME`, or list "
                         "one under `repos` in %s",
                         config->path ? config->path : "a file, and name that with --config");
    if (!config_keep_only(config, call->arguments[0], &was_listed, error))
        return false;
    *scope = was_listed ? REPO_LIST_PART : REPO_LIST_NAMES_ALONE;
    return true;
}

/* The files are written after a failed poll too, as they tell of the failure. */
static bool poll_once(Runtime *runtime, const Config *config, RepoListScope scope, GError **error)
{
    bool signalled = false;

    runtime_poll(runtime, config, scope, true);
    const bool ok = runtime_run(runtime, &signalled, error);
    if (ok && signalled)
        return error_set(error, ERROR_FAILED, "interrupted; the next sync goes on from here");
    if (!config->report_file && !config->metrics_file)
        return ok;
    return report_write_files(runtime_store(runtime), config->report_file, config->metrics_file,
                              ok ? error : NULL) &&
           ok;
}

static WriteMode choose_write_mode(const Config *config, RepoListScope scope)
{
    bool publishes = false;

    FOR_EACH (const RepoSettings, repo, config->poll.repos)
        publishes |= policy_publishes(repo->policy);
    if (dry_run && !publishes)
        log_message(LEVEL_NOTICE,
                    "nothing would be written: the config lists nothing under `publish`");

    /* A policy that is only stored is no leave to write: the token may be anybody's. */
    if (scope == REPO_LIST_NAMES_ALONE)
        return WRITES_WITHHELD;
    return dry_run ? WRITES_PRINTED : WRITES_MADE;
}

static bool run_sync(Invocation *call, GError **error)
{
    static const RuntimeHooks HOOKS = {.show_status = show_status};
    g_autofree char *url = g_steal_pointer(&api_url);
    g_autoptr(Config) config = invocation_load_config(call, error);
    RepoListScope scope = REPO_LIST_WHOLE;

    if (!config || (url && !config_set_api_url(config, url, error)) ||
        !choose_repositories(call, config, &scope, error))
        return false;
    config->poll.writes = choose_write_mode(config, scope);
    config->poll.never_waits = no_wait;

    g_autoptr(Runtime) runtime =
        runtime_new(config, invocation_database(call, config), &HOOKS, error);
    return runtime && poll_once(runtime, config, scope, error);
}

const Command COMMAND_SYNC = {
    .name = "sync",
    .arguments = "[OWNER/NAME]",
    .summary = "Poll once, to the end",
    .description = "With a name it needs no config, and leaves other repositories as they are.\n"
                   "It waits out rate limits. If it is interrupted, the next one goes on from "
                   "there.",
    .max_arguments = 1,
    .options = OPTIONS,
    .run = run_sync,
};
