"""A release in the making, for the tests of the commands that read and decide."""
import sqlite3
from contextlib import closing

from e2e.base import EndToEnd

OLD, NEW = "1.4.x", "1.10.x"


class Release(EndToEnd):
    """Two branches, of which the older has a PR in each of the common states."""

    def setUp(self) -> None:
        super().setUp()
        repo, old, new = self.repo, f"backport {OLD}", f"backport {NEW}"
        repo.branch(OLD)
        self.shipped = repo.land("Fix the overflow", labels=[old])
        repo.tag("v1.10.0")
        repo.branch(NEW)
        self.shipped_backport = repo.backport(self.shipped, OLD)
        repo.tag("v1.4.1", OLD)

        self.done = repo.land("Close the socket", labels=[old, new], author="dev2")
        self.done_backport = repo.backport(self.done, OLD)
        repo.cherry_pick(self.done, NEW)
        self.missing = repo.land("Check the length", labels=[old, "severe"])
        self.pending = repo.land("Escape the name", labels=[old])
        self.pending_backport = repo.open_backport(self.pending, OLD, author="dev3")
        self.unasked = repo.land("Add a colour scheme")
        self.unexplained = repo.land("Regenerate the tables", base=OLD)
        self.github.clock.advance(days=2)

    def numbers(self, *arguments: object) -> list[int]:
        return [row["pr"] for row in self.listing(*arguments)]

    def tamper(self, sql: str) -> None:
        """Puts the file into a state that otherwise takes hours, or a well-timed crash."""
        with closing(sqlite3.connect(self.database, timeout=60)) as connection, connection:
            connection.execute(sql)
