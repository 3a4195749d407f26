"""What a branch should have though nobody asked: gaps, follow-ups and reverts."""
from e2e.lines import NEW, OLD, TwoLines
from standin.clock import iso


class Inferences(TwoLines):
    def assert_missing(self, *rows):
        self.assertCountEqual(self.query("SELECT pr, branch, wanted_by FROM missing_backports"),
                              [(pr.number, branch, why) for pr, branch, why in rows])

    def assert_reason_names(self, pull, *others):
        """In the alert and in `show`."""
        message = self.value("SELECT message FROM alerts WHERE pr = ?", pull.number)
        shown = self.backportd("show", pull.number).stdout
        for other in others:
            self.assertRegex(message, rf"#{other.number}\b")
            self.assertRegex(shown, rf"#{other.number}\b")

    def test_a_gap_is_a_newer_line_that_was_skipped(self):
        fix = self.repo.land("Fix the overflow")
        self.github.clock.advance(days=10)
        backport = self.repo.backport(fix, OLD)
        self.sync()
        self.assert_missing((fix, NEW, "gap"))
        self.assert_row(fix, NEW, wanted_at=iso(backport.merged_at))
        self.assert_alerts()
        self.sync_later(days=2)
        self.assert_reason_names(fix, backport)

    def test_a_follow_up_may_name_the_commit_or_the_backport(self):
        fix = self.repo.land("Fix the overflow")
        backport = self.repo.backport(fix, NEW)
        by_commit = self.repo.land("Mend the bounds", body=f'Fixes: {fix.sha[:12]} ("{fix.title}")')
        by_backport = self.repo.land("Mend the sign",
                                     body=f"Fixes a regression from #{backport.number}.")
        self.sync()
        self.assert_missing((by_commit, NEW, "followup"), (by_backport, NEW, "followup"))

    def test_a_follow_up_goes_with_the_backport_that_it_followed(self):
        fix = self.repo.land("Fix the overflow")
        backport = self.repo.backport(fix, NEW)
        mend = self.repo.land("Mend the bounds", body=f"Follow-up to #{fix.number}.")
        self.sync()
        self.repo.revert(backport)
        self.sync()
        self.assert_row(mend, NEW, state="withdrawn")

    def test_the_revert_of_a_pr_from_long_before_the_cut(self):
        cache = self.repo.land("Add a cache")
        self.github.clock.advance(days=400)
        for number in range(120):
            self.repo.land(f"Step {number}")
        self.github.clock.advance(days=400)
        self.repo.push("main", "Start on 2.0")
        self.repo.branch("2.0.x")
        revert = self.repo.revert(cache)
        self.sync()
        self.assert_missing((revert, "2.0.x", "revert"))

    def test_a_follow_up_is_wanted_where_its_subject_was_backported(self):
        fix = self.repo.land("Fix the overflow")
        mend = self.repo.land("Mend the bounds", body=f"Follow-up to #{fix.number}.")
        self.repo.land("Tidy the reader", body=f"See also #{fix.number}.")
        self.sync_later(days=10)
        self.assert_missing()
        backport = self.repo.backport(fix, NEW)
        self.sync()
        self.assert_missing((mend, NEW, "followup"))
        self.assert_row(mend, NEW, wanted_at=iso(backport.merged_at))
        self.sync_later(days=2)
        self.assert_reason_names(mend, fix, backport)

    def test_a_revert_is_wanted_where_the_change_is(self):
        cache = self.repo.land("Add a cache")
        self.repo.backport(cache, NEW)
        self.repo.branch("1.11.x")
        revert = self.repo.revert(cache)
        self.sync_later(days=2)
        self.assert_missing((revert, NEW, "revert"), (revert, "1.11.x", "revert"))
        self.assert_reason_names(revert, cache)

    def test_a_revert_is_not_wanted_once_the_change_has_landed_again(self):
        cache = self.repo.land("Add a cache")
        self.repo.backport(cache, NEW)
        revert = self.repo.revert(cache)
        self.sync()
        self.assert_missing((revert, NEW, "revert"))
        self.repo.revert(revert)
        self.sync()
        self.assert_missing()

    def test_infer_chooses_among_them(self):
        skipped, fix, cache = (self.repo.land(title) for title in
                               ("Fix the leak", "Fix the overflow", "Add a cache"))
        for pull, branch in (skipped, OLD), (fix, NEW), (cache, NEW):
            self.repo.backport(pull, branch)
        wanted = {"gap": skipped, "revert": self.repo.revert(cache),
                  "followup": self.repo.land("Mend the bounds", body=f"Follow-up to #{fix.number}")}
        for infer in [], ["gap"], ["followup"], ["revert"], list(wanted):
            with self.subTest(infer):
                self.configure(repo={"infer": infer})
                self.sync()
                self.assert_missing(*((wanted[name], NEW, name) for name in infer))
