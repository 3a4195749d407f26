"""A decision between two whole analyses: it changes its own rows, and changes them rightly."""
import re

from e2e.lines import NEW, OLD, TwoLines
from standin import Reply, edit, invent


class WhileFactsAreLacking(TwoLines):
    def setUp(self):
        super().setUp()
        self.configure(grace="0s")
        self.done, self.missing = self.land_wanted("Fix the leak"), self.land_wanted(branch=OLD)
        self.repo.backport(self.done, NEW)
        self.rewritten = self.repo.land("Do it another way", base=OLD)
        self.sync()

    def history_of_others(self):
        return self.query("SELECT * FROM state_history WHERE pr IS NOT ? OR branch <> ?",
                          self.missing.number, OLD)

    def decide_while_held(self, path):
        """Links in mid-poll, which needs an analysis."""
        before, alerts = self.history_of_others(), self.query("SELECT id FROM alerts")
        hold = self.github.hold(path)
        poll = self.start("sync")
        hold.wait()
        self.backportd("link", self.missing.number, OLD, "--to", self.rewritten.number)
        self.assertEqual(self.state(self.missing, OLD), "done")
        self.assertEqual(self.history_of_others(), before)
        self.assertEqual(self.query("SELECT id FROM alerts"), alerts)
        hold.release()
        self.assertEqual(poll.wait(), 0)
        self.assertEqual(self.state(self.missing, OLD), "done")

    def test_a_head_whose_commits_are_not_read_makes_no_backport_vanish(self):
        self.repo.push(NEW, "Set the version")
        self.decide_while_held("/commits$")
        self.assertEqual(self.query("SELECT new_state FROM state_history WHERE pr = ?",
                                    self.done.number), [("done",)])

    def test_a_patch_that_is_on_its_way_makes_nothing_missing(self):
        later = self.land_wanted("Fix the race")
        self.repo.land("Maintenance", base=NEW, files=later.files)
        self.decide_while_held("/files$")
        self.assertEqual(self.query("SELECT new_state FROM state_history WHERE pr = ?",
                                    later.number), [("done",)])

    def test_nor_does_one_that_a_failed_poll_left_unread(self):
        later = self.land_wanted("Fix the race")
        self.repo.land("Maintenance", base=NEW, files=later.files)
        self.github.intercept("/files$", Reply.error(403))
        self.sync(status=4)
        self.backportd("link", self.missing.number, OLD, "--to", self.rewritten.number)
        self.assertEqual(self.state(self.missing, OLD), "done")
        self.assertIsNone(self.row(later, NEW))

    def test_once_all_is_known_a_decision_reaches_other_rows_at_once(self):
        self.backportd("link", self.missing.number, OLD, "--to", self.rewritten.number)
        self.assert_row(self.missing, NEW, state="missing", wanted_by="gap")
        self.assertIsNone(self.row(self.rewritten, "main"))


class Waivers(TwoLines):
    """They take a quick way round the analysis."""

    def land_one_in_each_state(self):
        pulls = {name: self.land_wanted(f"Fix the {name} case") for name in (
            "missing", "pending", "done", "likely", "reverted", "withdrawn", "contradicted")}
        self.repo.open_backport(pulls["pending"], NEW)
        self.repo.backport(pulls["done"], NEW)
        self.repo.backport(pulls["likely"], NEW, files=[edit("NEWS", add=["Fixed it"])])
        self.repo.revert(self.repo.backport(pulls["reverted"], NEW))
        self.repo.revert(pulls["withdrawn"])
        self.repo.backport(pulls["contradicted"], NEW, files=self.repo.land("Other work").files)
        pulls["partial"] = self.repo.land("Harden", labels=[f"backport {NEW}"],
                                          files=[invent(n) for n in range(3)])
        self.repo.backport(pulls["partial"], NEW, files=[invent(0)])
        pulls["unasked"] = self.repo.land("Add a feature")
        pulls["candidate"] = self.repo.land("Hotfix", base=OLD, labels=[f"backport {NEW}"])
        return pulls

    def conclusions(self):
        """Only the next poll adds to a waiver's note that something was reverted."""
        views = {view: self.rows(f"SELECT * FROM {view} ORDER BY 1, 2, 3, 4")
                 for view in ("backports", "links", "state_history", "alerts")}
        for row in views["backports"]:
            row["note"] = row["note"] and re.sub(r"; #\d+ reverted it on \S+$", "", row["note"])
        return views

    def assert_as_after_an_analysis(self, command):
        inherited = self.repo.land("Add a cache")
        self.repo.branch(NEW)
        pulls = [inherited, *self.land_one_in_each_state().values()]
        self.sync_later(days=30)
        self.assertGreaterEqual(len(self.open_alerts()), 6)
        self.backportd(command, ",".join(str(pull.number) for pull in pulls), NEW, "--reason=no")
        quick = self.conclusions()
        self.assertEqual(self.open_alerts(), [])
        self.sync()
        self.assertEqual(self.conclusions(), quick)

    def test_a_waiver_gives_the_rows_of_a_whole_analysis(self):
        self.assert_as_after_an_analysis("waive")

    def test_so_does_a_deferral(self):
        self.assert_as_after_an_analysis("defer")

    def test_the_alert_for_a_merge_ends_with_the_last_change_that_waits(self):
        for topic in "one", "two":
            self.repo.land(f"Fix bug {topic}", base=OLD)
            self.repo.merge_branch(OLD, into=NEW)
        first, second = self.repo.land("Hotfix", base=OLD), self.repo.land("Another", base=OLD)
        self.sync_later(days=30)
        self.backportd("waive", first.number, NEW, "--reason=no")
        self.assertIn(("unmerged", None, NEW), self.open_alerts())
        self.backportd("waive", second.number, NEW, "--reason=no")
        self.assertNotIn(("unmerged", None, NEW), self.open_alerts())
