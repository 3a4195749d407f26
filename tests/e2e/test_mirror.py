"""What the analysis learns from the mirror."""
from e2e.real_git import CODEC, LINE, WANTED, RealGit, field, widen
from standin import Change, Reply, binary, create, delete, edit, invent, inverse, rename

REST_READS = r"/commits$|/commits/\w+$|/files$|/compare/"


class Mirrored(RealGit):
    def setUp(self):
        super().setUp()
        self.configure(repo={"mirror": True})

    def want(self, *files):
        return self.repo.land("Fix the codec", labels=WANTED, files=files)

    def harden(self, *files):
        """Long before the fix, and among much else, so that only the files connect the two."""
        self.repo.push(LINE, "Hardening", [*files, invent("other work", lines=80)])
        self.github.clock.advance(days=40)


class LandedTogether(Mirrored):
    def open_pair(self, first, stacked):
        """Two wanted PRs of two commits each. The second may be built on the head of the first."""
        pulls = []
        for number in first, first + 6:
            base = "lower" if stacked and pulls else "main"
            pulls.append(self.repo.open(f"Widen {number}", base=base, labels=WANTED, commits=[
                Change(f"Widen field {n}", [widen(n)]) for n in (number, number + 3)]))
            pulls[-1].base = "main"
            self.repo.branch("lower", pulls[-1].tip)
        return pulls

    def merge(self, onto, heads, pulls):
        files = [file for pull in pulls for file in pull.files]
        return self.repo.commit(Change("Merge the batch", files), [onto, *heads])

    def push(self, tip, pulls):
        self.repo.branch("main", tip)
        for pull in pulls:
            pull.landed = [tip]
            pull.close().merged_at = self.github.clock.now

    def test_each_pr_has_its_own_patch_and_pick(self):
        octopus = self.open_pair(0, stacked=False)
        self.push(self.merge(self.repo.resolve("main"), [p.tip for p in octopus], octopus), octopus)

        nested = self.open_pair(12, stacked=False)
        main = batch = self.repo.resolve("main")
        for pull in nested:
            batch = self.merge(batch, [pull.tip], [pull])
        self.push(self.merge(main, [batch], nested), nested)

        merged = self.open_pair(24, stacked=True)
        self.push(self.merge(self.repo.resolve("main"), [merged[1].tip], merged), merged)

        pushed = self.open_pair(36, stacked=True)
        self.push(pushed[1].tip, pushed)

        self.sync()
        picks = {row["pr"]: row["cherry_pick"] for row in self.listing("missing")}
        sizes = dict(self.query("SELECT CAST(subject AS INTEGER), length(lines) FROM fingerprint "
                                "JOIN lookup ON id = lookup_id WHERE kind = 'pull-files'"))
        self.assertEqual(len(set(sizes.values())), 1, sizes)
        self.clone()
        for pull in *octopus, *nested, *merged, *pushed:
            self.assertIn(pull.number, sizes)
            self.git("reset", "--hard", f"origin/{LINE}")
            self.git(*picks[pull.number].split()[1:])
            self.assertEqual(self.git("diff", "--numstat", f"origin/{LINE}"), f"2\t2\t{CODEC}")
            self.assertIn(field(int(pull.title.split()[1]), "u16"), self.git("diff", "HEAD~2"))


