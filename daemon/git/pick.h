/* git/pick.h: `git cherry-pick`, in memory. For this folder only.
 *
 * It visits only the files that the change touches. git_cherrypick_commit() reads three whole trees
 * for each pick, and a search for prerequisites makes hundreds. */
#pragma once
#include "git/merge_file.h"
#include "git/pick_result.h"

/* A branch's head, with the picks so far. */
typedef struct {
    git_oid head;
    git_oid tree;
    GStrv scope; /* borrowed: globs, outside which a pick changes nothing. NULL for all files */
} Tip;

Tip tip_at(Clone *clone, const git_oid *head, GStrv scope);

/* Owns its strings. */
typedef struct {
    ConflictKind kind;
    char *path;       /* on the branch, if the file is there */
    char *their_path; /* where the change found it; for CONFLICT_MOVED_FOLDER, a file that moved */
    FileVersions versions;
} Conflict;

typedef struct {
    PickResult result;
    Tip tip;              /* afterwards; as before unless it is clean */
    GPtrArray *commits;   /* of hashes: those that changed something */
    GPtrArray *changed;   /* of paths: the files that were changed with no conflict */
    GPtrArray *conflicts; /* of Conflict: those of the first commit that has any */
} Pick;

/* `arguments` are "-m 1 HASH", or hashes in order. The caller owns the result. */
Pick *pick_try(Clone *clone, const Tip *tip, const char *arguments);
/* As if its commits had been squashed. The result lists none. */
Pick *pick_try_whole(Clone *clone, const Tip *tip, const char *arguments);
void pick_free(Pick *pick);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pick, pick_free)

/* The hashes among `arguments`. The caller owns the result. */
GStrv pick_list_commits(const char *arguments);
/* The trees before the first of those commits, and after the last. */
void pick_find_trees(Clone *clone, const char *arguments, git_oid *before, git_oid *after);
/* The tree_diff() of those two, within `scope`. */
GPtrArray *pick_list_files(Clone *clone, const char *arguments, GStrv scope);
