/* analysis/history/build.h: the parts of history_build(), in their order. For this folder only:
 * they alone write through a History's const pointers. */
#pragma once
#include "analysis/history/history.h"

/* facts.c: fills `lookups`, `added_by` and `renamed_from`, and gives each change its patch. */
void facts_index(Arena *arena, History *history);
void facts_attach_patches(Arena *arena, History *history);

/* graph.c */
void graph_build(Arena *arena, History *history);
/* Finds the branch's commits, its cut and its reach. The default branch goes first. */
void graph_trace(Arena *arena, Branch *branch);
/* The date of the last stored one of a commit's first parents; 0 if that is a root. */
Timestamp line_breaks_off_at(const GraphCommit *commit);
/* Gives a depth to a commit that is on no branch. */
void graph_measure(const GraphCommit *commit);

/* tracked_branches.c: fills `branches`, each traced through the graph. */
void branches_find(Arena *arena, History *history);
/* pull_commits.c: ties each PR to its commits and its branch. */
void pulls_land(History *history);
/* changes.c: cuts each branch's commits into changes. */
void changes_find(Arena *arena, History *history);
/* Makes a PR to an untracked branch one of `backports`, since another backport names it. */
void changes_add_step_of_chain(Arena *arena, History *history, const Change *pull);
/* names.c: fills each change's `names`. */
void names_resolve(Arena *arena, History *history);
/* releases.c */
void releases_find(Arena *arena, History *history);
/* flows.c */
void merges_up_find(Arena *arena, History *history);
/* written_requests.c */
void written_requests_read(Arena *arena, History *history);
/* activity.c: sets each branch's `status` and `has_ended`, and `read_since`. */
void activity_decide(History *history);

void history_changes_at(History *history, Timestamp moment);
/* The branch that a commit was made on: of those that have it on their line, or else at all. */
const Branch *commit_home(const GraphCommit *commit);
/* Whether a merge's subject says that it merges that branch. */
bool merge_names_branch(const GraphCommit *merge, const char *branch);
