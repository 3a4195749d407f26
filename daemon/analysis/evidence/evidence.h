/* analysis/evidence/evidence.h: what was seen of each possible backport, and where. This stage only
 * collects: it weighs nothing against anything else. */
#pragma once
#include "analysis/history/history.h"
#include "model/link_rule.h"
#include "patch/patch_index.h"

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
    LinkRule rule; /* what the lines alone would make of it */
} LineEvidence;

typedef struct {
    Pair pair;
    LinkRule rule;  /* what the title makes of it where the lines fall short; else RULE_COUNT */
    bool is_timely; /* the backport did not land long before the source */
} TitleEvidence;

typedef struct {
    GPtrArray *claims, *lines, *titles;
    GPtrArray *indexed;      /* of BranchChange: the backports whose patch is known */
    const PatchIndex *index; /* of their patches, in that order */
    GPtrArray
        *unseen; /* of BranchChange: those that landed, and whose patch is cut off or failed */
} Evidence;

const Evidence *evidence_collect(Arena *arena, const History *history);

/* Whether the backport's title, or the subject of one of its commits, is the source's title. */
bool titles_agree(Pair pair);
