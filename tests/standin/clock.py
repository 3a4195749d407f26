"""GitHub's time, which has nothing to do with this machine's."""
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta


def iso(seconds: int) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(seconds))


def from_iso(text: str) -> int:
    return int(datetime.fromisoformat(text).timestamp())


class Clock:
    """Stands still, but for `step` seconds at each action on a repository."""

    def __init__(self) -> None:
        self.step = 60
        self.lock = threading.RLock()
        self._time = from_iso("2025-03-03T09:00:00Z")
        self._running_since: float | None = None

    @property
    def now(self) -> int:
        if self._running_since is None:
            return self._time
        return self._time + int(time.monotonic() - self._running_since)

    def advance(self, *, days: float = 0, hours: float = 0, seconds: float = 0) -> None:
        with self.lock:
            self._time += int(timedelta(days=days, hours=hours, seconds=seconds).total_seconds())

    def run(self) -> None:
        """Lets real time count too, for a client that waits for a moment that we named."""
        if self._running_since is None:
            self._running_since = time.monotonic()

    @contextmanager
    def action(self) -> Iterator[int]:
        """Gives the time of a change, which no reply sees half made."""
        with self.lock:
            self._time += self.step
            yield self.now
