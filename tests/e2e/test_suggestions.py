"""`suggest`, and the view `suggestions`."""
from e2e.base import EndToEnd
from e2e.real_git import LINE, RealGit, widen
from standin import Reply, create, invent, rename

OLD, NEW = "1.4.x", "1.5.x"


class Suggestions(EndToEnd):
    def setUp(self):
        super().setUp()
        self.repo.branch(OLD)
        self.before_the_cut = self.repo.land("Prepare the next line")
        self.repo.branch(NEW)

    def suggested(self, branch=NEW):
        return {row["pr"]: row for row in self.listing("suggest", branch, "--limit=1000")}

    def write_habit(self, rounds, **options):
        """The project backports its manuals, and not its fixes."""
        for index in range(rounds):
            self.repo.land(f"Fix a slip in part {index}")
            self.repo.backport(self.repo.land(f"Reword the manual, page {index}", **options), NEW)
            self.github.clock.advance(days=1)


class WithNoPast(Suggestions):
    def test_the_prior_ranks_them_and_none_blocks(self):
        chore = self.repo.land("Bump the formatter", author="renovate[bot]")
        feature = self.repo.land("Add a plugin system")
        fix = self.repo.land("Fix the rounding")
        race = self.repo.land("Close a data race in the pool")
        hole = self.repo.land("Check the length", labels=["security"], body="See CVE-2030-1234.")
        self.sync()
        rows = self.suggested()
        self.assertEqual(list(rows), [pull.number for pull in (hole, race, fix, feature, chore)])
        self.assertEqual([row["reasons"] for row in rows.values()][:4],
                         ['security label; mentions "CVE-2030-1234"', 'mentions "data race"',
                          "a fix", "looks like a feature"])
        self.assertTrue(all(0 < row["score"] < 1 for row in rows.values()))
        self.assertIn("no backport to learn from", self.backportd("suggest", NEW).stdout)
        self.assertEqual(self.open_alerts(), [])

        gate = self.backportd("check", NEW).stdout
        self.assertRegex(gate, rf"(?s)Worth a look #{hole.number}, #{race.number}, .*is ready.\n$")
        self.assertEqual(self.listing("check", NEW)["suggestions"][0], rows[hole.number])

    def test_a_chore_gets_no_reason_from_what_it_speaks_of(self):
        chore = self.repo.land("ci: fix the updater", body="It ran into a deadlock.")
        fix = self.repo.land("Fix the rounding")
        report = self.repo.open_issue("Sums are off", labels=["bug"])
        closer = self.repo.land("Sum in order", body=f"Fixes #{report.number}")
        self.sync()
        self.assertEqual([(number, row["reasons"]) for number, row in self.suggested().items()],
                         [(fix.number, "a fix"), (closer.number, "closes a bug report"),
                          (chore.number, "looks like a chore")])

    def test_it_is_filtered_by_path_and_date(self):
        self.configure(repo={"branches": [{"name": NEW, "paths": ["*"]}]})
        old = self.repo.land("Tune the cache", files=[invent("cache", "core/cache.c")])
        self.github.clock.advance(days=40)
        new = self.repo.land("Tune the theme", files=[invent("theme", "ui/theme.c")])
        self.sync()
        for option, pull in (("--path=core/*", old), ("--merged-since=2025-04-01", new),
                             ("--merged-before=2025-04-01", old)):
            self.assertEqual([row["pr"] for row in self.listing("suggest", NEW, option)],
                             [pull.number])

    def test_it_holds_only_what_is_lacking_and_open(self):
        self.configure(repo={"branches": [{"name": "1.*", "paths": ["core/*"],
                                           "skip_authors": ["dev9"]}]})
        plain = self.repo.land("Tune the cache")
        self.repo.land("Asked for", labels=[f"backport {NEW}", f"backport {OLD}"])
        self.repo.land("Turned down", labels=["no-backport"])
        self.repo.land("By someone whose work is skipped", author="dev9")
        half = self.repo.land("Carried to one line")
        self.repo.backport(half, NEW)
        own = self.repo.land("Made for the branch", base=OLD)
        self.repo.open("Not merged")
        undone = self.repo.land("Undone")
        self.repo.revert(undone)
        self.sync()
        titles = {branch: {row["title"] for row in self.suggested(branch).values()}
                  - {'Revert "Undone"'} for branch in (OLD, NEW)}
        self.assertEqual(titles, {NEW: {plain.title, own.title},
                                  OLD: {plain.title, half.title, self.before_the_cut.title}})

    def test_a_decision_takes_it_out_at_once_and_forgetting_brings_it_back(self):
        pulls = [self.repo.land(f"Fix fault {index}").number for index in range(3)]
        self.sync()
        for pull, command in zip(pulls, ("want", "waive", "defer")):
            self.backportd(command, pull, NEW, "--reason=why")
        self.assertEqual(self.suggested(), {})
        self.assertIn("nothing to suggest", self.backportd("suggest", NEW).stdout)
        self.assertLessEqual(set(pulls), set(self.suggested(OLD)))
        self.backportd("forget", pulls[1], NEW)
        self.assertEqual(list(self.suggested()), [pulls[1]])

    def test_a_fix_of_what_a_branch_lacks_scores_less_there(self):
        fix = self.repo.land("Fix the new line", body=f"Follow-up to #{self.before_the_cut.number}")
        self.configure(repo={"infer": []})
        self.sync()
        on_new, on_old = (self.suggested(branch)[fix.number] for branch in (NEW, OLD))
        self.assertLess(on_old["score"], on_new["score"] / 2)
        self.assertEqual(on_old["reasons"], "a fix; the branch lacks what it mends")

    def test_bad_usage_says_why(self):
        self.sync()
        for words, complaint in (([NEW, "--limit=0"], "--limit: '0'"), (["1.5"], "did you mean"),
                                 ([NEW, "--limit=few"], "--limit: 'few'")):
            self.assertIn(complaint, self.backportd("suggest", *words, status=2).stderr)


