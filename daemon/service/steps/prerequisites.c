/* Searches for what each conflicting pick needs, before the alerts that will name it open. */
#include "base/array.h"
#include "git/plan.h"
#include "service/mirror_task.h"
#include "service/poll_order.h"
#include "store/picks.h"

/* For one branch, and some seconds' worth. The alerts wait for this step, so a large backlog is
 * worked off over several polls. */
enum {
    MOST_PICKS_PER_POLL = 500
};

typedef struct {
    Records *conflicts; /* of UnexploredConflict, all on one branch */
    Records *absent;    /* of LandedChange */
    GPtrArray *wanted;  /* those of them that conflict */
    GHashTable *bases;  /* of their last searches */
    GPtrArray *found;   /* of Prerequisites */
    GStrv scope;        /* that branch's */
} Search;

static void clear_search(void *pointer)
{
    Search *search = pointer;

    g_clear_pointer(&search->conflicts, records_free);
    g_clear_pointer(&search->bases, g_hash_table_unref);
    g_clear_pointer(&search->absent, records_free);
    g_clear_pointer(&search->scope, g_strfreev);
    array_clear(&search->wanted);
    array_clear(&search->found);
}

static const UnexploredConflict *first_conflict(const Search *search)
{
    return array_at(search->conflicts->items, 0);
}

static void search_each(Clone *clone, void *data)
{
    Search *search = data;
    const PlanRequest request = {.head = first_conflict(search)->head,
                                 .scope = search->scope,
                                 .wanted = search->wanted,
                                 .absent = search->absent->items,
                                 .most_prerequisites = PREREQUISITES_OF_A_POLL};

    array_clear(&search->found);
    search->found = plan_each_alone(clone, &request, search->bases, MOST_PICKS_PER_POLL);
}

static bool work(Mirror *mirror, void *data, GError **error)
{
    return mirror_read(mirror, search_each, data, error);
}

static StepResult search_branch(PollState *poll, Search *search, GError **error)
{
    g_autoptr(GHashTable) by_id = g_hash_table_new(g_int64_hash, g_int64_equal);

    search->scope = plan_copy_scope(poll->repo->policy, poll->repo->default_branch,
                                    first_conflict(search)->branch);
    search->bases = g_hash_table_new(NULL, NULL);
    search->absent = store_query_landed_changes(poll->store, poll->repo->id,
                                                first_conflict(search)->branch, error);
    if (!search->absent)
        return STEP_FAILED;
    FOR_EACH (LandedChange, change, search->absent->items)
        if (change->pick)
            g_hash_table_insert(by_id, &change->id, change);
    FOR_EACH (const UnexploredConflict, conflict, search->conflicts->items) {
        LandedChange *change = g_hash_table_lookup(by_id, &conflict->change);

        /* One that cannot be searched must not be listed for ever. */
        if (change) {
            array_add(&search->wanted, change);
            g_hash_table_insert(search->bases, change, (void *)conflict->basis);
        } else if (!store_save_prerequisites(poll->store, poll->repo->id, conflict, NULL, error)) {
            return STEP_FAILED;
        }
    }
    return mirror_task_run(poll, work);
}

static Records *list_conflicts(const PollState *poll, const char *after, GError **error)
{
    return store_list_unexplored_conflicts(poll->store, poll->repo->id, after, MOST_PICKS_PER_POLL,
                                           error);
}

static bool save(const PollState *poll, const Search *search, const Prerequisites *found,
                 GError **error)
{
    const UnexploredConflict *first = first_conflict(search);
    const UnexploredConflict conflict = {found->change->id, first->branch, first->head,
                                         found->basis};

    return found->basis ? store_save_prerequisites(poll->store, poll->repo->id, &conflict,
                                                   found->needs, error)
                        : store_keep_prerequisites(poll->store, poll->repo->id, &conflict, error);
}

static StepResult end(const PollState *poll)
{
    mirror_task_end_pauses(poll);
    return STEP_DONE;
}

static StepResult start(PollState *poll, GError **error)
{
    if (!poll->has_mirror)
        return STEP_DONE;

    g_autoptr(Records) conflicts = list_conflicts(poll, "", error);
    if (conflicts && !conflicts->items->len)
        return end(poll);

    Search *search =
        conflicts ? mirror_task_begin(poll, sizeof *search, clear_search, error) : NULL;
    if (!search)
        return STEP_FAILED;
    search->conflicts = g_steal_pointer(&conflicts);
    return search_branch(poll, search, error);
}

static StepResult resume(PollState *poll, G_GNUC_UNUSED const StepInput *input, GError **error)
{
    Search *search = mirror_task_data(poll);
    g_autofree char *branch = g_strdup(first_conflict(search)->branch);

    if (!mirror_task_record(poll, error))
        return STEP_FAILED;
    /* The failure has made the analysis due. */
    poll->is_concluded = poll->has_mirror;
    if (!poll->has_mirror)
        return STEP_DONE;
    FOR_EACH (const Prerequisites, found, search->found)
        if (!save(poll, search, found, error))
            return STEP_FAILED;
    clear_search(search);
    if (!(search->conflicts = list_conflicts(poll, branch, error)))
        return STEP_FAILED;
    return first_conflict(search) ? search_branch(poll, search, error) : end(poll);
}

const Step STEP_PREREQUISITES = {"searching for prerequisites", start, resume};
