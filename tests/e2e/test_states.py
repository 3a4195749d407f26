"""Each state, which one wins, and their history."""
from e2e.lines import NEW, OLD, TwoLines
from standin import edit, invent, inverse


def cases_for(topic):
    return edit(f"tests/test_{topic}.c", add=[f"assert_{topic}_case({n}, {n * 37});"
                                              for n in range(30)])


class States(TwoLines):
    def assert_state(self, pull, state, blocking, branch=NEW):
        self.sync()
        self.assert_row(pull, branch, state=state, blocking=blocking)
        self.backportd("check", branch, status=blocking)

    def waive(self, pull, branch=NEW):
        self.sync()
        self.backportd("waive", pull.number, branch, "--reason", "too risky")

    def test_from_missing_to_done(self):
        fix = self.land_wanted()
        self.assert_state(fix, "missing", 1)
        backport = self.repo.open_backport(fix, NEW)
        self.assert_state(fix, "pending", 1)
        backport.close()
        self.assert_state(fix, "missing", 1)
        self.assertIn(f"#{backport.number}", self.backportd("show", fix.number).stdout)
        backport.reopen().merge()
        self.assert_state(fix, "done", 0)
        self.sync()
        self.assertEqual(self.query("SELECT old_state, new_state FROM state_history"),
                         [(None, "missing"), ("missing", "pending"), ("pending", "missing"),
                          ("missing", "done")])

    def test_a_pr_that_nobody_wanted_has_a_row_only_if_it_was_backported(self):
        self.repo.land("Add a feature")
        fix = self.repo.land("Fix the overflow")
        self.repo.backport(fix, NEW)
        self.sync()
        self.assert_states((fix, NEW, "done"))
        self.assert_row(fix, NEW, wanted_by=None)

    def test_done_beats_a_waiver_and_a_second_backport(self):
        fix = self.land_wanted()
        self.waive(fix)
        self.repo.backport(fix, NEW)
        self.repo.open_backport(fix, NEW)
        self.assert_state(fix, "done", 0)

    def test_inherited_beats_a_waiver(self):
        self.configure(repo={"branches": [{"name": "1.*", "skip_labels": ["risky"]}]})
        fix = self.repo.land("Fix the overflow", labels=["backport 1.11.x", "risky"])
        self.repo.branch("1.11.x")
        self.assert_state(fix, "inherited", 0, "1.11.x")

    def test_inherited_through_a_merge_of_the_default_branch(self):
        fix = self.land_wanted()
        self.assert_state(fix, "missing", 1)
        self.repo.merge_branch("main", into=NEW)
        self.assert_state(fix, "inherited", 0)

    def test_inherited_and_then_reverted_on_the_branch(self):
        fix = self.land_wanted(branch="1.11.x")
        self.repo.branch("1.11.x")
        self.repo.revert(fix, base="1.11.x")
        self.assert_state(fix, "reverted", 1, "1.11.x")

    def test_waived_beats_pending_and_reverted(self):
        fix = self.land_wanted()
        self.waive(fix)
        backport = self.repo.open_backport(fix, NEW)
        self.assert_state(fix, "waived", 0)
        self.repo.revert(backport.merge())
        self.assert_state(fix, "waived", 0)

    def test_pending_beats_reverted(self):
        fix = self.land_wanted()
        self.repo.revert(self.repo.backport(fix, NEW))
        self.assert_state(fix, "reverted", 1)
        again = self.repo.open_backport(fix, NEW)
        self.assert_state(fix, "pending", 1)
        again.merge()
        self.assert_state(fix, "done", 0)

    def test_reverted_blocks_only_if_wanted(self):
        fix = self.repo.land("Fix the overflow")
        self.repo.revert(self.repo.backport(fix, NEW))
        self.assert_state(fix, "reverted", 0)

    def test_likely_until_a_backport_opens(self):
        fix = self.repo.land("Fix the overflow", labels=[f"backport {NEW}"],
                             files=[invent("overflow"), cases_for("overflow")])
        self.repo.land("Sync the tests", base=NEW, files=[cases_for("overflow")])
        self.assert_state(fix, "likely", 1)
        self.sync_later(days=2)
        self.assert_alerts(("likely", fix, NEW))
        self.repo.open_backport(fix, NEW)
        self.assert_state(fix, "pending", 1)

    def test_withdrawn_when_the_default_branch_reverts_it(self):
        fix = self.land_wanted()
        revert = self.repo.revert(fix)
        self.assert_state(fix, "withdrawn", 0)
        self.repo.revert(revert)
        self.assert_state(fix, "missing", 1)

    def test_withdrawn_when_both_branches_revert_it(self):
        fix = self.land_wanted()
        self.repo.backport(fix, NEW)
        revert = self.repo.revert(fix)
        self.sync()
        self.assert_states((fix, NEW, "done"), (revert, NEW, "missing"))
        self.repo.backport(revert, NEW)
        self.assert_state(fix, "withdrawn", 0)

    def test_a_revert_of_less_than_half_withdraws_nothing(self):
        files = [invent(topic) for topic in ("reader", "writer", "cache", "index")]
        fix = self.repo.land("Fix the overflow", labels=[f"backport {NEW}"], files=files)
        self.repo.revert(fix, files=inverse(files[:1]))
        self.assert_state(fix, "missing", 1)

    def test_withdrawn_beats_candidate(self):
        self.configure_branch(paths=["*"])
        fix = self.repo.land("Fix the overflow")
        self.assert_state(fix, "candidate", 0, OLD)
        fix.label(f"backport {OLD}")
        self.assert_state(fix, "missing", 1, OLD)
        fix.unlabel(f"backport {OLD}")
        self.assert_state(fix, "withdrawn", 0, OLD)
