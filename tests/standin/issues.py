"""What is written on GitHub itself: comments, issues and commit statuses."""
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    from standin.repository import Repository


@dataclass(eq=False)
class Comment:
    repo: "Repository" = field(repr=False)
    id: int
    number: int
    body: str
    author: str | None
    association: str
    created_at: int
    updated_at: int
    reactions: set[str] = field(default_factory=set)

    def edit(self, body: str) -> None:
        """Like GitHub, leaves the PR's `updated_at` alone."""
        with self.repo.clock.action() as now:
            self.body, self.updated_at = body, now

    def delete(self) -> None:
        with self.repo.clock.action():
            self.repo.comments.remove(self)


@dataclass(eq=False)
class Issue:
    repo: "Repository" = field(repr=False)
    number: int
    title: str
    body: str | None
    author: str | None
    created_at: int
    updated_at: int
    labels: list[str] = field(default_factory=list)
    milestone: str | None = None
    closed_at: int | None = None
    locked: bool = False
    state_reason: str | None = None

    @property
    def url(self) -> str:
        return f"{self.repo.url}/issues/{self.number}"

    def edit(self, **fields: object) -> Self:
        """Sets fields such as labels and milestone, and moves `updated_at`."""
        with self.repo.clock.action() as now:
            self.updated_at = now
            for name, value in fields.items():
                getattr(self, name)  # a misspelt field must not pass unnoticed
                setattr(self, name, value)
        return self

    def close(self) -> Self:
        return self.edit(closed_at=self.repo.clock.now)

    def delete(self) -> None:
        with self.repo.clock.action():
            del self.repo.issues[self.number]
            self.repo.deleted_issues.add(self.number)
            self.repo.comments = [each for each in self.repo.comments if each.number != self.number]


@dataclass(frozen=True)
class Status:
    sha: str
    context: str
    state: str
    description: str | None
    target_url: str | None
    author: str
    created_at: int
