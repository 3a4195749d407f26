"""Which branches are tracked, and how they retire or go."""
from e2e.lines import NEW, OLD, TwoLines


class Branches(TwoLines):
    def statuses(self):
        return dict(self.query("SELECT name, status FROM branches"))

    def test_the_usual_names_are_found_as_they_appear(self):
        for name in "v2.x-staging", f"backport-7-to-{OLD}", "fix-1234", "python-3.13", "stable":
            self.repo.branch(name)
        self.sync()
        self.assertEqual(self.statuses(), {OLD: "active", NEW: "active"})
        cut = self.repo.branch("release/tools-2.0")
        head = self.repo.push("release/tools-2.0", "Set the version")
        self.sync()
        self.assertEqual(self.query("SELECT cut_sha, head_sha FROM branches WHERE name LIKE 'r%'"),
                         [(cut.sha, head.sha)])

    def test_a_list_replaces_the_usual_names(self):
        self.repo.branch("stable")
        self.repo.branch("maple/east/2")
        self.configure(repo={"branches": [{"name": "stable"}, {"name": "ma*"}]})
        self.sync()
        self.assertEqual(set(self.statuses()), {"stable", "maple/east/2"})

    def test_a_quiet_branch_retires_but_never_the_highest(self):
        fix = self.land_wanted(branch=OLD)
        self.sync_later(days=179)
        self.assert_alerts(("missing", fix, OLD))
        log = self.sync_later(days=2)
        self.assertEqual(self.statuses(), {OLD: "retired", NEW: "active"})
        self.assertRegex(log, rf"(?m)^(?=.*retired)(?=.*{OLD})(?=.*#{fix.number}\b)")
        self.assertEqual(self.resolutions(), [("missing", "retired")])
        self.assertIsNotNone(self.row(fix, OLD))
        self.assertEqual(self.query("SELECT * FROM missing_backports"), [])
        self.backportd("check", OLD, status=2)

    def test_a_commit_brings_a_retired_branch_back(self):
        self.configure(retire_after="30d")
        self.sync_later(days=31)
        self.assertEqual(self.statuses()[OLD], "retired")
        self.repo.push(OLD, "Set the version")
        self.sync()
        self.assertEqual(self.statuses()[OLD], "active")

    def test_so_does_a_request_that_names_it(self):
        self.sync_later(days=200)
        fix = self.land_wanted(branch=OLD)
        self.sync_later(days=2)
        self.assertEqual(self.statuses()[OLD], "active")
        self.assert_alerts(("missing", fix, OLD))

    def test_a_retired_branch_is_still_linked(self):
        self.configure(repo={"since": "2025-01-01"})
        fix = self.repo.land("Fix the overflow")
        self.repo.backport(fix, OLD)
        self.sync_later(days=200)
        self.assertEqual(self.statuses()[OLD], "retired")
        self.assert_row(fix, OLD, state="done")

    def test_an_old_label_with_no_branch_stays_with_the_line_that_retired(self):
        self.configure(repo={"since": "2025-01-01"})
        self.repo.land("Fix the overflow", labels=["needs backport"])
        self.repo.branch("1.11.x")
        self.github.clock.advance(days=200)
        self.repo.push(OLD, "Set the version")
        self.sync()
        self.assertEqual(self.statuses(), {OLD: "active", NEW: "retired", "1.11.x": "active"})
        self.assert_alerts()

    def test_a_deleted_branch_keeps_its_rows_and_decisions(self):
        done, missing, waived = (self.land_wanted(f"Fix the {fault}", OLD)
                                 for fault in ("overflow", "leak", "race"))
        self.configure(repo={"infer": []})
        head = self.repo.backport(done, OLD)
        self.sync()
        self.backportd("waive", waived.number, OLD, "--reason", "too risky")
        self.sync_later(days=2)
        rows = (done, OLD, "done"), (missing, OLD, "missing"), (waived, OLD, "waived")

        self.repo.delete_branch(OLD)
        self.sync()
        self.assertEqual(self.statuses()[OLD], "deleted")
        self.assert_states(*rows)
        self.assertEqual(self.resolutions(), [("missing", "deleted")])
        self.assertEqual(self.query("SELECT * FROM missing_backports"), [])

        self.repo.branch(OLD, at=head)
        self.sync()
        self.assert_states(*rows)
        self.assert_alerts(("missing", missing, OLD))

    def test_a_branch_that_leaves_the_config_is_asked_for_nothing(self):
        self.land_wanted(branch=OLD)
        self.sync_later(days=2)
        self.configure(repo={"branches": [{"name": NEW}]})
        self.sync()
        self.assert_alerts()
        self.assertEqual(self.query("SELECT * FROM missing_backports"), [])
        self.backportd("check", OLD, status=2)

    def test_a_first_sync_finds_a_recent_request_for_a_quiet_branch(self):
        self.github.clock.advance(days=400)
        fix = self.land_wanted(branch=OLD)
        self.github.clock.advance(days=30)
        for number in range(120):
            self.repo.land(f"Step {number}")
        self.github.clock.advance(days=30)
        self.repo.push("main", "Start on 2.0")
        self.repo.branch("2.0.x")
        self.sync()
        self.assertEqual(self.statuses(), {OLD: "active", NEW: "retired", "2.0.x": "active"})
        self.assert_alerts(("missing", fix, OLD))

    def test_the_default_branch_is_no_release_branch(self):
        gadgets = self.github.create("acme/gadgets", default_branch="3.x")
        gadgets.branch("2.x")
        gadgets.land("Fix the overflow", labels=["backport 3.x"])
        self.sync()
        self.assertEqual(self.query("SELECT name FROM branches WHERE repo = 'acme/gadgets'"),
                         [("2.x",)])
        self.assert_states()
