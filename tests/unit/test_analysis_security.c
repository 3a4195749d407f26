/* Security fixes: who is owed one, and which releases have it. The ids are invented. */
#include "analysis/security/versions.h"
#include "sample.h"

#define CVE "CVE-2031-10001"
#define GHSA "GHSA-2345-6789-cfgh"
#define TITLE "Stop the leak (" CVE ")"

static void release(int number, const char *branch, const char *tag)
{
    PUSH(number, "Release it", .on = branch,
         .patch = arena_printf(sample.arena, "VERSION +%s", tag));
    sample_tag(tag, branch);
}

/* Of #10: "fixed v1.4.2 [\"v1.4.1\"]". */
static const char *describe_versions(const char *branch)
{
    GPtrArray *parts = NULL;

    sample_poll();

    const FixInputs in = analysis_fix_inputs(sample.arena, sample.analysis);
    arena_append(sample.arena, &parts, sample_change(10));
    FOR_EACH (const FixOnLine, line, versions_find(&in, parts))
        if (g_str_equal(line->row.branch, branch))
            return arena_printf(sample.arena, "%s %s %s", FIX_STATUS_NAMES[line->row.status],
                                line->row.fixed_in ?: "-", line->row.affected);
    return "no row";
}
#define assert_versions(branch, words) assert_string_equal(describe_versions(branch), words)

static AdvisoryFact *publish(const char *patched)
{
    AdvisoryFact *advisory = ARENA_NEW(sample.arena, AdvisoryFact, .ghsa_id = GHSA, .cve_id = CVE,
                                       .url = "", .patched = patched);

    arena_append(sample.arena, &sample.snapshot.advisories, advisory);
    return advisory;
}

static const PendingAlert *find_alert(AlertKind kind, const char *branch)
{
    sample_poll();
    FOR_EACH (const PendingAlert, alert, sample.results->pending_alerts)
        if (alert->kind == kind && g_str_equal(alert->branch, branch))
            return alert;
    return NULL;
}

static const char *describe_flaw(const char *branch)
{
    const PendingAlert *alert = find_alert(ALERT_ADVISORY, branch);

    return alert ? alert->message : "none";
}

TEST(it_is_owed_to_each_line_at_once)
{
    LAND(10, TITLE, .patch = FIX, WANTED);
    assert_wanted_by(10, OLD, "security");
    assert_wanted_by(10, LINE, "label");
    assert_true(sample_row(10, OLD)->is_quiet && !sample_row(10, LINE)->is_quiet);

    const PendingAlert *alert = find_alert(ALERT_MISSING, LINE);
    assert_true(alert->is_urgent && alert->due_at <= sample.snapshot.now);
    assert_contains(alert->message, CVE);

    sample.policy->infer_security = false;
    assert_state(10, OLD, "withdrawn");
}

TEST(it_is_quiet_only_in_public_and_until_published)
{
    LAND(10, TITLE, .patch = FIX);
    sample.snapshot.is_private = true;
    sample_poll();
    assert_false(sample_row(10, OLD)->is_quiet);
    sample.snapshot.is_private = false;
    publish(NULL);
    sample_poll();
    assert_false(sample_row(10, OLD)->is_quiet);
}

TEST(updates_and_labels_only_offer)
{
    LAND(10, "Update Go to 1.22.4", .body = "Fixes " CVE, .patch = "Dockerfile +new -old");
    LAND(11, "Resolve " GHSA, .patch = "go.mod +new -old; vendor/net/a.go +own*9");
    LAND(12, "Harden the parser", .label = "type: security");
    LAND(13, "Cover " CVE, .patch = "tests/test_pool.c +test*9");
    LAND(14, "Update the parser for TLS 1.3 (CVE-2031-10002)");
    assert_state(10, LINE, "candidate");
    assert_state(11, LINE, "candidate");
    assert_state(12, LINE, "candidate");
    assert_state(13, LINE, "none");
    assert_state(14, LINE, "missing");
}

TEST(an_update_is_known_by_its_files_and_not_by_a_number)
{
    LAND(10, "Use the latest image", .body = "Fixes " CVE, .patch = "Dockerfile +new -old");
    LAND(11, "Update the length check for HTTP/1.1 (CVE-2031-10002)", .patch = "src/h.c +a -b");
    assert_state(10, LINE, "candidate");
    assert_state(11, LINE, "missing");
}

TEST(a_backport_may_be_the_first_to_name_the_id)
{
    LAND(10, "Tidy the pool", .patch = FIX);
    LAND(20, "Backport #10", .on = OLD, .patch = FIX, .body = "Fixes " CVE);
    assert_wanted_by(10, LINE, "security");
    assert_state(20, LINE, "none");
}

