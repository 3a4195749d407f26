"""A small history whose answer is known, for tests of what may go wrong while it is read."""
from typing import Any

from e2e.base import EndToEnd

FIRST = "/repos/acme/widgets$"  # the request with which a first poll begins
PULLS = r"(widgets|/repositories/\d+)/pulls$"


class Backlog(EndToEnd):
    """1.4.x wants two PRs, and has one of them."""

    def setUp(self) -> None:
        super().setUp()
        self.repo.branch("1.4.x")
        self.carried = self.repo.land("Fix the overflow", labels=["backport 1.4.x"])
        self.forgotten = self.repo.land("Close the socket", labels=["backport 1.4.x"])
        self.backport = self.repo.backport(self.carried, "1.4.x")

    def assert_answer(self) -> None:
        self.assertEqual(self.states(), {(self.carried.number, "1.4.x"): "done",
                                         (self.forgotten.number, "1.4.x"): "missing"})

    def assert_syncs(self, **options: Any) -> str:
        """Returns the log."""
        log = self.sync(**options).stderr
        self.assert_answer()
        self.assertIsNone(self.value("SELECT last_error FROM sync_status"))
        self.assertNotIn(("sync", None, None), self.open_alerts())
        return log

    def assert_fails(self, pattern: str, **options: Any) -> str:
        """The poll fails, and the log, the status and one alert say why. Returns the log."""
        log = self.sync(status=4, **options).stderr
        self.assertRegex(log, pattern)
        self.assertRegex(self.value("SELECT last_error FROM sync_status"), pattern)
        self.assertEqual(self.open_alerts().count(("sync", None, None)), 1)
        return log

    def gaps(self, pattern: str = "") -> list[float]:
        """The seconds between the matching requests."""
        times = [request.received_at for request in self.github.seen(pattern)]
        return [later - earlier for earlier, later in zip(times, times[1:])]
