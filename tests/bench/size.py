"""One repository, and one of ten times its size: a first sync, and the polls after it."""
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from bench.history import History
from bench.measure import MEMORY_BAR, MIB, Row, Usage, fetched_urls, meter, workspace
from e2e.workspace import Workspace

PULLS = 20_000
REPEATS = 5
BACKLOG = 2500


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


def typical_cpu(place: Workspace, command: str, news: Callable[[], object] = lambda: None) -> float:
    """The median of several runs, each after `news`."""
    def once() -> float:
        news()
        return meter(place, place.command([command])).cpu

    return median(once() for _ in range(REPEATS))


def polls(place: Workspace, history: History, first: float) -> Iterator[Row]:
    github, repo = place.github, history.repo
    place.sync()
    yield Row("A poll with nothing new: requests sent", len(github.requests), bar=6)
    yield Row("  requests charged", github.charged, bar=0)
    yield Row("  CPU, of the first sync's", 100 * typical_cpu(place, "sync") / first, "%", 1)

    def backport() -> None:
        fix = history.request()
        place.sync()
        repo.backport(fix, history.branch)

    cpu = typical_cpu(place, "sync", backport)
    yield Row("A poll after one backport: requests charged", github.charged, bar=8)
    yield Row("  CPU, of the first sync's", 100 * cpu / first, "%", 4)


def polls_of_no_matter(place: Workspace, history: History) -> Iterator[Row]:
    repo = history.repo

    def our_comment() -> None:
        history.request()
        place.sync()
        if repo.comments[-1].author != place.github.login:
            raise SystemExit("nothing was posted")

    place.configure(retire_after="1000d", grace="0s", repo={"publish": ["comment"]})
    place.sync()
    # The last two change a page of 100 PRs, and parsing that is two idle polls' work.
    for name, news, bar in (
            ("a topic branch", lambda: repo.branch(f"fix-{1000 + len(repo.branches)}"), 2),
            ("an unrelated open PR", lambda: repo.open("Try something"), 4),
            ("our own comment", our_comment, 4)):
        yield Row(f"A poll after {name}: CPU, against an idle one",
                  typical_cpu(place, "sync", news) / typical_cpu(place, "sync"), "x", bar)


def commands(place: Workspace, history: History, first: float, backlog: int) -> Iterator[Row]:
    def cpu_of(command: str, pulls: str, *options: str) -> float:
        return meter(place, place.command([command, pulls, history.branch, *options])).cpu

    def numbers(state: str, count: int) -> str:
        rows = place.query("SELECT pr FROM backports WHERE branch = ? AND state = ? AND pr "
                           "ORDER BY pr DESC LIMIT ?", history.branch, state, count)
        if len(rows) < count:
            raise SystemExit(f"only {len(rows)} rows are {state}")
        return ",".join(str(pr) for pr, in rows)

    reason = ["--reason", "Not needed"]
    yield Row("`backportd missing`: CPU, of the first sync's",
              100 * typical_cpu(place, "missing") / first, "%", 1)
    yield Row("`backportd waive`: CPU, of the first sync's",
              100 * cpu_of("waive", numbers("missing", 1), *reason) / first, "%", 1)
    yield Row("`backportd unlink`: CPU, of the first sync's",
              100 * cpu_of("unlink", numbers("done", 1)) / first, "%", 2)
    place.configure(retire_after="1000d",
                    repo={"branches": [{"name": history.branch, "everything": True}]})
    meter(place, place.command(["sync"]))
    yield Row(f"`backportd waive` of {backlog:,} rows: CPU",
              cpu_of("waive", numbers("missing", backlog), *reason), "s", 1)


def run(scale: float, baseline: Path) -> Iterator[Row]:
    pulls = int(PULLS * scale)
    with workspace() as place:
        small = first_sync(place, pulls // 10)
        yield Row(f"First sync of {pulls // 10:,} PRs: requests", place.github.charged)
        yield Row("  CPU", small.usage.cpu, "s")

    with workspace() as place:
        large = first_sync(place, pulls)
        cpu = large.usage.cpu
        yield Row(f"First sync of {pulls:,} PRs: requests", place.github.charged)
        yield Row("  CPU", cpu, "s")
        yield Row("  CPU, against a tenth of the PRs", cpu / small.usage.cpu, "x", 12)
        yield Row("  CPU, against fetching and parsing the same replies",
                  cpu / meter(place, [baseline], large.urls).cpu, "x", 2)
        yield Row("  peak memory", large.usage.memory, "MiB", MEMORY_BAR)
        yield Row("  database", place.database.stat().st_size / MIB, "MiB")
        yield from polls(place, large.history, cpu)
        yield from polls_of_no_matter(place, large.history)
        yield from commands(place, large.history, cpu, int(BACKLOG * scale))
