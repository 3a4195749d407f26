"""`waive`, `link`, `unlink` and `forget`."""
import getpass

from e2e.release import NEW, OLD, Release


class Decisions(Release):
    def setUp(self):
        super().setUp()
        self.sync()

    def decisions(self, columns="pr, branch, kind, target"):
        return self.query(f"SELECT {columns} FROM decisions")

    def test_a_waiver_takes_effect_at_once_and_says_who_and_why(self):
        reason = "not in this line: 'naïve' $(x)"
        result = self.backportd("waive", self.missing.number, OLD, "--reason", reason,
                                env={"SUDO_USER": "dev3", "LANG": "C"})
        self.assertIn("was missing; is now waived, and no longer blocks", result.stdout)
        self.assertIn(str(self.database), result.stdout)
        self.assert_row(self.missing, OLD, state="waived", blocking=0)
        self.assertEqual(self.decisions("kind, reason, decided_by"), [("waive", reason, "dev3")])
        self.assertEqual(self.open_alerts(), [])
        shown = self.backportd("show", self.missing.number).stdout
        self.assertRegex(shown, r"waived by dev3 on [-\d]+: not in this line")

    def test_several_prs_are_waived_and_forgotten_together(self):
        both = f"#{self.missing.number}, {self.pending.url},{self.missing.number}"
        before = self.states()
        self.backportd("waive", both, OLD, "--reason", "too risky")
        self.assertEqual(self.decisions("pr, decided_by"), [
            (self.missing.number, getpass.getuser()), (self.pending.number, getpass.getuser())])
        self.backportd("check", OLD)
        self.backportd("forget", both, OLD)
        self.assertEqual((self.decisions(), self.states()), ([], before))

    def test_a_backlog_is_waived_by_date(self):
        late = self.repo.land("A later fix", labels=[f"backport {OLD}"])
        self.sync()
        words = ["waive", OLD, "--merged-before", "2025-03-04", "--reason", "old"]
        self.backportd(*words)
        self.assertEqual(self.decisions("pr"), [(self.missing.number,), (self.pending.number,)])
        self.assertEqual(self.numbers("list", "--blocking"), [late.number])
        self.assertIn("Nothing has changed", self.backportd(*words).stdout)

    def test_a_link_to_a_pr(self):
        self.backportd("link", self.missing.number, OLD, "--to", self.unexplained.url,
                       "--reason", "rewritten")
        self.assert_row(self.missing, OLD, state="done", evidence="manual",
                        backport_pr=self.unexplained.number)
        self.assertEqual(self.decisions("target, reason"),
                         [(str(self.unexplained.number), "rewritten")])
        self.assertEqual(self.query("SELECT * FROM unlinked_changes"), [])

    def test_a_link_to_an_abbreviated_hash(self):
        one, _ = [self.repo.push(OLD, "By hand", sha=f"1234567{c * 33}") for c in "ab"]
        self.sync()
        words = ["link", self.missing.number, OLD, "--to"]
        self.assertIn("several commits", self.backportd(*words, "1234567", status=2).stderr)
        self.backportd(*words, "1234567A")
        self.assert_row(self.missing, OLD, state="done", evidence="manual", backport_sha=one.sha)
        self.assertEqual(self.decisions("target"), [(one.sha,)])

    def test_unlink_rejects_what_is_there_and_not_what_comes_later(self):
        self.backportd("unlink", self.done.number, OLD, "--reason", "it lost a hunk")
        self.assertEqual([self.state(self.done, branch) for branch in (OLD, NEW)],
                         ["missing", "done"])
        self.assertEqual(self.decisions(),
                         [(self.done.number, OLD, "unlink", str(self.done_backport.number))])
        self.assertIn("rejected", self.backportd("show", self.done.number).stdout)
        self.backportd("unlink", self.done.number, OLD, status=2)

        again = self.repo.backport(self.done, OLD)
        self.sync()
        self.assert_row(self.done, OLD, state="done", backport_pr=again.number)

    def test_a_later_decision_overrules_an_earlier_one(self):
        link, unlink = ["link", "--to", self.unexplained.number], ["unlink"]
        for words, state in [(link, "done"), (unlink, "missing"), (link, "done"),
                             (["forget"], "missing")]:
            self.backportd(*words, self.missing.number, OLD)
            self.assertEqual(self.state(self.missing, OLD), state)

    def test_a_refusal_says_why_and_changes_nothing(self):
        pr, why = self.missing.number, "--reason=why"
        closed = self.repo.open("Given up", base=OLD).close()
        self.sync()
        before = self.states()
        for words, cause in [
                (["waive", pr, OLD], "--reason"),
                (["waive", pr, OLD, "--reason", " "], "--reason"),
                (["waive", OLD, why], "write either"),
                (["waive", pr, OLD, why, "--merged-before=2025-01-01"], "write either"),
                (["waive", OLD, why, "--merged-before=1/2/2025"], "'1/2/2025' is not a date"),
                (["waive", f"{pr},999", OLD, why], "no known PR #999"),
                (["waive", pr, "1.4", why], "did you mean '1.4.x'?"),
                (["waive", self.done_backport.number, OLD, why], "is about its source"),
                (["link", pr, OLD], "--to"),
                (["link", pr, OLD, "--to", 999], "no known PR #999"),
                (["link", pr, OLD, "--to", "deadbeef"], "no commit deadbeef"),
                (["link", pr, OLD, "--to", self.unasked.sha], "no commit"),
                (["link", pr, NEW, "--to", self.unexplained.number], f"to {OLD}, not to {NEW}"),
                (["link", pr, OLD, "--to", closed.number], "closed unmerged"),
                (["unlink", f"{pr},{self.done.number}", OLD], "one PR at a time"),
                (["unlink", pr, OLD], "nothing is linked"),
                (["forget", pr, OLD], "no decision")]:
            with self.subTest(words):
                self.assertIn(cause, self.backportd(*words, status=2).stderr)
        self.assertEqual((self.decisions(), self.states()), ([], before))

    def test_forget_takes_back_all_or_none(self):
        self.backportd("waive", self.missing.number, OLD, "--reason=why")
        self.backportd("forget", f"{self.missing.number},{self.pending.number}", OLD, status=2)
        self.assertEqual(self.decisions("pr"), [(self.missing.number,)])

    def test_decisions_beside_the_daemon_reach_its_log_and_outlive_its_polls(self):
        daemon = self.start()
        daemon.wait_until(lambda: "being polled" in self.backportd("status").stdout)
        self.backportd("waive", self.missing.number, OLD, "--reason=why")
        self.backportd("unlink", self.done.number, OLD)
        daemon.wait_for_log(rf"notice: .*#{self.missing.number}\b")
        daemon.wait_for_log(rf"warning: missing: .*#{self.done.number}\b")

        late = self.repo.land("A later fix", labels=[f"backport {OLD}"])
        self.configure(grace="1h")
        daemon.reload()
        daemon.wait_until(lambda: self.state(late, OLD))
        self.assertEqual([self.state(pull, OLD) for pull in (self.missing, self.done)],
                         ["waived", "missing"])

    def test_a_decision_in_mid_poll_takes_effect_and_stays(self):
        self.repo.land("A later fix", labels=[f"backport {OLD}"])
        hold = self.github.hold("/commits$")
        poll = self.start("sync")
        hold.wait()
        self.backportd("waive", self.missing.number, OLD, "--reason=why")
        self.assertEqual(self.state(self.missing, OLD), "waived")
        hold.release()
        self.assertEqual(poll.wait(), 0)
        self.assertEqual(self.state(self.missing, OLD), "waived")
