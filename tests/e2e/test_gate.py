"""`check`."""
import os
import re
import shlex
import subprocess

from e2e.base import EndToEnd
from e2e.release import NEW, OLD, Release
from standin import Change, Reply, invent

LABELS = [f"backport {OLD}"]


def commands(text, program):
    return re.findall(rf"^ *({program} .*)$", text, re.M)


class Gate(Release):
    def setUp(self):
        super().setUp()
        self.repo.backport(self.unexplained, NEW)  # or it would be a candidate there

    def check(self, *words, status):
        return self.backportd("check", *words, status=status)

    def test_a_branch_that_has_everything_passes(self):
        self.sync()
        result = self.check(NEW, status=0)
        for part in [self.repo.branches[NEW].sha, str(self.database), " ago\n", " 1 PR; ",
                     f"{NEW} is ready.\n"]:
            self.assertIn(part, result.stdout)
        self.assertEqual(result.stderr, "")

    def test_what_blocks_comes_in_merge_order(self):
        opened_first = self.repo.open("Opened first", labels=LABELS)
        opened_second = self.repo.land("Opened second", labels=LABELS)
        opened_first.merge()
        self.sync()
        answer = self.listing("check", OLD, status=1)
        blockers = [self.missing, self.pending, opened_second, opened_first]
        self.assertEqual([row["pr"] for row in answer["blocking"]], [pr.number for pr in blockers])
        self.assertEqual((answer["ready"], answer["wanted"], answer["head_sha"]),
                         (False, 6, self.repo.branches[OLD].sha))

        text = self.check(OLD, status=1).stdout
        self.assertEqual(commands(text, "git"),
                         [f"git cherry-pick -x {pr.sha}  # #{pr.number} {pr.title}"
                          for pr in blockers if pr is not self.pending])
        self.assertIn(f"{OLD} is not ready: 4 PRs block it.", text)

    def test_a_bulk_waiver_can_be_tried_first(self):
        self.sync()
        words = "waive", OLD, "--merged-before", "2100-01-01", "--dry-run"
        self.assertIn(f"#{self.missing.number} ", self.backportd(*words).stdout)
        self.assertEqual(self.query("SELECT * FROM decision_history"), [])
        self.backportd("waive", self.missing.number, OLD, "--dry-run", "--reason=x", status=2)

    def test_it_warns_when_nothing_is_wanted(self):
        self.repo.branch("1.11.x")
        self.sync()
        self.assertIn("warning: no PR is wanted on 1.11.x", self.check("1.11.x", status=0).stderr)

    def test_the_suggested_link_settles_a_likely_backport(self):
        tests = invent("cases", "tests/test_parser.c", 40)
        fix = self.repo.land("Fix the parser", labels=[f"backport {NEW}"],
                             files=[invent("parser", "src/parser.c"), tests])
        self.repo.land("Catch up", base=NEW, files=[tests])
        self.sync()
        self.assert_row(fix, NEW, state="likely")
        [line] = commands(self.check(NEW, status=1).stdout, "backportd")
        self.backportd(*shlex.split(line)[1:])
        self.check(NEW, status=0)

    def test_commits_that_stayed_behind_block_until_someone_decides(self):
        fix = self.repo.land("Fix three things", "merge", labels=[f"backport {NEW}"],
                             commits=[Change(f"Fix {name}") for name in "abc"])
        self.repo.cherry_pick(fix.commits[2], NEW)
        self.sync()
        text = self.check(NEW, status=1).stdout
        self.assertIn(fix.commits[0].files[0].path, text)
        self.assertEqual(commands(text, "git"), [])
        self.assertEqual(self.numbers("missing", "--branch", NEW), [fix.number])
        [link] = commands(text, "backportd")
        for words in shlex.split(link)[1:], ["waive", NEW, "--merged-before=2026-01-01"]:
            self.assertIn("no longer blocks", self.backportd(*words, "--reason=enough").stdout)
            self.check(NEW, status=0)
            self.backportd("forget", fix.number, NEW)

    def assert_blocks_only_when_strict(self, pull, key):
        self.sync()
        counted = self.check(NEW, status=0).stdout
        self.assertRegex(counted, "Not blocking 1 .*: see --strict")
        self.assertNotIn(f"#{pull.number} ", counted)
        self.assertIn(f"#{pull.number} ", self.check(NEW, "--strict", status=1).stdout)
        answer = self.listing("check", NEW, "--strict", status=1)
        self.assertEqual(([row["pr"] for row in answer[key]], answer["blocking"]),
                         ([pull.number], []))

    def test_strict_blocks_on_a_partial_backport_until_it_is_accepted_or_released(self):
        fix = self.repo.land("Fix two things", files=[invent("one"), invent("two")])
        self.repo.backport(fix, NEW, body=f"Minimal backport of #{fix.number}", files=fix.files[:1])
        self.assert_blocks_only_when_strict(fix, "partial")
        [link] = commands(self.check(NEW, "--strict", status=1).stdout, "backportd")
        for words in shlex.split(link)[1:], ["waive", fix.number, NEW, "--reason=enough"]:
            self.backportd(*words)
            self.check(NEW, "--strict", status=0)
            self.backportd("forget", fix.number, NEW)
            self.check(NEW, "--strict", status=1)
        self.repo.tag("v1.10.1", NEW)
        self.sync()
        self.check(NEW, "--strict", status=0)

    def test_strict_blocks_on_an_open_request_until_it_is_waived(self):
        pull = self.repo.open("Still in review", labels=[f"backport {NEW}"])
        self.assert_blocks_only_when_strict(pull, "unmerged")
        self.backportd("waive", pull.number, NEW, "--reason", "too late for this line")
        self.check(NEW, "--strict", status=0)

    def test_strict_blocks_on_a_candidate(self):
        self.configure(repo={"branches": [{"name": NEW, "paths": ["core/*"]}]})
        pull = self.repo.land("Touch the core", files=[invent("core", "core/a.c")])
        self.assert_blocks_only_when_strict(pull, "candidates")

    def test_a_branch_that_is_not_active_is_bad_usage(self):
        self.repo.branch("1.5.x", at=self.shipped)
        self.sync()
        self.repo.delete_branch("1.5.x")
        self.github.clock.advance(days=400)
        self.sync()
        for branch, cause in [(OLD, "is retired"), ("1.5.x", "was deleted"),
                              ("1.10.y", "did you mean '1.10.x'?")]:
            self.assertIn(cause, self.check(branch, status=2).stderr)

    def test_old_data_cannot_answer(self):
        self.sync()
        self.tamper("UPDATE repo SET last_success_at = last_success_at - 3 * 3600")
        for branch in OLD, NEW:
            result = self.check(branch, status=3)
            self.assertEqual(result.stdout, "")
            self.assertIn("is 3h old, and --max-age is 60m", result.stderr)
        self.check(NEW, "--max-age", "4h", status=0)

    def test_data_from_the_future_cannot_answer(self):
        self.sync()
        self.tamper("UPDATE repo SET last_success_at = last_success_at + 86400")
        self.assertIn("in the future", self.check(NEW, "--max-age", "9d", status=3).stderr)

    def test_half_a_poll_cannot_answer(self):
        self.sync()
        self.repo.land("A late fix", labels=[f"backport {NEW}"])
        hold = self.github.hold("/commits$")
        poll = self.start("sync")
        hold.wait()
        self.assertIn("incomplete: try again", self.check(NEW, status=3).stderr)
        poll.kill()
        hold.release()
        self.assertIn("incomplete: no daemon", self.check(NEW, status=3).stderr)

    def test_after_a_failed_poll_it_takes_a_max_age(self):
        self.sync()
        self.github.intercept("", Reply.error(404))
        self.sync(status=4)
        self.assertIn("the last poll failed", self.check(NEW, status=3).stderr)
        self.assertIn("warning: the last poll failed",
                      self.check(NEW, "--max-age", "1h", status=0).stderr)

    def test_nothing_is_ready_while_the_issues_are_refused(self):
        self.configure(repo={"publish": ["status", "issue"]})
        fix = self.repo.land("Fix the pool", labels=[f"backport {NEW}"])
        self.sync()
        self.repo.backport(fix, NEW)
        self.github.intercept("/issues$", Reply.error(403, "Resource not accessible"), times=2)
        self.sync()
        self.assertEqual(sum("cannot be judged yet" in issue.body
                             for issue in self.repo.issues.values()), 1)
        self.assertIn("GitHub refuses its issues", self.check(NEW, status=3).stderr)
        self.sync()
        self.check(NEW, status=0)
        self.assertEqual([status.state for status in self.repo.statuses
                          if status.sha == self.repo.branches[NEW].sha],
                         ["pending", "success"])

    def test_a_daemon_whose_poll_is_overdue_vouches_for_nothing(self):
        self.configure(poll_interval="1h")
        self.sync()
        stuck = self.github.hold()
        daemon = self.start()
        stuck.wait()
        self.check(NEW, status=0)
        self.tamper("UPDATE repo SET overdue_at = overdue_at - 4 * 3600")
        self.assertIn("the daemon has not polled it", self.check(NEW, status=3).stderr)
        daemon.stop()
        self.check(NEW, status=0)


