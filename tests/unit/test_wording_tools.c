/* What bots and git write, and the names of head branches. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "text/grammar/conventions.h"
#include "wordings.h"

/* A row that an earlier one hides would be dead. */
static void each_convention_decides_its_example(void **state G_GNUC_UNUSED)
{
    const Convention *row;

    assert_non_null(convention_at(0));
    for (size_t i = 0; (row = convention_at(i)); i++) {
        const Convention *found =
            convention_find(span_of(row->example), row->traits & PLACES, true, NULL);
        if (found != row)
            fail_msg("%s: decided by %s", row->example, found ? found->example : "no row");
    }
}

static void titles_of_bots(void **state G_GNUC_UNUSED)
{
    static const Wording cases[] = {
        {"Cap the retries (backport #31)", "backport 31"},
        {"Cap the retries (bp #31)", "backport 31"},
        {"Cap the retries (copy #31)", "backport 31"},
        {"Cap the retries (cherry-pick #31)", "backport 31"},
        {"Cap the retries (backport #31) (backport #40)", "backport 31"},
        {"[PR #31/0a1b2c3d backport][2.7] Cap the retries", "backport 31"},
        {"Backport PR #31 on branch 2.7.x (Finish the work of #22)", "backport 31"},
        {"Backport #31 to 2.7: Cap the retries (#22)", "backport 31"},
        {"Automated cherry pick of #31 #32", "backport 31, backport 32"},
        {"Automated cherry pick of #31: Cap the retries #32: Log them", "backport 31, backport 32"},
        {"[2.7] gh-20: Cap the retries (GH-31)", "backport? 31"},
        {"[2.7] Cap the retries (#31) | Log them (#32)", "backport? 31, backport? 32"},
        {"Backport " SHA, "backport 0a1b2c3"},
        {"🍒 #31", "backport 31"},
        {"Backport of Bump tar from 1.1.2 to 1.1.3 into release/2.7.x", ""},
    };

    assert_wordings(as_title, cases, G_N_ELEMENTS(cases));
}

static void bodies_of_bots(void **state G_GNUC_UNUSED)
{
    static const Wording cases[] = {
        {"Backport of #31 to `release-2.7`.", "backport 31"},
        {"Backport " SHA " from #31.", "backport 0a1b2c3, backport? 31"},
        {"Bot-made backport to `release-2.7`, triggered by a label in #31.", "backport 31"},
        {"**This is a backport of PR #31 as merged into main.**\n\nPorts #22 to C.", "backport 31"},
        {"This PR is auto-generated from #31 to be assessed for backporting.", "backport 31"},
        {"Backport 3/3 commits from #31.", "backport 31"},
        {"Backport 2/3 commits from #31.", "backport~ 31"},
        {"Backport:\n * 1/1 commits from \"Undo #22\" (#31)\n * 1/4 commits from \"Log\" (#32)",
         "backport 31, backport~ 32"},
        {"Original pull-request " HOME "/pull/31", "backport 31"},
        {"Uplift of #31", "backport 31"},
        {"**Backport:** " HOME "/pull/31", "backport 31"},
        {"Backport #31\n\nOriginal message:\n\nCherry-pick of #22. Fixes #9",
         "backport 31, fixes 9"},
        {"# Backport\n\nThis will backport the following commits:\n - [Undo #22 (#31)](" HOME
         "/pull/31)",
         "backport 31"},
        {"- [ ] #31\n- [ ] #32\n\n```upstream-prs\n31\n```", "backport 31"},
        {"```upstream-prs\nfor pr in 31 32; do set-labels $pr done 27; done\n```",
         "backport 31, backport 32"},
        {"Backported PRs:\n- [x] #31 <!-- after #22 -->\n\nNeed manual backport:\n- [ ] #32",
         "backport 31"},
        {"PR-URL: " HOME "/pull/31", "backport? 31"},
        {"/cherry-pick " SHA, ""},
        {"@helperbot backport #31", ""},
    };

    assert_wordings(as_body, cases, G_N_ELEMENTS(cases));
}

static void trailers(void **state G_GNUC_UNUSED)
{
    static const Wording cases[] = {
        {"Cap\n\n(cherry picked from commit " SHA ")", "backport 0a1b2c3"},
        {"Cap\n\n(cherry picked from commit\n" SHA ")", "backport 0a1b2c3"},
        {"Cap\r\n\r\n(cherry picked from commit " SHA ")\r\n", "backport 0a1b2c3"},
        {"Cap\n\n(backported from commit " SHA ")", "backport 0a1b2c3"},
        {"Cap\n\n[ Upstream commit " SHA " ]", "backport 0a1b2c3"},
        {"Cap\n\ncommit " SHA " upstream.", "backport 0a1b2c3"},
        {"Cap\n\nGithub-Pull: #31\nRebased-From: " SHA, "backport 31, backport 0a1b2c3"},
        {"Cap\n\nX-original-commit: " SHA, "backport 0a1b2c3"},
        {"Cap\n\nBackport-of: 31", "backport 31"},
        {"Cap\n\nOriginal commit: acme/widgets@0a1b2c3", "backport 0a1b2c3"},
        {"Cap\n\nFixes: 0a1b2c3d4e5f (\"Retry (#22)\")", "fixes 0a1b2c3"},
        {"Cap\n\nIncludes #22, and is the same as #23 for reads.", ""},
        {"Cap\n\nSince " SHA " it has been slow.", ""},
    };

    assert_wordings(as_commit, cases, G_N_ELEMENTS(cases));
}

