/* cli/commands/deciding.h: what the commands that decide share. Each is one transaction: all of its
 * decisions, and the conclusions that follow from them, land together or not at all. */
#pragma once
#include "cli/commands/scope.h"
#include "service/decide.h"

typedef struct {
    Scope *scope;
    const RepoRow *repo; /* borrowed from the scope */
    const char *branch;  /* borrowed from the command line */
    GArray *changes;     /* of ChangeId */
} Deciding;

/* Checks that the branch and each of `changes`, as typed, are known. With NULL for `changes` the
 * caller adds them. */
MUST_USE Deciding *deciding_begin(const Invocation *call, const char *changes, const char *branch,
                                  GError **error);
/* Changes nothing unless committed. Accepts NULL. */
void deciding_free(Deciding *deciding);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Deciding, deciding_free)

/* These two act on each change in this user's name, commit, and print where each now stands.
 * `target` and `reason` may be NULL. */
MUST_USE bool deciding_record(Deciding *deciding, DecisionKind kind, const char *target,
                              const char *reason, GError **error);
MUST_USE bool deciding_forget(Deciding *deciding, GError **error);
