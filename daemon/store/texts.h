/* store/texts.h: hands out the texts whose references are not stored yet, and stores those.
 * All but store_read_repo_names() run inside a write transaction. */
#pragma once
#include "model/git.h"
#include "model/pull.h"
#include "model/reference.h"
#include "store/store.h"

/* Each returns an array of Reference, which the store frees. What they are given is borrowed. */
typedef struct {
    GPtrArray *(*in_pull)(const Pull *pull, bool to_default_branch, void *data);
    GPtrArray *(*in_commit)(const char *message, void *data);
    void *data;
} TextParser;

/* The current name, then the former ones. The caller owns the result. */
MUST_USE GStrv store_read_repo_names(Store *store, RepoId repo, GError **error);

/* Marks every text as not parsed, because the rules are now of version `rules`. */
MUST_USE bool store_reset_texts(Store *store, RepoId repo, int rules, GError **error);

/* Parses a batch that is small enough not to keep other writers waiting. */
MUST_USE bool store_parse_texts(Store *store, RepoId repo, const TextParser *parser, bool *more,
                                GError **error);
