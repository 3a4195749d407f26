"""Commits with no PR, fixes that flow upwards, requests made elsewhere, and unusual branches."""
from e2e.base import EndToEnd
from e2e.lines import NEW, OLD, TwoLines
from standin import Change, Reply, edit, inverse
from standin.git import ahead


class Commits(TwoLines):
    def rows_of(self, commit):
        return self.query("SELECT branch, state, wanted_by FROM backports "
                          "WHERE pr IS NULL AND sha = ? ORDER BY 1", commit.sha)

    def test_each_kind_of_evidence_links_one(self):
        commits = [self.repo.push("main", f"Check the {part}\n\nBackport-to: 1.10")
                   for part in ("size", "type", "name", "mode")]
        self.repo.cherry_pick(commits[0], NEW)
        self.repo.land("Harden", base=NEW, body=f"Backport of {commits[1].sha[:10]} from main.")
        self.repo.push(NEW, "[1.10.x] Check the name", commits[2].files)
        self.repo.push(NEW, "Maintenance", commits[3].files)
        self.sync()
        self.assertEqual(dict(self.query("SELECT source_sha, evidence FROM links")),
                         {commit.sha: evidence for commit, evidence
                          in zip(commits, ("trailer", "declared", "title", "content"))})
        self.backportd("check", NEW)

    def test_a_fix_from_a_private_fork_raises_a_gap_and_its_revert_is_wanted(self):
        fix = self.repo.push("main", "Escape the header")
        self.repo.cherry_pick(fix, OLD)
        self.sync_later(days=2)
        self.assertEqual(self.rows_of(fix), [(NEW, "missing", "gap"), (OLD, "done", None)])
        revert = self.repo.push("main", f"Undo\n\nThis reverts commit {fix.sha}.",
                                inverse(fix.files))
        self.sync_later(days=2)
        self.assertEqual(self.rows_of(revert), [(OLD, "missing", "revert")])
        self.assertEqual(self.query("SELECT sha, resolution FROM alerts ORDER BY id"),
                         [(fix.sha, "withdrawn"), (revert.sha, None)])

    def test_that_a_commit_has_no_pr_costs_no_request(self):
        for number in range(30):
            self.repo.cherry_pick(self.repo.push("main", f"Fix fault {number}"), NEW)
        self.sync()
        self.assertEqual(self.value("SELECT count(*) FROM links"), 30)
        self.assertEqual(self.github.seen("/commits/.*/pulls$"), [])
        self.assertLessEqual(len(self.github.seen(r"/commits/\w+$")), 30)

    def test_one_that_proves_to_be_a_prs_hands_over_its_rows_and_decisions(self):
        self.configure(repo={"branches": [{"name": NEW, "everything": True}]})
        pull = self.repo.open("Fix the overflow").merge(message="Other words")
        late = self.github.intercept("/pulls$", Reply(200, b"[]"))
        self.sync()
        self.assertEqual(self.rows_of(pull.landed[0]), [(NEW, "missing", "everything")])
        self.backportd("waive", pull.sha, NEW, "--reason=no")
        late.remove()
        self.sync()
        self.assertEqual(self.rows_of(pull.landed[0]), [])
        self.assertEqual(self.state(pull, NEW), "waived")
        self.assertEqual(self.query("SELECT pr FROM decisions"), [(pull.number,)])
        self.assertEqual(
            self.query("SELECT pr, new_state FROM state_history WHERE sha = ?", pull.sha),
            [(pull.number, "missing"), (pull.number, "waived")])


class Flows(TwoLines):
    def setUp(self):
        super().setUp()
        for topic in "one", "two":
            self.repo.land(f"Fix bug {topic}", base=OLD)
            self.repo.merge_branch(OLD, into=NEW)
            self.repo.merge_branch(NEW, into="main")

    def open_merge(self, lower, upper):
        """A PR whose head is a branch of the repository."""
        pull = self.repo.open(f"Merge {lower} up", base=upper, head=lower, commits=[])
        pull.commits += ahead(self.repo.branches[upper], self.repo.branches[lower])
        return pull

    def test_a_fix_waits_for_each_merge_in_turn(self):
        fix = self.repo.land("Fix the parser", base=OLD)
        self.repo.push(OLD, "Release 1.4.2", [edit("VERSION", "1.4.2", "1.4.1")])
        self.sync_later(days=8)
        self.assertEqual(self.query("SELECT pr, branch, wanted_by FROM missing_backports"),
                         [(fix.number, NEW, "forward")])
        self.assertEqual(self.open_alerts(), [("unmerged", None, NEW)])

        merge = self.open_merge(OLD, NEW)
        self.sync()
        self.assert_row(fix, NEW, state="pending", backport_pr=merge.number)
        merge.merge("merge")
        self.sync()
        self.assert_row(fix, NEW, state="inherited")
        self.assertIn(f"git merge origin/{NEW}", self.backportd("check", "main", status=1).stdout)
        self.assertEqual(self.query("SELECT * FROM backports WHERE pr = ?", merge.number), [])
        self.assertEqual(self.open_alerts(), [])

        self.repo.merge_branch(NEW, into="main")
        self.sync()
        self.backportd("check", "main", "--strict")
        self.assertEqual(self.query("SELECT title FROM unlinked_changes"), [])

    def test_forward_false_switches_it_off(self):
        self.repo.land("Fix the parser", base=OLD)
        self.configure(repo={"forward": False})
        self.sync_later(days=30)
        self.assert_states()
        self.assert_alerts()


