"""A pattern that takes an owner's repositories, `defaults`, and `check` for all of them."""
from e2e.base import EndToEnd
from standin import Reply

LINE = "1.4.x"


class Organisation(EndToEnd):
    def setUp(self):
        super().setUp()
        self.repo.branch(LINE)
        self.fix = self.repo.land("Fix the overflow", labels=["ship"])
        self.track({"name": "acme/*", "exclude": ["sand*"]})

    def track(self, *entries, **keys):
        self.configure(repos=entries, defaults={"branches": [{"name": "1.*", "labels": ["ship"]}]},
                       **keys)

    def create(self, name, wanted=0, **settings):
        repo = self.github.create(name)
        repo.branch(LINE)
        for part in range(wanted):
            repo.land(f"Fix part {part}", labels=["ship"])
        vars(repo).update(settings)
        return repo

    def tracked(self):
        return [name for name, in self.query("SELECT repo FROM sync_status WHERE tracked "
                                             "ORDER BY repo")]

    def test_it_takes_those_with_a_line_as_they_come_and_go(self):
        gadgets, site = self.create("acme/gadgets", 1), self.github.create("acme/site")
        self.create("acme/copy", fork=True)
        self.create("acme/old", archived=True)
        self.create("acme/sandbox")
        self.create("other/tools")
        self.sync()
        self.assertEqual(self.tracked(), ["acme/gadgets", "acme/widgets"])
        self.assertEqual(len(self.github.seen("/site")), 1)
        self.sync()
        self.assertEqual(self.github.seen("/site"), [])

        gadgets.archived = True
        site.branch(LINE)
        site.push(LINE, "Start the line")
        self.assertIn("acme/gadgets is archived, renamed or gone", self.sync().stderr)
        self.assertEqual(self.tracked(), ["acme/site", "acme/widgets"])

    def test_a_renamed_one_keeps_its_decisions(self):
        self.sync()
        self.backportd("waive", self.fix.number, LINE, "--reason", "Not needed")
        self.repo.rename("acme/gizmos")
        self.sync()
        self.assertEqual(self.query("SELECT repo, state FROM backports"),
                         [("acme/gizmos", "waived")])
        self.assertEqual(self.tracked(), ["acme/gizmos"])

    def test_a_list_that_fails_drops_nothing(self):
        self.sync()
        self.github.intercept("/repos$", Reply.error(403, "Forbidden"))
        self.repo.backport(self.fix, LINE)
        self.assertIn("acme/* cannot be listed", self.sync(status=4).stderr)
        self.assertEqual(self.states(), {(self.fix.number, LINE): "done"})
        self.assertRegex(self.backportd("check", status=3).stdout, r"acme/\* +unknown")
        self.configure()
        self.sync()
        self.backportd("check")

    def test_one_whose_poll_sees_its_new_name_before_the_search_does_stays(self):
        self.github.create("acme/site")
        self.sync()
        self.repo.rename("acme/gizmos")
        self.github.repos[-1].push("main", "Add a page")
        listing = self.github.hold("/repos$")
        self.track({"name": "acme/*"}, github={"concurrency": 2})
        daemon = self.start()
        daemon.wait_for_log("is now called acme/gizmos")
        listing.release()
        daemon.wait_for_log("acme/widgets is archived, renamed or gone")
        self.repo.backport(self.fix, LINE)
        daemon.wait_until(lambda: self.states() == {(self.fix.number, LINE): "done"})
        self.assertEqual(self.tracked(), ["acme/gizmos"])

    def test_a_users_list_is_read_to_its_end(self):
        self.github.users.add("acme")
        for index in range(120):
            self.github.create(f"acme/part{index}")
        daemon = self.start()
        daemon.wait_for_log("acme/widgets: first sync done")
        self.assertEqual(self.tracked(), ["acme/widgets"])

    def test_an_app_takes_its_installations(self):
        key = self.folder / "app.pem"
        app = self.github.register_app(key)
        self.track({"name": "acme/*"}, github={"app": {"id": app.id, "private_key_file": key}})
        self.sync()
        self.assertEqual(self.tracked(), ["acme/widgets"])
        self.assertTrue(self.github.seen("^/installation/repositories"))

    def test_an_entry_of_its_own_overrules_the_pattern_and_the_defaults(self):
        self.create("acme/gadgets", 1)
        self.track({"name": "acme/*"}, {"name": "ACME/widgets", "branches": [{"name": LINE}]})
        self.sync("acme/gadgets")
        self.assertEqual(self.tracked(), ["acme/gadgets"])
        self.sync()
        self.assertEqual(self.query("SELECT repo FROM missing_backports"), [("acme/gadgets",)])
        self.assertIn("lists acme/* and 1 repository", self.backportd("check-config").stdout)

    def test_keys_in_the_wrong_place_are_refused(self):
        self.track({"name": "acme/widgets", "exclude": ["x"]})
        self.assertIn("only a name with a *", self.backportd("check-config", status=2).stderr)
        self.configure(defaults={"name": "acme/widgets"})
        self.assertIn("it belongs under repos", self.backportd("check-config", status=2).stderr)

    def test_check_gives_each_line_the_worst_first(self):
        clean, worst = self.create("acme/clean"), self.create("acme/worst", 2)
        self.sync()
        self.assertEqual([(row["repo"], row["branch"], row["answer"], row["blocking"])
                          for row in self.listing("check", status=1)],
                         [(worst.name, LINE, "blocked", 2), (self.repo.name, LINE, "blocked", 1),
                          (clean.name, LINE, "ready", 0)])
        self.assertRegex(self.backportd("check", status=1).stdout,
                         r"acme/worst +1\.4\.x +blocked by 2")
        self.backportd("check", "--repo", clean.name)

        self.github.intercept("/clean", Reply.error(404))
        self.sync(status=4)
        self.assertIn("unknown", self.backportd("check", "--repo", clean.name, status=3).stdout)
