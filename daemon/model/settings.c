#include "model/settings.h"

#include <stddef.h>

// clang-format off
#define MEMBER_TYPE(member) _Generic(member, bool: MEMBER_BOOL, int: MEMBER_INT, \
    int64_t: MEMBER_INT64, ForwardMode: MEMBER_FORWARD, char *: MEMBER_TEXT, GStrv: MEMBER_TEXTS)
// clang-format on
#define IN(owner, Struct, name)                                                                    \
    .member = {owner, offsetof(Struct, name), MEMBER_TYPE((Struct){0}.name)}
#define IN_CONFIG(name) IN(OWNER_CONFIG, Config, name)
#define IN_POLICY(name) IN(OWNER_POLICY, Policy, name)
#define IN_RULE(name) IN(OWNER_RULE, BranchRule, name)

/* The keys are read in this order. Each repository starts from the policy of the top level, so
 * `repos` comes last there. */
const Key KEYS[] = {
    {"", "database", KEY_PATH, IN_CONFIG(database)},
    {"", "poll_interval", KEY_DURATION, IN_CONFIG(poll.poll_interval), .initial = MINUTE,
     .limit = 1},
    {"", "reconcile_interval", KEY_DURATION, IN_CONFIG(poll.reconcile_interval), .initial = DAY,
     .limit = 1},
    /* A quiet one takes four requests, and GitHub allows 900. */
    {"", "polls_per_minute", KEY_COUNT, IN_CONFIG(poll.polls_per_minute), .initial = 220,
     .limit = 100000},
    {"", "grace", KEY_DURATION, IN_POLICY(grace), .initial = 24 * HOUR},
    {"", "stalled_after", KEY_DURATION, IN_POLICY(stalled_after), .initial = 7 * DAY},
    {"", "retire_after", KEY_DURATION, IN_POLICY(retire_after), .initial = 180 * DAY, .limit = 1},
    {"", "report_file", KEY_PATH, IN_CONFIG(report_file)},
    {"", "metrics_file", KEY_PATH, IN_CONFIG(metrics_file)},
    {"", "github", .type = KEY_SECTION},
    {"", "defaults", .type = KEY_SECTION},
    {"", "repos", .type = KEY_REPOS},

    {"github", "api_url", KEY_API_URL, IN_CONFIG(poll.github.api_url),
     .initial_text = "https://api.github.com"},
    {"github", "api_version", KEY_API_VERSION, IN_CONFIG(poll.github.api_version),
     .initial_text = "2022-11-28"},
    {"github", "token_file", KEY_PATH, IN_CONFIG(poll.github.token_file)},
    {"github", "ca_file", KEY_PATH, IN_CONFIG(poll.github.ca_file)},
    /* GitHub allows no more. */
    {"github", "concurrency", KEY_COUNT, IN_CONFIG(poll.github.concurrency), .initial = 1,
     .limit = 100},
    {"github", "timeout", KEY_DURATION, IN_CONFIG(poll.github.timeout), .initial = MINUTE,
     .limit = 1},
    {"github", "app", .type = KEY_SECTION},

    {"app", "id", KEY_APP_ID, IN_CONFIG(poll.github.app_id), .is_required = true},
    {"app", "private_key_file", KEY_PATH, IN_CONFIG(poll.github.app_key_file)},

    {"repos", "name", KEY_NAME, .is_required = true},
    {"repos", "exclude", KEY_TEXTS, IN(OWNER_REPO, RepoSettings, exclude)},
    {"repos", "since", KEY_DATE, IN_POLICY(since)},
    {"repos", "infer", .type = KEY_WORDS},
    {"repos", "tags", KEY_TEXTS, IN_POLICY(tags)},
    {"repos", "conventions", KEY_SWITCH, IN_POLICY(conventions), .initial = true},
    {"repos", "forward", KEY_FORWARD, IN_POLICY(forward), .initial = FORWARD_AUTO},
    {"repos", "mirror", KEY_SWITCH, IN_POLICY(mirror)},
    {"repos", "publish", .type = KEY_WORDS},
    {"repos", "branches", .type = KEY_BRANCHES},

    {"infer", "gap", KEY_WORD, IN_POLICY(infer_gap), .initial = true, .stored_as = "infer_gap"},
    {"infer", "followup", KEY_WORD, IN_POLICY(infer_followup), .initial = true,
     .stored_as = "infer_followup"},
    {"infer", "revert", KEY_WORD, IN_POLICY(infer_revert), .initial = true,
     .stored_as = "infer_revert"},
    {"infer", "regression", KEY_WORD, IN_POLICY(infer_regression), .initial = true,
     .stored_as = "infer_regression"},
    {"infer", "security", KEY_WORD, IN_POLICY(infer_security), .initial = true,
     .stored_as = "infer_security"},

    {"publish", "comment", KEY_WORD, IN_POLICY(publish.comment)},
    {"publish", "issue", KEY_WORD, IN_POLICY(publish.issue)},
    {"publish", "status", KEY_WORD, IN_POLICY(publish.status)},
    {"publish", "review", KEY_WORD, IN_POLICY(publish.review)},

    {"branches", "name", KEY_NAME, IN_RULE(name), .is_required = true},
    {"branches", "labels", KEY_TEXTS, IN_RULE(labels)},
    {"branches", "skip_labels", KEY_TEXTS, IN_RULE(skip_labels)},
    {"branches", "skip_authors", KEY_TEXTS, IN_RULE(skip_authors)},
    {"branches", "skip_paths", KEY_TEXTS, IN_RULE(skip_paths)},
    {"branches", "milestones", KEY_TEXTS, IN_RULE(milestones)},
    {"branches", "paths", KEY_TEXTS, IN_RULE(paths)},
    {"branches", "scope", KEY_TEXTS, IN_RULE(scope)},
    {"branches", "everything", KEY_SWITCH, IN_RULE(everything)},
    {"branches", "only", KEY_ONLY, IN_RULE(only_security)},
    {0},
};

