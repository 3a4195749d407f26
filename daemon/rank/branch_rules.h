/* rank/branch_rules.h: what the policy has already said of a change. What it waives is not
 * suggested, and a label that speaks of backports is not learned from. */
#pragma once
#include "model/policy.h"
#include "model/ranking.h"

typedef struct {
    bool is_about_backports; /* it asks for one, waives one, records one, or names a version */
    BranchSet skipped;       /* the branches on which it waives */
} LabelMeaning;

typedef struct BranchRules BranchRules;

/* Borrows its arguments. */
BranchRules *branch_rules_new(const Policy *policy, const char *default_branch, const Past *past);
void branch_rules_free(BranchRules *rules);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BranchRules, branch_rules_free)

LabelMeaning branch_rules_read_label(BranchRules *rules, const char *label);
/* `author` may be NULL. */
BranchSet branch_rules_skipping_author(const BranchRules *rules, const char *author);
BranchSet branch_rules_skipping_path(const BranchRules *rules, const char *path);
