#include "cli/commands/policy_warnings.h"

#include "base/array.h"
#include "base/nearest.h"
#include "text/rules.h"

typedef struct {
    NameKind kind;
    const char *noun;
    const char *haystack;
    bool (*matches)(char *const *globs, const char *text);
} Subject;

static const Subject SUBJECTS[] = {
    {NAMES_OF_BRANCHES, "branch", "branch on GitHub", globs_match},
    {NAMES_OF_LABELS, "label", "PR", globs_match_any_case},
    {NAMES_OF_MILESTONES, "milestone", "PR", globs_match_any_case},
};

static void add_globs(GPtrArray *globs, char *const *list)
{
    for (; list && *list; list++)
        if (!g_ptr_array_find_with_equal_func(globs, *list, g_str_equal, NULL))
            g_ptr_array_add(globs, *list);
}

/* Each once; the strings are borrowed. */
static GPtrArray *configured_globs(const Policy *policy, NameKind kind)
{
    GPtrArray *globs = g_ptr_array_new();

    FOR_EACH (const BranchRule, rule, policy->rules) {
        if (kind == NAMES_OF_BRANCHES) {
            add_globs(globs, (char *const[]){rule->name, NULL});
        } else if (kind == NAMES_OF_MILESTONES) {
            add_globs(globs, rule->milestones);
        } else {
            add_globs(globs, rule->labels);
            add_globs(globs, rule->skip_labels);
        }
    }
    return globs;
}

static bool matches_any(const Subject *subject, char *glob, const GPtrArray *names)
{
    FOR_EACH (const char, name, names)
        if (subject->matches((char *const[]){glob, NULL}, name))
            return true;
    return false;
}

bool policy_warnings_find(Store *store, const RepoRow *repo, GPtrArray *warnings, GError **error)
{
    g_autoptr(Policy) policy = policy_from_json(repo->policy, error);

    if (!policy)
        return false;
    for (const Subject *subject = SUBJECTS; subject < SUBJECTS + G_N_ELEMENTS(SUBJECTS);
         subject++) {
        g_autoptr(GPtrArray) globs = configured_globs(policy, subject->kind);
        g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);

        if (globs->len && !store_query_names(store, repo->id, subject->kind, names, error))
            return false;
        FOR_EACH (char, glob, globs) {
            if (matches_any(subject, glob, names))
                continue;
            g_autofree char *hint = nearest_hint(glob, names);
            g_ptr_array_add(warnings,
                            g_strdup_printf("the config's %s '%s' matches no %s%s", subject->noun,
                                            glob, subject->haystack, hint));
        }
    }
    return true;
}
