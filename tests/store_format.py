#!/usr/bin/env python3
"""Stores a sample database of the current format in tests/formats/, for later releases to open."""
import json
import tempfile
from contextlib import closing
from pathlib import Path

from e2e.formats import SAMPLES, build_history, read_views
from e2e.workspace import Workspace
from standin import GitHub


def store(work: Workspace) -> None:
    build_history(work)
    version = work.value("PRAGMA user_version")
    with closing(work.connect()) as database, open(SAMPLES / f"{version}.sql", "x") as dump:
        for pragma in ("application_id", "user_version"):
            print(f"PRAGMA {pragma} = {work.value(f'PRAGMA {pragma}')};", file=dump)
        print(*database.iterdump(), sep="\n", file=dump)
    views = (f"{json.dumps(name)}: {json.dumps(rows)}" for name, rows in read_views(work).items())
    (SAMPLES / f"{version}.json").write_text("{" + ",\n".join(views) + "}\n")


def main() -> None:
    github = GitHub()
    with tempfile.TemporaryDirectory() as folder:
        work = Workspace()
        work.settle(Path(folder), github)
        try:
            store(work)
        finally:
            github.stop()


if __name__ == "__main__":
    main()
