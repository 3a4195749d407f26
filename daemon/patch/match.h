/* patch/match.h: what an overlap between a source and a change means. All thresholds are here. */
#pragma once
#include "base/timestamp.h"
#include "patch/patch.h"

/* How long before its source a backport may land, and how long after it a weak match counts. */
#define MATCH_EARLIEST (-14 * DAY)
#define MATCH_LATEST (60 * DAY)

typedef enum {
    MATCH_NONE,
    MATCH_LIKELY,
    MATCH_PART,
    MATCH_WHOLE,
} Match;

/* By content alone. `delay` runs from the source's merge to the change's. */
Match match_grade(const Overlap *overlap, Duration delay);

/* Most of the change is lines of the source: it may be one of several commits that carry it. */
bool match_is_piece(const Overlap *overlap, Duration delay);

/* The source changes code, and next to none of that is there. */
bool match_lacks_the_fix(const Overlap *overlap);

/* The same for one commit of a source. */
bool match_stayed_behind(const Overlap *overlap);

/* Enough to confirm an equal title. */
bool match_backs_title(const Overlap *overlap, const Patch *source, const Patch *change);

/* The patches were seen, and have no more in common than any two might. */
bool match_is_disproved(const Overlap *overlap, const Patch *source, const Patch *change);

/* For an overlap in DIRECTION_INVERSE: the change undoes the source, and does little else. */
bool match_is_inverse(const Overlap *inverse);
