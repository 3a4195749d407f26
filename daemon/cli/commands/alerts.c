/* `backportd alerts`. */
#include "base/array.h"
#include "cli/commands/scope.h"
#include "cli/output/data.h"
#include "cli/output/table.h"

static struct {
    char *branch;
    gboolean all;
} options;

/* A message names its repository, PR and branch. */
static void print_alerts(Page *page, const Records *alerts)
{
    static const Column COLUMNS[] = {
        {"Opened", FIT_KEEP, 1},
        {"Kind", FIT_KEEP, 0},
        {"Resolved", FIT_KEEP, 0},
        {"Message", FIT_WRAP, 0},
    };
    g_autoptr(Table) table = table_new(COLUMNS, G_N_ELEMENTS(COLUMNS));

    FOR_EACH (const AlertRow, alert, alerts->items) {
        table_add(table, TONE_PLAIN, timestamp_format_date(alert->opened_at).text);
        table_add(table, alert->resolved_at ? TONE_FAINT : TONE_BAD,
                  alert->kind < ALERT_KIND_COUNT ? ALERT_KIND_NAMES[alert->kind] : NULL);
        table_add(table, TONE_GOOD, alert->resolution);
        table_add(table, TONE_PLAIN, alert->message);
    }
    table_print(table, page);
}

static bool run_alerts(Invocation *call, GError **error)
{
    g_autoptr(Scope) scope = scope_open(call, STORE_READ, error);
    g_autoptr(Records) alerts = records_new(&ALERT_ROW);
    Page page = page_start(call->format);

    if (!scope || (options.branch && !scope_require_branch(scope, options.branch, error)))
        return false;
    FOR_EACH (const RepoRow, repo, scope->repos)
        if (!store_query_alerts(scope->store, repo->id, options.branch, options.all, alerts, error))
            return false;

    scope_warn_of_doubts(scope);
    if (format_is_data(call->format))
        data_print(call->format, alerts);
    else if (alerts->items->len)
        print_alerts(&page, alerts);
    else
        page_paragraph(&page, TONE_PLAIN,
                       options.all ? "There has been no alert." : "No alert is open.");
    return true;
}

const Command COMMAND_ALERTS = {
    .name = "alerts",
    .summary = "List the open alerts",
    .takes_repo = true,
    .takes_format = true,
    .options =
        (const GOptionEntry[]){
            TEXT_OPTION("branch", &options.branch, "BRANCH", "Only those that concern this branch"),
            FLAG_OPTION("all", &options.all, "The resolved ones too"),
            {0},
        },
    .run = run_alerts,
};
