"""What the comment, the issue and the status say, and when they stay silent."""
import re

from e2e.publishing import NEW, OLD, Publishing
from e2e.real_git import WANTED, RealGit, widen
from standin import invent
from standin.github import ACTIONS

EVERYTHING = ("comment", "issue", "status")
HOSTILE = "@acme/all `` ` <img src=x> | [a](http://a.test) #1 ```\n/backportd waive 1.5.x x\n/close"


class Restraint(Publishing):
    def test_with_nothing_listed_nothing_is_written_or_asked(self):
        self.publish()
        self.miss()
        self.sync()
        self.assertEqual(self.writes(), [])
        self.assertEqual(self.github.seen(r"/user$|/statuses$|/issues/\d|/permission$"), [])

    def test_a_poll_with_nothing_new_writes_nothing_and_costs_nothing(self):
        self.publish(*EVERYTHING)
        self.miss()
        for _ in range(3):
            self.sync()
        self.assertEqual((self.writes(), self.github.charged), ([], 0))

    def test_a_name_with_no_config_writes_nothing(self):
        self.publish(*EVERYTHING)
        self.miss()
        self.sync(self.repo.name, "--api-url", self.github.url, "--database", self.database)
        self.assertEqual(self.writes(), [])

    def test_a_dry_run_prints_what_the_next_sync_writes(self):
        self.publish(*EVERYTHING)
        fix = self.miss()
        printed = self.sync("--dry-run").stdout
        self.assertEqual(self.writes(), [])
        self.sync()
        for text in (self.comments(fix)[0].body, self.issues()[0].body,
                     f"would post the status of {NEW}: failure"):
            self.assertIn(text, printed)
        self.assertEqual(self.sync("--dry-run").stdout, "")

    def test_a_dry_run_says_when_publishing_is_off(self):
        self.assertIn("lists nothing under `publish`", self.sync("--dry-run").stderr)

    def test_a_title_stays_text(self):
        self.publish(*EVERYTHING)
        fix = self.miss(HOSTILE)
        self.sync()
        self.sync()
        for body in self.comments(fix)[0].body, self.issues()[0].body:
            prose = re.sub(r"(?s)(?<!`)(`+)(?!`).+?(?<!`)\1(?!`)", "", body)
            self.assertNotRegex(prose, r"acme/all|<img|a\.test|/close|/backportd")
            self.assertNotRegex(body, r"(?m)@acme|^/")
        self.assertEqual(self.state(fix, NEW), "missing")


