/* cli/commands/ruling.h: what the deciding commands share. A ruling is one transaction: all of its
 * decisions, and the conclusions that follow from them, land together or not at all. */
#pragma once
#include "cli/commands/scope.h"

typedef struct {
    Scope *scope;
    const RepoRow *repo; /* borrowed from the scope */
    const char *branch;  /* borrowed from the command line */
    GArray *pulls;       /* of int */
} Ruling;

/* Checks that the branch and each of `pulls`, as typed, are known. With NULL for `pulls` the
 * caller adds them. */
MUST_USE Ruling *ruling_begin(const Invocation *call, const char *pulls, const char *branch,
                              GError **error);
/* Changes nothing unless committed. Accepts NULL. */
void ruling_free(Ruling *ruling);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ruling, ruling_free)

/* A decision about `pr` and the branch, made now by this user. Its strings are borrowed. */
DecisionRow ruling_draft(const Ruling *ruling, int pr);

/* Judges the PRs again, commits, and prints where each of them now stands. */
MUST_USE bool ruling_commit(Ruling *ruling, GError **error);
