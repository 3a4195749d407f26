"""The binary under test: its environment, one run of it, and the daemon."""
import os
import re
import signal
import subprocess
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

Value = TypeVar("Value")

ROOT = Path(__file__).resolve().parents[2]
BACKPORTD = Path(os.environ.get("BACKPORTD", ROOT / "build" / "backportd")).resolve()
TOKEN = "invented-token-for-the-stand-in"
DEADLINE = 120.0  # only a broken run waits this long, so it suits the slowest machine

SANITIZER_STATUS = 99
SANITIZER_REPORT = re.compile(r"==\d+==\s*ERROR: |: runtime error: ")
CRASHES = {-signal.SIGSEGV, -signal.SIGABRT, -signal.SIGBUS, -signal.SIGILL, -signal.SIGTRAP,
           -signal.SIGFPE}
LOOPBACK = re.compile(r"127\.0\.0\.1|localhost|\[::1\]", re.IGNORECASE)


def clean_environment(home: Path) -> dict[str, str]:
    """Made from nothing, so that no real token, proxy or journal reaches the program."""
    return {
        "PATH": os.environ.get("PATH", os.defpath), "HOME": str(home), "USER": "dev1",
        "LANG": "C.UTF-8", "GH_TOKEN": TOKEN,
        "G_SLICE": "always-malloc", "G_DEBUG": "fatal-criticals",
        "ASAN_OPTIONS": f"exitcode={SANITIZER_STATUS}",
        "UBSAN_OPTIONS": f"exitcode={SANITIZER_STATUS}:halt_on_error=1:print_stacktrace=1"}


def require_loopback(arguments: Sequence[str], folder: Path) -> None:
    """Refuses a `run` or a `sync` that would fall back on the real GitHub."""
    line = " ".join(arguments)
    if not {"run", "sync"} & set(arguments) or "--help" in arguments or LOOPBACK.search(line):
        return
    if config := re.search(r"--config[\0=]([^\0]+)", "\0".join(arguments)):
        path = folder / config[1]
        text = path.read_text(errors="replace") if path.is_file() else ""
        names_a_repository = "repos" in text or any(
            re.fullmatch(r"[\w-]+/[\w.-]+", word) for word in arguments if word != config[1])
        if LOOPBACK.search(text) or not names_a_repository:
            return
    raise AssertionError(f"`backportd {line}` has no api_url on loopback")


def check_soundness(status: int | None, log: str) -> None:
    if status == SANITIZER_STATUS or status in CRASHES or SANITIZER_REPORT.search(log):
        raise AssertionError(f"backportd crashed or upset a sanitizer (status {status}):\n{log}")


def wait_until(condition: Callable[[], Value], what: str = "a condition",
               timeout: float = DEADLINE) -> Value:
    """Returns the first true result of `condition`."""
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"waited {timeout:g} s for {what}")
        time.sleep(0.02)
    return result


class Daemon:
    """A backportd in the background. `log` is all that it has written so far."""

    def __init__(self, command: Sequence[str], folder: Path, env: Mapping[str, str],
                 **options: Any) -> None:
        self.log = ""
        self.process = subprocess.Popen(
            command, cwd=folder, env=env, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT, encoding="utf-8", errors="replace", **options)
        self.pid = self.process.pid
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self) -> None:
        assert self.process.stdout
        with self.process.stdout as lines:
            for line in lines:
                self.log += line

    @property
    def running(self) -> bool:
        return self.process.poll() is None

    def lines(self, pattern: str = "") -> list[str]:
        return [line for line in self.log.splitlines() if re.search(pattern, line)]

    def wait_until(self, condition: Callable[[], Value], what: str = "a condition",
                   timeout: float = DEADLINE) -> Value:
        """Like wait_until(), but gives up as soon as the daemon has ended, and shows its log."""
        def check() -> Value:
            ended = not self._reader.is_alive()
            result = condition()
            if ended and not result:
                raise AssertionError(f"ended with status {self.process.wait()} before {what}")
            return result

        try:
            return wait_until(check, what, timeout)
        except AssertionError as error:
            raise AssertionError(f"{error}; the log:\n{self.log}") from None

    def wait_for_log(self, pattern: str, count: int = 1) -> str:
        """Returns the `count`th line that matches."""
        return self.wait_until(lambda: self.lines(pattern)[count - 1:], f"/{pattern}/")[0]

    def send(self, number: int) -> None:
        self.process.send_signal(number)

    def reload(self) -> None:
        self.send(signal.SIGHUP)

    def wait(self) -> int:
        try:
            status = self.process.wait(DEADLINE)
        except subprocess.TimeoutExpired:
            self.process.kill()
            self.process.wait()
            raise AssertionError(f"backportd did not end; the log:\n{self.log}") from None
        self._reader.join()
        check_soundness(status, self.log)
        return status

    def stop(self, number: int = signal.SIGTERM) -> int:
        self.send(number)
        return self.wait()

    def kill(self) -> int:
        return self.stop(signal.SIGKILL)
