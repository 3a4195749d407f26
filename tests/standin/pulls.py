"""A pull request's life. Methods move `updated_at`; assigning to a field changes it silently."""
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, Self

from standin.git import Change, Commit
from standin.issues import Comment
from standin.patches import File, combine, digest

if TYPE_CHECKING:
    from standin.repository import Repository

Method = Literal["squash", "merge", "rebase"]


@dataclass(frozen=True)
class Event:
    name: str
    at: int
    label: str | None = None
    commit: Commit | None = None


@dataclass(eq=False)
class Pull:
    repo: "Repository" = field(repr=False)
    number: int
    title: str
    body: str | None
    author: str | None
    base: str
    head: str
    fork_point: Commit = field(repr=False)
    created_at: int
    updated_at: int
    milestone: str | None = None
    draft: bool = False
    locked: bool = False
    closed_at: int | None = None
    merged_at: int | None = None
    labels: list[str] = field(default_factory=list)
    assignees: list[str] = field(default_factory=list)
    commits: list[Commit] = field(default_factory=list, repr=False)  # on the head branch
    landed: list[Commit] = field(default_factory=list, repr=False)  # made on the base branch
    events: list[Event] = field(default_factory=list, repr=False)

    @property
    def url(self) -> str:
        return f"{self.repo.url}/pull/{self.number}"

    @property
    def tip(self) -> Commit:
        return self.commits[-1] if self.commits else self.fork_point

    @property
    def sha(self) -> str:
        """The last or only commit that the PR left on its base branch."""
        return self.landed[-1].sha

    @property
    def merge_commit_sha(self) -> str:
        """As GitHub gives it: before a merge, a trial commit that is on no branch."""
        return self.sha if self.merged_at else digest("trial", self.tip.sha)

    @property
    def files(self) -> list[File]:
        return combine(file for commit in self.commits for file in commit.files)

    @contextmanager
    def _update(self) -> Iterator[int]:
        with self.repo.clock.action() as now:
            self.updated_at = now
            yield now

    def edit(self, **fields: object) -> Self:
        """Sets fields such as title, body, base and milestone; with none, only bumps the PR."""
        with self._update():
            for name, value in fields.items():
                getattr(self, name)  # a misspelt field must not pass unnoticed
                setattr(self, name, value)
        return self

    def label(self, *names: str) -> Self:
        with self._update() as now:
            self.labels += names
            self.events += [Event("labeled", now, name) for name in names]
        return self

    def unlabel(self, name: str) -> Self:
        with self._update() as now:
            self.labels.remove(name)
            self.events.append(Event("unlabeled", now, name))
        return self

    def comment(self, body: str, *, association: str = "MEMBER",
                author: str | None = "") -> Comment:
        with self._update():
            return self.repo.comment(self.number, body, association=association, author=author)

    def push(self, message: str, files: Sequence[File] | None = None) -> Commit:
        with self._update():
            self.commits.append(self.repo.commit(Change(message, files), [self.tip], self.author))
            return self.tip

    def close(self) -> Self:
        with self._update() as now:
            self.closed_at = now
            self.events.append(Event("closed", now))
        return self

    def reopen(self) -> Self:
        with self._update() as now:
            self.closed_at = None
            self.events.append(Event("reopened", now))
        return self

    def merge(self, method: Method = "squash", *, message: str | None = None,
              shas: Sequence[str] = ()) -> Self:
        """Presses the merge button. `shas` are the hashes of the commits that this makes."""
        with self._update() as now:
            for index, change in enumerate(self._merge_changes(method, message)):
                self._land(Change(change.message, change.files, shas[index] if shas else None),
                           [self.tip] if method == "merge" else [])
            self.closed_at = self.merged_at = now
            self.events += [Event("merged", now, commit=self.landed[-1]), Event("closed", now)]
        return self

    def land_by_push(self, trailer: str = "PR-URL: {url}") -> Self:
        """Pushes the commits, each with `trailer`, and closes the PR unmerged."""
        with self.repo.clock.action():
            line = trailer.format(url=self.url, number=self.number)
            for commit in self.commits:
                self._land(Change(f"{commit.message}\n\n{line}", commit.files), [])
            return self.close()

    def _merge_changes(self, method: Method, message: str | None) -> list[Change]:
        if method == "rebase":
            return [Change(commit.message, commit.files) for commit in self.commits]
        if method == "merge":
            default = (f"Merge pull request #{self.number} from {self.author}/{self.head}"
                       f"\n\n{self.title}")
        elif len(self.commits) == 1:
            body = self.tip.message.removeprefix(self.tip.subject)
            default = f"{self.title} (#{self.number}){body}"
        else:
            bullets = "".join(f"\n\n* {commit.message}" for commit in self.commits)
            default = f"{self.title} (#{self.number}){bullets}"
        return [Change(message or default, self.files)]

    def _land(self, change: Change, other_parents: list[Commit]) -> None:
        branches = self.repo.branches
        branches[self.base] = self.repo.commit(change, [branches[self.base], *other_parents],
                                               self.author)
        self.landed.append(branches[self.base])
