"""Each state, which one wins, and their history."""
from e2e.lines import NEW, OLD, TwoLines
from standin import edit, invent


def cases_for(topic):
    return edit(f"tests/test_{topic}.c", add=[f"assert_{topic}_case({n}, {n * 37});"
                                              for n in range(30)])


class States(TwoLines):
    def assert_state(self, pull, state, blocking, branch=NEW):
        self.sync()
        self.assert_row(pull, branch, state=state, blocking=blocking)
        self.backportd("check", branch, status=blocking)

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

    def test_inherited_through_a_merge_of_the_default_branch(self):
        fix = self.land_wanted()
        self.assert_state(fix, "missing", 1)
        self.repo.merge_branch("main", into=NEW)
        self.assert_state(fix, "inherited", 0)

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

    def test_withdrawn_beats_candidate(self):
        self.configure_branch(paths=["*"])
        fix = self.repo.land("Fix the overflow")
        self.assert_state(fix, "candidate", 0, OLD)
        fix.label(f"backport {OLD}")
        self.assert_state(fix, "missing", 1, OLD)
        fix.unlabel(f"backport {OLD}")
        self.assert_state(fix, "withdrawn", 0, OLD)
