#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "analysis/match.h"
#include "patch/fingerprint.h"
#include "patch/patch_index.h"
#include "patch/paths.h"
#include "patch/places.h"

typedef struct {
    Arena *arena;
    GPtrArray *prints;
    const Patch *patch;
} Sample;

static void sample_clear(Sample *sample)
{
    arena_free(sample->arena);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sample, sample_clear)

static void add_file(Sample *sample, const char *path, const char *diff)
{
    const ChangedFile file = {.path = (char *)path, .diff = (char *)diff};

    if (!sample->arena)
        sample->arena = arena_new();
    arena_append(
        sample->arena, &sample->prints,
        arena_own(sample->arena, fingerprint_file(&file), (GDestroyNotify)fingerprint_free));
    sample->patch = patch_new(sample->arena, sample->prints, false);
}

static void tells_code_from_tests_and_docs(void **state G_GNUC_UNUSED)
{
    const char *code[] = {"src/latest.c",  "CMakeLists.txt", "contest/main.go",
                          "lib/docker.py", "Attest.java",    "src/changes.c"};
    const char *support[] = {"tests/a.c",       "pkg/a_test.go",      "web/a.spec.ts", "Doc/a.txt",
                             "a/PoolTest.java", "changelog/1.bugfix", "README",        "a/b.md"};

    for (size_t i = 0; i < G_N_ELEMENTS(code); i++)
        assert_true(path_is_code(code[i]));
    for (size_t i = 0; i < G_N_ELEMENTS(support); i++)
        assert_false(path_is_code(support[i]));
}

