#include "config/config.h"

#include <string.h>

#include "base/array.h"
#include "config/keys.h"
#include "config/value.h"
#include "text/pattern.h"

enum {
    MAX_CONCURRENCY = 100, /* GitHub allows no more */
    MAX_POLLS_PER_MINUTE = 100000
};

static void free_repo(void *data)
{
    RepoSettings *repo = data;

    g_free(repo->name);
    policy_free(repo->policy);
    g_free(repo);
}

Config *config_defaults(void)
{
    Config *config = g_new0(Config, 1);

    config->poll = (PollSettings){
        .github.api_url = g_strdup("https://api.github.com"),
        .github.api_version = g_strdup("2022-11-28"),
        .github.concurrency = 1,
        .github.timeout = MINUTE,
        .poll_interval = MINUTE,
        .reconcile_interval = DAY,
        .polls_per_minute = 125, /* of six requests each; GitHub allows 900 */
        .repos = g_ptr_array_new_with_free_func(free_repo),
    };
    config->common_policy = policy_new();
    return config;
}

void config_free(Config *config)
{
    if (!config)
        return;
    g_free(config->path);
    g_free(config->database);
    g_free(config->report_file);
    g_free(config->metrics_file);
    g_free(config->poll.github.api_url);
    g_free(config->poll.github.api_version);
    g_free(config->poll.github.token_file);
    g_free(config->poll.github.ca_file);
    g_free(config->poll.github.app_id);
    g_free(config->poll.github.app_key_file);
    g_ptr_array_unref(config->poll.repos);
    policy_free(config->common_policy);
    g_free(config);
}

static gboolean repo_has_name(const void *repo, const void *name)
{
    return g_ascii_strcasecmp(((const RepoSettings *)repo)->name, name) == 0;
}

