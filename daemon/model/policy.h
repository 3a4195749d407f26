/* model/policy.h: what one repository's branches should have. It is made from the config and
 * stored with the repository, so that a command needs only the database. */
#pragma once
#include <glib.h>

#include "base/error.h"
#include "base/timestamp.h"

/* The lists hold globs; an empty one is NULL. */
typedef struct {
    char *name; /* a glob */
    GStrv labels;
    GStrv skip_labels;
    GStrv skip_authors; /* logins, not globs: dependabot[bot] is literal */
    GStrv skip_paths;   /* all of a change's files must match */
    GStrv milestones;
    GStrv paths;
    bool everything;
} BranchRule;

/* Whether a release branch's own changes are wanted on the branches above it. */
typedef enum {
    FORWARD_AUTO,   /* where the history shows that the branch is merged upwards */
    FORWARD_ALWAYS, /* on the default branch too, with no such history */
    FORWARD_NEVER,
} ForwardMode;

typedef struct {
    Timestamp since; /* 0: back to the cut of the oldest branch that is not retired */
    Duration grace;
    Duration stalled_after;
    Duration retire_after;
    bool conventions;
    bool infer_gap;
    bool infer_followup;
    bool infer_revert;
    bool infer_regression;
    ForwardMode forward;
    bool mirror;
    struct {
        bool comment, issue, status, review;
    } publish;
    GPtrArray *rules; /* of BranchRule, owned. Empty: branches are found by their usual names */
} Policy;

/* The defaults. */
Policy *policy_new(void);
void policy_free(Policy *policy);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Policy, policy_free)

static inline bool policy_publishes(const Policy *policy)
{
    return policy->publish.comment || policy->publish.issue || policy->publish.status ||
           policy->publish.review;
}

/* Appends a rule with empty lists. The policy owns it, and what the caller puts in it. */
BranchRule *policy_add_rule(Policy *policy, const char *name);

/* Equal policies give equal text. The caller owns the result. */
char *policy_to_json(const Policy *policy);
MUST_USE Policy *policy_from_json(const char *json, GError **error);
