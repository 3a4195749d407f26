"""The metrics, the example rules over them, and the files that are written after a poll."""
import json
import os
import re
import shutil
import subprocess
import time
import unittest

from e2e.base import ROOT, EndToEnd
from standin import Reply

RULES = ROOT / "systemd" / "examples" / "prometheus-rules.yaml"
REPO = 'repo="acme/widgets"'
BRANCH = f'{REPO},branch="1.4.x"'
needs_promtool = unittest.skipUnless(shutil.which("promtool"), "promtool is not installed")


def samples(text):
    lines = [line.rpartition(" ") for line in text.splitlines() if not line.startswith("#")]
    return {series.removeprefix("backportd_"): int(value) for series, _, value in lines}


class OneMiss(EndToEnd):
    def setUp(self):
        super().setUp()
        self.repo.branch("1.4.x")
        self.repo.backport(self.repo.land("Fix the overflow", labels=["backport 1.4.x"]), "1.4.x")
        self.missing = self.repo.land("Close the socket", labels=["backport 1.4.x"])
        self.github.clock.advance(days=3)

    def metrics(self):
        return samples(self.backportd("metrics").stdout)


class Metrics(OneMiss):
    def promtool(self, *arguments, **options):
        result = subprocess.run(["promtool", *arguments], capture_output=True, text=True, **options)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)

    def test_values(self):
        started = int(time.time())
        self.sync()
        found = self.metrics()
        expected = {
            f'backports{{{BRANCH},state="done"}}': 1,
            f'backports{{{BRANCH},state="missing"}}': 1,
            f'backports{{{BRANCH},state="pending"}}': 0,
            f"blocking_backports{{{BRANCH}}}": 1,
            f"oldest_missing_age_seconds{{{BRANCH}}}": 3 * 86400,
            f"unlinked_changes{{{BRANCH}}}": 0,
            f'open_alerts{{{REPO},kind="missing"}}': 1,
            f"sync_complete{{{REPO}}}": 1,
            f"sync_failing{{{REPO}}}": 0,
            f"github_requests_limit{{{REPO}}}": 5000,
            f"github_requests_remaining{{{REPO}}}": 5000 - self.github.rate_limit.used}
        self.assertEqual({series: found.get(series) for series in expected}, expected)
        self.assertGreaterEqual(found[f"last_success_timestamp_seconds{{{REPO}}}"], started)

    def test_commits_with_no_pr_merges_to_make_and_loose_requests_are_counted(self):
        self.repo.push("main", "Bound the header\n\nBackport-to: 1.4.x")
        self.repo.open("Still in review", labels=["backport 1.4.x"])
        self.repo.branch("1.5.x")
        for index in range(3):
            if index:
                self.repo.merge_branch("1.5.x", into="main")
            self.repo.land(f"Mend part {index}", base="1.5.x")
        self.sync()
        found = self.metrics()
        expected = {
            f"blocking_backports{{{BRANCH}}}": 2,
            f"blocking_commits{{{BRANCH}}}": 1,
            f"conflicting_backports{{{BRANCH}}}": 0,
            f'blocking_backports{{{REPO},branch="main"}}': 1,
            f'unmerged_changes{{{REPO},branch="main",merge_from="1.5.x"}}': 1,
            f'loose_requests{{{REPO},kind="unmerged"}}': 1,
            f'loose_requests{{{REPO},kind="stray"}}': 0}
        self.assertEqual({series: found.get(series) for series in expected}, expected)

    def test_a_series_falls_to_zero_and_stays(self):
        self.sync()
        before = self.metrics()
        self.repo.backport(self.missing, "1.4.x")
        self.sync()
        after = self.metrics()
        self.assertEqual(after.keys(), before.keys())
        self.assertEqual(after[f"oldest_missing_age_seconds{{{BRANCH}}}"], 0)

    def test_a_repository_that_was_never_read_counts_as_quiet(self):
        self.github.intercept("", Reply.error(404, "Not Found"))
        self.sync(status=4)
        found = self.metrics()
        self.assertEqual(found[f"last_success_timestamp_seconds{{{REPO}}}"], 0)
        self.assertEqual(found[f"sync_failing{{{REPO}}}"], 1)

    def test_a_repository_that_left_the_config_does_not(self):
        self.github.create("acme/zippers")
        self.sync()
        self.configure(repos=[{"name": "acme/zippers"}])
        self.sync()
        self.assertEqual([series for series in self.metrics() if REPO in series], [])

    @needs_promtool
    def test_promtool_accepts_them_whatever_a_branch_is_called(self):
        self.repo.branch('release/"é"},x')
        self.sync()
        text = self.backportd("metrics").stdout
        self.assertIn('branch="release/\\"é\\"},x"', text)
        self.promtool("check", "metrics", input=text)

    @needs_promtool
    def test_the_rules_fire_when_the_daemon_goes_quiet(self):
        self.sync()
        found = self.metrics()
        for name in re.findall(r"backportd_(\w+)", RULES.read_text()):
            self.assertIn(name, {series.partition("{")[0] for series in found})
        # Its clock starts at 0, and the file goes on being scraped as it was left.
        found[f"last_success_timestamp_seconds{{{REPO}}}"] = 0
        firing = {"labels": 'ALERTS{alertname="BackportdHasGoneQuiet",alertstate="firing",'
                            f'{REPO},severity="warning"}}', "value": 1}
        (self.folder / "case.json").write_text(json.dumps({"rule_files": [str(RULES)], "tests": [{
            "interval": "1m",
            "input_series": [{"series": f"backportd_{series}", "values": f"{value}+0x180"}
                             for series, value in found.items()],
            "promql_expr_test": [{"expr": "ALERTS", "eval_time": "30m", "exp_samples": []},
                                 {"expr": "ALERTS", "eval_time": "2h", "exp_samples": [firing]}],
        }]}))
        self.promtool("check", "rules", RULES)
        self.promtool("test", "rules", self.folder / "case.json")


