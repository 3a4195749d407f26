/* text/requests.h: what a label, a milestone, a comment or a description asks of the release
 * branches, by the policy and by convention. Pure, and safe on any thread. */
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
    EFFECT_BACKPORT, /* wanted here */
    /* Of the lines that get this answer and were cut before the change landed, it is wanted: */
    EFFECT_IF_NEWEST,   /* on the highest */
    EFFECT_IF_PREVIOUS, /* on the second highest */
    /* It names the line's first release: wanted if the change landed after the cut. */
    EFFECT_IF_AFTER_CUT,
    EFFECT_SKIP,   /* not needed here, says the config */
    EFFECT_REFUSE, /* or a label's own words, which settle only what nobody asked for */
} RequestEffect;

typedef struct {
    RequestEffect *effects; /* one for each line, in their order */
    /* Branches that it asks for and that are not among the lines; may be NULL. One of the scope's
     * `other_branches` stands under its exact name. */
    GStrv strays;
    bool names_a_line; /* tracked or not; the default branch's next version is none */
    bool names_default;
    bool is_bare;      /* it is a branch's name and no more, which on an issue may mean "affects" */
    bool is_unclear;   /* it speaks of backporting, and is neither a request, done nor declined */
    bool is_lookalike; /* unclear, but it names a topic: area/backport */
    bool is_settled;   /* it says that the backport is done, has failed or is not wanted */
} Request;

typedef struct {
    const Policy *policy;
    const char *default_branch; /* a request that names it is no stray */
    const ReleaseBranch *lines;
    size_t n_lines;
    const char *const *other_branches; /* they exist, and are not tracked. NULL ends it, or is it */
} RequestScope;

/* Someone may have meant it as a request. */
static inline bool request_is_puzzling(const Request *request)
{
    return request->is_unclear && !request->is_lookalike;
}

/* The caller owns each result. */
Request *request_from_label(const RequestScope *scope, const char *label);
/* What a bare version (v1.4.3) asks beside a label that names no branch. Others ask nothing. */
Request *request_from_version_label(const RequestScope *scope, const char *label);
Request *request_from_milestone(const RequestScope *scope, const char *milestone);
/* The caller decides whether the comment's author may ask. */
Request *request_from_comment(const RequestScope *scope, const char *body);
/* `request_text` is a result of request_text_of(). */
Request *request_from_text(const RequestScope *scope, const char *request_text);
void request_free(Request *request);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Request, request_free)

/* A label, a milestone or a ticked box, whatever it may mean. */
typedef struct {
    char *shape; /* in lower case, with * for a version or a line's name. The caller owns it */
    bool has_version;
    int line; /* the index of the one that it names, or -1 */
} MarkShape;

MarkShape mark_shape_of(const RequestScope *scope, const char *mark);
/* For a line of request_text_of() that is a ticked box, its words; else NULL. Borrowed. */
const char *box_words(const char *line);

/* The few lines of a description or a commit message that may ask for a backport, to be stored
 * and read once the branches are known. NULL for nearly all texts. The caller owns the result. */
char *request_text_of(const char *text);

/* A quick and generous test of whether a comment is worth storing. */
bool request_may_be_in_comment(const char *body);
/* Whether an issue of that title may be a request for a backport. */
bool title_may_ask(const char *title);
/* Whether request_from_comment() can find anything in it, whatever the branches. Accepts NULL. */
bool comment_may_ask(const char *body);
/* The hashes and PRs that its commands name in place of a branch: /cherry-pick 0a1b2c3. The caller
 * owns the result. */
GStrv comment_picked_changes(const char *body);
/* Anyone can copy our marker. */
bool comment_looks_like_ours(const char *body);

/* `association` is a commenter's standing in the repository, in GitHub's word, or NULL. */
bool association_may_ask(const char *association);
