/* text/rules.h: which branches are release branches, and which rule of the policy each follows. */
#pragma once
#include <stdbool.h>

#include "model/policy.h"

/* The first rule that matches. A policy with no rules has one for the usual names, which asks by
 * convention alone. NULL: `branch` is not tracked. Borrowed for as long as `policy` lives.
 * The caller leaves out the default branch. */
const BranchRule *rule_for_branch(const Policy *policy, const char *branch);

/* Whether the rule spells out one branch's name. Only the branches of a pattern retire. */
bool rule_is_exact(const BranchRule *rule);

/* Whether any of `globs` (may be NULL) matches. A `*` crosses `/`. */
bool globs_match(char *const *globs, const char *text);
bool globs_match_any_case(char *const *globs, const char *text);
