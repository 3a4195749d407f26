"""`plan`, held against what git does with the same picks."""
import os
import pty
import subprocess

from e2e.real_git import CODEC, IDENTITY, LINE, WANTED, RealGit, field, widen
from standin import Change, binary, create, delete, edit, invent, inverse, rename
from standin.objects import EXECUTABLE, LINK, SUBMODULE, Special


class Plans(RealGit):
    def want(self, *files, title="Fix the codec", method="squash", **options):
        return self.repo.land(title, method, labels=WANTED, **{"files": files} | options).number

    def land(self, *files):
        return self.repo.land("Rework the codec", files=files).number

    def assert_plan(self, expected, *arguments):
        """Also has git make each pick, but for those that were left out on purpose."""
        self.sync()
        clone = self.clone()
        status = int(any(step[1] == "conflict" for step in expected))
        self.assertEqual(self.plan("--git-dir", clone, *arguments, status=status), expected)
        for step in self.steps:
            if "left out" in (step["note"] or ""):
                continue
            before = self.git("rev-parse", "HEAD")
            self.git(*step["cherry_pick"].split()[1:], "--keep-redundant-commits", check=False)
            stuck = self.git("ls-files", "--unmerged")
            changed = self.git("diff", "--stat", before, "HEAD")
            self.assertEqual("conflict" if stuck else "clean" if changed else "empty",
                             step["result"], step)
            if stuck:
                self.git("cherry-pick", "--abort")


class Picks(Plans):
    def test_the_script_brings_squashed_merged_and_rebased_prs_and_runs_no_title(self):
        self.want(widen(2), title="It's `touch made`;\r\n touch made $(touch made)")
        self.want(widen(12), method="merge")
        self.want(method="rebase", commits=[Change("A", [widen(22)]), Change("B", [widen(32)])])
        self.sync()
        clone = self.clone()
        script = self.backportd("plan", LINE, "--format=sh", cwd=clone / "src").stdout
        subprocess.run(["sh"], input=script, text=True, cwd=clone, env=self.env | IDENTITY,
                       check=True, capture_output=True)
        self.assertEqual(self.git("diff", "origin/main") + self.git("status", "--short"), "")
        self.assertEqual(self.git("log", "--format=%b").count("cherry picked from"), 4)

    def test_the_clone_is_not_touched_even_where_a_pick_makes_an_object_that_it_has(self):
        self.want(widen(2))
        self.want(widen(40))
        self.sync()
        clone = self.clone()
        for path in clone.rglob("*"):
            os.utime(path, (1, 1))
        self.assertEqual(self.plan("--git-dir", clone / ".git"), [(1, "clean"), (2, "clean")])
        self.assertEqual({path.stat().st_mtime for path in clone.rglob("*")}, {1})

    def test_a_commit_with_no_pr_is_named_by_its_hash(self):
        first = self.repo.push("main", "Widen a field", [widen(2)])
        second = self.repo.push("main", "Widen it again", [widen(2, "u16", "u32")])
        self.assert_plan([(None, "clean", None), (None, "clean")], second.sha[:12])
        self.assertEqual([(step["commits"], step["needed_by_sha"]) for step in self.steps],
                         [([first.sha], second.sha), ([second.sha], None)])

    def test_a_rebased_commit_that_the_branch_has_is_not_given_to_git(self):
        self.repo.push(LINE, "Harden", [widen(2), invent("more", lines=30)])
        fix = self.want(method="rebase", commits=[Change("A", [widen(2)]), Change("B", [widen(9)])])
        self.assert_plan([(fix, "clean")], fix)
        self.assertEqual(self.steps[0]["commits"], [self.repo.pulls[fix].sha])

    def test_a_file_is_followed_to_its_old_name_and_a_new_one_beside_it_is_in_doubt(self):
        self.land(rename(CODEC, "lib/frames.c", [field(50, "u64")], [field(50)]))
        fix = self.want(widen(2, path="lib/frames.c"))
        new = self.want(create("lib/checks.c", ["int check(void);"]))
        self.assert_plan([(fix, "clean"), (new, "conflict")], "--prerequisites=0")
        self.assertEqual(self.steps[1]["conflicts"], ["lib/checks.c (its folder has moved)"])
        self.assertIn(field(2, "u16"), self.git("show", f"HEAD:{CODEC}"))

    def test_a_rename_keeps_the_branchs_edits(self):
        self.repo.push(LINE, "Widen a field", [widen(30)])
        self.assert_plan([(self.want(rename(CODEC, "src/frames.c")), "clean")])

    def test_moving_a_folder_conflicts_with_a_file_that_only_the_branch_has_there(self):
        self.repo.push("main", "Add a tool", [create("tools/a.sh", [field(n) for n in range(9)])])
        self.repo.branch(LINE)
        self.repo.push(LINE, "Add another", [create("tools/b.sh", ["echo b"])])
        self.assert_plan([(self.want(rename("tools/a.sh", "bin/a.sh")), "conflict")])

    def test_a_deletion_applies_unless_the_branch_has_changed_the_file(self):
        self.repo.push("main", "Add notes", [create("old/notes", ["one"])])
        self.repo.branch(LINE)
        self.repo.push(LINE, "Widen a field", [widen(30)])
        self.assert_plan([(self.want(delete("old/notes", [])), "clean"),
                          (self.want(delete(CODEC, [])), "conflict")])

    def test_binary_files_submodules_and_links_are_taken_whole_or_not_at_all(self):
        def versions(name, text):
            return [binary(f"{name}.png", text), Special(f"{name}-link", content=text, mode=LINK),
                    Special(f"{name}-module", content=text * 40, mode=SUBMODULE)]

        self.repo.push("main", "Add them", versions("kept", "1") + versions("own", "1"))
        self.repo.branch(LINE)
        self.repo.push(LINE, "Change some", versions("own", "2"))
        self.assert_plan([(self.want(file), "clean") for file in versions("kept", "3")]
                         + [(self.want(file), "conflict") for file in versions("own", "3")])

    def test_a_mode_merges_with_an_edit_and_a_folder_takes_a_files_place(self):
        self.repo.push("main", "Add a file", [create("data", ["one"])])
        self.repo.branch(LINE)
        self.repo.push(LINE, "Own work", [widen(30), create("extra", ["a file here"])])
        self.assert_plan([(self.want(Special(CODEC, mode=EXECUTABLE)), "clean"),
                          (self.want(delete("data", []), create("data/a", ["two"])), "clean"),
                          (self.want(create("extra/b", ["a folder there"])), "conflict")])

    def test_the_merge_attribute_counts(self):
        self.repo.push("main", "Add them", [
            create(".gitattributes", ["NEWS merge=union"]), create("NEWS", ["first"]),
            create("src/.gitattributes", ["codec.c -merge"])])
        self.repo.branch(LINE)
        self.repo.push(LINE, "Own work", [edit("NEWS", ["the branch's news"]), widen(50)])
        self.assert_plan([(self.want(edit("NEWS", ["main's news"])), "clean"),
                          (self.want(widen(2)), "conflict")])


