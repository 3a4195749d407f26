/* cli/commands/gate.h: whether a branch is ready for a release, and if not, why. */
#pragma once
#include "cli/commands/scope.h"

/* The rows are borrowed from the scope and from the Records at the end. */
typedef struct {
    const RepoRow *repo;
    const BranchRow *branch;
    bool strict;
    GPtrArray *blockers;   /* of BackportRow, in merge order; NULL when empty, like the next two */
    GPtrArray *partials;   /* of BackportRow: unreleased, and blocking only a strict check */
    GPtrArray *candidates; /* of BackportRow; likewise */
    Records *unmerged;     /* of RequestRow; likewise */
    Records *branches, *backports;
} Gate;

/* ERROR_STALE unless the data is complete and younger than `max_age`. It gives a poll that is
 * under way a few seconds to end. The caller owns the result. */
MUST_USE Gate *gate_read(Scope *scope, const char *branch, bool strict, Duration max_age,
                         GError **error);
void gate_free(Gate *gate);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Gate, gate_free)

/* How many PRs stand in the way. */
unsigned gate_count_obstacles(const Gate *gate);
