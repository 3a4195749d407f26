#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "text/subject.h"

static void assert_key(char *(*make)(const char *), const char *title, const char *expected)
{
    g_autofree char *whole = subject_key(title);
    g_autofree char *key = make(make == subject_key ? title : whole);

    if (g_strcmp0(key, expected) != 0)
        fail_msg("%s: expected %s, got %s", title, expected, key);
}

static void a_backport_has_the_key_of_its_source(void **state G_GNUC_UNUSED)
{
    static const char *const titles[] = {
        "net: Cap the retries",
        "NET:  cap the `retries`.",
        "net: Cap the retries (#31) (#40)",
        "net: Cap the retries (#31) [skip ci]",
        "net: Cap the retries\n\nAnd a body.",
        "[2.7] net: Cap the retries (GH-31)",
        "[2.7] [2.8] net: Cap the retries",
        "[stable27] net: Cap the retries",
        "[release/2.7-staging] net: Cap the retries",
        "[core v2.7.1] net: Cap the retries",
        "[backport] net: Cap the retries",
        "[Backport release-2.7] net: Cap the retries",
        "[v2.x backport] net: Cap the retries",
        "[PR #31/0a1b2c3d backport][2.7] net: Cap the retries",
        "release-2.7: release-2.8: net: Cap the retries",
        "release/2.x: net: Cap the retries",
        "2.7 backport: net: Cap the retries",
        "net: Cap the retries (backport #31)",
        "net: Cap the retries (copy #31)",
        "net: Cap the retries (cherry-pick #31)",
        "net: Cap the retries (2-x-y)",
        "net: Cap the retries (uplift to 2.7.x)",
        "net: Cap the retries - backport to 2.7",
        "Backport PR #31 on branch v2.7.x (net: Cap the retries)",
        "Backport PR #31: net: Cap the retries",
        "Backport #31 to 2.7: net: Cap the retries",
        "Cherry pick #31 to 2.7: net: Cap the retries",
        "Automated cherry pick of #31: net: Cap the retries",
        "Backport of net: Cap the retries into release/2.7.x",
        "Backport \"net: Cap the retries (#31)\" to LTS",
    };

    for (size_t i = 0; i < G_N_ELEMENTS(titles); i++)
        assert_key(subject_key, titles[i], "net: cap the retries");
    assert_key(subject_key, "GRÖSSE of gh-20", "grösse of #20");
}

static void what_tells_titles_apart_stays(void **state G_GNUC_UNUSED)
{
    static const char *const titles[] = {
        "[s390x] cap the retries",     "utf8: cap the retries", "cap the retries (part 2)",
        "bump tar from 1.1 to 1.2",    "fix #9: cap _retries",  "require python 3.12",
        "backports.zstd: use level 3", "revert \"cap\"",
    };

    for (size_t i = 0; i < G_N_ELEMENTS(titles); i++)
        assert_key(subject_key, titles[i], titles[i]);
}

static void a_formula_alone_leaves_nothing(void **state G_GNUC_UNUSED)
{
    static const char *const titles[] = {
        "",
        "[2.7] Backports",
        "Backport #31 and #32 to 2.7",
        "[Backport] #31 & #32",
        "Backport 31 to 2.7.x",
        "Backports for 2.7",
    };

    for (size_t i = 0; i < G_N_ELEMENTS(titles); i++)
        assert_key(subject_key, titles[i], "");
}

static void a_revert_gives_the_key_of_what_it_undoes(void **state G_GNUC_UNUSED)
{
    assert_key(subject_reverted_key, "[2.7] Revert \"[2.7] Cap (#31)\" (#40)", "cap");
    assert_key(subject_reverted_key, "Revert “Cap” as it hangs", "cap");
    assert_key(subject_reverted_key, "revert: Cap", "cap");
    assert_key(subject_reverted_key, "net: Revert \"Cap\"", "cap");
    assert_key(subject_reverted_key, "Revert \"Revert \"Cap\"\"", "revert \"cap\"");
    assert_key(subject_reverted_key, "Revert #31", NULL);
    assert_key(subject_reverted_key, "Do not revert \"Cap\"", NULL);
}