static void landings(void **state G_GNUC_UNUSED)
{
    static const Wording cases[] = {
        {"Cap the retries (#31)", "suffix 31"},
        {"Cap the retries (#31) (#40)", "suffix 31, suffix 40"},
        {"Cap the retries (#31) [skip ci] (GH-40)", "suffix 31, suffix 40"},
        {"Backport #31 (#40)", "backport 31, suffix 40"},
        {"Fixes (#31)", "suffix 31"},
        {"Mend (#22) for reads", ""},
        {"Merge pull request #31 from dev1/retries", "landing 31"},
        {"Merge pull request #41 from dev1/bp\n\nCap (backport #31) (backport #40)",
         "landing 41, backport 31"},
        {"Backport the notes from #22 (#40)", "suffix 40"},
        {"Backport the notes from #22", "backport? 22"},
        {"Merge #31 #32", "landing 31, landing 32"},
        {"Auto merge of #31 - dev1:retries, r=dev2", "landing 31"},
        {"Cap\n\nPR-URL: " HOME "/pull/31\nBackport-PR-URL: " HOME "/pull/40",
         "landing 31, landing 40"},
        {"Cap\n\nPull Request resolved: " HOME "/pull/31", "landing 31"},
        {"Cap\n\nCloses #31 from dev1/retries.", "landing 31"},
        {"Cap\n\nPR-URL: https://github.com/other/lib/pull/31", ""},
    };

    assert_wordings(as_commit, cases, G_N_ELEMENTS(cases));
}

static void reverts(void **state G_GNUC_UNUSED)
{
    static const Wording cases[] = {
        {"Revert \"Cap\"\n\nThis reverts commit " SHA ".", "revert 0a1b2c3"},
        {"Undo\n\nThis reverts commit " SHA ", reversing\nchanges made to 9f8e7d6c.",
         "revert 0a1b2c3"},
        {"Revert \"Cap (#31) (#40)\" (#41)", "revert 40, suffix 41"},
        {"Revert \"Backport #31\"", ""},
        {"Revert \"Revert \"Cap (#31)\"\"", ""},
        {"Revert \"Revert \"Cap (#31)\" (#40)\"", "revert 40"},
        {"Revert #31", "revert 31"},
        {"Undo\n\nReverts acme/widgets#31", "revert 31"},
        {"Undo\n\nReverted " HOME "/pull/31 on behalf of dev1 due to a hang", "revert 31"},
        {"Undo\n\nThis partially reverts commit " SHA ".", "revert~ 0a1b2c3"},
        {"Revert the new defaults from #31", "revert~ 31"},
        {"Cap\n\nThis does not revert #31.", ""},
        {"Cap\n\nWe could revert #31 instead.", ""},
        {"Cap\n\nThe first try was reverted in #31.", ""},
        {"Cap\n\nThis relands what the revert of #31 took out.", ""},
    };

    assert_wordings(as_commit, cases, G_N_ELEMENTS(cases));
}

static void head_branches(void **state G_GNUC_UNUSED)
{
    static const Wording cases[] = {
        {"backport-31-to-release-2.7", "backport 31"},
        {"backport-7-to-release-2.7", "backport 7"},
        {"backport/2.7/pr-31_pr-32", "backport 31, backport 32"},
        {"backport/release-2.7/31", "backport 31"},
        {"mergify/bp/release-2.7/pr-31", "backport 31"},
        {"patchback/backports/2.7/" SHA "/pr-31", "backport 31"},
        {"auto-backport-of-pr-31-on-v2.7.x", "backport 31"},
        {"automated-cherry-pick-of-#31-#32-origin-release-2.7", "backport 31, backport 32"},
        {"bp-31-v2-7-retries-22", "backport 31"},
        {"backport2.7-31-32", "backport? 31, backport? 32"},
        {"backport-0a1b2c3-2.7", "backport? 0a1b2c3"},
        {"cherry-pick-31-by-dev1", "backport? 31"},
        {"2.7-pr-31", "backport? 31"},
        {"cp-beta-0a1b2c3", "backport? 0a1b2c3"},
        {"31-backport", "backport? 31"},
        {"pr31_retries_2.7.x", "backport? 31"},
        {"revert-40-backport-31-to-release-2.7", "revert 40"},
        {"forward-port-31", "forward-port 31"},
        {"fix-backport-31", ""},
        {"backport-2-7", ""},
        {"backport-2", ""},
        {"backport-2025-03-04", ""},
        {"cp312-wheels", ""},
        {"issue-31", ""},
    };

    assert_wordings(as_head, cases, G_N_ELEMENTS(cases));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_convention_decides_its_example),
        cmocka_unit_test(titles_of_bots),
        cmocka_unit_test(bodies_of_bots),
        cmocka_unit_test(trailers),
        cmocka_unit_test(landings),
        cmocka_unit_test(reverts),
        cmocka_unit_test(head_branches),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
