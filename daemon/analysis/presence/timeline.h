/* analysis/presence/timeline.h: the known patches of each branch, in order and by file. */
#pragma once
#include "analysis/reverts/reverts.h"

/* One patch that was applied to a branch. Where a merge's patch is known, it stands for all that
 * the merge brought. */
typedef struct {
    const Change *change;
    const Patch *patch;
    const BranchChange *placed; /* NULL for a merge */
    const BranchCommit *commit; /* NULL for an open PR, and for a source that stands for itself */
    int position;
} Step;

/* What one step did to one file. */
typedef struct {
    const Step *step;
    const PatchFile *file;
} Edit;

typedef struct Timeline Timeline;

Timeline *timeline_new(Arena *arena, const History *history, const Links *links);

/* The last edits of one file, oldest first. */
typedef struct {
    const Edit *first, *end;
    struct FileLog *log;
} Edits;

/* Under this name of the file and its others. */
Edits timeline_edits(const Timeline *timeline, const Branch *branch, const char *path);

// NOLINTBEGIN(bugprone-macro-parentheses): `edit` is a declarator
#define FOR_EACH_EDIT(edit, edits)                                                                 \
    for (const Edit *edit = (edits).first; edit != (edits).end; edit++)
// NOLINTEND(bugprone-macro-parentheses)

Edits edits_after(Edits edits, int position);
/* Whether one of them has the line. */
bool edits_have(Edits edits, LineHash line);
/* NULL unless the commit is a merge whose patch is known. Accepts NULL. */
const Step *timeline_merge(const Timeline *timeline, const BranchCommit *merge);
/* What brought the change, or would. NULL if its patch is not known. */
const Step *timeline_step(Timeline *timeline, const BranchChange *placed);
/* Whether the step wrote that line itself: all that it carries is known, and lacks the line. */
bool timeline_is_own_line(Timeline *timeline, const Edit *edit, LineHash line);
