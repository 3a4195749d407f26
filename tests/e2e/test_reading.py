"""`status`, `missing`, `list`, `alerts` and `show`."""
import os
import shutil
import subprocess
import unittest

from e2e.base import BACKPORTD
from e2e.release import NEW, OLD, Release
from standin import Reply


class Status(Release):
    def test_it_counts_each_branch_from_the_highest_down(self):
        self.sync()
        [status] = self.listing("status")
        keys = "branch", "wanted", "blocking", "missing", "pending", "done"
        counts = [[row[key] for key in keys] for row in status["branches"]]
        self.assertEqual(counts, [[NEW, 1, 0, 0, 0, 1], [OLD, 4, 2, 1, 1, 2]])
        self.assertEqual((status["complete"], status["open_alerts"], status["warnings"]),
                         (True, 1, []))

        text = self.backportd("status").stdout
        self.assertRegex(text, r"^acme/widgets: synced \d+[sm] ago")
        self.assertRegex(text, r"\n1\.4\.x +active +2 +1 +1 +2  ")
        self.assertIn(status["branches"][0]["rule"], text)
        self.assertIn(f"{self.database} (no daemon is running)", text)

    def test_it_warns_of_names_that_match_nothing(self):
        self.missing.edit(milestone="1.4.2")
        self.configure(repo={"branches": [
            {"name": OLD, "labels": ["SEVER*", "backprot 1.4.x"], "milestones": ["1.5.2"]},
            {"name": "1.10.y"}, {"name": "maintenance/*"}]})
        self.sync()
        warnings = ["the config's branch '1.10.y' matches no branch on GitHub; "
                    "did you mean '1.10.x'?",
                    "the config's branch 'maintenance/*' matches no branch on GitHub",
                    "the config's label 'backprot 1.4.x' matches no PR; "
                    "did you mean 'backport 1.4.x'?",
                    "the config's milestone '1.5.2' matches no PR; did you mean '1.4.2'?"]
        ignored, *others = self.listing("status")[0]["warnings"]
        self.assertIn("#1, #3, #5, #6 ask for 1.4.x by a label that does not count", ignored)
        self.assertEqual(others, warnings)
        self.assertIn(warnings[0], self.backportd("status").stdout)

    def test_it_lists_requests_for_a_branch_that_does_not_exist(self):
        pulls = [self.repo.land(f"Fix part {n}", labels=["backport 2.0.x"]) for n in range(7)]
        self.sync()
        strays = self.listing("status")[0]["stray_requests"]
        self.assertEqual([(row["pr"], row["branch"]) for row in strays],
                         [(pull.number, "2.0.x") for pull in pulls])
        self.assertIn(f"#{pulls[4].number} and 2 more ask for 2.0.x",
                      self.backportd("status").stdout)

    def test_it_says_when_there_is_no_release_branch(self):
        self.repo.delete_branch(OLD)
        self.repo.delete_branch(NEW)
        self.sync()
        self.assertIn("no release branch was found", self.backportd("status").stdout)
        self.assertIn("no active release branch", self.backportd("missing").stderr)
        self.assertEqual(len(self.backportd("status", "--format=csv").stdout.splitlines()), 2)


class Freshness(Release):
    def test_before_a_first_sync_only_status_and_alerts_answer(self):
        self.github.intercept("/pulls$", Reply.error(404))
        self.sync(status=4)
        for words in [["missing"], ["list"], ["show", 1], ["check", OLD]]:
            result = self.backportd(*words, status=3)
            self.assertEqual(result.stdout, "")
            self.assertRegex(result.stderr, "incomplete.*404")
        self.assertRegex(self.backportd("status").stdout, r"never synced.*\n +Error .*404")
        self.assertEqual([row["kind"] for row in self.listing("alerts")], ["sync"])

    def test_a_listing_warns_of_old_data(self):
        self.sync()
        self.assertEqual(self.backportd("missing").stderr, "")
        self.tamper("UPDATE repo SET last_success_at = last_success_at - 3 * 86400")
        for words in [["missing"], ["list"], ["alerts"], ["show", 1]]:
            self.assertIn("warning: acme/widgets: synced 3d ago", self.backportd(*words).stderr)


