"""Backports that no word names: found by their lines, or by a title that the lines back."""
from e2e.evidence import LINE, Evidence
from standin import Change, binary, edit, invent, rename


class Content(Evidence):
    def test_the_same_lines_are_enough(self):
        fix = self.wanted()
        backport = self.unnamed(fix.files)
        self.expect(fix, "done", evidence="content", backport_pr=backport.number, partial=0)
        self.assertIn(f"7 of its 7 changed lines are in #{backport.number}", self.shown(fix))

    def test_adapted_lines_in_another_folder_count_once_the_file_is_seen_to_have_moved(self):
        fix = self.wanted(files=[invent("leak", "src/new/pool.c", 10)])
        file = fix.files[0]
        added = [line.strip() for line in file.added[:8]] + ["legacy_release(pool);"]
        self.unnamed([edit("lib/pool.c", add=added, remove=file.removed)])
        self.expect(fix, "likely", evidence="content")
        self.wanted("Move the pool", files=[rename("lib/pool.c", "src/new/pool.c")])
        self.expect(fix, "done", evidence="content")

    def test_a_file_of_code_that_did_not_come_makes_it_partial(self):
        fix = self.wanted(files=[invent("shared"), invent("new", "src/only_on_main.c")])
        self.unnamed([invent("shared")])
        self.expect(fix, "done", partial=1, blocking=1, left_out='["src/only_on_main.c"]')
        self.assertIn("lacks src/only_on_main.c", self.shown(fix))

    def test_a_bot_s_updates_on_both_branches_are_only_likely(self):
        fix = self.wanted("Bump the group", author="updater[bot]", files=[invent(1), invent(2)])
        self.unnamed([invent(1)])
        self.expect(fix, "likely")

    def test_lines_that_came_long_before_are_not_its_backport(self):
        self.unnamed([invent("boilerplate")])
        self.github.clock.advance(days=20)
        self.expect(self.wanted(files=[invent("boilerplate")]), "missing")

    def test_the_same_binary_file(self):
        same = self.wanted("New logo", files=[binary("logo.png", "blue")])
        other = self.wanted("New icon", files=[binary("icon.png", "red")])
        self.unnamed([binary("logo.png", "blue")])
        self.unnamed([binary("icon.png", "green")])
        self.expect(same, "done")
        self.expect(other, "missing")

    def test_an_open_pr_with_the_lines_is_pending(self):
        fix = self.wanted()
        waiting = self.repo.open("Maintenance", base=LINE, files=fix.files)
        self.expect(fix, "pending", evidence="content", backport_pr=waiting.number)

    def test_a_source_that_nobody_asked_for_is_searched_with_few_requests(self):
        fix = self.repo.land("Reject an empty socket address")
        for number in range(40):
            self.repo.land(f"Unrelated work {number}")
        self.unnamed(fix.files, "Socket address must not be empty")
        self.expect(fix, "done", evidence="content", wanted_by=None)
        self.assertLessEqual(len(self.github.seen("/files$")), 4)

    def test_new_rules_or_config_need_no_new_patches(self):
        fix = self.wanted()
        self.unnamed(fix.files)
        self.expect(fix, "done")
        self.alter("UPDATE repo SET analysed_rules = 0, parsed_rules = 0; DELETE FROM reference; "
                   "DELETE FROM link; DELETE FROM verdict")
        self.expect(fix, "done", evidence="content")
        self.assertEqual(self.github.charged, 0)
        self.assertGreater(self.value("SELECT count(*) FROM reference"), 0)


class Titles(Evidence):
    def test_an_equal_title_with_some_of_the_lines(self):
        fix = self.wanted(files=[invent("leak", "src/pool.c", 12)])
        added = [*fix.files[0].added[:4], *invent("rewritten").added]
        self.unnamed([edit("src/pool.c", add=added)], f"[{LINE}] {fix.title}")
        self.expect(fix, "done", evidence="title")

    def test_an_equal_title_with_the_same_hidden_files(self):
        fix = self.wanted(files=[edit("src/tables.c", add=["new"], visible=False)])
        self.unnamed([edit("src/tables.c", add=["old"], visible=False)], fix.title)
        self.expect(fix, "done", evidence="title")

    def test_an_equal_title_in_the_same_file_is_likely(self):
        fix = self.wanted(files=[invent("one way", "src/pool.c")])
        self.unnamed([invent("another way", "src/pool.c")], fix.title)
        self.expect(fix, "likely", evidence="title")

    def test_the_subject_of_a_commit_finds_a_source_that_nobody_asked_for(self):
        fix = self.repo.land("Several things", "merge", commits=[Change("Close the descriptor")])
        self.github.clock.advance(days=90)
        self.repo.cherry_pick(fix.commits[0], LINE, trailer=False)
        self.expect(fix, "done", evidence="title")
