"""The commit graph."""
import heapq
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from standin.patches import File


@dataclass(frozen=True)
class Change:
    """A commit yet to be made. Its files and its hash are invented unless given."""

    message: str
    files: Sequence[File] | None = None
    sha: str | None = None


@dataclass(eq=False)
class Commit:
    sha: str
    message: str
    parents: tuple["Commit", ...] = field(repr=False)
    files: list[File] = field(repr=False)
    author: str | None
    date: int
    serial: int  # greater than that of each ancestor, whatever the dates say

    @property
    def subject(self) -> str:
        return self.message.partition("\n")[0]


@lru_cache(maxsize=32)
def log(head: Commit) -> tuple[Commit, ...]:
    """`head` and its ancestors, in the order of `git log`."""
    found = []
    seen = {head}
    frontier = [(-head.date, -head.serial, head)]
    while frontier:
        commit = heapq.heappop(frontier)[2]
        found.append(commit)
        for parent in commit.parents:
            if parent not in seen:
                seen.add(parent)
                heapq.heappush(frontier, (-parent.date, -parent.serial, parent))
    return tuple(found)


def ahead(base: Commit, head: Commit) -> list[Commit]:
    """The commits of `git log base..head`, oldest first."""
    shared = set(log(base))
    return [commit for commit in reversed(log(head)) if commit not in shared]


def merge_base(one: Commit, other: Commit) -> Commit | None:
    shared = set(log(one)) & set(log(other))
    return max(shared, key=lambda commit: commit.serial) if shared else None
