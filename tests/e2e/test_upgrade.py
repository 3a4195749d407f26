"""What a database of format 1 keeps when it is migrated."""
import sqlite3
from contextlib import closing

from e2e.base import EndToEnd
from e2e.formats import SAMPLES, invent_repository

LINE = "1.4.x"
RECORDS = {
    "decisions": "pr, branch, kind, target, reason, decided_by, decided_at",
    "alerts": "id, kind, pr, branch, message, opened_at, resolved_at, resolution",
    "state_history": "pr, branch, old_state, new_state, changed_at",
}


class FromFormat1(EndToEnd):
    def setUp(self):
        super().setUp()
        self.github = self.serve()  # as new as the one that the sample was read from
        self.repo = invent_repository(self)
        self.edit((SAMPLES / "1.sql").read_text())

    def edit(self, script):
        with closing(sqlite3.connect(self.database)) as database:
            database.executescript(script)

    def records(self):
        return {view: self.query(f"SELECT {columns} FROM {view} WHERE branch = ? AND pr < 9", LINE)
                for view, columns in RECORDS.items()}

    def test_records_arrive_whole_and_no_alert_is_logged_again(self):
        before = self.records()
        self.assertEqual([len(rows) for rows in before.values()], [2, 4, 8])
        self.assertNotRegex(self.sync().stderr, "missing:|resolved:")
        for view, rows in self.records().items():
            self.assertCountEqual(rows, before[view])
        self.assertEqual((self.state(3, LINE), self.state(4, LINE)), ("waived", "done"))

    def test_an_old_alert_resolves_and_an_old_decision_can_be_forgotten(self):
        self.repo.backport(self.repo.pulls[5], LINE)
        self.assertIn(f"resolved: acme/samples#5 on {LINE}: done (was missing)", self.sync().stderr)
        self.backportd("forget", 3, LINE)
        self.assertEqual(self.state(3, LINE), "missing")

    def test_what_was_forgotten_or_not_logged_yet_stays_so(self):
        self.edit("""
            INSERT INTO decision VALUES (3, 1, 5, '1.4.x', 'waive', NULL, 'no', 'a', 60, 'b', 120);
            UPDATE alert SET opening_logged = 0 WHERE pr = 8""")
        [line] = [line for line in self.sync().stderr.splitlines() if "missing:" in line]
        self.assertIn("#8", line)
        self.assertEqual(self.state(5, LINE), "missing")
        self.assertEqual(
            self.query("SELECT forgotten_by, forgotten_at FROM decision_history WHERE pr = 5"),
            [("b", "1970-01-01T00:02:00Z")])

    def test_an_unlink_still_rejects(self):
        backport = self.value("SELECT backport_sha FROM backports WHERE pr = 2")
        self.edit("INSERT INTO decision VALUES "
                  f"(3, 1, 2, '1.4.x', 'unlink', '{backport}', NULL, 'a', 60, NULL, NULL)")
        self.sync()
        self.assertEqual(self.state(2, LINE), "missing")

    def test_a_users_own_views_are_kept(self):
        self.edit("""
            CREATE TABLE seen (pr);
            CREATE VIEW "to do" AS SELECT pr FROM missing_backports -- of ours
            ;
            CREATE VIEW first AS SELECT min(pr) AS pr FROM "to do";
            CREATE TRIGGER tick INSTEAD OF DELETE ON first BEGIN
                INSERT INTO seen VALUES (old.pr);
            END""")
        self.sync()
        self.assertCountEqual(self.query('SELECT pr FROM "to do"'), [(5,), (8,)])
        self.edit("DELETE FROM first")
        self.assertEqual(self.query("SELECT pr FROM seen"), [(5,)])

    def test_a_users_view_is_not_replaced_by_a_new_one_of_its_name(self):
        self.edit("CREATE VIEW releases AS SELECT DISTINCT released_in FROM backports")
        self.assertRegex(self.backportd("sync", status=4).stderr,
                         "give yours another: .*view releases already exists")
        self.assertEqual(self.value("PRAGMA user_version"), 1)
        self.assertIn(("v1.4.1",), self.query("SELECT * FROM releases"))
