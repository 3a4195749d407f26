"""The schema is a published format: it explains itself, and its views keep their promises."""
import re
import sqlite3
import unittest
from pathlib import Path

SCHEMA = Path(__file__).resolve().parents[1] / "schema"

# Users' queries rely on these. Names may be added, and never taken away.
PROMISED = {
    "backports": "repo pr title author url merged_at branch state blocking wanted_by wanted_at "
                 "evidence partial backport_pr backport_sha backported_at released_in",
    "links": "repo source_pr branch backport_pr backport_sha evidence partial detail",
    "unlinked_changes": "repo branch pr sha title",
    "pull_requests": "repo number title body author base head state labels milestone created_at "
                     "updated_at merged_at merge_sha url",
    "commits": "repo branch sha pr author subject message committed_at",
    "cross_references": "repo from_pr from_sha to_repo to_number to_sha kind found_in",
    "alerts": "id repo kind pr branch message opened_at resolved_at resolution",
    "branches": "repo name status cut_sha head_sha",
    "decisions": "repo pr branch kind target reason decided_by decided_at",
    "state_history": "repo pr branch old_state new_state changed_at",
    "sync_status": "repo last_success_at complete last_error",
    "changes": "repo pr sha title author url branch role merged_at released_in",
    "change_releases": "repo pr sha branch how released_in",
    "releases": "repo tag branch sha released_at",
}
PROMISED["backports"] += " sha source_branch applies"
PROMISED["links"] += " source_sha"
PROMISED["pull_requests"] += " assignees released_in"
for view in "alerts", "decisions", "state_history":
    PROMISED[view] += " sha"
PROMISED["missing_backports"] = PROMISED["backports"]
PROMISED["decision_history"] = PROMISED["decisions"] + " forgotten_by forgotten_at lapsed_at"


class Schema(unittest.TestCase):
    def setUp(self):
        self.database = sqlite3.connect(":memory:")
        self.addCleanup(self.database.close)
        for script in [*sorted(SCHEMA.glob("[0-9]*.sql")), SCHEMA / "views.sql"]:
            self.database.executescript(script.read_text("utf-8"))

    def definitions(self, kind):
        """As the `.schema` command shows them, so only a comment that SQLite kept counts."""
        found = dict(self.database.execute(
            "SELECT name, sql FROM sqlite_schema WHERE type = ? AND name NOT LIKE 'sqlite%'",
            [kind]))
        self.assertTrue(found)
        return found

    def columns(self, name):
        return [column[0] for column in self.database.execute(f"SELECT * FROM {name}").description]

    def test_each_table_and_view_has_a_comment(self):
        definitions = self.definitions("table") | self.definitions("view")
        self.assertEqual([name for name, sql in definitions.items()
                          if not re.match(r".*-- \S", sql)], [])

    def test_each_column_has_a_comment(self):
        def explained(column, sql):
            return re.search(rf"^\s*{column} [A-Z].*(-- |\n\s*-- )\S", sql, re.MULTILINE) or \
                re.search(rf", {column} [A-Z][^,]*/\* \S", sql)  # from ALTER TABLE

        self.assertEqual([f"{table}.{column}" for table, sql in self.definitions("table").items()
                          for column in self.columns(table) if not explained(column, sql)], [])

    def test_the_promised_views_have_their_columns(self):
        for view, columns in PROMISED.items():
            with self.subTest(view):
                self.assertEqual(set(columns.split()) - set(self.columns(view)), set())

    def test_migrations_are_numbered_without_a_gap(self):
        numbers = [int(script.name[:4]) for script in sorted(SCHEMA.glob("[0-9]*.sql"))]
        self.assertEqual(numbers, list(range(1, len(numbers) + 1)))
