#include "config/config.h"

#include <string.h>

#include "base/array.h"
#include "config/shape.h"
#include "config/value.h"
#include "model/policy.h"
#include "text/pattern.h"
#include "text/rules.h"

static gboolean repo_has_name(const void *repo, const void *name)
{
    return g_ascii_strcasecmp(((const RepoSettings *)repo)->name, name) == 0;
}

static RepoSettings *new_repo(const Config *config, const char *name)
{
    RepoSettings *repo = g_new0(RepoSettings, 1);
    g_autofree char *common = policy_to_json(config->common_policy);

    repo->name = g_strdup(name);
    repo->policy = policy_from_json(common, NULL);
    return repo;
}

/* An entry that can match no branch would be ignored in silence, and its requests with it. */
static bool check_branch_name(const Policy *policy, ConfigNode node, GError **error)
{
    static FixedPattern not_in_git = {.source = "[\\x00-\\x20\\x7f~:]"};
    const char *name = node_text(node);

    if (pattern_in(&not_in_git, span_of(name), NULL))
        return node_fail(node, error, "'%s' is not one branch's name, nor a glob", name);
    FOR_EACH (const BranchRule, earlier, policy->rules) {
        if (strcmp(earlier->name, name) == 0)
            return node_fail(node, error, "'%s' is listed twice", name);
    }
    return true;
}

static bool add_branch(ConfigNode name, Destination *to, GError **error)
{
    Policy *policy = to->owners[OWNER_POLICY];

    if (!check_branch_name(policy, name, error))
        return false;
    to->owners[OWNER_RULE] = policy_add_rule(policy, node_text(name));
    return true;
}

static bool add_repo(ConfigNode node, Destination *to, GError **error)
{
    Config *config = to->owners[OWNER_CONFIG];
    const char *name = node_text(node);

    if (!value_check_repo_name(name, error))
        return node_wrap(node, error);
    if (g_ptr_array_find_with_equal_func(config->poll.repos, name, repo_has_name, NULL))
        return node_fail(node, error, "'%s' is listed twice", name);

    RepoSettings *repo = new_repo(config, name);
    g_ptr_array_add(config->poll.repos, repo);
    to->owners[OWNER_REPO] = repo;
    to->owners[OWNER_POLICY] = repo->policy;
    return true;
}

/* Each entry of `repos` or `branches` adds the struct that its keys then fill. */
static bool add_entry(const Key *list, ConfigNode entry, Destination *to, GError **error)
{
    const ConfigNode name = node_key(entry, "name"), exclude = node_key(entry, "exclude");

    if (exclude.yaml && !repo_name_is_pattern(node_text(name)))
        return node_fail(exclude, error, "only a name with a *, as in acme/*, excludes anything");
    return list->type == KEY_REPOS ? add_repo(name, to, error) : add_branch(name, to, error);
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the sections
static bool read_section(ConfigNode mapping, const char *section, Destination to, GError **error)
{
    for (const Key *key = KEYS; key->name; key++) {
        const ConfigNode node = node_key(mapping, key->name);
        const bool has_entries = key->type == KEY_REPOS || key->type == KEY_BRANCHES;

        if (!node.yaml || !key_is_under(key, section))
            continue;
        /* An entry's own list replaces that of `defaults`. */
        if (key->type == KEY_BRANCHES)
            g_ptr_array_set_size(((Policy *)to.owners[OWNER_POLICY])->rules, 0);
        if (!(key->type == KEY_SECTION ? read_section(node, key->name, to, error)
                                       : value_read(node, key, &to, error)))
            return false;
        for (size_t i = 0; has_entries && i < node_length(node); i++) {
            Destination entry = to;

            if (!add_entry(key, node_item(node, i), &entry, error) ||
                !read_section(node_item(node, i), key->name, entry, error))
                return false;
        }
    }
    return true;
}

/* The report and the metrics are replaced whole after each poll, and so would be any other file
 * at their paths. */
static bool check_files_differ(const Config *config, GError **error)
{
    const struct {
        const char *key, *path;
    } files[] = {
        {"this file", config->path},
        {"github.token_file", config->poll.github.token_file},
        {"github.app.private_key_file", config->poll.github.app_key_file},
        {"database", config->database},
        {"report_file", config->report_file},
        {"metrics_file", config->metrics_file},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        for (size_t j = 0; files[i].path && j < i; j++) {
            if (!files[j].path)
                continue;
            g_autofree char *later = g_canonicalize_filename(files[i].path, NULL);
            g_autofree char *earlier = g_canonicalize_filename(files[j].path, NULL);
            if (strcmp(later, earlier) == 0)
                return error_set(error, ERROR_USAGE, "%s: it has the same path as %s", files[i].key,
                                 files[j].key);
        }
    }
    return true;
}

static bool read_file(Config *config, GError **error)
{
    g_autoptr(ConfigFile) document = config_file_read(config->path, shape_check, error);

    if (!document)
        return false;

    const ConfigNode root = config_file_root(document);
    g_autofree char *relative_folder = g_path_get_dirname(config->path);
    g_autofree char *folder = g_canonicalize_filename(relative_folder, NULL);
    const Destination to = {{[OWNER_CONFIG] = config, [OWNER_POLICY] = config->common_policy},
                            folder};
    return read_section(root, "", to, error) && check_files_differ(config, error);
}

Config *config_load(const char *path, GError **error)
{
    g_autoptr(Config) config = config_defaults();
    g_autoptr(GError) fault = NULL;

    config->path = g_strdup(path);
    if (!read_file(config, &fault)) {
        error_set(error, ERROR_CONFIG, "%s: %s", path, fault->message);
        return NULL;
    }
    return g_steal_pointer(&config);
}

bool config_keep_only(Config *config, const char *name, bool *was_listed, GError **error)
{
    GPtrArray *repos = config->poll.repos;
    guint index = 0;

    if (!value_check_repo_name(name, error))
        return false;
    *was_listed = g_ptr_array_find(repos, entry_for_repo(&config->poll, name), &index);

    RepoSettings *kept =
        *was_listed ? g_ptr_array_steal_index(repos, index) : new_repo(config, name);
    g_free(kept->name);
    kept->name = g_strdup(name);
    g_ptr_array_set_size(repos, 0);
    g_ptr_array_add(repos, kept);
    return true;
}

bool config_set_api_url(Config *config, const char *url, GError **error)
{
    return value_api_url(url, &config->poll.github.api_url, error) ||
           error_wrap(error, "--api-url");
}