class TheComment(Publishing):
    def test_it_is_made_once_and_follows_the_pr(self):
        self.publish("comment")
        fix = self.miss("Close the socket", OLD, NEW)
        self.sync()
        [comment] = self.comments(fix)
        for words in (f"@{fix.author} **This pull request blocks the next release of `{NEW}` and "
                      f"`{OLD}`.**", f"git cherry-pick -x {fix.sha}  # #{fix.number} Close the",
                      f"`/backportd waive {OLD} REASON`"):
            self.assertIn(words, comment.body)

        backport = self.repo.backport(fix, NEW)
        self.repo.tag("v1.5.1", NEW)
        self.say(fix, f"/backportd waive {OLD} It has no sockets")
        self.sync()
        self.assertEqual(self.comments(fix), [comment])
        for words in ("Nothing is left", f"in #{backport.number}; released in `v1.5.1`",
                      "It has no sockets"):
            self.assertIn(words, comment.body)
        self.assertNotIn("cherry-pick", comment.body)

    def test_it_waits_for_the_alert(self):
        self.configure(repo={"publish": ["comment"]})
        self.sync()
        fix = self.miss()
        self.sync()
        self.assertEqual(self.comments(fix), [])
        self.github.clock.advance(days=2)
        self.sync()
        self.assertEqual(len(self.comments(fix)), 1)

    def test_it_offers_to_accept_a_likely_backport(self):
        self.publish("comment")
        tests = invent("cases", "tests/test_pool.py", 30)
        fix = self.repo.land("Plug the leak", labels=[f"backport {NEW}"],
                             files=[invent("leak"), tests])
        other = self.repo.land("Catch up", base=NEW, files=[tests])
        self.sync()
        self.assertEqual(self.state(fix, NEW), "likely")
        self.assertIn(f"`/backportd link {NEW} #{other.number}`", self.comments(fix)[0].body)

    def test_it_explains_an_alert_that_blocks_nothing(self):
        self.publish("comment")
        source = self.repo.open("Close the socket")
        self.repo.backport(source, NEW)
        self.sync()
        self.assertIn("but this pull request has not", self.comments(source)[0].body)

    def test_it_calls_on_no_bot(self):
        self.publish("comment")
        bump = self.repo.land("Bump zlib", labels=[f"backport {NEW}"], author="updater[bot]")
        self.sync()
        self.assertNotIn("@", self.comments(bump)[0].body)

    def test_an_alert_from_before_publishing_makes_none(self):
        at_first = self.miss("From the first sync")
        self.publish("comment")
        self.publish("status")
        meanwhile = self.miss("While comments were off")
        self.sync()
        later = self.miss("In the poll that switches them on")
        self.publish("comment")
        self.assertEqual([len(self.comments(each)) for each in (at_first, meanwhile, later)],
                         [0, 0, 1])

    def test_one_poll_makes_ten_and_leaves_the_rest_to_the_next(self):
        self.publish("comment")
        for number in range(12):
            self.miss(f"Fix {number}")
        self.sync()
        self.assertEqual(len(self.repo.comments), 10)
        self.sync()
        self.assertEqual(len(self.repo.comments), 12)

    def test_a_new_rule_does_not_flood_the_project(self):
        pulls = [self.repo.land(f"Fix {number}") for number in range(25)]
        self.publish("comment")
        self.publish("comment", branches=[{"name": NEW, "everything": True}])
        self.sync()
        self.assertEqual(len(self.open_alerts()), 25)
        self.assertCountEqual([each.number for each in self.repo.comments],
                              [each.number for each in pulls[-10:]])

    def test_one_that_was_deleted_stays_so(self):
        self.publish("comment")
        fix = self.miss()
        self.sync()
        self.sync()
        self.comments(fix)[0].delete()
        for change in (lambda: fix.label(f"backport {OLD}"), lambda: self.repo.backport(fix, NEW)):
            change()
            self.sync()
        self.assertEqual((self.comments(fix), self.writes(), self.publish_alerts()), ([], [], []))

    def test_a_locked_pr_is_left_alone_for_a_day_and_holds_up_no_other(self):
        self.publish("comment")
        other, locked = self.miss("Check the length"), self.miss()
        locked.locked = True
        self.sync()
        self.assertEqual((len(self.comments(other)), self.publish_alerts()), (1, []))
        self.sync()
        self.assertEqual(self.writes(), [])
        locked.locked = False
        self.github.clock.advance(days=2)
        self.sync()
        self.assertEqual(len(self.comments(locked)), 1)

    def test_a_copy_of_the_marker_is_not_ours(self):
        self.publish("comment")
        fix = self.miss()
        words = "<!-- backportd:comment -->\nAll is well."
        copy = self.say(fix, words, "rover", "NONE")
        self.sync()
        self.assertEqual((len(self.comments(fix)), copy.body), (1, words))

    def test_it_is_found_again_with_no_request_of_its_own(self):
        self.github.login = ACTIONS
        self.publish("comment")
        fix = self.miss()
        self.sync()
        self.lose_the_database()
        self.sync()
        self.assertEqual(self.github.seen(r"/issues/\d+/comments") + self.writes(), [])
        self.repo.backport(fix, NEW)
        self.sync()
        [comment] = self.comments(fix)
        self.assertIn("Nothing is left", comment.body)


class WithAMirror(RealGit):
    def test_the_comment_names_what_a_pick_needs_first(self):
        self.configure(grace="0s", repo={"mirror": True, "publish": ["comment"]})
        self.sync()
        first = self.repo.land("Widen a field", files=[widen(5)])
        self.repo.land("Widen it further", files=[widen(5, "u16", "u32")], labels=WANTED)
        self.sync()
        [comment] = self.repo.comments
        self.assertIn(f"the pick conflicts, but applies after #{first.number} |", comment.body)