bool key_is_under(const Key *key, const char *section)
{
    /* It has the keys of `repos`, but for those that say which are meant. */
    if (g_str_equal(section, "defaults"))
        return g_str_equal(key->under, "repos") && key->type != KEY_NAME &&
               key->member.owner != OWNER_REPO;
    return g_str_equal(key->under, section);
}

void *key_member(const Key *key, void *owner)
{
    return (char *)owner + key->member.offset;
}

int64_t key_number(const Key *key, const void *owner)
{
    const void *member = key_member(key, (void *)owner);

    if (key->member.type == MEMBER_BOOL)
        return *(const bool *)member;
    return key->member.type == MEMBER_INT64 ? *(const int64_t *)member : *(const int *)member;
}

void key_set_number(const Key *key, void *owner, int64_t number)
{
    void *member = key_member(key, owner);

    if (key->member.type == MEMBER_BOOL)
        *(bool *)member = number;
    else if (key->member.type == MEMBER_INT64)
        *(int64_t *)member = number;
    else
        *(int *)member = (int)number;
}

static void *new_with_defaults(KeyOwner kind, size_t size)
{
    void *owner = g_malloc0(size);

    for (const Key *key = KEYS; key->name; key++)
        if (key->member.owner == kind && key->initial_text)
            *(char **)key_member(key, owner) = g_strdup(key->initial_text);
        else if (key->member.owner == kind && key->initial)
            key_set_number(key, owner, key->initial);
    return owner;
}

static void free_with_members(KeyOwner kind, void *owner)
{
    for (const Key *key = KEYS; key->name; key++)
        if (key->member.owner == kind && key->member.type == MEMBER_TEXT)
            g_free(*(char **)key_member(key, owner));
        else if (key->member.owner == kind && key->member.type == MEMBER_TEXTS)
            g_strfreev(*(GStrv *)key_member(key, owner));
    g_free(owner);
}

static void free_rule(void *rule)
{
    free_with_members(OWNER_RULE, rule);
}

Policy *policy_new(void)
{
    Policy *policy = new_with_defaults(OWNER_POLICY, sizeof *policy);

    policy->rules = g_ptr_array_new_with_free_func(free_rule);
    return policy;
}

void policy_free(Policy *policy)
{
    if (!policy)
        return;
    g_ptr_array_unref(policy->rules);
    free_with_members(OWNER_POLICY, policy);
}

BranchRule *policy_add_rule(Policy *policy, const char *name)
{
    BranchRule *rule = new_with_defaults(OWNER_RULE, sizeof *rule);

    rule->name = g_strdup(name);
    g_ptr_array_add(policy->rules, rule);
    return rule;
}

static void free_repo(void *data)
{
    RepoSettings *repo = data;

    g_free(repo->name);
    policy_free(repo->policy);
    free_with_members(OWNER_REPO, repo);
}

Config *config_defaults(void)
{
    Config *config = new_with_defaults(OWNER_CONFIG, sizeof *config);

    config->poll.repos = g_ptr_array_new_with_free_func(free_repo);
    config->common_policy = policy_new();
    return config;
}

void config_free(Config *config)
{
    if (!config)
        return;
    g_free(config->path);
    g_ptr_array_unref(config->poll.repos);
    policy_free(config->common_policy);
    free_with_members(OWNER_CONFIG, config);
}