class Scripts(Plans):
    def write_script(self, *arguments, status=0):
        self.sync()
        return self.backportd("plan", LINE, "--git-dir", self.clone(), "--format=sh", *arguments,
                              status=status).stdout

    def shell(self, script):
        return subprocess.run(["sh"], input=script, text=True, cwd=self.folder / "clone",
                              env=self.env | IDENTITY, capture_output=True)

    def test_only_the_planned_head_is_picked_onto(self):
        self.want(widen(2))
        script = self.write_script()
        planned = self.git("rev-parse", "HEAD").strip()
        self.git("commit", "--allow-empty", "--message=Move on")
        moved = self.git("rev-parse", "HEAD")
        refusal = self.shell(script)
        self.assertEqual((refusal.returncode, self.git("rev-parse", "HEAD")), (1, moved))
        self.assertIn(f"Nothing was picked: this plan is for {LINE} at {planned[:10]}",
                      refusal.stderr)

        self.git("checkout", "--detach", planned)
        done = self.shell(script)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        self.assertEqual(self.git("diff", "origin/main"), "")

    def test_it_says_what_it_skipped_and_runs_no_file_name(self):
        odd = "it's $(touch made) `touch made` \\c %s"
        self.repo.push(LINE, "Own way", [create(odd, ["ours"]), widen(20), invent("x", lines=30)])
        stuck, empty = self.want(create(odd, ["theirs"])), self.want(widen(20))
        fine = self.want(widen(40))
        done = self.shell(self.write_script(stuck, empty, fine, "--prerequisites=0", status=1))
        self.assertEqual((done.returncode, done.stderr.splitlines()), (0, [
            f"Skipped #{stuck}: it conflicts in {odd}",
            f"Skipped #{empty}: it would change nothing; its state is likely"]))
        self.assertIn(field(40, "u16"), self.git("show", f"HEAD:{CODEC}"))
        self.assertEqual(self.git("status", "--short"), "")


