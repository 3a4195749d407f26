/* analysis/history/facts.h: the answers that are stored. Each getter gives NULL for what has not
 * been fetched, and never asks for it: that is the fetch plan's business. */
#pragma once
#include "analysis/history/history.h"

/* They fill `lookups`, `added_by` and `renamed_from`, and give each change its patch. */
void facts_index(Arena *arena, History *history);
void facts_attach_patches(Arena *arena, History *history);

/* Each borrows from `history`, or from the arena. */
Need need_of_pull(Arena *arena, const Change *pull, NeedKind kind);
Need need_of_commit(NeedKind kind, const char *sha);
Need need_of_patch(Arena *arena, const Change *change);
Need need_of_merge_base(const Branch *branch);
Need need_of_trial_pick(Arena *arena, const Branch *branch, const char *pick);

/* NULL unless it has been answered for this version. */
const LookupFact *history_answer(const History *history, Need need);
const LookupFact *history_pull_answer(const History *history, const Change *pull, NeedKind kind);
/* Against its first parent. NULL, too, if GitHub has none. */
const Patch *history_commit_patch(const History *history, const char *sha);

/* Whether some known patch moved a file from one of the paths to the other. */
bool history_file_moved(const History *history, const char *path, const char *other_path);
/* The first source that is known to have added the file, or NULL. */
const Change *history_file_added_by(const History *history, const char *path);
