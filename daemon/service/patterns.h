/* service/patterns.h: keeps the list of repositories in step with the config's patterns, as an
 * owner's repositories come and go. */
#pragma once
#include "service/repo_list.h"

typedef struct Patterns Patterns;

/* Adds to `repo_list` what the database tracks for each pattern, so that it is polled even while
 * its owner cannot be listed. Then it searches, once or again and again. It calls `changed` after
 * it has changed the list, and after each search. Borrows its arguments. */
Patterns *patterns_start(PollTools *tools, GPtrArray *repo_list, void (*changed)(void *scheduler),
                         void *scheduler);
/* The memory goes as the loop runs on. */
void patterns_close(Patterns *patterns);

/* Stores how the searches have gone, inside the caller's transaction. */
MUST_USE bool patterns_register(const Patterns *patterns, RepoListScope scope, GError **error);

/* Whether a round of searches is under way. */
bool patterns_are_searched(const Patterns *patterns);
/* The first of the latest round; may be NULL. Borrowed. */
const GError *patterns_failure(const Patterns *patterns);
