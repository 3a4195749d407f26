"""Each fault around each write. The end is always one comment, one issue and the right status."""
from e2e.publishing import NEW, OLD, Publishing
from standin import Reply
from standin.github import ACTIONS
from standin.issues import Status

CREATES = {"comment": r"/issues/\d+/comments$", "issue": "/issues$", "status": r"/statuses/\w+$"}
SETS = {"comment": ("PATCH", r"/issues/comments/\d+$"), "issue": ("PATCH", r"/issues/\d+$"),
        "reaction": ("POST", "/reactions$")}
WRITES = [("POST", pattern) for pattern in CREATES.values()]


class Faults(Publishing):
    """One story: a miss makes a comment, an issue and a status; a mistake gets a reply; and a
    waiver changes them all. Each test tells it with one kind of fault at each of its writes."""

    def setUp(self):
        super().setUp()
        self.repo.delete_branch(OLD)
        self.publish("comment", "issue", "status")

    def tell(self, troubled_sync):
        fix = self.miss()
        troubled_sync(WRITES)
        self.sync()
        self.assertEqual((len(self.comments(fix)), len(self.issues()), self.statuses()),
                         (1, 1, ["success", "failure"]))

        mistake = self.say(self.issues()[0], "/backportd hello")
        waiver = self.say(fix, f"/backportd waive {NEW} No")
        troubled_sync([*SETS.values(), ("POST", CREATES["comment"]), ("POST", CREATES["status"])])
        self.sync()
        [comment], [issue] = self.comments(fix), self.issues()
        self.assertIn("Nothing is left", comment.body)
        self.assertIn("is ready", issue.body)
        self.assertEqual(
            (self.statuses(), len(self.comments(issue)), mistake.reactions, waiver.reactions),
            (["success", "failure", "success"], 1, {"confused"}, {"+1"}))
        self.sync()
        self.assertEqual((self.writes(), self.publish_alerts()), ([], []))

    def tell_with(self, spoil):
        def troubled_sync(writes):
            faults = [spoil(pattern, method) for method, pattern in writes]
            for _ in writes:
                if not all(fault.hits for fault in faults):
                    self.sync()
            self.assertTrue(all(fault.hits for fault in faults))
        self.tell(troubled_sync)

    def lose_each(self, instead):
        self.tell_with(lambda pattern, method: self.github.lose_reply(
            pattern, method=method, instead=instead))

    def refuse_each(self, reply):
        self.tell_with(lambda pattern, method: self.github.intercept(
            pattern, reply, times=1, method=method))

    def kill_at_each(self, midway, then=lambda: None):
        def troubled_sync(writes):
            holds = [self.github.hold(pattern, midway=midway, method=method)
                     for method, pattern in writes]
            for count in range(1, len(holds) + 1):
                sync = self.start("sync")
                sync.wait_until(lambda: sum(hold.arrived.is_set() for hold in holds) == count)
                sync.kill()
                then()
        self.tell(troubled_sync)

    def test_a_write_arrives_and_the_line_drops(self):
        self.lose_each(Reply.hang_up())

    def test_a_write_arrives_and_is_answered_with_an_error(self):
        self.lose_each(Reply.error(502))

    def test_a_write_arrives_and_is_answered_with_something_else(self):
        self.lose_each(Reply(201, b"<html>Welcome</html>"))

    def test_the_line_drops_before_a_write_arrives(self):
        self.refuse_each(Reply.hang_up())

    def test_a_write_fails(self):
        self.refuse_each(Reply.error(500))

    def test_a_write_is_refused(self):
        self.refuse_each(Reply.error(422, "Validation Failed"))

    def test_a_write_meets_the_rate_limit(self):
        self.refuse_each(Reply.error(403, "You have exceeded a secondary rate limit",
                                     {"Retry-After": "1"}))

    def test_a_write_arrives_and_its_reply_never_ends(self):
        self.configure(grace="0s", github={"timeout": "1s"},
                       repo={"publish": ["comment", "issue", "status"]})

        def troubled_sync(writes):
            holds = [self.github.hold(pattern, midway=True, method=method)
                     for method, pattern in writes]
            self.sync()
            self.assertTrue(all(hold.arrived.is_set() for hold in holds))
        self.tell(troubled_sync)

    def test_a_kill_before_a_write_arrives(self):
        self.kill_at_each(midway=False)

    def test_a_kill_after_a_write_has_arrived(self):
        self.kill_at_each(midway=True)

    def test_a_workflows_token_loses_each_reply(self):
        self.github.login = ACTIONS
        self.lose_each(Reply.hang_up())

    def test_a_kill_and_a_lost_database_after_a_comment_has_arrived(self):
        fix = self.miss()
        hold = self.github.hold(CREATES["comment"], midway=True, method="POST")
        sync = self.start("sync")
        hold.wait()
        sync.kill()
        self.lose_the_database()
        self.sync()
        self.assertEqual(self.writes(), [])
        self.assertEqual((len(self.comments(fix)), len(self.issues())), (1, 1))

    def test_a_lost_create_is_found_on_a_later_page_while_the_list_of_comments_lags(self):
        fix = self.miss()
        for number in range(110):
            self.say(fix, f"Me too, {number}")
        self.github.lose_reply(CREATES["comment"])
        self.github.lose_reply(CREATES["issue"])
        self.sync()
        for number in range(110):
            self.repo.open_issue(f"Chore {number}", author=self.github.login)
        self.github.intercept("/issues/comments$", Reply.of([]))
        self.sync()
        self.assertEqual((self.writes(), len(self.comments(fix))), ([], 1))

    def test_a_lost_edit_is_undone_when_the_old_words_are_right_again(self):
        fix = self.miss()
        self.sync()
        before = self.comments(fix)[0].body
        self.backportd("waive", fix.number, NEW, "--reason=No")
        hold = self.github.hold(SETS["comment"][1], midway=True, method="PATCH")
        sync = self.start("sync")
        hold.wait()
        sync.kill()
        self.backportd("forget", fix.number, NEW)
        self.sync()
        self.assertEqual((self.comments(fix)[0].body, self.statuses()[-1]), (before, "failure"))

    def test_nothing_is_created_while_the_look_fails(self):
        fix = self.miss()
        faults = [self.github.intercept(pattern, Reply.error(403, "Forbidden"), method="GET")
                  for pattern in (CREATES["comment"], "/statuses$")]
        faults.append(self.github.intercept(
            "/issues$", lambda request: Reply.error(404) if "creator" in request.query else None))
        self.sync()
        self.assertEqual((self.writes(), len(self.publish_alerts())), ([], 1))
        for fault in faults:
            fault.remove()
        self.sync()
        self.assertEqual((len(self.comments(fix)), self.publish_alerts()), (1, []))

    def test_a_failed_poll_writes_nothing(self):
        self.miss()
        self.github.intercept("/tags", Reply.error(401, "Bad credentials"))
        self.sync(status=4)
        self.assertEqual(self.writes(), [])


