/* store/notes.h: what one release of a branch brings. */
#pragma once
#include "model/change_kind.h"
#include "store/rows.h"
#include "store/store.h"

/* The members' names are the fields of the JSON and CSV output. */
typedef struct {
    const char *sha, *title, *author, *url;
    const char *labels;
    const char *source_branch;
    int pr;
    ChangeKind kind; /* left for the caller to tell */
} NoteRow;

/* Of NoteRow, in merge order: each source once, and the branch's own changes but for release
 * chores and merges. A NULL `tag` means the next release. The caller owns the result. */
MUST_USE Records *store_query_notes(Store *store, RepoId repo, const char *branch, const char *tag,
                                    GError **error);
