"""The fix is absent though something says that it came, and `check` must not pass. The rules have
their unit tests; here the facts take the whole way from GitHub's replies."""
from dataclasses import replace

from e2e.evidence import LINE, OLD, Evidence
from standin import Change, File, Reply, edit, inverse, invent


class FalseAllClear(Evidence):
    def assert_blocks(self, pull, state, saying):
        self.expect(pull, state, blocking=1)
        self.assertIn(f"#{pull.number}", self.backportd("check", LINE, status=1).stdout)
        self.assertIn(saying, self.shown(pull))

    def test_a_release_lists_two_fixes_and_holds_one(self):
        held, listed = self.wanted("Held"), self.wanted("Listed")
        self.unnamed([*held.files, edit("VERSION", "2.2.1", "2.2.0")], "Release 2.2.1",
                     body=f"Backports:\n- #{held.number}\n- #{listed.number}")
        self.assert_blocks(listed, "likely", "none of its 7 changed lines")
        self.expect(held, "done")

    def test_a_pick_keeps_its_trailer_and_loses_the_file_with_the_fix(self):
        fix = self.wanted(files=[invent("bounds", "src/reader.c", 20), invent("log")])
        self.repo.push(LINE, f"Pick\n\n(cherry picked from commit {fix.sha})", [invent("log")])
        self.github.clock.advance(days=2)
        self.assert_blocks(fix, "done", "src/reader.c")
        self.assertEqual(self.open_alerts(), [("partial", fix.number, LINE)])

    def test_conflict_markers_are_merged_and_later_settled(self):
        fix = self.wanted()
        [file] = fix.files
        markers = ("<<<<<<< ours\r", "=======\r", ">>>>>>> theirs\r")
        self.repo.backport(fix, LINE, files=[replace(file, added=(*markers, *file.added))])
        self.assert_blocks(fix, "likely", "conflict markers")
        self.repo.push(LINE, "Settle the conflict", [edit(file.path, remove=markers)])
        self.expect(fix, "done", blocking=0)

    def test_a_merge_keeps_our_side(self):
        fix = self.wanted()
        self.repo.push(LINE, "Set the version", [edit("VERSION", "2.2.0")])
        self.repo.merge_branch("main", into=LINE).files = []
        self.assert_blocks(fix, "likely", "but not its lines")

    def test_a_deleted_binary_file_is_not_an_added_one(self):
        key = File("keys/signing.p12", content="leaked", status="removed")
        fix = self.wanted("Remove the leaked key", files=[key])
        self.unnamed([replace(key, status="added")])
        self.assert_blocks(fix, "missing", f"git cherry-pick -x {fix.sha}")

    def test_a_rebased_pr_of_over_250_commits_is_all_of_them(self):
        fix = self.wanted(method="rebase", commits=[Change(f"Step {n}") for n in range(255)])
        self.expect(fix, "missing")
        self.assertIn(" ".join(commit.sha for commit in fix.landed), self.shown(fix))
        self.repo.cherry_pick(fix.landed[-1], LINE)
        self.assert_blocks(fix, "likely", "too few of its lines")

    def test_a_fix_past_a_bundles_last_listed_file_gets_a_note(self):
        fix = self.wanted(files=[invent("leak", "zlib/pool.c")])
        bundle = self.unnamed([*(edit(f"a/{n}.c", f"v{n}") for n in range(3000)), *fix.files])
        self.assert_blocks(fix, "missing", f"it may be in #{bundle.number}")

    def test_a_backport_whose_patch_github_withholds_is_not_done_until_it_comes(self):
        fix = self.wanted()
        backport = self.repo.backport(fix, LINE)
        fault = self.github.intercept(f"/pulls/{backport.number}/files", Reply.error(422))
        self.sync()
        self.backportd("check", LINE, status=3)
        self.github.clock.advance(hours=1)
        self.assert_blocks(fix, "likely", "not all of it was seen")
        fault.remove()
        self.github.clock.advance(hours=1)
        self.expect(fix, "done")

    def test_a_pr_from_main_that_is_opened_by_mistake_hides_nothing(self):
        fix = self.wanted()
        mistake = self.repo.open("Main", base=LINE, head="main", commits=[])
        mistake.commits += fix.landed
        self.github.clock.advance(days=10)
        self.assert_blocks(fix, "missing", "git cherry-pick")
        self.assertEqual(self.open_alerts(), [("missing", fix.number, LINE)])

    def test_a_revert_by_an_abbreviated_hash_takes_the_pick_out(self):
        fix = self.wanted(files=[edit("src/tables.c", "generated", visible=False)])
        pick = self.repo.cherry_pick(fix, LINE)
        self.repo.push(LINE, f"Undo\n\nThis reverts commit {pick.sha[:8]}.", inverse(fix.files))
        self.assert_blocks(fix, "reverted", "reverted it")

    def test_a_branch_that_is_cut_again_further_back_inherits_less(self):
        self.repo.delete_branch(OLD)
        self.github.clock.step = 3600
        start = self.repo.resolve("main")
        fix = self.wanted()
        for phase in range(2):
            for number in range(110):
                self.repo.push("main", f"Step {phase}.{number}")
            if not phase:
                self.repo.branch(LINE)
        self.repo.push(LINE, "Set the version", [edit("VERSION", "2.2.0")])
        self.sync()
        self.assertTrue(self.github.seen("/compare/"), "the cut must lie past the first page")
        self.backportd("check", LINE)

        self.repo.force_push(LINE, start)
        self.repo.push(LINE, "Set the version again", [edit("VERSION", "2.2.0")])
        self.assert_blocks(fix, "missing", "git cherry-pick")
        self.assertEqual(self.value("SELECT cut_sha FROM branches"), start.sha)


