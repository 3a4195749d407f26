#include "analysis/security/fixes.h"

#include "analysis/history/graph.h"
#include "analysis/history/security_signs.h"
#include "analysis/thresholds.h"
#include "base/word_list.h"

typedef struct {
    Arena *arena;
    const History *history;
    const Reverts *reverts;
    SecurityFixes *fixes;
} Finder;

static SecurityFix *find(const SecurityFixes *fixes, const Change *change)
{
    return pair_map_get(fixes->by_change, change, NULL);
}

const SecurityFix *security_fix_of(const SecurityFixes *fixes, const Change *change)
{
    const SecurityFix *fix = find(fixes, change);

    return fix && !fix->is_candidate ? fix : NULL;
}

GPtrArray *change_stands_for(Arena *arena, const Reverts *reverts, const Change *change)
{
    GPtrArray *sources = NULL;

    if (!change_is_on_default(change) && !change_is_branchs_own(reverts->links, change))
        FOR_EACH (const Link, link, links_of_backport(reverts->links, change_at_home(change)))
            if (link->source->branch && (link_is_believed(link) || link_is_firm(link)) &&
                link->status != LINK_CONTRADICTED && link->status != LINK_REJECTED)
                arena_append(arena, &sources, link->source);
    if (!sources)
        arena_append(arena, &sources, change);
    return sources;
}

static SecurityFix *add_fix(const Finder *finder, const Change *change, const SecuritySign *sign)
{
    SecurityFix *fix = find(finder->fixes, change);

    if (!fix) {
        fix = ARENA_NEW(finder->arena, SecurityFix, .change = change);
        pair_map_put(finder->fixes->by_change, change, NULL, fix);
        arena_append(finder->arena, &finder->fixes->all, fix);
    }

    GString *ids = g_string_new(fix->ids);
    word_list_add(ids, sign->ids);
    fix->ids = arena_take_text(finder->arena, g_string_free(ids, !ids->len));
    fix->is_from_fork |= sign->is_from_fork;
    fix->is_candidate = change_is_update(change) || (!fix->ids && !fix->is_from_fork);
    return fix;
}

/* Whether the sign tells nothing new: one of `changes` is known to be that fix. */
static bool is_explained_by(const Finder *finder, const SecuritySign *sign,
                            const GPtrArray *changes)
{
    FOR_EACH (const Change, change, changes) {
        const SecurityFix *fix = find(finder->fixes, change);

        if (fix &&
            (sign->ids ? word_lists_meet(fix->ids, sign->ids) : fix->ids || fix->is_from_fork))
            return true;
    }
    return false;
}

/* A bundle says "Fixes CVE-…" of one of its sources: of that which is a fix anyway, if any is. */
static void weigh_backport(const Finder *finder, const SecuritySign *sign, const GPtrArray *sources)
{
    bool is_placed = false;

    if (sources->len > 1 && is_explained_by(finder, sign, sources))
        return;
    FOR_EACH (const Change, source, sources) {
        const SecurityFix *fix = security_fix_of(finder->fixes, source);

        if ((sources->len == 1 || !sign->ids || (fix && !fix->ids)) &&
            change_can_be_a_fix(finder->history, source)) {
            add_fix(finder, source, sign);
            is_placed = true;
        }
    }
    if (!is_placed)
        add_fix(finder, sign->change, sign)->is_candidate = true;
}

/* A merge that is no one change, as it holds a release or other merges, speaks of what it brought.
 */
static void weigh_merge(const Finder *finder, const SecuritySign *sign)
{
    const BranchCommit *merge = commit_on(sign->change->commit, sign->change->branch);
    GPtrArray *brought = NULL;

    for (int position = merge ? merge->first : 0; merge && position < merge->position; position++) {
        const Change *change = branch_commit_at(merge->branch, position)->commit->change;

        if (change && change_can_be_a_fix(finder->history, change))
            FOR_EACH (const Change, source,
                      change_stands_for(finder->arena, finder->reverts, change))
                arena_append(finder->arena, &brought, source);
    }
    if (is_explained_by(finder, sign, brought))
        return;
    FOR_EACH (const Change, change, brought)
        add_fix(finder, change, sign);
}

/* Those from private forks name no id, and are merged on one day. */
static bool is_copy(const SecurityFixes *fixes, const SecurityFix *own)
{
    FOR_EACH (const SecurityFix, fix, change_is_on_default(own->change) ? NULL : fixes->all)
        if (change_is_on_default(fix->change) && !fix->is_candidate &&
            (own->ids ? word_lists_meet(fix->ids, own->ids)
                      : ABS(fix->change->merged_at - own->change->merged_at) < EMBARGO_SLACK &&
                            patches_may_share_a_file(fix->change->patch, own->change->patch)))
            return true;
    return false;
}

const SecurityFixes *security_fixes_find(Arena *arena, const History *history,
                                         const Reverts *reverts)
{
    SecurityFixes *fixes = ARENA_NEW(arena, SecurityFixes, .by_change = pair_map_new(arena));
    const Finder finder = {arena, history, reverts, fixes};
    GPtrArray *backports = NULL, *merges = NULL;

    FOR_EACH (const SecuritySign, sign, history->security_signs) {
        const Change *change = sign->change;

        if (change->is_merge && change->branch)
            arena_append(arena, &merges, sign);
        else if (!change_can_be_a_fix(history, change))
            continue;
        else if (array_at(change_stands_for(arena, reverts, change), 0) != change)
            arena_append(arena, &backports, sign);
        else if (change->branch)
            add_fix(&finder, change, sign);
    }
    /* Anybody can open a PR, so only one that has landed says anything. */
    FOR_EACH (const SecuritySign, sign, backports)
        if (sign->change->branch)
            weigh_backport(&finder, sign, change_stands_for(arena, reverts, sign->change));
    FOR_EACH (const SecuritySign, sign, merges)
        weigh_merge(&finder, sign);
    FOR_EACH (SecurityFix, fix, fixes->all)
        fix->is_copy = is_copy(fixes, fix);
    return fixes;
}

/* The higher, the better it stands for an advisory's fix. */
static int weigh(const Reverts *reverts, const SecurityFix *fix)
{
    const Change *change = fix->change;
    const bool is_undone = change_is_on_default(change)
                               ? source_fate(reverts, change)->reverted_by != NULL
                               : backport_fate(reverts, change_at_home(change))->is_undone;

    return 4 * !fix->is_candidate + 2 * !is_undone + !fix->is_copy;
}

GPtrArray *security_fixes_for(Arena *arena, const SecurityFixes *fixes, const Reverts *reverts,
                              const char *id)
{
    GPtrArray *changes = NULL;
    int best = 0;

    FOR_EACH (const SecurityFix, fix, fixes->all)
        if (word_list_has(fix->ids, id))
            best = MAX(best, weigh(reverts, fix));
    FOR_EACH (const SecurityFix, fix, fixes->all)
        if (word_list_has(fix->ids, id) && weigh(reverts, fix) == best)
            arena_append(arena, &changes, fix->change);
    return changes;
}

bool security_fix_is_quiet(const History *history, const SecurityFixes *fixes, const Change *change)
{
    const SecurityFix *fix = find(fixes, change);

    FOR_EACH (const AdvisoryFact, advisory, fix ? history->snapshot->advisories : NULL)
        if (word_list_has(fix->ids, advisory->ghsa_id))
            return false;
    return fix && !history->snapshot->is_private;
}
