"""action.yml and the ready workflow, against the stand-in."""
import json
import re
import shutil
import subprocess
import unittest

from e2e.action_runner import Runner, read_yaml
from e2e.action_workflow import Workflow
from e2e.base import ROOT, TOKEN, EndToEnd
from e2e.publishing import NEW, OLD, Publishing
from standin import Reply
from standin.github import ACTIONS
from standin.messages import RateLimit

WORKFLOW = ROOT / "config" / "examples" / "github-workflow.yml"


def documented_gate():
    return re.search(r"(?s)```yaml\n(on:.*?)```", (ROOT / "docs" / "github.md").read_text())[1]


class InActions(Publishing):
    def setUp(self):
        super().setUp()
        self.github.login = ACTIONS
        self.runner = Runner(self.folder, self.env, self.github.url, self.repo.name)
        [step] = read_yaml(WORKFLOW)["jobs"]["backportd"]["steps"]
        self.ready_config = step["with"]["config"].replace("${{ github.repository }}",
                                                           self.repo.name)

    def job(self, passed=True, event="workflow_dispatch", branch="main", **inputs):
        """An input's dashes are written as underscores."""
        self.github.requests.clear()
        inputs = {name.replace("_", "-"): value for name, value in inputs.items()}
        job = self.runner.run(event, branch, {"config": self.ready_config, **inputs})
        self.assertEqual((job.passed, job.warnings), (passed, []), job.log)
        self.assertNotIn(TOKEN, job.log + job.summary)
        return job

    def entries(self):
        return sum("data" in key for _, key in self.runner.cache)


class Jobs(InActions):
    def test_the_ready_workflow_publishes_and_losing_the_cache_costs_only_requests(self):
        self.job()
        fix, waived = self.miss(), self.miss("Check the length")
        self.say(waived, f"/backportd waive {NEW} No")
        self.github.clock.advance(days=2)
        self.assertIn("Close the socket", self.job().summary)
        self.job()
        self.assertEqual(self.writes(), [])
        self.assertLessEqual(self.github.charged, 4)  # the lists that our own posts have changed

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
        self.assertEqual((self.writes(), self.entries()), ([], 0))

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
        self.assertEqual(self.entries(), 1)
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


class Cache(InActions):
    def test_a_quiet_day_adds_two_entries_and_news_adds_one_at_once(self):
        self.miss()
        self.github.clock.advance(days=2)
        self.job(event="schedule")
        for _ in range(8):
            self.github.clock.advance(hours=3)
            self.repo.land("Tidy up")
            self.job(event="schedule")
        self.assertEqual(self.entries(), 1 + 2)
        self.miss("Check the length")
        self.job(event="push")
        self.assertEqual(self.entries(), 4)

    def test_a_failure_that_lasts_adds_one_entry_for_its_alert(self):
        self.job()
        self.github.intercept("", Reply.error(401, "Bad credentials"))
        for _ in range(3):
            self.github.clock.advance(hours=1)
            self.job(passed=False)
        self.assertEqual(self.entries(), 2)

    def test_a_comments_run_saves_nothing_and_the_next_posts_nothing_twice(self):
        fix = self.miss()
        self.job()
        waiver, mistake = (self.say(fix, f"/backportd {words}")
                           for words in (f"waive {NEW} No", "hello"))
        self.job(event="issue_comment")
        self.assertEqual((waiver.reactions, mistake.reactions, self.entries()),
                         ({"+1"}, {"confused"}, 1))
        self.job(event="schedule")
        self.assertEqual((len(self.comments(fix)), self.statuses(), self.entries()),
                         (1, ["failure", "success"], 2))

    def test_a_run_on_another_branch_leaves_nothing_that_would_hide_newer_entries(self):
        self.job(branch=NEW)
        self.assertEqual(self.runner.cache, {})


class Quota(InActions):
    def setUp(self):
        super().setUp()
        for number in range(60):
            self.repo.backport(self.miss(f"Fix {number}"), NEW)
        self.renew()

    def renew(self):
        self.github.clock.advance(hours=1)
        self.github.rate_limit = RateLimit(50, 0, self.github.clock.now + 3600)

    def test_a_first_sync_stops_at_once_and_later_runs_complete_it(self):
        summary = self.job(passed=False, event="schedule").summary
        self.assertRegex(summary, r"(?s)quota.*\d\d:\d\d.*is kept")
        self.assertLessEqual(self.github.charged, 45)
        for _ in range(8):
            self.renew()
            if self.runner.run("schedule", "main", {"config": self.ready_config}).passed:
                break
        self.assertEqual(self.statuses(), ["success"])

    def test_a_gate_on_a_cold_cache_says_what_to_do(self):
        summary = self.job(passed=False, event="push", branch=NEW, gate=NEW).summary
        self.assertIn("Start the backportd workflow on the default branch", summary)

    def test_a_comment_leaves_the_quota_to_the_first_sync(self):
        for _ in range(2):
            self.assertIn("No first sync is complete", self.job(event="issue_comment").summary)
            self.assertEqual(self.github.requests, [])
            self.job(passed=False, event="schedule")
            self.renew()


