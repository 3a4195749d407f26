#include "cli/commands/gate.h"

#include "base/array.h"

enum {
    POLL_WAIT_STEPS = 50,
    POLL_WAIT_STEP_US = 100 * 1000,
    /* A copy of the file may come from a machine whose clock is a little ahead. */
    CLOCK_SKEW_SECONDS = 30,
};

static bool is_complete(const RepoRow *repo)
{
    return repo->complete && repo->last_success_at;
}

static bool wait_for_poll(Scope *scope, GError **error)
{
    for (int step = 0; step < POLL_WAIT_STEPS && scope->repos->len == 1; step++) {
        const RepoRow *repo = array_at(scope->repos, 0);

        if (is_complete(repo) || repo->last_error || !store_has_owner(scope->store))
            break;
        g_usleep(POLL_WAIT_STEP_US);
        if (!scope_refresh(scope, error))
            return false;
    }
    return true;
}

static const char *explain_delay(const Scope *scope, const RepoRow *repo)
{
    if (repo->last_error)
        return repo->last_error;
    return store_has_owner(scope->store)
               ? "try again when the next poll has ended"
               : "no daemon is running; start it, or run `backportd sync`";
}

static bool require_fresh(const Scope *scope, const RepoRow *repo, Duration max_age, GError **error)
{
    const Duration age = timestamp_now() - repo->last_success_at;

    if (age < -CLOCK_SKEW_SECONDS)
        return error_set(error, ERROR_STALE,
                         "the data on %s is dated %s, which is in the future: check the clock",
                         repo->repo, timestamp_format(repo->last_success_at).text);
    return age < max_age ||
           error_set(error, ERROR_STALE, "the data on %s is %s old, and --max-age is %s: %s",
                     repo->repo, duration_format(MAX(age, 0)).text, duration_format(max_age).text,
                     explain_delay(scope, repo));
}

static bool find_branch(Gate *gate, const Scope *scope, const char *name, GError **error)
{
    if (!scope_require_branch(scope, name, error) ||
        !(gate->branches = store_query_branches(scope->store, gate->repo->id, error)))
        return false;
    FOR_EACH (const BranchRow, branch, gate->branches->items)
        if (g_str_equal(branch->branch, name))
            gate->branch = branch;

    g_assert(gate->branch);
    if (gate->branch->status == BRANCH_DELETED)
        return error_set(error, ERROR_USAGE, "the branch %s was deleted", name);
    return gate->branch->status == BRANCH_ACTIVE ||
           error_set(error, ERROR_USAGE,
                     "the branch %s is %s, so nothing is asked of it: to release from it, name it "
                     "under `branches` in the config",
                     name, gate->branch->tracked ? "retired" : "no longer tracked");
}

/* A link or a waiver shows that a person has looked at it. */
static bool is_unreviewed_partial(const BackportRow *row)
{
    return row->state == STATE_DONE && row->partial && !row->released_in &&
           row->evidence != EVIDENCE_MANUAL && !row->has_waiver;
}

static bool read_rows(Gate *gate, Store *store, GError **error)
{
    const char *branch = gate->branch->branch;
    const RequestFilter unmerged = {.branch = branch, .unmerged = true};

    gate->backports = records_new(&BACKPORT_ROW);
    if (!store_query_backports(store, gate->repo->id, &(BackportFilter){.branch = branch},
                               gate->backports, error) ||
        !(gate->unmerged = store_query_requests(store, gate->repo->id, &unmerged, error)))
        return false;
    FOR_EACH (const BackportRow, row, gate->backports->items) {
        if (row->blocking)
            array_add(&gate->blockers, row);
        else if (row->state == STATE_CANDIDATE)
            array_add(&gate->candidates, row);
        else if (is_unreviewed_partial(row))
            array_add(&gate->partials, row);
    }
    return true;
}

static bool require_complete(const Scope *scope, const RepoRow *repo, GError **error)
{
    if (!repo->tracked)
        return error_set(error, ERROR_USAGE, "%s has left the config, and is no longer tracked",
                         repo->repo);
    return is_complete(repo) || error_set(error, ERROR_STALE, "the data on %s is incomplete: %s",
                                          repo->repo, explain_delay(scope, repo));
}

Gate *gate_read(Scope *scope, const char *branch, bool strict, Duration max_age, GError **error)
{
    g_autoptr(Gate) gate = g_new0(Gate, 1);

    gate->strict = strict;
    if (!wait_for_poll(scope, error) || !(gate->repo = scope_one_repo(scope, error)) ||
        !require_complete(scope, gate->repo, error) || !find_branch(gate, scope, branch, error) ||
        !require_fresh(scope, gate->repo, max_age, error) || !read_rows(gate, scope->store, error))
        return NULL;
    return g_steal_pointer(&gate);
}

void gate_free(Gate *gate)
{
    if (!gate)
        return;
    array_clear(&gate->blockers);
    array_clear(&gate->partials);
    array_clear(&gate->candidates);
    records_free(gate->unmerged);
    records_free(gate->branches);
    records_free(gate->backports);
    g_free(gate);
}

unsigned gate_count_obstacles(const Gate *gate)
{
    const unsigned doubts =
        array_length(gate->partials) + array_length(gate->candidates) + gate->unmerged->items->len;

    return array_length(gate->blockers) + (gate->strict ? doubts : 0);
}
