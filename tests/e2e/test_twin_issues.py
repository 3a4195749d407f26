"""Two writers at once have each made a branch's issue, and one database is left."""
from e2e.publishing import NEW, OLD, Publishing
from standin import Reply


class Twins(Publishing):
    def setUp(self):
        super().setUp()
        self.repo.delete_branch(OLD)
        self.publish("issue")
        self.fix = self.miss()
        before = self.database.read_bytes()
        self.sync()
        self.knows_older = self.database.read_bytes()

        self.restore(before)
        early = self.github.intercept("/issues$", lambda request: Reply.of([]), method="GET")
        self.sync()
        early.remove()
        self.knows_newer = self.database.read_bytes()
        self.older, self.newer = self.issues()

    def restore(self, database):
        self.lose_the_database()
        self.database.write_bytes(database)

    def backport(self):
        self.repo.backport(self.fix, NEW)
        self.sync()

    def assert_one_is_left(self, words="is ready"):
        self.assertEqual([each for each in self.issues() if not each.closed_at], [self.older])
        self.assertIn(words, self.older.body)
        self.sync()
        self.assertEqual((self.writes(), self.publish_alerts()), ([], []))

    def test_the_database_that_knows_the_older_closes_the_newer(self):
        self.restore(self.knows_older)
        self.backport()
        self.assert_one_is_left()
        self.assertTrue(self.newer.body.endswith(f"\nDuplicate of #{self.older.number}"))

    def test_the_database_that_knows_the_newer_goes_over_to_the_older(self):
        self.backport()
        self.assert_one_is_left()

    def test_a_fresh_database_closes_the_newer(self):
        self.lose_the_database()
        self.sync()
        self.assert_one_is_left("is not ready")

    def test_a_database_whose_issue_another_has_closed_finds_the_older_on_any_page(self):
        self.lose_the_database()
        self.sync()
        for number in range(100):
            self.repo.open_issue(f"Chore {number}", author=self.github.login)
        self.restore(self.knows_newer)
        self.backport()
        self.assert_one_is_left()

    def test_the_one_that_a_person_has_left_open_is_kept(self):
        self.newer.close()
        self.backport()
        self.assert_one_is_left()

    def test_a_strangers_copy_is_left_alone(self):
        copy = self.repo.open_issue(self.older.title, body=self.older.body, author="stranger")
        self.backport()
        self.assert_one_is_left()
        self.assertIsNone(copy.closed_at)

    def test_a_close_that_fails_is_made_at_the_next_poll(self):
        fault = self.github.intercept(f"/issues/{self.newer.number}$", Reply.error(500),
                                      method="PATCH")
        self.backport()
        self.assertIsNone(self.newer.closed_at)
        fault.remove()
        self.sync()
        self.assert_one_is_left()

    def test_a_close_that_is_refused_holds_up_no_edit(self):
        self.github.intercept(f"/issues/{self.newer.number}$", Reply.error(422), method="PATCH")
        self.backport()
        self.assertIn("is ready", self.older.body)

    def test_a_dry_run_prints_the_close(self):
        self.repo.backport(self.fix, NEW)
        self.assertIn(f"would close #{self.newer.number}", self.sync("--dry-run").stdout)
        self.assertEqual(self.writes(), [])