class WithAScope(Suggestions):
    def setUp(self):
        super().setUp()
        self.configure(repo={"branches": [{"name": NEW, "scope": ["bindings/*"]}, {"name": OLD}]})

    def land(self, *paths):
        return self.repo.land("Fix a crash", files=[create(path, [path]) for path in paths]).number

    def test_only_what_touches_it_is_suggested_there(self):
        outside, both = self.land("core/a.c"), self.land("core/b.c", "bindings/b.c")
        moved = self.repo.land("Move it", files=[rename("bindings/b.c", "core/c.c")]).number
        self.sync()
        self.assertEqual(set(self.suggested()), {both, moved})
        self.assertIn(outside, self.suggested(OLD))

    def test_a_patch_that_comes_late_takes_a_suggestion_back(self):
        outside = self.land("core/a.c")
        fault = self.github.intercept(f"/pulls/{outside}/files$", Reply.error(404))
        self.sync()
        self.assertIn(outside, self.suggested())
        fault.remove()
        self.github.clock.advance(days=2)
        self.sync()
        self.assertNotIn(outside, self.suggested())


class WithAPast(Suggestions):
    def test_the_projects_habit_outweighs_the_prior_and_is_tested_on_its_past(self):
        self.write_habit(24)
        manual = self.repo.land("Reword the manual on proxies")
        self.repo.land("Fix a slip in the resolver")
        self.sync()
        best = self.listing("suggest", NEW, "--limit=1")
        self.assertEqual([row["pr"] for row in best], [manual.number])
        self.assertEqual(best[0]["reasons"], "")  # no maintainer would cite a title's word
        self.assertIn("6 of the best 6 were really backported, where chance would give 3.0",
                      " ".join(self.backportd("suggest", NEW).stdout.split()))

    def test_labels_about_backports_teach_nothing(self):
        self.configure(repo={"branches": [{"name": NEW, "labels": ["take"]}]})
        self.write_habit(4, labels=["take", "backported", "in-1.5.2", "area/manual"])
        self.sync()
        learned = self.query("SELECT feature FROM feature_weight WHERE feature LIKE 'label:%'")
        self.assertEqual(learned, [("label:area/manual",)])

    def test_a_fresh_database_gives_the_same_scores(self):
        self.write_habit(3)
        self.sync()
        self.write_habit(3)
        self.sync()
        scores = self.suggested()
        for file in self.folder.glob("backports.db*"):
            file.unlink()
        self.sync()
        self.assertEqual(self.suggested(), scores)

    def test_a_new_or_edited_change_is_scored_without_training_again(self):
        self.write_habit(60)
        edited = self.repo.land("Check the length")
        self.sync()
        before, training = self.suggested(), self.query("SELECT changes FROM ranking")
        edited.label("security")
        manual = self.repo.land("Reword the manual on proxies")
        self.sync()
        after = self.suggested()
        self.assertEqual(self.query("SELECT changes FROM ranking"), training)
        self.assertGreater(after[manual.number]["score"], 0.5)
        self.assertGreater(after[edited.number]["score"], before[edited.number]["score"] + 0.2)


class WithAMirror(RealGit):
    def suggested(self, **repo):
        self.configure(repo=repo)
        self.sync()
        return {row["pr"]: row for row in self.listing("suggest", LINE, "--limit=1000")}

    def test_it_knows_whose_lines_a_fix_edits(self):
        self.repo.backport(self.repo.land("Widen one", files=[widen(10)]), LINE)
        self.repo.land("Widen another", files=[widen(20)])
        of_backport = self.repo.land("Fix a width", files=[widen(10, "u16", "u32")]).number
        of_absent = self.repo.land("Fix a width", files=[widen(20, "u16", "u32")]).number
        of_old = self.repo.land("Fix a width", files=[widen(30)]).number
        rows = self.suggested(mirror=True)
        self.assertEqual([pr for pr, row in rows.items() if row["title"] == "Fix a width"],
                         [of_backport, of_old, of_absent])
        self.assertIn("edits what a backported change added", rows[of_backport]["reasons"])
        self.assertIn("the branch lacks what it mends", rows[of_absent]["reasons"])

    def test_paths_teach_only_with_a_mirror(self):
        def land(folder, index):
            return self.repo.land(f"Update {folder[0]}{index}", files=[
                create(f"{folder}/{index}.c", [f"int {folder}_limit_{index} = {index};"])])

        for index in range(6):
            land("labs", index)
            self.repo.backport(land("core", index), LINE)
        core, labs = land("core", 6).number, land("labs", 6).number
        rows = self.suggested()
        self.assertEqual(rows[core]["score"], rows[labs]["score"])
        rows = self.suggested(mirror=True)
        self.assertGreater(rows[core]["score"], 2 * rows[labs]["score"])
        self.assertIn("usually backports changes to core/ (6 of 6)", rows[core]["reasons"])
