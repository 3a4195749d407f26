"""Just enough of GitHub's runner to follow action.yml: scripts and the cache."""
import re
import shutil
import subprocess
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from e2e.action_expressions import evaluate, expand
from e2e.program import BACKPORTD, DEADLINE, LOOPBACK, ROOT, TOKEN

# The others may not save in the default branch's scope.
SAVING_EVENTS = {"push", "schedule", "workflow_dispatch", "repository_dispatch", "delete",
                 "registry_package", "page_build"}


def read_yaml(path: Path) -> Any:
    return yaml.load(path.read_text("utf-8"), yaml.BaseLoader)


@dataclass
class Job:
    passed: bool
    log: str
    summary: str
    warnings: list[str]


class Runner:
    """Keeps only the cache from one job to the next."""

    def __init__(self, folder: Path, env: Mapping[str, str], api_url: str, repo: str) -> None:
        assert LOOPBACK.search(api_url)
        self.folder = folder
        self.env = {**env, "GITHUB_API_URL": api_url, "GITHUB_REPOSITORY": repo,
                    "GITHUB_ACTION_PATH": str(ROOT)}
        del self.env["GH_TOKEN"]
        self.cache: dict[tuple[str, str], Path] = {}  # by branch and key, the oldest first
        self.action = read_yaml(ROOT / "action.yml")
        self._jobs = 0
        self._context: dict[str, str] = {}

    def _expand(self, text: str) -> str:
        return expand(text, self._context)

    def _holds(self, condition: str, passed: bool) -> bool:
        return (passed or "always()" in condition) and bool(evaluate(condition, self._context))

    def _use_cache(self, step: Mapping[str, Any], job: Job) -> dict[str, str]:
        assert re.fullmatch(r"actions/cache/\w+@[0-9a-f]{40}", step["uses"]), "it is not pinned"
        options = {name: self._expand(value) for name, value in step["with"].items()}
        path, key = Path(options["path"]), options["key"]
        branch = self._context["github.ref_name"]
        if step["uses"].startswith("actions/cache/save@"):
            if branch == "main" and self._context["github.event_name"] not in SAVING_EVENTS:
                job.warnings.append("cache write denied")
                return {}
            assert (branch, key) not in self.cache, "an entry of the cache cannot be replaced"
            self.cache[branch, key] = Path(tempfile.mkdtemp(dir=self.folder), "entry")
            subprocess.run(["cp", "-a", path, self.cache[branch, key]], check=True)
            return {}
        found = [each for scope in ("main", branch) for each in self.cache
                 if each[0] == scope and each[1].startswith(options.get("restore-keys", key))]
        if found:
            path.parent.mkdir(exist_ok=True)
            subprocess.run(["cp", "-a", self.cache[found[-1]], path], check=True)
        return {"cache-hit": str(any(each[1] == key for each in found)).lower(),
                "cache-primary-key": key}

    def run(self, event: str, branch: str, inputs: Mapping[str, str]) -> Job:
        self._jobs += 1
        temp = self.folder / "runner temp"
        shutil.rmtree(temp, ignore_errors=True)
        temp.mkdir()
        output, summary = temp / "output", temp / "summary"
        summary.touch()
        env = {**self.env, "RUNNER_TEMP": str(temp), "GITHUB_OUTPUT": str(output),
               "GITHUB_STEP_SUMMARY": str(summary), "GITHUB_EVENT_NAME": event,
               "GITHUB_REF": f"refs/heads/{branch}"}
        self._context = {"github.token": TOKEN, "github.run_id": str(self._jobs),
                         "github.run_attempt": "1", "github.event_name": event,
                         "github.ref_name": branch,
                         "github.event.repository.default_branch": "main"}
        assert inputs.keys() <= self.action["inputs"].keys(), inputs
        for name, declared in self.action["inputs"].items():
            self._context[f"inputs.{name}"] = inputs.get(name, self._expand(declared["default"]))

        job = Job(True, "", "", [])
        for step in self.action["runs"]["steps"]:
            if self._holds(step.get("if", "'yes'"), job.passed):
                output.write_text("")
                outputs = (self._use_cache(step, job) if "uses" in step
                           else self._run(step, env, job))
                name = f"steps.{step.get('id')}"
                self._context[f"{name}.outcome"] = "success" if job.passed else "failure"
                self._context |= {f"{name}.outputs.{key}": value for key, value in outputs.items()}
        job.summary = summary.read_text("utf-8")
        return job

    def _run(self, step: Mapping[str, Any], env: dict[str, str], job: Job) -> dict[str, str]:
        env = env | {name: self._expand(value) for name, value in step.get("env", {}).items()}
        if "install.sh" in step["run"]:
            # The binary under test stands in for a build, and a test installs no package.
            Path(env["PROGRAM"]).parent.mkdir(parents=True, exist_ok=True)
            if not Path(env["PROGRAM"]).exists():
                Path(env["PROGRAM"]).symlink_to(BACKPORTD)
            return {}
        result = subprocess.run(["bash", "-eo", "pipefail", "-c", step["run"]], env=env,
                                cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                                stdin=subprocess.DEVNULL, encoding="utf-8", timeout=DEADLINE)
        job.log += result.stdout
        job.passed &= result.returncode == 0
        lines = Path(env["GITHUB_OUTPUT"]).read_text().splitlines()
        return {line.partition("=")[0]: line.partition("=")[2] for line in lines}
