/* analysis/reverts/fates.h: what became of changes after they landed: which were taken out again,
 * on the default branch or on a release branch, and which were put back. */
#pragma once
#include "analysis/links/links.h"

/* A later change on the default branch that says it takes a source out. */
typedef struct {
    const Change *revert;
    const BranchCommit *merge; /* that brought it up from a release branch; else NULL */
    bool said_partial;
    bool is_put_back; /* what it took out is there again */
} Reversal;

/* Of one source, on the default branch. */
typedef struct {
    GPtrArray *reversals;        /* of Reversal */
    GPtrArray *reverts;          /* of Change: what it takes out itself */
    const Change *reverted_by;   /* set while the default branch lacks it */
    const Change *restored_by;   /* what put it back */
    const Change *taken_back_by; /* of a revert that was merged up: its own revert */
} SourceFate;

/* Of one change, on a release branch. */
typedef struct {
    bool is_revert;
    bool is_undone;   /* a later change reverted all of it */
    GPtrArray *undid; /* of Change: the sources that it took out of the branch */
} BackportFate;

typedef struct {
    Links *links;
    PairMap *source_fates, *backport_fates, *taken_out, *open_reverts;
} Reverts;

/* Neither is ever NULL. */
const SourceFate *source_fate(const Reverts *reverts, const Change *source);
const BackportFate *backport_fate(const Reverts *reverts, const BranchChange *backport);
/* The last change that took the source out of the branch, while it stays out; else NULL. */
const Change *reverts_taken_out_by(const Reverts *reverts, const Change *source,
                                   const Branch *branch);
/* An open PR that would take it out; else NULL. */
const Change *reverts_open_for(const Reverts *reverts, const Change *source, const Branch *branch);

ChangeRole backport_role(const Reverts *reverts, const BranchChange *placed);
/* Whether `earlier` reached the default branch before `later`. */
bool source_precedes(const Change *earlier, const Change *later);
/* Whether one of its texts names the other change. */
bool change_names(const Change *change, const Change *other);

/* The state of reverts_replay(), for this folder only. */
typedef struct {
    Arena *arena;
    const History *history;
    Reverts *reverts;
    Links *links;
    const ChangeIndex *index;
    PairMap *undoings; /* a link to the list of reverts that took out some of its lines */
} Replay;

/* Made on first use. */
SourceFate *replay_source_fate(const Replay *replay, const Change *source);
BackportFate *replay_backport_fate(const Replay *replay, const BranchChange *backport);
