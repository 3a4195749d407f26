#!/usr/bin/env python3
"""Writes schema/current.sql: each table as the migrations leave it."""
import re
import sqlite3
import textwrap
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

SCHEMA = Path(__file__).resolve().parents[1] / "schema"
CURRENT = SCHEMA / "current.sql"
HEAD = """\
-- The tables of format {version}, each with its indexes and triggers. Times are seconds since
-- the Unix epoch. The views, which alone are public, are in views.sql.
-- `make schema` writes this file from the migrations. It is for reading, and is never run.
"""
COMMENT_COLUMN = 47
WIDTH = 100
TOKEN = re.compile(r"--[^\n]*|/\*.*?\*/|'[^']*'|.", re.DOTALL)


@dataclass
class Line:
    """A table's first line, a column or a constraint."""
    code: str = ""
    comments: list[str] = field(default_factory=list)

    def format(self, indent: str, end: str) -> str:
        code = indent + " ".join(self.code.split()) + end
        room = WIDTH - COMMENT_COLUMN - len("-- ")
        comments = textwrap.wrap(" ".join(self.comments), room, break_on_hyphens=False)
        return "\n".join(f"{'' if i else code:{COMMENT_COLUMN - 1}} -- {comment}"
                         for i, comment in enumerate(comments)) or code


def split_table(sql: str) -> tuple[list[Line], str]:
    """Also gives what follows the last parenthesis.

    SQLite puts an added column, with its /* comment */, between the last one and its -- comment.
    So a -- comment belongs to whatever starts its row.
    """
    lines = [Line()]
    row_starter, is_new_row, depth = lines[0], False, 0
    for token in TOKEN.finditer(sql):
        text = token.group()
        depth += (text == "(") - (text == ")")
        if text == ")" and not depth:
            return lines, sql[token.end():]
        if text.startswith("--"):
            row_starter.comments.append(text[2:].strip())
        elif text.startswith("/*"):
            lines[-1].comments.append(text[2:-2].strip())
        elif text in "(," and depth == 1:
            lines.append(Line())
        else:
            lines[-1].code += text
            if is_new_row and not text.isspace():
                row_starter, is_new_row = lines[-1], False
            is_new_row |= text == "\n"
    raise ValueError(f"not a table: {sql}")


def format_table(sql: str) -> str:
    (first, *middle, last), rest = split_table(sql)
    return "\n".join([first.format("", " ("), *(line.format("    ", ",") for line in middle),
                      last.format("    ", ""), f"){rest};"])


def migrated() -> sqlite3.Connection:
    database = sqlite3.connect(":memory:")
    for version, script in enumerate(sorted(SCHEMA.glob("[0-9]*.sql")), 1):
        database.executescript(f"{script.read_text('utf-8')}\nPRAGMA user_version = {version};")
    return database


def describe() -> str:
    with closing(migrated()) as database:
        version, = database.execute("PRAGMA user_version").fetchone()
        objects = database.execute(
            "SELECT s.type, s.sql FROM sqlite_schema s "
            "JOIN sqlite_schema t ON t.type = 'table' AND t.name = s.tbl_name "
            "WHERE s.name NOT LIKE 'sqlite%' ORDER BY t.rowid, s.type <> 'table', s.rowid"
        ).fetchall()
    return HEAD.format(version=version) + "".join(
        f"\n{format_table(sql)}\n" if kind == "table" else f"{sql};\n" for kind, sql in objects)


if __name__ == "__main__":
    CURRENT.write_text(describe(), "utf-8")