class Listings(Release):
    def test_missing_leaves_out_what_has_an_open_backport(self):
        self.sync()
        [row] = self.listing("missing")
        self.assertEqual(row.pop("cherry_pick"), f"git cherry-pick -x {self.missing.sha}")
        self.assertEqual(row | {"active": 1, "left_out": "[]", "prerequisites": None,
                                "advisories": "[]"},
                         self.row(self.missing, OLD))
        self.assertRegex(self.backportd("missing").stdout,
                         rf"\n1\.4\.x +#{self.missing.number} +missing +label .*Check the length\n")
        self.assertEqual(self.backportd("missing", "--branch", NEW).stdout, "Nothing is missing.\n")

    def test_missing_leaves_out_a_deleted_branch(self):
        self.sync()
        self.repo.delete_branch(OLD)
        self.sync()
        self.assertEqual(self.listing("missing"), [])
        self.assertEqual(self.numbers("list", "--state=missing"), [self.missing.number])

    def test_each_filter_of_list(self):
        asked = self.repo.land("Flush the log", milestone="1.4.2")
        self.sync()
        on_old = ["--branch", OLD]
        for words, pulls in [
                (on_old, [self.shipped, self.done, self.missing, self.pending, asked]),
                (["--state", "Pending, missing"], [self.missing, self.pending, asked]),
                (["--state=pending", "--state=waived"], [self.pending]),
                (["--wanted-by", "milestone"], [asked]),
                (["--evidence", "trailer"], [self.done]),
                (["--author", "DEV2"], [self.done, self.done]),
                (["--blocking"], [self.missing, self.pending, asked]),
                (["--blocking", "--wanted-by=label"], [self.missing, self.pending]),
                (["--unreleased", *on_old], [self.done]),
                (["--released-in", "v1.4.1", *on_old], [self.shipped]),
                (["--released-in", "v1.10.0", *on_old], [])]:
            with self.subTest(words):
                self.assertEqual(self.numbers("list", *words), [pull.number for pull in pulls])

    def test_a_mistyped_name_is_not_an_empty_answer(self):
        self.repo.branch("sandbox")
        self.sync()
        for words, cause in [(["missing", "--branch", "1.4"], "did you mean '1.4.x'?"),
                             (["alerts", "--branch", "1.10"], "did you mean '1.10.x'?"),
                             (["list", "--branch", "sandbox"], "sandbox is not tracked"),
                             (["list", "--released-in", "1.4.1"], "did you mean 'v1.4.1'?")]:
            self.assertIn(cause, self.backportd(*words, status=2).stderr)

    def test_alerts_lists_the_open_ones_unless_told(self):
        self.sync()
        [alert] = self.listing("alerts", "--branch", OLD)
        self.assertEqual(alert.pop("url"), self.missing.url)
        self.assertEqual([alert], self.rows("SELECT * FROM alerts"))
        self.assertIn(alert["message"], self.backportd("alerts").stdout)
        self.assertEqual(self.listing("alerts", "--branch", NEW), [])

        self.repo.backport(self.missing, OLD)
        self.sync()
        self.assertEqual(self.backportd("alerts").stdout, "No alert is open.\n")
        self.assertEqual([row["resolution"] for row in self.listing("alerts", "--all")], ["done"])


