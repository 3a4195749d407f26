/* git/merge_file.h: the three-way merge of one file. For this folder only. */
#pragma once
#include "git/trees.h"

typedef struct {
    Entry base;   /* before the change */
    Entry ours;   /* on the branch */
    Entry theirs; /* after the change */
} FileVersions;

/* False if they conflict. The .gitattributes of the commit `head` say how `path` is merged. */
bool merge_file(Clone *clone, const git_oid *head, const char *path, const FileVersions *versions,
                Entry *merged);

/* What the branch would have to gain and lose, where the two conflict, to become like the base.
 * It is a difference as in git/lines.h, and empty unless all three are text. Borrowed until
 * clone_forget_picks(). */
const GArray *merge_file_explain(Clone *clone, const FileVersions *versions);
