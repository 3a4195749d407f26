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

/* Opens with STORE_READ or STORE_WRITE. There is at least one repository, and the data is
 * what the command `needs`. */
MUST_USE Scope *scope_open(const Invocation *call, StoreAccess access, GError **error);
/* For reading, where the arguments change what the command needs. */
MUST_USE Scope *scope_open_needing(const Invocation *call, DataNeeds needs, GError **error);
void scope_free(Scope *scope);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scope, scope_free)

/* Its only repository, which has conclusions. Borrowed. */
MUST_USE const RepoRow *scope_one_repo(const Scope *scope, GError **error);

/* ERROR_STALE unless the data is complete, and younger than `allowed`. With NULL, that is
 * DEFAULT_MAX_AGE, and it must not be known to lack anything. */
MUST_USE bool scope_require_fresh(const Scope *scope, const RepoRow *repo, const Duration *allowed,
                                  GError **error);
/* Logs a warning for each repository whose conclusions may be behind GitHub, or are empty. */
void scope_warn_of_doubts(const Scope *scope);

#define NOT_READ_THAT_FAR "not read that far back; set `since` in the config"

/* By default the past is read only as far back as the active branches go. This is for an answer
 * about a tag, or else a branch; either may be NULL. Where some of that was not read, an empty
 * answer is an ERROR_STALE if it is about a tag, and any other gets a warning. */
MUST_USE bool scope_check_coverage(const Scope *scope, const char *branch, const char *tag,
                                   bool is_empty, GError **error);

/* That one of the repositories has this tracked branch, or this tag. */
MUST_USE bool scope_require_branch(const Scope *scope, const char *name, GError **error);
MUST_USE bool scope_require_tag(const Scope *scope, const char *name, GError **error);

/* One change or several, as in service/find.h, separated by commas or spaces. Narrows the scope to
 * one repository, which knows each of them. Gives each once, as a ChangeId. The caller owns the
 * result. */
MUST_USE GArray *change_names_resolve(Scope *scope, const char *text, GError **error);
/* The same, where only one name will do. An advisory's id may still give several. */
MUST_USE GArray *change_name_resolve(Scope *scope, const char *text, GError **error);

/* "backportd COMMAND PR BRANCH REST", quoted for a shell, with the options that lead back to this
 * database and repository. `rest` may be NULL. The caller owns the result. */
char *scope_suggest(const Scope *scope, const char *command, ChangeKey change, const char *branch,
                    const char *rest);
/* The same for one of the row's remedies, which may be a git command instead. */
char *scope_suggest_remedy(const Scope *scope, const BackportRow *row, const Remedy *remedy);