class LostRuns(Publishing):
    """As in a workflow that may not save its cache: the next run starts from the file before."""

    def lose_a_run_that_waives(self, *kinds):
        self.publish(*kinds)
        self.fix = self.miss()
        self.sync()
        self.run_again()

    def run_again(self):
        kept = self.database.read_bytes()
        command = self.say(self.fix, f"/backportd waive {NEW} No")
        self.sync()
        self.assertEqual(self.statuses()[-1], "success")
        command.delete()
        self.lose_the_database()
        self.database.write_bytes(kept)

    def test_our_comment_shows_it_and_is_repaired_once_an_hour(self):
        self.lose_a_run_that_waives("comment", "status")
        self.sync()
        self.assertIn("git cherry-pick", self.comments(self.fix)[0].body)
        self.assertEqual(self.statuses()[-1], "failure")

        self.run_again()
        self.sync()
        self.assertNotIn("git cherry-pick", self.comments(self.fix)[0].body)
        self.github.clock.advance(hours=1)
        self.sync()
        self.assertIn("git cherry-pick", self.comments(self.fix)[0].body)

    def test_a_status_is_looked_at_each_hour(self):
        self.lose_a_run_that_waives("status")
        for _ in range(4):
            self.github.clock.advance(seconds=15 * 60)
            self.sync()
        self.assertEqual(self.statuses()[-1], "failure")
        self.sync()
        self.assertEqual(self.github.charged, 0)


