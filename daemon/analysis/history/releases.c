#include "analysis/history/releases.h"

#include <string.h>

#include "analysis/history/graph.h"
#include "analysis/history/series.h"
#include "text/rules.h"

static int compare_by_version(const void *a, const void *b)
{
    const Release *left = *(Release *const *)a, *right = *(Release *const *)b;
    const int by_version = version_compare(&left->version, &right->version);

    if (by_version || left->is_final != right->is_final)
        return by_version ? by_version : left->is_final - right->is_final;
    return strverscmp(left->ref->name, right->ref->name);
}

/* Ancestors come before their descendants, so the first tag to reach a commit is the nearest. */
static int compare_by_ancestry(const void *a, const void *b)
{
    const Release *left = *(Release *const *)a, *right = *(Release *const *)b;
    const int by_depth =
        (left->commit ? left->commit->depth : 0) - (right->commit ? right->commit->depth : 0);

    if (left->is_final != right->is_final)
        return left->is_final ? -1 : 1;
    return by_depth ? by_depth : compare_by_version(a, b);
}

/* Some projects tag a commit that is on no branch: the version bump on top of it. */
static const GraphCommit *find_commit_beneath(const Release *release)
{
    const GraphCommit *commit = release->commit;

    while (commit && !commit->on_branches)
        commit = commit_first_parent(commit);
    return commit;
}

/* v1.4.0 is often made on the default branch, just before 1.4.x is cut from it. */
static const Branch *find_branch(const History *history, const Release *release)
{
    const GraphCommit *commit = find_commit_beneath(release);
    const Branch *found = commit ? commit_home(commit) : NULL;

    if (!found || release_is_of_line(release, found))
        return found;
    FOR_EACH (const Branch, branch, history->release_branches)
        if (release_is_of_line(release, branch) &&
            (commit_on(commit, branch) || (commit->step && commit->step <= branch->reach)))
            return branch;
    return release_fits(history, release, found, commit) ? found : NULL;
}

/* 1.4.x is tagged v1.4.2 and then merged into 1.5.x. The fixes that this brings to 1.5.x are not
 * released there until v1.5.1. */
static bool was_merged_in(const Release *release, const Branch *branch)
{
    const BranchCommit *placed = commit_on(release->commit, branch);

    return placed && placed->merge != placed && release->branch != branch &&
           !release_is_of_line(release, branch);
}

/* Names the release on its ancestors that have none yet. */
static void mark_ancestors(const Release *release, const Branch *branch, GHashTable *visited)
{
    const bool own_commits_only = was_merged_in(release, branch);
    g_autoptr(GPtrArray) stack = g_ptr_array_new();

    g_ptr_array_add(stack, (void *)release->commit);
    while (stack->len) {
        const GraphCommit *commit = g_ptr_array_steal_index_fast(stack, stack->len - 1);
        BranchCommit *placed = (BranchCommit *)commit_on(commit, branch);

        if (!commit || (!placed && commit->step) || !g_hash_table_add(visited, (void *)commit))
            continue;
        if (placed && !placed->tag && (!own_commits_only || commit_home(commit) == branch))
            placed->tag = release->ref->name;
        for (guint i = 0; i < commit->n_parents; i++)
            g_ptr_array_add(stack, (void *)commit->parents[i]);
    }
}

/* A tag of the default branch may hold a release branch's commits by a merge, and does not release
 * that branch. */
static void mark_commits(const GPtrArray *by_ancestry, const Branch *branch)
{
    g_autoptr(GHashTable) visited = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) visited_by_merged = g_hash_table_new(NULL, NULL);

    FOR_EACH (const Release, release, by_ancestry)
        if (release->branch && release_is_in_series(release, branch) &&
            (branch->is_default || release->branch == branch ||
             release_is_of_line(release, branch) || commit_on(release->commit, branch)))
            mark_ancestors(release, branch,
                           was_merged_in(release, branch) ? visited_by_merged : visited);
}

/* #20 prepares 1.4.2. Its own commit is tagged, and then merged or squashed: that is in 1.4.2 too,
 * and not in the next release. */
static void mark_release_pulls(const History *history, const GPtrArray *by_ancestry)
{
    g_autoptr(GHashTable) tags = g_hash_table_new(g_str_hash, g_str_equal);

    FOR_EACH (const Release, release, by_ancestry)
        if (!g_hash_table_contains(tags, release->ref->sha) &&
            (release->branch || !find_commit_beneath(release)))
            g_hash_table_insert(tags, release->ref->sha, (void *)release);
    FOR_EACH (const Change, pull, history->pulls) {
        const Release *release = g_hash_table_lookup(tags, pull->pull->head_sha);
        BranchCommit *last = (BranchCommit *)commit_on(pull->commit, pull->branch);

        if (release && last && !pull->is_merge && (release->is_final || !last->tag) &&
            release_is_in_series(release, pull->branch) &&
            release_fits(history, release, pull->branch, pull->commit))
            last->tag = release->ref->name;
    }
}

/* Those that the config lists are one series. */
static GPtrArray *list_tags(Arena *arena, const History *history)
{
    char *const *globs = history->policy->tags;
    GPtrArray *tags = NULL;

    FOR_EACH (const Ref, ref, history->snapshot->tags) {
        const Version version = version_of_tag(ref->name);

        if (version.n_parts && (!globs || globs_match(globs, ref->name)))
            arena_append(
                arena, &tags,
                ARENA_NEW(arena, Release, .ref = ref, .commit = history_commit(history, ref->sha),
                          .version = version, .is_final = !version_tag_is_prerelease(ref->name),
                          .series = globs ? ""
                                          : arena_take_text(
                                                arena, version_series(&version,
                                                                      history->snapshot->name))));
    }
    return tags;
}

void releases_find(Arena *arena, History *history)
{
    history->releases = list_tags(arena, history);
    series_find(history, history->releases);
    FOR_EACH (Release, release, history->releases) {
        graph_measure(release->commit);
        release->branch = find_branch(history, release);
    }
    if (!history->releases)
        return;

    g_ptr_array_sort(history->releases, compare_by_ancestry);
    FOR_EACH (const Branch, branch, history->branches)
        mark_commits(history->releases, branch);
    mark_release_pulls(history, history->releases);

    g_ptr_array_sort(history->releases, compare_by_version);
    FOR_EACH (const Release, release, history->releases)
        if (release->branch)
            arena_append(arena, &((Branch *)release->branch)->releases, release);
}
