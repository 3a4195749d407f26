/* Replays a release branch's changes in order, to see which took an earlier one out again, and
 * which put it back. */
#include "analysis/history/graph.h"
#include "analysis/reverts/replay.h"
#include "text/subject.h"

static bool is_titled_as_revert(const Change *change)
{
    g_autofree char *reverted = subject_reverted_key(change->title_key);

    FOR_EACH (const Named, named, change->names)
        if (named->reference->kind == REFERENCE_REVERT && named->reference->site == SITE_TITLE)
            return true;
    return reverted != NULL;
}

/* "Speed up the parser" says in passing that it reverts #20. Its patch must bear that out, as that
 * of a partial revert must. */
static Extent extent_said(const Change *revert, const Named *named)
{
    const bool is_in_passing = named->reference->site == SITE_BODY && !is_titled_as_revert(revert);

    return named->reference->partial || named_is_one_commit(named) || is_in_passing ? EXTENT_PART
                                                                                    : EXTENT_WHOLE;
}

static const BranchCommit *find_named_commit(const Named *named, const Branch *branch)
{
    const BranchCommit *placed = commit_on(named->commit, branch);
    const BranchChange *change = !placed && named->change ? change_on(named->change, branch) : NULL;

    return change ? change->last : placed;
}

static void revert_named_change(const Replay *replay, const BranchChange *revert,
                                const Named *named)
{
    const BranchCommit *target = find_named_commit(named, revert->branch);
    const Extent extent = extent_said(revert->change, named);

    if (!target || target->position >= revert->last->position)
        return;
    if (commit_is_merge(target->commit) && extent == EXTENT_WHOLE)
        undo_merge(replay, revert, target);
    else
        undo_change(replay, revert, target->change, extent);
}

/* A revert that was itself cherry-picked names the source, or its backport on another branch. */
static void revert_named_source(const Replay *replay, const BranchChange *revert,
                                const Named *named)
{
    const Change *target = named->change;

    if (!target || change_on(target, revert->branch))
        return;
    if (change_is_on_default(target)) {
        undo_source(replay, revert, target, extent_said(revert->change, named));
        return;
    }

    g_autoptr(GPtrArray) links =
        array_copy(links_of_backport(replay->links, change_at_home(target)));
    FOR_EACH (const Link, link, links)
        if (link_is_believed(link))
            undo_source(replay, revert, link->source, EXTENT_PART);
}

static void revert_by_title(const Replay *replay, const BranchChange *revert, GHashTable *by_title)
{
    g_autofree char *key = subject_reverted_key(revert->change->title_key);
    const BranchChange *earlier = key ? g_hash_table_lookup(by_title, key) : NULL;
    const GPtrArray *sources = earlier ? NULL : sources_titled(replay->index, key);

    undo_change(replay, revert, earlier, EXTENT_WHOLE);
    if (array_length(sources) == 1)
        undo_source(replay, revert, array_at(sources, 0), EXTENT_WHOLE);
}

/* #12 reverts #10 on `main`. The backport of #12 takes #10 out here, and so does the backport of a
 * newer line's revert. */
static void revert_as_elsewhere(const Replay *replay, const BranchChange *placed)
{
    g_autoptr(GPtrArray) reverted = g_ptr_array_new();

    FOR_EACH (const Link, link, links_of_backport(replay->links, placed))
        if (link->status == LINK_LANDED)
            FOR_EACH (const Change, source, source_fate(replay->reverts, link->source)->reverts)
                g_ptr_array_add(reverted, (void *)source);
    FOR_EACH (const Named, named, placed->change->names)
        if (named_is_claim(named) && named->change && named->change != placed->change)
            FOR_EACH (const Change, source,
                      backport_fate(replay->reverts, change_at_home(named->change))->undid)
                g_ptr_array_add(reverted, (void *)source);
    FOR_EACH (const Change, source, reverted) {
        undo_source(replay, placed, source, EXTENT_WHOLE);
        undo_own_link(replay, placed, source);
    }
}

static bool is_sure_backport(const Links *links, const BranchChange *placed)
{
    FOR_EACH (const Link, link, links_of_backport(links, placed))
        if (link->status <= LINK_OPEN && (link->claim || link->match >= MATCH_PART))
            return true;
    return false;
}

/* Of Change: those whose exact inverse it is. A backport has none: that would be the default
 * branch's work moving on. The caller owns the array alone. */
static GPtrArray *find_inverses(const Replay *replay, const BranchChange *placed)
{
    const Patch *patch = placed->change->patch;
    GPtrArray *inverses = g_ptr_array_new();

    if (!patch || is_sure_backport(replay->links, placed))
        return inverses;

    g_autoptr(GArray) found =
        patch_index_find(replay->index->patches, patch, DIRECTION_INVERSE, WHOLE_PERCENT);
    for (guint i = 0; i < found->len; i++) {
        const Change *other = g_array_index(found, IndexMatch, i).owner;
        const Overlap inverse = patch_overlap(other->patch, patch, DIRECTION_INVERSE);

        if (match_is_inverse(&inverse))
            g_ptr_array_add(inverses, (void *)other);
    }
    return inverses;
}

