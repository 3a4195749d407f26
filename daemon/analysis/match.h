/* analysis/match.h: what an overlap between a source and a change means. */
#pragma once
#include "analysis/thresholds.h"
#include "patch/overlap.h"

typedef enum {
    MATCH_NONE,
    MATCH_LIKELY,
    MATCH_PART,
    MATCH_WHOLE,
} Match;

bool share_is_at_least(guint part, guint percent, guint whole);

/* The overlap, without the removed lines of a file whose added lines differ: 1.2.0 -> 1.5.0 and
 * 1.2.0 -> 1.4.0 remove the same line. */
Overlap match_proven_overlap(const Patch *source, const Patch *change);

/* The source only updates dependencies, and the change leaves one at another version, or updates
 * another module's. */
bool match_is_other_update(const Patch *source, const Patch *change);

/* By content alone. `delay` runs from the source's merge to the change's. */
Match match_grade(const Overlap *overlap, Duration delay);

/* Most of the change is lines of the source: it may be one of several commits that carry it. */
bool match_is_piece(const Overlap *overlap, Duration delay);

/* Enough to confirm an equal title. */
bool match_backs_title(const Overlap *overlap, const Patch *source, const Patch *change);

/* Both patches are known, and have no more in common than any two might. Accepts NULL. */
bool patches_disagree(const Patch *source, const Patch *change);

/* For an overlap in DIRECTION_INVERSE: the change undoes the source, and does little else. */
bool match_is_inverse(const Overlap *inverse);
