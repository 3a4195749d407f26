#include "config/config_file.h"

#include <cyaml/cyaml.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "config/config_fault.h"

/* A key with nothing but comments beneath it is the same as no key. */
#define OPTIONAL (CYAML_FLAG_OPTIONAL | CYAML_FLAG_POINTER_NULL_STR)

#define NAME_KEY(Type) CYAML_FIELD_STRING_PTR("name", 0, Type, name, 1, CYAML_UNLIMITED)
#define TEXT_KEY(Type, key) CYAML_FIELD_STRING_PTR(#key, OPTIONAL, Type, key, 0, CYAML_UNLIMITED)
#define LIST_KEY(Type, key, entry)                                                                 \
    CYAML_FIELD_SEQUENCE(#key, OPTIONAL, Type, key, entry, 0, CYAML_UNLIMITED)

static const cyaml_schema_value_t GLOB = {
    CYAML_VALUE_STRING(CYAML_FLAG_POINTER, char, 1, CYAML_UNLIMITED),
};

static const cyaml_schema_field_t BRANCH_KEYS[] = {
    NAME_KEY(BranchEntry),
    LIST_KEY(BranchEntry, labels, &GLOB),
    LIST_KEY(BranchEntry, skip_labels, &GLOB),
    LIST_KEY(BranchEntry, skip_authors, &GLOB),
    LIST_KEY(BranchEntry, skip_paths, &GLOB),
    LIST_KEY(BranchEntry, milestones, &GLOB),
    LIST_KEY(BranchEntry, paths, &GLOB),
    TEXT_KEY(BranchEntry, everything),
    CYAML_FIELD_END,
};

static const cyaml_schema_value_t BRANCH = {CYAML_VALUE_MAPPING(0, BranchEntry, BRANCH_KEYS)};

static const cyaml_strval_t INFERENCES[] = {
    {"gap", INFER_GAP},
    {"followup", INFER_FOLLOWUP},
    {"revert", INFER_REVERT},
    {"regression", INFER_REGRESSION},
};

static const cyaml_strval_t PUBLICATIONS[] = {
    {"comment", PUBLISH_COMMENT},
    {"issue", PUBLISH_ISSUE},
    {"status", PUBLISH_STATUS},
};

static const cyaml_schema_field_t REPO_KEYS[] = {
    NAME_KEY(RepoEntry),
    TEXT_KEY(RepoEntry, since),
    /* As flags, because an empty sequence cannot be told from a missing key. */
    CYAML_FIELD_FLAGS_PTR("infer", OPTIONAL | CYAML_FLAG_STRICT | CYAML_FLAG_CASE_INSENSITIVE,
                          RepoEntry, infer, INFERENCES, G_N_ELEMENTS(INFERENCES)),
    TEXT_KEY(RepoEntry, conventions),
    TEXT_KEY(RepoEntry, forward),
    TEXT_KEY(RepoEntry, mirror),
    CYAML_FIELD_FLAGS_PTR("publish", OPTIONAL | CYAML_FLAG_STRICT | CYAML_FLAG_CASE_INSENSITIVE,
                          RepoEntry, publish, PUBLICATIONS, G_N_ELEMENTS(PUBLICATIONS)),
    LIST_KEY(RepoEntry, branches, &BRANCH),
    CYAML_FIELD_END,
};

static const cyaml_schema_value_t REPO = {CYAML_VALUE_MAPPING(0, RepoEntry, REPO_KEYS)};

static const cyaml_schema_field_t APP_KEYS[] = {
    TEXT_KEY(AppSection, id),
    TEXT_KEY(AppSection, private_key_file),
    CYAML_FIELD_END,
};

static const cyaml_schema_field_t GITHUB_KEYS[] = {
    TEXT_KEY(GitHubSection, api_url),
    TEXT_KEY(GitHubSection, api_version),
    TEXT_KEY(GitHubSection, token_file),
    TEXT_KEY(GitHubSection, ca_file),
    TEXT_KEY(GitHubSection, concurrency),
    TEXT_KEY(GitHubSection, timeout),
    CYAML_FIELD_MAPPING_PTR("app", OPTIONAL, GitHubSection, app, APP_KEYS),
    CYAML_FIELD_END,
};

static const cyaml_schema_field_t TOP_KEYS[] = {
    TEXT_KEY(ConfigFile, database),
    TEXT_KEY(ConfigFile, poll_interval),
    TEXT_KEY(ConfigFile, reconcile_interval),
    TEXT_KEY(ConfigFile, polls_per_minute),
    TEXT_KEY(ConfigFile, grace),
    TEXT_KEY(ConfigFile, stalled_after),
    TEXT_KEY(ConfigFile, retire_after),
    TEXT_KEY(ConfigFile, report_file),
    TEXT_KEY(ConfigFile, metrics_file),
    CYAML_FIELD_MAPPING_PTR("github", OPTIONAL, ConfigFile, github, GITHUB_KEYS),
    LIST_KEY(ConfigFile, repos, &REPO),
    CYAML_FIELD_END,
};

static const cyaml_schema_value_t SCHEMA = {
    CYAML_VALUE_MAPPING(CYAML_FLAG_POINTER_NULL_STR, ConfigFile, TOP_KEYS),
};

static void *reallocate(void *context G_GNUC_UNUSED, void *memory, size_t size)
{
    return g_realloc(memory, size);
}

/* Reads one byte past the limit and no more, since the path may lead to an endless device. */
static bool read_bounded(const char *path, uint8_t *bytes, size_t *length, GError **error)
{
    FILE *stream = fopen(path, "rbe");

    if (!stream)
        return error_set(error, ERROR_USAGE, "%s", g_strerror(errno));
    *length = fread(bytes, 1, CONFIG_MAX_BYTES + 1, stream);

    const int failure = ferror(stream) ? errno : 0;
    (void)fclose(stream);
    if (failure)
        return error_set(error, ERROR_USAGE, "%s", g_strerror(failure));
    if (*length > CONFIG_MAX_BYTES)
        return error_set(error, ERROR_USAGE, "larger than 1 MiB, the limit for a config file");
    return true;
}

ConfigFile *config_file_read(const char *path, GError **error)
{
    g_autofree uint8_t *bytes = g_malloc(CONFIG_MAX_BYTES + 1);
    g_autoptr(ConfigFault) fault = config_fault_new();
    g_autoptr(ConfigFile) file = NULL;
    const cyaml_config_t loader = {
        .log_fn = config_fault_listen,
        .log_ctx = fault,
        .log_level = CYAML_LOG_WARNING,
        .mem_fn = reallocate,
    };
    size_t length = 0;

    if (!read_bounded(path, bytes, &length, error))
        return NULL;

    const cyaml_err_t status =
        cyaml_load_data(bytes, length, &loader, &SCHEMA, (cyaml_data_t **)&file, NULL);
    if (!config_fault_check(fault, status, &SCHEMA, error)) {
        /* Text pasted from a web page has them, and no editor shows them. */
        if (memmem(bytes, length, "\u00a0", strlen("\u00a0")))
            error_wrap(error, "YAML does not take the file's no-break spaces (U+00A0) for spaces");
        return NULL;
    }
    /* Comments alone give no document. */
    return file ? g_steal_pointer(&file) : g_new0(ConfigFile, 1);
}

void config_file_free(ConfigFile *file)
{
    const cyaml_config_t loader = {.log_level = CYAML_LOG_ERROR, .mem_fn = reallocate};

    cyaml_free(&loader, &SCHEMA, file, 0);
}
