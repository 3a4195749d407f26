#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glib/gstdio.h>
#include <string.h>

#include "config/config.h"
#include "config/file.h"

#define REPO "repos:\n  - name: acme/widgets\n"
#define BRANCH REPO "    branches:\n      - name: 1.4.x\n"

static Config *load(const char *text, GError **error)
{
    g_autofree char *path = NULL;

    assert_true(g_close(g_file_open_tmp("backportd-XXXXXX.yaml", &path, NULL), NULL));
    assert_true(g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL));

    Config *config = config_load(path, error);
    assert_int_equal(g_unlink(path), 0);
    return config;
}

static Config *load_valid(const char *text)
{
    g_autoptr(GError) error = NULL;
    Config *config = load(text, &error);

    if (!config)
        fail_msg("%s", error->message);
    return config;
}

static void assert_refused(const char *text, const char *expected)
{
    g_autoptr(GError) error = NULL;

    if (load(text, &error))
        fail_msg("accepted: %s", text);
    assert_int_equal(error_kind(error), ERROR_CONFIG);
    if (!strstr(error->message, ".yaml: ") || !strstr(error->message, expected))
        fail_msg("expected '%s' in: %s", expected, error->message);
}

static const Policy *policy_of(const Config *config, guint index)
{
    assert_true(index < config->poll.repos->len);
    return ((const RepoSettings *)config->poll.repos->pdata[index])->policy;
}

static void a_file_that_says_nothing_gives_the_defaults(void **state G_GNUC_UNUSED)
{
    static const char *const texts[] = {"", "# Nothing yet.\n", "---\n", "{}",
                                        "github:\n  # none\nrepos:\ngrace:\ndatabase: ''\n"};

    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(Config) config = load_valid(texts[i]);
        assert_null(config->database);
        assert_int_equal(config->poll.repos->len, 0);
        assert_int_equal(config->poll.poll_interval, 60);
        assert_int_equal(config->poll.reconcile_interval, DAY);
        assert_int_equal(config->poll.polls_per_minute, 220);
        assert_string_equal(config->poll.github.api_url, "https://api.github.com");
        assert_string_equal(config->poll.github.api_version, "2022-11-28");
        assert_int_equal(config->poll.github.concurrency, 1);
        assert_int_equal(config->poll.github.timeout, 60);
    }
}

static void reads_the_settings(void **state G_GNUC_UNUSED)
{
    g_autoptr(Config) config =
        load_valid("database: /a/b.db\nreport_file: /a/r.html\nmetrics_file: out/m.prom\n"
                   "poll_interval: 5m\nreconcile_interval: 2D\npolls_per_minute: 20\n"
                   "github: {api_url: 'https://git.example/api/v3//', api_version: 2026-03-10,\n"
                   "  token_file: /a/token, ca_file: /a/ca.pem, concurrency: 4, timeout: 9 s}\n");
    g_autofree char *metrics = g_build_filename(g_get_tmp_dir(), "out/m.prom", NULL);

    assert_string_equal(config->database, "/a/b.db");
    assert_string_equal(config->report_file, "/a/r.html");
    assert_string_equal(config->metrics_file, metrics);
    assert_int_equal(config->poll.poll_interval, 300);
    assert_int_equal(config->poll.reconcile_interval, 2 * DAY);
    assert_int_equal(config->poll.polls_per_minute, 20);
    assert_string_equal(config->poll.github.api_url, "https://git.example/api/v3");
    assert_string_equal(config->poll.github.api_version, "2026-03-10");
    assert_string_equal(config->poll.github.token_file, "/a/token");
    assert_string_equal(config->poll.github.ca_file, "/a/ca.pem");
    assert_int_equal(config->poll.github.concurrency, 4);
    assert_int_equal(config->poll.github.timeout, 9);
}

static void reads_the_policy(void **state G_GNUC_UNUSED)
{
    g_autoptr(Config) config = load_valid(
        "\xef\xbb\xbfgrace: 0s\r\nstalled_after: 2d\r\nretire_after: 3d\r\n" REPO
        "    since: 2024-01-01\n    infer: [Revert]\n    conventions: No\n    branches:\n"
        "      - {name: 3.10, labels: &l [a, b], skip_labels: [c], milestones: [3.10],\n"
        "         paths: [e], everything: TRUE}\n"
        "      - {name: release/*, labels: *l, milestones: []}\n");
    const Policy *policy = policy_of(config, 0);
    const BranchRule *first = policy->rules->pdata[0], *second = policy->rules->pdata[1];

    assert_int_equal(policy->grace, 0);
    assert_int_equal(policy->stalled_after, 2 * DAY);
    assert_int_equal(policy->retire_after, 3 * DAY);
    assert_int_equal(policy->since, 1704067200);
    assert_false(policy->infer_gap || policy->infer_followup || policy->conventions);
    assert_true(policy->infer_revert && first->everything && !second->everything);
    assert_string_equal(first->name, "3.10");
    assert_string_equal(first->skip_labels[0], "c");
    assert_string_equal(first->milestones[0], "3.10");
    assert_string_equal(first->paths[0], "e");
    assert_string_equal(second->labels[1], "b");
    assert_null(second->milestones);
}

