/* service/repo_list.h: the configured repositories, each matched with its row in the database.
 * What writes runs inside the caller's transaction. */
#pragma once
#include "github/steps/poll.h"
#include "model/settings.h"

/* One repository of the config, and how its polls have gone. */
typedef struct {
    char *name;
    const RepoSettings *settings; /* its own entry, or a pattern */
    void *scheduler;
    RepoId id;         /* 0 while it is not registered */
    bool is_duplicate; /* an earlier entry is the same repository under another name */
    bool is_uncertain; /* it is new, and may turn out to be a stored repository that was renamed */
    bool is_imported;
    bool is_found;             /* by the search that is under way */
    Timestamp last_success_at; /* when it was registered */

    Poll *poll;      /* while one runs */
    uint64_t due_ms; /* by the loop's clock, which never jumps */
    int failures;    /* in a row */
    double cost;     /* requests charged for a poll, on a moving average */
} PolledRepo;

typedef enum {
    REPO_LIST_WHOLE,       /* the config's list: any other repository becomes untracked */
    REPO_LIST_PART,        /* other repositories stay as they are */
    REPO_LIST_NAMES_ALONE, /* likewise, and a stored policy stays in force */
} RepoListScope;

/* Of PolledRepo: those that are listed by name. Borrows `settings` for as long as it lives. */
GPtrArray *repo_list_new(const PollSettings *settings, void *scheduler);
PolledRepo *repo_list_add(GPtrArray *repo_list, const char *name, const RepoSettings *entry,
                          void *scheduler);

/* Gives each repository that lacks one its id, and puts its policy in force. After a failure, or if
 * the transaction is not committed, call repo_list_forget_ids(). */
MUST_USE bool repo_list_register(GPtrArray *repo_list, RepoListScope scope, Store *store,
                                 GError **error);
/* Of those that are not being polled. */
void repo_list_forget_ids(GPtrArray *repo_list);

/* Resolves the alerts of the repositories that have left the config, and logs that. */
MUST_USE bool repo_list_resolve_untracked(Store *store, GError **error);
