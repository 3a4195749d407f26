/* analysis/reverts/replay.h: the state of reverts_replay(), and its parts. For this folder only. */
#pragma once
#include "analysis/reverts/reverts.h"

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

/* The parts, in their order. */
void replay_default_branch(const Replay *replay);
void replay_release_branch(const Replay *replay, const Branch *branch);

/* undo.c: what a revert on a release branch does to the links and sources that it hits. `revert`
 * has landed, and the branch's earlier changes are settled. */
typedef enum {
    EXTENT_WHOLE, /* the words name all of it */
    EXTENT_PART,  /* they name one of its commits, or say "partly" */
} Extent;

/* Accepts NULL. If `earlier` was a revert itself, this puts back what it took out. */
void undo_change(const Replay *replay, const BranchChange *revert, const BranchChange *earlier,
                 Extent said);
/* All that a merge brought, from the default branch too. */
void undo_merge(const Replay *replay, const BranchChange *revert, const BranchCommit *merge);
/* A source, however the branch came by it. */
void undo_source(const Replay *replay, const BranchChange *revert, const Change *source,
                 Extent said);
void undo_link(const Replay *replay, const BranchChange *revert, const Link *link);
/* For a bundle that has both a source and its revert. */
void undo_own_link(const Replay *replay, const BranchChange *bundle, const Change *source);
bool is_inherited_by_then(const History *history, const BranchChange *placed, const Change *source);