class Hotfixes(TwoLines):
    def test_forward_true_wants_one_on_main_until_it_is_ported(self):
        self.configure(repo={"forward": True})
        hotfix = self.repo.land("Fix a crash", base=NEW)
        self.sync_later(days=2)
        self.assert_alerts(("missing", hotfix, "main"))
        self.assertIn(f"git cherry-pick -x {hotfix.sha}",
                      self.backportd("check", "main", status=1).stdout)
        self.repo.land("Port the crash fix", files=hotfix.files)
        self.sync()
        self.assert_row(hotfix, "main", state="done")
        self.assertEqual(self.query("SELECT title FROM unlinked_changes"), [])


class RequestsElsewhere(TwoLines):
    def test_a_ticked_box_asks_until_it_is_unticked(self):
        fix = self.repo.land("Fix the leak", body=f"- [x] Backport to {OLD}\r\n"
                                                  f"- [ ] Backport to {NEW}\r\n")
        self.sync()
        self.assert_states((fix, OLD, "missing"))
        self.assert_row(fix, OLD, wanted_by="text")
        fix.edit(body=f"- [ ] Backport to {OLD}")
        self.sync()
        self.assert_states((fix, OLD, "withdrawn"))

    def test_a_trailer_in_any_commit_of_a_pr_asks_for_the_pr(self):
        pulls = [self.repo.land(f"Land by {method}", method, commits=[
            Change(f"Fix by {method}\n\nBackport-to: 1.4"), Change(f"Test by {method}")])
            for method in ("merge", "squash", "rebase")]
        self.sync()
        self.assert_states(*((pull, OLD, "missing") for pull in pulls))

    def test_an_issue_that_is_labelled_later_asks_and_an_idle_poll_stays_free(self):
        issue = self.repo.open_issue("It leaks")
        fix = self.repo.land("Fix the leak", body=f"Fixes #{issue.number}")
        issue.close()
        self.sync()
        self.assert_states()
        issue.edit(milestone="1.4.3")
        self.sync()
        self.assert_row(fix, OLD, state="missing", wanted_by="issue")
        self.sync()
        self.assertEqual({request.status for request in self.github.requests}, {304})
        self.assertLessEqual(len(self.github.requests), 6)

    def test_the_mend_of_a_regression_is_offered_where_its_cause_was_inherited(self):
        cause = self.repo.land("Add a cache")
        self.repo.branch("1.11.x")
        mend = self.repo.land("Mend the cache", body=f"Fixes a regression from #{cause.number}.")
        self.sync_later(days=2)
        self.assert_states((mend, "1.11.x", "candidate"))
        self.assert_row(mend, "1.11.x", wanted_by="regression")
        self.assert_alerts()


class UnusualBranches(EndToEnd):
    def tracked(self):
        return {name for name, in self.query("SELECT name FROM branches")}

    def test_a_request_finds_its_branch_and_that_ones_family(self):
        for name in "202405", "202411", "widget-4.0.x", "v4_1_x", "fix-1234":
            self.repo.branch(name)
            self.repo.push(name, "Set the version", [edit("VERSION", name)])
        self.sync()
        fixes = [self.repo.land(f"Fix fault {n}") for n in range(3)]
        fixes[0].label("Request for 202405 Branch")
        fixes[1].label("backport widget-4.0.x")
        fixes[2].comment("/cherrypick-4.1")
        self.sync()
        self.assertEqual(self.tracked(), {"202405", "202411", "widget-4.0.x", "v4_1_x"})
        self.assertEqual(self.states(), {(fix.number, name): "missing" for fix, name
                                         in zip(fixes, ("202405", "widget-4.0.x", "v4_1_x"))})

    def test_one_that_backports_go_to_is_followed_from_then_on(self):
        self.repo.branch("maple")
        first, second = self.repo.land("Fix the leak"), self.repo.land("Fix the race")
        self.repo.backport(first, "maple", "Fix the leak")
        self.sync()
        self.repo.cherry_pick(second, "maple")
        self.sync()
        self.assertEqual(self.states(),
                         {(first.number, "maple"): "done", (second.number, "maple"): "done"})

    def test_stable_is_tracked_once_it_has_been_merged_into_main(self):
        self.repo.branch("stable")
        self.repo.push("stable", "Fix the leak")
        self.sync()
        self.assertEqual(self.tracked(), set())
        self.repo.merge_branch("stable", into="main")
        self.sync()
        self.assertEqual(self.tracked(), {"stable"})
