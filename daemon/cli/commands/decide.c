/* `backportd waive`, `link`, `unlink` and `forget`. */
#include <string.h>

#include "base/array.h"
#include "cli/commands/pull_name.h"
#include "cli/commands/ruling.h"
#include "cli/output/page.h"
#include "store/decisions.h"

enum {
    SHORTEST_HASH = 4,         /* as in git */
    SHORTEST_DECIMAL_HASH = 7, /* fewer digits, with no letter among them, are a PR's number */
};

static struct {
    char *reason, *merged_before, *to;
} options;

/* NULL where none was given. The caller owns the result. */
static char *read_reason(void)
{
    g_autofree char *reason = g_utf8_make_valid(options.reason ? options.reason : "", -1);

    return *g_strstrip(reason) ? g_steal_pointer(&reason) : NULL;
}

static bool record(const Ruling *ruling, int pr, DecisionKind kind, const char *target,
                   GError **error)
{
    g_autofree char *reason = read_reason();
    DecisionRow decision = ruling_draft(ruling, pr);

    decision.kind = kind;
    decision.target = target;
    decision.reason = reason;
    return store_add_decision(ruling->scope->store, ruling->repo->id, &decision, error);
}

static bool add_backlog(Ruling *ruling, Timestamp before, GError **error)
{
    g_autoptr(Records) rows = records_new(&BACKPORT_ROW);

    if (!store_query_backports(ruling->scope->store, ruling->repo->id,
                               &(BackportFilter){.branch = ruling->branch}, rows, error))
        return false;
    FOR_EACH (const BackportRow, row, rows->items)
        if (row->merged_at && row->merged_at < before &&
            (row->blocking || row->state == STATE_CANDIDATE))
            g_array_append_val(ruling->pulls, row->pr);
    return true;
}

static bool check_waive_usage(const Invocation *call, Timestamp *before, GError **error)
{
    g_autofree char *reason = read_reason();

    if (call->n_arguments != (options.merged_before ? 1 : 2))
        return error_set(error, ERROR_USAGE,
                         "write either `waive PR[,PR...] BRANCH` or `waive BRANCH --merged-before "
                         "DATE`");
    if (options.merged_before && !timestamp_parse(options.merged_before, before, error))
        return error_wrap(error, "--merged-before");
    return reason || error_set(error, ERROR_USAGE, "say why, with --reason TEXT");
}

static bool run_waive(Invocation *call, GError **error)
{
    Timestamp before = 0;

    if (!check_waive_usage(call, &before, error))
        return false;

    g_autoptr(Ruling) ruling = ruling_begin(call, options.merged_before ? NULL : call->arguments[0],
                                            call->arguments[call->n_arguments - 1], error);
    if (!ruling || (options.merged_before && !add_backlog(ruling, before, error)))
        return false;
    if (!ruling->pulls->len) {
        Page page = page_start(FORMAT_TABLE);
        page_paragraph(&page, TONE_PLAIN, "%s lacks nothing that merged before %s.", ruling->branch,
                       options.merged_before);
        page_footer(&page, "Nothing has changed in %s", store_path(ruling->scope->store));
        return true;
    }
    for (guint i = 0; i < ruling->pulls->len; i++)
        if (!record(ruling, g_array_index(ruling->pulls, int, i), DECISION_WAIVE, NULL, error))
            return false;
    return ruling_commit(ruling, error);
}

/* For `PR BRANCH`, where only one PR will do. */
static Ruling *begin_with_one_pull(const Invocation *call, int *pr, GError **error)
{
    g_autoptr(Ruling) ruling = ruling_begin(call, call->arguments[0], call->arguments[1], error);

    if (!ruling)
        return NULL;
    if (ruling->pulls->len > 1) {
        error_set(error, ERROR_USAGE, "`%s` takes one PR at a time", call->command->name);
        return NULL;
    }
    *pr = g_array_index(ruling->pulls, int, 0);
    return g_steal_pointer(&ruling);
}

static bool is_hash(const char *text)
{
    const size_t length = strlen(text);
    const bool is_decimal = strspn(text, G_CSET_DIGITS) == length;

    return strspn(text, G_CSET_DIGITS "abcdefABCDEF") == length &&
           length >= (is_decimal ? SHORTEST_DECIMAL_HASH : SHORTEST_HASH);
}