class Prerequisites(Plans):
    def test_of_many_changes_to_a_file_only_the_chain_to_its_lines_is_taken(self):
        first = self.land(widen(30))
        for number in range(0, 24, 2):
            self.land(widen(number))
        second = self.land(widen(30, "u16", "u32"))
        fix = self.want(widen(30, "u32", "u64"))
        self.assert_plan([(first, "clean", fix), (second, "clean", fix), (fix, "clean")])
        self.assertEqual([self.steps[0][key] for key in ("files", "added", "removed")], [1, 1, 1])

        table = self.backportd("plan", LINE, "--git-dir=clone").stdout
        self.assertIn("1 of 1 applies, with 2 prerequisites", table)
        self.assertRegex(table, rf"#{first} +clean +1 +\+1 -1 .* needed by #{fix}")
        self.assertEqual(self.plan("--git-dir=clone", "--prerequisites=1", status=1),
                         [(fix, "conflict")])
        self.assertEqual(self.steps[0]["note"],
                         f"it builds on #{second}; it needs 2 prerequisites, "
                         "and --prerequisites allows 1")

    def test_five_are_added_unasked_and_a_longer_chain_is_counted(self):
        types = ["u8"] + [f"type{n}" for n in range(7)]
        chain = [self.land(widen(30, old, new)) for old, new in zip(types, types[1:])]
        self.assert_plan([(number, "clean", chain[5]) for number in chain[:5]]
                         + [(chain[5], "clean")], chain[5])
        self.assertEqual(self.plan("--git-dir=clone", chain[6], status=1), [(chain[6], "conflict")])
        self.assertIn("it needs 6 prerequisites", self.steps[0]["note"])
        self.assertEqual(len(self.plan("--git-dir=clone", chain[6], "--prerequisites=6")), 7)

    def test_one_that_two_picks_need_comes_once(self):
        both = self.land(widen(10), widen(40))
        first, second = self.want(widen(10, "u16", "u32")), self.want(widen(40, "u16", "u32"))
        self.assert_plan([(both, "clean", first), (first, "clean"), (second, "clean")])

    def test_a_file_that_the_branch_lacks_needs_the_change_that_added_it(self):
        added = self.land(create("src/new.c", [f"int n{n};" for n in range(20)]))
        self.land(edit("src/new.c", ["long n1;"], ["int n1;"]))
        fix = self.want(edit("src/new.c", ["long n15;"], ["int n15;"]))
        self.assert_plan([(added, "clean", fix), (fix, "clean")])
        self.plan("--git-dir=clone", "--prerequisites=0", status=1)
        self.assertEqual(self.steps[0]["conflicts"], ["src/new.c (not on the branch)"])

    def test_the_plan_goes_on_past_a_conflict_and_the_script_keeps_it_as_a_comment(self):
        self.repo.push(LINE, "Own way", [widen(5, new="varint")])
        stuck, fine = self.want(widen(5)), self.want(widen(40))
        self.assert_plan([(stuck, "conflict"), (fine, "clean")])
        self.assertEqual(self.steps[0]["note"], "up to 20 prerequisites will not do")
        script = self.backportd("plan", LINE, "--git-dir=clone", "--format=sh", status=1).stdout
        self.assertRegex(script, rf"# conflict: in {CODEC}.*\n# +git cherry-pick .* #{stuck} ")

    def test_a_search_that_is_cut_short_says_so(self):
        self.repo.push(LINE, "Own logo", [binary("logo.png", "the branch's")])
        for version in range(12):
            self.land(binary("logo.png", f"draft {version}"))
        self.assert_plan([(self.want(binary("logo.png", "final")), "conflict")])
        self.assertIn("the search for prerequisites gave up", self.steps[0]["note"])


class Repeats(Plans):
    def test_a_change_and_its_revert_are_both_left_out_and_the_second_landing_is_picked(self):
        first = self.land(widen(2), widen(12))
        revert = self.land(*inverse([widen(2), widen(12)]))
        again = self.land(widen(2), widen(12), widen(22))
        self.assert_plan([(first, "empty"), (revert, "empty"), (again, "clean")],
                         first, revert, again)
        self.assertEqual(self.plan("--git-dir=clone", again, first),
                         [(first, "empty"), (again, "clean")])
        self.assertIn(f"landed again in #{again}", self.steps[0]["note"])

    def test_the_revert_of_what_the_branch_has_is_picked(self):
        first = self.land(widen(2))
        self.repo.push(LINE, "Harden", [widen(2)])
        revert = self.land(*inverse([widen(2)]))
        self.assert_plan([(first, "empty"), (revert, "clean")], first, revert)

    def test_the_same_line_in_two_places_is_two_changes(self):
        def guard(number):
            return edit(CODEC, ["    require_more(input);", field(number)], [field(number)])

        self.assert_plan([(self.want(guard(5)), "clean"), (self.want(guard(40)), "clean")])


