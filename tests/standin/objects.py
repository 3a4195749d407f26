"""A repository whose commits are real git objects, so that it can be cloned and picked from.

An edit replaces the lines that it removes one by one, where they stand. Further lines follow the
last of those, or else go at the end.
"""
import hashlib
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from standin.clock import Clock
from standin.git import Change, Commit
from standin.patches import File, invent
from standin.repository import Repository

FOLDER, REGULAR, EXECUTABLE, LINK, SUBMODULE = "40000", "100644", "100755", "120000", "160000"

Entry = tuple[str, str]  # a mode and a hash


@dataclass(frozen=True)
class Special(File):
    """A file with another mode. The `content` of a submodule is its commit."""

    mode: str = REGULAR


@lru_cache(maxsize=64)
def _read(path: Path) -> bytes:
    return zlib.decompress(path.read_bytes()).partition(b"\0")[2]


def _edited(lines: list[str], file: File) -> tuple[list[str], tuple[str, ...]]:
    """The new lines, and those of `file.removed` that were there."""
    lines, place, removed, added = list(lines), len(lines), [], list(file.added)
    for line in file.removed:
        if line in lines:
            place = lines.index(line)
            removed.append(line)
            lines[place:place + 1], place, added = added[:1], place + len(added[:1]), added[1:]
    return [*lines[:place], *added, *lines[place:]], tuple(removed)


class GitRepository(Repository):
    def __init__(self, folder: Path, clock: Clock, repo_id: int, name: str,
                 default_branch: str) -> None:
        self.folder = folder
        self._trees: dict[str, str] = {}  # by commit
        self._folders: dict[str, dict[str, Entry]] = {}  # the latest few, by hash
        (folder / "refs").mkdir(parents=True)
        super().__init__(clock, repo_id, name, default_branch)

    def commit(self, change: Change, parents: Sequence[Commit], author: str | None = "dev1",
               date: int | None = None) -> Commit:
        tree = self._trees[parents[0].sha] if parents else None
        files = []
        invented = [invent((self.id, len(self.commits)))]
        for file in invented if change.files is None else change.files:
            tree, applied = self._apply(tree, file)
            files += [applied] if applied else []
        tree = tree or self._write("tree", b"")
        person = f"{author} <{author}@example.org> {date or self.clock.now} +0000"
        lines = [f"tree {tree}", *(f"parent {parent.sha}" for parent in parents),
                 f"author {person}", f"committer {person}", f"serial {len(self.commits)}",
                 "", change.message, ""]
        sha = self._write("commit", "\n".join(lines).encode())
        self._trees[sha] = tree
        return super().commit(Change(change.message, files, sha), parents, author, date)

    def write_refs(self) -> None:
        """Makes `folder` a git directory with the present refs."""
        refs = {f"heads/{name}": commit for name, commit in self.branches.items()}
        refs |= {f"tags/{name}": commit for name, commit in self.tags.items()}
        refs |= {f"pull/{number}/head": pull.tip for number, pull in self.pulls.items()}
        (self.folder / "HEAD").write_text(f"ref: refs/heads/{self.default_branch}\n")
        (self.folder / "packed-refs").write_text(
            "".join(f"{commit.sha} refs/{name}\n" for name, commit in refs.items()))

    def _path(self, sha: str) -> Path:
        return self.folder / "objects" / sha[:2] / sha[2:]

    def _write(self, kind: str, content: bytes) -> str:
        data = f"{kind} {len(content)}\0".encode() + content
        sha = hashlib.sha1(data).hexdigest()
        if not (path := self._path(sha)).exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(zlib.compress(data, 1))
        return sha

    def _entries(self, tree: str | None) -> dict[str, Entry]:
        if not tree or tree in self._folders:
            return dict(self._folders.get(tree or "", {}))
        entries, data, start = {}, _read(self._path(tree)), 0
        while start < len(data):
            end = data.index(b"\0", start)
            mode, name = data[start:end].decode().split(" ", 1)
            entries[name], start = (mode, data[end + 1:end + 21].hex()), end + 21
        return entries

    def _find(self, tree: str | None, path: str) -> Entry | None:
        name, _, rest = path.partition("/")
        entry = self._entries(tree).get(name)
        if entry and entry[0] == FOLDER:
            return self._find(entry[1], rest)
        return None if rest else entry

    def _put(self, tree: str | None, path: str, entry: Entry | None) -> str | None:
        """The tree with `entry` at `path`, or with nothing there; None if it is then empty."""
        name, _, rest = path.partition("/")
        entries = self._entries(tree)
        mode, inner = entries.pop(name, (FOLDER, None))
        if rest:
            inner = self._put(inner if mode == FOLDER else None, rest, entry)
            entry = (FOLDER, inner) if inner else None
        if entry:
            entries[name] = entry
        if not entries:
            return None
        order = sorted(entries, key=lambda each: each + "/" * (entries[each][0] == FOLDER))
        sha = self._write("tree", b"".join(
            f"{entries[each][0]} {each}\0".encode() + bytes.fromhex(entries[each][1])
            for each in order))
        self._folders[sha] = entries
        if len(self._folders) > 64:
            del self._folders[next(iter(self._folders))]
        return sha

    def _apply(self, tree: str | None, file: File) -> tuple[str | None, File | None]:
        """The new tree, and the file as the REST API is to show it."""
        old = self._find(tree, file.previous_path or file.path)
        is_text = old and old[0] != SUBMODULE and not file.content
        lines = _read(self._path(old[1])).decode(errors="replace").splitlines() if (
            old and is_text) else []
        if file.status == "removed":
            shown = replace(file, removed=tuple(lines))
            return (self._put(tree, file.path, None), shown) if old else (tree, None)
        if file.previous_path:
            tree = self._put(tree, file.previous_path, None)

        lines, removed = _edited(lines, file)
        mode = file.mode if isinstance(file, Special) else old[0] if old else REGULAR
        text = "".join(line + "\n" for line in lines)
        if file.content:
            text = file.content if mode == LINK else "\0" + file.content
        sha = file.content if mode == SUBMODULE else self._write("blob", text.encode())
        return (self._put(tree, file.path, (mode, sha)),
                replace(file, removed=removed, status=file.status if old else "added"))