static void knows_each_kind_of_path(void **state G_GNUC_UNUSED)
{
    static const struct {
        PathKind kind;
        const char *paths[6];
    } cases[] = {
        {PATH_NOTES, {"CHANGELOG.md", "NEWS", "docs/releases/1.4.txt", ".changeset/a.md"}},
        {PATH_DOC, {"docs/pool.txt", "README.rst"}},
        {PATH_TEST, {"tests/go.mod", "conftest.py"}},
        {PATH_CI, {".github/workflows/ci.yml", "Jenkinsfile", ".gitlab-ci.yml"}},
        {PATH_VERSION, {"VERSION", "pkg/_version.py", "version.txt"}},
        {PATH_MANIFEST, {"tools/go.mod", "Cargo.lock", "requirements-dev.txt", "package.json"}},
        {PATH_CODE, {"src/history.c", "src/ci/run.c", "src/versions.c", "src/lock.c"}},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        for (const char *const *path = cases[i].paths; *path; path++)
            if (path_kind(*path) != cases[i].kind)
                fail_msg("%s is of kind %d, not %d", *path, path_kind(*path), cases[i].kind);
}

static guint count_shared(const char *source_diff, const char *change_diff, Direction direction)
{
    g_auto(Sample) source = {0}, change = {0};

    add_file(&source, "a.c", source_diff);
    add_file(&change, "a.c", change_diff);
    return patch_overlap(source.patch, change.patch, direction).shared;
}

static void a_moved_line_is_neither_added_nor_removed(void **state G_GNUC_UNUSED)
{
    const char *indents = "-call();\n+if (safe)\n+    call();";

    assert_int_equal(count_shared("-call();", indents, DIRECTION_SAME), 0);
    assert_int_equal(count_shared("+call();", indents, DIRECTION_SAME), 0);
    assert_int_equal(count_shared("+call();", indents, DIRECTION_INVERSE), 0);
    assert_int_equal(count_shared(indents, "+if (safe)", DIRECTION_SAME), 1);
}

static void a_mere_move_matches_only_a_move(void **state G_GNUC_UNUSED)
{
    const char *moves = "-unlock();\n work();\n+unlock();";

    assert_int_equal(count_shared(moves, moves, DIRECTION_SAME), 1);
    assert_int_equal(count_shared(moves, "+unlock();", DIRECTION_SAME), 0);
    assert_int_equal(count_shared(moves, "-unlock();", DIRECTION_SAME), 0);
}

static bool opens_a_conflict(const char *diff)
{
    g_auto(Sample) sample = {0};

    add_file(&sample, "a.c", diff);
    return patch_file_has(&sample.patch->files[0], line_hash_of_conflict());
}

static void a_conflict_marker_has_one_hash_whatever_it_names(void **state G_GNUC_UNUSED)
{
    assert_true(opens_a_conflict("+<<<<<<< HEAD"));
    assert_true(opens_a_conflict("+<<<<<<< Updated upstream\r"));
    assert_false(opens_a_conflict("-<<<<<<< HEAD"));
    assert_false(opens_a_conflict(" <<<<<<< HEAD"));
    assert_false(opens_a_conflict("+puts(\"<<<<<<< HEAD\");"));
}

static bool is_comment(const char *path, const char *diff)
{
    g_autoptr(Fingerprint) print =
        fingerprint_file(&(ChangedFile){.path = (char *)path, .diff = (char *)diff});

    return place_of(print, 0).is_comment;
}

static void a_directive_is_no_comment(void **state G_GNUC_UNUSED)
{
    assert_true(is_comment("a.go", "+  // Note: it leaks"));
    assert_true(is_comment("a.go", "+  //unlock(a ? b : c)"));
    assert_false(is_comment("a.go", "+//go:build linux"));
    assert_true(is_comment("a.py", "+# It leaks"));
    assert_false(is_comment("a.py", "+#define LIMIT 4"));
}

static LineHash hash_of_binary(FileStatus status)
{
    g_autoptr(Fingerprint) print =
        fingerprint_file(&(ChangedFile){.path = "key.p12", .blob_sha = "abc123", .status = status});

    assert_false(print->visible);
    assert_int_equal(print->n_lines, 1);
    return print->lines[0];
}

static void removing_a_binary_file_is_the_inverse_of_adding_it(void **state G_GNUC_UNUSED)
{
    assert_int_equal(hash_of_binary(FILE_ADDED), hash_of_binary(FILE_MODIFIED));
    assert_int_equal(hash_of_binary(FILE_ADDED) ^ LINE_ADDED, hash_of_binary(FILE_REMOVED));
}

static void a_namesake_that_the_source_changes_stands_only_for_itself(void **state G_GNUC_UNUSED)
{
    g_auto(Sample) source = {0}, change = {0};

    add_file(&source, "go.mod", "+leftpad v2");
    add_file(&source, "tools/go.mod", "+leftpad v2");
    add_file(&change, "tools/go.mod", "+leftpad v2");
    assert_int_equal(patch_overlap(source.patch, change.patch, DIRECTION_SAME).shared, 1);
}

static void counts_lines_in_files_of_the_same_name(void **state G_GNUC_UNUSED)
{
    g_auto(Sample) source = {0}, change = {0};

    add_file(&source, "new/a.c", "+one\n+two\n-three");
    add_file(&source, "tests/t.c", "+check");
    add_file(&source, "b.c", "+five");
    add_file(&change, "old/a.c", "+  one\n+three\n+other");
    add_file(&change, "tests/t.c", "+check\n+five");

    const Overlap overlap = patch_overlap(source.patch, change.patch, DIRECTION_SAME);
    const Overlap expected = {.source_lines = 5,
                              .change_lines = 5,
                              .shared = 2,
                              .comparable = 4,
                              .code_lines = 4,
                              .shared_code = 1,
                              .files = 3,
                              .files_touched = 2};
    assert_memory_equal(&overlap, &expected, sizeof overlap);
    assert_int_equal(patch_overlap(source.patch, change.patch, DIRECTION_INVERSE).shared, 1);
}

static void prefers_the_same_path_to_a_namesake(void **state G_GNUC_UNUSED)
{
    g_auto(Sample) source = {0}, change = {0};

    add_file(&source, "a/mod.rs", "+one");
    add_file(&change, "a/mod.rs", "+two");
    add_file(&change, "b/mod.rs", "+one");
    assert_int_equal(patch_overlap(source.patch, change.patch, DIRECTION_SAME).shared, 0);
}

static Match grade(guint source, guint change, guint shared, Duration delay)
{
    return match_grade(
        &(Overlap){
            .source_lines = source, .change_lines = change, .shared = shared, .comparable = source},
        delay);
}

static void grades_at_each_threshold(void **state G_GNUC_UNUSED)
{
    assert_int_equal(grade(10, 99, 6, 400 * DAY), MATCH_WHOLE);
    assert_int_equal(grade(10, 99, 6, -15 * DAY), MATCH_NONE);
    assert_int_equal(grade(2, 4, 2, 0), MATCH_WHOLE);
    assert_int_equal(grade(2, 5, 2, 0), MATCH_LIKELY);
    assert_int_equal(grade(20, 99, 11, 0), MATCH_PART);
    assert_int_equal(grade(20, 99, 11, -3 * DAY), MATCH_LIKELY);
    assert_int_equal(grade(20, 99, 11, 61 * DAY), MATCH_NONE);
    assert_int_equal(grade(20, 20, 10, 0), MATCH_LIKELY);
    assert_int_equal(grade(20, 99, 4, 0), MATCH_NONE);
    assert_int_equal(grade(0, 0, 0, 0), MATCH_NONE);
}

static void add_random_file(Sample *sample, GRand *dice, const char *path)
{
    g_autoptr(GString) diff = g_string_new(NULL);

    for (int i = g_rand_int_range(dice, 1, 12); i > 0; i--)
        g_string_append_printf(diff, "%cline%d\n", g_rand_boolean(dice) ? '+' : '-',
                               g_rand_int_range(dice, 0, 12));
    add_file(sample, path, diff->str);
}

static void the_index_misses_no_match(void **state G_GNUC_UNUSED)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(7);
    int matches = 0;

    for (int round = 0; round < 2000; round++) {
        g_auto(Sample) source = {0}, change = {0};
        g_autoptr(GPtrArray) patches = g_ptr_array_new();

        add_random_file(&source, dice, "a.c");
        add_random_file(&change, dice, "a.c");
        add_random_file(g_rand_boolean(dice) ? &source : &change, dice, "b.c");
        g_ptr_array_add(patches, ARENA_NEW(change.arena, IndexedPatch, .patch = source.patch));
        g_ptr_array_add(patches, ARENA_NEW(change.arena, IndexedPatch, .patch = change.patch));

        const PatchIndex *index = patch_index_new(change.arena, patches, BOILERPLATE_CHANGES);
        g_autoptr(GArray) found =
            patch_index_find(index, source.patch, DIRECTION_SAME, LIKELY_PERCENT);
        const Overlap overlap = patch_overlap(source.patch, change.patch, DIRECTION_SAME);
        assert_true(overlap.shared <= overlap.comparable);
        assert_true(overlap.comparable <= overlap.source_lines);
        if (match_grade(&overlap, 0) != MATCH_NONE) {
            assert_int_equal(found->len, 1);
            matches++;
        }
    }
    assert_true(matches > 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tells_code_from_tests_and_docs),
        cmocka_unit_test(knows_each_kind_of_path),
        cmocka_unit_test(a_moved_line_is_neither_added_nor_removed),
        cmocka_unit_test(a_mere_move_matches_only_a_move),
        cmocka_unit_test(a_conflict_marker_has_one_hash_whatever_it_names),
        cmocka_unit_test(a_directive_is_no_comment),
        cmocka_unit_test(removing_a_binary_file_is_the_inverse_of_adding_it),
        cmocka_unit_test(a_namesake_that_the_source_changes_stands_only_for_itself),
        cmocka_unit_test(counts_lines_in_files_of_the_same_name),
        cmocka_unit_test(prefers_the_same_path_to_a_namesake),
        cmocka_unit_test(grades_at_each_threshold),
        cmocka_unit_test(the_index_misses_no_match),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
