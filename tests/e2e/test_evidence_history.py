"""Reverts, merges between branches, force pushes, and PRs that are landed by a push."""
from e2e.evidence import LINE, OLD, Evidence
from standin import Change, edit, inverse, invent


class RevertsOnTheBranch(Evidence):
    def backported(self):
        fix = self.wanted()
        return fix, self.repo.backport(fix, LINE)

    def test_by_the_revert_button(self):
        fix, backport = self.backported()
        revert = self.repo.revert(backport)
        self.expect(fix, "reverted", blocking=1, backport_pr=backport.number)
        self.assertIn(f"#{revert.number} reverted it", self.shown(fix))
        self.assertEqual(self.unlinked(), [])

    def test_by_content_alone(self):
        fix, _ = self.backported()
        self.repo.push(LINE, "Back out for now", inverse(fix.files))
        self.expect(fix, "reverted")

    def test_later_work_that_deletes_the_lines_is_no_revert(self):
        fix, _ = self.backported()
        self.repo.push(LINE, "Rework the pool", [*inverse(fix.files), invent("new design")])
        self.expect(fix, "likely")
        self.assertIn("undid that", self.row(fix, LINE)["note"])

    def test_reverted_restored_and_reverted_again(self):
        fix, backport = self.backported()
        again = self.repo.revert(self.repo.revert(backport))
        self.expect(fix, "done", backport_pr=again.number)
        self.repo.revert(again)
        self.expect(fix, "reverted")

    def test_inside_the_bundle_that_brought_it(self):
        fixes = [self.wanted(f"Fix number {n}") for n in range(2)]
        bundle = self.repo.open("Weekly picks", base=LINE, commits=[
            Change(f"Pick\n\n(cherry picked from commit {fix.sha})", fix.files) for fix in fixes])
        bundle.push(f"Undo\n\nThis reverts commit {bundle.tip.sha}.", inverse(fixes[1].files))
        bundle.merge()
        self.expect(fixes[0], "done")
        self.expect(fixes[1], "missing")

    def test_an_unlink_overrules_the_revert_of_a_revert(self):
        fix = self.wanted(files=[edit("src/tables.c", add=["new"], visible=False)])
        backport = self.repo.backport(fix, LINE)
        self.repo.revert(self.repo.revert(backport), files=[invent("by hand")])
        self.expect(fix, "done")
        self.backportd("unlink", str(fix.number), LINE)
        self.expect(fix, "missing")

    def test_what_the_branch_inherited(self):
        fix = self.repo.land("Add a cache", labels=["backport 2.3.x"])
        self.repo.branch("2.3.x")
        self.expect(fix, "inherited", "2.3.x")
        self.repo.revert(fix, base="2.3.x")
        self.expect(fix, "reverted", "2.3.x", blocking=1)

    def test_the_backport_of_main_s_revert_withdraws_it(self):
        fix, _ = self.backported()
        revert = self.repo.revert(fix)
        self.expect(revert, "missing", wanted_by="revert")
        self.repo.cherry_pick(revert, LINE)
        self.expect(revert, "done")
        self.expect(fix, "withdrawn", blocking=0)


class RevertsOnMain(Evidence):
    def test_a_revert_that_was_force_pushed_away_does_not_count(self):
        fix = self.wanted()
        self.repo.revert(fix)
        self.repo.force_push("main", fix)
        self.expect(fix, "missing")

    def test_a_revert_of_the_revert_asks_again(self):
        fix = self.wanted()
        again = self.repo.revert(self.repo.revert(fix))
        self.expect(fix, "missing")
        self.repo.backport(again, LINE, "Once more", files=[invent("adapted")])
        self.expect(fix, "done")

    def test_a_pr_s_reverts_of_its_own_commits_cost_no_request(self):
        self.repo.land("Some work", commits=[
            Change("Try"), Change(f"Undo\n\nThis reverts commit {'ab12' * 10}.")])
        self.sync()
        self.assertEqual(self.github.seen("/commits/.*/pulls$"), [])


