"""Picks onto a line that has a `scope`: plans, trials and prerequisites."""
import subprocess

from e2e.real_git import CODEC, IDENTITY, LINE, WANTED, RealGit, field, widen
from standin import Change, create, delete, edit, invent, rename

CORE, NOTES = "core/device.c", "docs/notes"


class Scoped(RealGit):
    """The line takes src/. It has gone its own way in CORE, and has dropped NOTES."""

    def setUp(self):
        super().setUp()
        self.repo.push("main", "Add the rest", [create(CORE, [f"int d{n};" for n in range(9)]),
                                                create(NOTES, ["one"])])
        self.repo.branch(LINE)
        self.repo.push(LINE, "Part ways", [edit(CORE, add=["char d2;"], remove=["int d2;"]),
                                           delete(NOTES, [])])
        self.outside = [edit(CORE, add=["long d2;"], remove=["int d2;"]), edit(NOTES, add=["two"]),
                        create("core/new.c", ["int fresh;"])]
        self.limit("src/*")

    def limit(self, *scope, mirror=False):
        self.configure(repo={"mirror": mirror,
                             "branches": [{"name": LINE} | ({"scope": scope} if scope else {})]})

    def want(self, *files, method="squash", **options):
        return self.repo.land("Fix the codec", method, labels=WANTED, **{"files": files} | options)

    def shell(self, script, status=0):
        result = subprocess.run(["sh"], input=script, text=True, cwd=self.folder / "clone" / "src",
                                env=self.env | IDENTITY, capture_output=True)
        self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        return result.stderr


class Plans(Scoped):
    def assert_plan(self, expected, *named):
        """Gives the script."""
        self.sync()
        arguments = "--git-dir", self.clone(), *named
        status = int(any(step[1] == "conflict" for step in expected))
        self.assertEqual(self.plan(*arguments, status=status), expected)
        return self.backportd("plan", LINE, "--format=sh", *arguments, status=status).stdout

    def changed(self):
        self.assertEqual(self.git("status", "--short"), "")
        return self.git("diff", "--name-only", "--no-renames", f"origin/{LINE}").splitlines()

    def test_the_script_brings_the_inside_with_each_author_and_message(self):
        pulls = [self.want(widen(2), *self.outside, author="dev7", body="Why.\n\n# A heading"),
                 self.want(widen(12), invent("more"), edit(NOTES, add=["three"]), method="merge"),
                 self.want(method="rebase", commits=[Change("A", [widen(22)]),
                                                     Change("B", [edit(NOTES, add=["four"])]),
                                                     Change("C", [widen(32)])])]
        script = self.assert_plan([(pull.number, "clean") for pull in pulls])
        self.shell(script)
        self.assertEqual(self.git("diff", "origin/main", "--", "src"), "")
        self.assertEqual([path for path in self.changed() if not path.startswith("src/")], [])

        sources = [sha for step in self.steps for sha in step["commits"]]
        picked = self.git("rev-list", "--reverse", f"origin/{LINE}..").split()
        self.assertEqual(len(sources), 4)
        for source, pick in zip(sources, picked, strict=True):
            before, after = (self.git("show", "-s", "--format=%an %ae %at%n%B", sha).split()
                             for sha in (source, pick))
            self.assertEqual(after, before + f"(cherry picked from commit {source})".split())

        tree = self.git("rev-parse", "HEAD^{tree}")
        self.git("reset", "--hard", f"origin/{LINE}")
        page = self.backportd("plan", LINE, cwd=self.folder / "clone").stdout
        self.shell("\n".join(line for line in page[page.index("scope:"):].splitlines()
                             if line.startswith("  ")))
        self.assertEqual(self.git("rev-parse", "HEAD^{tree}"), tree)

    def test_a_conflict_inside_stops_git_as_any_other_does(self):
        self.repo.push(LINE, "Own way", [widen(2, new="varint")])
        fix = self.want(widen(2), *self.outside, author="dev7")
        self.assert_plan([(fix.number, "conflict")])
        self.assertEqual(self.steps[0]["conflicts"], [CODEC])
        self.assertIn(f"Not committed: {fix.sha}", self.shell(self.steps[0]["cherry_pick"], 1))
        self.assertEqual(self.git("status", "--short"), f"UU {CODEC}")

        self.git("checkout", "--theirs", CODEC)
        self.git("add", CODEC)
        self.git("cherry-pick", "--continue")
        self.assertRegex(self.git("show", "-s", "--format=%an%n%B"), f"(?s)^dev7.*{fix.sha}\\)$")

    def test_the_script_spares_work_that_is_not_committed(self):
        script = self.assert_plan([(self.want(widen(2), *self.outside).number, "clean")])
        (self.folder / "clone" / CORE).write_text("mine")
        self.shell(script, 1)
        self.assertEqual(self.git("status", "--short"), f"M {CORE}")

    def test_what_lies_outside_is_empty_and_no_prerequisite(self):
        apart = self.repo.land("Rework the core", files=self.outside)
        first = self.repo.land("Widen a field", files=[widen(2), edit(NOTES, add=["three"])])
        fix = self.want(widen(2, "u16", "u32"), edit(CORE, add=["void *d2;"], remove=["long d2;"]))
        self.shell(self.assert_plan([(apart.number, "empty"), (first.number, "clean", fix.number),
                                     (fix.number, "clean")], apart.number, fix.number))
        self.assertEqual(self.changed(), [CODEC])

    def test_of_a_move_across_the_edge_only_the_inner_half_is_made(self):
        inwards = self.want(rename(CORE, "src/device.c"))
        outwards = self.want(rename(CODEC, "lib/codec.c"))
        self.shell(self.assert_plan([(inwards.number, "clean"), (outwards.number, "clean")],
                                    inwards.number, outwards.number))
        self.assertEqual(self.changed(), [CODEC, "src/device.c"])

    def test_an_edit_is_not_dropped_because_the_line_keeps_its_file_outside(self):
        self.repo.push(LINE, "Move it", [rename(CODEC, "old/codec.c")])
        self.assert_plan([(self.want(widen(2)).number, "conflict")])

    def test_git_reads_each_glob_as_the_plan_does_and_the_shell_runs_none(self):
        odd = "it's $(touch made) `touch made`"
        self.limit(f"{odd}/*", "*.h", "VERSION", "core")
        inside = ["VERSION", f"{odd}/a", "lib/deep/a.h"]
        fix = self.want(widen(2), *self.outside, *(create(path, [path]) for path in inside))
        self.shell(self.assert_plan([(fix.number, "clean")]))
        self.assertEqual(self.changed(), inside)


