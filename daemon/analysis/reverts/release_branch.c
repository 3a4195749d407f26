/* The undo_ functions say what a revert does to the links and sources that it hits, and the revert_
 * functions find what it hits. Their revert has landed, and the branch's earlier changes are
 * settled. */
#include "analysis/reverts/release_branch.h"

#include "analysis/history/graph.h"
#include "text/subject.h"

typedef enum {
    EXTENT_WHOLE, /* the words name all of it */
    EXTENT_PART,  /* they name one of its commits, or say "partly" */
} Extent;

static bool is_inherited_by_then(const BranchChange *placed, const Change *source)
{
    const int position = branch_inherits_at(placed->branch, source);

    return position != NOT_INHERITED && (!placed->last || position <= placed->last->position);
}

static guint count_shared(const Patch *source, const Patch *change, Direction direction)
{
    return patch_overlap(source, change, direction).shared;
}

/* A binary file, or one whose patch GitHub withholds, has no lines that could be seen to go. */
static bool hides_what_it_undoes(const Patch *revert, const Patch *source)
{
    for (guint i = 0; i < source->n_files; i++) {
        const PatchFile *file = &source->files[i], *partner;

        if (!file->is_by_a_tool &&
            patch_find_partners(source, file, revert, DIRECTION_INVERSE, &partner) &&
            !(file->print->visible && partner->print->visible))
            return true;
    }
    return revert->is_cut_off;
}

/* Whether the reverts so far remove half of what came of the source, or of its code. `link` is
 * NULL for an inherited source. Where the patches cannot tell, the words do: passing a reverted fix
 * as done is the worse error. */
static bool removes_half(const Replay *replay, const BranchChange *revert, const Change *source,
                         const Link *link, Extent said)
{
    const Patch *patch = source->patch;
    const Patch *brought =
        link && link->backport->change->patch ? link->backport->change->patch : patch;

    if (!patch || !revert->change->patch || hides_what_it_undoes(revert->change->patch, patch))
        return true;

    const Overlap arrived = patch_overlap(patch, brought, DIRECTION_SAME);
    g_autoptr(Coverage) coverage = coverage_new(patch);
    if (!coverage_add(coverage, revert->change->patch, DIRECTION_INVERSE))
        return said == EXTENT_WHOLE || arrived.shared == 0;
    if (link)
        pair_map_append(replay->undoings, link, NULL, revert);
    FOR_EACH (const BranchChange, earlier, pair_map_get(replay->undoings, link, NULL))
        if (!backport_fate(replay->reverts, earlier)->is_undone)
            coverage_add(coverage, earlier->change->patch, DIRECTION_INVERSE);

    const Overlap undone = coverage_overlap(coverage);
    return undone.shared * 2 >= arrived.shared ||
           (undone.shared_code > 0 && undone.shared_code * 2 >= arrived.shared_code);
}

static bool puts_back(const Replay *replay, const BranchChange *placed, const Change *source)
{
    const Link *link = links_find(replay->links, source, placed);
    const Patch *patch = source->patch, *own = placed->change->patch;

    if (link && link->restores)
        return true;
    return patch && patch->shows_lines && own &&
           count_shared(patch, own, DIRECTION_SAME) > count_shared(patch, own, DIRECTION_INVERSE);
}

/* #21 reverts a bad backport of #10 and picks #10 again, which leaves little in its patch. */
static bool picks_again(const Link *own)
{
    const Patch *patch = own->source->patch, *net = own->backport->change->patch;

    return own->evidence == EVIDENCE_TRAILER && patch && patch->shows_lines && net &&
           count_shared(patch, net, DIRECTION_INVERSE) * 2 < patch->n_lines;
}

/* For a bundle that has both a source and its revert. */
static void undo_own_link(const Replay *replay, const BranchChange *bundle, const Change *source)
{
    const Link *own = links_find(replay->links, source, bundle);

    if (own && !own->decision && !puts_back(replay, bundle, source))
        link_set_rule(replay->links, own, RULE_COUNT, NULL);
}

static void take_out(const Replay *replay, const BranchChange *revert, const Change *source)
{
    const Link *own = links_find(replay->links, source, revert);
    BackportFate *fate = replay_backport_fate(replay, revert);

    /* `Revert "Backport #10"` repeats the words of what it takes out. */
    if (own && !picks_again(own))
        undo_own_link(replay, revert, source);
    pair_map_put(replay->reverts->taken_out, source, revert->branch, revert->change);
    if (!array_has(fate->undid, source))
        arena_append(replay->arena, &fate->undid, source);
}

/* #10 is picked to 1.4.x and to 1.5.x, and 1.4.x is then merged into 1.5.x. Git makes one of the
 * two copies, so a later revert of either takes out both. */
static void undo_merged_copies(const Replay *replay, const BranchChange *revert, const Link *link)
{
    const BranchChange *undone = link->backport;

    if (link->match != MATCH_WHOLE || undone->last->merge == revert->last->merge)
        return;
    FOR_EACH (const Link, copy, links_on_branch(replay->links, link->source, revert->branch))
        if (copy->status == LINK_LANDED && copy->match == MATCH_WHOLE &&
            copy->backport->change->branch != undone->change->branch &&
            branch_change_precedes(copy->backport, revert))
            link_set_rule(replay->links, copy, RULE_REVERTED, revert->change);
}

