"""Many repositories in one daemon: its pace when idle, and its resources over many polls."""
import re
import time
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from bench.history import YEARS, History
from bench.measure import MEMORY_BAR, MIB, PATIENCE, Row, workspace
from e2e.program import Daemon
from e2e.workspace import Workspace
from standin import Request
from standin.messages import RateLimit

REPOSITORIES = 1000
POPULAR = 10  # one in so many gains stars all the time
FLEET_MEMORY_BAR = 128
PULLS_EACH = 60
NEWCOMER_PULLS = 10_000
NEWCOMER_LATENCY = 0.1  # seconds for each reply, so that its import outlasts a round of polls
ROUNDS = 50
SOAKED = 40  # repositories
SECONDARY_LIMIT = 900  # GitHub's, in requests a minute
UNPACED = 100_000  # polls a minute


def populate(place: Workspace, count: float) -> list[History]:
    histories = [History(place.github.create(f"acme/part{index}"))
                 for index in range(max(int(count), 2))]
    start = place.github.clock.now
    for history in histories:
        place.github.clock.advance(seconds=start - place.github.clock.now)
        history.grow(PULLS_EACH)
    place.github.clock.advance(days=1)
    return histories


def wait_for_imports(place: Workspace, daemon: Daemon) -> None:
    daemon.wait_until(lambda: place.synced() and place.value("SELECT count(*) FROM sync_status")
                      == len(place.github.repos), "the imports", PATIENCE)


def memory(daemon: Daemon, field: str) -> float:
    status = Path(f"/proc/{daemon.pid}/status").read_text()
    return int(re.findall(rf"{field}:\s*(\d+) kB", status)[0]) / 1024


def poll_times(requests: list[Request]) -> dict[str, list[float]]:
    """When each of the small repositories was asked for its first page of issues."""
    times = defaultdict(list)
    for request in requests:
        if match := re.fullmatch(r"/repos/(acme/part\d+)/issues", request.path):
            times[match[1]].append(request.received_at)
    return times


def wait_for_rounds(place: Workspace, daemon: Daemon, repositories: int, rounds: int) -> None:
    start = len(place.github.requests)

    def done() -> bool:
        for repo in place.github.repos[::POPULAR]:
            repo.stars += 1
        time.sleep(0.5)  # counting must not keep the stand-in from answering
        times = poll_times(place.github.requests[start:])
        return sum(len(each) >= rounds for each in times.values()) == repositories

    daemon.wait_until(done, f"{rounds} rounds of polls", PATIENCE)


def longest_interval(requests: list[Request]) -> float:
    return max(later - earlier for times in poll_times(requests).values()
               for earlier, later in pairwise(times))


def busiest_minute(requests: list[Request]) -> int:
    times = sorted(request.received_at for request in requests)
    return max(bisect_left(times, start + 60) - index for index, start in enumerate(times))


def run_fleet(scale: float) -> Iterator[Row]:
    with workspace() as place:
        github = place.github
        newcomer = github.create("acme/newcomer")
        History(newcomer).grow(int(NEWCOMER_PULLS * scale))
        github.repos.remove(newcomer)
        newcomer.id -= 1
        github.clock.advance(days=-YEARS * 365)
        count = len(populate(place, REPOSITORIES * scale))
        place.configure(repos=[{"name": "acme/*"}], polls_per_minute=UNPACED, poll_interval="1h")
        daemon = place.start()
        wait_for_imports(place, daemon)

        # Half an hour on, when the whole polls begin to fall due.
        place.tamper("UPDATE repo SET quiet_until = "
                     "unixepoch() + quiet_until - last_success_at - 1800")
        github.clock.run()
        github.rate_limit = RateLimit()
        place.configure(repos=[{"name": "acme/*"}], poll_interval=f"{max(round(60 * scale), 1)}s")
        github.requests.clear()
        daemon.reload()
        wait_for_rounds(place, daemon, count, 2)
        idle_interval = longest_interval(github.requests)
        hours = (github.requests[-1].received_at - github.requests[0].received_at) / 3600
        yield Row(f"{count:,} repositories, a tenth gaining stars: requests charged an hour",
                  github.charged / hours, bar=github.rate_limit.limit)
        yield Row("  requests in the busiest minute", busiest_minute(github.requests),
                  bar=SECONDARY_LIMIT)
        yield Row("  longest time between two polls of one", idle_interval, "s", 300)

        github.intercept(f"^/(repos/{newcomer.name}|repositories/{newcomer.id})",
                         lambda _: time.sleep(NEWCOMER_LATENCY))
        github.repos.append(newcomer)
        daemon.reload()
        wait_for_imports(place, daemon)
        wait_for_rounds(place, daemon, count, 1)
        yield Row(f"  the same while another imports {len(newcomer.pulls):,} PRs, against idle",
                  longest_interval(github.requests) / idle_interval, "x", 1.1)
        yield Row("  peak memory, imports included", memory(daemon, "VmHWM"), "MiB",
                  FLEET_MEMORY_BAR)


@dataclass
class Resources:
    memory: float
    descriptors: int
    wal: float


def change_each(place: Workspace, daemon: Daemon, histories: list[History]) -> Resources:
    """Backports a new fix in each repository, and waits until all are seen to be done."""
    def done() -> int:
        return int(place.value("SELECT count(*) FROM verdict WHERE state = 'done'"))

    expected = done() + len(histories)
    place.github.requests.clear()
    for history in histories:
        with place.github.lock:
            history.repo.backport(history.request(), history.branch)
    daemon.wait_until(lambda: done() == expected, "a round of backports", PATIENCE)
    return Resources(memory(daemon, "VmRSS"), len(list(Path(f"/proc/{daemon.pid}/fd").iterdir())),
                     Path(f"{place.database}-wal").stat().st_size / MIB)


def run_soak(scale: float) -> Iterator[Row]:
    with workspace() as place:
        place.github.full_size = False  # the number of polls matters here, and not their bytes
        histories = populate(place, SOAKED * scale)
        place.configure(polls_per_minute=UNPACED)
        daemon = place.start()
        wait_for_imports(place, daemon)
        rounds = [change_each(place, daemon, histories) for _ in range(ROUNDS)]

    early, late = rounds[:ROUNDS // 5], rounds[-ROUNDS // 5:]
    yield Row(f"{ROUNDS * len(histories):,} polls with changes: memory at the end",
              rounds[-1].memory, "MiB", MEMORY_BAR)
    for name, bar in (("memory", 1.1), ("descriptors", 1), ("wal", 1.25)):
        first, last = (max(getattr(each, name) for each in part) for part in (early, late))
        yield Row(f"  {name.replace('wal', 'WAL')}, the last fifth's peak against the first's",
                  last / first, "x", bar)