TEST(an_open_pull_makes_no_security_fix)
{
    LAND(10, "Tidy the pool", .patch = FIX);
    OPEN(20, "Backport #10", .on = OLD, .patch = FIX, .body = "Fixes " CVE);
    assert_state(10, LINE, "none");
}

TEST(a_bundle_makes_no_fix_of_its_other_sources)
{
    LAND(10, TITLE, .patch = FIX);
    LAND(11, "Mend the lexer", .patch = "src/lexer.c +token*6");
    LAND(20, "Backport #10 and #11", .on = OLD, .body = "Fixes " CVE,
         .patch = FIX "; src/lexer.c +token*6");
    assert_wanted_by(11, LINE, "gap");
    assert_state(20, LINE, "none");
}

TEST(a_rewritten_fix_is_known_by_its_id)
{
    LAND(10, TITLE, .patch = FIX);
    PUSH(20, "Fix " CVE, .on = LINE, .patch = "src/pool.c +other*6");
    assert_state(10, LINE, "done");
    assert_state(20, OLD, "none");
    assert_versions(LINE, "unknown - []");
}

TEST(other_code_with_the_id_is_no_backport)
{
    LAND(10, TITLE, .patch = FIX);
    PUSH(20, "Log the attempts at " CVE, .on = LINE, .patch = "src/log.c +other*6");
    assert_state(10, LINE, "missing");
}

TEST(a_lines_own_second_part_counts)
{
    LAND(10, TITLE, .patch = FIX);
    LAND(20, "Backport #10", .on = OLD, .patch = FIX);
    release(21, OLD, "v1.4.3");
    LAND(22, "Bound the old parser", .on = OLD, .body = "Fixes " CVE, .patch = "src/old.c +x*6");
    release(23, OLD, "v1.4.4");
    assert_versions(OLD, "fixed v1.4.4 [\"v1.4.3\"]");
    publish("1.4.3");
    assert_contains(describe_flaw(OLD), "#22");
}

TEST(a_fault_that_came_in_other_words_clears_no_line)
{
    LAND(9, "Fold headers", .patch = "src/fold.c +fold*6 +bad");
    PUSH(20, "Fold on the old line", .on = OLD, .patch = "src/fold.c +own*9 +bad");
    LAND(10, TITLE, .body = "Fixes a regression from #9.", .patch = "src/fold.c +good*3 -bad");
    LAND(11, "Bound it", .body = "Fixes CVE-2031-10002. Also fixes a regression from #9.");
    assert_state(10, LINE, "none");
    assert_state(10, OLD, "missing");
    assert_state(11, LINE, "missing");
}

TEST(a_lines_own_fix_is_owed_to_the_others)
{
    PUSH(10, TITLE, .on = OLD, .patch = FIX);
    assert_wanted_by(10, LINE, "security");
    assert_state(10, LINE, "missing");
}

TEST(a_merge_that_names_the_id_is_the_fix)
{
    sample_branch("embargo", "main");
    PUSH(11, "Prepare the pool", .on = "embargo", .patch = "src/a.c +first*6");
    PUSH(12, "Stop the leak", .on = "embargo", .patch = FIX);
    PUSH(10, "merge " CVE " fixes into main", .head = "embargo", .patch = "src/a.c +first*6; " FIX);
    PUSH(21, "Prepare the pool", .on = LINE, .patch = "src/a.c +first*6");
    PUSH(22, "Stop the leak", .on = LINE, .patch = FIX);
    assert_state(10, LINE, "done");
    assert_state(10, OLD, "missing");
}

TEST(no_release_makes_a_part_pass)
{
    LAND(10, TITLE, .patch = TWO_HUNKS);
    release(30, LINE, "v1.5.0");
    LAND(20, "Backport #10", .on = LINE, .patch = "src/pool.c =open +lock*2 =work");
    release(31, LINE, "v1.5.1");
    assert_contains(sample_describe_row(), "done and blocks");
    assert_versions(LINE, "affected - [\"v1.5.0\",\"v1.5.1\"]");
    sample_decide(DECISION_LINK, 10, LINE, "20");
    assert_versions(LINE, "fixed v1.5.1 [\"v1.5.0\"]");
}

TEST(a_line_or_so_that_is_lacking_leaves_a_doubt)
{
    LAND(10, TITLE, .patch = "src/pool.c +leak*20; src/lock.c +lock");
    release(30, LINE, "v1.5.0");
    LAND(20, "Backport #10", .on = LINE, .patch = "src/pool.c +leak*20");
    release(31, LINE, "v1.5.1");
    assert_versions(LINE, "unknown - [\"v1.5.0\"]");
}

