/* git/clone.h: the objects of a git repository, the user's or the mirror, for reading.
 *
 * Nothing is ever written to it: what a pick makes stays in memory until the clone is freed.
 * A clone belongs to one thread at a time.
 *
 * As with a statement of the store, the first failure is remembered, makes the later calls of this
 * folder give empty results, and is reported by clone_check(). */
#pragma once
#include <stdatomic.h>

#include "base/error.h"

typedef struct Clone Clone;

/* `path` is a git directory, or any folder of a work tree. If it is neither: ERROR_USAGE.
 * A repository that does not use SHA-1 is an ERROR_FAILED. */
MUST_USE Clone *clone_open(const char *path, GError **error);
void clone_free(Clone *clone);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Clone, clone_free)

/* Once another thread sets `*flag`, the clone fails. Borrows it. */
void clone_stop_on(Clone *clone, const atomic_bool *flag);

/* A commit or a tree that the clone lacks is an ERROR_STALE. */
MUST_USE bool clone_check(const Clone *clone, GError **error);

/* Frees what the picks so far have made. */
void clone_forget_picks(Clone *clone);

bool clone_has(Clone *clone, const char *sha);
bool clone_is_shallow(const Clone *clone);
/* Whether it was made with --filter. */
bool clone_is_partial(const Clone *clone);
/* A partial clone lacks the content of some files. That is no failure: such a file merges with
 * nothing and resembles nothing. This says how often one was asked for. */
unsigned clone_count_absent_files(const Clone *clone);
