#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "text/version.h"

static void assert_reads(const char *branch, const char *parts, const char *family)
{
    const Version version = version_of_branch(branch);
    g_autoptr(GString) text = g_string_new(NULL);

    for (int i = 0; i < version.n_parts; i++)
        g_string_append_printf(text, "%s%d", i ? "." : "", version.parts[i]);
    assert_string_equal(text->str, parts);
    assert_string_equal(version.family, family);
}

static void reads_each_spelling(void **state G_GNUC_UNUSED)
{
    assert_reads("3.12", "3.12", "*");
    assert_reads("v7.1.X", "7.1", "*");
    assert_reads("26.x", "26", "*");
    assert_reads("31-x-y", "31", "*");
    assert_reads("4-2-x", "4.2", "*");
    assert_reads("v2-10-test", "2.10", "*-test");
    assert_reads("release/v1.21", "1.21", "release/*");
    assert_reads("release-24.05", "24.5", "release-*");
    assert_reads("stable30", "30", "stable*");
    assert_reads("REL1_42", "1.42", "REL*");
    assert_reads("branch_9x", "9", "branch_*");
    assert_reads("linux-6.6.y", "6.6", "linux-*");
    assert_reads("release-branch.go1.22", "1.22", "release-branch.go*");
    assert_reads("release/9.0.2xx", "9.0.2", "release/*xx");
    assert_reads("dev2.1", "2.1", "dev*");
    assert_reads("1.2.3.4.5", "1.2.3.4", "*");
}

static void other_numbers_are_not_the_version(void **state G_GNUC_UNUSED)
{
    assert_reads("release/s3-client-1.2", "1.2", "release/s3-client-*");
    assert_reads("release/arm64-v3", "3", "release/arm64-*");
    assert_reads("release/20250131120000", "", "release/20250131120000");
    assert_reads("stable", "", "stable");
}

static void assert_ascending(Version (*read)(const char *), const char *names)
{
    g_auto(GStrv) name = g_strsplit(names, " ", -1);

    for (size_t i = 1; name[i]; i++) {
        const Version lower = read(name[i - 1]), higher = read(name[i]);
        if (version_compare(&lower, &higher) >= 0 || version_compare(&higher, &lower) <= 0)
            fail_msg("%s should come before %s", name[i - 1], name[i]);
    }
}

static void orders_by_number(void **state G_GNUC_UNUSED)
{
    const Version plain = version_of_branch("1.4"), dressed = version_of_branch("release/v1.4.x");

    assert_ascending(version_of_branch, "stable 0.9 1.4.2 1.4.x 1.10.x 1.x 2.0 v10");
    assert_ascending(version_of_branch,
                     "v4_1_x v4_2_x v4_10_x s3-release-5_0 gizmo-10.0.x 202311 202405");
    assert_ascending(version_of_tag, "nightly v0.0.0 v1.4 v1.4.1 v1.4.10 widget-v1.10.0");
    assert_int_equal(version_compare(&plain, &dressed), 0);
}

static bool is_on(const char *tag, const char *branch)
{
    const Version release = version_of_tag(tag), line = version_of_branch(branch);

    return version_is_on_line(&release, &line);
}

static void a_release_belongs_to_its_line(void **state G_GNUC_UNUSED)
{
    assert_true(is_on("v1.4.3", "1.4.x"));
    assert_true(is_on("v13.2.0rc1", "v13"));
    assert_true(is_on("v2", "2.0.x"));
    assert_false(is_on("v1.40.3", "1.4.x"));
    assert_false(is_on("v11.4.3", "1.4.x"));
    assert_false(is_on("v1.4.3", "stable"));
    assert_false(is_on("nightly", "0.x"));
}

static void tells_pre_releases(void **state G_GNUC_UNUSED)
{
    static const char *const early[] = {"v1.4.0rc1",    "1.4.0-beta.2", "1.5.0.dev0",
                                        "v14.0.0a1",    "6.0.0-M2",     "v8.0.0-preview.3",
                                        "2.0-SNAPSHOT", "v3-RC"};
    static const char *const final[] = {"v1.4.0",         "1.4.0.post1", "devtools-v1.2.0",
                                        "1.2.0+build.a1", "5.3.1.Final", "OpenSSL_1_1_1a"};

    for (size_t i = 0; i < G_N_ELEMENTS(early); i++)
        if (!version_tag_is_prerelease(early[i]))
            fail_msg("%s is a pre-release", early[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(final); i++)
        if (version_tag_is_prerelease(final[i]))
            fail_msg("%s is a final release", final[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_each_spelling), cmocka_unit_test(other_numbers_are_not_the_version),
        cmocka_unit_test(orders_by_number),    cmocka_unit_test(a_release_belongs_to_its_line),
        cmocka_unit_test(tells_pre_releases),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
