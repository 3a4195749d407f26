/* `backportd waive`, `defer`, `want`, `link`, `unlink` and `forget`. */
#include <string.h>

#include "base/array.h"
#include "cli/commands/deciding.h"
#include "cli/commands/words.h"
#include "cli/output/page.h"

static struct {
    char *reason, *merged_before, *to;
    gboolean dry_run;
} options;

static bool require_reason(GError **error)
{
    return (options.reason && *g_strstrip(options.reason)) ||
           error_set(error, ERROR_USAGE, "say why, with --reason TEXT");
}

/* For `PR[,PR...] BRANCH`. */
static bool record(const Invocation *call, DecisionKind kind, GError **error)
{
    g_autoptr(Deciding) deciding =
        deciding_begin(call, call->arguments[0], call->arguments[1], error);

    if (!deciding)
        return false;
    if (deciding->changes->len > 1 && (kind == DECISION_LINK || kind == DECISION_UNLINK))
        return error_set(error, ERROR_USAGE, "`%s` takes one PR at a time", call->command->name);
    return deciding_record(deciding, kind, options.to, options.reason, error);
}

static bool waive_backlog(const Invocation *call, GError **error)
{
    BackportFilter filter = {.branch = call->arguments[0]};
    g_autoptr(Records) rows = records_new(&BACKPORT_ROW);
    g_autoptr(GPtrArray) chosen = NULL;

    if (!timestamp_parse(options.merged_before, &filter.merged_before, error))
        return error_wrap(error, "--merged-before");

    g_autoptr(Deciding) deciding = deciding_begin(call, NULL, filter.branch, error);
    if (!deciding ||
        !store_query_backports(deciding->scope->store, deciding->repo->id, &filter, rows, error))
        return false;
    FOR_EACH (const BackportRow, row, rows->items)
        if (row->merged_at < filter.merged_before &&
            (row->blocking || row->state == STATE_CANDIDATE)) {
            g_array_append_val(deciding->changes, row->change);
            array_add(&chosen, row);
        }
    if (chosen && !options.dry_run)
        return deciding_record(deciding, DECISION_WAIVE, NULL, options.reason, error);

    Page page = page_start(FORMAT_TABLE);
    if (chosen) {
        page_heading(&page, TONE_STRONG, "This would waive %u on %s", chosen->len, filter.branch);
        backport_table_print(&page, chosen, false, false);
    } else {
        page_paragraph(&page, TONE_PLAIN, "%s lacks nothing that merged before %s.", filter.branch,
                       options.merged_before);
    }
    page_footer(&page, "Nothing has changed in %s", store_path(deciding->scope->store));
    return true;
}

static bool run_waive(Invocation *call, GError **error)
{
    if (call->n_arguments != (options.merged_before ? 1 : 2))
        return error_set(error, ERROR_USAGE,
                         "write either `waive PR[,PR...] BRANCH` or `waive BRANCH --merged-before "
                         "DATE`");
    if (options.dry_run)
        return options.merged_before
                   ? waive_backlog(call, error)
                   : error_set(error, ERROR_USAGE, "--dry-run goes with --merged-before");
    return require_reason(error) && (options.merged_before ? waive_backlog(call, error)
                                                           : record(call, DECISION_WAIVE, error));
}

static bool run_defer(Invocation *call, GError **error)
{
    return require_reason(error) && record(call, DECISION_DEFER, error);
}

static bool run_want(Invocation *call, GError **error)
{
    return record(call, DECISION_WANT, error);
}

static bool run_link(Invocation *call, GError **error)
{
    if (!options.to)
        return error_set(error, ERROR_USAGE, "say what carries it, with --to PR or --to SHA");
    g_strstrip(options.to);
    return record(call, DECISION_LINK, error);
}

static bool run_unlink(Invocation *call, GError **error)
{
    return record(call, DECISION_UNLINK, error);
}

static bool run_forget(Invocation *call, GError **error)
{
    g_autoptr(Deciding) deciding =
        deciding_begin(call, call->arguments[0], call->arguments[1], error);

    return deciding && deciding_forget(deciding, error);
}

#define NEEDS_RIGHTS                                                                               \
    "It needs the rights of the database's owner: `sudo -u backportd backportd ...`."

const Command COMMAND_WAIVE = {
    .name = "waive",
    .arguments = "PR[,PR...] BRANCH --reason TEXT",
    .summary = "Decide that a branch does not need a PR",
    .description = "To clear an old backlog, give no PR:\n"
                   "  backportd waive BRANCH --merged-before DATE --reason TEXT\n" NEEDS_RIGHTS,
    .min_arguments = 1,
    .max_arguments = 2,
    .takes_repo = true,
    .options =
        (const GOptionEntry[]){
            TEXT_OPTION("reason", &options.reason, "TEXT", "Why; it is required"),
            TEXT_OPTION("merged-before", &options.merged_before, "DATE",
                        "Waive all that it lacks from before then"),
            FLAG_OPTION("dry-run", &options.dry_run, "List those, and waive none"),
            {0},
        },
    .run = run_waive,
};

const Command COMMAND_DEFER = {
    .name = "defer",
    .arguments = "PR[,PR...] BRANCH --reason TEXT",
    .summary = "Decide that a PR waits until after a branch's next release",
    .description =
        "It is waived until the branch gets a tag that is not a pre-release.\n" NEEDS_RIGHTS,
    .min_arguments = 2,
    .max_arguments = 2,
    .takes_repo = true,
    .options =
        (const GOptionEntry[]){
            TEXT_OPTION("reason", &options.reason, "TEXT", "Why; it is required"),
            {0},
        },
    .run = run_defer,
};

const Command COMMAND_WANT = {
    .name = "want",
    .arguments = "PR[,PR...] BRANCH",
    .summary = "Decide that a branch needs a PR",
    .description = "It then blocks a release until it is there.\n" NEEDS_RIGHTS,
    .min_arguments = 2,
    .max_arguments = 2,
    .takes_repo = true,
    .options =
        (const GOptionEntry[]){
            TEXT_OPTION("reason", &options.reason, "TEXT", "Why"),
            {0},
        },
    .run = run_want,
};

const Command COMMAND_LINK = {
    .name = "link",
    .arguments = "PR BRANCH --to PR|SHA",
    .summary = "Decide that a PR or commit on a branch carries a PR",
    .description = NEEDS_RIGHTS,
    .min_arguments = 2,
    .max_arguments = 2,
    .takes_repo = true,
    .options =
        (const GOptionEntry[]){
            TEXT_OPTION("to", &options.to, "PR|SHA", "The backport, or its commit"),
            TEXT_OPTION("reason", &options.reason, "TEXT", "Why"),
            {0},
        },
    .run = run_link,
};

const Command COMMAND_UNLINK = {
    .name = "unlink",
    .arguments = "PR BRANCH",
    .summary = "Decide that what seems to carry a PR does not",
    .description =
        "It rejects the links that there are now; a later backport counts.\n" NEEDS_RIGHTS,
    .min_arguments = 2,
    .max_arguments = 2,
    .takes_repo = true,
    .options =
        (const GOptionEntry[]){
            TEXT_OPTION("reason", &options.reason, "TEXT", "Why"),
            {0},
        },
    .run = run_unlink,
};

const Command COMMAND_FORGET = {
    .name = "forget",
    .arguments = "PR[,PR...] BRANCH",
    .summary = "Take back what was decided about a PR on a branch",
    .description = NEEDS_RIGHTS,
    .min_arguments = 2,
    .max_arguments = 2,
    .takes_repo = true,
    .run = run_forget,
};
