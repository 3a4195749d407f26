#include "analysis/presence/doubts.h"

#include "analysis/history/graph.h"
#include "patch/fingerprint.h"

typedef bool Doubt(const TallyInputs *in, const Presence *presence);

bool presence_is_vouched_for(const Presence *presence, const Step *loss)
{
    FOR_EACH (const Link, link, presence->carriers)
        if (link->decision && (!loss || loss->commit->at <= link->decision->decided_at))
            return true;
    return false;
}

static bool most_has_gone(G_GNUC_UNUSED const TallyInputs *in, const Presence *presence)
{
    const Tally *lines = &presence->lines;

    return lines->lost * 2 > lines->came + lines->stood_in;
}

static bool was_reverted(const TallyInputs *in, const Presence *presence)
{
    const Step *loss = presence->lines.removed_by;

    return most_has_gone(in, presence) && backport_fate(in->reverts, loss->placed)->is_revert;
}

bool presence_was_coincidence(const TallyInputs *in, const Presence *presence)
{
    const Link *link = presence->link;

    return link && !link->claim && !link->decision && most_has_gone(in, presence) &&
           link->backport->at < presence->source->merged_at;
}

static bool has_marker(const PatchFile *file, LineHash sign)
{
    return file && patch_file_has(file, (line_hash_of_conflict() & ~LINE_ADDED) | sign);
}

static bool keeps_marker(Edits later)
{
    FOR_EACH_EDIT (edit, later)
        if (has_marker(edit->file, 0))
            return false;
    return true;
}

bool step_leaves_markers(const TallyInputs *in, const Presence *presence, const Step *step)
{
    const Patch *source = presence->source->patch;
    const PatchFile *unused;

    for (guint i = 0; step && i < step->patch->n_files; i++) {
        const PatchFile *file = &step->patch->files[i];
        const char *path = file->print->path;

        if (has_marker(file, LINE_ADDED) &&
            keeps_marker(edits_after(timeline_edits(in->timeline, presence->branch, path),
                                     step->position)) &&
            (!source || (patch_find_name(source, file->name, &unused) &&
                         !has_marker(patch_find_path(source, path), LINE_ADDED))))
            return true;
    }
    return false;
}

static bool left_conflict_markers(const TallyInputs *in, const Presence *presence)
{
    FOR_EACH (const Link, link, presence->carriers)
        if (step_leaves_markers(in, presence, timeline_step(in->timeline, link->backport)))
            return true;
    return step_leaves_markers(in, presence, timeline_merge(in->timeline, presence->merge));
}

/* #20 has over 3,000 files, and those of #10 are not among the ones that GitHub lists. */
static bool is_cut_off(G_GNUC_UNUSED const TallyInputs *in, const Presence *presence)
{
    const Change *source = presence->source;
    const bool is_seen =
        presence->fidelity != FIDELITY_COUNT && !presence->lines.lacking && presence->lines.came;

    FOR_EACH (const Link, link, presence->carriers) {
        const Patch *brought = link->backport->change->patch;

        if (brought && (!brought->is_cut_off || is_seen || link->match >= MATCH_PART))
            return source->patch_failed || (source->patch && source->patch->is_cut_off);
    }
    return presence->carriers != NULL &&
           (source->patch_failed || presence->link->backport->change->patch ||
            presence->link->backport->change->patch_failed);
}

/* A change to the build and its CI has come if its CI has. */
static bool is_of_the_build(const Patch *source, const Link *link)
{
    if (patch_has_kind(source, PATH_CODE))
        return false;

    const Overlap overlap = patch_overlap(source, link->backport->change->patch, DIRECTION_SAME);
    return share_is_at_least(overlap.shared_code, LIKELY_PERCENT, overlap.code_lines);
}

/* Other lines in its place count only where something names the source. */
static bool came_less_than(const Presence *presence, guint percent)
{
    const Tally *lines = &presence->lines;
    bool is_named = presence->merge != NULL;

    FOR_EACH (const Link, link, presence->carriers) {
        if (link->said_partial)
            return false;
        is_named |= link_names_source(link);
    }
    return !share_is_at_least(lines->came + (is_named ? lines->stood_in : 0), percent,
                              lines->code) &&
           !(presence->link && is_of_the_build(lines->patch, presence->link));
}

static bool hardly_came(G_GNUC_UNUSED const TallyInputs *in, const Presence *presence)
{
    return came_less_than(presence, FIX_PERCENT);
}

/* 1.4.x has #20, and is merged into 1.5.x with `-s ours`. Where lines are merged up every week, a
 * release shows that whoever merged meant it. */
static bool was_dropped_in_merge(const TallyInputs *in, const Presence *presence)
{
    const BranchCommit *merge =
        presence->link ? presence->link->backport->last->merge : presence->merge;

    return hardly_came(in, presence) && timeline_merge(in->timeline, merge) &&
           !presence->was_released_so;
}

/* #20 has the 50 lines of tests of #10, and not its 5 lines of code. */
static bool has_only_its_tests(const TallyInputs *in, const Presence *presence)
{
    return presence->link && !presence->link->claim && hardly_came(in, presence);
}

/* #20 names #10, and only adds its changelog entry. */
static bool has_no_code(G_GNUC_UNUSED const TallyInputs *in, const Presence *presence)
{
    const Patch *source = presence->lines.patch;

    FOR_EACH (const Link, link, presence->carriers)
        if (link->said_partial || !link->backport->change->patch ||
            link->backport->change->patch->has_code)
            return false;
    return presence->carriers && source && source->has_code && !presence->lines.came;
}

/* "Release 1.4.1" lists #10 and #11. It has #11, which shares a few lines with #10. */
static bool is_only_listed(const TallyInputs *in, const Presence *presence)
{
    const Link *link = presence->link;

    return link && link_is_only_listed(link) && came_less_than(presence, LIKELY_PERCENT) &&
           (change_is_chore(link->backport->change) ||
            array_length(links_of_backport(in->reverts->links, link->backport)) > 1);
}

static bool has_few_lines(const TallyInputs *in, const Presence *presence)
{
    return presence->link && hardly_came(in, presence);
}

/* #20 names #10 and changes another file. The faulty lines are still there to be mended. */
static bool still_applies(G_GNUC_UNUSED const TallyInputs *in, const Presence *presence)
{
    return presence->trial == TRIAL_CLEAN && presence->link && !presence->link->said_partial &&
           presence_is_mostly_unlike(presence);
}

static const struct {
    Doubt *holds;
    LinkRule rule;
} DOUBTS[] = {
    {was_reverted, RULE_REVERTED},
    {most_has_gone, RULE_OVERWRITTEN},
    {left_conflict_markers, RULE_CONFLICT_MARKERS},
    {is_cut_off, RULE_CUT_OFF},
    {was_dropped_in_merge, RULE_MERGED_WITHOUT_LINES},
    {has_only_its_tests, RULE_TESTS_ALONE},
    {has_no_code, RULE_NO_CODE},
    {is_only_listed, RULE_EXPLAINED_WITHOUT},
    {has_few_lines, RULE_FEW_LINES},
    {still_applies, RULE_STILL_APPLIES},
};

LinkRule presence_find_doubt(const TallyInputs *in, const Presence *presence)
{
    if (presence_is_vouched_for(presence, presence->lines.removed_by))
        return RULE_COUNT;
    for (size_t i = 0; i < G_N_ELEMENTS(DOUBTS); i++)
        if (DOUBTS[i].holds(in, presence))
            return DOUBTS[i].rule;
    return RULE_COUNT;
}