static RepoSettings *new_repo(const Config *config, const char *name)
{
    RepoSettings *repo = g_new(RepoSettings, 1);

    repo->name = g_strdup(name);
    repo->policy = policy_new();
    repo->policy->grace = config->common_policy->grace;
    repo->policy->stalled_after = config->common_policy->stalled_after;
    repo->policy->retire_after = config->common_policy->retire_after;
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

static bool read_branch(Policy *policy, ConfigNode entry, GError **error)
{
    const ConfigNode name = node_key(entry, "name");

    if (!check_branch_name(policy, name, error))
        return false;

    BranchRule *rule = policy_add_rule(policy, node_text(name));
    rule->labels = value_texts(node_key(entry, "labels"));
    rule->skip_labels = value_texts(node_key(entry, "skip_labels"));
    rule->skip_authors = value_texts(node_key(entry, "skip_authors"));
    rule->skip_paths = value_texts(node_key(entry, "skip_paths"));
    rule->milestones = value_texts(node_key(entry, "milestones"));
    rule->paths = value_texts(node_key(entry, "paths"));
    return value_switch(node_key(entry, "everything"), &rule->everything, error);
}

static bool read_policy(Policy *policy, ConfigNode entry, GError **error)
{
    const Choice infer[] = {{"gap", &policy->infer_gap},
                            {"followup", &policy->infer_followup},
                            {"revert", &policy->infer_revert},
                            {"regression", &policy->infer_regression},
                            {0}};
    const Choice publish[] = {{"comment", &policy->publish.comment},
                              {"issue", &policy->publish.issue},
                              {"status", &policy->publish.status},
                              {"review", &policy->publish.review},
                              {0}};
    const ConfigNode branches = node_key(entry, "branches"), forward = node_key(entry, "forward");
    bool is_forward = false;

    if (!value_switch(forward, &is_forward, error))
        return false;
    if (forward.yaml)
        policy->forward = is_forward ? FORWARD_ALWAYS : FORWARD_NEVER;
    for (size_t i = 0; i < node_length(branches); i++)
        if (!read_branch(policy, node_item(branches, i), error))
            return false;
    return value_date(node_key(entry, "since"), &policy->since, error) &&
           value_choices(node_key(entry, "infer"), infer, error) &&
           value_switch(node_key(entry, "conventions"), &policy->conventions, error) &&
           value_switch(node_key(entry, "mirror"), &policy->mirror, error) &&
           value_choices(node_key(entry, "publish"), publish, error);
}

static bool read_repo(Config *config, ConfigNode entry, GError **error)
{
    const ConfigNode node = node_key(entry, "name");
    const char *name = node_text(node);

    if (!value_check_repo_name(name, error))
        return node_wrap(node, error);
    if (g_ptr_array_find_with_equal_func(config->poll.repos, name, repo_has_name, NULL))
        return node_fail(node, error, "'%s' is listed twice", name);

    RepoSettings *repo = new_repo(config, name);
    g_ptr_array_add(config->poll.repos, repo);
    return read_policy(repo->policy, entry, error);
}

static bool read_repos(Config *config, ConfigNode repos, GError **error)
{
    for (size_t i = 0; i < node_length(repos); i++)
        if (!read_repo(config, node_item(repos, i), error))
            return false;
    return true;
}

static bool read_github(GitHubSettings *out, ConfigNode github, const char *folder, GError **error)
{
    const ConfigNode url = node_key(github, "api_url"), app = node_key(github, "app");

    if (url.yaml && !value_api_url(node_text(url), &out->api_url, error))
        return node_wrap(url, error);
    return value_api_version(node_key(github, "api_version"), &out->api_version, error) &&
           value_path(node_key(github, "token_file"), folder, &out->token_file, error) &&
           value_path(node_key(github, "ca_file"), folder, &out->ca_file, error) &&
           value_count(node_key(github, "concurrency"), MAX_CONCURRENCY, &out->concurrency,
                       error) &&
           value_duration(node_key(github, "timeout"), 1, &out->timeout, error) &&
           value_app_id(node_key(app, "id"), &out->app_id, error) &&
           value_path(node_key(app, "private_key_file"), folder, &out->app_key_file, error);
}

static bool read_pace(PollSettings *out, ConfigNode root, GError **error)
{
    return value_duration(node_key(root, "poll_interval"), 1, &out->poll_interval, error) &&
           value_duration(node_key(root, "reconcile_interval"), 1, &out->reconcile_interval,
                          error) &&
           value_count(node_key(root, "polls_per_minute"), MAX_POLLS_PER_MINUTE,
                       &out->polls_per_minute, error);
}

static bool read_ages(Policy *out, ConfigNode root, GError **error)
{
    return value_duration(node_key(root, "grace"), 0, &out->grace, error) &&
           value_duration(node_key(root, "stalled_after"), 0, &out->stalled_after, error) &&
           value_duration(node_key(root, "retire_after"), 1, &out->retire_after, error);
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
    g_autoptr(ConfigFile) document = config_file_read(config->path, keys_check, error);

    if (!document)
        return false;

    const ConfigNode root = config_file_root(document);
    g_autofree char *relative_folder = g_path_get_dirname(config->path);
    g_autofree char *folder = g_canonicalize_filename(relative_folder, NULL);
    return value_path(node_key(root, "database"), folder, &config->database, error) &&
           value_path(node_key(root, "report_file"), folder, &config->report_file, error) &&
           value_path(node_key(root, "metrics_file"), folder, &config->metrics_file, error) &&
           read_github(&config->poll.github, node_key(root, "github"), folder, error) &&
           check_files_differ(config, error) && read_pace(&config->poll, root, error) &&
           read_ages(config->common_policy, root, error) &&
           read_repos(config, node_key(root, "repos"), error);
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
    *was_listed = g_ptr_array_find_with_equal_func(repos, name, repo_has_name, &index);

    RepoSettings *kept =
        *was_listed ? g_ptr_array_steal_index(repos, index) : new_repo(config, name);
    g_ptr_array_set_size(repos, 0);
    g_ptr_array_add(repos, kept);
    return true;
}

bool config_set_api_url(Config *config, const char *url, GError **error)
{
    return value_api_url(url, &config->poll.github.api_url, error) ||
           error_wrap(error, "--api-url");
}
