/* service/owner_search.h: finds the repositories that a pattern of the config
 * takes: those that are no fork and no archive, and have a release line. */
#pragma once
#include "github/steps/poll.h"

typedef struct OwnerSearch OwnerSearch;

typedef struct {
    /* Whether it is tracked already. Then its branches need no look. */
    bool (*is_known)(const char *name, void *context);
    void (*found)(const char *name, void *context);
    /* `error` is NULL if the owner's list was read to its end. The search is gone by then. */
    void (*ended)(const GError *error, void *context);
    void *context;
} SearchWatcher;

/* Borrows its arguments, and calls none of the watcher before it returns. */
OwnerSearch *owner_search_start(PollTools *tools, const RepoSettings *pattern,
                                const SearchWatcher *watcher);
/* Accepts NULL. */
void owner_search_cancel(OwnerSearch *search);
