#include "service/gate.h"

#include "base/array.h"
#include "service/find.h"
#include "store/explanation.h"

DataAge gate_judge_age(const RepoRow *repo, Duration max_age)
{
    const Duration age = timestamp_now() - repo->last_success_at;

    if (age < -MAX_CLOCK_SKEW)
        return AGE_FUTURE;
    return age < max_age ? AGE_FRESH : AGE_OLD;
}

Duration gate_data_age(const RepoRow *repo)
{
    const Duration age = timestamp_now() - repo->last_success_at;

    return MAX(age, 0);
}

char *gate_find_lack(Store *store, const RepoRow *repo)
{
    if (repo->last_error)
        return g_strdup_printf("the last poll failed: %s", repo->last_error);
    if (repo->lacks_issues)
        return g_strdup("GitHub refuses its issues, which may ask for backports: let the token "
                        "read issues");
    if (repo->overdue_at && timestamp_now() > repo->overdue_at && store_has_owner(store))
        return g_strdup_printf("the daemon has not polled it for %s: see its log",
                               duration_format(gate_data_age(repo)).text);
    return NULL;
}

bool output_is_public(void)
{
    return g_strcmp0(g_getenv("GITHUB_ACTIONS"), "true") == 0;
}

Records *gate_read_branch(Store *store, RepoId repo, const char *name, GError **error)
{
    if (!find_branch(store, &repo, 1, name, error))
        return NULL;

    g_autoptr(Records) branches = store_query_branch(store, repo, name, error);
    if (!branches)
        return NULL;

    const BranchRow *branch = array_at(branches->items, 0);
    g_assert(branch);
    if (branch->status == BRANCH_ACTIVE)
        return g_steal_pointer(&branches);
    if (branch->status == BRANCH_DELETED)
        error_set(error, ERROR_USAGE, "the branch %s was deleted", name);
    else
        error_set(error, ERROR_USAGE,
                  "the branch %s is %s, so nothing is asked of it: to release from it, name it "
                  "under `branches` in the config",
                  name, branch->tracked ? "retired" : "no longer tracked");
    return NULL;
}

static bool read_branch(Gate *gate, Store *store, RepoId repo, const char *name, GError **error)
{
    if (!(gate->branches = gate_read_branch(store, repo, name, error)) ||
        !(gate->repos = store_query_repo(store, repo, error)))
        return false;
    gate->repo = array_at(gate->repos->items, 0);
    gate->branch = array_at(gate->branches->items, 0);
    return true;
}

/* The list that the row belongs in, or NULL. */
static GPtrArray **choose_list(Gate *gate, const BackportRow *row)
{
    if (row->blocking)
        return &gate->blockers;
    if (row->open_revert && !row->has_waiver)
        return &gate->open_reverts;
    if (row->state == STATE_CANDIDATE)
        return &gate->candidates;
    return row_awaits_review(row) ? &gate->partials : NULL;
}

static bool read_rows(Gate *gate, Store *store, GError **error)
{
    const char *branch = gate->branch->branch;
    const RequestFilter unmerged = {.branch = branch, .kinds = 1U << LOOSE_UNMERGED};

    gate->backports = records_new(&BACKPORT_ROW);
    if (!store_query_backports(store, gate->repo->id, &(BackportFilter){.branch = branch},
                               gate->backports, error) ||
        !(gate->unmerged = store_query_requests(store, gate->repo->id, &unmerged, error)) ||
        !(gate->unseen = store_query_unseen(store, gate->repo->id, branch, error)))
        return false;
    FOR_EACH (const BackportRow, row, gate->backports->items) {
        GPtrArray **list = choose_list(gate, row);
        const bool is_obstacle = list && (row->blocking || gate->strict);

        if (row->is_quiet && gate->is_discreet) {
            gate->n_unnamed += is_obstacle;
            continue;
        }
        if (list)
            array_add(list, row);
        if (is_obstacle)
            array_add(&gate->obstacles, row);
    }
    rows_put_security_first(gate->blockers);
    return true;
}

Gate *gate_read(Store *store, RepoId repo, const char *branch, bool strict, bool is_discreet,
                GError **error)
{
    g_autoptr(Gate) gate = g_new0(Gate, 1);

    gate->strict = strict;
    gate->is_discreet = is_discreet;
    if (!read_branch(gate, store, repo, branch, error) || !read_rows(gate, store, error))
        return NULL;
    return g_steal_pointer(&gate);
}

void gate_free(Gate *gate)
{
    if (!gate)
        return;
    array_clear(&gate->blockers);
    array_clear(&gate->open_reverts);
    array_clear(&gate->partials);
    array_clear(&gate->candidates);
    array_clear(&gate->obstacles);
    records_free(gate->unmerged);
    records_free(gate->unseen);
    records_free(gate->repos);
    records_free(gate->branches);
    records_free(gate->backports);
    g_free(gate);
}

unsigned gate_count_obstacles(const Gate *gate)
{
    return array_length(gate->obstacles) + gate->n_unnamed +
           (gate->strict ? gate->unmerged->items->len + gate->unseen->items->len : 0);
}
