"""The base of the tests of evidence: two release lines, and fixes that the newer one wants."""
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from typing import Any

from e2e.base import EndToEnd
from standin import Change, File, Pull, invent
from standin.pulls import Method

OLD, LINE = "2.1.x", "2.2.x"


class Evidence(EndToEnd):
    def setUp(self) -> None:
        super().setUp()
        self.repo.branch(OLD)
        self.repo.branch(LINE)

    def wanted(self, title: str = "Stop the leak", method: Method = "squash",
               **options: Any) -> Pull:
        return self.repo.land(title, method, labels=[f"backport {LINE}"], **options)

    def wanted_in_three_commits(self, method: Method) -> Pull:
        return self.wanted("Harden the reader", method, commits=[
            Change(f"Check the {part}", [invent(part)]) for part in ("size", "type", "name")])

    def unnamed(self, files: Sequence[File], title: str = "Maintenance", **options: Any) -> Pull:
        """Lands a PR on the line whose words say nothing of its source."""
        return self.repo.land(title, base=LINE, files=files, author="dev9", **options)

    def expect(self, pull: Pull, state: str, branch: str = LINE, **columns: object) -> None:
        self.sync()
        self.assert_row(pull, branch, state=state, **columns)

    def unlinked(self) -> list[str]:
        return [title for title, in self.query("SELECT title FROM unlinked_changes ORDER BY 1")]

    def shown(self, pull: Pull) -> str:
        """The output of `show`, without its line breaks."""
        return " ".join(self.backportd("show", str(pull.number)).stdout.split())

    def alter(self, script: str) -> None:
        with closing(sqlite3.connect(self.database)) as database:
            database.executescript(script)