TEST(a_line_may_move_in_its_own_spelling)
{
    LAND(10, TITLE, .patch = "src/pool.c =open +new_call =work +check*4 -new_call =close");
    LAND(20, "Backport #10", .on = LINE,
         .patch = "src/pool.c =open +old_call =work +check*4 -old_call =close");
    assert_contains(sample_describe_row(), "done, adapted");
}

TEST(a_line_without_the_fault_is_not_affected)
{
    release(30, LINE, "v1.5.0");
    LAND(11, "Fold headers", .patch = "src/pool.c +fold*6");
    LAND(21, "Backport #11", .on = LINE, .patch = "src/pool.c +fold*6");
    release(31, LINE, "v1.5.1");
    LAND(10, TITLE, .patch = FIX, .body = "Fixes: " HASH(11));
    assert_state(10, OLD, "none");
    assert_versions(OLD, "not-affected - []");
    assert_versions(LINE, "affected - [\"v1.5.1\"]");
}

TEST(an_unknown_culprit_clears_no_line)
{
    LAND(11, "Fold headers", .patch = "src/pool.c +fold*6");
    LAND(10, TITLE, .patch = FIX, .body = "Fixes: " HASH(11) "\nFixes: 0123456789abc");
    assert_state(10, OLD, "missing");
}

TEST(a_fix_that_fell_short_clears_no_line)
{
    LAND(11, "Stop some of the leak (CVE-2030-10001)", .patch = "src/pool.c +some*6");
    LAND(10, TITLE, .patch = FIX, .body = "Fixes: " HASH(11));
    assert_state(10, OLD, "missing");
}

TEST(a_line_without_the_files_is_not_affected)
{
    sample.snapshot.has_mirror = true;
    sample.trial = "conflict";
    LAND(11, "Add a pool", .patch = "src/pool.c new +old +more*6");
    LAND(10, TITLE, .patch = FIX "; tests/test_pool.c +test");
    LAND(12, "Fix CVE-2031-10002", .patch = "src/pool.c +guard*3; src/lock.c +guard*3");
    assert_versions(OLD, "not-affected - []");
    assert_state(12, OLD, "missing");
}

TEST(what_was_reverted_is_in_no_later_release)
{
    LAND(10, TITLE, .patch = FIX);
    LAND(20, "Backport #10", .on = LINE, .patch = FIX);
    release(30, LINE, "v1.5.0");
    PUSH(21, "Revert it", .on = LINE, .patch = UNFIX, .body = REVERTS(HASH(20)));
    release(31, LINE, "v1.5.1");
    assert_versions(LINE, "affected - [\"v1.5.1\"]");
    LAND(22, "Backport #10 again", .on = LINE, .patch = FIX);
    assert_versions(LINE, "unreleased - [\"v1.5.1\"]");
    release(32, LINE, "v1.5.2-rc.2");
    release(33, LINE, "v1.5.2-rc.10");
    assert_versions(LINE, "fixed v1.5.2-rc.2 [\"v1.5.1\"]");
}

TEST(a_later_line_has_it_from_its_first_release)
{
    sample_tag("v1.6.0-beta.1", "main");
    LAND(10, TITLE, .patch = FIX);
    sample_branch("1.6.x", "main");
    release(30, "1.6.x", "v1.6.0");
    assert_versions("1.6.x", "fixed v1.6.0 [\"v1.6.0-beta.1\"]");
    assert_state(10, "1.6.x", "none");
}

TEST(what_was_not_compared_is_unknown)
{
    LAND(10, "Stop the leak", .patch = FIX);
    assert_versions(LINE, "unknown - []");
}

TEST(an_advisory_is_held_against_the_releases)
{
    LAND(10, "Stop the leak", .patch = FIX);
    release(30, OLD, "v1.4.2");
    release(31, LINE, "v1.5.0");
    LAND(20, "Backport #10", .on = OLD, .patch = FIX);
    LAND(21, "Backport #10", .on = LINE, .patch = FIX);
    release(32, OLD, "v1.4.3");
    release(33, LINE, "v1.5.1");

    AdvisoryFact *advisory = publish("1.4.2 1.5.1");
    advisory->fixes = "10";
    assert_contains(describe_flaw(OLD),
                    "names 1.4.2 as patched, which lacks the fix: that came in v1.4.3");
    assert_string_equal(describe_flaw(LINE), "none");
    advisory->patched = "1.5.1";
    assert_contains(describe_flaw(OLD), "omits v1.4.3");
    advisory->unreadable = "soon";
    assert_string_equal(describe_flaw(OLD), "none");
    advisory->unreadable = NULL;
    advisory->patched = "0.105.1";
    assert_string_equal(describe_flaw(OLD), "none");
    advisory->patched = "1.4.2";
    sample_decide(DECISION_WAIVE, 10, OLD, NULL);
    assert_string_equal(describe_flaw(OLD), "none");
}

