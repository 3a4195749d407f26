/* Backports that landed and were never reverted, and whose fix is not on the branch all the same.
 */
#include "analysis/history/graph.h"
#include "analysis/reverts/replay.h"
#include "patch/fingerprint.h"

static bool file_has(const Patch *patch, const char *path, LineHash line)
{
    const PatchFile *file = patch ? patch_find_path(patch, path) : NULL;

    return file && patch_file_has(file, line);
}

static bool is_removed_later(const BranchChange *backport, const char *path, LineHash added)
{
    FOR_EACH (const BranchChange, later, backport->branch->changes)
        if (branch_change_precedes(backport, later) &&
            file_has(later->change->patch, path, added ^ LINE_ADDED))
            return true;
    return false;
}

/* #20 is merged with "<<<<<<< HEAD" in a file of #10, and no later change removes that line. */
static bool left_conflict_markers(const Link *link)
{
    const Patch *brought = link->backport->change->patch, *source = link->source->patch;
    const LineHash marker = line_hash_of_conflict();
    const PatchFile *unused;

    for (guint i = 0; brought && i < brought->n_files; i++) {
        const PatchFile *file = &brought->files[i];
        const char *path = file->print->path;

        if (patch_file_has(file, marker) && !file_has(source, path, marker) &&
            (!source || patch_find_name(source, file->name, &unused)) &&
            !is_removed_later(link->backport, path, marker))
            return true;
    }
    return false;
}

/* #21 reverts the code of #10. The tests that came in #20 no longer show that it is there. */
static bool has_only_tests_left(const Replay *replay, const Link *link)
{
    const Branch *branch = link->backport->branch;

    if (!link->source->patch || !reverts_taken_out_by(replay->reverts, link->source, branch))
        return false;

    g_autoptr(Coverage) coverage = coverage_new(link->source->patch);
    FOR_EACH (const Link, other, links_on_branch(replay->links, link->source, branch))
        if (other->status == LINK_LANDED)
            coverage_add(coverage, other->backport->change->patch, DIRECTION_SAME);

    const Overlap left = coverage_overlap(coverage);
    return match_lacks_the_fix(&left);
}

static bool has_anywhere(const Patch *patch, LineHash line)
{
    for (guint i = 0; i < patch->n_files; i++)
        if (patch_file_has(&patch->files[i], line))
            return true;
    return false;
}

static bool adds_code(const Patch *patch)
{
    for (const PatchFile *file = patch->files; file < patch->files + patch->n_files; file++)
        for (guint i = 0; file->kind == PATH_CODE && i < file->n_lines; i++)
            if (file->lines[i] & LINE_ADDED)
                return true;
    return false;
}

typedef struct {
    guint lines, undone;
} LineCounts;

/* The lines of code that the source added, or else those that it removed, through `brought` if
 * given; and how many of those `later` undoes, other than by moving them. */
static LineCounts count_undone(const Patch *source, const Patch *brought, const Patch *later)
{
    const LineHash sign = adds_code(source) ? LINE_ADDED : 0;
    LineCounts counts = {0};

    for (const PatchFile *file = source->files; file < source->files + source->n_files; file++)
        for (guint i = 0; file->kind == PATH_CODE && i < file->n_lines; i++) {
            const LineHash line = file->lines[i];
            const char *path = file->print->path;
            if ((line & LINE_ADDED) != sign || (brought && !file_has(brought, path, line)))
                continue;

            counts.lines++;
            counts.undone += file_has(later, path, line ^ LINE_ADDED) && !has_anywhere(later, line);
        }
    return counts;
}

/* Whether the default branch is seen to have dropped those lines too, or may have: the later
 * change is a backport of something whose patch is not known. */
static bool default_branch_moved_on(const Replay *replay, const Change *source,
                                    const BranchChange *later)
{
    guint undone = 0, lines = 0;

    FOR_EACH (const Link, link, links_of_backport(replay->links, later))
        if (link_is_believed(link) && (!link->source->patch || link->source->patch->is_opaque))
            return true;
    FOR_EACH (const Change, other, replay->history->sources)
        if (other->patch && source_precedes(source, other)) {
            const LineCounts counts = count_undone(source->patch, NULL, other->patch);

            lines = counts.lines;
            undone += counts.undone;
        }
    return undone > 0 && undone * 2 >= lines;
}

/* A line or two may be edited again by any later work. Only putting back what they replaced shows
 * that they were lost. */
static bool puts_old_code_back(const Patch *source, const Patch *later, LineCounts counts)
{
    const Overlap inverse = patch_overlap(source, later, DIRECTION_INVERSE);

    return counts.undone && inverse.code_lines > counts.lines &&
           inverse.shared_code == inverse.code_lines;
}

/* #20 brings #10. #21 brings #11, and in settling a conflict deletes every line that #10 added,
 * which #11 itself does not. */
static const Change *find_overwriter(const Replay *replay, const Link *link)
{
    const Change *source = link->source;
    const Patch *brought = link->backport->change->patch;

    if (!brought || !change_is_on_default(source))
        return NULL;
    FOR_EACH (const BranchChange, later, pair_map_get(replay->undone_by, source, NULL)) {
        const BackportFate *fate = backport_fate(replay->reverts, later);
        if (later->branch != link->backport->branch ||
            !branch_change_precedes(link->backport, later) || fate->is_undone ||
            array_has(fate->undid, source) || links_find(replay->links, source, later))
            continue;

        const LineCounts counts = count_undone(source->patch, brought, later->change->patch);
        if ((counts.undone >= TINY_LINES ||
             puts_old_code_back(source->patch, later->change->patch, counts)) &&
            share_is_at_least(counts.undone, INVERSE_PERCENT, counts.lines) &&
            !default_branch_moved_on(replay, source, later))
            return later->change;
    }
    return NULL;
}

void replay_lost_lines(const Replay *replay)
{
    FOR_EACH (const Link, link, links_all(replay->links)) {
        const Branch *branch = link->backport->branch;
        if (link->status != LINK_LANDED || link->decision)
            continue;

        const Change *overwriter = find_overwriter(replay, link);
        if (left_conflict_markers(link))
            link_set_rule(replay->links, link, RULE_CONFLICT_MARKERS, NULL);
        else if (branch_merged_without_lines(replay->history, branch, link->backport->change))
            link_set_rule(replay->links, link, RULE_MERGED_WITHOUT_LINES, NULL);
        else if (has_only_tests_left(replay, link))
            link_set_rule(replay->links, link, RULE_FIX_REVERTED,
                          reverts_taken_out_by(replay->reverts, link->source, branch));
        else if (overwriter)
            link_set_rule(replay->links, link, RULE_OVERWRITTEN, overwriter);
    }
}
