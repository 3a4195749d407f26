/* store/ref_facts.h: the branches and tags that exist. Only the caller knows which of them matter,
 * so it is the caller who bumps the revision, in the same transaction. */
#pragma once
#include "model/git.h"
#include "store/store.h"

typedef enum {
    REF_BRANCH,
    REF_TAG
} RefKind;

/* Owns its strings. */
typedef struct {
    char *name;
    char *sha;        /* of its commit */
    char *object_sha; /* of what it points at: for an annotated tag, the tag itself */
    bool is_tracked;  /* the analysis takes it for a release branch */
} StoredRef;

/* From name to StoredRef. The caller owns the result. */
MUST_USE GHashTable *store_read_refs(Store *store, RepoId repo, RefKind kind, GError **error);
/* `*sha` is the caller's, and NULL if there is no such branch. */
MUST_USE bool store_read_branch_head(Store *store, RepoId repo, const char *name, char **sha,
                                     GError **error);
/* Whether it was ever tracked, a PR goes to it, or a text that may be a request holds its name. */
MUST_USE bool store_is_branch_spoken_of(Store *store, RepoId repo, const char *name, bool *found,
                                        GError **error);
MUST_USE bool store_save_ref(Store *store, RepoId repo, RefKind kind, const Ref *ref,
                             const char *object_sha, Timestamp now, GError **error);
MUST_USE bool store_delete_ref(Store *store, RepoId repo, RefKind kind, const char *name,
                               GError **error);