TEST(a_line_for_security_alone_gets_no_other_guess)
{
    policy_add_rule(sample.policy, LINE)->only_security = true;
    policy_add_rule(sample.policy, OLD);
    LAND(11, "Mend the lexer", .patch = "src/lexer.c +token*6");
    LAND(21, "Backport #11", .on = OLD, .patch = "src/lexer.c +token*6");
    LAND(10, TITLE, .patch = FIX);
    LAND(12, "Mend the parser", WANTED);
    assert_state(11, LINE, "none");
    assert_state(10, LINE, "missing");
    assert_state(12, LINE, "missing");
}

TEST(a_modules_tags_are_no_releases)
{
    LAND(10, TITLE, .patch = FIX);
    LAND(20, "Backport #10", .on = LINE, .patch = FIX);
    release(30, OLD, "v1.4.0");
    sample_tag("api/v1.5.0", LINE);
    sample_tag("api/v1.5.1", LINE);
    sample_tag("v0.105.0", LINE);
    sample_tag("v0.106.0-rc.0", "main");
    assert_versions(LINE, "unreleased - []");
    assert_versions("main", "unreleased - []");
    assert_null(sample_row(10, LINE)->released_in);
    release(31, LINE, "widgets-1.5.0");
    assert_versions(LINE, "fixed widgets-1.5.0 []");

    sample.policy->tags = g_strsplit("api/*", " ", -1);
    assert_versions(LINE, "fixed api/v1.5.0 []");
}

TEST(a_modules_line_has_its_tags)
{
    sample_branch("release/core-0.4", "main");
    LAND(10, TITLE, .patch = FIX);
    LAND(20, "Backport #10", .on = "release/core-0.4", .patch = FIX);
    sample_tag("v1.4.0", OLD);
    sample_tag("core-v0.4.1", "release/core-0.4");
    assert_versions("release/core-0.4", "fixed core-v0.4.1 []");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SAMPLE_TEST(it_is_owed_to_each_line_at_once),
        SAMPLE_TEST(it_is_quiet_only_in_public_and_until_published),
        SAMPLE_TEST(updates_and_labels_only_offer),
        SAMPLE_TEST(a_backport_may_be_the_first_to_name_the_id),
        SAMPLE_TEST(an_open_pull_makes_no_security_fix),
        SAMPLE_TEST(a_bundle_makes_no_fix_of_its_other_sources),
        SAMPLE_TEST(a_rewritten_fix_is_known_by_its_id),
        SAMPLE_TEST(an_update_is_known_by_its_files_and_not_by_a_number),
        SAMPLE_TEST(other_code_with_the_id_is_no_backport),
        SAMPLE_TEST(a_lines_own_second_part_counts),
        SAMPLE_TEST(a_fault_that_came_in_other_words_clears_no_line),
        SAMPLE_TEST(a_lines_own_fix_is_owed_to_the_others),
        SAMPLE_TEST(a_merge_that_names_the_id_is_the_fix),
        SAMPLE_TEST(no_release_makes_a_part_pass),
        SAMPLE_TEST(a_line_or_so_that_is_lacking_leaves_a_doubt),
        SAMPLE_TEST(a_line_may_move_in_its_own_spelling),
        SAMPLE_TEST(a_line_without_the_fault_is_not_affected),
        SAMPLE_TEST(an_unknown_culprit_clears_no_line),
        SAMPLE_TEST(a_fix_that_fell_short_clears_no_line),
        SAMPLE_TEST(a_line_without_the_files_is_not_affected),
        SAMPLE_TEST(what_was_reverted_is_in_no_later_release),
        SAMPLE_TEST(a_later_line_has_it_from_its_first_release),
        SAMPLE_TEST(what_was_not_compared_is_unknown),
        SAMPLE_TEST(an_advisory_is_held_against_the_releases),
        SAMPLE_TEST(a_line_for_security_alone_gets_no_other_guess),
        SAMPLE_TEST(a_modules_tags_are_no_releases),
        SAMPLE_TEST(a_modules_line_has_its_tags),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
