"""A folder with a config and a database, in which backportd runs against a stand-in."""
import json
import sqlite3
import subprocess
from collections.abc import Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from e2e.program import (BACKPORTD, DEADLINE, Daemon, check_soundness, clean_environment,
                         require_loopback)
from standin import GitHub

Result = subprocess.CompletedProcess[str]
Overrides = Mapping[str, str | None]


def _merged(values: Mapping[str, Any], overrides: Mapping[str, Any] | None) -> dict[str, Any]:
    """An override of None removes its key."""
    both = {**values, **(overrides or {})}
    return {key: value for key, value in both.items() if value is not None}


class Workspace:
    def settle(self, folder: Path, github: GitHub) -> None:
        self.folder = folder
        self.github = github
        self.config = folder / "backportd.yaml"
        self.database = folder / "backports.db"
        self.env = clean_environment(folder)
        self.daemons: list[Daemon] = []

    def configure(self, *, repo: Mapping[str, object] | None = None,
                  github: Mapping[str, object] | None = None, **keys: object) -> None:
        """Writes the whole config anew. `repo` goes into each repository's entry.

        A key that is None is left out. JSON is YAML, so no quoting is needed.
        """
        config = _merged(
            {"database": self.database, "poll_interval": "1s",
             "github": _merged({"api_url": self.github.url}, github),
             "repos": [_merged({"name": each.name}, repo) for each in self.github.repos]}, keys)
        self.config.write_text(json.dumps(config, indent=2, ensure_ascii=False, default=str),
                               "utf-8")

    def command(self, arguments: Sequence[object], config: bool = True) -> list[str]:
        """The command line, with --config unless it has --config, --database or --api-url."""
        words = [str(argument) for argument in arguments]
        sources = ("--config", "--database", "--api-url")
        if config and words and not any(word.startswith(sources) for word in words):
            if not self.config.exists():
                self.configure()
            words[1:1] = ["--config", str(self.config)]
        require_loopback(words, self.folder)
        return [str(BACKPORTD), *words]

    def backportd(self, *arguments: object, status: int | None = 0, config: bool = True,
                  env: Overrides | None = None, **options: Any) -> Result:
        """Runs a command, which must exit with `status`, unless that is None."""
        options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE,
                   "stderr": subprocess.PIPE, "cwd": self.folder, "timeout": DEADLINE, **options}
        result: Result = subprocess.run(
            self.command(arguments, config), env=_merged(self.env, env),
            encoding="utf-8", errors="surrogateescape", **options)
        check_soundness(result.returncode, result.stderr or "")
        if status is not None and result.returncode != status:
            raise AssertionError(f"backportd {' '.join(result.args[1:])} exited with "
                                 f"{result.returncode}, not {status}:\n"
                                 f"{result.stdout}{result.stderr}")
        return result

    def sync(self, *arguments: object, **options: Any) -> Result:
        """One poll. Afterwards `github.requests` holds the requests of this poll alone."""
        self.github.requests.clear()
        return self.backportd("sync", *arguments, **options)

    def listing(self, *arguments: object, **options: Any) -> Any:
        """What a command prints with --format json, parsed."""
        return json.loads(self.backportd(*arguments, "--format", "json", **options).stdout)

    def start(self, *arguments: object, config: bool = True, env: Overrides | None = None,
              **options: Any) -> Daemon:
        """Starts a command, by default `run`, in the background."""
        self.daemons.append(Daemon(self.command(arguments or ["run"], config), self.folder,
                                   _merged(self.env, env), **options))
        return self.daemons[-1]

    def connect(self) -> sqlite3.Connection:
        return sqlite3.connect(self.database.as_uri() + "?mode=ro", uri=True, timeout=DEADLINE)

    def tamper(self, sql: str) -> None:
        with closing(sqlite3.connect(self.database, timeout=DEADLINE)) as connection, connection:
            connection.execute(sql)

    def query(self, sql: str, *parameters: object) -> list[tuple[Any, ...]]:
        with closing(self.connect()) as connection:
            return connection.execute(sql, parameters).fetchall()

    def rows(self, sql: str, *parameters: object) -> list[dict[str, Any]]:
        with closing(self.connect()) as connection:
            connection.row_factory = sqlite3.Row
            return [dict(row) for row in connection.execute(sql, parameters)]

    def value(self, sql: str, *parameters: object) -> Any:
        """The first column of the first row, or None."""
        rows = self.query(sql, *parameters)
        return rows[0][0] if rows else None

    def synced(self) -> bool:
        """Whether each repository has had a complete poll. It may be asked before any has begun."""
        try:
            return bool(self.value("SELECT min(complete AND last_success_at IS NOT NULL) "
                                   "FROM sync_status WHERE tracked"))
        except sqlite3.OperationalError:
            return False
