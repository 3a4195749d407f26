/* store/texts.h: hands out the texts that are not parsed yet, and stores what was parsed. Only a
 * repository's own poll changes its texts, and that waits meanwhile, so no lock is held between. */
#pragma once
#include "base/arena.h"
#include "model/git.h"
#include "model/reference.h"
#include "store/store.h"

typedef enum {
    TEXT_OF_PULL,
    TEXT_OF_COMMIT,
    TEXT_OF_PULL_COMMIT, /* one of a PR's own, before any squash or rebase */
    TEXT_KIND_COUNT
} TextKind;

typedef struct {
    TextKind kind;
    int64_t row;
    int pr;
    const char *sha;
    const char *body;                /* a description, which may be NULL, or a whole message */
    const char *title, *head, *base; /* of a PR */
    bool to_default_branch;

    /* For the parser to fill. */
    const GPtrArray *references; /* of Reference */
    const char *title_key, *request_text, *advisories;
} StoredText;

/* The current name, then the former ones. The caller owns the result. */
MUST_USE GStrv store_read_repo_names(Store *store, RepoId repo, GError **error);

/* Appends a batch of StoredText, none once all are parsed. It is small enough to be parsed and
 * saved without holding up a stop or another writer. */
MUST_USE bool store_list_unparsed_texts(Store *store, RepoId repo, Arena *arena, GPtrArray **texts,
                                        GError **error);

/* These two run inside a write transaction. */
MUST_USE bool store_save_parsed_texts(Store *store, RepoId repo, const GPtrArray *texts,
                                      GError **error);
/* Marks every text as not parsed, because the rules are now of version `rules`. */
MUST_USE bool store_reset_texts(Store *store, RepoId repo, int64_t rules, GError **error);