class CherryPicks(EndToEnd):
    """One history is made twice, in git and on the stand-in, with the same hashes."""

    def git(self, *words):
        who = {f"GIT_{role}_{key}": value for role in ("AUTHOR", "COMMITTER")
               for key, value in (("NAME", "dev1"), ("EMAIL", "dev1@example.org"))}
        return subprocess.run(["git", *words], cwd=self.clone, check=True, text=True,
                              env=self.env | who | {"GIT_CONFIG_NOSYSTEM": "1"},
                              stdout=subprocess.PIPE).stdout.strip()

    def commit(self, name):
        file = invent(name, name)
        (self.clone / name).write_text("\n".join(file.added))
        self.git("add", name)
        self.git("commit", "-qm", f"Write {name}")
        return Change(f"Write {name}", [file], self.git("rev-parse", "HEAD"))

    def land(self, method, names, labels):
        self.git("checkout", "-qB", "topic", "main")
        commits = [self.commit(name) for name in names]
        pull = self.repo.open(f"Land by {method}", commits=commits, labels=labels)
        self.git("checkout", "-q", "main")
        before = self.git("rev-parse", "HEAD")
        if method == "merge":
            self.git("merge", "-q", "--no-ff", "--no-edit", "topic")
        elif method == "squash":
            self.git("cherry-pick", "--no-commit", "main..topic")
            self.git("commit", "-qm", pull.title)
        else:
            self.git("cherry-pick", "-x", "main..topic")  # -x makes the hashes differ
        landed = self.git("rev-list", "--reverse", "--first-parent", f"{before}..").split()
        pull.merge(method, shas=landed)

    def test_the_lines_bring_each_wanted_pr_and_no_other(self):
        self.clone = self.folder / "clone"
        self.clone.mkdir()
        self.git("init", "-qb", "main")
        start = self.commit("start")
        self.repo.push("main", start.message, start.files, sha=start.sha)
        self.git("branch", OLD)
        self.repo.branch(OLD)
        wanted = ["start"]
        for method in "squash", "merge", "rebase":
            for count in 1, 3:
                self.land(method, [f"unwanted-{method}-{count}"], [])
                names = [f"{method}-{count}-{n}" for n in range(count)]
                self.land(method, names, LABELS)
                wanted += names
        self.sync()

        self.git("checkout", "-q", OLD)
        for line in commands(self.backportd("check", OLD, status=1).stdout, "git"):
            self.git(*shlex.split(line, comments=True)[1:])
        self.assertCountEqual(os.listdir(self.clone), [".git", *wanted])
