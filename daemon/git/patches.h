/* git/patches.h: the patch between two trees, as GitHub would list it. For this folder only. */
#pragma once
#include "git/objects.h"
#include "git/plan.h"

/* Of Fingerprint. The caller owns the result. */
GPtrArray *patch_fingerprint(Clone *clone, const git_oid *old_tree, const git_oid *new_tree);

/* `arguments` are those of `git cherry-pick`. */
PatchSize patch_measure(Clone *clone, const char *arguments);
