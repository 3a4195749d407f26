/* config/config_file.h: the config file as it was written, with only its shape checked.
 * Every value stays text, because libcyaml reads `flase` as true and `4x` as 4. NULL is a key that
 * was left out or left blank. */
#pragma once
#include <glib.h>

#include "base/error.h"

enum {
    CONFIG_MAX_BYTES = 1 << 20
};

typedef enum {
    INFER_GAP = 1 << 0,
    INFER_FOLLOWUP = 1 << 1,
    INFER_REVERT = 1 << 2,
    INFER_REGRESSION = 1 << 3,
} Inferences;

typedef enum {
    PUBLISH_COMMENT = 1 << 0,
    PUBLISH_ISSUE = 1 << 1,
    PUBLISH_STATUS = 1 << 2,
} Publications;

typedef struct {
    char *name;
    char **labels, **skip_labels, **milestones, **paths;
    unsigned labels_count, skip_labels_count, milestones_count, paths_count;
    char **skip_authors, **skip_paths;
    unsigned skip_authors_count, skip_paths_count;
    char *everything;
} BranchEntry;

typedef struct {
    char *name;
    char *since;
    Inferences *infer;
    char *conventions, *forward, *mirror;
    Publications *publish;
    BranchEntry *branches;
    unsigned branches_count;
} RepoEntry;

typedef struct {
    char *id, *private_key_file;
} AppSection;

typedef struct {
    AppSection *app;
    char *api_url, *api_version, *token_file, *ca_file, *concurrency, *timeout;
} GitHubSection;

typedef struct {
    char *database, *report_file, *metrics_file;
    char *poll_interval, *reconcile_interval, *polls_per_minute;
    char *grace, *stalled_after, *retire_after;
    GitHubSection *github;
    RepoEntry *repos;
    unsigned repos_count;
} ConfigFile;

/* A fault is an ERROR_USAGE that names the key, but not the file. */
MUST_USE ConfigFile *config_file_read(const char *path, GError **error);
void config_file_free(ConfigFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ConfigFile, config_file_free)
