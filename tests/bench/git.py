"""A plan beside git's own picks, and a first sync with a mirror beside one without."""
import subprocess
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median

from bench.history import History
from bench.measure import MIB, Row, Usage, meter, workspace
from e2e.real_git import IDENTITY, LINE, WANTED, field, widen
from e2e.workspace import Workspace
from standin import create

PICKS = 40
FILES, LINES = 600, 400  # of the project that is picked from
PULLS = 5000


def _seconds(place: Workspace, command: Sequence[str | Path], folder: Path) -> float:
    start = time.monotonic()
    subprocess.run(command, cwd=folder, env=place.env | IDENTITY, check=True, capture_output=True)
    return time.monotonic() - start


def run_plan() -> Iterator[Row]:
    """Each pick edits three files that the branch has edited too, so each takes a real merge."""
    paths = [f"src/area{index % 20}/part{index}.c" for index in range(FILES)]
    with workspace() as place:
        repo = place.github.create_git("acme/widgets", place.folder / "origin.git")
        repo.push("main", "Add the sources", [
            create(path, [f"/* {path} */", *map(field, range(LINES))]) for path in paths])
        repo.branch(LINE)
        repo.push(LINE, "Harden", [widen(LINES - 1, path=path) for path in paths])
        fixes = [repo.land(f"Fix {index}", labels=WANTED,
                           files=[widen(4 * index, path=path) for path in paths[2 * index:][:3]])
                 for index in range(PICKS)]
        place.sync()
        repo.write_refs()
        clone = place.folder / "clone"
        _seconds(place, ["git", "clone", "--branch", LINE, repo.folder.as_uri(), clone],
                 place.folder)
        if [step["result"] for step in place.listing("plan", LINE, cwd=clone)] != ["clean"] * PICKS:
            raise SystemExit("a fast wrong answer is no result: not every pick is clean")

        ours, gits = [], []
        for _ in range(5):
            ours.append(_seconds(place, place.command(["plan", LINE]), clone))
            gits.append(sum(_seconds(place, ["git", "cherry-pick", "-x", fix.sha], clone)
                            for fix in fixes))
            _seconds(place, ["git", "reset", "--hard", f"origin/{LINE}"], clone)
    yield Row(f"A plan of {PICKS} picks: time", median(ours), "s")
    yield Row("  the same with `git cherry-pick` in a work tree", median(gits), "s")
    yield Row("  against git", median(ours) / median(gits), "x", 0.33)


def _first_syncs(pulls: int) -> Iterator[tuple[bool, int, Usage, float]]:
    """Without a mirror and with one: the requests charged, the usage and the mirror's MiB."""
    with workspace() as place:
        history = History(place.github.create_git("acme/widgets", place.folder / "origin.git"))
        history.grow(pulls)
        for mirror in False, True:
            place.database = place.folder / f"{mirror}.db"
            place.configure(retire_after="1000d", repo={"mirror": mirror})
            usage = meter(place, place.command(["sync"]))
            missing = place.query(
                "SELECT pr, applies IS NOT NULL FROM missing_backports ORDER BY pr")
            if missing != [(pull.number, mirror) for pull in history.forgotten]:
                raise SystemExit(f"a fast wrong answer is no result: {missing} are missing")
            size = place.value("SELECT mirror_size FROM sync_status") or 0
            yield mirror, place.github.charged, usage, size / MIB


def run_mirror(scale: float) -> Iterator[Row]:
    for pulls in int(PULLS * scale) // 10, int(PULLS * scale):
        for mirror, requests, usage, size in _first_syncs(pulls):
            how = "with a mirror" if mirror else "without a mirror"
            yield Row(f"First sync of {pulls:,} PRs in real git, {how}: requests", requests)
            yield Row("  CPU", usage.cpu, "s")
            yield Row("  peak memory", usage.memory, "MiB")
            if mirror:
                yield Row("  the mirror", size, "MiB")