class FalseAlarms(Evidence):
    def test_a_quoted_merge_footer_lands_no_rejected_pr(self):
        rejected = self.repo.open("Rewrite the pool", labels=[f"backport {LINE}"]).close()
        self.repo.push("main", "Explain how PRs land\n\nA message then ends in:\n\n"
                               f"    PR-URL: {rejected.url}\n\nwhich the tool adds.")
        self.sync()
        self.assertEqual(self.states(), {})

    def test_a_pr_that_was_forced_off_main_is_wanted_no_more(self):
        before, fix = self.repo.resolve("main"), self.wanted()
        self.expect(fix, "missing")
        self.repo.force_push("main", before)
        self.expect(fix, "withdrawn", blocking=0)
        self.assertIn("force push", self.shown(fix))

    def test_a_skip_label_that_names_a_line_waives_only_that_one(self):
        self.configure(repo={"branches": [{"name": "2.*", "skip_labels": ["no-backport *"]}]})
        fix = self.wanted().label(f"backport {OLD}", f"no-backport {OLD}")
        self.expect(fix, "waived", OLD)
        self.expect(fix, "missing")

    def test_a_maintainer_whose_membership_is_private_may_ask(self):
        self.repo.roles["dev5"] = "maintain"
        fix = self.repo.land("Stop the leak")
        fix.comment(f"/backport to {LINE}", association="CONTRIBUTOR", author="dev5")
        self.expect(fix, "missing", wanted_by="comment")

    def test_a_row_does_not_depend_on_when_the_polls_were(self):
        fix = self.repo.land("Stop the leak")
        self.sync()
        for number in range(40):
            self.repo.land(f"Unrelated work {number}")
        self.unnamed([*fix.files, invent("more", lines=30)], body=f"See #{fix.number}.")
        self.sync()
        polled = self.rows("SELECT * FROM backports")
        self.sync("--config", self.config, "--database", self.folder / "fresh.db")
        self.database = self.folder / "fresh.db"
        self.assertEqual(self.rows("SELECT * FROM backports"), polled)
        self.assertEqual(self.state(fix, LINE), "done")
