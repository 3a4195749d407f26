#include "rank/branch_rules.h"

#include "text/pattern.h"
#include "text/requests.h"
#include "text/rules.h"

struct BranchRules {
    RequestScope scope;
    ReleaseBranch lines[MOST_RANKED_BRANCHES];
    GHashTable *meanings; /* from a label to its LabelMeaning; owns both */
};

BranchRules *branch_rules_new(const Policy *policy, const char *default_branch, const Past *past)
{
    static const BranchRule NO_RULE;
    BranchRules *rules = g_new0(BranchRules, 1);

    for (guint i = 0; i < past->branches->len; i++) {
        const char *name = past_branch(past, i)->name;
        const BranchRule *rule = rule_for_branch(policy, name);

        rules->lines[i] = (ReleaseBranch){
            .name = name, .version = version_of_branch(name), .rule = rule ? rule : &NO_RULE};
    }
    rules->scope = (RequestScope){.policy = policy,
                                  .default_branch = default_branch,
                                  .lines = rules->lines,
                                  .n_lines = past->branches->len};
    rules->meanings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return rules;
}

void branch_rules_free(BranchRules *rules)
{
    if (!rules)
        return;
    g_hash_table_unref(rules->meanings);
    g_free(rules);
}

static LabelMeaning interpret(const BranchRules *rules, const char *label)
{
    /* These ask for nothing, and still give the answer away: backported, picked, released-in-1.4 */
    static FixedPattern aftermath = {
        .source = "(?i)back.?port|\\b(?:port|pick)(?:ed)?\\b|cherry|\\bstable\\b|\\d\\.[\\dx]"};
    /* no-backport, "backport: skip". One with a version is left to `skip_labels`. */
    static FixedPattern refusal = {
        .source =
            "(?i)^(?=.*back.?port)(?=.*\\b(?:no|not|don'?t|never|none|skip|declined)\\b)\\D*$"};
    g_autoptr(Request) request = request_from_label(&rules->scope, label);
    LabelMeaning meaning = {request->strays || pattern_in(&aftermath, span_of(label), NULL),
                            pattern_in(&refusal, span_of(label), NULL) ? ~(BranchSet)0 : 0};

    for (size_t i = 0; i < rules->scope.n_lines; i++) {
        meaning.is_about_backports |= request->effects[i] != EFFECT_NOTHING;
        meaning.skipped |= request->effects[i] == EFFECT_SKIP ? BRANCH_BIT(i) : 0;
    }
    return meaning;
}

LabelMeaning branch_rules_read_label(BranchRules *rules, const char *label)
{
    const LabelMeaning *known = g_hash_table_lookup(rules->meanings, label);

    if (known)
        return *known;

    const LabelMeaning meaning = interpret(rules, label);
    g_hash_table_insert(rules->meanings, g_strdup(label), g_memdup2(&meaning, sizeof meaning));
    return meaning;
}

BranchSet branch_rules_skipping_author(const BranchRules *rules, const char *author)
{
    BranchSet skipped = 0;

    for (size_t i = 0; author && i < rules->scope.n_lines; i++)
        for (char **login = rules->lines[i].rule->skip_authors; login && *login; login++)
            skipped |= g_ascii_strcasecmp(*login, author) == 0 ? BRANCH_BIT(i) : 0;
    return skipped;
}

BranchSet branch_rules_skipping_path(const BranchRules *rules, const char *path)
{
    BranchSet skipped = 0;

    for (size_t i = 0; i < rules->scope.n_lines; i++)
        skipped |= globs_match(rules->lines[i].rule->skip_paths, path) ? BRANCH_BIT(i) : 0;
    return skipped;
}
