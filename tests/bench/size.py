"""One repository, and one of ten times its size: a first sync, and the polls after it."""
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from bench.history import History
from bench.measure import MEMORY_BAR, MIB, Row, Usage, fetched_urls, meter, workspace
from e2e.workspace import Workspace

PULLS = 20_000


@dataclass
class FirstSync:
    history: History
    usage: Usage
    urls: str


def first_sync(place: Workspace, pulls: int) -> FirstSync:
    history = History(place.github.create("acme/widgets"))
    history.grow(pulls)
    place.configure(retire_after="1000d")
    usage = meter(place, place.command(["sync"]))
    history.verify(place)
    return FirstSync(history, usage, fetched_urls(place))


def typical_cpu(place: Workspace, command: str) -> float:
    return median(meter(place, place.command([command])).cpu for _ in range(5))


def run(scale: float, baseline: Path) -> Iterator[Row]:
    pulls = int(PULLS * scale)
    with workspace() as place:
        small = first_sync(place, pulls // 10)
        yield Row(f"First sync of {pulls // 10:,} PRs: requests", place.github.charged)
        yield Row("  CPU", small.usage.cpu, "s")

    with workspace() as place:
        github = place.github
        large = first_sync(place, pulls)
        cpu = large.usage.cpu
        yield Row(f"First sync of {pulls:,} PRs: requests", github.charged)
        yield Row("  CPU", cpu, "s")
        yield Row("  CPU, against a tenth of the PRs", cpu / small.usage.cpu, "x", 12)
        yield Row("  CPU, against fetching and parsing the same replies",
                  cpu / meter(place, [baseline], large.urls).cpu, "x", 2)
        yield Row("  peak memory", large.usage.memory, "MiB", MEMORY_BAR)
        yield Row("  database", place.database.stat().st_size / MIB, "MiB")

        place.sync()
        yield Row("A poll with nothing new: requests sent", len(github.requests), bar=6)
        yield Row("  requests charged", github.charged, bar=0)
        yield Row("  CPU, of the first sync's", 100 * typical_cpu(place, "sync") / cpu, "%", 1)
        yield Row("`backportd missing`: CPU, of the first sync's",
                  100 * typical_cpu(place, "missing") / cpu, "%", 1)

        fix = large.history.request()
        place.sync()
        fix.repo.backport(fix, large.history.branch)
        usage = meter(place, place.command(["sync"]))
        yield Row("A poll after one backport: requests charged", github.charged, bar=8)
        yield Row("  CPU, of the first sync's", 100 * usage.cpu / cpu, "%", 5)

        waive = ["waive", str(large.history.forgotten[-1].number), large.history.branch,
                 "--reason", "Not needed"]
        yield Row("`backportd waive`: CPU, of the first sync's",
                  100 * meter(place, place.command(waive)).cpu / cpu, "%", 1)
        unlink = ["unlink", str(fix.number), large.history.branch]
        yield Row("`backportd unlink`: CPU, of the first sync's",
                  100 * meter(place, place.command(unlink)).cpu / cpu, "%")