class Events(InActions):
    COMMAND = f"/backportd waive {NEW} No"

    def setUp(self):
        super().setUp()
        self.workflow = Workflow(read_yaml(WORKFLOW), self.runner)
        self.fire = self.workflow.fire

    def states_of_runs(self):
        return [run.state for run in self.workflow.runs]

    def test_each_trigger_runs_and_passes_without_a_warning(self):
        for event in self.workflow.file["on"].keys() - {"workflow_call"}:
            run = self.fire(event, comment=self.COMMAND)
            self.workflow.finish()
            self.assertEqual(run.state, "done", event)
            self.assertEqual((run.job.passed, run.job.warnings), (True, []), event)

    def test_a_merge_is_seen_at_once_and_a_push_elsewhere_starts_nothing(self):
        self.miss()
        self.assertIsNone(self.fire("push", OLD))
        self.fire("push")
        self.workflow.finish()
        self.assertEqual((self.statuses(), self.entries()), (["failure"], 1))

    def test_no_comment_cancels_the_run_that_saves_and_one_job_writes_at_a_time(self):
        self.fire("workflow_dispatch")
        self.fire("schedule")
        for comment in (self.COMMAND, self.COMMAND, self.COMMAND, "Thanks"):
            self.fire("issue_comment", comment=comment)
        self.assertEqual(self.states_of_runs(),
                         ["running", "waiting", "waiting", "cancelled", "waiting", "skipped"])
        self.workflow.finish()
        self.assertEqual(self.states_of_runs(),
                         ["done", "done", "done", "cancelled", "done", "skipped"])

    def test_nor_does_one_while_a_commands_job_is_running(self):
        self.fire("issue_comment", comment=self.COMMAND)
        self.fire("schedule")
        self.fire("issue_comment", comment=self.COMMAND)
        self.workflow.finish()
        self.assertEqual(self.states_of_runs(), ["done"] * 3)

    def test_what_we_post_with_a_personal_token_starts_no_job(self):
        self.github.login = "keeper"
        self.job()
        fix = self.miss()
        self.say(fix, "/backportd hello", author="stranger", association="NONE")
        self.github.clock.advance(days=2)
        self.job()
        self.assertIn("/backportd", "".join(each.body for each in self.comments(fix)))
        for comment in self.comments(fix):
            self.fire("issue_comment", comment=comment.body)
        self.assertIsNone(self.fire("issues"))
        self.assertEqual(self.states_of_runs(), ["skipped"] * 2)

    def test_no_gate_waits_or_is_skipped(self):
        self.fire("schedule")
        for event, gate in (("push", OLD), ("push", NEW), ("issue_comment", "main")):
            self.workflow.call(event, NEW, gate)
        self.assertEqual(self.states_of_runs(), ["running"] * 4)


class Files(EndToEnd):
    def test_the_documented_gate_reads_the_workflow_from_the_default_branch(self):
        self.assertEqual(re.findall(r" uses: (\S+)", documented_gate()),
                         ["OWNER/REPO/.github/workflows/backportd.yml@main"])

    def test_nothing_is_checked_out_and_no_expression_reaches_a_shell(self):
        steps = (read_yaml(ROOT / "action.yml")["runs"]["steps"]
                 + read_yaml(WORKFLOW)["jobs"]["backportd"]["steps"])
        self.assertEqual(re.findall(r"github\.event\S*", json.dumps(steps)),
                         ["github.event.repository.default_branch"])
        for step in steps:
            self.assertNotIn("${{", step.get("run", ""))
            self.assertNotIn("checkout", step.get("uses", ""))

    @unittest.skipUnless(shutil.which("actionlint"), "needs actionlint")
    def test_actionlint_passes_each(self):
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
        (workflows / "release.yml").write_text(
            re.sub(r"uses: OWNER/\S+", "uses: ./.github/workflows/ready.yml", documented_gate()))
        (workflows / "steps.yml").write_text(json.dumps(
            {"on": {"workflow_call": {"inputs": inputs}},
             "jobs": {"steps": {"runs-on": "ubuntu-latest", "steps": action["runs"]["steps"]}}},
            indent=1))
        result = subprocess.run(["actionlint", WORKFLOW, *workflows.iterdir()], cwd=self.folder,
                                env=self.env, capture_output=True, text=True)
        self.assertEqual((result.returncode, result.stdout + result.stderr), (0, ""))
