/* text/references.h: finds the PRs, issues and commits that a text names, and tells a claim from
 * a mention. Pure, and safe on any thread. */
#pragma once
#include <glib.h>
#include <stdbool.h>

#include "model/reference.h"

/* What a text holds beyond these limits is not read. */
enum {
    REFERENCES_MAX_PER_TEXT = 500,
    REFERENCES_MAX_TEXT_BYTES = 256 * 1024, /* GitHub's limit for a description */
    REFERENCES_MAX_TITLE_BYTES = 1024,
};

/* All borrowed for the call. */
typedef struct {
    const char *const *repo_names; /* owner/name: the current one, then former ones; NULL ends it */
    int number;
    const char *title;
    const char *body; /* may be NULL */
    const char *head;
    const char *base;
    bool to_default_branch; /* such a PR is no backport, however it is worded */
} PullText;

/* Both return an array of Reference, which the caller owns. */
GPtrArray *references_in_pull(const PullText *pull);
GPtrArray *references_in_commit(const char *const *repo_names, const char *message);
