"""Issues, permissions, deleted comments, and repositories with a part switched off."""
import time

from e2e.polling import LINE, REQUEST, Polling
from standin import Change, RateLimit, Reply, create, edit, invent
from standin.documents import Documents

COMMAND = f"/backport to {LINE}"


class Issues(Polling):
    def stored(self):
        return self.query("SELECT number, labels, milestone, marked_at FROM issue ORDER BY number")

    def test_only_labels_and_milestones_are_kept_and_wake_the_analysis(self):
        plain = self.repo.open_issue("A question")
        marked = self.repo.open_issue("A crash", labels=["bug"])
        self.wanted()
        self.sync()
        self.assertEqual(self.stored(), [(marked.number, '["bug"]', None, None)])
        revision = self.value("SELECT revision FROM repo")
        plain.edit(title="Two questions")
        marked.edit(body="It still crashes")
        self.sync()
        self.assertEqual(self.value("SELECT revision FROM repo"), revision)

        plain.edit(milestone="1.4.3")
        marked.edit(labels=[])
        self.sync()
        self.assertEqual(self.stored(), [(plain.number, "[]", "1.4.3", plain.updated_at)])
        self.assertGreater(self.value("SELECT revision FROM repo"), revision)

    def test_many_pages_are_read_once(self):
        for index in range(250):
            self.repo.open_issue(f"Crash {index}", labels=["bug"])
        self.sync()
        self.assertEqual(len(self.stored()), 250)
        self.assert_idle_poll_is_free()

    def test_they_are_not_asked_for_while_switched_off(self):
        self.repo.has_issues = False
        self.sync()
        self.assertEqual(self.github.seen("/issues$"), [])

    def test_a_token_that_may_not_read_them_is_told_once_and_a_daemon_asks_seldom(self):
        refusal = self.github.intercept("/issues$", Reply.error(403, "Resource not accessible"))
        self.repo.open_issue("A crash", labels=["bug"])
        daemon = self.start()
        daemon.wait_until(lambda: len(self.github.seen("widgets$")) > 3)
        daemon.stop()
        self.assertEqual((len(daemon.lines("its issues cannot be read")), refusal.hits), (1, 2))
        refusal.remove()
        self.sync()
        self.assertEqual(len(self.stored()), 1)


class Permissions(Polling):
    def stored(self):
        return self.query("SELECT author, may_write FROM comment ORDER BY id")

    def test_each_author_of_a_new_command_is_asked_about_once(self):
        self.repo.roles = {"private": "maintain", "reader": "triage"}
        first, second = self.chores(2)
        first.comment(COMMAND, author="private", association="CONTRIBUTOR")
        second.comment(f"/backportd want {LINE}", author="private", association="CONTRIBUTOR")
        second.comment(COMMAND, author="reader", association="MEMBER")
        second.comment("Is this worth a backport?", author="curious")
        self.sync()
        self.assertEqual(self.stored(),
                         [("private", 1), ("private", 1), ("reader", 0), ("curious", None)])
        self.assertEqual(len(self.github.seen("/permission$")), 2)
        first.comment("Thanks")
        self.sync()
        self.assertEqual(self.github.seen("/permission$"), [])

    def test_a_token_that_cannot_see_them_asks_once(self):
        self.github.sees_permissions = False
        fix, = self.chores(1)
        fix.comment(COMMAND, author="one")
        fix.comment(COMMAND, author="two")
        self.sync()
        self.assertEqual(self.stored(), [("one", None), ("two", None)])
        self.assertEqual(len(self.github.seen("/permission$")), 1)
        self.assertEqual(self.state(fix, LINE), "missing")

    def test_a_failure_to_ask_loses_no_comment(self):
        self.chores(1)[0].comment(COMMAND)
        self.github.intercept("/permission$", Reply.error(400, "Bad Request"), times=1)
        self.sync(status=4)
        self.sync()
        self.assertEqual(self.stored(), [("dev2", 1)])

    def test_a_former_member_neither_loses_nor_rewords_a_command(self):
        for self.github.sees_permissions in (True, False):
            fix, = self.chores(1)
            self.repo.roles["dev2"] = "write"
            comment = fix.comment(COMMAND)
            self.sync()
            self.repo.roles["dev2"], comment.association = "read", "CONTRIBUTOR"
            comment.edit(f"{COMMAND}\n/backportd waive {LINE} I have left")
            self.sync()
            self.assertEqual(self.state(fix, LINE), "missing")


class DeletedComments(Polling):
    def test_a_full_reading_finds_one_among_hundreds_in_a_few_requests(self):
        fixes = self.chores(250)
        commands = [fix.comment(COMMAND) for fix in fixes]
        commands[7].edit(f"{COMMAND}\n\nPlease.")
        self.sync()
        commands[120].delete()
        self.sync()
        self.assertEqual(self.state(fixes[120], LINE), "missing")
        self.github.clock.advance(days=2)
        self.sync()
        self.assertEqual({pull: state for pull, state in self.states().items()
                          if state != "missing"}, {(fixes[120].number, LINE): "withdrawn"})
        self.assertLess(len(self.github.seen("/comments")), 30)
        self.assert_idle_poll_is_free()


