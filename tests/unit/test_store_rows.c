/* Structs go into statements and tables, and come out again, by their description. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glib/gstdio.h>

#include "model/verdict.h"
#include "store/replace.h"
#include "store/store.h"

typedef struct {
    const char *name, *note;
    int64_t size;
    int pr, rank;
    State state;
} Thing;

static const Field THING_FIELDS[] = {
    FIELD(Thing, name, FIELD_TEXT),    FIELD(Thing, note, FIELD_TEXT),
    FIELD(Thing, size, FIELD_INTEGER), FIELD(Thing, pr, FIELD_PR),
    FIELD(Thing, rank, FIELD_NUMBER),  ENUM_FIELD(Thing, state, STATE_NAMES),
};
static const RecordType THING = RECORD_TYPE(Thing, THING_FIELDS, 0);

static bool keeps_old(G_GNUC_UNUSED void *log, const Value *key)
{
    return g_str_equal(key[0].text, "old");
}

static void log_change(void *log, const Value *key, const void *row)
{
    g_string_append_printf(log, "%c%s", row ? '+' : '-', key[0].text);
}

static const RowTable TABLES[] = {
    {"thing", RECORD_TYPE(Thing, THING_FIELDS, 0), 1, false, keeps_old, log_change},
    {"thing", RECORD_TYPE(Thing, THING_FIELDS, 0), 1, true, keeps_old, log_change},
};

static int set_up(void **state)
{
    g_autofree char *folder = g_dir_make_tmp("backportd-XXXXXX", NULL);
    g_autofree char *path = g_build_filename(folder, "test.db", NULL);

    *state = store_open(path, STORE_OWN, NULL);
    return !store_exec(*state,
                       "CREATE TABLE thing (repo_id, name, note, size CHECK (size < 99), pr, rank,"
                       " state, digest, PRIMARY KEY (repo_id, name))",
                       NULL);
}

static int tear_down(void **state)
{
    g_autofree char *path = g_path_get_dirname(store_path(*state));

    store_free(*state);

    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; (name = g_dir_read_name(folder));) {
        g_autofree char *file = g_build_filename(path, name, NULL);
        g_remove(file);
    }
    return g_rmdir(path);
}

static void assert_answer(Store *store, const char *sql, const Thing *thing, const char *expected)
{
    g_autoptr(Stmt) stmt = store_prepare(store, sql);

    if (thing)
        stmt_bind_fields(stmt, &THING, thing);
    assert_true(stmt_next(stmt));
    assert_string_equal(stmt_text(stmt, 0), expected);
}

static void parameters_are_bound_by_name(void **state)
{
    const char *sql = "SELECT json_array(:state, :rank, :pr, :size, :note)";

    assert_answer(*state, sql, &(Thing){"a", "it's", 0, 7, -1, STATE_MISSING},
                  "[\"missing\",-1,7,0,\"it's\"]");
    assert_answer(*state, sql, &(Thing){"a", NULL, -1, 0, 0, STATE_COUNT},
                  "[null,0,null,null,null]");
}

static void columns_are_read_by_name(void **state)
{
    g_autoptr(Stmt) stmt =
        store_prepare(*state, "SELECT 'waived' AS state, 0 AS size, 7 AS pr, 'x' AS note "
                              "UNION ALL SELECT NULL, NULL, NULL, NULL");
    Thing thing = {.name = "untouched", .rank = 3};

    assert_true(stmt_next_row(stmt, &THING, &thing));
    assert_true(thing.state == STATE_WAIVED && thing.size == 0 && thing.pr == 7);
    assert_string_equal(thing.note, "x");
    assert_true(stmt_next_row(stmt, &THING, &thing));
    assert_true(thing.state == STATE_COUNT && thing.size == -1 && !thing.pr && !thing.note);
    assert_string_equal(thing.name, "untouched");
    assert_int_equal(thing.rank, 3);
    assert_false(stmt_next_row(stmt, &THING, &thing));
}

/* `things` ends in one with no name. `changes` is NULL where it should fail. */
static void assert_replaces(Store *store, const RowTable *table, RepoId repo, const Thing *things,
                            const char *changes)
{
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    g_autoptr(GString) log = g_string_new(NULL);

    for (; things->name; things++)
        g_ptr_array_add(rows, (void *)things);
    assert_int_equal(store_replace(store, table, repo, rows, log, NULL), changes != NULL);
    if (changes)
        assert_string_equal(log->str, changes);
}

#define THINGS(...) ((const Thing[]){__VA_ARGS__, {0}})

static void only_rows_that_differ_are_written(void **state)
{
    const Thing a = {.name = "a"}, b = {.name = "b"}, old = {.name = "old"};
    const Thing noted = {.name = "a", .note = ""};

    for (size_t i = 0; i < G_N_ELEMENTS(TABLES); i++) {
        assert_true(store_exec(*state, "DELETE FROM thing", NULL));
        assert_replaces(*state, &TABLES[i], 2, THINGS(b), "+b");
        assert_replaces(*state, &TABLES[i], 1, THINGS(a, b, old), "+a+b+old");
        assert_replaces(*state, &TABLES[i], 1, THINGS(old, b, a), "");
        assert_replaces(*state, &TABLES[i], 1, THINGS(noted), "+a-b");
        assert_answer(*state,
                      "SELECT group_concat(repo_id || name || quote(note), ' ') "
                      "FROM (SELECT * FROM thing ORDER BY repo_id, name)",
                      NULL, "1a'' 1oldNULL 2bNULL");
    }
}

static void rows_of_one_key_give_one_answer_in_any_order(void **state)
{
    const Thing first = {.name = "a", .note = "comment"}, last = {.name = "a", .note = "label"};

    assert_replaces(*state, TABLES, 1, THINGS(first, last), "+a");
    assert_replaces(*state, TABLES, 1, THINGS(last, first), "");
    assert_answer(*state, "SELECT note FROM thing", NULL, "label");
}

static void a_refused_row_is_reported(void **state)
{
    assert_replaces(*state, TABLES, 1, THINGS({.name = "a", .size = 99}, {.name = "b"}), NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(parameters_are_bound_by_name, set_up, tear_down),
        cmocka_unit_test_setup_teardown(columns_are_read_by_name, set_up, tear_down),
        cmocka_unit_test_setup_teardown(only_rows_that_differ_are_written, set_up, tear_down),
        cmocka_unit_test_setup_teardown(rows_of_one_key_give_one_answer_in_any_order, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(a_refused_row_is_reported, set_up, tear_down),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
