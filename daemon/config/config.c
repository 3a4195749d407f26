#include "config/config.h"

#include <string.h>

#include "base/array.h"
#include "config/config_file.h"
#include "config/config_value.h"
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
        .polls_per_minute = 150,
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

static GStrv copy_globs(char *const *globs, unsigned count)
{
    GStrv copy = count ? g_new0(char *, count + 1) : NULL;

    for (unsigned i = 0; i < count; i++)
        copy[i] = g_strstrip(g_strdup(globs[i]));
    return copy;
}

/* An entry that can match no branch would be ignored in silence, and its requests with it. */
static bool check_branch_name(const Policy *policy, const char *name, GError **error)
{
    static FixedPattern not_in_git = {.source = "[\\x00-\\x20\\x7f~:]"};

    if (pattern_in(&not_in_git, span_of(name), NULL))
        return error_set(error, ERROR_USAGE, "name: '%s' is not one branch's name, nor a glob",
                         name);
    FOR_EACH (const BranchRule, earlier, policy->rules) {
        if (strcmp(earlier->name, name) == 0)
            return error_set(error, ERROR_USAGE, "name: '%s' is listed twice", name);
    }
    return true;
}

static bool read_branch(Policy *policy, const BranchEntry *entry, GError **error)
{
    if (!check_branch_name(policy, entry->name, error))
        return false;

    BranchRule *rule = policy_add_rule(policy, entry->name);
    rule->labels = copy_globs(entry->labels, entry->labels_count);
    rule->skip_labels = copy_globs(entry->skip_labels, entry->skip_labels_count);
    rule->skip_authors = copy_globs(entry->skip_authors, entry->skip_authors_count);
    rule->skip_paths = copy_globs(entry->skip_paths, entry->skip_paths_count);
    rule->milestones = copy_globs(entry->milestones, entry->milestones_count);
    rule->paths = copy_globs(entry->paths, entry->paths_count);
    return config_value_switch("everything", entry->everything, &rule->everything, error);
}

static bool read_policy(Policy *policy, const RepoEntry *entry, GError **error)
{
    if (entry->infer) {
        policy->infer_gap = *entry->infer & INFER_GAP;
        policy->infer_followup = *entry->infer & INFER_FOLLOWUP;
        policy->infer_revert = *entry->infer & INFER_REVERT;
        policy->infer_regression = *entry->infer & INFER_REGRESSION;
    }
    if (entry->publish) {
        policy->publish.comment = *entry->publish & PUBLISH_COMMENT;
        policy->publish.issue = *entry->publish & PUBLISH_ISSUE;
        policy->publish.status = *entry->publish & PUBLISH_STATUS;
    }
    if (entry->forward) {
        bool forward = false;
        if (!config_value_switch("forward", entry->forward, &forward, error))
            return false;
        policy->forward = forward ? FORWARD_ALWAYS : FORWARD_NEVER;
    }
    for (unsigned i = 0; i < entry->branches_count; i++) {
        if (!read_branch(policy, &entry->branches[i], error)) {
            g_prefix_error(error, "branches[%u].", i);
            return false;
        }
    }
    return config_value_date("since", entry->since, &policy->since, error) &&
           config_value_switch("mirror", entry->mirror, &policy->mirror, error) &&
           config_value_switch("conventions", entry->conventions, &policy->conventions, error);
}

static bool read_repo(Config *config, const RepoEntry *entry, GError **error)
{
    if (!config_check_repo_name(entry->name, error))
        return error_wrap(error, "name");
    if (g_ptr_array_find_with_equal_func(config->poll.repos, entry->name, repo_has_name, NULL))
        return error_set(error, ERROR_USAGE, "name: '%s' is listed twice", entry->name);

    RepoSettings *repo = new_repo(config, entry->name);
    g_ptr_array_add(config->poll.repos, repo);
    return read_policy(repo->policy, entry, error);
}

static bool read_repos(Config *config, const ConfigFile *file, GError **error)
{
    for (unsigned i = 0; i < file->repos_count; i++) {
        if (!read_repo(config, &file->repos[i], error)) {
            g_prefix_error(error, "repos[%u].", i);
            return false;
        }
    }
    return true;
}

static bool read_app(GitHubSettings *out, const AppSection *in, const char *folder, GError **error)
{
    static FixedPattern id = {.source = "^[\\w.]{1,64}\\z"};

    if (!in->id)
        return error_set(error, ERROR_USAGE, "github.app: the key 'id' is missing");
    if (!pattern_in(&id, span_of(in->id), NULL))
        return error_set(error, ERROR_USAGE,
                         "github.app.id: not an app's number, nor its client id");
    out->app_id = g_strdup(in->id);
    return config_value_path("github.app.private_key_file", in->private_key_file, folder,
                             &out->app_key_file, error);
}

static bool read_github(GitHubSettings *out, const GitHubSection *in, const char *folder,
                        GError **error)
{
    return (!in->app || read_app(out, in->app, folder, error)) &&
           config_value_api_url("github.api_url", in->api_url, &out->api_url, error) &&
           config_value_api_version("github.api_version", in->api_version, &out->api_version,
                                    error) &&
           config_value_path("github.token_file", in->token_file, folder, &out->token_file,
                             error) &&
           config_value_path("github.ca_file", in->ca_file, folder, &out->ca_file, error) &&
           config_value_count("github.concurrency", in->concurrency, MAX_CONCURRENCY,
                              &out->concurrency, error) &&
           config_value_duration("github.timeout", in->timeout, 1, &out->timeout, error);
}

static bool read_pace(PollSettings *out, const ConfigFile *in, GError **error)
{
    return config_value_duration("poll_interval", in->poll_interval, 1, &out->poll_interval,
                                 error) &&
           config_value_duration("reconcile_interval", in->reconcile_interval, 1,
                                 &out->reconcile_interval, error) &&
           config_value_count("polls_per_minute", in->polls_per_minute, MAX_POLLS_PER_MINUTE,
                              &out->polls_per_minute, error);
}

static bool read_ages(Policy *out, const ConfigFile *in, GError **error)
{
    return config_value_duration("grace", in->grace, 0, &out->grace, error) &&
           config_value_duration("stalled_after", in->stalled_after, 0, &out->stalled_after,
                                 error) &&
           config_value_duration("retire_after", in->retire_after, 1, &out->retire_after, error);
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
    g_autoptr(ConfigFile) file = config_file_read(config->path, error);
    g_autofree char *relative_folder = g_path_get_dirname(config->path);
    g_autofree char *folder = g_canonicalize_filename(relative_folder, NULL);

    return file &&
           config_value_path("database", file->database, folder, &config->database, error) &&
           config_value_path("report_file", file->report_file, folder, &config->report_file,
                             error) &&
           config_value_path("metrics_file", file->metrics_file, folder, &config->metrics_file,
                             error) &&
           (!file->github || read_github(&config->poll.github, file->github, folder, error)) &&
           check_files_differ(config, error) && read_pace(&config->poll, file, error) &&
           read_ages(config->common_policy, file, error) && read_repos(config, file, error);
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

    if (!config_check_repo_name(name, error))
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
    return config_value_api_url("--api-url", url, &config->poll.github.api_url, error);
}
