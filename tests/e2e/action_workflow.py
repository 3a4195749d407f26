"""What GitHub does with an event in a public repository: triggers, `if` and concurrency groups."""
from dataclasses import dataclass, field
from typing import Any

from e2e.action_expressions import evaluate, expand
from e2e.action_runner import Job, Runner


@dataclass(eq=False)
class Run:
    context: dict[str, str]
    state: str = "waiting"  # or refused, skipped, cancelled, running, done
    job: Job | None = None
    groups: list[str] = field(default_factory=list)  # those that it has joined


class Workflow:
    """It has one job of one step. A job that has started is run by finish()."""

    def __init__(self, file: Any, runner: Runner) -> None:
        self.file, self.runner = file, runner
        [self.job] = file["jobs"].values()
        self.runs: list[Run] = []
        self._groups: dict[str, list[Run]] = {}  # the one that holds each, and the one that waits

    def fire(self, event: str, branch: str = "main", comment: str = "") -> Run | None:
        if event not in self.file["on"] or (
                event == "push" and branch not in self.file["on"][event]["branches"]):
            return None
        return self._start(event, branch, {"github.event.comment.body": comment})

    def call(self, event: str, branch: str, gate: str) -> Run:
        """All calls have one run_id, as those of a matrix do."""
        assert "workflow_call" in self.file["on"]
        return self._start(event, branch, {"inputs.gate": gate, "github.run_id": "0"})

    def finish(self) -> None:
        while run := next((each for each in self.runs if each.state == "running"), None):
            [step] = self.job["steps"]
            inputs = {name: expand(value, run.context) for name, value in step["with"].items()}
            run.job = self.runner.run(run.context["github.event_name"],
                                      run.context["github.ref_name"], inputs)
            self._end(run, "done")

    def _start(self, event: str, branch: str, context: dict[str, str]) -> Run:
        run = Run({"github.event_name": event, "github.ref_name": branch,
                   "github.repository": self.runner.env["GITHUB_REPOSITORY"],
                   "github.run_id": str(len(self.runs) + 1), **context})
        self.runs.append(run)
        if event == "pull_request_target":
            run.state = "refused"
        else:
            self._advance(run)
        return run

    def _advance(self, run: Run) -> None:
        """The workflow's group comes before the job's `if`, and the job's group after it."""
        if self._holds_group(run, self.file):
            if not evaluate(self.job["if"], run.context):
                self._end(run, "skipped")
            elif self._holds_group(run, self.job):
                run.state = "running"

    def _holds_group(self, run: Run, level: Any) -> bool:
        if "concurrency" not in level:
            return True
        assert list(level["concurrency"]) == ["group"]
        name = expand(level["concurrency"]["group"], run.context).lower()
        group = self._groups.setdefault(name, [])
        if run not in group:
            run.groups.append(name)
            group.append(run)
            if len(group) > 2:
                self._end(group[1], "cancelled")
        return group[0] is run

    def _end(self, run: Run, state: str) -> None:
        run.state = state
        for group in [self._groups[name] for name in reversed(run.groups)]:
            was_holder = group[0] is run
            group.remove(run)
            if was_holder and group:
                self._advance(group[0])
