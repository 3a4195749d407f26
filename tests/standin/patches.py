"""What a commit does to files. There are no trees, so any patch applies anywhere."""
import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace


def digest(*parts: object) -> str:
    return hashlib.sha1(repr(parts).encode()).hexdigest()


@dataclass(frozen=True)
class File:
    """One file of a patch. Where it is not `visible`, GitHub counts its lines and shows none."""

    path: str
    added: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()
    status: str = "modified"
    previous_path: str | None = None
    visible: bool = True
    content: str = ""  # tells one version of a binary file from another

    @property
    def blob(self) -> str:
        return digest(self.content, self.added, self.removed)

    @property
    def diff(self) -> str | None:
        if not self.visible or not (self.added or self.removed):
            return None
        lines = ["-" + line for line in self.removed] + ["+" + line for line in self.added]
        if self.status not in ("added", "removed"):
            lines = [" {", *lines, " }"]
        old = len(lines) - len(self.added)
        new = len(lines) - len(self.removed)
        return "\n".join([f"@@ -{min(old, 1)},{old} +{min(new, 1)},{new} @@", *lines])


Lines = str | Sequence[str]


def _lines(lines: Lines) -> tuple[str, ...]:
    return tuple(lines.splitlines() if isinstance(lines, str) else lines)


def edit(path: str, add: Lines = (), remove: Lines = (), *, visible: bool = True) -> File:
    return File(path, _lines(add), _lines(remove), visible=visible)


def create(path: str, lines: Lines) -> File:
    return File(path, added=_lines(lines), status="added")


def delete(path: str, lines: Lines) -> File:
    return File(path, removed=_lines(lines), status="removed")


def rename(old: str, new: str, add: Lines = (), remove: Lines = ()) -> File:
    return File(new, _lines(add), _lines(remove), "renamed", old)


def binary(path: str, content: str) -> File:
    return File(path, content=content)


def invent(topic: object, path: str | None = None, lines: int = 6) -> File:
    """An edit whose lines belong to `topic` alone: the same topic gives the same lines."""
    def statement(index: int) -> str:
        word = digest(topic, index)
        return f"    size_t n_{word[:8]} = measure_{word[8:16]}(buffer, {index});"

    return edit(path or f"src/part_{digest(topic)[:8]}.c",
                add=[statement(index) for index in range(lines)], remove=[statement(-1)])


def inverse(files: Iterable[File]) -> list[File]:
    """The patch that reverts `files`."""
    opposite = {"added": "removed", "removed": "added"}
    return [replace(file, path=file.previous_path or file.path,
                    previous_path=file.previous_path and file.path,
                    added=file.removed, removed=file.added,
                    status=opposite.get(file.status, file.status),
                    content=file.content and "before " + file.content)
            for file in files]


def _without(lines: tuple[str, ...], undone: tuple[str, ...]) -> tuple[str, ...]:
    gone = set(undone)
    return tuple(line for line in lines if line not in gone)


def combine(files: Iterable[File]) -> list[File]:
    """The net effect of successive changes: a line that came and went is in neither side."""
    by_path: dict[str, File] = {}
    for later in files:
        first = by_path.pop(later.previous_path or later.path, None)
        if first is None:
            by_path[later.path] = later
            continue
        both = replace(
            later,
            added=_without(first.added, later.removed) + _without(later.added, first.removed),
            removed=_without(first.removed, later.added) + _without(later.removed, first.added),
            status=later.status if first.status == "modified" else first.status,
            previous_path=first.previous_path or later.previous_path,
            visible=first.visible and later.visible)
        if both.added or both.removed or both.content or both.previous_path:
            by_path[both.path] = both
    return list(by_path.values())
