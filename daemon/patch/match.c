#include "patch/match.h"

/* A part is weak evidence, so it must come no earlier than a hurried backport would. */
#define PART_EARLIEST (-2 * DAY)

enum {
    WHOLE_PERCENT = 60,
    TINY_LINES = 3,
    PART_MIN_LINES = 5,
    BULK_PERCENT = 3, /* a smaller share of a change may be there by chance, as in an import */
    INVERSE_PERCENT = 90,
    CHANCE_LINES = 2,
};

static bool at_least(guint part, guint percent, guint whole)
{
    return (guint64)part * 100 >= (guint64)whole * percent;
}

/* The rest may be in files that the branch lacks, or be tests and docs that did not apply. */
static bool is_telling_part(const Overlap *overlap)
{
    const guint shared = overlap->shared;

    if (!at_least(shared, BULK_PERCENT, overlap->change_lines))
        return false;
    if (overlap->shared_code >= TINY_LINES &&
        at_least(overlap->shared_code, WHOLE_PERCENT, overlap->code_lines))
        return true;
    /* More than half, since two different version bumps share exactly half their lines. */
    return shared >= PART_MIN_LINES && shared * 3 >= overlap->source_lines &&
           shared * 2 > overlap->comparable;
}

Match match_grade(const Overlap *overlap, Duration delay)
{
    const guint shared = overlap->shared;
    const bool half_of_change = at_least(shared, 50, overlap->change_lines);

    if (shared == 0 || delay < MATCH_EARLIEST)
        return MATCH_NONE;
    if (at_least(shared, WHOLE_PERCENT, overlap->source_lines))
        return shared >= TINY_LINES || half_of_change ? MATCH_WHOLE : MATCH_LIKELY;
    if (delay > MATCH_LATEST)
        return MATCH_NONE;
    if (delay >= PART_EARLIEST && is_telling_part(overlap))
        return MATCH_PART;
    if (at_least(shared, 25, overlap->source_lines) || (half_of_change && shared >= TINY_LINES))
        return MATCH_LIKELY;
    return MATCH_NONE;
}

bool match_is_piece(const Overlap *overlap, Duration delay)
{
    return overlap->shared * 2 > overlap->change_lines && delay >= MATCH_EARLIEST;
}

bool match_lacks_the_fix(const Overlap *overlap)
{
    return overlap->shared_code * 10 < overlap->code_lines;
}

bool match_stayed_behind(const Overlap *overlap)
{
    /* A line or two in a file that was changed anyway were more probably adapted. */
    if (overlap->code_lines < TINY_LINES && overlap->comparable > 0)
        return false;
    return match_lacks_the_fix(overlap);
}

bool match_backs_title(const Overlap *overlap, const Patch *source, const Patch *change)
{
    const guint smaller = MIN(overlap->source_lines, overlap->change_lines);
    const bool same_files = overlap->files > 0 && overlap->files_touched == overlap->files;

    if (overlap->shared > 0 && at_least(overlap->shared, 25, smaller))
        return true;
    return same_files && source->is_opaque && change->is_opaque;
}

bool match_is_disproved(const Overlap *overlap, const Patch *source, const Patch *change)
{
    const guint smaller = MIN(overlap->source_lines, overlap->change_lines);

    if (source->is_opaque && change->is_opaque)
        return false;
    if ((source->is_opaque || change->is_opaque) && overlap->files_touched > 0)
        return false;
    return overlap->shared == 0 ||
           (overlap->shared <= CHANCE_LINES && overlap->shared * 10 < smaller);
}

/* No less than this, since later work often deletes a backport's lines. */
bool match_is_inverse(const Overlap *inverse)
{
    return inverse->shared > 0 &&
           at_least(inverse->shared, INVERSE_PERCENT, inverse->source_lines) &&
           at_least(inverse->shared, INVERSE_PERCENT, inverse->change_lines);
}
