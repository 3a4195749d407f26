"""The base of each end-to-end test. docs/testing.md shows how it is used."""
import tempfile
import unittest
from pathlib import Path
from typing import Any

from e2e.program import BACKPORTD, ROOT, TOKEN, Daemon, wait_until
from e2e.workspace import Workspace
from standin import GitHub, Pull

__all__ = ["BACKPORTD", "ROOT", "TOKEN", "Daemon", "EndToEnd", "wait_until"]


def _number(pull: Pull | int) -> int:
    return pull.number if isinstance(pull, Pull) else pull


class EndToEnd(Workspace, unittest.TestCase):
    """Gives each test a folder, a stand-in `github`, and on it a `repo` with one commit."""

    maxDiff = None

    def setUp(self) -> None:
        folder = self.enterContext(tempfile.TemporaryDirectory(prefix="backportd-test-"))
        self.settle(Path(folder), self.serve())
        self.repo = self.github.create("acme/widgets")
        self.addCleanup(self._stop_daemons)

    def serve(self, **options: Any) -> GitHub:
        """Starts another stand-in, which ends with the test."""
        github = GitHub(**options)
        self.addCleanup(lambda: self.assertFalse(github.crashes, "\n".join(github.crashes)))
        self.addCleanup(github.stop)
        return github

    def _stop_daemons(self) -> None:
        for daemon in self.daemons:
            self.addCleanup(daemon.stop)

    def row(self, pull: Pull | int, branch: str) -> dict[str, Any] | None:
        """The row of the view `backports`."""
        repo = pull.repo.name if isinstance(pull, Pull) else self.repo.name
        rows = self.rows("SELECT * FROM backports WHERE repo = ? AND pr = ? AND branch = ?",
                         repo, _number(pull), branch)
        return rows[0] if rows else None

    def state(self, pull: Pull | int, branch: str) -> str | None:
        row = self.row(pull, branch)
        return row["state"] if row else None

    def states(self) -> dict[tuple[int, str], str]:
        return {(pr, branch): state
                for pr, branch, state in self.query("SELECT pr, branch, state FROM backports")}

    def open_alerts(self) -> list[tuple[Any, ...]]:
        return self.query("SELECT kind, pr, branch FROM alerts WHERE resolved_at IS NULL "
                          "ORDER BY kind, pr, branch")

    def assert_row(self, pull: Pull | int, branch: str, **columns: object) -> None:
        row = self.row(pull, branch)
        if row is None:
            self.fail(f"#{_number(pull)} has no row on {branch}; there are {self.states()}")
        self.assertEqual({name: row[name] for name in columns}, columns, row)
