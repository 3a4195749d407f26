/* `backportd report` and `backportd metrics`. */
#include <stdio.h>

#include "cli/commands/scope.h"
#include "report/metrics.h"
#include "report/page.h"

static bool print_rendered(const Invocation *call, char *(*render)(Store *, RepoId, GError **),
                           GError **error)
{
    g_autoptr(Scope) scope = scope_open(call, STORE_READ, error);

    if (!scope)
        return false;
    const RepoRow *named = call->repo_name ? scope->repos->pdata[0] : NULL;
    if (named && !named->tracked)
        return error_set(error, ERROR_USAGE, "%s is no longer tracked", named->repo);

    g_autofree char *text = render(scope->store, named ? named->id : EVERY_REPO, error);
    if (!text)
        return false;
    (void)fputs(text, stdout);
    return true;
}

static bool run_report(Invocation *call, GError **error)
{
    return print_rendered(call, html_render, error);
}

static bool run_metrics(Invocation *call, GError **error)
{
    return print_rendered(call, metrics_render, error);
}

const Command COMMAND_REPORT = {
    .name = "report",
    .summary = "Print one self-contained HTML page",
    .description = "Example: backportd report > backports.html\n"
                   "With report_file in the config, the daemon writes it after each poll.",
    .takes_repo = true,
    .run = run_report,
};

const Command COMMAND_METRICS = {
    .name = "metrics",
    .summary = "Print metrics for Prometheus",
    .description = "With metrics_file in the config, the daemon writes them after each poll, for\n"
                   "node_exporter's textfile collector.",
    .takes_repo = true,
    .run = run_metrics,
};
