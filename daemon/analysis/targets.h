/* analysis/targets.h: what a reference points at. */
#pragma once
#include "analysis/inquiry.h"

/* Any of its members may be NULL. */
typedef struct {
    Pr *pull;        /* the PR that is named, or that the commit belongs to */
    Node *node;      /* the commit, if it is in the graph */
    const char *sha; /* the commit's whole hash */
} Target;

/* With OR_FETCH, asks GitHub about a number or a hash that nothing stored explains. */
Target target_of(Inquiry *inquiry, const Reference *reference, Effort effort);

/* Whether it names one commit of a PR, and not the PR's merge or squash. */
bool target_is_one_commit(const Target *target);

/* The change that put the target's commit on a release branch's own line, or NULL. */
Change *target_change(const Target *target);
