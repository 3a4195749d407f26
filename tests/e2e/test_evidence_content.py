"""Backports that no word names: found by their lines, or by a title that the lines back."""
from dataclasses import replace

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

    def test_the_same_lines_under_another_file_name_likewise(self):
        fix = self.wanted(files=[invent("leak", "src/pool.c")])
        self.unnamed([replace(fix.files[0], path="src/allocator.c")])
        self.expect(fix, "likely", evidence="content")
        self.wanted("Rename the allocator", files=[rename("src/allocator.c", "src/pool.c")])
        self.expect(fix, "done", evidence="content")

    def test_a_bundle_carries_only_what_is_in_it(self):
        fixes = [self.wanted(f"Fix number {n}") for n in range(3)]
        self.unnamed([*fixes[0].files, *fixes[2].files, invent("version", lines=40)])
        for fix, state in zip(fixes, ("done", "missing", "done")):
            self.expect(fix, state)

    def test_one_pr_pushed_as_several_commits(self):
        fix = self.wanted(files=[invent(n) for n in range(4)])
        pushes = [self.repo.push(LINE, "Update", [file]) for file in fix.files]
        self.expect(fix, "done", partial=0, backport_sha=pushes[-1].sha)

    def test_a_file_of_code_that_did_not_come_makes_it_partial(self):
        fix = self.wanted(files=[invent("shared"), invent("new", "src/only_on_main.c")])
        self.unnamed([invent("shared")])
        self.expect(fix, "done", partial=1, blocking=1, left_out='["src/only_on_main.c"]')
        self.assertIn("lacks src/only_on_main.c", self.shown(fix))

    def test_tests_without_the_fix_are_only_likely(self):
        tests = invent("cases", "tests/test_pool.py", 30)
        fix = self.wanted(files=[invent("leak"), tests])
        self.unnamed([tests])
        self.expect(fix, "likely", blocking=1)
        self.repo.push(LINE, "The rest", [invent("leak")])
        self.expect(fix, "done", partial=0)

    def test_two_different_version_bumps_are_not_the_same(self):
        def bump(to):
            return [edit("deps.lock", add=[f"lib{n} = {to}" for n in range(6)],
                         remove=[f"lib{n} = 1.0" for n in range(6)])]
        fix = self.wanted("Bump the libraries", files=bump("2.0"))
        self.unnamed(bump("1.1"))
        self.expect(fix, "missing")

    def test_a_bot_s_updates_on_both_branches_are_only_likely(self):
        fix = self.wanted("Bump the group", author="updater[bot]", files=[invent(1), invent(2)])
        self.unnamed([invent(1)])
        self.expect(fix, "likely")

    def test_a_part_inside_a_bulk_import_is_only_likely(self):
        fix = self.wanted(files=[invent(1), invent(2)])
        self.unnamed([invent(1), invent("import", lines=500)])
        self.expect(fix, "likely")

    def test_the_fix_without_its_tests_is_whole(self):
        fix = self.wanted(files=[invent("leak"), invent("cases", "tests/test_pool.py", 60)])
        self.unnamed([invent("leak")])
        self.expect(fix, "done", partial=0)

    def test_a_sweeping_edit_is_no_moved_file(self):
        fix = self.wanted(files=[invent("base image", "images/new.docker")])
        self.unnamed([invent("base image", f"images/{name}.docker") for name in "ab"])
        self.expect(fix, "missing")

    def test_one_line_inside_a_large_change_is_only_likely(self):
        fix = self.wanted(files=[edit("src/a.c", add=["flush(queue);"])])
        self.unnamed([edit("src/a.c", add=["flush(queue);", *invent("more").added])])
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

    def test_an_equal_title_alone_is_nothing(self):
        fix = self.wanted()
        self.unnamed([invent("elsewhere")], fix.title)
        self.expect(fix, "missing")

    def test_an_equal_title_in_the_same_file_is_likely(self):
        fix = self.wanted(files=[invent("one way", "src/pool.c")])
        self.unnamed([invent("another way", "src/pool.c")], fix.title)
        self.expect(fix, "likely", evidence="title")

    def test_content_decides_between_equal_titles(self):
        fixes = [self.wanted("Update the hooks", files=[invent(n, "hooks.yaml")]) for n in (1, 2)]
        self.unnamed(fixes[0].files, "Update the hooks")
        self.expect(fixes[0], "done", evidence="title")
        self.expect(fixes[1], "missing")

    def test_the_subject_of_a_commit_finds_a_source_that_nobody_asked_for(self):
        fix = self.repo.land("Several things", "merge", commits=[Change("Close the descriptor")])
        self.github.clock.advance(days=90)
        self.repo.cherry_pick(fix.commits[0], LINE, trailer=False)
        self.expect(fix, "done", evidence="title")
