/* Which branches are tracked: those that the config names, or else those that look like release
 * branches or that the repository treats as such. */
#include <string.h>

#include "analysis/history/build.h"
#include "analysis/history/graph.h"
#include "analysis/history/statements.h"
#include "text/rules.h"

static const BranchRule BY_CONVENTION = {.name = "*"};

/* Above every release branch: a default branch with no version, and then `stable` and its like. */
static int tier_of(const Branch *branch)
{
    if (branch->version.n_parts)
        return 2;
    if (branch->is_default)
        return 0;
    return branch_may_be_line(branch->name) ? 1 : 3;
}

static int compare_highest_first(const void *a, const void *b)
{
    const Branch *left = *(Branch *const *)a, *right = *(Branch *const *)b;
    const int by_tier = tier_of(left) - tier_of(right);
    const int by_version = by_tier ? by_tier : version_compare(&right->version, &left->version);

    return by_version ? by_version : strcmp(left->name, right->name);
}

static Branch *add_branch(Arena *arena, History *history, const Ref *ref, const BranchRule *rule,
                          const char *because)
{
    Branch *branch = ARENA_NEW(
        arena, Branch, .name = ref->name, .head_sha = ref->sha,
        .version = version_of_branch(ref->name), .rule = rule, .tracked_because = because,
        .head = history_commit(history, ref->sha), .is_default = !history->default_branch);

    arena_append(arena, &history->branches, branch);
    if (branch->is_default)
        history->default_branch = branch;
    else
        arena_append(arena, &history->release_branches, branch);
    graph_trace(arena, branch);
    return branch;
}

/* A repository with no commit has a default branch in name alone. */
static void add_default_branch(Arena *arena, History *history)
{
    const Ref unborn = {.name = (char *)history->snapshot->default_branch};
    const Ref *found = &unborn;

    FOR_EACH (const Ref, ref, history->snapshot->branches)
        if (g_str_equal(ref->name, unborn.name))
            found = ref;
    add_branch(arena, history, found, &BY_CONVENTION, "default branch");
}

bool merge_names_branch(const GraphCommit *merge, const char *branch)
{
    static const char *const FORMS[] = {"Merge branch '", "Merge remote-tracking branch 'origin/",
                                        "Merge remote-tracking branch 'upstream/"};
    const char *subject = merge->fact->subject;

    for (size_t i = 0; commit_is_merge(merge) && i < G_N_ELEMENTS(FORMS); i++)
        if (g_str_has_prefix(subject, FORMS[i]) &&
            g_str_has_prefix(subject + strlen(FORMS[i]), branch) &&
            subject[strlen(FORMS[i]) + strlen(branch)] == '\'')
            return true;
    return false;
}

/* After a release `stable` may be cut again, and then only the merges' subjects tell. */
static bool was_merged_into_default(const History *history, const Ref *ref)
{
    const GraphCommit *commit = history_commit(history, ref->sha);

    while (commit && !commit->step)
        commit = commit_first_parent(commit);
    if (commit && !commit->on_default_line)
        return true;
    FOR_EACH (const BranchCommit, placed, history->default_branch->commits)
        if (merge_names_branch(placed->commit, ref->name))
            return true;
    return false;
}

/* A branch that is a PR's head is on its way to another, whatever is merged into it first. */
static GHashTable *find_bases_of_backports(const History *history)
{
    GHashTable *bases = g_hash_table_new(g_str_hash, g_str_equal);

    FOR_EACH (const ReferenceFact, fact, history->snapshot->references) {
        const bool is_claim = fact->reference.kind == REFERENCE_BACKPORT &&
                              !fact->reference.tentative && !fact->from_sha;
        const Change *pull = is_claim ? history_pull(history, fact->from_pr) : NULL;

        if (pull && pull->pull->state != PULL_CLOSED)
            g_hash_table_add(bases, (void *)pull->pull->base);
    }
    FOR_EACH (const PullFact, pull, history->snapshot->pulls)
        if (!g_str_equal(pull->base, history->default_branch->name) &&
            !g_str_equal(pull->base, pull->head))
            g_hash_table_remove(bases, pull->head);
    return bases;
}

static const Branch *find_relative(const GPtrArray *branches, const char *name)
{
    FOR_EACH (const Branch, branch, branches)
        if (branches_are_one_family(branch->name, name))
            return branch;
    return NULL;
}

static void add_branches_in_use(Arena *arena, History *history)
{
    g_autoptr(GHashTable) requested = statements_find_branches(history);
    g_autoptr(GHashTable) bases = find_bases_of_backports(history);
    g_autoptr(GPtrArray) found = g_ptr_array_new(), rest = g_ptr_array_new();

    FOR_EACH (const Ref, ref, history->snapshot->branches) {
        const char *because = NULL;
        if (history_branch(history, ref->name) || branch_is_staging(ref->name))
            continue;

        if (g_hash_table_contains(requested, ref->name))
            because = "named by a request";
        else if (g_hash_table_contains(bases, ref->name))
            because = "backports go to it";
        else if (branch_may_be_line(ref->name) && was_merged_into_default(history, ref))
            because = "merged into the default branch";
        if (because)
            g_ptr_array_add(found, add_branch(arena, history, ref, &BY_CONVENTION, because));
        else
            g_ptr_array_add(rest, (void *)ref);
    }
    FOR_EACH (const Ref, ref, rest) {
        const Branch *relative = find_relative(found, ref->name);

        if (relative)
            add_branch(arena, history, ref, &BY_CONVENTION,
                       arena_printf(arena, "named like %s", relative->name));
    }
}

void branches_find(Arena *arena, History *history)
{
    const bool is_configured = array_length(history->policy->rules) > 0;

    add_default_branch(arena, history);
    FOR_EACH (const Ref, ref, history->snapshot->branches) {
        const BranchRule *rule = rule_for_branch(history->policy, ref->name);

        if (rule && !g_str_equal(ref->name, history->default_branch->name))
            add_branch(arena, history, ref, rule, is_configured ? rule->name : "usual name");
    }
    if (!is_configured)
        add_branches_in_use(arena, history);

    g_ptr_array_sort(history->branches, compare_highest_first);
    if (history->release_branches)
        g_ptr_array_sort(history->release_branches, compare_highest_first);
    for (guint i = 0; i < history->branches->len; i++)
        ((Branch *)array_at(history->branches, i))->rank = (int)i;
}
