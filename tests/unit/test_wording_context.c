/* Sources that are named at a distance, and changes that are named beside a source. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "wordings.h"

static void a_pronoun_stands_for_the_last_unexplained_number(void **state G_GNUC_UNUSED)
{
    static const Wording cases[] = {
        {"#31 stops the hang. This PR backports it.", "backport? 31"},
        {"#31 stops the hang, so I am porting it.", "backport? 31"},
        {"We capped them in #31.\n\nThis brings that fix to 2.7.", "backport? 31"},
        {"#22 added retries, and #31 capped them. This backports the latter.", "backport? 31"},
        {"#31 and #32 cap them. Picking them now.", "backport? 31, backport? 32"},
        {"Backport of #31. It was refined by #32, so this includes it as well.",
         "backport 31, backport? 32"},
        {"Backport of #31. #22 moved the file. I cherry-picked it by hand.", "backport 31"},
        {"#22 rewrote the reader. Rather than backporting it, this adds a guard.", ""},
        {"The cap was introduced in #31. This backports it.", "backport? 31"},
        {"Since #31 matters, {we should|it makes sense to} backport it.", "backport? 31"},
        {"#22 is large. We should backport it, but this only skips the test.", ""},
        {"#22 is the real fix. We will backport it later.", ""},
        {"The job came with #22. This ports it to the new runner.", ""},
        {"See #22. It is old. It is slow. It is large. This brings it to 2.7.", ""},
    };

    assert_wordings(as_body, cases, G_N_ELEMENTS(cases));
}

static void second_landings_and_counterparts(void **state G_GNUC_UNUSED)
{
    static const Wording cases[] = {
        {"Re-lands #31, which was reverted here in #40.", "backport? 31"},
        {"Relands the retry cap (#31).", "backport? 31"},
        {"Resubmission of #31 against the right branch.", "backport? 31"},
        {"Second attempt at #31.", "backport? 31"},
        {"{Re-adds|Re-pick of|Re-merging|Reinstates|Restores} #31", "backport? 31"},
        {"{Counterpart: #31|Counterpart PR (main): #31|See #31 for the counterpart on main}",
         "backport? 31"},
        {"We should reland #22.", ""},
        {"The counterpart on main is #31.", "backport? 31"},
        {"main-branch equivalent: #31", "backport? 31"},
        {"{This is the 2.7.x|Our stable-branch} counterpart of #31.", "backport 31"},
        {"Counterpart to #31 for the release branch.", "backport 31"},
        {"Our IPv6 counterpart to #31, for the old reader.", "backport? 31"},
        {"2.7 companion of #31", "backport? 31"},
        {"#31 is the main version of this.", "backport? 31"},
        {"Does for 2.7 what #31 did for main.", "backport? 31"},
        {"Main got this in #31.", "backport? 31"},
        {"Related:\n- main: #31\n- 2.8: #40", "backport 31"},
        {"Moves #31 over to 2.7.", "backport? 31"},
        {"Backport cap the retries #31 to 2.7", "backport? 31"},
        {"* Cap the retries (#31)\n* Retry once. (#32)", "backport? 31, backport? 32"},
        {"| Commit | Source PR |\n|--|--|\n| 0a1b2c3 | #31 |", "backport 0a1b2c3, backport 31"},
        {"PR against 2.7 based on the following PR: #31", "backport? 31"},
        {"See #31 (for the main branch).", "backport? 31"},
        {"Also ports dev1's #31.", "backport? 31"},
        {"Backports #31 and follow-up fix #32", "backport 31, backport? 32"},
        {"Backport of " SHA "\n(#31) to 2.7.", "backport 0a1b2c3, backport? 31"},
        {HOME "/pull/22#issuecomment-7", ""},
        {"Backport the reader leak from #31", "backport? 31"},
        {"Backport from main: cap the retries #31", "backport? 31"},
        {"It was originally added to the main branch by @dev1 in #31.", "backport? 31"},
        {"Similar to #31, which was merged on main.", "backport? 31"},
        {"Part of the changes in #31.", "backport?~ 31"},
        {"Already merged, this is to backport it to 2.7:\n#31", "backport 31"},
        {"Same as #22, but for the docs job.", ""},
    };
    static const Wording titles[] = {
        {"[2.7] Reland \"Cap the retries (#31)\"", "backport? 31"},
    };

    assert_wordings(as_body, cases, G_N_ELEMENTS(cases));
    assert_wordings(as_title, titles, G_N_ELEMENTS(titles));
}

static void a_link_to_a_commit_of_a_pr_names_both(void **state G_GNUC_UNUSED)
{
    static const Wording cases[] = {
        {"Backport of " HOME "/pull/31/commits/" SHA, "backport 0a1b2c3, backport? 31"},
        {"Picks [this](" HOME "/pull/31/changes/" SHA ")", "backport? 0a1b2c3, backport? 31"},
        {"Backport of https://github.com/dev1/widgets/pull/31/commits/" SHA, "backport 0a1b2c3"},
        {"Backport of " HOME "/pull/900/commits/" SHA, ""},
        {"See " HOME "/pull/22/commits/" SHA, ""},
    };

    assert_wordings(as_body, cases, G_N_ELEMENTS(cases));
}

static void context_is_no_source(void **state G_GNUC_UNUSED)
{
    static const Wording cases[] = {
        {"A prior fix (#22) covered reads.", ""},
        {"The previous attempt was #22.", ""},
        {"Backports the rest of the work that began in #22.", ""},
        {"Backport of the earlier fix in #31.", "backport? 31"},
        {"The rest of the stack: #22, #23", ""},
        {"Stack, oldest last:\n* #22\n* #23", ""},
        {"- #22\n- {-> #900|➡️ #900|#900 👈|#900 (this PR)|2/3: #900}\n- #23", ""},
        {"The original fix (#22) {shipped in May|only did reads}. See #23.", ""},
        {"Backport series:\n- [x] #22\n- [ ] #23", ""},
        {"Backports the whole stack:\n- #31\n- #32", "backport 31, backport 32"},
        {"Merge order:\n1. #40\n2. this PR", ""},
        {"Sibling backports:\n- #40", ""},
        {"Backports since 2.7.0:\n- #22", ""},
        {"Cherry-pick of #40, itself a backport of #31.", "backport 31"},
        {"Backport of #31 (main) and #40 (2.8).", "backport 31"},
        {"Backport of #31 (2.8 backport: #40).", "backport 31"},
        {"Backport of #31. We backported #22 earlier.", "backport 31"},
        {"Backport of #31. The branch has #22 (picked last week).", "backport 31"},
        {"Backport of #31. Backporting #22 too would be risky.", "backport 31"},
        {"Backport of #31, so that #40 (backport of #22) builds.", "backport 31"},
    };

    assert_wordings(in_a_backport, cases, G_N_ELEMENTS(cases));
}

static GPtrArray *on_the_default_branch(const char *body)
{
    return read_pull((PullText){.body = body, .to_default_branch = true});
}

static void a_fix_closes_or_finds_fault(void **state G_GNUC_UNUSED)
{
    static const Wording cases[] = {
        {"Fixes #9", "fixes 9"},
        {"Closes: #8, closes #9", "fixes 8, fixes 9"},
        {"ref #8 close #9", "fixes 9"},
        {"Resolves " HOME "/issues/9", "fixes 9"},
        {"This is a fix for #9.", "fixes 9"},
        {"## Which issue does this close?\n- #9", "fixes 9"},
        {"The build was broken by #22.", "fixes 22"},
        {"Fixes a regression introduced in #22.", "fixes 22"},
        {"Mends the hang introduced by #22.", "fixes 22"},
        {"This was introduced in #22.", "fixes 22"},
        {"#22 introduced a leak.", "fixes 22"},
        {"#22 introduced a cache, but never clears it.", "fixes 22"},
        {"#22 accidentally changed the default.", "fixes 22"},
        {"Handles writes, which #22 missed.", "fixes 22"},
        {"Missed this in #22.", "fixes 22"},
        {"Follow-up to #22.", "followup 22"},

        {"Uses the helper introduced in #22.", ""},
        {"#22 introduced a cache.", ""},
        {"The fix for #9 added a flag.", ""},
        {"It tests {the previous|the bug|a security|our} fix #22.", ""},
        {"This does not fix #9.", ""},
        {"#22 fixed #9.", ""},
        {"Resolves #22 review comments.", ""},
        {"Issues and PRs:\n- #22", ""},
        {"Continuation of #22.", ""},
        {"Docs follow-up for #22.", ""},
    };

    assert_wordings(on_the_default_branch, cases, G_N_ELEMENTS(cases));
}

static void commits_that_quote_or_wrap(void **state G_GNUC_UNUSED)
{
    static const Wording cases[] = {
        {"Parse footers\n\nSuch as:\n\n    Closes #22 from dev1/a.\n\nCloses #31 from dev1/b.",
         "landing 31"},
        {"Parse footers\n\n\tPR-URL: " HOME "/pull/22", ""},
        {"Parse footers\n\n- Pull Request resolved: " HOME "/pull/22", ""},
        {"Parse footers\n\n> PR-URL: " HOME "/pull/22", ""},
        {"Parse footers\n\n`Closes #22 from dev1/a`", ""},
        {"[2.7] Cap\n\nBackport of " SHA " from main.", "backport 0a1b2c3"},
        {"[2.7] Cap\n\nBackport of " SHA ",\n9f8e7d6c5b4a3f, and\n1b2c3d4e5f6a from main",
         "backport 0a1b2c3, backport 9f8e7d6, backport 1b2c3d4"},
    };

    assert_wordings(as_commit, cases, G_N_ELEMENTS(cases));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pronoun_stands_for_the_last_unexplained_number),
        cmocka_unit_test(second_landings_and_counterparts),
        cmocka_unit_test(a_link_to_a_commit_of_a_pr_names_both),
        cmocka_unit_test(context_is_no_source),
        cmocka_unit_test(a_fix_closes_or_finds_fault),
        cmocka_unit_test(commits_that_quote_or_wrap),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
