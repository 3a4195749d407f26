/* Brings the mirror up to the stored heads, and fills the gaps in the commit graph from it. A gap
 * that it cannot fill is left to the REST API. */
#include "base/array.h"
#include "git/facts.h"
#include "service/mirror_task.h"
#include "service/poll_order.h"
#include "store/facts.h"
#include "store/mirror_state.h"

enum {
    MOST_COMMITS_AT_ONCE = 1000
};

typedef struct {
    bool is_removal;
    Gap gap;
    Timestamp since;
    GPtrArray *commits; /* from the gap on; NULL if there is none, or the mirror lacks it */
} Walk;

static void clear_walk(void *pointer)
{
    Walk *walk = pointer;

    g_free(walk->gap.sha);
    array_clear(&walk->commits);
}

/* A new head is, as a rule, a few commits from what is stored. */
static void read_commits(Clone *clone, void *data)
{
    Walk *walk = data;
    const unsigned most = walk->gap.pages_owed ? 1 : MOST_COMMITS_AT_ONCE;

    array_clear(&walk->commits);
    walk->commits = facts_read_history(clone, walk->gap.sha, most, walk->since);
}

static bool fill_gap(Mirror *mirror, void *data, GError **error)
{
    return mirror_read(mirror, read_commits, data, error);
}

static bool remove_mirror(Mirror *mirror, G_GNUC_UNUSED void *data, G_GNUC_UNUSED GError **error)
{
    mirror_remove(mirror);
    return true;
}

/* Only GitHub knows whose account a commit is. */
static bool needs_accounts(const Policy *policy)
{
    FOR_EACH (const BranchRule, rule, policy->rules)
        if (rule->skip_authors)
            return true;
    return false;
}

static bool find_gap(PollState *poll, Walk *walk, GError **error)
{
    g_clear_pointer(&walk->gap.sha, g_free);
    walk->since = poll->repo->read_since;
    return needs_accounts(poll->repo->policy) ||
           store_find_gap(poll->store, poll->repo->id, walk->since, &walk->gap, error);
}

static bool want_heads(PollState *poll, GError **error)
{
    g_auto(GStrv) heads = mirror_task_list_heads(poll, error);

    for (char **head = heads; head && *head; head++)
        if (!store_want_commit(poll->store, poll->repo->id, *head, 1, error))
            return false;
    return heads != NULL;
}

/* So that a poll with nothing new does not even start libgit2. */
static bool is_as_it_was(const PollState *poll, const MirrorState *state)
{
    g_autofree char *path = mirror_path(store_path(poll->store), poll->repo->id);

    return state->is_usable && !state->may_be_behind && mirror_size(path) == state->size;
}

static StepResult start(PollState *poll, GError **error)
{
    const bool is_wanted = poll->repo->policy->mirror;
    MirrorState state;

    if (!store_read_mirror_state(poll->store, poll->repo->id, &state, error))
        return STEP_FAILED;
    poll->has_mirror = is_wanted && state.is_usable;
    if (is_wanted ? mirror_task_is_paused(poll) || is_as_it_was(poll, &state) : !state.is_known)
        return STEP_DONE;

    Walk *walk = mirror_task_begin(poll, sizeof *walk, clear_walk, error);
    if (!walk)
        return STEP_FAILED;
    walk->is_removal = !is_wanted;
    if (walk->is_removal)
        return mirror_task_run(poll, remove_mirror);
    return want_heads(poll, error) && find_gap(poll, walk, error) ? mirror_task_run(poll, fill_gap)
                                                                  : STEP_FAILED;
}

static StepResult resume(PollState *poll, G_GNUC_UNUSED const StepInput *input, GError **error)
{
    Walk *walk = mirror_task_data(poll);

    if (walk->is_removal)
        return step_done_if(store_forget_mirror(poll->store, poll->repo->id, error));
    if (!mirror_task_record(poll, error))
        return STEP_FAILED;
    if (!poll->has_mirror || !walk->commits)
        return STEP_DONE;

    poll->progress += walk->commits->len;
    if (!store_save_commits(poll->store, poll->repo->id, walk->commits,
                            MAX(walk->gap.pages_owed - 1, 0), &(PageFit){0}, error) ||
        !find_gap(poll, walk, error))
        return STEP_FAILED;
    return walk->gap.sha ? mirror_task_run(poll, fill_gap) : STEP_DONE;
}

const Step STEP_MIRROR = {"updating the mirror", start, resume};
