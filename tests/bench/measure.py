"""What the benchmarks share: a place to run in, a meter and the rows of the table."""
import resource
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from e2e.workspace import Workspace
from standin import GitHub

MIB = 1024 * 1024
MEMORY_BAR = 64
PATIENCE = 1800.0


@dataclass
class Row:
    measure: str
    value: float
    unit: str = ""
    bar: float | None = None  # the most that is acceptable

    @property
    def missed(self) -> bool:
        return self.bar is not None and self.value > self.bar

    def __str__(self) -> str:
        value = f"{self.value:.0f}" if self.value >= 100 else f"{self.value:.3g}"
        bar = "" if self.bar is None else f"{self.bar:g} {self.unit}"
        return line(self.measure, f"{value} {self.unit}", bar) + " MISSED" * self.missed


def line(measure: str, result: str, bar: str) -> str:
    return f"| {measure:<68} | {result:<10} | {bar:<8} |"


@dataclass
class Usage:
    cpu: float  # seconds, user and system
    memory: float  # MiB, the resident peak


@contextmanager
def workspace() -> Iterator[Workspace]:
    with tempfile.TemporaryDirectory(prefix="backportd-bench-") as folder, GitHub() as github:
        github.full_size = True
        github.rate_limit = None  # or the benchmarks would measure waiting for it
        place = Workspace()
        place.settle(Path(folder), github)
        try:
            yield place
        finally:
            for daemon in place.daemons:
                daemon.stop()


def _cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def meter(place: Workspace, command: Sequence[str | Path], stdin: str = "") -> Usage:
    """time(1) stands between, as a child of this large process would inherit its peak memory."""
    place.github.requests.clear()
    before = _cpu_of_children()
    result = subprocess.run(["time", "--format=%M", *command], env=place.env, input=stdin,
                            capture_output=True, text=True, timeout=PATIENCE)
    if result.returncode:
        raise SystemExit(f"{command} failed:\n{result.stderr}")
    return Usage(_cpu_of_children() - before, int(result.stderr.split()[-1]) / 1024)


def fetched_urls(place: Workspace) -> str:
    """What the command that was last metered has read, as baseline.c takes it."""
    return "\n".join(place.github.url + request.target for request in place.github.requests
                     if request.status == 200)