class Show(Release):
    def show(self, pull):
        return self.backportd("show", pull.number).stdout

    def test_it_says_which_version_has_a_fix(self):
        self.sync()
        shown = self.listing("show", self.shipped.number)
        self.assertEqual(shown["released_in"], "v1.10.0")
        self.assertEqual([(row["branch"], row["state"]) for row in shown["backports"]],
                         [(NEW, "inherited"), (OLD, "done")])
        text = self.show(self.shipped)
        self.assertRegex(text, rf"Inherited by +{NEW}\n")
        self.assertRegex(text, rf"(?s){OLD}: done\n.*#{self.shipped_backport.number}, landed.*"
                               r"Released in +v1\.4\.1")
        self.assertIn(shown["links"][0]["detail"], text)
        self.assertIn("no tag yet", self.show(self.done))

    def test_a_miss_has_its_reason_its_failed_attempt_and_its_remedy(self):
        self.pending_backport.close()
        self.sync()
        text = self.show(self.pending)
        for part in [f"{OLD}: missing; blocks the release", f"backport {OLD}",
                     f"#{self.pending_backport.number}, abandoned",
                     f"git cherry-pick -x {self.pending.sha}  # #6 Escape the name\n",
                     f"{NEW}; nothing asks for it"]:
            self.assertIn(part, text)

    def test_a_backport_shows_what_it_carries(self):
        self.sync()
        self.assertIn(f"Carries #{self.done.number} to {OLD}: Close the socket",
                      self.show(self.done_backport))
        shown = self.listing("show", self.done_backport.number)
        self.assertEqual(([row["source_pr"] for row in shown["carries"]], shown["backports"]),
                         ([self.done.number], []))
        self.assertRegex(self.show(self.unexplained), "main: candidate")
        unnamed = self.repo.open("Still in review", base=OLD)
        self.sync()
        self.assertRegex(self.show(unnamed), "Carries +no known PR")

    def test_an_open_pr_shows_its_requests(self):
        pull = self.repo.open("Still in review", labels=[f"backport {OLD}"])
        self.sync()
        self.assertIn(f"for {OLD}, once it merges", self.show(pull))


class ReadOnlyUser(Release):
    """Root reads as another user. Anyone else takes the right to write away from themselves."""

    def as_reader(self, *words):
        files = [path for path in self.folder.iterdir() if path.name.startswith("backports.db")]
        other = {"user": 65534, "group": 65534, "extra_groups": []} if os.geteuid() == 0 else {}
        try:
            self.folder.chmod(0o555)
            for path in files:
                path.chmod(0o444)
            return subprocess.run([*map(str, words)], cwd=self.folder, env=self.env, text=True,
                                  capture_output=True, **other)
        finally:
            self.folder.chmod(0o755)
            for path in files:
                path.chmod(0o644)

    def assert_reads_and_cannot_decide(self):
        for status, *words in [(0, "status"), (0, "missing"), (0, "list"), (0, "alerts"),
                               (0, "show", self.missing.number), (1, "check", OLD)]:
            result = self.as_reader("./backportd", *words, "--database", self.database)
            self.assertEqual((result.returncode, result.stderr), (status, ""), words)
            self.assertIn(OLD, result.stdout)
        result = self.as_reader("sqlite3", self.database, "SELECT pr FROM missing_backports")
        self.assertEqual(result.stdout, f"{self.missing.number}\n", result.stderr)

        result = self.as_reader("./backportd", "waive", self.missing.number, OLD, "--reason=no",
                                "--database", self.database)
        self.assertEqual(result.returncode, 4)
        self.assertIn("sudo -u", result.stderr)

    @unittest.skipUnless(shutil.which("sqlite3"), "needs the sqlite3 shell")
    def test_while_the_daemon_runs_and_after_it_has_stopped(self):
        shutil.copy(BACKPORTD, self.folder / "backportd")  # the checkout may be closed to others
        self.configure(poll_interval="1h")
        daemon = self.start()
        daemon.wait_until(self.synced)
        self.assert_reads_and_cannot_decide()
        daemon.stop()
        self.backportd("waive", self.pending.number, OLD, "--reason", "a writer closes last")
        self.assert_reads_and_cannot_decide()
