#include "git/plan.h"

#include "base/array.h"
#include "git/patches.h"
#include "git/prerequisites.h"
#include "git/repeats.h"
#include "git/trial.h"
#include "text/rules.h"

typedef struct {
    Clone *clone;
    const PlanRequest *request;
    Candidates *candidates;
    Tip tip;
    GPtrArray *steps;
} Planner;

static void plan_conflict_free(void *pointer)
{
    PlanConflict *conflict = pointer;

    g_free(conflict->path);
    g_free(conflict);
}

static void plan_step_free(void *pointer)
{
    PlanStep *step = pointer;

    g_ptr_array_unref(step->commits);
    g_ptr_array_unref(step->conflicts);
    g_free(step->arguments);
    g_free(step);
}

/* git would stop at a commit that has become empty, so a clean step leaves those out. */
static void list_commits(PlanStep *step, const Pick *pick)
{
    g_auto(GStrv) all = pick_list_commits(step->change->pick);
    g_autoptr(GString) arguments = g_string_new(step->change->pick);

    for (char **sha = all; *sha; sha++) {
        g_autofree char *word = g_strconcat(*sha, " ", NULL);

        if (step->result != PICK_CLEAN ||
            g_ptr_array_find_with_equal_func(pick->commits, *sha, g_str_equal, NULL))
            g_ptr_array_add(step->commits, g_strdup(*sha));
        else if (!g_string_replace(arguments, word, "", 1))
            g_string_replace(arguments, *sha, "", 1);
    }
    step->arguments = g_strdup(g_strchomp(arguments->str));
}

/* `pick` is NULL for a change that is left out. */
static PlanStep *add_step(Planner *planner, const LandedChange *change, const Pick *pick)
{
    PlanStep *step = g_new(PlanStep, 1);

    *step = (PlanStep){.change = change,
                       .result = pick ? pick->result : PICK_EMPTY,
                       .commits = g_ptr_array_new_with_free_func(g_free),
                       .conflicts = g_ptr_array_new_with_free_func(plan_conflict_free),
                       .size = patch_measure(planner->clone, change->pick)};
    list_commits(step, pick);
    g_ptr_array_add(planner->steps, step);
    candidates_drop(planner->candidates, change, step->result == PICK_CONFLICT);
    if (!pick)
        return step;

    planner->tip = pick->tip;
    FOR_EACH (const Conflict, conflict, pick->conflicts) {
        const PlanConflict shown = {g_strdup(conflict->path), conflict->kind};

        g_ptr_array_add(step->conflicts, g_memdup2(&shown, sizeof shown));
    }
    return step;
}

static PlanStep *pick_and_add(Planner *planner, const LandedChange *change)
{
    g_autoptr(Pick) pick = pick_try(planner->clone, &planner->tip, change->pick);

    return add_step(planner, change, pick);
}

static void plan_change(Planner *planner, const LandedChange *change)
{
    const PlanRequest *request = planner->request;
    g_autoptr(Pick) pick = pick_try(planner->clone, &planner->tip, change->pick);
    bool gave_up = false;

    if (pick->result != PICK_CONFLICT) {
        add_step(planner, change, pick);
        return;
    }
    if (trial_finds_code(planner->clone, pick, change->pick)) {
        add_step(planner, change, pick)->cause = CAUSE_CODE_IS_THERE;
        return;
    }
    if (!request->most_prerequisites) {
        add_step(planner, change, pick);
        return;
    }

    /* Past the limit, to say what it would take: most picks that it stops only need more. */
    g_autoptr(GPtrArray) found =
        prerequisites_find(planner->candidates, change, pick, MOST_PREREQUISITES, &gave_up);
    if (!found || found->len > request->most_prerequisites) {
        PlanStep *step = add_step(planner, change, pick);

        step->cause = found ? CAUSE_NEEDS_TOO_MANY : gave_up ? CAUSE_GAVE_UP : CAUSE_NOTHING_HELPS;
        step->needs = array_length(found);
        step->other = prerequisites_guess(planner->candidates, change, pick);
        return;
    }
    FOR_EACH (const LandedChange, prerequisite, found)
        pick_and_add(planner, prerequisite)->needed_by = change;
    pick_and_add(planner, change);
}

GStrv plan_copy_scope(const Policy *policy, const char *default_branch, const char *branch)
{
    const BranchRule *rule =
        g_strcmp0(branch, default_branch) == 0 ? NULL : rule_for_branch(policy, branch);

    return rule ? g_strdupv(rule->scope) : NULL;
}

bool plan_has_commits(Clone *clone, const char *arguments)
{
    g_auto(GStrv) commits = pick_list_commits(arguments);

    for (char **sha = commits; *sha; sha++)
        if (!clone_has(clone, *sha))
            return false;
    return commits[0] != NULL;
}

GPtrArray *plan_make(Clone *clone, const PlanRequest *request, GError **error)
{
    const GPtrArray *wanted = request->wanted;
    const git_oid head = oid_parse(request->head);
    g_autoptr(Candidates) candidates = candidates_new(clone, request->absent, request->scope);
    g_autoptr(GPtrArray) steps = g_ptr_array_new_with_free_func(plan_step_free);
    Planner planner = {clone, request, candidates, tip_at(clone, &head, request->scope), steps};
    g_autofree Repeat *repeats = repeats_find(clone, &planner.tip, wanted);

    for (guint i = 0; i < array_length(wanted) && !clone_has_failed(clone); i++) {
        const LandedChange *change = wanted->pdata[i];

        if (request->progressed)
            request->progressed(change, i, wanted->len);
        if (repeats[i].other) {
            PlanStep *step = add_step(&planner, change, NULL);

            step->cause = repeats[i].cause;
            step->other = repeats[i].other;
        } else {
            plan_change(&planner, change);
        }
    }
    return clone_check(clone, error) ? g_steal_pointer(&steps) : NULL;
}

static void prerequisites_free(void *pointer)
{
    Prerequisites *prerequisites = pointer;

    array_clear(&prerequisites->needs);
    g_free(prerequisites->basis);
    g_free(prerequisites);
}

GPtrArray *plan_each_alone(Clone *clone, const PlanRequest *request, GHashTable *bases,
                           unsigned most_picks)
{
    const git_oid head = oid_parse(request->head);
    const Tip tip = tip_at(clone, &head, request->scope);
    g_autoptr(Candidates) candidates = candidates_new(clone, request->absent, request->scope);
    GPtrArray *all = g_ptr_array_new_with_free_func(prerequisites_free);
    bool gave_up = false;

    FOR_EACH (const LandedChange, change, request->wanted) {
        Prerequisites found = {change, NULL, NULL};

        if (!prerequisites_still_hold(candidates, &tip, change,
                                      g_hash_table_lookup(bases, change))) {
            if (candidates_count_picks(candidates) >= most_picks)
                continue;

            g_autoptr(Pick) pick = pick_try(clone, &tip, change->pick);
            found.needs =
                prerequisites_find(candidates, change, pick, request->most_prerequisites, &gave_up);
            found.basis = prerequisites_basis(candidates, &tip, change);
            clone_forget_picks(clone);
        }
        g_ptr_array_add(all, g_memdup2(&found, sizeof found));
    }
    return all;
}