/* An exact inverse needs no word to be a revert. */
static void revert_by_content(const Replay *replay, const BranchChange *placed)
{
    g_autoptr(GPtrArray) inverses = find_inverses(replay, placed);

    FOR_EACH (const Change, earlier, inverses)
        if (!change_is_on_default(earlier))
            undo_change(replay, placed, change_on(earlier, placed->branch), EXTENT_WHOLE);
        else if (array_length(links_on_branch(replay->links, earlier, placed->branch)) ||
                 branch_inherits(replay->history, placed->branch, earlier))
            undo_source(replay, placed, earlier, EXTENT_PART);
}

/* Lines like those of a change that the branch has anyway are no backport of it. Nor is a revert
 * likely to be the backport of anything but a revert. */
static void settle_own_links(const Replay *replay, const BranchChange *placed)
{
    g_autoptr(GPtrArray) links = array_copy(links_of_backport(replay->links, placed));

    FOR_EACH (const Link, link, links) {
        const bool is_guess =
            (link->evidence > EVIDENCE_DECLARED || link->tentative) && !link->decision;
        const bool is_had_anyway =
            is_guess && !reverts_taken_out_by(replay->reverts, link->source, placed->branch) &&
            is_inherited_by_then(replay->history, placed, link->source);
        const bool is_mere_revert = link->status == LINK_LIKELY &&
                                    !is_titled_as_revert(link->source) &&
                                    (backport_fate(replay->reverts, placed)->is_revert ||
                                     is_titled_as_revert(placed->change));

        if (is_had_anyway || is_mere_revert)
            link_set_rule(replay->links, link, RULE_COUNT, NULL);
        else if (link->status == LINK_LANDED &&
                 reverts_taken_out_by(replay->reverts, link->source, placed->branch))
            pair_map_put(replay->reverts->taken_out, link->source, placed->branch, NULL);
    }
}

static void note_open_revert_of(const Replay *replay, const BranchChange *open,
                                const Change *target)
{
    const BranchChange *backport = target ? change_on(target, open->branch) : NULL;

    if (target && !backport)
        pair_map_put(replay->reverts->open_reverts, target, open->branch, open->change);
    FOR_EACH (const Link, link, links_of_backport(replay->links, backport))
        if (link->status == LINK_LANDED)
            pair_map_put(replay->reverts->open_reverts, link->source, open->branch, open->change);
}

/* An open PR takes nothing out yet, but whoever releases should know of it. */
static void note_open_revert(const Replay *replay, const BranchChange *open, GHashTable *by_title)
{
    g_autofree char *key = subject_reverted_key(open->change->title_key);
    const BranchChange *titled = key ? g_hash_table_lookup(by_title, key) : NULL;

    note_open_revert_of(replay, open, titled ? titled->change : NULL);
    FOR_EACH (const Named, named, open->change->names)
        if (named->reference->kind == REFERENCE_REVERT)
            note_open_revert_of(replay, open, named->change);
    FOR_EACH (const Link, link, links_of_backport(replay->links, open))
        FOR_EACH (const Change, source, source_fate(replay->reverts, link->source)->reverts)
            note_open_revert_of(replay, open, source);

    g_autoptr(GPtrArray) inverses = find_inverses(replay, open);
    FOR_EACH (const Change, earlier, inverses)
        note_open_revert_of(replay, open, earlier);
}

static void replay_change(const Replay *replay, const BranchChange *placed, GHashTable *by_title)
{
    FOR_EACH (const Named, named, placed->change->names)
        if (named->reference->kind == REFERENCE_REVERT)
            revert_named_change(replay, placed, named);
    if (!backport_fate(replay->reverts, placed)->is_revert)
        revert_by_title(replay, placed, by_title);
    FOR_EACH (const Named, named, placed->change->names)
        if (named->reference->kind == REFERENCE_REVERT)
            revert_named_source(replay, placed, named);
    revert_as_elsewhere(replay, placed);
    if (!backport_fate(replay->reverts, placed)->is_revert)
        revert_by_content(replay, placed);
    g_hash_table_insert(by_title, (void *)placed->change->title_key, (void *)placed);
}

void replay_release_branch(const Replay *replay, const Branch *branch)
{
    g_autoptr(GHashTable) by_title = g_hash_table_new(g_str_hash, g_str_equal); /* so far */

    FOR_EACH (const BranchChange, placed, branch->changes) {
        if (placed->change->is_merge)
            continue;
        if (placed->last)
            replay_change(replay, placed, by_title);
        else if (placed->state == CHANGE_OPEN)
            note_open_revert(replay, placed, by_title);
        settle_own_links(replay, placed);
    }
}