static void undo_link(const Replay *replay, const BranchChange *revert, const Link *link)
{
    /* Lines that came and went before the source was merged were never its backport. */
    const bool was_coincidence = link->evidence > EVIDENCE_DECLARED && !link->decision &&
                                 link->backport->at < link->source->merged_at;

    if (link->status == LINK_LIKELY || (link->status == LINK_LANDED && was_coincidence)) {
        link_set_rule(replay->links, link, RULE_COUNT, NULL);
    } else if (link->status == LINK_LANDED) {
        link_set_rule(replay->links, link, RULE_REVERTED, revert->change);
        undo_merged_copies(replay, revert, link);
        take_out(replay, revert, link->source);
    }
}

/* #21 reverted the backport of #10, and #22 reverts #21. Taking back a part of #21 puts back only
 * that part. */
static void restore(const Replay *replay, const BranchChange *placed, const BranchChange *revert)
{
    const Patch *own = placed->change->patch, *undone = revert->change->patch;

    FOR_EACH (const Change, source, backport_fate(replay->reverts, revert)->undid) {
        const Link *known = links_find(replay->links, source, placed);
        if ((known && known->decision) ||
            (source->patch && own && undone &&
             count_shared(source->patch, own, DIRECTION_SAME) * 2 <
                 count_shared(source->patch, undone, DIRECTION_INVERSE)))
            continue;

        Link *link = links_add(replay->links, (Pair){source, placed}, EVIDENCE_DECLARED);
        link->restores = revert->change;
        link_set_rule(replay->links, link, RULE_RESTORED, revert->change);
    }
}

/* How much of an earlier change a revert of it really takes out. */
static Extent true_extent(const Change *revert, const Change *earlier, Extent said)
{
    if (!revert->patch || !earlier->patch)
        return said;

    const Overlap inverse = patch_overlap(earlier->patch, revert->patch, DIRECTION_INVERSE);
    if (inverse.shared == 0)
        return said;
    return match_is_inverse(&inverse) || inverse.shared == inverse.source_lines ? EXTENT_WHOLE
                                                                                : EXTENT_PART;
}

/* Accepts NULL. If `earlier` was a revert itself, this puts back what it took out. */
static void undo_change(const Replay *replay, const BranchChange *revert,
                        const BranchChange *earlier, Extent said)
{
    if (!earlier || !branch_change_precedes(earlier, revert))
        return;

    const Extent extent = true_extent(revert->change, earlier->change, said);
    replay_backport_fate(replay, revert)->is_revert = true;
    replay_backport_fate(replay, earlier)->is_undone |= extent == EXTENT_WHOLE;
    restore(replay, revert, earlier);
    /* #20 is made on 1.4.x, merged into 1.5.x, and reverted there alone. */
    if (extent == EXTENT_WHOLE && earlier->change->branch != earlier->branch &&
        revert->change->branch == revert->branch &&
        change_is_branchs_own(replay->links, earlier->change))
        take_out(replay, revert, earlier->change);

    g_autoptr(GPtrArray) links = array_copy(links_of_backport(replay->links, earlier));
    FOR_EACH (const Link, link, links)
        if (extent == EXTENT_WHOLE || removes_half(replay, revert, link->source, link, extent))
            undo_link(replay, revert, link);
}

/* A source, however the branch came by it. */
static void undo_source(const Replay *replay, const BranchChange *revert, const Change *source,
                        Extent said)
{
    replay_backport_fate(replay, revert)->is_revert = true;
    /* Of two backports of #10, the revert of one leaves the other, though its title names #10. */
    if (array_has(backport_fate(replay->reverts, revert)->undid, source) ||
        puts_back(replay, revert, source))
        return;
    if (is_inherited_by_then(revert, source) && removes_half(replay, revert, source, NULL, said))
        take_out(replay, revert, source);

    g_autoptr(GPtrArray) links = array_copy(links_on_branch(replay->links, source, revert->branch));
    FOR_EACH (const Link, link, links)
        if (branch_change_precedes(link->backport, revert) &&
            removes_half(replay, revert, source, link, said))
            undo_link(replay, revert, link);
}

/* All that a merge brought, from the default branch too. */
static void undo_merge(const Replay *replay, const BranchChange *revert, const BranchCommit *merge)
{
    const Branch *branch = revert->branch;

    for (int position = merge->position; position >= merge->first; position--) {
        const BranchCommit *placed = branch_commit_at(branch, position);

        if (placed->change && placed->change->last == placed)
            undo_change(replay, revert, placed->change, EXTENT_WHOLE);
    }
    if (!merge_extends_reach(merge))
        return;
    FOR_EACH (const Change, source, replay->history->sources) {
        const int position = branch_inherits_at(branch, source);

        if (position >= merge->first && position <= merge->position)
            take_out(replay, revert, source);
    }
}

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
                 branch_inherits(placed->branch, earlier))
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
            is_inherited_by_then(placed, link->source);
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
