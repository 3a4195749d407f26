/* analysis/changes.h: cuts each release branch's history into changes, and keeps their links. */
#pragma once
#include "analysis/inquiry.h"

/* Fills inquiry->changes and each branch's, and asks for their patches. */
void changes_find(Inquiry *inquiry);

/* What a PR is on its own base. One outside the tracked branches is made on first use. */
Change *change_of_pull(Inquiry *inquiry, Pr *pull);
/* NULL if the PR is nothing on that branch. */
Change *change_on_branch(const Pr *pull, const Branch *branch);
/* "#20", or "commit 1a2b3c4d5e". */
const char *change_name(Inquiry *inquiry, const Change *change);
const char *change_title(const Change *change);

/* Calls `use` for each reference in the change's texts, with the commit that holds it, if any. */
typedef void UseReference(Inquiry *inquiry, Change *change, const Reference *reference,
                          const char *sha);
void change_each_reference(Inquiry *inquiry, Change *change, UseReference *use);

Link *change_link_to(const Change *change, const Pr *source);
/* Makes the link, or raises the evidence of the one that there is. */
Link *link_add(Inquiry *inquiry, Change *change, Pr *source, EvidenceKind evidence);
void link_remove(Link *link);
/* The status that its change's state gives a link against which nothing speaks. */
LinkStatus link_plain_status(const Change *change);
/* Whether the change carries the source, would, or did. */
bool link_is_believed(const Link *link);
/* Orders each standing's links as their changes. */
void links_sort(Inquiry *inquiry);