class Clones(Plans):
    def setUp(self):
        super().setUp()
        self.repo.push(LINE, "Own work", [widen(50)])
        self.first = self.land(widen(2))
        self.fix = self.want(widen(2, "u16", "u32"))
        self.sync()

    def assert_advice_works(self, advice):
        error = self.backportd("plan", LINE, "--git-dir=clone", status=3).stderr
        self.assertIn(f"`{advice}`", error)
        self.git("-c", "remote.origin.uploadpack=git -c uploadpack.allowFilter upload-pack",
                 *advice.split()[1:])
        self.assertEqual(self.plan("--git-dir=clone")[:2],
                         [(self.first, "clean", self.fix), (self.fix, "clean")])

    def test_one_that_is_behind(self):
        self.clone()
        self.want(widen(20))
        self.sync()
        self.real.write_refs()
        self.assert_advice_works(f"git fetch origin {LINE} main")

    def test_a_shallow_one(self):
        self.clone("--depth=1", "--no-single-branch")
        self.assert_advice_works(f"git fetch --unshallow origin {LINE} main")

    def test_one_without_files(self):
        self.clone("--filter=blob:none", "--no-checkout")
        self.assert_advice_works(f"git fetch --refetch --no-filter origin {LINE} main")

    def test_one_without_trees(self):
        self.clone("--filter=tree:0", "--no-checkout")
        self.assert_advice_works(f"git fetch --refetch --no-filter origin {LINE} main")

    def test_one_with_sha256_is_refused_with_no_advice_to_fetch(self):
        self.git("init", "--object-format=sha256", "clone", cwd=self.folder)
        self.git("commit", "--allow-empty", "--message=Start")
        self.git("worktree", "add", "../linked")
        for arguments, folder in ((["--git-dir=clone"], "."), ([], "clone"), ([], "linked")):
            with self.subTest(folder):
                error = self.backportd("plan", LINE, *arguments, cwd=self.folder / folder,
                                       status=4).stderr
                self.assertIn("clone/.git uses sha256, and backportd reads only SHA-1", error)
                self.assertNotIn("git fetch", error)

    def test_one_that_declares_sha1(self):
        self.clone()
        self.git("config", "core.repositoryFormatVersion", "1")
        self.git("config", "extensions.objectFormat", "sha1")
        self.assertEqual(self.plan("--git-dir=clone")[0], (self.first, "clean", self.fix))

    def test_strict_adds_the_candidates(self):
        other = self.land(widen(20))
        self.configure(repo={"branches": [{"name": LINE, "paths": ["src/*"]}]})
        self.sync()
        self.clone()
        self.assertEqual(self.plan("--git-dir=clone", "--strict"),
                         [(self.first, "clean"), (self.fix, "clean"), (other, "clean")])

    def test_a_linked_work_tree_and_a_bare_clone(self):
        self.clone()
        self.git("worktree", "add", "--detach", "../linked")
        for place in "linked", self.origin:
            self.assertEqual(len(self.plan("--git-dir", place)), 2)

    def test_what_cannot_be_planned_is_refused_with_its_cause(self):
        unmerged = self.repo.open("In review").number
        self.sync()
        self.clone()
        for arguments, words in (([], "--git-dir"), (["--git-dir=nowhere"], "not a git repository"),
                                 (["--prerequisites=-1"], "from 0 to"),
                                 ([unmerged, "--git-dir=clone"], "is not merged")):
            self.assertIn(words, self.backportd("plan", LINE, *arguments, status=2).stderr)
        self.assertIn("not a format", self.backportd("list", "--format=sh", status=2).stderr)

    def test_a_terminal_sees_progress(self):
        self.clone()
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        self.addCleanup(os.close, theirs)
        self.backportd("plan", LINE, "--git-dir=clone", stderr=theirs)
        self.assertIn(f"Trying 1 of 1: #{self.fix}", os.read(ours, 4096).decode())
