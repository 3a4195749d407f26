"""`notes`, and the views of releases."""
from e2e.lines import NEW, OLD, TwoLines
from standin import edit, invent, inverse


class Notes(TwoLines):
    def setUp(self):
        super().setUp()
        self.repo.tag("v1.10.0", NEW)

    def backported(self, title, **options):
        fix = self.repo.land(title, **options)
        return fix, self.repo.backport(fix, NEW)

    def titles(self, *words):
        self.sync()
        return [row["title"] for row in self.listing("notes", *words)]

    def test_the_next_release_is_grouped_by_kind(self):
        self.backported("Fix the lexer")
        self.repo.tag("v1.10.1", NEW)
        feature, _ = self.backported("Add a cache", author="dev2")
        fix = self.repo.land("Bound the length", labels=["bug"], files=[invent("a"), invent("b")])
        for file in fix.files:
            self.repo.backport(fix, NEW, files=[file])
        own = self.repo.land(f"[{NEW}] Tell @all of <b>*it*", base=NEW)
        pushed = self.repo.push("main", "Fix CVE-2031-10001")
        self.repo.cherry_pick(pushed, NEW)
        self.sync()
        self.assertEqual(self.backportd("notes", NEW).stdout, f"""\
### Security

- Fix CVE-2031-10001 ({pushed.sha[:10]}, by dev1)

### Fixes

- Bound the length (#{fix.number}, by @dev1)

### Features

- Add a cache (#{feature.number}, by @dev2)

### Other changes

- Tell `@all` of &lt;b&gt;\\*it\\* (#{own.number}, by @dev1)
""")
        self.assertEqual(self.titles(NEW, "--tag", "v1.10.1"), ["Fix the lexer"])

    def test_since_a_tag_each_later_release_has_its_heading(self):
        for title, tag in ("Fix the lexer", "v1.10.1"), ("Fix `size()`", "v1.10.2"):
            self.backported(title)
            self.repo.tag(tag, NEW)
        self.backported("Deprecate the old parser")
        self.sync()
        self.assertRegex(self.backportd("notes", NEW, "--since", "v1.10.1").stdout,
                         r"\A## Not released yet\n\n### Deprecations\n\n- Deprecate.*\n\n"
                         r"## v1.10.2\n\n### Fixes\n\n- Fix `size\(\)`.*\n\Z")
        self.assertEqual([row["release"] for row in self.listing("notes", NEW, "--since=v1.10.0")],
                         [None, "v1.10.2", "v1.10.1"])

    def test_files_tell_the_kind_and_what_users_never_see(self):
        for title, path, author in (("Fix a flaky test", "tests/test_pool.c", "dev1"),
                                    ("Bump the parser to 2.1", "go.mod", "dependabot[bot]"),
                                    ("Fix the example", "docs/start.md", "dev1")):
            self.repo.land(title, base=NEW, files=[invent(title, path)], author=author)
        self.backported("Keep the order", files=[invent("a"), invent("b", "news/7.bugfix.rst")])
        self.sync()
        self.assertRegex(self.backportd("notes", NEW).stdout,
                         r"\A### Fixes\n\n- Keep.*\n\n### Documentation\n\n- Fix the ex.*\n\Z")
        self.assertRegex(self.backportd("notes", NEW, "--all").stdout, "(?s)Bump.*flaky")

    def test_a_redo_stands_for_its_first_try(self):
        self.repo.land("Cache the index", base=NEW)
        self.repo.land('Reland "Cache the index"', base=NEW)
        first = self.repo.land("Pack the index", base=NEW)
        self.repo.land(f"Redo of Pack the index (#{first.number})", base=NEW)
        self.sync()
        self.assertEqual(self.backportd("notes", NEW).stdout.count("the index"), 2)

    def test_what_users_may_see_is_never_hidden(self):
        titles = {"Fix the helper": "widget/testing/helper.py", "feat!: drop it": "tests/a.py",
                  "build: require Python 3.10": "pyproject.toml"}
        for title, path in titles.items():
            self.repo.land(title, base=NEW, files=[invent(title, path)])
        self.sync()
        self.assertEqual(self.backportd("notes", NEW).stdout.count("\n- "), len(titles))

    def test_since_takes_only_a_final_release_of_the_line(self):
        self.backported("Fix the lexer")
        self.repo.tag("v1.10.1rc1", NEW)
        self.repo.tag("v1.11.0")
        self.sync()
        for tag in "v1.10.1rc1", "v1.11.0":
            self.backportd("notes", NEW, "--since", tag, status=2)

    def test_a_final_release_has_what_its_candidates_had(self):
        self.backported("Fix the lexer")
        self.repo.tag("v1.10.1rc1", NEW)
        self.backported("Fix the parser")
        self.assertEqual(self.titles(NEW), ["Fix the lexer", "Fix the parser"])
        self.repo.tag("v1.10.1", NEW)
        self.assertEqual(self.titles(NEW, "--tag", "v1.10.1"), ["Fix the lexer", "Fix the parser"])
        self.assertEqual(self.titles(NEW), [])
        self.assertIn("gained nothing", self.backportd("notes", NEW).stderr)

    def test_a_revert_is_news_only_if_its_change_was_released(self):
        _, released = self.backported("Fix the lexer")
        self.repo.tag("v1.10.1", NEW)
        _, fresh = self.backported("Fix the parser")
        self.repo.revert(fresh)
        revert = self.repo.revert(released)
        self.assertEqual(self.titles(NEW), [revert.title])
        self.repo.tag("v1.10.2", NEW)
        self.assertEqual(self.titles(NEW, "--tag", "v1.10.2"), [revert.title])
        self.assertEqual(self.titles(NEW, "--tag", "v1.10.1"), ["Fix the lexer"])

    def test_a_first_release_has_what_the_branch_inherited(self):
        self.repo.land("Add a colour scheme")
        self.repo.tag("v1.11.0")
        self.repo.land("Add a cache")
        self.repo.branch("1.12.x")
        self.repo.land("Add a planner")
        self.repo.backport(self.repo.land("Fix the cache"), "1.12.x")
        self.assertEqual(self.titles("1.12.x"), ["Add a cache", "Fix the cache"])
        self.assertEqual(self.titles("main"), ["Add a cache", "Add a planner", "Fix the cache"])
        self.repo.tag("v1.12.0", "1.12.x")
        self.assertEqual(self.titles("1.12.x", "--tag", "v1.12.0"),
                         ["Add a cache", "Fix the cache"])
        self.assertEqual(self.titles("1.12.x"), [])

    def test_what_an_older_line_released_is_no_news_though_main_has_no_tag(self):
        for minor in 11, 12:
            self.repo.land(f"Add part {minor}")
            self.repo.branch(f"1.{minor}.x")
            self.repo.push(f"1.{minor}.x", f"Release 1.{minor}.0", [edit("VERSION", [f"{minor}"])])
            self.repo.tag(f"v1.{minor}.0", f"1.{minor}.x")
        self.repo.land("Add part 13")
        self.assertEqual(self.titles("1.12.x", "--tag", "v1.12.0"), ["Add part 12"])
        self.assertEqual(self.titles("main"), ["Add part 13"])

    def test_what_was_merged_up_is_in_the_next_release_of_each_higher_branch(self):
        fix = self.repo.land("Fix the lexer", "merge", base=OLD)
        self.repo.tag("v1.4.1", OLD)
        self.repo.push("main", "Release 2.0.0")
        self.repo.tag("v2.0.0")
        self.repo.merge_branch(OLD, into=NEW)
        self.repo.merge_branch(NEW, into="main")
        self.assertEqual([self.titles(branch) for branch in (OLD, NEW, "main")],
                         [[], ["Fix the lexer"], ["Fix the lexer"]])
        self.repo.tag("v2.0.1")
        self.assertEqual(self.titles("main"), [])
        self.assertEqual(self.value("SELECT released_in FROM change_releases "
                                    "WHERE pr = ? AND branch = 'main'", fix.number), "v2.0.1")
        self.assertEqual(self.query("SELECT sha FROM commits WHERE branch = 'main'"), [])

    def test_a_tag_of_another_branch_is_refused(self):
        self.backported("Fix the lexer")
        self.repo.tag("v1.10.1", NEW)
        self.sync()
        for words, cause in [([OLD, "--tag", "v1.10.1"], f"a release of {NEW}, not of {OLD}"),
                             ([NEW, "--tag", "1.10.1"], "did you mean 'v1.10.1'?")]:
            self.assertIn(cause, self.backportd("notes", *words, status=2).stderr)

    def test_each_branch_that_has_a_change_gives_its_first_release(self):
        fix, _ = self.backported("Fix the lexer")
        self.repo.tag("v1.10.1", NEW)
        self.repo.branch("1.11.x")
        for tag in "v1.11.0rc1", "v1.11.0", "v1.11.1":
            self.repo.push("1.11.x", f"Release {tag}")
            self.repo.tag(tag, "1.11.x")
        self.repo.branch("1.12.x")
        self.sync()
        rows = self.query("SELECT branch, how, released_in FROM change_releases "
                          "WHERE pr = ? AND branch <> 'main'", fix.number)
        self.assertCountEqual(rows, [(NEW, "backported", "v1.10.1"),
                                     ("1.11.x", "inherited", "v1.11.0"),
                                     ("1.12.x", "inherited", None)])

    def test_what_came_and_went_before_a_first_release_is_no_news(self):
        self.repo.tag("v1.11.0")
        self.repo.revert(self.repo.land("Add a planner"))
        early, late, kept = (self.repo.land(f"Add a {part}") for part in ("cache", "pool", "log"))
        self.repo.branch("1.12.x")

        def revert(pull):
            self.repo.land(f'Revert "{pull.title}"', base="1.12.x", files=inverse(pull.files),
                           body=f"Reverts #{pull.number}")

        revert(early)
        self.repo.revert(kept)  # on main alone
        self.assertEqual(self.titles("1.12.x"), ["Add a pool", "Add a log"])
        self.repo.tag("v1.12.0", "1.12.x")
        revert(late)
        self.assertEqual(self.titles("1.12.x", "--tag", "v1.12.0"), ["Add a pool", "Add a log"])
        self.assertEqual(self.titles("1.12.x"), ['Revert "Add a pool"'])
        self.backportd("waive", late.number, "1.12.x", "--reason=It leaks")
        self.assertEqual(self.titles("1.12.x", "--tag", "v1.12.0"), ["Add a pool", "Add a log"])

    def test_what_was_merged_up_and_taken_out_again_is_no_news(self):
        gone = self.repo.land("Fix the lexer", base=OLD)
        self.repo.land("Fix the parser", base=OLD)
        self.repo.merge_branch(OLD, into=NEW)
        self.repo.push(NEW, "Tidy up", inverse(gone.files))
        self.assertCountEqual(self.titles(NEW), ["Fix the parser", "Tidy up"])

    def test_a_backport_whose_code_is_not_there_is_no_news(self):
        undone, _ = self.backported("Fix the lexer")
        self.repo.push(NEW, "Tidy up", inverse(undone.files))
        self.repo.backport(self.repo.land("Fix the parser"), NEW,
                           files=[edit("CHANGELOG.md", "Fix the parser")])
        self.assertEqual(self.titles(NEW), ["Tidy up"])
