/* service/gate.h: whether a branch is ready for a release, and if not, why. */
#pragma once
#include "store/queries.h"

/* How old data may be before `check` refuses it, the page calls no branch ready, and the other
 * commands remark on it. */
#define DEFAULT_MAX_AGE HOUR
/* How far in the future it may be dated: it may come from a machine whose clock is a little ahead.
 */
#define MAX_CLOCK_SKEW ((Duration)30)

typedef enum {
    AGE_FRESH,
    AGE_OLD,
    AGE_FUTURE,
} DataAge;

/* By the local clock. The page applies the same two limits to its viewer's. */
DataAge gate_judge_age(const RepoRow *repo, Duration max_age);
/* The time since the last complete poll; never below 0. */
Duration gate_data_age(const RepoRow *repo);
/* Why data of any age is known to be behind GitHub; NULL if it is not. The caller owns it. */
char *gate_find_lack(Store *store, const RepoRow *repo);

/* A job's log in GitHub Actions is as public as the repository, and so counts as a post. */
bool output_is_public(void);

/* The rows are borrowed from the Records at the end. An empty GPtrArray is NULL. */
typedef struct {
    const RepoRow *repo;
    const BranchRow *branch;
    bool strict;
    bool is_discreet;    /* it counts the quiet rows, and lists none */
    GPtrArray *blockers; /* of BackportRow: security fixes, then the rest, in merge order */
    /* These five block only a strict check. */
    GPtrArray *open_reverts; /* of BackportRow: there, and an open PR would take it out again */
    GPtrArray *partials;     /* of BackportRow: or rewritten; unreleased, and not looked at */
    GPtrArray *candidates;   /* of BackportRow */
    Records *unmerged;       /* of RequestRow */
    Records *unseen;         /* of UnseenRow */
    GPtrArray *obstacles; /* of BackportRow: all that blocks at this strictness, in merge order */
    Records *repos, *branches, *backports;
    unsigned n_unnamed; /* the obstacles among those */
} Gate;

/* ERROR_USAGE unless the branch is active; it may be the default branch. Whether the conclusions
 * are complete and recent is the caller's to know. Call it inside a transaction. The caller owns
 * the result. */
MUST_USE Gate *gate_read(Store *store, RepoId repo, const char *branch, bool strict,
                         bool is_discreet, GError **error);
void gate_free(Gate *gate);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Gate, gate_free)

/* Its first step alone. Of BranchRow, with exactly one. The caller owns the result. */
MUST_USE Records *gate_read_branch(Store *store, RepoId repo, const char *name, GError **error);

/* How many changes stand in the way: 0 when the branch is ready. */
unsigned gate_count_obstacles(const Gate *gate);
