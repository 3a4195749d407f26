/* cli/commands/scope.h: what a command works on: the database, one transaction on it, and the
 * repositories that the command line means. Whatever is unknown is an ERROR_USAGE. */
#pragma once
#include "cli/command.h"
#include "service/gate.h"
#include "store/explanation.h"

typedef struct {
    const Invocation *call; /* borrowed */
    Store *store;
    Txn *txn;
    Records *all_repos; /* of RepoRow */
    GPtrArray *repos;   /* of RepoRow, borrowed: the one that was named, else the tracked ones */
} Scope;

/* Opens with STORE_READ or STORE_WRITE. There is at least one repository. */
MUST_USE Scope *scope_open(const Invocation *call, StoreAccess access, GError **error);
void scope_free(Scope *scope);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scope, scope_free)

/* Moves a reader to a new snapshot. The rows that it had are gone. */
MUST_USE bool scope_refresh(Scope *scope, GError **error);
/* Narrows it to the repository that a URL named. NULL changes nothing. */
MUST_USE bool scope_narrow(Scope *scope, const char *repo_name, GError **error);
/* Its only repository, which has conclusions. Borrowed. */
MUST_USE const RepoRow *scope_one_repo(const Scope *scope, GError **error);

/* ERROR_STALE while no repository has conclusions, since an empty answer would then mislead. */
MUST_USE bool scope_require_conclusions(const Scope *scope, GError **error);
/* Logs a warning for each repository whose conclusions may be behind GitHub, or are empty. */
void scope_warn_of_doubts(const Scope *scope);

/* That one of the repositories has this tracked branch, or this tag. */
MUST_USE bool scope_require_branch(const Scope *scope, const char *name, GError **error);
MUST_USE bool scope_require_tag(const Scope *scope, const char *name, GError **error);

/* "backportd COMMAND PR BRANCH REST", quoted for a shell, with the options that lead back to this
 * database and repository. `rest` may be NULL. The caller owns the result. */
char *scope_suggest(const Scope *scope, const char *command, ChangeKey change, const char *branch,
                    const char *rest);
/* The same for one of the row's remedies, which may be a git command instead. */
char *scope_suggest_remedy(const Scope *scope, const BackportRow *row, const Remedy *remedy);
