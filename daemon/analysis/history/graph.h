/* analysis/history/graph.h: who descends from what. It is decided here, and never by dates. */
#pragma once
#include "analysis/history/history.h"

void graph_build(Arena *arena, History *history);
/* Finds the branch's commits, its cut and its reach. The default branch goes first. */
void graph_trace(Arena *arena, Branch *branch);
/* Gives a depth to a commit that is on no branch. */
void graph_measure(const GraphCommit *commit);

/* NULL at a root, and where the history that was read ends. */
const GraphCommit *commit_first_parent(const GraphCommit *commit);
/* The date of the last stored one of a commit's first parents; 0 if that is a root. */
Timestamp line_breaks_off_at(const GraphCommit *commit);
/* The branch that a commit was made on: of those that have it on their line, or else at all. */
const Branch *commit_home(const GraphCommit *commit);
/* Accepts NULL for either. */
const BranchCommit *commit_on(const GraphCommit *commit, const Branch *branch);
bool branch_commit_is_on_line(const BranchCommit *placed);
/* NULL for position 0. */
const BranchCommit *branch_commit_at(const Branch *branch, int position);
/* Whether a merge brought commits of the default branch to a release branch. */
bool merge_extends_reach(const BranchCommit *merge);
/* Whether a merge's subject says that it merges that branch. */
bool merge_names_branch(const GraphCommit *merge, const char *branch);

enum {
    NOT_INHERITED = -1
};

/* The position from which `branch` descends from the change's own commit: 0 for its cut. */
int branch_inherits_at(const Branch *branch, const Change *change);
bool branch_holds(const Branch *branch, const GraphCommit *commit);
bool branch_inherits(const Branch *branch, const Change *change);

/* Whether `commit` is `tip` or one of its ancestors, as far as they were read. */
bool commit_descends_from(const GraphCommit *tip, const GraphCommit *commit);

/* The merge that brought the change to a branch where it did not land itself, or NULL. */
const BranchCommit *branch_merge_of(const Branch *branch, const Change *change);
