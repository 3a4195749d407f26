/* analysis/evidence/evidence.h: what was seen of each possible backport, and where. This stage only
 * collects: it weighs nothing against anything else. */
#pragma once
#include "analysis/evidence/index.h"

/* The two sides of a possible link. The source may prove to be a backport itself. */
typedef struct {
    const Change *source;
    const BranchChange *backport;
} Pair;

/* One side says that they are the same change. */
typedef struct {
    Pair pair;
    const Named *named;
    bool is_by_source; /* "Forward-port of #20" */
} ClaimEvidence;

typedef struct {
    Pair pair;
    Match match;
    bool is_other_update; /* both update dependencies, and not alike */
    bool is_elsewhere;    /* most of the shared lines are at another path */
} LineEvidence;

/* What the patches add to an equal title. */
typedef enum {
    SUPPORT_NONE,
    SUPPORT_FILES,
    SUPPORT_LINES,
} TitleSupport;

typedef struct {
    Pair pair;
    TitleSupport support;
    bool is_timely; /* the backport did not land long before the source */
    /* The commit with that subject, of a side that has several; else NULL. */
    const GraphCommit *source_commit, *backport_commit;
} TitleEvidence;

typedef struct {
    GPtrArray *claims, *lines, *titles;
    GPtrArray *unseen; /* of BranchChange: landed, with a patch that is cut off or failed */
} Evidence;

const Evidence *evidence_collect(Arena *arena, const History *history, const ChangeIndex *index);

/* Whether the backport's title, or the subject of one of its commits, is the source's title. */
bool titles_agree(Pair pair);