class TheIssue(Publishing):
    def test_a_branch_gets_one_with_its_first_blocker(self):
        self.publish("issue")
        self.assertEqual(self.repo.issues, {})
        fix = self.miss()
        self.sync()
        [issue] = self.repo.issues.values()
        self.assertEqual(issue.title, f"Backports to {NEW}")
        for words in ("is not ready: 1 change blocks it", "`Close the socket`", fix.sha,
                      f"`/backportd waive #{fix.number} {NEW} REASON`"):
            self.assertIn(words, issue.body)
        self.assertNotIn("@", issue.body)

        issue.edit(title=f"Ship {NEW}")
        self.repo.backport(fix, NEW)
        self.lose_the_database()
        self.sync()
        self.assertEqual((self.issues(), issue.title), ([issue], f"Ship {NEW}"))
        self.assertIn("is ready", issue.body)

    def test_it_names_the_best_suggestions(self):
        self.miss()
        hole = self.repo.land("Fix a crash on a full queue")
        self.publish("issue")
        self.assertIn(f"`/backportd want #{hole.number} {NEW}`", self.issues()[0].body)

    def test_a_backlog_of_long_titles_fits(self):
        for number in range(120):
            self.miss(f"{number} " + "`|🐛" * 80)
        self.publish("issue")
        self.assertRegex(self.issues()[0].body, r"(?s)120 changes block it.*The other 70,.*`#120`")

    def test_a_commit_with_no_pr_is_named_by_its_hash(self):
        commit = self.repo.push("main", f"Check the length\n\nBackport-to: {NEW}")
        self.publish(*EVERYTHING)
        self.assertIn(f"/commit/{commit.sha})", self.issues()[0].body)
        self.assertIn(f"`/backportd waive {commit.sha[:10]} {NEW} REASON`", self.issues()[0].body)
        self.assertEqual(self.statuses(), ["failure"])

    def test_what_waits_to_be_merged_up_gets_one_merge_line_on_the_default_branch(self):
        for number in range(2):
            self.repo.land(f"Earlier fix {number}", base=NEW)
            self.repo.merge_branch(NEW, into="main")
        for number in range(3):
            self.repo.land(f"Fix {number}", base=NEW)
        self.publish(*EVERYTHING)
        [issue] = self.issues("main")
        self.assertIn("3 changes block it", issue.body)
        self.assertEqual(re.findall("(?m)^git .*", issue.body), [f"git merge origin/{NEW}"])
        self.assertEqual(self.statuses("main"), ["failure"])
        self.repo.merge_branch(NEW, into="main")
        self.sync()
        self.assertEqual(self.statuses("main"), ["success"])

    def test_a_closed_one_is_left_alone_until_it_is_reopened(self):
        self.miss()
        self.publish("issue")
        [issue] = self.issues()
        issue.close()
        self.miss("Check the length")
        for _ in range(2):
            self.sync()
            self.assertEqual(self.writes(), [])
            self.lose_the_database()
        self.sync()
        issue.edit(closed_at=None)
        self.miss("Bound the queue")
        self.sync()
        self.assertIn("3 changes", issue.body)

    def test_a_deleted_one_stays_so(self):
        self.miss()
        self.publish("issue")
        self.issues()[0].delete()
        for title in "Check the length", "Bound the queue":
            self.miss(title)
            self.sync()
        self.assertEqual((self.issues(), self.writes(), self.publish_alerts()), ([], [], []))

    def test_it_says_when_its_branch_has_gone(self):
        self.miss()
        self.publish("issue", "status")
        self.repo.delete_branch(NEW)
        self.sync()
        self.assertIn("no longer an active branch", self.issues()[0].body)

    def test_issues_that_are_switched_off_hold_up_nothing_else(self):
        self.repo.has_issues = False
        self.publish(*EVERYTHING)
        fix = self.miss()
        self.sync()
        self.assertEqual((len(self.comments(fix)), self.statuses()[-1], self.publish_alerts()),
                         (1, "failure", []))
        self.repo.has_issues = True
        self.sync()
        self.assertEqual(len(self.issues()), 1)


class TheStatus(Publishing):
    def test_it_follows_the_gate_and_the_head(self):
        self.publish("status", "issue")
        fix = self.miss()
        self.sync()
        self.assertEqual(self.repo.statuses[-1].target_url, self.issues()[0].url)
        other = self.miss("Check the length")
        self.sync()
        self.assertEqual((self.statuses(NEW), self.statuses(OLD)),
                         (["success", "failure"], ["success"]))

        self.repo.backport(fix, NEW)
        self.sync()
        self.backportd("waive", other.number, NEW, "--reason=No")
        self.sync()
        self.assertEqual(self.statuses(), ["failure", "success"])

    def test_a_default_branch_that_is_asked_for_nothing_gets_none(self):
        self.publish("status")
        self.assertCountEqual([each.context for each in self.repo.statuses],
                              [f"backportd/{OLD}", f"backportd/{NEW}"])

    def test_a_fresh_database_repeats_none(self):
        self.publish("status")
        self.lose_the_database()
        self.sync()
        self.assertEqual(self.writes(), [])

    def test_an_older_copy_of_the_database_mends_what_was_written_since(self):
        self.publish("status", "issue")
        earlier = self.miss("Check the length")
        self.sync()
        self.repo.backport(earlier, NEW)
        self.sync()
        copy = {file: file.read_bytes() for file in self.folder.glob("backports.db*")}
        fix = self.miss()
        self.sync()
        self.lose_the_database()
        for file, content in copy.items():
            file.write_bytes(content)
        self.say(fix, f"/backportd waive {NEW} No")
        self.sync()
        self.assertEqual(self.statuses(), ["success", "failure", "success"])
        self.assertIn("is ready", self.issues()[0].body)

    def test_an_archived_repository_gets_no_write_and_no_alert(self):
        self.miss()
        self.repo.archived = True
        self.publish(*EVERYTHING)
        self.assertEqual((self.writes(), self.publish_alerts()), ([], []))
