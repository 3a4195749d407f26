/* text/requests.h: what a label, a milestone or a comment asks of the release branches, by the
 * policy and by convention. Pure, and safe on any thread. */
#pragma once
#include <glib.h>
#include <stdbool.h>

#include "model/policy.h"
#include "text/version.h"

/* A release branch. Its members are borrowed. */
typedef struct {
    const char *name;
    Version version;
    const BranchRule *rule;
} ReleaseBranch;

typedef enum {
    EFFECT_NOTHING,
    EFFECT_BACKPORT,  /* wanted here */
    EFFECT_IF_NEWEST, /* names no branch: of the lines that get this answer, wanted on the highest
                      one that was cut before the PR landed */
    EFFECT_IF_AFTER_CUT, /* names the line's first release: wanted if the PR landed after the cut */
    EFFECT_SKIP,         /* not needed here */
} RequestEffect;

typedef struct {
    RequestEffect *effects; /* one for each line, in their order */
    GStrv strays; /* branches that it asks for and that are not among the lines; may be NULL */
} Request;

typedef struct {
    const Policy *policy;
    const char *default_branch; /* a request that names it is no stray */
    const ReleaseBranch *lines;
    size_t n_lines;
} RequestScope;

/* The caller owns each result. */
Request *request_from_label(const RequestScope *scope, const char *label);
Request *request_from_milestone(const RequestScope *scope, const char *milestone);
/* `association` is the author's standing in the repository, in GitHub's word for it. */
Request *request_from_comment(const RequestScope *scope, const char *body, const char *association);
void request_free(Request *request);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Request, request_free)

/* A quick and generous test of whether a comment is worth storing. */
bool request_may_be_in_comment(const char *body);
