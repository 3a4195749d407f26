/* `backportd alerts`. */
#include "base/array.h"
#include "cli/commands/scope.h"
#include "cli/output/data.h"
#include "cli/output/table.h"

static struct {
    char *branch;
    gboolean all;
} options;

static void add_kind(Table *table, const void *row)
{
    const AlertRow *alert = row;

    table_add(table, alert->resolved_at ? TONE_FAINT : TONE_BAD,
              alert->kind < ALERT_KIND_COUNT ? ALERT_KIND_NAMES[alert->kind] : NULL);
}

/* A message names its repository, PR and branch. */
static const Column COLUMNS[] = {
    {"Opened", FIT_KEEP, .expendable = 1, .field = "opened_at"},
    {"Kind", FIT_KEEP, .add = add_kind},
    {"Resolved", FIT_KEEP, .field = "resolution", .tone = TONE_GOOD},
    {"Message", FIT_WRAP, .field = "message"},
};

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
        table_print_rows(&page, COLUMNS, G_N_ELEMENTS(COLUMNS), &ALERT_ROW, alerts->items);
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
