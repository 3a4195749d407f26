"""A repository with two release branches that backportd publishes to."""
from e2e.base import EndToEnd
from standin import Pull
from standin.issues import Comment, Issue

OLD, NEW = "1.4.x", "1.5.x"


class Publishing(EndToEnd):
    def setUp(self) -> None:
        super().setUp()
        self.repo.branch(OLD)
        self.repo.branch(NEW)
        self.repo.roles["keeper"] = "write"

    def publish(self, *kinds: str, **keys: object) -> None:
        """Lists these under `publish`, and polls."""
        self.configure(grace="0s", repo={"publish": list(kinds), **keys})
        self.sync()

    def miss(self, title: str = "Close the socket", *branches: str) -> Pull:
        """A merged PR that `branches`, or the newer one, should have."""
        return self.repo.land(title, labels=[f"backport {name}" for name in branches or [NEW]])

    def say(self, thread: Pull | Issue, body: str, author: str = "keeper",
            association: str = "MEMBER") -> Comment:
        self.github.clock.advance(seconds=1)
        return self.repo.comment(thread.number, body, author=author, association=association)

    def comments(self, thread: Pull | Issue) -> list[Comment]:
        """Ours."""
        return [each for each in self.repo.comments
                if each.number == thread.number and each.author == self.github.login]

    def issues(self, branch: str = NEW) -> list[Issue]:
        return [each for each in self.repo.issues.values()
                if each.author == self.github.login and branch in each.title]

    def statuses(self, branch: str = NEW) -> list[str]:
        """Those on the branch's head, oldest first."""
        head = self.repo.branches[branch].sha
        return [each.state for each in self.repo.statuses
                if each.sha == head and each.context == f"backportd/{branch}"]

    def writes(self) -> list[str]:
        """Those that the last sync has tried."""
        return [f"{each.method} {each.path}" for each in self.github.requests
                if each.method != "GET"]

    def lose_the_database(self) -> None:
        for file in self.folder.glob("backports.db*"):
            file.unlink()

    def publish_alerts(self) -> list[str]:
        return [message for message, in self.query(
            "SELECT message FROM alerts WHERE kind = 'publish' AND resolved_at IS NULL")]
