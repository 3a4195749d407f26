#include "cli/commands/ruling.h"

#include "base/array.h"
#include "cli/commands/pull_name.h"
#include "cli/commands/words.h"
#include "service/analyse.h"

/* A decision about a backport's own number would be recorded, and would never have an effect. */
static bool require_source(const Ruling *ruling, int pr, GError **error)
{
    g_autoptr(Records) pulls = scope_require_pull(ruling->scope, pr, error);

    if (!pulls)
        return false;

    const PullRow *pull = array_at(pulls->items, 0);
    return !pull->is_backport ||
           error_set(error, ERROR_USAGE,
                     "#%d is a PR to %s, and a decision is about its source on %s: `backportd show "
                     "%d` says what it carries",
                     pr, pull->base, ruling->repo->default_branch, pr);
}

Ruling *ruling_begin(const Invocation *call, const char *pulls, const char *branch, GError **error)
{
    g_autoptr(Ruling) ruling = g_new0(Ruling, 1);

    ruling->branch = branch;
    if (!(ruling->scope = scope_open(call, STORE_WRITE, error)))
        return NULL;
    ruling->pulls = pulls ? pull_names_resolve(ruling->scope, pulls, error)
                          : g_array_new(FALSE, FALSE, sizeof(int));
    if (!ruling->pulls || !(ruling->repo = scope_one_repo(ruling->scope, error)) ||
        !scope_require_branch(ruling->scope, branch, error))
        return NULL;
    for (guint i = 0; i < ruling->pulls->len; i++)
        if (!require_source(ruling, g_array_index(ruling->pulls, int, i), error))
            return NULL;
    return g_steal_pointer(&ruling);
}

void ruling_free(Ruling *ruling)
{
    if (!ruling)
        return;
    if (ruling->pulls)
        g_array_unref(ruling->pulls);
    scope_free(ruling->scope);
    g_free(ruling);
}

DecisionRow ruling_draft(const Ruling *ruling, int pr)
{
    const char *sudo_user = g_getenv("SUDO_USER");

    return (DecisionRow){
        .pr = pr,
        .branch = ruling->branch,
        .decided_by = sudo_user && *sudo_user ? sudo_user : g_get_user_name(),
        .decided_at = timestamp_now(),
    };
}

/* One for each PR, in their order. */
static Records *read_rows(const Ruling *ruling, GError **error)
{
    g_autoptr(Records) rows = records_new(&BACKPORT_ROW);
    BackportFilter filter = {.branch = ruling->branch};

    for (guint i = 0; i < ruling->pulls->len; i++) {
        filter.pr = g_array_index(ruling->pulls, int, i);
        if (!store_query_backports(ruling->scope->store, ruling->repo->id, &filter, rows, error))
            return NULL;
    }
    return g_steal_pointer(&rows);
}

static void print_change(Page *page, const BackportRow *before, const BackportRow *after)
{
    g_autofree char *label = g_strdup_printf("#%d", after->pr);
    g_autofree char *old_state = words_state(before);
    g_autofree char *new_state = words_state(after);
    const char *effect = after->blocking ? ", and blocks the release" : "";

    if (before->blocking && !after->blocking)
        effect = ", and no longer blocks";
    if (g_str_equal(old_state, new_state))
        page_field(page, label, "is still %s%s", new_state, effect);
    else
        page_field(page, label, "was %s; is now %s%s", old_state, new_state, effect);
}

bool ruling_commit(Ruling *ruling, GError **error)
{
    const Scope *scope = ruling->scope;
    const GArray *pulls = ruling->pulls;
    g_autoptr(Records) before = read_rows(ruling, error);

    if (!before || !judge_apply_decisions(scope->store, ruling->repo->id,
                                          &g_array_index(pulls, int, 0), pulls->len, error))
        return false;

    g_autoptr(Records) after = read_rows(ruling, error);
    if (!after || !txn_commit(scope->txn, error))
        return false;

    Page page = page_start(FORMAT_TABLE);
    page_heading(&page, TONE_STRONG, "%s, branch %s", ruling->repo->repo, ruling->branch);
    for (guint i = 0; i < array_length(after->items); i++) {
        const BackportRow *row = array_at(after->items, i);

        print_change(&page, array_at(before->items, i), row);
    }
    page_footer(&page, "Recorded in %s", store_path(scope->store));
    return true;
}
