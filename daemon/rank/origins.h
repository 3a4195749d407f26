/* rank/origins.h: which earlier changes wrote what a change mends, and which branches lack them.
 *
 * #12 edits three lines that #10 added, or says that it fixes #10. If #10 is on 1.4.x, the fault
 * is there too. If it is not, #12 has nothing to mend there. */
#pragma once
#include "model/ranking.h"

typedef struct {
    bool mends_backport; /* some of it had been backported when the change was merged */
    BranchSet lacked;    /* the branches that lacked most of it then */
    BranchSet lacking;   /* and those that do now */
} Origin;

typedef struct Origins Origins;

/* Borrows `past`. */
Origins *origins_new(const Past *past);
void origins_free(Origins *origins);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Origins, origins_free)

/* Patches are optional, and take two passes, so that only the lines that are asked about are
 * remembered. First, each file of each change that will be asked about: */
void origins_watch_file(Origins *origins, const PatchedFile *file);
/* Then each file of every change, from the oldest change on: */
void origins_read_file(Origins *origins, guint change, const PatchedFile *file);

/* Ends the reading of that change, and answers for it. Call it for each, in order. */
Origin origins_finish_change(Origins *origins, guint change);