class Facts(Mirrored):
    def test_without_the_key_nothing_is_cloned_and_taking_it_out_removes_the_mirror(self):
        fix = self.want(widen(2))
        self.sync()
        self.assertEqual(self.git("fsck", "--no-dangling", cwd=self.mirror), "")
        self.assertRegex(self.backportd("status").stdout, r"Mirror +[\d.]+\skB")

        self.configure()
        self.want(widen(20))
        self.sync()
        self.assertEqual(self.github.seen(r"\.git/"), [])
        self.assertFalse(self.mirror.parent.exists())
        self.assert_row(fix, LINE, state="missing", applies=None)
        self.assertIsNone(self.listing("status")[0]["mirror_size"])

    def test_git_is_asked_only_when_a_tracked_branch_has_moved(self):
        fix = self.want(widen(2))
        self.sync()
        fix.label("bug")
        self.repo.push("topic", "Work in progress")
        self.sync()
        self.assertEqual(self.github.seen(r"\.git/"), [])
        self.repo.cherry_pick(fix, LINE)
        self.sync()
        self.assertEqual(len(self.github.seen(r"\.git/info/refs")), 1)
        self.assertEqual(self.github.seen(REST_READS), [])
        self.assert_row(fix, LINE, state="done", evidence="trailer")

    def test_both_sources_give_the_same_patches_commits_and_verdicts(self):
        self.repo.push("main", "Add more", [create("old/notes.txt", ["one", "two"])])
        for index, method in enumerate(["squash", "merge", "rebase"]):
            commits = [Change("Widen", [widen(10 * index)]), Change("Café", [invent(index)])]
            fix = self.repo.land(f"Fix {index}", method, labels=WANTED, commits=commits)
            self.repo.land(f"Catch up {index}", method, base=LINE, commits=commits)
        self.repo.open_backport(self.want(widen(50)), LINE)
        self.want(delete("old/notes.txt", []), rename(CODEC, "lib/codec.c", ["é"]))
        questions = ("SELECT pr, branch, state, evidence, partial, backport_pr FROM backports",
                     "SELECT sha, parents, committed_at, author, message FROM git_commit",
                     "SELECT kind, subject, path, previous_path, visible, is_new, lines "
                     "FROM fingerprint JOIN lookup ON id = lookup_id",
                     "SELECT subject, position, sha, message FROM pull_commit "
                     "JOIN lookup ON id = lookup_id")

        for merge_commit_sha in True, False:
            self.github.merge_commit_sha = merge_commit_sha
            answers = []
            for mirror in False, True:
                self.database = self.folder / f"{mirror}-{merge_commit_sha}.db"
                self.configure(repo={"mirror": mirror})
                self.sync()
                answers.append([set(self.query(question)) for question in questions])
            self.assertEqual(self.github.seen(REST_READS), [])
            self.assertEqual(self.state(fix, LINE), "done")
            for by_rest, by_mirror in zip(*answers):
                self.assertTrue(by_rest)
                self.assertEqual(by_rest - by_mirror, set())

    def test_a_patch_that_github_hides_is_read_once_there_is_a_mirror(self):
        table = edit("src/table.c", [f"row_{n} = {n * n};" for n in range(50)], visible=False)
        fix = self.want(table)
        self.repo.land("Regenerate", base=LINE, files=[edit(table.path, ["/* old */"]), table])
        self.configure()
        self.sync()
        self.assertNotEqual(self.state(fix, LINE), "done")
        self.configure(repo={"mirror": True})
        self.sync()
        self.assert_row(fix, LINE, state="done", evidence="content")

    def test_a_change_that_nobody_asked_for_is_compared(self):
        fix = self.repo.land("Reject short frames", files=[invent("frames")], author="dev3")
        for index in range(40):
            self.repo.land(f"Other work {index}")
        self.repo.push(LINE, "Other work", fix.files)
        self.sync()
        self.assert_row(fix, LINE, state="done", evidence="content")

    def test_what_git_does_not_serve_comes_from_the_api(self):
        fix = self.want(widen(2))
        backport = self.repo.open("Widen", base=LINE, files=[invent("x"), *fix.files],
                                  body=f"Backport of #{fix.number}")
        write_refs = self.real.write_refs

        def without_pulls():
            write_refs()
            refs = self.origin / "packed-refs"
            refs.write_text("".join(line for line in refs.read_text().splitlines(True)
                                    if "refs/pull/" not in line))

        self.real.write_refs = without_pulls
        self.sync()
        self.assertEqual([request.path.partition("/pulls/")[2] for request in
                          self.github.seen("/files$")], [f"{backport.number}/files"])
        self.assert_row(fix, LINE, state="pending")


