"""schema/current.sql shows the tables that the migrations make."""
import sqlite3
import unittest
from contextlib import closing

from current_schema import CURRENT, describe, format_table, migrated

SHAPE = """SELECT s.type, s.name, c.* FROM sqlite_schema s LEFT JOIN pragma_table_info(s.name) c
           WHERE s.type <> 'view' ORDER BY s.name, c.cid"""


class CurrentSchema(unittest.TestCase):
    def test_it_is_up_to_date(self):
        self.assertEqual(CURRENT.read_text("utf-8"), describe(), "run `make schema`")

    def test_it_has_every_column_index_and_trigger(self):
        with closing(sqlite3.connect(":memory:")) as shown, closing(migrated()) as real:
            shown.executescript(describe())
            self.assertEqual(shown.execute(SHAPE).fetchall(), real.execute(SHAPE).fetchall())

    def test_each_comment_stays_with_its_column(self):
        for constraint in "", ", -- first\n PRIMARY KEY (a)":
            with self.subTest(constraint), closing(sqlite3.connect(":memory:")) as database:
                database.executescript(
                    f"CREATE TABLE t ( -- table\n a TEXT{constraint or ' -- first'}\n);"
                    "ALTER TABLE t ADD COLUMN b TEXT DEFAULT ',)' /* added, later */;")
                sql, = database.execute("SELECT sql FROM sqlite_schema").fetchone()
                lines = [" ".join(line.split()) for line in format_table(sql).splitlines()]
                self.assertEqual(lines[:3], [
                    "CREATE TABLE t ( -- table", "a TEXT, -- first",
                    f"b TEXT DEFAULT ',)'{constraint[:1]} -- added, later"])
