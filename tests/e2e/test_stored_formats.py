"""A database of each format that was ever released opens whole."""
import json
import sqlite3
from contextlib import closing

from e2e.base import ROOT, EndToEnd
from e2e.formats import SAMPLES, invent_repository, read_views
from standin import Reply

VERSIONS = range(1, len(list(ROOT.glob("schema/[0-9]*.sql"))) + 1)
# A poll moves these, and better rules may reword those.
CHANGING = {"last_success_at", "rate_remaining", "detail", "note", "excerpt", "wanted_because",
            "rule", "score"}


def lasting(rows, columns):
    return sorted(json.dumps({name: row[name] for name in columns if name not in CHANGING})
                  for row in rows)


class StoredFormats(EndToEnd):
    def setUp(self):
        super().setUp()
        self.github = self.serve()  # as new as the one that the samples were read from
        self.repo = invent_repository(self)

    def restore(self, version):
        for path in self.folder.glob("backports.db*"):
            path.unlink()
        with closing(sqlite3.connect(self.database)) as database:
            database.executescript((SAMPLES / f"{version}.sql").read_text())

    def test_each_keeps_every_row(self):
        for version in VERSIONS:
            with self.subTest(version):
                self.restore(version)
                self.sync()
                self.assertEqual(self.value("PRAGMA user_version"), VERSIONS[-1])
                self.assertEqual(self.github.seen("/pulls/1/files$"), [], "it is released")
                views = read_views(self)
                for name, rows in json.loads((SAMPLES / f"{version}.json").read_text()).items():
                    self.assertTrue(rows, f"the sample has no row in {name}")
                    # Format 1 had no rows on the default branch.
                    found = [row for row in views[name]
                             if version > 1 or row.get("branch") != "main"]
                    self.assertEqual(lasting(found, rows[0]), lasting(rows, rows[0]), name)

    def test_verdicts_stand_while_patches_are_fetched_again(self):
        self.restore(2)
        before = self.states()
        outage = self.github.intercept("/files$|/commits/[0-9a-f]{40}$", Reply.error(502))
        for status in (4, 0):  # it gives up on a patch, and goes on with the old one
            while self.sync(status=None).returncode != status:
                self.assertLess(outage.hits, 999)
            self.assertEqual(self.states(), before)
        self.assertEqual(self.value("SELECT fidelity FROM backports WHERE pr = 2"), "identical")

        outage.remove()
        self.github.clock.advance(days=1)
        self.sync()
        self.assertEqual(self.states(), before)
        self.assertEqual(self.value(
            "SELECT count(*) FROM fingerprint JOIN lookup ON id = lookup_id "
            "WHERE subject = '2' AND places IS NOT NULL"), 1)

    def test_a_released_changes_patch_is_fetched_again_for_a_new_backport(self):
        self.restore(2)
        self.sync()
        self.repo.branch("1.3.x", at=self.repo.pulls[1].landed[0].parents[0])
        self.repo.backport(self.repo.pulls[1], "1.3.x")
        self.sync()
        self.assertEqual(len(self.github.seen("/pulls/1/files$")), 1)

    def test_the_schema_has_not_changed_without_a_migration(self):
        def schema():
            return self.query("SELECT name, sql FROM sqlite_schema ORDER BY name")
        self.sync()
        fresh = schema()
        self.restore(VERSIONS[-1])
        self.assertEqual(schema(), fresh)
