"""Decisions that people write on GitHub, and the answers that they get."""
from e2e.publishing import NEW, OLD, Publishing
from standin import Reply


class Deciding(Publishing):
    def setUp(self):
        super().setUp()
        self.fix = self.miss("Close the socket", OLD, NEW)
        self.publish()

    def decisions(self):
        return self.query("SELECT pr, branch, kind, reason, decided_by FROM decisions "
                          "ORDER BY decided_at, branch")

    def assert_state(self, state):
        """In the database, and in one that starts from nothing."""
        fresh = self.folder / f"fresh-{self.repo.clock.now}.db"
        for database in (self.database, fresh):
            files = ("--config", self.config, "--database", database)
            self.sync(*files)
            self.assertEqual(self.writes(), [])
            self.assertEqual([row["state"] for row in self.listing("list", *files, "--branch", NEW)
                              if row["pr"] == self.fix.number], [state], database.name)

    def test_a_waiver_is_recorded_with_who_and_why_by_a_token_that_only_reads(self):
        self.github.may_write = False
        self.say(self.fix, f"Agreed.\r\n/backportd waive {NEW} It has no sockets\r\n")
        self.assertIn(f"keeper wrote `/backportd waive {NEW} It has no sockets`: recorded",
                      self.sync().stderr)
        self.assertEqual(self.decisions(),
                         [(self.fix.number, NEW, "waive", "It has no sockets", "keeper")])
        self.assertEqual(self.open_alerts(), [("missing", self.fix.number, OLD)])
        self.backportd("check", NEW)

    def test_a_fresh_database_raises_no_alert_for_what_was_waived(self):
        self.say(self.fix, f"/backportd waive {NEW} No")
        self.lose_the_database()
        self.assertNotIn(f"is not on {NEW}", self.sync().stderr)
        self.assertEqual(self.query("SELECT branch FROM alerts"), [(OLD,)])

    def test_only_someone_who_may_write_decides(self):
        self.repo.roles["sorter"] = "triage"
        self.say(self.fix, f"/backportd waive {NEW} No", "passer-by", "NONE")
        self.say(self.fix, f"/backportd waive {NEW} No", "sorter", "MEMBER")
        self.assert_state("missing")
        self.say(self.fix, f"/backportd waive {NEW} No", "keeper", "NONE")
        self.assert_state("waived")

    def test_the_association_decides_where_the_token_cannot_see_permissions(self):
        self.github.sees_permissions = False
        self.say(self.fix, f"/backportd waive {NEW} No", "passer-by", "CONTRIBUTOR")
        self.assert_state("missing")
        self.say(self.fix, f"/backportd waive {NEW} No", "founder", "OWNER")
        self.assert_state("waived")

    def test_commands_work_without_conventions(self):
        self.say(self.fix, f"/backportd waive {NEW} No")
        self.lose_the_database()
        self.publish(conventions=False, branches=[{"name": NEW, "everything": True}])
        self.assertEqual(self.state(self.fix, NEW), "waived")

    def test_elsewhere_the_change_comes_first(self):
        plan = self.repo.open_issue("The next release")
        self.say(plan, f"/backportd waive {OLD} Which one?\n"
                       f"/backportd waive #{self.fix.number} {NEW} No")
        self.assert_state("waived")
        self.assertEqual(self.state(self.fix, OLD), "missing")

    def test_a_commit_with_no_pr_is_named_by_its_hash(self):
        commit = self.repo.push("main", "Check the length")
        self.say(self.repo.open_issue("Plans"), f"/backportd want {commit.sha[:9]} {NEW}")
        self.sync()
        self.assertEqual(self.query("SELECT state, wanted_by FROM backports WHERE sha = ?",
                                    commit.sha), [("missing", "manual")])

    def test_the_latest_decision_wins(self):
        self.say(self.fix, f"/backportd waive {NEW} No")
        self.say(self.fix, f"/backportd want {NEW}")
        self.assert_state("missing")
        self.say(self.fix, f"/backportd waive {NEW} No, really")
        self.assert_state("waived")
        self.say(self.fix, f"/backportd forget {NEW}")
        self.assert_state("missing")

    def test_a_comment_that_is_read_late_does_not_overrule_the_command_line(self):
        self.say(self.fix, f"/backportd forget {NEW}\n/backportd want {NEW}")
        self.backportd("waive", self.fix.number, NEW, "--reason=No")
        self.backportd("waive", self.fix.number, OLD, "--reason=No")
        self.say(self.fix, f"/backportd waive {OLD} No")
        self.backportd("forget", self.fix.number, OLD)
        self.sync()
        self.assertEqual([self.state(self.fix, NEW), self.state(self.fix, OLD)],
                         ["waived", "missing"])

    def test_an_unlink_rejects_only_the_backports_of_its_day(self):
        other = self.repo.land("Rework the sockets", base=NEW)
        self.say(self.fix, f"/backportd link {NEW} #{other.number}")
        self.assert_state("done")
        self.say(self.fix, f"/backportd unlink {NEW}")
        self.assert_state("missing")
        self.repo.backport(self.fix, NEW)
        self.assert_state("done")

    def release(self, version):
        self.repo.tag(f"v{version}", self.repo.push(NEW, f"Release {version}"))

    def test_a_deferral_lapses_with_the_release_after_it(self):
        self.say(self.fix, f"/backportd defer {NEW} Too late for this one")
        self.assert_state("waived")
        self.release("1.5.0")
        self.assert_state("missing")

    def test_a_waiver_ends_with_the_deferral_that_replaced_it(self):
        waiver = self.say(self.fix, f"/backportd waive {NEW} No")
        self.say(self.fix, f"/backportd defer {NEW} Later, after all")
        self.sync()
        self.release("1.5.0")
        self.assert_state("missing")
        self.repo.land("Other work")
        self.assert_state("missing")
        waiver.edit(f"/backportd waive {NEW} Not needed")
        self.assert_state("missing")

    def test_a_tag_on_an_earlier_commit_ends_a_deferral_for_good(self):
        candidate = self.repo.push(NEW, "Release 1.5.0")
        self.repo.push(NEW, "Begin 1.5.1")
        deferral = self.say(self.fix, f"/backportd defer {NEW} Too lte")
        self.sync()
        self.repo.tag("v1.5.0", candidate)
        self.assert_state("missing")
        deferral.edit(f"/backportd defer {NEW} Too late")
        self.assert_state("missing")

    def test_a_deferral_has_ended_if_the_tag_may_have_come_after_it(self):
        self.repo.push(NEW, "Release 1.5.0")
        self.sync()
        self.say(self.fix, f"/backportd defer {NEW} Too late for this one")
        self.repo.tag("v1.5.0", NEW)
        self.assert_state("missing")

    def test_a_deferral_outlasts_a_tag_that_was_seen_before_it(self):
        self.release("1.5.0")
        self.sync()
        self.say(self.fix, f"/backportd defer {NEW} Not in 1.5.1 either")
        self.sync()
        self.assertEqual(self.state(self.fix, NEW), "waived")

    def test_a_command_that_is_read_before_its_pr_counts_once_that_is_known(self):
        def land(request):
            self.fix = self.repo.land("Fix the parser")
            self.say(self.fix, f"/backportd want {NEW}")
        self.github.intercept("/issues/comments$", land, times=1)
        self.assertIn("refused", self.sync().stderr)
        self.assert_state("missing")

    def test_a_refused_command_is_tried_again_in_silence_and_in_its_order(self):
        cut = self.repo.resolve("main")
        late = self.miss("Fix the parser", "1.6.x", NEW)
        self.say(late, f"/backportd forget {NEW}\n/backportd waive {NEW} No\n"
                       "/backportd waive 1.6.x No")
        self.sync()
        history = self.query("SELECT * FROM decision_history")
        self.repo.land("Other work")
        self.assertNotIn("wrote", self.sync().stderr)
        self.assertEqual(self.query("SELECT * FROM decision_history"), history)

        self.repo.branch("1.6.x", cut)
        self.assertIn("waive 1.6.x No`: recorded", self.sync().stderr)
        self.assertEqual([self.state(late, name) for name in (NEW, "1.6.x")], ["waived"] * 2)

    def test_a_refused_command_is_obeyed_though_its_neighbour_is_now_refused(self):
        cut = self.repo.resolve("main")
        late = self.repo.land("Fix the parser")
        self.say(late, f"/backportd want {OLD}\n/backportd want 1.6.x")
        self.sync()
        self.repo.delete_branch(OLD)
        self.repo.branch("1.6.x", cut)
        self.sync()
        self.assertEqual(self.state(late, "1.6.x"), "missing")

    def test_a_command_that_a_failed_poll_has_read_keeps_the_gate_shut(self):
        self.say(self.fix, f"/backportd waive {NEW} No")
        self.sync()
        self.say(self.fix, f"/backportd forget {NEW}")
        self.github.intercept("tags", Reply(200, b"<html>"))
        self.sync(status=4)
        self.backportd("check", NEW, status=3)

    def test_an_edit_counts_and_a_comment_that_is_seen_again_does_not(self):
        command = self.say(self.fix, f"/backportd waive {NEW} No")
        self.sync()
        command.edit(f"As we said.\n/backportd waive {NEW} No")
        self.sync()
        self.assertEqual(self.value("SELECT count(*) FROM decision_history"), 1)

        command.edit(f"/backportd waive {OLD} No")
        self.assert_state("missing")
        self.assertEqual(self.decisions(), [(self.fix.number, OLD, "waive", "No", "keeper")])
        command.edit("Never mind.")
        self.sync()
        self.assertEqual(self.decisions(), [])
        self.assertEqual(self.value("SELECT count(*) FROM decision_history"), 2)

    def test_an_edit_keeps_its_place_in_time(self):
        waiver = self.say(self.fix, f"/backportd waive {NEW} No")
        retraction = self.say(self.fix, f"/backportd forget {NEW}")
        self.sync()
        waiver.edit(f"/backportd waive {NEW} Not needed")
        self.assert_state("missing")
        retraction.edit("I take that back.")
        self.assert_state("waived")
        self.assertEqual([reason for _, _, _, reason, _ in self.decisions()], ["Not needed"])

    def test_a_deleted_command_stops_counting_within_the_hour(self):
        waiver = self.say(self.fix, f"/backportd waive {NEW} No")
        retraction = self.say(self.fix, f"/backportd forget {NEW}")
        self.assert_state("missing")
        for command, state in (retraction, "waived"), (waiver, "missing"):
            command.delete()
            self.github.clock.advance(seconds=55 * 60)
            self.assert_state(state)
        self.github.clock.advance(seconds=55 * 60)
        self.sync()
        self.assertEqual(self.github.charged, 0)

    def test_a_deleted_command_that_had_no_effect_does_not_gain_one(self):
        cut = self.repo.resolve("main")
        late = self.miss("Fix the parser", "1.6.x")
        commands = [self.say(self.fix, f"/backportd waive {NEW} No"),
                    self.say(self.fix, f"/backportd forget {NEW}"),
                    self.say(late, "/backportd waive 1.6.x No")]
        self.sync()
        for command in commands:
            command.delete()
        self.github.clock.advance(seconds=55 * 60)
        self.assert_state("missing")
        self.repo.branch("1.6.x", cut)
        self.sync()
        self.assertEqual(self.state(late, "1.6.x"), "missing")


