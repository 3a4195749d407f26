/* model/git.h: a repository and its git objects, as GitHub gave them.
 * Each owns its strings. Hashes are lowercase hexadecimal: the decoder refuses anything else. */
#pragma once
#include <glib.h>

#include "base/timestamp.h"

/* Our own key for a repository, which exists before GitHub has told us its id. */
typedef int64_t RepoId;

typedef struct {
    int64_t github_id;
    char *name; /* owner/name */
    char *url;  /* its web page */
    char *default_branch;
    char *clone_url; /* may be NULL */
    Timestamp pushed_at;
    bool is_private, is_fork, is_archived, has_issues, has_pulls;
} Repository;

/* A branch or a tag. */
typedef struct {
    char *name;
    char *sha;
} Ref;

typedef struct {
    char *sha;
    GStrv parents;
    char *author; /* the account if there is one, else the name; may be NULL */
    char *message;
    Timestamp committed_at;
} Commit;

typedef enum {
    FILE_MODIFIED, /* or renamed */
    FILE_ADDED,    /* or copied */
    FILE_REMOVED,
} FileStatus;

typedef struct {
    char *path;
    char *previous_path; /* NULL unless renamed */
    char *blob_sha;      /* may be NULL */
    char *diff;          /* NULL where GitHub shows none: binary, too large or only renamed */
    FileStatus status;
} ChangedFile;

/* Where a mirror fetches from, and how. */
typedef struct {
    char *url;
    char *token;   /* may be NULL */
    char *ca_file; /* may be NULL */
    Duration timeout;
} MirrorRemote;

/* For tables of hashes. They read only as many digits as git shows of a short one. */
guint sha_start_hash(const void *sha);
gboolean shas_start_alike(const void *one, const void *other);

void repository_free(Repository *repository);
void ref_free(Ref *ref);
void commit_free(Commit *commit);
void changed_file_free(ChangedFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Repository, repository_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Commit, commit_free)