class Trials(Mirrored):
    def test_a_conflict_names_its_prerequisite_everywhere_until_that_has_come(self):
        first = self.repo.land("Widen a field", files=[widen(2)])
        fix, other = self.want(widen(2, "u16", "u32")), self.want(widen(40))
        self.github.clock.advance(days=2)
        self.assertRegex(self.sync().stderr, f"#{fix.number} .* but applies after #{first.number}")
        self.assert_row(fix, LINE, applies="conflict", prerequisites=f'["#{first.number}"]')
        self.assert_row(other, LINE, applies="clean", prerequisites=None)
        self.assertIn(f"applies after #{first.number}", self.backportd("show", fix.number).stdout)
        self.assertIn(f"applies after #{first.number}", self.backportd("report").stdout)
        self.assertEqual(self.plan(), [(first.number, "clean", fix.number), (fix.number, "clean"),
                                       (other.number, "clean")])

        self.repo.cherry_pick(first, LINE)
        self.sync()
        self.assert_row(fix, LINE, state="missing", applies="clean", prerequisites=None)

    def test_prerequisites_are_searched_for_again_only_when_their_files_change(self):
        first = self.repo.land("Widen a field", files=[widen(2)])
        second = self.repo.land("Widen it more", files=[widen(2, "u16", "u32")])
        fix = self.want(widen(2, "u32", "u64"))
        self.sync()
        self.assert_row(fix, LINE, prerequisites=f'["#{first.number}","#{second.number}"]')

        self.tamper("UPDATE prerequisite SET changes = '[\"kept\"]'")
        self.repo.push(LINE, "Other work", [invent("other work")])
        self.sync()
        self.assert_row(fix, LINE, prerequisites='["kept"]')
        self.repo.cherry_pick(first, LINE)
        self.sync()
        self.assert_row(fix, LINE, prerequisites=f'["#{second.number}"]')

    def test_a_decision_counts_at_once_and_its_pick_is_tried_by_the_next_poll(self):
        fix = self.repo.land("Widen a field", files=[widen(2)])
        self.sync()
        self.backportd("want", fix.number, LINE)
        self.assert_row(fix, LINE, state="missing", applies=None)
        self.backportd("check", LINE, status=1)
        self.sync()
        self.assert_row(fix, LINE, state="missing", applies="clean")

    def test_a_pick_is_tried_once_for_a_head(self):
        self.repo.push(LINE, "Own way", [widen(2, new="varint")])
        fix = self.want(widen(2))
        self.sync()
        self.assert_row(fix, LINE, applies="conflict", prerequisites="[]")
        question = f"SELECT * FROM lookup WHERE kind = 'trial-pick' AND subject LIKE '{LINE} %'"
        [trial] = self.query(question)
        self.repo.land("Other work")
        self.sync()
        self.assertEqual(self.query(question), [trial])

    def test_an_empty_pick_is_done_until_the_branch_loses_the_line(self):
        self.harden(widen(2))
        fix = self.want(widen(2))
        self.sync()
        self.assert_row(fix, LINE, state="done", evidence="tree", applies=None)
        self.repo.push(LINE, "Save space", inverse([widen(2)]))
        self.sync()
        self.assert_row(fix, LINE, state="missing", applies="clean")

    def test_code_that_is_there_counts_without_its_notes_and_beside_other_neighbours(self):
        self.harden(widen(2), *map(widen, (20, 21, 22)), widen(23, new="varint"))
        with_notes = self.want(widen(2), create("docs/fields.md", ["Field 2 is wider."]))
        crowded = self.want(*map(widen, (20, 21, 22)))
        self.sync()
        for fix in with_notes, crowded:
            self.assert_row(fix, LINE, state="done", evidence="tree")

    def test_a_part_of_the_code_is_not_enough(self):
        self.harden(widen(2), *map(widen, (20, 21, 22)), widen(23, new="varint"),
                    create("tests/cases.c", ["case one", "case two"]))
        fixes = [self.want(widen(2), widen(40)), self.want(*map(widen, (20, 21, 22, 23))),
                 self.want(create("tests/cases.c", ["case one", "case two"]), widen(50))]
        self.sync()
        for fix in fixes:
            self.assertNotEqual(self.state(fix, LINE), "done")

    def test_a_pick_that_is_empty_by_accident_is_not_done(self):
        self.repo.land("Try a width", files=[widen(2), binary("scratch.bin", "1")])
        fixes = [self.want(edit(CODEC, [field(2)], [field(2, "u16")])),
                 self.want(delete("scratch.bin", [])), self.want()]
        self.sync()
        self.assertEqual(self.query("SELECT answer FROM lookup WHERE answer = 'present'"), [])
        for fix in fixes:
            self.assertNotEqual(self.state(fix, LINE), "done")

    def test_a_mirror_that_fails_in_mid_poll_sends_only_what_matters_to_the_api(self):
        for index in range(30):
            self.repo.land(f"Other work {index}", "rebase")
        fix = self.want(widen(2))
        self.github.intercept("/info/refs", self.github.answer, times=1)
        self.github.intercept("/info/refs", Reply(503))
        self.assertIn("the mirror has failed", self.sync().stderr)
        self.assertEqual(len(self.github.seen("/info/refs")), 2)
        self.assertLess(len(self.github.seen("/files$")), 3)
        self.assert_row(fix, LINE, state="missing", applies=None)
