/* Migrates a file of today's format with one more migration, as a later release will. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glib/gstdio.h>
#include <string.h>

#include "embedded/migrations.h"
#include "store/format.h"
#include "store/statement.h"
#include "store/store.h"

typedef struct {
    char *folder, *path, *copy;
    Store *store;
} Fixture;

static int set_up(void **state)
{
    Fixture *fixture = *state = g_new0(Fixture, 1);

    fixture->folder = g_dir_make_tmp("backportd-test-XXXXXX", NULL);
    fixture->path = g_build_filename(fixture->folder, "backports.db", NULL);
    fixture->copy = g_strdup_printf("%s.format-%d", fixture->path, MIGRATION_COUNT);
    fixture->store = store_open(fixture->path, STORE_OWN, NULL);
    return !store_exec(fixture->store,
                       "INSERT INTO repo (id, name, policy) VALUES (1, 'acme/widgets', '{}');"
                       "INSERT INTO change (id, repo_id, pr) VALUES (1, 1, 7);"
                       "INSERT INTO decision (repo_id, change_id, branch, kind, decided_by, "
                       "decided_at) VALUES (1, 1, '1.x', 'waive', 'dev1', 1);"
                       "CREATE VIEW our_own AS SELECT pr FROM change",
                       NULL);
}

static int tear_down(void **state)
{
    Fixture *fixture = *state;

    store_free(fixture->store);

    g_autoptr(GDir) folder = g_dir_open(fixture->folder, 0, NULL);
    for (const char *name; (name = g_dir_read_name(folder));) {
        g_autofree char *path = g_build_filename(fixture->folder, name, NULL);
        g_remove(path);
    }
    g_remove(fixture->folder);
    g_free(fixture->folder);
    g_free(fixture->path);
    g_free(fixture->copy);
    g_free(fixture);
    return 0;
}

static bool migrate_with(Store *store, const char *script, bool may_migrate, GError **error)
{
    const char *scripts[MIGRATION_COUNT + 1] = {[MIGRATION_COUNT] = script};

    return store_check_format(store, &(Migrations){scripts, MIGRATION_COUNT + 1},
                              may_migrate ? FORMAT_VERIFY_AND_MIGRATE : FORMAT_REQUIRE_CURRENT,
                              error);
}

/* -1 if the query fails. */
static int ask(const char *path, const char *query)
{
    sqlite3 *db;
    sqlite3_stmt *stmt;

    sqlite3_open_v2(path, &db, SQLITE_OPEN_READONLY, NULL);
    sqlite3_prepare_v2(db, query, -1, &stmt, NULL);

    const int answer = stmt && sqlite3_step(stmt) == SQLITE_ROW ? sqlite3_column_int(stmt, 0) : -1;
    sqlite3_finalize(stmt);
    sqlite3_close(db);
    return answer;
}

static void makes_a_copy_and_keeps_rows_and_views(void **state)
{
    const Fixture *fixture = *state;

    assert_true(
        migrate_with(fixture->store, "ALTER TABLE decision ADD later DEFAULT 5", true, NULL));
    assert_int_equal(ask(fixture->path, "PRAGMA user_version"), MIGRATION_COUNT + 1);
    assert_int_equal(ask(fixture->path, "SELECT later FROM decision"), 5);
    assert_int_equal(ask(fixture->path, "SELECT pr FROM decisions"), 7);
    assert_int_equal(ask(fixture->path, "SELECT pr FROM our_own"), 7);
    assert_int_equal(ask(fixture->copy, "PRAGMA user_version"), MIGRATION_COUNT);
    assert_int_equal(ask(fixture->copy, "SELECT pr FROM decisions"), 7);
}

static void a_failed_migration_changes_nothing(void **state)
{
    const Fixture *fixture = *state;
    g_autoptr(GError) error = NULL;

    assert_false(migrate_with(fixture->store, "DELETE FROM decision; nonsense", true, &error));
    assert_non_null(strstr(error->message, "migrating to format"));
    assert_int_equal(ask(fixture->path, "PRAGMA user_version"), MIGRATION_COUNT);
    assert_int_equal(ask(fixture->path, "SELECT pr FROM decisions"), 7);
}

static void only_the_owner_migrates(void **state)
{
    const Fixture *fixture = *state;
    g_autoptr(GError) error = NULL;

    assert_false(migrate_with(fixture->store, "DELETE FROM decision", false, &error));
    assert_int_equal(error_kind(error), ERROR_USAGE);
    assert_int_equal(ask(fixture->path, "SELECT pr FROM decisions"), 7);
    assert_false(g_file_test(fixture->copy, G_FILE_TEST_EXISTS));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(makes_a_copy_and_keeps_rows_and_views, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_failed_migration_changes_nothing, set_up, tear_down),
        cmocka_unit_test_setup_teardown(only_the_owner_migrates, set_up, tear_down),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
