/* model/settings.h: what to poll, where and how often. The config owns the strings. */
#pragma once
#include <glib.h>

#include "base/timestamp.h"
#include "model/policy.h"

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
    char *name; /* owner/name, as it was written */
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
    Duration poll_interval;
    Duration reconcile_interval; /* between full readings of a repository's PRs */
    int polls_per_minute;        /* over all repositories, to stay under the secondary limit */
    GPtrArray *repos;            /* of RepoSettings */
} PollSettings;