static void a_reland_gives_the_key_of_what_it_restores(void **state G_GNUC_UNUSED)
{
    assert_key(subject_relanded_key, "Reapply \"Cap (#31)\" (#41)", "cap");
    assert_key(subject_relanded_key, "[Reland] Cap", "cap");
    assert_key(subject_relanded_key, "Revert \"Revert \"Cap\"\"", "cap");
    assert_key(subject_relanded_key, "Revert \"Cap\"", NULL);
    assert_key(subject_relanded_key, "Cap", NULL);
}

static void assert_chores(const char *const *titles, bool expected)
{
    for (; *titles; titles++) {
        g_autofree char *key = subject_key(*titles);

        if (subject_is_release_chore(key) != expected)
            fail_msg("%s: is%s taken for a release chore", *titles, expected ? " not" : "");
    }
}

static void tells_a_release_chore_from_a_fix(void **state G_GNUC_UNUSED)
{
    assert_chores((const char *[]){"v2.7.1", "Release 2.7.1", "chore(release): 2.7.1",
                                   "Prepare for the 2.7.1 release", "Start version 2.7.2",
                                   "Prepare the next release", "Post-release version bump",
                                   "[2.7] Bumped version for 2.7.1", "Bump to v2.7.1",
                                   "Update the changelog", "Added release date for 2.7.1", NULL},
                  true);
    assert_chores((const char *[]){"Release the lock on error", "Fix the version check",
                                   "Update the version parser", "Bump tar from 1.1 to 1.2",
                                   "Support 2.7", "Fix a crash in the changelog reader",
                                   "Fix changelog parsing", "Prepare to release the lock early",
                                   "Pre-release versions sort first", NULL},
                  false);
}

static void reads_the_version_that_a_title_bumps_to(void **state G_GNUC_UNUSED)
{
    const Version bumped = subject_bumped_version("bump the images to v2.7.1");
    const Version expected = version_of_tag("2.7.1");

    assert_int_equal(version_compare(&bumped, &expected), 0);
    assert_int_equal(subject_bumped_version("fix the upgrade to 2.7.1").n_parts, 0);
}

static void assert_update(const char *title, const char *dependency, const char *number)
{
    g_autofree char *key = subject_key(title);
    Version version = {0};
    g_autofree char *name = subject_updated_dependency(key, &version);
    const Version expected = version_of_tag(number);

    if (g_strcmp0(name, dependency) != 0 || (name && version_compare(&version, &expected) != 0))
        fail_msg("%s: expected %s %s, got %s", title, dependency, number, name);
}

static void reads_which_dependency_is_updated_and_where(void **state G_GNUC_UNUSED)
{
    assert_update("Bump tar from 1.1 to 1.10 (#31)", "tar", "1.10");
    assert_update("build(deps): bump tar from 1.1 to 1.2 in /web", "tar in /web", "1.2");
    assert_update("fix(deps): update module x/net to v0.9.1 [security]", "x/net", "0.9.1");
    assert_update("Bump tar to 1.2 and fix the reader", NULL, "");
    assert_update("Bump tar from 1.1 to 1.2.0-rc1", NULL, "");
    assert_update("Bump the web group with 3 updates", NULL, "");
}

static double similarity(const char *key, const char *other)
{
    g_autoptr(GArray) words = subject_words(key), others = subject_words(other);

    return subject_similarity(words, others);
}

static void similarity_counts_telling_words(void **state G_GNUC_UNUSED)
{
    assert_true(similarity("cap the retries", "fix: retries cap") == 1);
    assert_true(similarity("bump tar to 1.2", "bump tar to 2.1") == 0.5);
    assert_true(similarity("fix the parser", "fix the cache") == 0);
    assert_true(similarity("", "") == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_backport_has_the_key_of_its_source),
        cmocka_unit_test(what_tells_titles_apart_stays),
        cmocka_unit_test(a_formula_alone_leaves_nothing),
        cmocka_unit_test(a_revert_gives_the_key_of_what_it_undoes),
        cmocka_unit_test(a_reland_gives_the_key_of_what_it_restores),
        cmocka_unit_test(tells_a_release_chore_from_a_fix),
        cmocka_unit_test(reads_the_version_that_a_title_bumps_to),
        cmocka_unit_test(reads_which_dependency_is_updated_and_where),
        cmocka_unit_test(similarity_counts_telling_words),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