static void reads_the_ways_of_working(void **state G_GNUC_UNUSED)
{
    g_autoptr(Config) config = load_valid(
        "github: {app: {id: Iv1.0a1b, private_key_file: /a/app.pem}}\n" REPO
        "    forward: true\n    mirror: on\n    publish: [Status, comment]\n"
        "    branches: [{name: 1.x, skip_authors: ['renovate[bot]'], skip_paths: [docs/*]}]\n"
        "  - {name: a/b, forward: false}\n  - {name: a/c}\n");
    const Policy *policy = policy_of(config, 0), *plain = policy_of(config, 2);
    const BranchRule *rule = policy->rules->pdata[0];

    assert_string_equal(config->poll.github.app_id, "Iv1.0a1b");
    assert_string_equal(config->poll.github.app_key_file, "/a/app.pem");
    assert_int_equal(policy->forward, FORWARD_ALWAYS);
    assert_int_equal(policy_of(config, 1)->forward, FORWARD_NEVER);
    assert_int_equal(plain->forward, FORWARD_AUTO);
    assert_true(policy->mirror && policy->publish.status && policy->publish.comment);
    assert_false(policy->publish.issue || plain->mirror || plain->publish.status);
    assert_true(plain->infer_regression);
    assert_string_equal(rule->skip_authors[0], "renovate[bot]");
    assert_string_equal(rule->skip_paths[0], "docs/*");
}

static void an_empty_infer_is_not_a_missing_one(void **state G_GNUC_UNUSED)
{
    g_autoptr(Config) config = load_valid("repos: [{name: a/b}, {name: a/c, infer: []}]");
    const Policy *missing = policy_of(config, 0), *empty = policy_of(config, 1);

    assert_true(missing->infer_gap && missing->infer_followup && missing->infer_revert);
    assert_false(empty->infer_gap || empty->infer_followup || empty->infer_revert);
}

static void names_an_unknown_key(void **state G_GNUC_UNUSED)
{
    assert_refused("pol_interval: 5s", "unknown key 'pol_interval': did you mean 'poll_interval'?");
    assert_refused("grace: 1h\nRepos: []", "unknown key 'Repos': did you mean 'repos'?");
    assert_refused("github: {timeout: 1s, colour: 1}",
                   "github: unknown key 'colour': the keys here are api_url, ");
    assert_refused(BRANCH "      - name: 2.x\n        label: [a]",
                   "line 6: repos[0].branches[1]: unknown key 'label': did you mean 'labels'?");
    assert_refused(REPO "    labels: [a]",
                   "repos[0]: unknown key 'labels': it belongs under branches");
    assert_refused(REPO "    grace: 1h", "it belongs at the top level");
    assert_refused("'Expecting x': 1", "unknown key 'Expecting x'");
}

static void names_a_wrong_shape(void **state G_GNUC_UNUSED)
{
    assert_refused(BRANCH "        labels: a",
                   "line 5: repos[0].branches[0].labels: expected a list");
    assert_refused(BRANCH "        labels: [a, {b: c}]", "labels[1]: expected a single value");
    assert_refused(BRANCH "        labels: [a, '']", "labels[1]: the value is empty");
    assert_refused("grace: [1h]", "grace: expected a single value, but found a list");
    assert_refused("repos: [acme/widgets]", "repos[0]: expected keys with values");
    assert_refused(REPO "    infer: gap", "repos[0].infer: expected a list");
    assert_refused("just text", "expected keys with values, but found a single value");
    assert_refused(REPO "  - since: 2024-01-01", "repos[1]: the key 'name' is missing");
}

static void names_what_is_given_twice(void **state G_GNUC_UNUSED)
{
    assert_refused("grace: 1h\ndatabase: a\ngrace: 2h", "the key 'grace' is given twice");
    assert_refused(REPO REPO, "the key 'repos' is given twice");
    assert_refused(REPO "  - name: ACME/Widgets", "repos[1].name: 'ACME/Widgets' is listed twice");
    assert_refused(BRANCH "      - name: 1.4.x",
                   "repos[0].branches[1].name: '1.4.x' is listed twice");
    assert_refused("database: a.db\nreport_file: ./a.db",
                   "report_file: it has the same path as database");
    assert_refused("grace: 1h\n---\n" REPO, "a second YAML document");
}

static void names_bad_yaml(void **state G_GNUC_UNUSED)
{
    g_autofree char *huge = g_strnfill(CONFIG_MAX_BYTES + 1, '#');
    g_autofree char *deep = g_strnfill(CONFIG_MAX_BYTES, '[');

    assert_refused("github:\n\ttimeout: 1s", "not valid YAML");
    assert_refused("\ngrace: \xff", "line 2: not valid YAML: invalid leading UTF-8");
    assert_refused(deep, "nested too deeply");
    assert_refused(BRANCH "        paths: [*.c]", "quotes");
    assert_refused(BRANCH "        labels: [*backport]", "quotes");
    assert_refused("grace:\u00a0"
                   "1h",
                   "no-break spaces");
    assert_refused("grace: 1h\n{a: b}: c", "line 2: expected a key");
    assert_refused(huge, "larger than 1 MiB");
}

