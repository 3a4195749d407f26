"""Histories whose shape, rather than their length, tempts an analysis to quadratic work."""
from collections.abc import Callable, Iterator

from bench.history import History
from bench.measure import Row, meter, workspace

CHANGES = 4000


def cpu_of_first_sync(grow: Callable[[History, int], None], changes: int) -> float:
    with workspace() as place:
        history = History(place.github.create("acme/widgets"))
        grow(history, changes)
        place.configure(retire_after="1000d")
        usage = meter(place, place.command(["sync"]))
        history.verify(place)
        return usage.cpu


def run(scale: float) -> Iterator[Row]:
    changes = int(CHANGES * scale)
    for name, grow in (("half of them with no source", History.grow_apart),
                       ("merged up daily", History.grow_upwards)):
        small, large = (cpu_of_first_sync(grow, count) for count in (changes // 10, changes))
        yield Row(f"First sync of {changes:,} PRs, {name}: CPU", large, "s")
        yield Row("  CPU, against a tenth of the PRs", large / small, "x", 12)
