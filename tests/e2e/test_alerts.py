"""When each kind of alert opens and resolves, and what the log says of it."""
import re

from e2e.lines import NEW, OLD, TwoLines
from standin import Reply
from standin.clock import iso


def lines_about(log, pull):
    return [line for line in log.splitlines() if re.search(rf"#{pull.number}\b", line)]


class Alerts(TwoLines):
    def test_logged_once_when_it_opens_and_once_when_it_resolves(self):
        fix = self.land_wanted()
        self.assertEqual(lines_about(self.sync_later(days=2), fix), [
            f"warning: missing: acme/widgets#{fix.number} is not on {NEW} (merged "
            f'{iso(fix.merged_at)[:10]}; wanted: label backport {NEW}): '
            f'"Fix the overflow" {fix.url}'])
        fix.edit(title="Fix the overflow in the reader")
        self.assertEqual(lines_about(self.sync_later(days=2), fix), [])

        self.repo.backport(fix, NEW)
        [line] = lines_about(self.sync().stderr, fix)
        self.assertRegex(line, "^notice: ")
        self.assertEqual(lines_about(self.sync().stderr, fix), [])
        self.assertEqual(self.resolutions(), [("missing", "done")])

    def test_one_about_a_commit_links_to_it_and_holds_no_control_character(self):
        fix = self.repo.push("main", f"Stop \033[2Jthe leak\n\nBackport-to: {NEW}")
        self.sync_later(days=2)
        self.assertRegex(
            self.value("SELECT message FROM alerts"),
            rf'^acme/widgets@{fix.sha[:10]} .*"Stop  \[2Jthe leak" \S+/commit/{fix.sha}$')

    def test_what_never_merged_has_no_date_of_a_merge(self):
        still_open, closed, carried = (self.repo.open(f"Fix fault {n}") for n in range(3))
        self.repo.open_backport(carried, NEW)
        for pull in (still_open, closed, carried):
            pull.comment(f"/backportd want {NEW}")
        closed.close()
        said = self.sync_later(days=8)
        self.assertRegex(said, rf"#{still_open.number} is not on {NEW} \(wanted by .*not merged in")
        self.assertRegex(said, rf"#{carried.number} has waited since 2025-")
        said += self.backportd("check", NEW, status=1).stdout
        for words in (["alerts", "--all"], ["list"], ["list", "--format=json"], ["report"],
                      *(["show", pull.number] for pull in (still_open, closed, carried))):
            said += self.backportd(*words).stdout
        self.assertNotIn("1970-", said)

    def test_grace_is_a_day_and_needs_no_other_change(self):
        fix = self.land_wanted()
        self.sync_later(hours=23.9)
        self.assert_alerts()
        self.sync_later(hours=0.2)
        self.assert_alerts(("missing", fix, NEW))

    def test_grace_can_be_set(self):
        self.configure(grace="5d")
        fix = self.land_wanted()
        self.sync_later(days=4)
        self.assert_alerts()
        self.configure(grace="3d")
        self.sync()
        self.assert_alerts(("missing", fix, NEW))

    def test_grace_starts_at_a_late_request_and_not_at_later_edits(self):
        fix = self.repo.land("Fix the overflow")
        self.sync_later(days=10)
        fix.label(f"backport {NEW}")
        self.sync_later(hours=20)
        self.assert_alerts()
        fix.edit(body="More words.")
        self.sync_later(hours=5)
        self.assert_alerts(("missing", fix, NEW))

    def test_grace_starts_at_the_merge_of_a_pr_that_was_labelled_early(self):
        fix = self.repo.open("Fix the overflow", labels=[f"backport {NEW}"])
        self.sync_later(days=10)
        fix.merge()
        self.sync_later(hours=20)
        self.assert_row(fix, NEW, state="missing")
        self.assert_alerts()

    def test_an_open_backport_resolves_missing_and_may_stall(self):
        fix = self.land_wanted()
        self.sync_later(days=10)
        attempt = self.repo.open_backport(fix, NEW)
        self.sync_later(days=6.9)
        self.assert_alerts()
        self.assertIn("warning: stalled: ", self.sync_later(days=0.2))
        self.assert_alerts(("stalled", fix, NEW))

        attempt.close()
        self.sync()
        self.assert_alerts(("missing", fix, NEW))
        self.assertIn(f"#{attempt.number}",
                      self.value("SELECT message FROM alerts WHERE resolved_at IS NULL"))
        self.assertEqual(self.resolutions()[0], ("missing", "pending"))

    def test_stalled_after_can_be_set(self):
        self.configure(stalled_after="2h")
        fix = self.repo.land("Fix the overflow")
        backport = self.repo.open_backport(fix, NEW)
        self.sync_later(hours=3)
        self.assert_alerts(("stalled", fix, NEW))
        backport.merge()
        self.sync()
        self.assertEqual(self.resolutions(), [("stalled", "done")])

    def test_reverted_needs_no_grace(self):
        fix = self.land_wanted()
        revert = self.repo.revert(self.repo.backport(fix, NEW))
        self.assertIn("warning: reverted: ", self.sync().stderr)
        self.assert_alerts(("reverted", fix, NEW))
        self.repo.revert(revert)
        self.sync()
        self.assertEqual(self.resolutions(), [("reverted", "done")])

    def test_contradicted_is_about_the_pr_that_was_named(self):
        named, carried = self.land_wanted(), self.land_wanted("Fix the leak")
        wrong = self.repo.backport(named, NEW, "Catch up", files=carried.files)
        self.assertIn("warning: contradicted: ", self.sync().stderr)
        self.assert_alerts(("contradicted", named, NEW))
        wrong.edit(body=f"Backport of #{carried.number}.")
        self.sync()
        self.assert_alerts()

    def test_source_unmerged_until_the_source_merges(self):
        fix = self.repo.open("Fix the overflow")
        self.repo.backport(fix, OLD)
        self.assertIn("warning: source-unmerged: ", self.sync().stderr)
        self.assert_alerts(("source-unmerged", fix, OLD))
        fix.merge()
        self.sync()
        self.assert_alerts()

    def test_sync_while_the_repository_cannot_be_read(self):
        self.sync()
        fault = self.github.intercept("", Reply.error(404))
        self.assertIn("warning: sync: ", self.sync(status=4).stderr)
        self.assertNotIn("warning: sync: ", self.sync(status=4).stderr)
        self.assertEqual(self.open_alerts(), [("sync", None, None)])
        fault.remove()
        self.assertIn("notice: ", self.sync().stderr)
        self.assert_alerts()

    def test_the_next_poll_logs_what_a_waiver_resolved(self):
        fix = self.land_wanted()
        self.sync_later(days=2)
        self.backportd("waive", fix.number, NEW, "--reason", "too risky")
        self.assertEqual(self.resolutions(), [("missing", "waived")])
        [line] = lines_about(self.sync().stderr, fix)
        self.assertRegex(line, "^notice: .*waived")

    def test_a_first_sync_gives_a_summary_and_no_flood(self):
        for number in range(35):
            self.land_wanted(f"Fix fault {number}")
        log = self.sync_later(days=2)
        self.assertEqual(log.count("warning: missing: "), 20)
        self.assertRegex(log, r"first sync.*\b35\b")
        self.assertEqual(len(self.open_alerts()), 35)
        self.assertNotIn("missing: ", self.sync().stderr)

        for number in range(35, 60):
            self.land_wanted(f"Fix fault {number}")
        self.assertEqual(self.sync_later(days=2).count("warning: missing: "), 25)

    def test_a_repository_that_leaves_the_config_keeps_its_rows(self):
        self.github.create("acme/gadgets")
        fix = self.land_wanted()
        self.sync_later(days=2)
        self.configure(repos=[{"name": "acme/gadgets"}])
        self.sync()
        self.assert_alerts()
        self.assert_states((fix, NEW, "missing"))
        self.assertEqual(self.query("SELECT * FROM missing_backports"), [])