static void names_a_bad_value(void **state G_GNUC_UNUSED)
{
    assert_refused("grace: 24", "line 1: grace: '24' is not a duration");
    assert_refused("github: {app: {private_key_file: a.pem}}",
                   "github.app: the key 'id' is missing");
    assert_refused("github: {app: {id: a b}}", "github.app.id: not an app's number");
    assert_refused(REPO "    forward: auto", "repos[0].forward: 'auto' is neither");
    assert_refused(REPO "    publish: [comments]",
                   "'comments' is not one of comment, issue, status");
    assert_refused("poll_interval: 0s", "poll_interval: '0s' is too short");
    assert_refused("github: {concurrency: 4x}", "github.concurrency: '4x' is not a whole number");
    assert_refused("polls_per_minute: 0", "polls_per_minute: '0' is not a whole number from 1");
    assert_refused("github: {api_version: \"2022-11-28\\nX: y\"}", "github.api_version: ");
    assert_refused("database: ~/b.db", "database: '~/b.db': ~ and variables are not expanded");
    assert_refused(REPO "    conventions: flase", "repos[0].conventions: 'flase' is neither");
    assert_refused(REPO "    since: 01/02/2024", "repos[0].since: '01/02/2024' is not a date");
    assert_refused(REPO "    since: 2024-02-30", "repos[0].since: '2024-02-30' is not a date");
    assert_refused(
        REPO "    infer: [gaps]",
        "line 3: repos[0].infer[0]: 'gaps' is not one of gap, followup, revert, regression");
    assert_refused(REPO "    infer: [1]", "infer[0]: '1' is not one of");
    assert_refused(REPO "    branches: [name: '1.4.x 1.5.x']", "branches[0].name: '1.4.x 1.5.x'");
    assert_refused("repos: [name: widgets]", "repos[0].name: 'widgets' is not a repository");
    assert_refused("repos: [name: acme/..]", "is not a repository");
    assert_refused("repos: [name: acme/a/b]", "is not a repository");
    assert_refused("repos: [name: 'https://github.com/acme/widgets.git']", "as 'acme/widgets'");
}

static void the_token_travels_only_over_tls_or_loopback(void **state G_GNUC_UNUSED)
{
    static const char *const good[] = {"https://git.example:8443/api/v3", "http://127.0.0.1:8080",
                                       "http://[::1]:80", "HTTP://LocalHost"};
    static const char *const bad[] = {"http://git.example",
                                      "http://127.0.0.1.example",
                                      "http://localhost.example",
                                      "http://127.0.0.1@git.example",
                                      "https://me:secret@git.example",
                                      "ftp://127.0.0.1",
                                      "api.github.com",
                                      "https://",
                                      "https://git.example?secret",
                                      "https://git.example/a b",
                                      "https://github.com",
                                      ""};
    g_autoptr(Config) config = config_defaults();

    for (size_t i = 0; i < G_N_ELEMENTS(good); i++) {
        assert_true(config_set_api_url(config, good[i], NULL));
        assert_string_equal(config->poll.github.api_url, good[i]);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++) {
        g_autoptr(GError) error = NULL;
        if (config_set_api_url(config, bad[i], &error))
            fail_msg("accepted: %s", bad[i]);
        assert_null(strstr(error->message, "secret"));
    }
}

static void keeps_one_repository(void **state G_GNUC_UNUSED)
{
    g_autoptr(Config) config = load_valid("grace: 1h\nrepos: [name: a/b, {name: a/c, infer: []}]");
    bool was_listed = false;

    assert_false(config_keep_only(config, "c", &was_listed, NULL));
    assert_true(config_keep_only(config, "A/C", &was_listed, NULL) && was_listed);
    assert_int_equal(config->poll.repos->len, 1);
    assert_false(policy_of(config, 0)->infer_gap);

    assert_true(config_keep_only(config, "a/d", &was_listed, NULL) && !was_listed);
    assert_int_equal(config->poll.repos->len, 1);
    assert_true(policy_of(config, 0)->infer_gap);
    assert_int_equal(policy_of(config, 0)->grace, HOUR);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_that_says_nothing_gives_the_defaults),
        cmocka_unit_test(reads_the_settings),
        cmocka_unit_test(reads_the_policy),
        cmocka_unit_test(reads_the_ways_of_working),
        cmocka_unit_test(an_empty_infer_is_not_a_missing_one),
        cmocka_unit_test(names_an_unknown_key),
        cmocka_unit_test(names_a_wrong_shape),
        cmocka_unit_test(names_what_is_given_twice),
        cmocka_unit_test(names_bad_yaml),
        cmocka_unit_test(names_a_bad_value),
        cmocka_unit_test(the_token_travels_only_over_tls_or_loopback),
        cmocka_unit_test(keeps_one_repository),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