class Graph(Evidence):
    def test_main_merged_into_the_branch(self):
        cut = self.repo.resolve(LINE)
        before = self.wanted("Before", "merge")
        self.repo.merge_branch("main", into=LINE)
        after = self.wanted("After")
        self.expect(before, "inherited")
        self.expect(after, "missing")
        self.assertEqual(self.value("SELECT cut_sha FROM branches WHERE name = ?", LINE), cut.sha)
        self.assertEqual(self.unlinked(), [])

    def test_the_branch_merged_into_main(self):
        cut = self.repo.resolve(LINE)
        self.github.clock.advance(days=40)
        fix, other = self.wanted("Taken"), self.wanted("Left")
        self.repo.backport(fix, LINE)
        self.repo.merge_branch(LINE, into="main")
        self.repo.delete_branch(OLD)
        for number in range(120):
            self.repo.push("main", f"Later work {number}")
        self.expect(fix, "done")
        self.expect(other, "missing")
        self.assertEqual(self.value("SELECT cut_sha FROM branches WHERE name = ?", LINE), cut.sha)

    def test_a_label_that_names_no_branch_does_not_outlive_its_branch(self):
        fix = self.repo.land("Stop the leak", labels=["needs backport"])
        self.repo.backport(fix, LINE)
        self.expect(fix, "done", wanted_by="label")
        self.repo.delete_branch(LINE)
        self.sync()
        self.assertIsNone(self.row(fix, OLD))

    def test_a_staging_branch_counts_once_it_is_merged(self):
        self.repo.branch(f"{LINE}-staging", at=LINE)
        fix = self.wanted()
        self.repo.backport(fix, f"{LINE}-staging")
        self.expect(fix, "missing")
        self.repo.force_push(LINE, f"{LINE}-staging")
        self.expect(fix, "done")

    def test_a_rebased_backport_owns_all_its_commits(self):
        fix = self.wanted_in_three_commits("squash")
        backport = self.repo.land("Sync", "rebase", base=LINE, commits=[
            Change(commit.message, commit.files) for commit in fix.commits])
        self.expect(fix, "done", backport_pr=backport.number, partial=0)
        self.assertEqual(self.query("SELECT pr FROM commits"), [(backport.number,)] * 3)

    def test_a_force_push_drops_a_backport_or_keeps_its_copy(self):
        fix, cut = self.wanted(), self.repo.resolve(LINE)
        backport = self.repo.backport(fix, LINE)
        self.expect(fix, "done")
        self.repo.force_push(LINE, cut)
        self.expect(fix, "missing")
        self.assertIn("its commit has left the branch", self.shown(fix))
        copy = self.repo.cherry_pick(backport, LINE, trailer=False)
        self.expect(fix, "done", backport_sha=copy.sha)

    def test_a_release_tagged_off_the_branch(self):
        fix = self.wanted()
        self.repo.backport(fix, LINE)
        self.repo.tag("v2.2.1rc1", LINE)
        self.repo.tag("nightly", LINE)
        self.expect(fix, "done", released_in="v2.2.1rc1")
        self.repo.branch("prepare", at=LINE)
        self.repo.tag("v2.2.1", self.repo.push("prepare", "Release 2.2.1"))
        self.repo.delete_branch("prepare")
        self.expect(fix, "done", released_in="v2.2.1")


class LandedByPush(Evidence):
    def test_a_closed_pr_that_main_names_counts_as_merged(self):
        for trailer in ("PR-URL: {url}", "Pull Request resolved: {url}"):
            with self.subTest(trailer):
                fix = self.repo.open(f"Fix by {trailer[:6]}", labels=[f"backport {LINE}"],
                                     commits=[Change("One"), Change("Two")]).land_by_push(trailer)
                self.expect(fix, "missing")
                self.assertIn(" ".join(commit.sha for commit in fix.landed), self.shown(fix))
                for commit in fix.landed:
                    self.repo.cherry_pick(commit, LINE, trailer=False)
                self.expect(fix, "done", evidence="declared", partial=0)

    def test_a_backport_pr_that_is_landed_by_a_push(self):
        fix = self.wanted()
        backport = self.repo.open_backport(fix, LINE).land_by_push("Backport-PR-URL: {url}")
        self.expect(fix, "done", backport_pr=backport.number, backport_sha=backport.sha)