class Refusals(Publishing):
    def setUp(self):
        super().setUp()
        self.publish("comment")

    def test_a_token_that_may_not_write_opens_one_alert_until_it_may(self):
        self.github.may_write = False
        pulls = [self.miss(f"Fix {number}") for number in range(3)]
        log = self.sync().stderr + self.sync().stderr
        self.assertEqual((log.count("warning: publish:"), len(self.writes())), (1, 1))
        self.assertRegex(self.publish_alerts()[0], "cannot be written: .*let the token write")

        self.repo.backport(pulls[0], NEW)
        self.github.may_write = True
        self.assertIn("(was publish)", self.sync().stderr)
        self.assertEqual([len(self.comments(each)) for each in pulls], [0, 1, 1])
        self.assertEqual(self.value("SELECT count(*) FROM alerts WHERE kind = 'publish'"), 1)

    def test_switching_off_resolves_the_alert_and_drops_what_was_owed(self):
        self.github.may_write = False
        fix = self.miss()
        self.sync()
        self.publish()
        self.assertEqual(self.publish_alerts(), [])
        self.github.may_write = True
        self.publish("comment")
        self.assertEqual(self.comments(fix), [])

    def test_a_refused_kind_holds_up_no_other(self):
        self.github.intercept(CREATES["status"], Reply.error(403, "Resource not accessible"))
        fix = self.miss()
        self.publish("comment", "status")
        self.assertIn("commit statuses", self.publish_alerts()[0])
        self.assertEqual(len(self.comments(fix)), 1)

    def test_one_pr_that_always_fails_holds_up_no_other_and_raises_an_alert_in_time(self):
        other, cursed = self.miss("Check the length"), self.miss()
        self.github.intercept(f"/issues/{cursed.number}/comments", Reply.error(500), method="POST")
        alerts = []
        for _ in range(3):
            self.sync()
            alerts.append(len(self.publish_alerts()))
        self.assertEqual((alerts, len(self.comments(other))), ([0, 0, 1], 1))

    def test_a_404_for_want_of_scope_is_not_taken_for_a_deletion(self):
        fix = self.miss()
        self.sync()
        fault = self.github.intercept("", Reply.error(404, "Not Found"), method="PATCH")
        self.repo.backport(fix, NEW)
        self.sync()
        self.assertEqual(len(self.publish_alerts()), 1)
        fault.remove()
        self.sync()
        self.assertIn("Nothing is left", self.comments(fix)[0].body)

    def test_a_commit_that_takes_no_more_statuses_raises_an_alert(self):
        self.repo.statuses += [Status(self.repo.branches[NEW].sha, f"backportd/{NEW}", "success",
                                      None, None, self.github.login, self.repo.clock.now)] * 1000
        self.miss()
        self.publish("status")
        self.assertIn(f"the status of {NEW}", self.publish_alerts()[0])
        self.assertEqual(self.statuses(OLD), ["success"])
        self.repo.push(NEW, "Bump the version")
        self.sync()
        self.assertEqual((self.statuses(), self.publish_alerts()), (["failure"], []))

    def test_a_repository_that_is_archived_in_mid_poll_raises_no_alert(self):
        self.miss("Check the length"), self.miss()
        self.github.intercept("/user$", lambda request: setattr(self.repo, "archived", True))
        self.sync()
        self.assertEqual((len(self.writes()), self.publish_alerts()), (1, []))

    def test_an_apps_token_that_cannot_name_itself_is_known_by_its_first_post(self):
        self.github.login = "shipper[bot]"
        self.github.intercept("/user$", Reply.error(403, "Resource not accessible by integration"))
        self.miss("Check the length")
        self.sync()
        fix = self.miss()
        self.github.lose_reply(CREATES["comment"])
        self.sync()
        self.sync()
        self.assertEqual(len(self.comments(fix)), 1)
