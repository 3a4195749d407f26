/* What people write: claims, and the look-alikes that are none. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "wordings.h"

static void spellings(void **state G_GNUC_UNUSED)
{
    static const Wording cases[] = {
        {"backport of GH-31", "backport 31"},
        {"BACKPORT OF ACME/WIDGETS#31", "backport 31"},
        {"Backport of acme/gadgets#31", "backport 31"},
        {"Back-port of PR 31", "backport 31"},
        {"Backport of PR#31", "backport 31"},
        {"Backport 31 to 2.7", "backport 31"},
        {"Backport of `#31`", "backport 31"},
        {"_Backport of #31_", "backport 31"},
        {"Backport of <" HOME "/pull/31/files>.", "backport 31"},
        {"Backport of [#22](" HOME "/pull/31)", "backport 31"},
        {"Backport of <a href=\"" HOME "/pull/31\">that</a>", "backport 31"},
        {"Backport of " HOME "/commit/" SHA, "backport 0a1b2c3"},
        {"Backport of https://github.com/dev1/widgets/commit/" SHA, "backport 0a1b2c3"},
        {"Backport of\r\n#31", "backport 31"},
        {"Backport of #31,\n#32\nand #33", "backport 31, backport 32, backport 33"},
        {"> [!NOTE]\n> Backport of #31", "backport 31"},
        {"Backport of " HOME "/issues/31", ""},
        {"Backport of issue #31", ""},
        {"Backport of other/lib#31", ""},
        {"Backport of lib#31", ""},
        {"Backport of other/lib/pull/31", ""},
        {"Backport of acme/widgets/pull/31", "backport 31"},
        {"Backport of other/lib@0a1b2c3", ""},
        {"Backport of PR 31 (https://github.com/other/lib/pull/31)", ""},
        {"Backport of https://ci.example.org/job/31#32", ""},
        {"Backport 31 commits", ""},
        {"Backport 3.12 support", ""},
        {"Backport of #900", ""},
    };

    assert_wordings(as_body, cases, G_N_ELEMENTS(cases));
}

static void claims(void **state G_GNUC_UNUSED)
{
    static const Wording cases[] = {
        {"This will backport #31.", "backport 31"},
        {"Backports #31, #32 and #33 to 2.7.", "backport 31, backport 32, backport 33"},
        {"Backport PRs 31, 32 & 33", "backport 31, backport 32, backport 33"},
        {"Backports #31-#33", "backport 31, backport? 32, backport 33"},
        {"Backports #31-#90", "backport 31, backport 90"},
        {"Backport the fix #31", "backport 31"},
        {"Backport the slow start fix #31", "backport? 31"},
        {"Backport the retry limit from #31.", "backport? 31"},
        {"Backport for #31", "backport? 31"},
        {"Backports the changes introduced in #31.", "backport? 31"},
        {"The aim is to backport #31.", "backport 31"},
        {"Backports #31 for the hang and #32 for the leak.", "backport 31, backport? 32"},
        {"Fixes #9 by cherry-picking #31.", "fixes 9, backport 31"},
        {"#31 backported to 2.7", "backport 31"},
        {"Not a clean cherry-pick of #31.", "backport 31"},
        {"The automatic backport of #31 failed.", "backport? 31"},
        {"Our bot was unable to cherry-pick #31.", "backport? 31"},
        {"We forgot to backport #31.", "backport? 31"},
        {"Backport #31 so that the rest can go in later.", "backport 31"},
        {"Backport of #31 was approved on Monday.", "backport 31"},
        {"Backports some retry work, namely #31.", "backport? 31"},
        {"Cherry-pick triggered by @dev2 on #31", "backport 31"},
        {"Opened since #31 is marked for backport.", "backport? 31"},
        {"#31 came too late. Backporting it now.", "backport? 31"},
        {"Cherry-pick? Yes, #31", "backport? 31"},
        {"This PR was opened to backport #31.", "backport 31"},
        {"The same change as #31.", "backport? 31"},
        {"Sibling of #31 for 2.7", "backport? 31"},
        {"Users need the patch from #31 in 2.7.", "backport? 31"},
        {"Adds #31 from main.", "backport? 31"},
        {"It landed on main (#31) in May.", "backport? 31"},
        {"Only the retry half of #31.", "backport?~ 31"},
        {"Source PR(s): #31", "backport 31"},
        {"See the source PR as it landed: #31", "backport? 31"},
        {"Original PR: #31", "backport 31"},
        {"See the main PR here: #31", "backport? 31"},
        {"The 2.7 version of #31", "backport? 31"},
        {"Brings #31 to the stable branch.", "backport? 31"},
        {"Takes the retry limit from #31.", "backport? 31"},
        {"Same as #31.", "backport? 31"},
        {"#31, but for 2.7", "backport? 31"},
        {"It is #31 with one conflict.", "backport? 31"},
        {"Already merged to main in #31.", "backport? 31"},
        {"From #31.", "backport? 31"},
        {HOME "/pull/31", "backport? 31"},
        {"Backport of #31 (retries) and of #32.", "backport 31, backport? 32"},
        {"Backport of #31 and its follow-up #32.", "backport 31, backport? 32"},
        {"Backport of: #31 retries, #32 logging", "backport 31, backport? 32"},
        {"Backports #31 by @dev1 and #32.", "backport 31, backport? 32"},
        {"Backport of #31 combined with #32.", "backport 31, backport? 32"},
        {"Backport of #31 and (to make it build) #32.", "backport 31, backport? 32"},
        {"Backport of #31. It needs #32, which is included here.", "backport 31, backport? 32"},
        {"Backport of #31. #32 is included too.", "backport 31, backport? 32"},
        {"Backport of #31. Also takes the test from #32.", "backport 31, backport? 32"},
    };

    assert_wordings(as_body, cases, G_N_ELEMENTS(cases));
}

static void neighbours_of_a_claim(void **state G_GNUC_UNUSED)
{
    static const Wording cases[] = {
        {"Backport of #31 without #22.", "backport 31"},
        {"Backport of #31.\n\nApplies #22 to the reader.", "backport 31"},
        {"Backport of #31.\nCherry-pick pull-request #40", "backport 31"},
        {"Backport of #31 (#22 for 2.6)", "backport 31"},
        {"Backport of #31. It gets #22 green.", "backport 31"},
        {"Backport of #31. Redo of #40, which was a bad backport.", "backport 31"},
        {"Backport of #31, and #22 is next.", "backport 31"},
        {"Backport of #31, as discussed in #22.", "backport 31"},
        {"Backport of #31 with conflicts from #22 resolved.", "backport 31"},
        {"Backport of #31. It applies the idea from #22 to reads.", "backport 31"},
        {"Backport of #31.\nBackport to 2.6: #22", "backport 31"},
        {"Backport of #31, a follow-up to #22.", "backport 31, followup 22"},
        {"Backport of #31, which mends a regression from #22.", "backport 31, fixes 22"},
        {"Backport of #31: Revert \"Retry (#22)\"", "backport 31, revert 22"},
        {"Backport of #31. #22 introduced the hang.", "backport 31, fixes 22"},
    };

    assert_wordings(as_body, cases, G_N_ELEMENTS(cases));
}

static void look_alikes(void **state G_GNUC_UNUSED)
{
    static const Wording cases[] = {
        {"This is not a backport of #31.", ""},
        {"Instead of backporting #31, pin the library.", ""},
        {"We should also backport #31.", ""},
        {"I'd rather backport #31.", ""},
        {"We need to backport #31 before this.", ""},
        {"Backport of #31 mistakenly took the docs along.", ""},
        {"It was fixed on main in #31, which cannot be picked.", ""},
        {"This release contains #31.", ""},
        {"Same as #31 does for the docs.", ""},
        {"Manual backport, tested with #22.", ""},
        {"Cherry-picks were made in #40.", ""},
        {"Shall we backport #31?", ""},
        {"Is it worth backporting #31?", ""},
        {"Makes it easier to backport #31.", ""},
        {"Next: backport #31", ""},
        {"An alternative to backporting #31.", ""},
        {"Leftover from backporting #31.", ""},
        {"A full backport of #31 is out of scope.", ""},
        {"The backport of #31 had a typo.", ""},
        {"Backport of #31 will follow.", ""},
        {"I am backporting #31 separately.", ""},
        {"We backported #31 in #40.", ""},
        {"Backported to 2.6 in #40.", ""},
        {"#40 is the backport of this.", ""},
        {"#40 backports #31.", ""},
        {"#31 is not backported.", ""},
        {"Backport request: #31", ""},
        {"Backport-PR-URL: " HOME "/pull/40", ""},
        {"main already includes #31.", ""},
        {"See #31.", ""},
        {"Titles look like `Backport of #31`.", ""},
        {"It printed \"Backport of #31\".", ""},
        {"> Backport of #31", ""},
        {"<!-- Backport of #31 -->", ""},
        {"~~Backport of #31~~", ""},
        {"```\nBackport of #31\n```", ""},
        {"<blockquote><li>Backport of #31</li></blockquote>", ""},
        {"Forward port of #31", "forward-port 31"},
        {"Cherry-picks the revert of #31", "revert 31"},
    };

    assert_wordings(as_body, cases, G_N_ELEMENTS(cases));
}

static void lists(void **state G_GNUC_UNUSED)
{
    static const Wording cases[] = {
        {"Backports:\n- #31\n- #32 mends #22", "backport 31, backport 32"},
        {"Backports of\n" HOME "/pull/31\n" HOME "/pull/32", "backport 31, backport 32"},
        {"## Cherry-picks\n\n1. Cap retries (#31)\n2. Log them #32", "backport 31, backport 32"},
        {"Backports:\n- #31\n  - clashes with\n  - #22\n- #32", "backport 31, backport 32"},
        {"Backports:\n\n| PR | State |\n|--|--|\n| #31 | clean |\n| #32 | skipped |",
         "backport 31"},
        {"Backports:\n- #31\n- #32 (dropped)\n- ❌ #33\n- [ ] #34", "backport 31"},
        {"Backports:\n- #31 dropped frames are counted", "backport 31"},
        {"Backports:\n- #31\n\nNot included:\n- #32\n\nRelated:\n- #33", "backport 31"},
        {"Backport notes:\n- #31 moved the file", ""},
        {"Differences to the original PR:\n- no docs (#22)", ""},
        {"Backports:\n- 2.6: #40\n- 2.5: #41", ""},
        {"Backports:\n\n| Fix the hang | #31 |\n| Fixed issues | #9 |", "backport 31"},
        {"Backports:\nCap retries (#31)\nLog them - #32", "backport 31, backport 32"},
        {"Backports:\n- Revert \"Cap (#22)\" (#31)", "revert 22, backport 31"},
        {"Backports:\n- #31\n- #22 (already on 2.7)", "backport 31"},
        {"The build hangs in these cherry-picks:\n- #31", ""},
        {"| Original PR | State |\n|--|--|\n| #31 | clean |", "backport 31"},
        {"Won't backport:\n- #31", ""},
        {"Backports:\n- #31\n\n#22 renamed the file.", "backport 31"},
        {"Backport\n\n#22 is why it looks so.\nOriginal PR: #31", "backport 31"},
        {"Remaining backports:\n- #31", ""},
        {"This includes:\n- #31", "backport? 31"},
        {"PRs:\n- #31", "backport? 31"},
        {"Reverts:\n- #31", "revert 31"},
        {"Fixes:\n- #9", "fixes 9"},
        {"Changelog:\n- Cap retries (backport #31)", ""},
        {"Commits:\n- Backport #22\n- Backport #31 to 2.7 (#40)", ""},
        {"Slow since:\n- #31", ""},
    };

    assert_wordings(as_body, cases, G_N_ELEMENTS(cases));
}

static void partial_claims(void **state G_GNUC_UNUSED)
{
    static const Wording cases[] = {
        {"Backport of #31 and parts of #32", "backport 31, backport?~ 32"},
        {"Minimal backport of #31", "backport~ 31"},
        {"Backport of #31 (partial) and #32", "backport~ 31, backport? 32"},
        {"Backports just the parser part of #31", "backport?~ 31"},
        {"Backport of #31, limited to the parser.", "backport~ 31"},
        {"Backport of #31.\n\nThis is a partial backport.", "backport~ 31"},
        {"Backport of #31, which fixes partial reads.", "backport 31"},
    };

    assert_wordings(as_body, cases, G_N_ELEMENTS(cases));
}

static void titles(void **state G_GNUC_UNUSED)
{
    static const Wording cases[] = {
        {"Cap the retries (#31)", "backport? 31"},
        {"Retry fixes (#31) (#32)", "backport? 31, backport? 32"},
        {"2.7: cap the retries #31", "backport? 31"},
        {"2.7: warn about #31", ""},
        {"Port \"Cap the retries (#31)\"", "backport? 31"},
        {"Cap the retries (ported to 2.7), see #31", "backport? 31"},
        {"Remove the zstd backport, see #31", ""},
        {"[DO NOT MERGE] Backport #31", "backport 31"},
        {"Backport #31 Lost writes are retried", "backport 31"},
        {"Speed up the backport check, see #31", ""},
        {"Hotfix 2.7: #31", "backport? 31"},
        {"Backport \"Cap the retries (#31)\"", "backport? 31"},
        {"[Backport] #31 & #32", "backport 31, backport 32"},
        {"Fix #9: Backport the retries", "fixes 9"},
        {"Fix backport #31", ""},
        {"Remove the #31 backport", ""},
        {"Revert the backport of #31", "revert 31"},
        {"Revert \"Cap the retries (#31)\"", "revert 31"},
        {"Bump backports.zstd, see #31", ""},
    };

    assert_wordings(as_title, cases, G_N_ELEMENTS(cases));
}

static GPtrArray *below_a_stated_title(const char *body)
{
    return read_pull((PullText){.title = "Cap the retries (backport #31)", .body = body});
}

static void sections(void **state G_GNUC_UNUSED)
{
    static const Wording cases[] = {
        {"Pulls in #22.\n\n---\nBackport of #31", "backport 31, backport 31"},
        {"Backport of #31\n\n---\nAlso picks #32.", "backport 31, backport 31, backport? 32"},
        {"Backport of #31\n\n---\nBackport of #32", "backport 31, backport 31, backport 32"},
    };

    assert_wordings(below_a_stated_title, cases, G_N_ELEMENTS(cases));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spellings),
        cmocka_unit_test(claims),
        cmocka_unit_test(neighbours_of_a_claim),
        cmocka_unit_test(look_alikes),
        cmocka_unit_test(lists),
        cmocka_unit_test(partial_claims),
        cmocka_unit_test(titles),
        cmocka_unit_test(sections),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
