"""The base of the tests that open the HTML report in a browser."""
import sqlite3
import unittest
from contextlib import closing
from typing import Any

from e2e.base import EndToEnd
from e2e.browser import CHROMIUM, Browser

OLD, NEW = "1.4.x", "1.5.x"


@unittest.skipUnless(CHROMIUM, "chromium is not installed")
class Viewing(EndToEnd):
    """Two lines, with one fix that is on both, and one that the older misses."""

    def setUp(self) -> None:
        super().setUp()
        self.repo.branch(OLD)
        self.between = self.repo.land("Add the next line's parser")
        self.repo.branch(NEW)
        self.done = self.repo.land("Fix the overflow",
                                   labels=[f"backport {OLD}", f"backport {NEW}"])
        self.backport = self.repo.backport(self.done, OLD)
        self.repo.backport(self.done, NEW)
        self.missing = self.repo.land("Close the socket", labels=[f"backport {OLD}"], author="dev7")
        self.browser = Browser(self.folder / "profile")
        self.addCleanup(self.browser.close)
        self.addCleanup(lambda: self.assertEqual(self.browser.complaints, []))
        self.url = (self.folder / "report.html").as_uri()

    def view(self, fragment: str = "", **options: Any) -> None:
        (self.folder / "report.html").write_text(self.backportd("report").stdout, "utf-8")
        self.browser.open(self.url + fragment, **options)

    def listed(self) -> list[int | str]:
        """The table's rows, each as a PR's number or a short hash."""
        names = self.browser.texts(".change th > :first-child")
        return [int(name[1:]) if name.startswith("#") else name for name in names]

    def search(self, text: str) -> list[int | str]:
        self.browser.enter("#filter-text", text)
        return self.listed()

    def change_database(self, script: str) -> None:
        with closing(sqlite3.connect(self.database)) as database:
            database.executescript(script)
