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
    UnexploredConflicts conflicts;
    Records *absent;   /* of LandedChange */
    GPtrArray *wanted; /* those of them that conflict */
    GPtrArray *found;  /* of Prerequisites */
} Search;

static void clear_search(void *pointer)
{
    Search *search = pointer;

    unexplored_conflicts_clear(&search->conflicts);
    g_clear_pointer(&search->absent, records_free);
    array_clear(&search->wanted);
    array_clear(&search->found);
}

static void search_each(Clone *clone, void *data)
{
    Search *search = data;
    const PlanRequest request = {.head = search->conflicts.head,
                                 .wanted = search->wanted,
                                 .absent = search->absent->items,
                                 .most_prerequisites = DEFAULT_PREREQUISITES};

    array_clear(&search->found);
    search->found = plan_each_alone(clone, &request, MOST_PICKS_PER_POLL);
}

static bool work(Mirror *mirror, void *data, GError **error)
{
    return mirror_read(mirror, search_each, data, error);
}

static StepResult search_branch(PollState *poll, Search *search, GError **error)
{
    const UnexploredConflicts *conflicts = &search->conflicts;
    g_autoptr(GHashTable) by_id = g_hash_table_new(g_int64_hash, g_int64_equal);

    search->absent =
        store_query_landed_changes(poll->store, poll->repo->id, conflicts->branch, error);
    if (!search->absent)
        return STEP_FAILED;
    FOR_EACH (LandedChange, change, search->absent->items)
        if (change->pick)
            g_hash_table_insert(by_id, &change->id, change);
    for (guint i = 0; i < conflicts->changes->len; i++) {
        const ChangeId id = g_array_index(conflicts->changes, ChangeId, i);
        const LandedChange *change = g_hash_table_lookup(by_id, &id);

        /* One that cannot be searched must not be listed for ever. */
        if (change)
            array_add(&search->wanted, change);
        else if (!store_save_prerequisites(poll->store, poll->repo->id, conflicts, id, NULL, error))
            return STEP_FAILED;
    }
    return mirror_task_run(poll, work);
}

static bool list_conflicts(const PollState *poll, const char *after, UnexploredConflicts *conflicts,
                           GError **error)
{
    return store_list_unexplored_conflicts(poll->store, poll->repo->id, after, MOST_PICKS_PER_POLL,
                                           conflicts, error);
}

static StepResult end(const PollState *poll)
{
    if (poll->has_mirror)
        mirror_task_end_pauses(poll);
    return STEP_DONE;
}

static StepResult start(PollState *poll, GError **error)
{
    UnexploredConflicts conflicts = {0};
    const bool is_listed = !poll->has_mirror || list_conflicts(poll, "", &conflicts, error);

    if (is_listed && !conflicts.branch)
        return end(poll);

    Search *search =
        is_listed ? mirror_task_begin(poll, sizeof *search, clear_search, error) : NULL;
    if (!search) {
        unexplored_conflicts_clear(&conflicts);
        return STEP_FAILED;
    }
    search->conflicts = conflicts;
    return search_branch(poll, search, error);
}

static StepResult resume(PollState *poll, G_GNUC_UNUSED const StepInput *input, GError **error)
{
    Search *search = mirror_task_data(poll);
    g_autofree char *branch = g_strdup(search->conflicts.branch);

    if (!mirror_task_record(poll, error))
        return STEP_FAILED;
    /* The failure has made the analysis due. */
    poll->is_concluded = poll->has_mirror;
    if (!poll->has_mirror)
        return STEP_DONE;
    FOR_EACH (const Prerequisites, found, search->found)
        if (!store_save_prerequisites(poll->store, poll->repo->id, &search->conflicts,
                                      found->change->id, found->needs, error))
            return STEP_FAILED;
    clear_search(search);
    if (!list_conflicts(poll, branch, &search->conflicts, error))
        return STEP_FAILED;
    return search->conflicts.branch ? search_branch(poll, search, error) : end(poll);
}

const Step STEP_PREREQUISITES = {"searching for prerequisites", start, resume};
