"""The base of the tests that need the files themselves: plans, and the mirror."""
import subprocess
from pathlib import Path
from typing import Any

from e2e.base import EndToEnd
from standin import File, create, edit

LINE = "1.4.x"
WANTED = [f"backport {LINE}"]
CODEC = "src/codec.c"
IDENTITY = {"GIT_CONFIG_NOSYSTEM": "1", "GIT_EDITOR": "true",
            "GIT_AUTHOR_NAME": "dev1", "GIT_AUTHOR_EMAIL": "dev1@example.org",
            "GIT_COMMITTER_NAME": "dev1", "GIT_COMMITTER_EMAIL": "dev1@example.org"}


def field(number: int, width: str = "u8") -> str:
    return f"    frame->field_{number} = read_{width}(input, offset_of_field_{number});"


def widen(number: int, old: str = "u8", new: str = "u16", path: str = CODEC) -> File:
    """An edit of one line of the codec."""
    return edit(path, add=[field(number, new)], remove=[field(number, old)])


class RealGit(EndToEnd):
    """`repo` is real git. LINE has been cut, with a file of 60 lines that widen() edits."""

    def setUp(self) -> None:
        super().setUp()
        self.github.repos.clear()
        self.origin = self.folder / "origin.git"
        self.repo = self.real = self.github.create_git("acme/widgets", self.origin)
        self.repo.push("main", "Add the codec", [create(CODEC, [field(n) for n in range(60)])])
        self.repo.branch(LINE)

    def git(self, *words: object, cwd: Path | None = None, check: bool = True) -> str:
        result = subprocess.run(["git", *map(str, words)], cwd=cwd or self.folder / "clone",
                                env=self.env | IDENTITY, capture_output=True, text=True)
        self.assertFalse(check and result.returncode, result.stderr)
        return result.stdout.strip()

    def clone(self, *options: str) -> Path:
        """The folder `clone`, on LINE."""
        self.real.write_refs()
        self.git("clone", "--branch", LINE, "--upload-pack",
                 "git -c uploadpack.allowFilter upload-pack", *options, self.origin.as_uri(),
                 "clone", cwd=self.folder)
        return self.folder / "clone"

    def plan(self, *arguments: object, **options: Any) -> list[tuple[Any, ...]]:
        """Each step's PR and result, and for a prerequisite who needs it."""
        self.steps = self.listing("plan", LINE, *arguments, **options)
        return [(step["pr"], step["result"], *[step["needed_by"]] * (step["role"] != "wanted"))
                for step in self.steps]

    @property
    def mirror(self) -> Path:
        return self.folder / "backports.db-mirrors" / "1.git"
