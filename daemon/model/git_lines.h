/* model/git_lines.h: the git commands that we suggest, as lines to paste into a shell.
 * The caller owns each result. */
#pragma once
#include "model/change.h"

/* "git cherry-pick -x ARGUMENTS", where those are hashes, perhaps after "-m 1". */
char *git_pick_command(const char *arguments);
/* The same for people: "git cherry-pick -x ARGUMENTS  # #12 Its title". */
char *git_pick_line(const char *arguments, ChangeKey change, const char *title);
/* "git merge origin/BRANCH". */
char *git_merge_line(const char *branch);

/* "# #12 Its title". It runs nothing even where a shell takes no comments, as zsh at its prompt. */
char *git_line_comment(ChangeKey change, const char *title);
