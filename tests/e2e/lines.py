"""A repository with two release lines, for the tests of policy."""
from e2e.base import EndToEnd
from standin import Pull

OLD, NEW = "1.4.x", "1.10.x"


class TwoLines(EndToEnd):
    def setUp(self) -> None:
        super().setUp()
        self.repo.branch(OLD)
        self.repo.push("main", "Start on 1.10")
        self.repo.branch(NEW)

    def land_wanted(self, title: str = "Fix the overflow", branch: str = NEW) -> Pull:
        return self.repo.land(title, labels=[f"backport {branch}"])

    def configure_branch(self, **keys: object) -> None:
        """Gives the older line these keys, and leaves the others to convention."""
        older: dict[str, object] = {"name": OLD, **keys}
        self.configure(repo={"branches": [older, {"name": "1.*"}]})

    def sync_later(self, days: float = 0, hours: float = 0) -> str:
        """Moves GitHub's clock, polls, and gives the log."""
        self.github.clock.advance(days=days, hours=hours)
        return self.sync().stderr

    def assert_states(self, *rows: tuple[Pull, str, str]) -> None:
        """These are all the rows that there are."""
        self.assertEqual(self.states(), {(pr.number, branch): state for pr, branch, state in rows})

    def assert_alerts(self, *alerts: tuple[str, Pull, str]) -> None:
        """These are all the alerts that are open."""
        self.assertCountEqual(self.open_alerts(),
                              [(kind, pr.number, branch) for kind, pr, branch in alerts])

    def resolutions(self) -> list[tuple[str, str | None]]:
        return [(kind, resolution) for kind, resolution
                in self.query("SELECT kind, resolution FROM alerts ORDER BY id")]
