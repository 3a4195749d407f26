/* The grammar's synonyms. Each line is one wording, with the words that may stand in it. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "wordings.h"

static void markup_and_spellings(void **state G_GNUC_UNUSED)
{
    static const Wording cases[] = {
        {"{Backprot|Backpot|Backprt|Bacport|Bakport|Bakcport|Down-port|Backpatch|Back-merge|"
         "Rétroportage} of #31",
         "backport 31"},
        {"{CP'd|bp} #31", "backport 31"},
        {"Backport {de|du|von|da|del} #31", "backport 31"},
        {"Backport of #31 {plus|et|und|y} #32", "backport 31, backport 32"},
        {"Backports #31{..| through | thru }#33", "backport 31, backport? 32, backport 33"},
        {"Backport of {github.com/acme/widgets/pull/31|pull request 31}", "backport 31"},
        {"Backport of PR {no.|number} 31", "backport? 31"},
        {"Backport of {#31a|#31.2|PR 31.x|PR 31 files|ticket #31}", ""},
        {"Backport{&nbsp;|\t|&#8203; }of #31", "backport 31"},
        {"Backport {–|—|•|→|➡️} #31", "backport 31"},
        {"*Backport of* #31", "backport 31"},
        {"<{b|em|strong|code|span}>Backport of</b> #31", "backport 31"},
        {"Backports:{<br>|<p>|<div>|<details>}#31", "backport 31"},
        {"<{h2|summary}>Backports<ul><li>#31</ul>", "backport 31"},
        {"> **{Note|Warning}**\n> Clean.\n> Backport of #31", "backport 31"},
        {"<del>Backport of #22</del> Backport of #31", "backport 31"},
        {"{~Backport of #22~|    git cherry-pick #22|$ git cherry-pick #22|- ```\nBackport of "
         "#22\n```}",
         ""},
        {"It said {“|&quot;}Backport of #22”", ""},
        {"Backport of {(clean)|the squashed|two|the relevant|-x|the sha|link|ref} #31",
         "backport 31"},
        {"Backport of [[2.7] Cap](" HOME "/pull/31)", "backport 31"},
        {"Backport, {i.e.|cf.} #31 vs. main", "backport? 31"},
        {"{:cherries:|MFC} #31", "backport 31"},
    };

    assert_wordings(as_body, cases, G_N_ELEMENTS(cases));
}

static void claims(void **state G_GNUC_UNUSED)
{
    static const Wording cases[] = {
        {"{Replays|Transplants|Grafts|Retargets|Contains|Imports|Lifts|Syncs|Delivers|Squashes|"
         "Ships|Grabs|Carries|Copies|Incorporates|Merges|Rebases|Combines|Bundles|Replicates|"
         "Recreates|Integrates|Propagates|Promotes|Duplicates|Clones|Mirrors|Adapts|Reimplements|"
         "Repeats} #31",
         "backport? 31"},
        {"{This PR|This change|This commit|This patch|This branch|I've just|We've simply|I had "
         "to|Hand|Direct} port #31",
         "backport? 31"},
        {"{Reapplies|Resubmits|Reopens|Reintroduces|Another try at|A new attempt at|2nd attempt "
         "for} #31",
         "backport? 31"},
        {"{Mergify|Automation|The action|The workflow} did not cherry-pick #31", "backport? 31"},
        {"The bot's backport of #31 {had conflicts|didn't apply}", "backport? 31"},
        {"#31 {has been tagged for|got labelled with|was marked as} backport", "backport? 31"},
        {"Not a {straight|direct|exact|pure|plain|full|simple|literal|1:1} backport of #31",
         "backport 31"},
        {"{I'd like|We want|I wanted|I had|We have|We decided|Request|I propose|An attempt|This "
         "serves|I was asked|It is meant|It is intended|This aims|This was created} to backport "
         "#31",
         "backport 31"},
        {"This {contains|includes|is|is just} the backport of #31", "backport 31"},
        {"Backport of #31 {will fix|should resolve|will unblock} the build", "backport 31"},
        {"Backport of #31 was {trivial|mostly straightforward|simple|easy|also necessary}",
         "backport 31"},
        {"Conflicts with main {when|while} backporting #31", "backport 31"},
        {"Backport the {fix|change|feature} {made|added|implemented} in #31", "backport? 31"},
        {"Backport the retry limit {via #31|(#31)|- #31|commit #31}", "backport? 31"},
        {"Takes the {logic that landed in|commits of} #31", "backport? 31"},
        {"Takes a {portion|piece|bit|hunk|subset} of #31", "backport?~ 31"},
        {"{Parent|Corresponding|Orig.} PR: #31", "backport 31"},
        {"Original {PR on master|PR (trunk)|url|link}: #31", "backport 31"},
        {"{Develop|Devel|Mainline|Upstream} PR: #31", "backport 31"},
        {"Did it manually, see #31", "backport? 31"},
        {"Backport of #40, which was itself a backport of #31", "backport 31"},
        {"#31, manually backported", "backport 31"},
        {"Here's the reworked version of #31", "backport? 31"},
        {"2.7 backport: #31", "backport? 31"},
        {"A {smaller|safer|reworked} {version|edition|variant|flavour|twin} of #31",
         "backport? 31"},
        {"{Analogue|Adaptation|Reimplementation|2.7 PR} of #31", "backport? 31"},
        {"{Sister|Parallel} PR to #31, which targets main", "backport? 31"},
        {"#31 is the main counterpart", "backport? 31"},
        {"#31 is {also picked|now part of this|squashed in}", "backport? 31"},
        {"{Identical to|Corresponds to|Same thing as|Same code as} #31", "backport? 31"},
        {"The code is {taken|adapted|copied|ported|lifted|extracted|forked|generated} from #31",
         "backport? 31"},
        {"It's {just|basically|essentially} #31", "backport? 31"},
        {"{Get|We have|We want} #31 in {the next release|this branch}", "backport? 31"},
        {"{Like|Similar to} #31 but for 2.7", "backport? 31"},
        {"#31{ again for|, redone against| targeting| ->| =>| →} 2.7", "backport? 31"},
        {"It was {fixed|made|reviewed} on main {via|with|through} #31", "backport? 31"},
        {"{Originally reviewed in|It comes from main, in} #31", "backport? 31"},
        {"{Done by hand|A manual one|Here it is|Applies the same}, see #31", "backport? 31"},
        {"Summary\nport #31 to 2.7", "backport? 31"},
        {"Backport of #31 {along with|together with|as well as|including|squashed with|with} #32",
         "backport 31, backport? 32"},
        {"Backport of #31 {\"Cap\"|to 2.7|from main} and {two|its} prerequisites #32",
         "backport 31, backport? 32"},
        {"Backport of #31 plus their fixes in #32", "backport 31, backport? 32"},
        {"Backport of #31. It needs #32, so I've picked it too.", "backport 31, backport? 32"},
    };

    assert_wordings(as_body, cases, G_N_ELEMENTS(cases));
}

static void partial_claims(void **state G_GNUC_UNUSED)
{
    static const Wording cases[] = {
        {"{Trimmed|Reduced|Cut-down|Stripped down} backport of #31", "backport~ 31"},
        {"Backport of {some|most} of #31", "backport~ 31"},
        {"Backport 2 of 3 commits from #31", "backport~ 31"},
        {"Backport 2 out of 3 commits from #31", "backport?~ 31"},
        {"Backport of #31 ({partly|in part|only the fix|except the docs|minus the tests|restricted "
         "to reads|parser only})",
         "backport~ 31"},
        {"Backport of #31.\n\n{Backports only the parser.|Only the parser is taken.}",
         "backport~ 31"},
        {"{Backports just|Only backports} one commit from #31", "backport?~ 31"},
    };

    assert_wordings(as_body, cases, G_N_ELEMENTS(cases));
}

static void look_alikes(void **state G_GNUC_UNUSED)
{
    static const Wording cases[] = {
        {"{Neither|Nothing of|W/o|Except for|Excluding|Omits|Skips|Minus|Drops|Leaves "
         "out|Lacks|Unlike|In the absence of|It predates|It never had, and does not have} #22",
         ""},
        {"#22 {was removed|is omitted|was excluded again|is deferred|will be postponed until "
         "May|is still absent|is left out|is held back|is main-only}",
         ""},
        {"#22 {has not been ported|was never picked|is not applicable|is not relevant|is not yet "
         "on this branch|(docs) is not needed|❌|:x:}",
         ""},
        {"{Builds on|Stacked on|Waiting on|Relies on|On top of|Blocked "
         "by|Blocks|Unblocks|Requires|Prerequisite for|Needed by|After|Until|Once} #22",
         ""},
        {"{See also|Conflicts with|Because of|Due to|Alternative to|Replaces|Works "
         "around|Workaround for|Tests for|Entry for|Discussion in} #22",
         ""},
        {"As "
         "{reported|described|suggested|mentioned|noted|tracked|found|seen|explained|noticed|"
         "removed|renamed|started} in #22",
         ""},
        {"{The older work in|The preceding round was|Others in the chain are} #22", ""},
        {"{Backported already via|2.6 backport in} #40", ""},
    };

    assert_wordings(in_a_backport, cases, G_N_ELEMENTS(cases));
}

static void denials_and_plans(void **state G_GNUC_UNUSED)
{
    static const Wording cases[] = {
        {"Backport {tracker|tracking|policy|status|discussion|ticket}: #22", ""},
        {"Upstream commit #22 {added|changed|removed} a check. See #23.", ""},
        {"It didn't cleanly backport #22", ""},
        {"The #22 backport is slow", ""},
        {"{Never|Skip|Unlike|We decided against} backporting #22", ""},
        {"{We would|We can|We may|We might|Please|We plan to|I am going to|Remember to|Consider "
         "to|Maybe|Perhaps|Someone} backport #22",
         ""},
        {"{After|Once|Until|When|While|Whether|It requires|It depends on|Waiting for|This "
         "unblocks|Prepares|Allows|Enables} backporting #22",
         ""},
        {"{Needs a manual|Avoids having to|Avoids the need to|Run: git|This lets us|It is possible "
         "to|We are able to|How to|One option is to} cherry-pick #22",
         ""},
        {"{TODO:|Reminder:|E.g.|For example,|Such as} backport #22", ""},
        {"{Previous|Upcoming|Future|Separate|I tried} backport #22", ""},
        {"{My|Bad|Broken|Botched|Wrong|Incomplete|About|During|Left by|Repair|Correct|Complete} "
         "backport of #22",
         ""},
        {"{#40, which|The commit was a} backport of #22", ""},
        {"Backport #22 {first|next week|afterwards|before this|at some point|by mistake|by "
         "accident|last week|yesterday|elsewhere|in another PR|in its own PR|in a separate PR}",
         ""},
        {"Backport of #22 {has to wait|did not apply|requires work|left a marker|lost a line|lands "
         "soon|comes next}",
         ""},
        {"#22, backported {in 2.7.1|last week|previously}", ""},
    };

    assert_wordings(as_body, cases, G_N_ELEMENTS(cases));
}

static void lists(void **state G_GNUC_UNUSED)
{
    static const Wording cases[] = {
        {"{Skipped|Omitted|Excluded|Left out|Deferred|Held|Postponed|To do|Needs more "
         "work|Candidates|Out of scope|Failed to apply|Not yet picked|Outstanding|Waiting|To be "
         "backported}:\n- #22",
         ""},
        {"{Backport problems|Other branches|Other "
         "versions|Affected|Failing|Deviations|Prerequisite backports|Previous|See "
         "also|References|Depends|Supersedes|Replaces|Context|Background|Next|See|Requires}:\n- "
         "#22",
         ""},
        {"{Release notes|What's changed|Minor changes|New features|History|Known bugs|Merge "
         "first|Chain}:\n- #22",
         ""},
        {"Today's backports:\n- #31", "backport 31"},
        {"{Picked|Changes ported|A rollup|Two from main|Pull requests|Bug fixes|Features}:\n- #31",
         "backport? 31"},
        {"This PR reverts the following commits:\n- #22", "revert 22"},
        {"{Closes|Resolves}:\n- #22", "fixes 22"},
        {"Backports:\n- Cap, after #22 {by @dev1 in #31|(#31) by @dev1|(#31) [clean]|(#31) - "
         "clean}",
         "backport 31"},
        {"Backports:\n{GH-31|#31}", "backport 31"},
        {"- Cap (#22)\n- Backport #23 by @dev1 in #40", ""},
        {"Backport of #31\n\n{Original PR description follows|The text is copied from the "
         "original}:\n\nCherry-pick of #22",
         "backport 31"},
    };

    assert_wordings(in_a_backport, cases, G_N_ELEMENTS(cases));
}

static void other_relations(void **state G_GNUC_UNUSED)
{
    static const Wording cases[] = {
        {"{Backs out|Rolls back|Undoes} #22", "revert 22"},
        {"{Fwd-port|Front port} of #22", "forward-port 22"},
        {"{Addendum to|Amends|Fixup for|Follow-up:|Follow-up after} #22", "followup 22"},
        {"{In a follow-up to|Cleanup follow-up for|Follow-on to} #22", ""},
        {"It was {caused by|regressed with|overlooked in|forgotten in|broken badly after} #22",
         "fixes 22"},
        {"A {bug|breakage|crash|typo|mistake|error|failure|fallout|oversight} {from|due to} #22",
         "fixes 22"},
        {"Resolves#22", "fixes 22"},
        {"Fixes an {issue|problem} in #22", "fixes 22"},
        {"A {problem|segfault|deadlock|race|panic|warning|flake|wrong result|vulnerability} that "
         "was exposed by #22",
         "fixes 22"},
        {"{Regression|Introduced-by|Caused-by}: #22", "fixes 22"},
        {"#22 {caused it|regressed it|inadvertently hid it|overlooked reads|was incomplete|is "
         "insufficient|is wrong|wasn't enough}",
         "fixes 22"},
        {"Fixes {issue|bug|commit|PR} #22", "fixes 22"},
    };

    assert_wordings(as_body, cases, G_N_ELEMENTS(cases));
}

static void titles(void **state G_GNUC_UNUSED)
{
    static const Wording cases[] = {
        {"{Enable|Disable|Drop the|Use the|After the|Not a|No|How to} backport, see #22", ""},
        {"Backport "
         "{bot|action|workflow|script|tooling|policy|process|config|CI|automation|template|job|"
         "guide}: see #22",
         ""},
        {"{Backport CI fixes|Backport doc update|[2.7] Port from main|[2.7 pick] Cap}, see #31",
         "backport? 31"},
        {"Cap the retries {(PR #31)|(from #31)|(#31) to 2.7|(#31), and more}", "backport? 31"},
        {"[Hotfix 2.7: #31] Cap", "backport? 31"},
    };

    assert_wordings(as_title, cases, G_N_ELEMENTS(cases));
}

static void commits(void **state G_GNUC_UNUSED)
{
    static const Wording cases[] = {
        {"Cap\n\n({adapted from|based on|from main} commit " SHA ")", "backport 0a1b2c3"},
        {"Cap\n\n{PR-Link: #31|Merges: #31|Reviewed-on: #31|PR Close "
         "#31|COPYBARA_INTEGRATE_REVIEW=" HOME "/pull/31}",
         "landing 31"},
        {"{Merge PR|Rollup merge of} #31 - dev1:cap", "landing 31"},
    };

    assert_wordings(as_commit, cases, G_N_ELEMENTS(cases));
}

static void heads(void **state G_GNUC_UNUSED)
{
    static const Wording cases[] = {
        {"{undo|fixup|after|follow-up}-backport-31", ""},
        {"{cherry|port}-{pr31|gh-31}-to-2.7", "backport 31"},
        {"backport-31-and-32-to-2.7", "backport 31, backport 32"},
        {"fwd-port-31", "forward-port 31"},
        {"dev1/31-backport", "backport? 31"},
        {"{backport-20250304|backport-v27}", ""},
    };

    assert_wordings(as_head, cases, G_N_ELEMENTS(cases));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(markup_and_spellings),
        cmocka_unit_test(claims),
        cmocka_unit_test(partial_claims),
        cmocka_unit_test(look_alikes),
        cmocka_unit_test(denials_and_plans),
        cmocka_unit_test(lists),
        cmocka_unit_test(other_relations),
        cmocka_unit_test(titles),
        cmocka_unit_test(commits),
        cmocka_unit_test(heads),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
