/* analysis/undo.h: what a revert on a release branch does to the links and sources that it hits.
 * `revert` has landed, and the branch's earlier changes are settled. */
#pragma once
#include "analysis/inquiry.h"

typedef enum {
    EXTENT_WHOLE, /* the words name all of it */
    EXTENT_PART,  /* they name one of its commits, or say "partly" */
} Extent;

/* Accepts NULL. If `earlier` was a revert itself, this puts back what it took out. */
void undo_change(Inquiry *inquiry, Change *revert, Change *earlier, Extent said);
/* All that a merge brought, from the trunk too. */
void undo_merge(Inquiry *inquiry, Change *revert, const Arrival *merge);
/* A source, however the branch came by it. */
void undo_source(Inquiry *inquiry, Change *revert, Pr *source, Extent said);
/* One link. */
void undo_link(Inquiry *inquiry, Change *revert, Link *link);
/* For a bundle that has both a source and its revert. */
void undo_own_link(Inquiry *inquiry, Change *change, Pr *source);

bool is_inherited_by_then(const Inquiry *inquiry, const Change *change, const Pr *source);
