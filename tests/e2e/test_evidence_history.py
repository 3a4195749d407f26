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

    def test_by_title_alone(self):
        fix, backport = self.backported()
        self.repo.push(LINE, f'Revert "{backport.title}"', [invent("by hand")])
        self.expect(fix, "reverted")

    def test_by_content_alone(self):
        fix, _ = self.backported()
        self.repo.push(LINE, "Back out for now", inverse(fix.files))
        self.expect(fix, "reverted")

    def test_later_work_that_deletes_the_lines_is_no_revert(self):
        fix, _ = self.backported()
        self.repo.push(LINE, "Rework the pool", [*inverse(fix.files), invent("new design")])
        self.expect(fix, "likely")
        self.assertIn("undid that", self.row(fix, LINE)["note"])

    def test_it_leaves_the_backport_done_if_main_deleted_them_too(self):
        fix, _ = self.backported()
        rework = self.repo.land("Rework the pool", files=[*inverse(fix.files), invent("design")])
        self.repo.backport(rework, LINE)
        self.expect(fix, "done")

    def test_less_than_half_does_not_count(self):
        fix = self.wanted(files=[invent(n) for n in range(3)])
        self.repo.revert(self.repo.backport(fix, LINE), files=inverse([invent(0)]))
        self.expect(fix, "done")

    def test_reverted_restored_and_reverted_again(self):
        fix, backport = self.backported()
        again = self.repo.revert(self.repo.revert(backport))
        self.expect(fix, "done", backport_pr=again.number)
        self.repo.revert(again)
        self.expect(fix, "reverted")

    def test_a_second_backport_lands_it_again(self):
        fix, backport = self.backported()
        self.repo.revert(backport)
        second = self.repo.backport(fix, LINE)
        self.expect(fix, "done", backport_pr=second.number)

    def test_a_whole_bundle_or_one_commit_of_it(self):
        fixes = [self.wanted(f"Fix number {n}") for n in range(2)]
        bundle = self.repo.land("Weekly picks", "merge", base=LINE, commits=[
            Change(f"Pick\n\n(cherry picked from commit {fix.sha})", fix.files) for fix in fixes])
        self.repo.push(LINE, f"Undo\n\nThis reverts commit {bundle.commits[0].sha}.",
                       inverse(fixes[0].files))
        self.expect(fixes[0], "reverted")
        self.expect(fixes[1], "done")
        self.repo.revert(bundle, files=inverse(fixes[1].files))
        self.expect(fixes[1], "reverted")

    def test_a_merge_that_belongs_to_no_pr(self):
        fix = self.wanted()
        self.repo.branch("picks", at=LINE)
        self.repo.cherry_pick(fix, "picks")
        merge = self.repo.merge_branch("picks", into=LINE)
        self.expect(fix, "done", backport_pr=None)
        self.repo.push(LINE, f"Undo\n\nThis reverts commit {merge.sha}.", [invent("conflicts")])
        self.expect(fix, "reverted")

    def test_commit_by_commit(self):
        fix = self.wanted_in_three_commits("squash")
        backport = self.repo.land(f"Backport #{fix.number}", "merge", base=LINE, commits=[
            Change(commit.message, commit.files) for commit in fix.commits])
        for commit, state in zip(backport.commits, ("done", "reverted")):
            self.repo.push(LINE, f"Undo\n\nThis reverts commit {commit.sha}.",
                           inverse(commit.files))
            self.expect(fix, state)

    def test_the_code_goes_and_the_tests_stay(self):
        fix = self.wanted(files=[invent("leak"), invent("cases", "tests/test_pool.py", 40)])
        self.repo.revert(self.repo.backport(fix, LINE), files=inverse([invent("leak")]))
        self.expect(fix, "reverted")

    def test_one_of_a_bundle_without_a_word(self):
        fixes = [self.wanted(f"Fix number {n}") for n in range(2)]
        self.unnamed([*fixes[0].files, *fixes[1].files])
        self.repo.push(LINE, "Back out for now", inverse(fixes[0].files))
        self.expect(fixes[0], "reverted")
        self.expect(fixes[1], "done")

    def test_inside_the_bundle_that_brought_it(self):
        fixes = [self.wanted(f"Fix number {n}") for n in range(2)]
        bundle = self.repo.open("Weekly picks", base=LINE, commits=[
            Change(f"Pick\n\n(cherry picked from commit {fix.sha})", fix.files) for fix in fixes])
        bundle.push(f"Undo\n\nThis reverts commit {bundle.tip.sha}.", inverse(fixes[1].files))
        bundle.merge()
        self.expect(fixes[0], "done")
        self.expect(fixes[1], "missing")

    def test_a_revert_that_repeats_the_trailer(self):
        fix = self.wanted()
        pick = self.repo.cherry_pick(fix, LINE)
        self.repo.push(LINE, f"Undo\n\nThis reverts commit {pick.sha}.\n\n{pick.message}",
                       inverse(fix.files))
        self.expect(fix, "reverted")

    def test_one_pr_reverts_a_bad_backport_and_picks_again(self):
        fix = self.wanted()
        bad = self.repo.backport(fix, LINE, files=[invent("botched")])
        redo = self.repo.land("Try again", "merge", base=LINE, commits=[
            Change(f"Undo\n\nThis reverts commit {bad.sha}.", inverse(bad.files)),
            Change(f"Pick\n\n(cherry picked from commit {fix.sha})", fix.files)])
        self.expect(fix, "done", backport_pr=redo.number)

    def test_a_duplicate_is_taken_out_alone(self):
        fix, first = self.backported()
        self.repo.revert(self.repo.backport(fix, LINE))
        self.expect(fix, "done", backport_pr=first.number)

    def test_talk_of_reverting_reverts_nothing(self):
        fix, backport = self.backported()
        self.unnamed([invent("workaround")], body=f"This reverts #{backport.number}'s default.")
        self.expect(fix, "done")

    def test_words_alone_where_no_patch_is_shown(self):
        hidden = [edit("src/tables.c", add=["generated"], visible=False)]
        fix = self.wanted(files=hidden)
        self.repo.revert(self.repo.backport(fix, LINE))
        self.expect(fix, "reverted")

    def test_an_unlink_overrules_the_revert_of_a_revert(self):
        fix = self.wanted(files=[edit("src/tables.c", add=["new"], visible=False)])
        backport = self.repo.backport(fix, LINE)
        self.repo.revert(self.repo.revert(backport), files=[invent("by hand")])
        self.expect(fix, "done")
        self.backportd("unlink", str(fix.number), LINE)
        self.expect(fix, "missing")

    def test_a_relanding_is_not_carried_by_the_backport_that_was_reverted(self):
        fix, _ = self.backported()
        self.repo.cherry_pick(self.repo.revert(fix), LINE)
        self.expect(self.wanted("Second attempt", files=fix.files), "missing")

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
    def test_a_pushed_revert_withdraws(self):
        fix = self.wanted()
        self.repo.push("main", f"Undo\n\nThis reverts commit {fix.sha}.", inverse(fix.files))
        self.expect(fix, "withdrawn")

    def test_a_pushed_revert_of_that_asks_again(self):
        fix = self.wanted()
        revert = self.repo.push("main", f"Undo\n\nThis reverts commit {fix.sha}.",
                                inverse(fix.files))
        self.repo.push("main", f"Redo\n\nThis reverts commit {revert.sha}.", fix.files)
        self.expect(fix, "missing")

    def test_a_revert_that_was_force_pushed_away_does_not_count(self):
        fix = self.wanted()
        self.repo.revert(fix)
        self.repo.force_push("main", fix)
        self.expect(fix, "missing")

    def test_a_small_revert_does_not(self):
        fix = self.wanted(files=[invent(n) for n in range(3)])
        self.repo.revert(fix, files=inverse([invent(0)]))
        self.expect(fix, "missing")

    def test_a_revert_of_the_revert_asks_again(self):
        fix = self.wanted()
        again = self.repo.revert(self.repo.revert(fix))
        self.expect(fix, "missing")
        self.repo.backport(again, LINE, "Once more", files=[invent("adapted")])
        self.expect(fix, "done")

    def test_a_redo_under_another_title_is_a_relanding(self):
        fix = self.wanted()
        self.repo.backport(fix, LINE)
        revert = self.repo.revert(fix)
        self.repo.land("Second attempt", body=f"See #{fix.number}.", files=fix.files)
        self.expect(fix, "done")
        self.assertIsNone(self.row(revert, LINE))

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

    def test_an_older_line_merged_forward(self):
        fix = self.wanted()
        backport = self.repo.backport(fix, OLD)
        self.expect(fix, "missing")
        self.repo.push(LINE, "Bump the version")
        self.repo.merge_branch(OLD, into=LINE)
        self.expect(fix, "done", backport_pr=backport.number)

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

    def test_a_tag_of_main_does_not_release_the_branch(self):
        fix = self.wanted()
        self.repo.backport(fix, LINE)
        self.repo.merge_branch(LINE, into="main")
        self.repo.tag("v3.0.0")
        self.expect(fix, "done", released_in=None)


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
