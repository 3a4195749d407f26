"""Draws the report of an invented repository, as in docs/report.png. Usage: screenshot.py FILE"""
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from e2e.browser import Browser
from e2e.workspace import Workspace
from standin import GitHub, Repository

DAYS = 42
LINES = ["1.3.x", "1.4.x", "1.5.x"]
# A fix, the day of its merge, and the day of its backport to each line. 0: never; None: not asked.
FIXES: list[tuple[str, int, list[int | None]]] = [
    ("Fix an overflow in the header parser", 2, [9, 5, 3]),
    ("Keep the cache's lock while evicting", 4, [None, 16, 11]),
    ("Accept an empty proxy setting", 7, [21, 13, 12]),
    ("Stop leaking the resolver's thread", 15, [27, 29, 18]),
    ("Close the socket when a handshake fails", 19, [0, 0, 26]),
    ("Honour the timeout after a redirect", 23, [None, 36, 30]),
    ("Reject negative lengths", 32, [38, 35, 34]),
    ("Check folded headers too", 37, [None, 0, 40]),
]


def write_history(repo: Repository) -> None:
    repo.clock.advance(seconds=time.time() - repo.clock.now, days=-DAYS, hours=-1)
    for line in LINES:
        repo.land(f"Add the option --since-{line}")
        repo.branch(line)
    pulls = {}
    for today in range(DAYS):
        for index, (title, merged, backported) in enumerate(FIXES):
            days = {line: day for line, day in zip(LINES, backported) if day is not None}
            if today == merged:
                pulls[title] = repo.land(title, author=f"dev{index % 3 + 1}",
                                         labels=[f"backport {line}" for line in days])
            for line in (line for line, day in days.items() if day and day == today):
                repo.backport(pulls[title], line)
        if today % 3 == 0:
            repo.land(f"Add the option number {today}", author=f"dev{today % 2 + 1}")
        repo.clock.advance(days=1)
    repo.land("Fix a data race in the connection pool", author="dev2", labels=["bug"])
    repo.tag("v1.5.1", "1.5.x")
    repo.open_backport(pulls["Check folded headers too"], "1.4.x")


def main(picture: Path) -> None:
    with tempfile.TemporaryDirectory() as folder, GitHub() as github:
        place = Workspace()
        place.settle(Path(folder), github)
        write_history(github.create("acme/widgets"))
        place.configure(report_file="report.html")
        place.sync()
        with closing(Browser(place.folder / "profile")) as browser:
            browser.open((place.folder / "report.html").as_uri(), width=1160, height=1000)
            picture.write_bytes(browser.screenshot())


if __name__ == "__main__":
    main(Path(sys.argv[1]))
