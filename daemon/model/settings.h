/* model/settings.h: all that the config says: what each repository's branches should have, and what
 * to poll, where and how often. A key is a member of one of these structs, and a row of KEYS. */
#pragma once
#include <glib.h>
#include <stdbool.h>
#include <string.h>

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
    GStrv scope; /* the files that the line is about; NULL for all */
    bool everything;
    bool only_security;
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
    GStrv tags; /* globs; NULL: each line's releases are told by their names */
    bool infer_gap;
    bool infer_followup;
    bool infer_revert;
    bool infer_regression;
    bool infer_security;
    ForwardMode forward;
    bool mirror;
    struct {
        bool comment, issue, status, review;
    } publish;
    GPtrArray *rules; /* of BranchRule, owned. Empty: branches are found by their usual names */
} Policy;

typedef struct {
    char *api_url;      /* with no closing slash */
    char *api_version;  /* for X-GitHub-Api-Version */
    char *token_file;   /* may be NULL */
    char *ca_file;      /* may be NULL */
    char *app_id;       /* a GitHub App's number or client id. NULL: a token is used */
    char *app_key_file; /* NULL: the systemd credential github-app-key */
    int concurrency;
    Duration timeout; /* how long a request may make no progress */
} GitHubSettings;

typedef struct {
    char *name;    /* owner/name, as it was written. With a `*` in the name it is a pattern */
    GStrv exclude; /* of a pattern: globs */
    Policy *policy;
} RepoSettings;

/* What becomes of the writes that a repository's `publish` asks for. */
typedef enum {
    WRITES_MADE,
    WRITES_PRINTED,
    WRITES_WITHHELD,
} WriteMode;

typedef struct {
    GitHubSettings github;
    WriteMode writes;
    bool never_waits; /* for the quota: it stops instead */
    Duration poll_interval;
    Duration reconcile_interval; /* between full readings of a repository's PRs */
    int polls_per_minute;        /* over all repositories, to stay under the secondary limit */
    GPtrArray *repos;            /* of RepoSettings */
} PollSettings;

typedef struct {
    char *path;         /* NULL for config_defaults() */
    char *database;     /* NULL where the file names none */
    char *report_file;  /* may be NULL */
    char *metrics_file; /* may be NULL */
    PollSettings poll;
    Policy *common_policy; /* the top-level keys and `defaults`, which each entry starts from */
} Config;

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

static inline bool repo_name_is_pattern(const char *name)
{
    return strchr(name, '*') != NULL;
}

/* As an empty file would give. */
Config *config_defaults(void);
void config_free(Config *config);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Config, config_free)

/* What a key's value looks like in the file. */
typedef enum {
    KEY_SWITCH,
    KEY_COUNT,    /* from 1 to `limit` */
    KEY_DURATION, /* of `limit` or more */
    KEY_DATE,
    KEY_FORWARD, /* a switch, where leaving it out is a third choice */
    KEY_NAME,    /* of an entry of a list */
    KEY_ONLY,    /* a switch that the word `security` sets */
    KEY_PATH,
    KEY_API_URL,
    KEY_API_VERSION,
    KEY_APP_ID,
    KEY_TEXTS,
    KEY_WORDS, /* a list of some of the KEY_WORD rows under it */
    KEY_WORD,
    KEY_SECTION,
    KEY_REPOS,
    KEY_BRANCHES,
} KeyType;

typedef enum {
    OWNER_NONE, /* it only holds other keys */
    OWNER_CONFIG,
    OWNER_REPO,
    OWNER_POLICY,
    OWNER_RULE,
    OWNER_COUNT,
} KeyOwner;

/* The C type of a member. */
typedef enum {
    MEMBER_BOOL,
    MEMBER_INT,
    MEMBER_INT64,
    MEMBER_FORWARD,
    MEMBER_TEXT,
    MEMBER_TEXTS,
} MemberType;

typedef struct {
    const char *under; /* the key that holds it; "" at the top level */
    const char *name;
    KeyType type;
    struct {
        KeyOwner owner;
        size_t offset;
        MemberType type;
    } member;
    int64_t initial; /* the default of a number or a switch */
    const char *initial_text;
    int limit;
    bool is_required;
    const char *stored_as; /* in a stored policy, where that is not its name */
} Key;

/* It ends with a row that has no name. */
extern const Key KEYS[];

bool key_is_under(const Key *key, const char *section);
/* `owner` is the struct that the key's row names. */
void *key_member(const Key *key, void *owner);
/* For a member that is a number, a switch or an enum. */
int64_t key_number(const Key *key, const void *owner);
void key_set_number(const Key *key, void *owner, int64_t number);
