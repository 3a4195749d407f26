"""action.yml and the ready workflow, against the stand-in."""
import json
import re
import shutil
import subprocess
import unittest

from e2e.action_runner import Runner, read_yaml
from e2e.base import ROOT, TOKEN, EndToEnd
from e2e.publishing import NEW, Publishing
from standin import Reply
from standin.github import ACTIONS

WORKFLOW = ROOT / "config" / "examples" / "github-workflow.yml"


class Jobs(Publishing):
    def setUp(self):
        super().setUp()
        self.github.login = ACTIONS
        self.runner = Runner(self.folder, self.env, self.github.url, self.repo.name)
        [step] = read_yaml(WORKFLOW)["jobs"]["backportd"]["steps"]
        self.ready_config = step["with"]["config"].replace("${{ github.repository }}",
                                                           self.repo.name)

    def job(self, passed=True, **inputs):
        self.github.requests.clear()
        job = self.runner.run(**{"config": self.ready_config, **inputs})
        self.assertEqual(job.passed, passed, job.log)
        self.assertNotIn(TOKEN, job.log + job.summary)
        return job

    def test_the_ready_workflow_publishes_and_losing_the_cache_costs_only_requests(self):
        self.job()
        fix, waived = self.miss(), self.miss("Check the length")
        self.say(waived, f"/backportd waive {NEW} No")
        self.github.clock.advance(days=2)
        self.assertIn("Close the socket", self.job().summary)
        for _ in range(2):
            self.job()
        self.assertEqual(self.github.charged, 0)

        self.runner.cache.clear()
        self.job()
        self.assertEqual(self.writes(), [])
        self.repo.backport(fix, NEW)
        self.job()
        [comment], [issue] = self.comments(fix), self.issues()
        self.assertIn("Nothing is left", comment.body)
        self.assertEqual(("is ready" in issue.body, self.statuses()), (True, ["success"]))

    def test_with_no_config_it_only_reads(self):
        self.miss()
        self.assertIn("Close the socket", self.job(config="").summary)
        self.assertEqual(self.writes(), [])

    def test_the_gate_writes_nothing_and_knows_the_decisions(self):
        fix = self.miss()
        self.assertIn(f"{NEW} is not ready", self.job(passed=False, gate=NEW).summary)
        self.say(fix, f"/backportd waive {NEW} No")
        head = self.repo.branches[NEW].sha
        self.assertIn(f"{NEW} is ready", self.job(gate=NEW, gate_commit=head).summary)
        self.assertEqual((self.writes(), [key for key in self.runner.cache if "data" in key]),
                         ([], []))

    def test_the_gate_fails_for_another_commit_an_unknown_branch_and_a_failed_sync(self):
        self.assertIn("not the commit to release",
                      self.job(passed=False, gate=NEW, gate_commit=self.miss(
                          "Elsewhere", "1.4.x").sha).summary)
        self.assertIn("no release branch", self.job(passed=False, gate="$(touch ran) --help").log)
        self.assertFalse((self.folder / "ran").exists())
        self.job()
        self.github.intercept("/pulls$", Reply.error(401, "Bad credentials"))
        self.assertIn("The sync failed", self.job(passed=False, gate=NEW).summary)

    def test_a_sync_that_runs_out_of_time_leaves_its_progress_to_the_next(self):
        self.miss()
        self.github.hold("/pulls$")
        self.assertIn("stopped after 3s", self.job(passed=False, time_limit="3s").summary)
        self.assertTrue([key for key in self.runner.cache if "data" in key])
        self.job()
        self.assertEqual(self.statuses(), ["failure"])

    def test_a_bad_config_is_named(self):
        self.assertIn("graace", self.job(passed=False, config="graace: 1h").log)

    def test_no_title_is_a_command_to_the_runner(self):
        self.miss("##[add-mask]x ::error::y")
        self.github.clock.advance(days=2)
        first, *lines, last = self.job().log.splitlines()
        self.assertIn("##[add-mask]", "".join(lines))
        self.assertRegex(f"{first} {last}", r"^::stop-commands::(\w{64}) ::\1::$")


class Files(EndToEnd):
    def test_nothing_is_checked_out_and_no_expression_reaches_a_shell(self):
        steps = (read_yaml(ROOT / "action.yml")["runs"]["steps"]
                 + read_yaml(WORKFLOW)["jobs"]["backportd"]["steps"])
        self.assertNotIn("github.event", json.dumps(steps))
        for step in steps:
            self.assertNotIn("${{", step.get("run", ""))
            self.assertNotIn("checkout", step.get("uses", ""))

    @unittest.skipUnless(shutil.which("actionlint"), "needs actionlint")
    def test_actionlint_passes_both(self):
        """It reads an action's inputs through a workflow that uses it, and its steps only as a
        workflow's own."""
        action = read_yaml(ROOT / "action.yml")
        inputs = {name: {"type": "string"} for name in action["inputs"]}
        workflows = self.folder / ".github" / "workflows"
        workflows.mkdir(parents=True)
        (self.folder / ".git").mkdir()
        shutil.copy(ROOT / "action.yml", self.folder)
        (workflows / "ready.yml").write_text(
            re.sub(r"uses: OWNER/\S+", "uses: ./", WORKFLOW.read_text()))
        (workflows / "steps.yml").write_text(json.dumps(
            {"on": {"workflow_call": {"inputs": inputs}},
             "jobs": {"steps": {"runs-on": "ubuntu-latest", "steps": action["runs"]["steps"]}}},
            indent=1))
        result = subprocess.run(["actionlint", WORKFLOW, *workflows.iterdir()], cwd=self.folder,
                                env=self.env, capture_output=True, text=True)
        self.assertEqual((result.returncode, result.stdout + result.stderr), (0, ""))