class PublishedFiles(OneMiss):
    def setUp(self):
        super().setUp()
        self.page, self.prom = self.folder / "report.html", self.folder / "backportd.prom"
        self.configure(report_file=self.page, metrics_file=self.prom)

    def test_they_are_what_the_commands_print(self):
        self.sync()
        self.assertEqual(self.page.read_text("utf-8"), self.backportd("report").stdout)
        self.assertEqual(self.prom.read_text("utf-8"), self.backportd("metrics").stdout)

    def test_the_daemon_replaces_them_whole(self):
        blocking = f"blocking_backports{{{BRANCH}}}"
        daemon = self.start()
        daemon.wait_until(self.prom.exists)
        daemon.wait_until(lambda: samples(self.prom.read_text()).get(blocking))
        with self.prom.open() as earlier:
            self.repo.backport(self.missing, "1.4.x")
            daemon.wait_until(lambda: samples(self.prom.read_text())[blocking] == 0)
            self.assertEqual(samples(earlier.read())[blocking], 1)

    def test_a_failed_poll_reaches_them(self):
        self.sync()
        self.github.intercept("", Reply.error(404, "Not Found"))
        self.sync(status=4)
        self.assertEqual(samples(self.prom.read_text())[f"sync_failing{{{REPO}}}"], 1)

    def test_one_that_cannot_be_written_is_named_and_harms_nothing(self):
        os.mkfifo(self.folder / "pipe")
        (self.folder / "alias").symlink_to(self.database)
        for name, cause in [("absent/report.html", "No such file"), ("pipe", "not a regular file"),
                            ("alias", "it is the database")]:
            with self.subTest(name):
                self.prom.unlink(missing_ok=True)
                self.configure(report_file=self.folder / name, metrics_file=self.prom)
                self.assertRegex(self.sync(status=None).stderr, f"report_file .*{name}.*{cause}")
                self.assertEqual(self.state(self.missing, "1.4.x"), "missing")
                self.assertTrue(self.prom.exists())
