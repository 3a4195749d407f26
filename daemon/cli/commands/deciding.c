#include "cli/commands/deciding.h"

#include "base/array.h"
#include "cli/commands/scope.h"
#include "cli/commands/words.h"
#include "service/analyse.h"

Deciding *deciding_begin(const Invocation *call, const char *changes, const char *branch,
                         GError **error)
{
    g_autoptr(Deciding) deciding = g_new0(Deciding, 1);

    deciding->branch = branch;
    if (!(deciding->scope = scope_open(call, STORE_WRITE, error)))
        return NULL;
    deciding->changes = changes ? change_names_resolve(deciding->scope, changes, error)
                                : g_array_new(FALSE, FALSE, sizeof(ChangeId));
    if (!deciding->changes || !(deciding->repo = scope_one_repo(deciding->scope, error)) ||
        !scope_require_branch(deciding->scope, branch, error))
        return NULL;
    return g_steal_pointer(&deciding);
}

void deciding_free(Deciding *deciding)
{
    if (!deciding)
        return;
    if (deciding->changes)
        g_array_unref(deciding->changes);
    scope_free(deciding->scope);
    g_free(deciding);
}

/* About the change at `index` and the branch, made now by this user. */
static NewDecision start_decision(const Deciding *deciding, guint index)
{
    const char *sudo_user = g_getenv("SUDO_USER");

    return (NewDecision){
        .change = g_array_index(deciding->changes, ChangeId, index),
        .branch = deciding->branch,
        .decided_by = sudo_user && *sudo_user ? sudo_user : g_get_user_name(),
        .decided_at = timestamp_now(),
    };
}

/* At most one for each change, in their order. */
static Records *read_rows(const Deciding *deciding, GError **error)
{
    g_autoptr(Records) rows = records_new(&BACKPORT_ROW);
    BackportFilter filter = {.branch = deciding->branch};

    for (guint i = 0; i < deciding->changes->len; i++) {
        filter.change = g_array_index(deciding->changes, ChangeId, i);
        if (!store_query_backports(deciding->scope->store, deciding->repo->id, &filter, rows,
                                   error))
            return NULL;
    }
    return g_steal_pointer(&rows);
}

static void print_change(Page *page, const BackportRow *before, const BackportRow *after)
{
    const ChangeText name = change_key_format(row_change(after));
    g_autofree char *old_state = explain_state(before);
    g_autofree char *new_state = explain_state(after);
    const char *effect = after->blocking ? ", and blocks the release" : "";

    if (before->blocking && !after->blocking)
        effect = ", and no longer blocks";
    if (g_str_equal(old_state, new_state))
        page_field(page, name.text, "is still %s%s", new_state, effect);
    else
        page_field(page, name.text, "was %s; is now %s%s", old_state, new_state, effect);
}

static const BackportRow *find_row(const Records *rows, ChangeId change)
{
    FOR_EACH (const BackportRow, row, rows->items)
        if (row->change == change)
            return row;
    return NULL;
}

static bool commit(Deciding *deciding, bool only_waives, GError **error)
{
    const Scope *scope = deciding->scope;
    const GArray *changes = deciding->changes;
    g_autoptr(Records) before = read_rows(deciding, error);
    const RowScope rows = {deciding->branch, &g_array_index(changes, ChangeId, 0), changes->len};

    if (!before ||
        !(only_waives ? analyse_waivers(scope->store, deciding->repo->id, &rows, error)
                      : analyse_decisions(scope->store, deciding->repo->id, &rows, error)))
        return false;

    g_autoptr(Records) after = read_rows(deciding, error);
    if (!after || !txn_commit(scope->txn, error))
        return false;

    Page page = page_start(FORMAT_TABLE);
    page_heading(&page, TONE_STRONG, "%s, branch %s", deciding->repo->repo, deciding->branch);
    FOR_EACH (const BackportRow, row, after->items) {
        const BackportRow *old_row = find_row(before, row->change);

        print_change(&page, old_row ? old_row : row, row);
    }
    page_footer(&page, "Recorded in %s", store_path(scope->store));
    return true;
}

bool deciding_record(Deciding *deciding, DecisionKind kind, const char *target, const char *reason,
                     GError **error)
{
    for (guint i = 0; i < deciding->changes->len; i++) {
        NewDecision decision = start_decision(deciding, i);

        decision.kind = kind;
        decision.target = target;
        decision.reason = reason;
        if (!decide_record(deciding->scope->store, deciding->repo->id, &decision, error))
            return false;
    }
    return commit(deciding, kind == DECISION_WAIVE || kind == DECISION_DEFER, error);
}

bool deciding_forget(Deciding *deciding, GError **error)
{
    for (guint i = 0; i < deciding->changes->len; i++) {
        const NewDecision retraction = start_decision(deciding, i);

        if (!decide_forget(deciding->scope->store, deciding->repo->id, &retraction, error))
            return false;
    }
    return commit(deciding, false, error);
}
