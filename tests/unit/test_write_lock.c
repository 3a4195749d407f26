/* A `waive` waits for the write lock, so no text may be parsed under it. Each parser matches
 * patterns: this program takes the place of pcre2_match(), and looks at the lock in each call. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <cmocka.h>
#include <dlfcn.h>
#include <glib/gstdio.h>
#include <pcre2.h>

#include "service/analyse.h"
#include "store/connection.h"
#include "store/statement.h"

enum {
    N_PULLS = 1200 /* several batches */
};

static sqlite3 *watched;
static int matches, matches_under_lock;

int pcre2_match(const pcre2_code *code, PCRE2_SPTR text, PCRE2_SIZE length, PCRE2_SIZE start,
                uint32_t options, pcre2_match_data *data, pcre2_match_context *context)
{
    static typeof(pcre2_match) *real;

    if (!real)
        real = (typeof(real))dlsym(RTLD_NEXT, G_STRINGIFY(pcre2_match));
    matches++;
    matches_under_lock += watched && sqlite3_txn_state(watched, "main") == SQLITE_TXN_WRITE;
    return real(code, text, length, start, options, data, context);
}

static void add_pulls(Store *store)
{
    g_autoptr(Policy) policy = policy_new();
    g_autofree char *json = policy_to_json(policy);
    g_autofree char *script = g_strdup_printf(
        "INSERT INTO repo (id, name, url, default_branch, policy, github_time, read_since) "
        "VALUES (1, 'acme/widgets', '', 'main', '%s', 1000, 1);"
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < %d) "
        "INSERT INTO pull (repo_id, number, state, title, base, head, head_sha, labels, created_at,"
        " updated_at, url, body) "
        "SELECT 1, i, 'open', 'Mend it', 'main', 'topic', 'abc', '[]', 1, 1, '', 'Fixes #7777' "
        "FROM n",
        json, N_PULLS);

    assert_true(store_exec(store, script, NULL));
}

static void remove_folder(const char *path)
{
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);

    for (const char *name; (name = g_dir_read_name(folder));) {
        g_autofree char *file = g_build_filename(path, name, NULL);
        g_remove(file);
    }
    g_remove(path);
}

static void a_polls_analysis_parses_nothing_under_the_lock(void **state G_GNUC_UNUSED)
{
    g_autofree char *folder = g_dir_make_tmp("backportd-test-XXXXXX", NULL);
    g_autofree char *path = g_build_filename(folder, "backports.db", NULL);
    Store *store = store_open(path, STORE_OWN, NULL);

    add_pulls(store);
    watched = store->db;

    g_autoptr(AnalysisOutcome) outcome = analyse_repo(store, 1, NULL);
    watched = NULL;
    store_free(store);
    remove_folder(folder);
    assert_true(outcome && outcome->published);
    assert_true(matches > N_PULLS);
    assert_int_equal(matches_under_lock, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_polls_analysis_parses_nothing_under_the_lock),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
