/* What texts say of security advisories. The ids are invented. */
#include "sample.h"
#include "text/advisories.h"

#define CVE "CVE-2031-10001"
#define GHSA "GHSA-2345-6789-cfgh"
#define PAGE "https://github.com/acme/widgets"

static void assert_list(char *list, const char *expected, const char *input)
{
    g_autofree char *owned = list;

    if (!g_str_equal(owned ? owned : "", expected))
        fail_msg("%s: got '%s', not '%s'", input, owned, expected);
}

TEST(a_change_says_what_it_fixes)
{
    static const char *const CASES[][3] = {
        {"Bound the header (" CVE ")", "", CVE},
        {"[1.4.x] Fixed cve-2031-10001, Fixed #31 -- Bounded the header.", "", CVE},
        {"Fix a use after free (" CVE ")", "", CVE},
        {"Fix use-after-free in the pool, " CVE, "", CVE},
        {"merge " CVE " fixes into main", "", CVE},
        {"Merge pull request from ghsa-2345-6789-CFGH", "", GHSA},
        {"Bound it", "Some words.\r\n\r\nFixes: " GHSA " " CVE "\r\n", GHSA " " CVE},
        {"Bound it", "This addresses " CVE " and RUSTSEC-2031-0001.", CVE " RUSTSEC-2031-0001"},
        {"Bound it", "- Fix " CVE " (" GHSA ")", CVE " " GHSA},
        {"Bound it", "This is a security fix for " CVE ". See the advisory.", CVE},
        {"Bound it", "Fixes [" CVE "](https://example.org/" CVE ")", CVE},
        {"Bound it", "We check the length to mitigate " CVE, CVE},
        {"Bound it", "CVE: " CVE, CVE},
        {"Fix an overflow", "See " PAGE "/security/advisories/" GHSA "\nSigned-off-by: dev1", GHSA},
        {"Fix broken access control (" CVE ")", "", CVE},
        {"Sanitize comments for XSS [" CVE "]", "", CVE},
        {"Mend the incomplete fix for CVE-2030-1234 (" CVE ")", "", CVE},
        {"Bound it", "This PR fixes a heap overflow (" CVE ").", CVE},
        {"Bound it", "Fixes:\n- " CVE "\n", CVE},
        {"Bound it", "Fixes #5 and " CVE, CVE},
        {"Bound it", "Fix for " CVE " reported by dev1", CVE},

        {"Refs " CVE " -- Forwardported the notes.", "", ""},
        {"Add a regression test for " CVE, "", ""},
        {"Fix a regression from the " CVE " fix", "", ""},
        {"Fix the " CVE " fix's regression", "", ""},
        {"Revert \"Bound the header (" CVE ")\"", "Fixes: " CVE, ""},
        {"Ignore " CVE " in the scanner", "", ""},
        {"Add " CVE " to the scanner's allowlist", "", ""},
        {"Remove the workaround for " CVE, "", ""},
        {"Simplify the " CVE " check", "", ""},
        {"Speed it up", "The check from " CVE " stays.", ""},
        {"Speed it up", "This does not fix " CVE ".", ""},
        {"Speed it up", "#10 fixed " CVE ", slowly.", ""},
        {"Mend the pool", "The fix for " CVE " broke it.", ""},
        {"Mend the pool", "> Fixes " CVE "\n\n```\nFixes " CVE "\n```", ""},
        {"Fix a regression", "See " PAGE "/security/advisories/" GHSA, ""},
        {"Bound it", "Fixes: " CVE "x, CVE-2031-1", ""},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++)
        assert_list(advisories_fixed_by(CASES[i][0], CASES[i][1]), CASES[i][2],
                    *CASES[i][1] ? CASES[i][1] : CASES[i][0]);
}

TEST(an_advisory_names_its_fixes_and_not_the_fault)
{
    static const char *const CASES[][2] = {
        {"Fixed by " PAGE "/pull/10.", "10"},
        {"### Impact\r\nIt came with #5.\r\n\r\n### Patches\r\n- #10\r\n- " PAGE
         "/commit/1a2b3c4d5e\r\n\r\n### Credits\r\nSee #6.",
         "10 1a2b3c4d5e"},
        {"It was introduced in #5. It is patched in #10.", "10"},
        {"It was introduced in #5 and is fixed by #10.", "10"},
        {"### Workarounds\nIf you cannot patch, set the option of #9.", ""},
        {"Tested on commit 1a2b3c4d5e, which is not fixed.", ""},
        {"The fix in #5 was incomplete.", ""},
        {"Fixed in https://github.com/other/library/pull/10.", ""},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++)
        assert_list(advisory_names_as_fixes("acme/widgets", CASES[i][0]), CASES[i][1], CASES[i][0]);
}

TEST(ranges_are_read_as_people_type_them)
{
    static const char *const CASES[][3] = {
        {">= 1.4.0, < 1.4.2", "1.4.2", "1.4.2"},
        {"<=1.4.1, <=1.5.0-rc.2", "v1.4.2, 1.5.0-rc.3", "1.4.2 1.5.0-rc.3"},
        {"1.4.x", ">= 1.4.2 and 1.5.1+", "1.4.2 1.5.1"},
        {"all versions", "1.4.2 or later", "1.4.2"},
        {"< 1.4.2", "", "1.4.2"},
        {"<= 1.4.1", "None", ""},
        {"< 1.4.2", "the next release", "unreadable"},
        {"< 1.4.2", "> 1.4.1", "unreadable"},
        {"< 1.4.2", "1.4.x", "unreadable"},
        {"those built with TLS", "1.4.2", "unreadable"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        GString *versions = g_string_new(NULL);

        if (!advisory_read_range(CASES[i][0], CASES[i][1], versions))
            g_string_append(versions, "unreadable");
        assert_list(g_string_free(versions, FALSE), CASES[i][2], CASES[i][1]);
    }
    assert_true(version_names_agree("widgets-v1.5.0-rc.3", "1.5.0RC3"));
    assert_false(version_names_agree("v1.5.0-rc.3", "1.5.0"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_change_says_what_it_fixes),
        cmocka_unit_test(an_advisory_names_its_fixes_and_not_the_fault),
        cmocka_unit_test(ranges_are_read_as_people_type_them),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
