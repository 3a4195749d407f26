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

/* Whether the rule's `scope` has that file. */
bool rule_covers_path(const BranchRule *rule, const char *path);

/* A name with no version, such as `stable`: a line once it is merged into the default branch. */
bool branch_may_be_line(const char *name);
/* Either of those. */
bool policy_may_track(const Policy *policy, const char *branch);
/* Work passes through it on its way to a line: v22.x-staging, or a bot's backport-12-to-1.4.x. */
bool branch_is_staging(const char *name);
/* widget-4.0.x or 202405, but not fix-1234 or bump-zlib-1.3. */
bool branch_has_line_version(const char *name);
/* widget-1.47.x, in acme/widget. */
bool branch_is_named_for(const char *name, const char *repo);
/* Whether two lines' names differ only in their versions. */
bool branches_are_one_family(const char *a, const char *b);

/* Whether a merge's subject says that it brings a piece of work to `branch`, and not a line or the
 * branch's own other copy, as `git pull` does. */
bool merge_subject_names_a_topic(const char *subject, const char *branch);

/* Whether any of `globs` (may be NULL) matches. A `*` crosses `/`. */
bool globs_match(char *const *globs, const char *text);
bool globs_match_any_case(char *const *globs, const char *text);

/* The entry of the config that tracks a repository: its own, else the first pattern that takes it.
 * NULL if there is none. */
const RepoSettings *entry_for_repo(const PollSettings *settings, const char *name);