class Mirror(Scoped):
    def test_trials_and_prerequisites_follow_the_scope_at_one_head(self):
        added = self.repo.land("Add a stream", files=[create("core/stream.c", [field(70)])])
        first = self.repo.land("Widen a field", files=[widen(2)])
        fix = self.want(widen(2, "u16", "u32"), widen(70, path="core/stream.c"))
        other = self.want(widen(40), *self.outside)
        both = f'["#{added.number}","#{first.number}"]'
        for scope, needs, applies in (([], both, "conflict"),
                                      (["src/*"], f'["#{first.number}"]', "clean"),
                                      (["src/*", "core/*"], both, "conflict")):
            self.limit(*scope, mirror=True)
            self.sync()
            self.assert_row(fix, LINE, applies="conflict", prerequisites=needs)
            self.assert_row(other, LINE, applies=applies)

    def test_a_new_head_does_not_carry_prerequisites_over_to_a_new_scope(self):
        self.repo.land("Add a stream", files=[create("core/stream.c", [field(70)])])
        first = self.repo.land("Widen a field", files=[widen(2)])
        fix = self.want(widen(2, "u16", "u32"), widen(70, path="core/stream.c"))
        self.limit("src/*", "core/*", mirror=True)
        self.sync()
        self.repo.push(LINE, "Other work", [invent("other work")])
        self.limit("src/*", mirror=True)
        self.sync()
        self.assert_row(fix, LINE, prerequisites=f'["#{first.number}"]')

    def test_the_files_show_a_change_whose_inside_is_there(self):
        self.repo.push(LINE, "Hardening", [widen(2), invent("other work", lines=80)])
        self.github.clock.advance(days=40)
        fix = self.want(widen(2), *self.outside)
        self.limit("src/*", mirror=True)
        self.sync()
        self.assert_row(fix, LINE, state="done", evidence="tree")