static char *resolve_commit(const Ruling *ruling, const char *typed, GError **error)
{
    g_autofree char *prefix = g_ascii_strdown(typed, -1);
    g_autoptr(GPtrArray) shas = g_ptr_array_new_with_free_func(g_free);

    if (!store_find_commits_on_branch(ruling->scope->store, ruling->repo->id, ruling->branch,
                                      prefix, shas, error))
        return NULL;
    if (shas->len == 1)
        return g_strdup(array_at(shas, 0));
    if (shas->len)
        error_set(error, ERROR_USAGE, "several commits on %s start with %s: give more digits",
                  ruling->branch, typed);
    else
        error_set(error, ERROR_USAGE, "%s has no commit %s after its cut, as of the last poll",
                  ruling->branch, typed);
    return NULL;
}

static bool require_carrier(const Ruling *ruling, const PullRow *pull, GError **error)
{
    bool is_on_branch = false;

    if (!store_pull_is_on_branch(ruling->scope->store, ruling->repo->id, ruling->branch, pull->pr,
                                 &is_on_branch, error))
        return false;
    if (is_on_branch)
        return true;
    if (!g_str_equal(pull->base, ruling->branch))
        return error_set(error, ERROR_USAGE, "#%d is a PR to %s, not to %s", pull->pr, pull->base,
                         ruling->branch);
    return pull->state != PULL_CLOSED ||
           error_set(error, ERROR_USAGE, "#%d was closed unmerged, so it carries nothing",
                     pull->pr);
}

static char *resolve_pull(const Ruling *ruling, const char *typed, GError **error)
{
    const int pr = pull_name_resolve(ruling->scope, typed, error);

    if (!pr)
        return NULL;
    if (!array_has(ruling->scope->repos, ruling->repo)) {
        error_set(error, ERROR_USAGE, "%s is not a PR of %s", typed, ruling->repo->repo);
        return NULL;
    }

    g_autoptr(Records) pulls = scope_require_pull(ruling->scope, pr, error);
    return pulls && require_carrier(ruling, array_at(pulls->items, 0), error)
               ? g_strdup_printf("%d", pr)
               : NULL;
}

static bool run_link(Invocation *call, GError **error)
{
    int pr = 0;

    if (!options.to)
        return error_set(error, ERROR_USAGE, "say what carries it, with --to PR or --to SHA");

    g_autoptr(Ruling) ruling = begin_with_one_pull(call, &pr, error);
    if (!ruling)
        return false;

    const char *typed = g_strstrip(options.to);
    g_autofree char *target =
        is_hash(typed) ? resolve_commit(ruling, typed, error) : resolve_pull(ruling, typed, error);
    if (!target)
        return error_wrap(error, "--to");
    return record(ruling, pr, DECISION_LINK, target, error) && ruling_commit(ruling, error);
}

static bool run_unlink(Invocation *call, GError **error)
{
    int pr = 0;
    g_autoptr(Ruling) ruling = begin_with_one_pull(call, &pr, error);
    g_autoptr(Records) links =
        ruling ? store_query_links_from(ruling->scope->store, ruling->repo->id, pr, error) : NULL;
    bool found = false;

    if (!links)
        return false;
    FOR_EACH (const LinkRow, link, links->items) {
        if (!g_str_equal(link->branch, ruling->branch) || link->status == LINK_REJECTED)
            continue;
        if (!record(ruling, pr, DECISION_UNLINK, link->carrier, error))
            return false;
        found = true;
    }
    if (!found)
        return error_set(error, ERROR_USAGE, "nothing is linked to #%d on %s", pr, ruling->branch);
    return ruling_commit(ruling, error);
}

static bool run_forget(Invocation *call, GError **error)
{
    g_autoptr(Ruling) ruling = ruling_begin(call, call->arguments[0], call->arguments[1], error);

    if (!ruling)
        return false;
    for (guint i = 0; i < ruling->pulls->len; i++) {
        const DecisionRow retraction = ruling_draft(ruling, g_array_index(ruling->pulls, int, i));
        bool found = false;

        if (!store_forget_decisions(ruling->scope->store, ruling->repo->id, &retraction, &found,
                                    error))
            return false;
        if (!found)
            return error_set(error, ERROR_USAGE, "there is no decision about #%d on %s",
                             retraction.pr, ruling->branch);
    }
    return ruling_commit(ruling, error);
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
            {0},
        },
    .run = run_waive,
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