class Answering(Publishing):
    def setUp(self):
        super().setUp()
        self.fix = self.miss()
        self.publish("comment")

    def test_a_command_gets_a_thumb_once(self):
        command = self.say(self.fix, f"/backportd waive {NEW} No")
        self.sync()
        self.assertEqual((command.reactions, self.comments(self.fix)), ({"+1"}, []))
        self.sync()
        self.assertEqual(self.writes(), [])

    def test_a_mistake_is_explained_and_can_be_mended(self):
        command = self.say(self.fix, f"/backportd waive 1.5.y No\n/backportd want {OLD}")
        self.sync()
        reply = self.comments(self.fix)[0]
        self.assertEqual(command.reactions, {"confused"})
        self.assertRegex(reply.body, f"`/backportd waive 1.5.y No`: .*did you mean '{NEW}'")
        self.assertIn("The rest of the comment was recorded", reply.body)

        command.edit(f"/backportd waive {NEW} No\n/backportd want {OLD}")
        self.sync()
        self.assertIn("+1", command.reactions)
        self.assertNotIn("1.5.y", reply.body)
        self.assertEqual(self.state(self.fix, NEW), "waived")

    def test_a_refusal_is_taken_back_when_the_branch_comes(self):
        command = self.say(self.fix, "/backportd want 1.6.x")
        self.sync()
        refusal = self.comments(self.fix)[0].body
        self.repo.branch("1.6.x", NEW)
        self.sync()
        self.assertIn("+1", command.reactions)
        self.assertNotEqual(self.comments(self.fix)[0].body, refusal)

    def test_a_mistake_that_is_edited_away_gets_no_thumb(self):
        command = self.say(self.fix, "/backportd hello")
        self.sync()
        command.edit("Never mind.")
        self.sync()
        self.assertEqual(command.reactions, {"confused"})

    def test_a_command_on_a_backport_is_pointed_to_its_source(self):
        backport = self.repo.backport(self.fix, NEW)
        self.say(backport, f"/backportd unlink {NEW}")
        self.sync()
        self.assertIn("about its source", self.comments(backport)[0].body)

    def test_an_outsider_gets_one_reply_in_a_thread(self):
        for attempt in range(3):
            command = self.say(self.fix, f"/backportd waive {NEW} @all {attempt}", "rover", "NONE")
            self.sync()
            self.assertEqual(command.reactions, set() if attempt else {"confused"})
        [reply] = self.comments(self.fix)
        self.assertIn("only someone with write access", reply.body)
        self.assertNotIn("@all", reply.body)

    def test_an_outsider_gets_three_replies_in_all(self):
        pulls = [self.repo.land(f"Add part {part}") for part in range(5)]
        for pull in pulls:
            self.say(pull, f"/backportd waive {NEW} No", "rover", "NONE")
        self.sync()
        self.assertEqual([len(self.comments(pull)) for pull in pulls], [1, 1, 1, 0, 0])

    def test_with_hidden_permissions_a_member_may_ask_and_only_the_owner_lift(self):
        self.github.sees_permissions = False
        other = self.repo.land("Add a cache")
        self.say(other, f"/backportd want {NEW}", "dev7", "MEMBER")
        self.say(other, f"/backportd waive {NEW} No", "dev7", "MEMBER")
        self.sync()
        self.assertEqual(self.states()[other.number, NEW], "missing")
        self.assertIn("only the repository's owner", self.comments(other)[0].body)
        self.say(other, f"/backportd waive {NEW} No", "dev8", "OWNER")
        self.sync()
        self.assertEqual(self.states()[other.number, NEW], "waived")

    def test_a_fresh_database_answers_no_old_command_and_none_twice(self):
        old = self.say(self.fix, "/backportd hello")
        self.github.clock.advance(days=1)
        recent = self.say(self.fix, "/backportd goodbye")
        for _ in range(2):
            self.lose_the_database()
            self.sync()
        [reply] = self.comments(self.fix)
        self.assertIn("goodbye", reply.body)
        self.assertEqual((old.reactions, recent.reactions), (set(), {"confused"}))

    def test_with_only_the_issue_published_only_commands_there_are_answered(self):
        self.publish("issue")
        there = self.say(self.issues()[0], f"/backportd waive #{self.fix.number} {NEW} No")
        elsewhere = self.say(self.fix, "/backportd hello")
        self.sync()
        self.assertEqual((there.reactions, elsewhere.reactions), ({"+1"}, set()))
        self.assertEqual(self.comments(self.fix), [])

    def test_a_command_that_is_deleted_before_its_answer_holds_up_nothing(self):
        command = self.say(self.fix, f"/backportd waive {NEW} No")
        self.github.intercept("/reactions$", lambda request: command.delete(), times=1)
        self.sync()
        self.sync()
        self.assertEqual((self.writes(), self.publish_alerts()), ([], []))
