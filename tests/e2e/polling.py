"""What the tests of polling, the daemon and the machine share."""
from typing import Any

from e2e.base import EndToEnd
from standin import Pull

LINE = "1.4.x"
REQUEST = f"backport {LINE}"


class Polling(EndToEnd):
    """Starts with one release branch, and with alerts that open at once."""

    def setUp(self) -> None:
        super().setUp()
        self.repo.branch(LINE)
        self.configure()

    def configure(self, **keys: Any) -> None:
        keys.setdefault("grace", "0s")
        super().configure(**keys)

    def wanted(self, title: str = "Fix the overflow") -> Pull:
        return self.repo.land(title, labels=[REQUEST])

    def chores(self, count: int) -> list[Pull]:
        return [self.repo.land(f"Chore {index}") for index in range(count)]

    def pages(self, pattern: str) -> list[int]:
        """The page numbers that were asked of one list."""
        return [int(request.query.get("page", 1)) for request in self.github.seen(pattern)]

    def assert_idle_poll_is_free(self) -> None:
        self.sync()
        self.assertEqual({request.status for request in self.github.requests}, {304})
        self.assertLessEqual(len(self.github.requests), 6)

    def assert_same_as_a_fresh_sync(self) -> None:
        sql = "SELECT pr, branch, state, backport_pr, backport_sha FROM backports ORDER BY 1, 2"
        self.assertEqual(self.query("PRAGMA integrity_check"), [("ok",)])
        found = self.query(sql)
        self.database = self.folder / "fresh.db"
        self.sync("--config", self.config, "--database", self.database)
        self.assertTrue(found)
        self.assertEqual(found, self.query(sql))
