"""The history behind the sample databases in tests/formats/."""
from pathlib import Path
from typing import Any

from e2e.workspace import Workspace
from standin import Change, Repository, invent

SAMPLES = Path(__file__).resolve().parent.parent / "formats"


def invent_repository(work: Workspace) -> Repository:
    """Stored samples are polled against this, so it may only grow at its end."""
    repo = work.github.create("acme/samples")
    repo.branch("1.4.x")
    for title in ("Declared", "By content", "Waived", "Linked", "Missing"):
        repo.land(title, labels=["backport 1.4.x"], commits=[Change(title, [invent(title)])])
    repo.backport(repo.pulls[1], "1.4.x")
    repo.tag("v1.4.1", "1.4.x")
    repo.push("1.4.x", "Update", repo.pulls[2].files)
    repo.land("Rewrite", base="1.4.x")
    repo.push("1.4.x", "Bump the version")
    repo.land("Asked for in a comment").comment("/backport to 1.4.x")
    repo.advise("GHSA-2345-6789-cfgh", ("< 1.4.1", "1.4.1"), description="Fixed in #1.")
    work.github.clock.advance(days=2)
    work.configure(repos=[{"name": repo.name}])
    return repo


def build_history(work: Workspace) -> None:
    invent_repository(work)
    work.sync()
    work.backportd("waive", 3, "1.4.x", "--reason", "not needed", env={"SUDO_USER": "dev1"})
    work.backportd("link", 4, "1.4.x", "--to", 7, env={"SUDO_USER": "dev1"})
    work.sync()


def read_views(work: Workspace) -> dict[str, list[dict[str, Any]]]:
    names = work.query("SELECT name FROM sqlite_schema WHERE type = 'view' ORDER BY name")
    return {name: work.rows(f"SELECT * FROM {name}") for name, in names}