class Pulls(Polling):
    def test_assignees_and_new_files_are_stored(self):
        fix = self.repo.land("Fix", labels=[REQUEST],
                             files=[create("new.c", ["int fresh(void);"]),
                                    edit("old.c", ["int changed(void);"])])
        self.repo.land("Sync", base=LINE, files=fix.files)
        self.sync()
        fix.edit(assignees=["dev3"])
        self.sync()
        self.assertEqual(self.value("SELECT assignees FROM pull WHERE number = ?", fix.number),
                         '["dev3"]')
        self.assertEqual(set(self.query("SELECT path, is_new FROM fingerprint")),
                         {("new.c", 1), ("old.c", 0)})

    def test_they_may_be_switched_off_and_on_again(self):
        fix = self.wanted()
        self.repo.push(LINE, "Fix something else")
        self.repo.has_pull_requests = False
        self.sync()
        self.assertEqual(self.github.seen("/pulls"), [])
        self.repo.has_pull_requests = True
        self.sync()
        self.assertEqual(self.state(fix, LINE), "missing")

    def test_a_forks_commit_is_not_taken_for_the_upstreams_pr(self):
        fix = self.wanted()
        commit = self.repo.commit(Change("Upstream work"), [self.repo.branches["main"]])
        self.repo.cherry_pick(commit, LINE)

        def name_the_upstreams(request):
            reply = self.github.answer(request)
            reply.json = [{**Documents(self.repo, self.github.url, False, True).pull(fix),
                           "merge_commit_sha": commit.sha,
                           "base": {"ref": "main", "repo": {"id": 7}}}]
            return reply

        asked = self.github.intercept(f"/commits/{commit.sha}/pulls", name_the_upstreams)
        self.sync()
        self.assertTrue(asked.hits)
        self.assertEqual(self.value("SELECT answer FROM lookup WHERE kind = 'commit-pulls' "
                                    "AND subject = ?", commit.sha), "")
        self.assertEqual(self.state(fix, LINE), "missing")

    def test_a_slow_diff_is_told_of_and_asked_for_at_the_next_poll(self):
        fix = self.repo.land("Fix", labels=[REQUEST], files=[invent("fix")])
        self.repo.land("Sync", base=LINE, files=fix.files)
        slow = self.github.intercept(f"/pulls/{fix.number}/files",
                                     Reply.error(422, "The diff is taking too long to generate."))
        self.assertRegex(self.sync().stderr, "until GitHub gives it: .*too long")
        self.assertEqual(slow.hits, 2)
        slow.remove()
        self.sync()
        self.assertEqual(self.state(fix, LINE), "done")


class ManyTags(Polling):
    """So many that the list of all of them times out."""

    def setUp(self):
        super().setUp()
        self.github.intercept("/matching-refs/tags/", Reply.error(422, "Timed out"))

    def assert_tags_are_stored(self):
        self.sync()
        self.assertEqual(dict(self.query("SELECT name, sha FROM ref WHERE kind = 'tag'")),
                         {name: commit.sha for name, commit in self.repo.tags.items()})

    def test_an_idle_poll_is_free_and_a_tag_on_any_page_is_seen(self):
        for index in range(298):
            self.repo.tag(f"build-{index:03}")
        for name in ("build-150a", "zenith", "a-first"):  # the second fills the last page
            self.repo.tag(name)
            self.assert_tags_are_stored()
            self.assert_idle_poll_is_free()
        del self.repo.tags["build-200"]
        self.assert_tags_are_stored()

    def test_a_new_token_costs_one_page_and_a_full_reading_sees_a_moved_tag(self):
        for index in range(250):
            self.repo.tag(f"build-{index:03}")
        self.sync()
        self.sync(env={"GH_TOKEN": "another"})
        self.assertEqual(self.pages("/tags$"), [3])
        self.repo.tag("build-249", self.wanted())
        self.github.clock.advance(days=2)
        self.assert_tags_are_stored()


class Fleet(Polling):
    def test_a_small_quota_finishes_some_first_imports_rather_than_starting_all(self):
        for index in range(29):
            self.github.create(f"acme/part{index}").branch(LINE)
        self.github.rate_limit = RateLimit(120, 0, self.github.clock.now + 3000)
        self.github.intercept("", lambda request: time.sleep(0.02))
        self.configure(polls_per_minute=1500, poll_interval="1h")
        self.start().wait_for_log("rate limit of 120 requests is used up")
        done, begun = self.query("SELECT count(last_success_at), count(github_id) FROM repo")[0]
        self.assertGreater(done, 4)
        self.assertLessEqual(begun - done, 4)
