/* `backportd report` and `backportd metrics`. */
#include <stdio.h>

#include "app/command.h"
#include "app/report/html.h"
#include "app/report/metrics.h"

static bool print_rendered(const Invocation *call, char *(*render)(Store *, GError **),
                           GError **error)
{
    g_autoptr(Store) store = invocation_open_store(call, STORE_READ, error);
    g_autofree char *text = store ? render(store, error) : NULL;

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
    .run = run_report,
};

const Command COMMAND_METRICS = {
    .name = "metrics",
    .summary = "Print metrics for Prometheus",
    .description = "With metrics_file in the config, the daemon writes them after each poll, for\n"
                   "node_exporter's textfile collector.",
    .run = run_metrics,
};
