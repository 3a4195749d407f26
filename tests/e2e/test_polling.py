"""The lists of PRs and comments: what a poll reads, what it skips, and that it loses nothing."""
from e2e.polling import LINE, REQUEST, Polling
from standin import Change, Reply, iso

PULL_LIST = r"(widgets|\d{5})/pulls$"


class Incremental(Polling):
    def test_an_idle_poll_is_all_304s_and_leaves_the_analysis_alone(self):
        self.chores(150)
        self.repo.backport(self.wanted(), LINE)
        self.sync()
        revision = self.value("SELECT revision FROM repo")
        self.assert_idle_poll_is_free()
        self.assertEqual(self.value("SELECT revision FROM repo"), revision)

    def test_one_backport_costs_one_page_and_its_own_details(self):
        self.chores(250)
        fix = self.wanted()
        self.sync()
        self.repo.backport(fix, LINE)
        self.sync()
        self.assertEqual(self.state(fix, LINE), "done")
        self.assertEqual(self.pages(PULL_LIST), [1])
        self.assertLessEqual(self.github.charged, 8)

    def test_chatter_and_feature_branches_do_not_wake_the_analysis(self):
        fix = self.wanted()
        self.repo.branch("feature")
        self.sync()
        revision = self.value("SELECT revision FROM repo")
        fix.comment("Thanks!")
        self.repo.push("feature", "Try something")
        self.sync()
        self.assertEqual(self.value("SELECT revision FROM repo"), revision)
        self.assertEqual(self.value("SELECT updated_at FROM pull_requests"), iso(fix.updated_at))
        self.assertEqual(self.github.seen("/commits$"), [])

    def test_more_news_than_a_page_holds(self):
        self.sync()
        fix = self.wanted()
        self.chores(230)
        self.sync()
        self.assertEqual(self.value("SELECT count(*) FROM pull_requests"), 231)
        self.assertEqual(self.state(fix, LINE), "missing")

    def test_a_pr_that_is_listed_late_is_found_behind_the_watermark(self):
        self.github.clock.step = 1
        late = self.repo.open("Listed late")
        self.chores(120)
        del self.repo.pulls[late.number]
        self.sync()
        self.repo.pulls[late.number] = late
        self.repo.open("Listed in time")
        self.sync()
        self.assertEqual(self.value("SELECT title FROM pull_requests WHERE number = ?",
                                    late.number), "Listed late")

    def test_a_date_in_the_future_hides_nothing(self):
        self.repo.open("From the future").updated_at += 10**8
        self.sync()
        fix = self.wanted()
        self.chores(120)
        self.sync()
        self.assertEqual(self.state(fix, LINE), "missing")

    def test_a_stale_copy_does_not_undo_a_merge(self):
        fix = self.repo.open("Fix the overflow", labels=[REQUEST])
        self.sync()
        stale = self.github.answer(self.github.seen(PULL_LIST)[0])
        fix.merge()
        self.sync()
        self.github.intercept(PULL_LIST, stale)
        self.sync()
        self.assertEqual(self.value("SELECT state FROM pull_requests"), "merged")

    def test_since_bounds_the_reading_and_moving_it_back_reads_on(self):
        old = self.wanted("An old fix")
        self.chores(250)
        self.github.clock.advance(days=10)
        self.configure(repo={"since": iso(self.github.clock.now)[:10]})
        new = self.wanted("A new fix")
        self.sync()
        self.assertEqual(self.query("SELECT number FROM pull_requests"), [(new.number,)])
        self.assertEqual(self.pages(PULL_LIST), [1])

        self.configure(repo={"since": "2020-01-01"})
        self.sync()
        self.assertEqual(self.state(old, LINE), "missing")

    def test_a_reconcile_finds_a_renamed_label(self):
        fix = self.repo.land("Fix the overflow", labels=["later"])
        self.chores(150)
        self.sync()
        self.repo.rename_label("later", REQUEST)
        self.sync()
        self.assertIsNone(self.state(fix, LINE))

        self.github.clock.advance(days=1)
        self.sync()
        self.assertEqual(self.state(fix, LINE), "missing")
        self.assert_idle_poll_is_free()


class ShiftingPages(Polling):
    def test_prs_that_jump_to_the_top_during_a_walk_are_seen_by_the_same_poll(self):
        unread = self.chores(350)[:3]
        labelled = []

        def meddle(request):
            if int(request.query.get("page", 1)) > 1 and unread:
                labelled.append(unread.pop().label(REQUEST))

        self.github.intercept(PULL_LIST, meddle)
        self.sync()
        self.assertEqual(len(labelled), 3)
        self.assertEqual(self.states(), {(pull.number, LINE): "missing" for pull in labelled})
        self.assertEqual(self.value("SELECT count(*) FROM pull_requests"), 350)

    def test_a_list_that_never_stands_still_does_not_keep_the_poll_from_ending(self):
        chores = self.chores(120)

        def meddle(request):
            for pull in chores:
                pull.edit()

        self.github.intercept(PULL_LIST, meddle)
        self.sync()
        self.assertLessEqual(len(self.github.seen(PULL_LIST)), 8)

    def test_a_walk_resumes_at_the_page_where_it_failed(self):
        first, *_ = self.chores(350)
        refusal = self.github.intercept(
            PULL_LIST, lambda request: Reply.error(403) if "&page=3" in request.target else None)
        self.sync(status=4)
        refusal.remove()
        first.label(REQUEST)
        self.sync()
        self.assertEqual(self.pages(PULL_LIST), [3, 4, 1])
        self.assertEqual(self.value("SELECT count(*) FROM pull_requests"), 350)
        self.assertEqual(self.state(first, LINE), "missing")

    def test_a_stored_page_that_github_no_longer_serves_restarts_the_walk(self):
        self.chores(250)
        self.github.intercept(r"/repositories/\d+/pulls$", Reply.error(422), times=2)
        self.sync(status=4)
        self.sync()
        self.assertEqual(self.value("SELECT count(*) FROM pull_requests"), 250)

    def test_a_backport_that_merges_in_mid_poll_is_never_taken_for_dropped(self):
        fix = self.wanted()
        backport = self.repo.open_backport(fix, LINE)
        self.sync()
        self.github.intercept(PULL_LIST, lambda request: backport.merge() and None, times=1)
        self.sync()
        self.assertEqual(self.query("SELECT new_state FROM state_history"),
                         [("pending",), ("done",)])


class Comments(Polling):
    def test_a_command_among_many_pages_with_no_deep_paging(self):
        first, last = self.chores(2)
        first.comment(f"/backport to {LINE}")
        for index in range(380):
            first.comment(f"Remark {index}")
        last.comment(f"/backport to {LINE}")
        self.sync()
        self.assertEqual(self.states(), {(first.number, LINE): "missing",
                                         (last.number, LINE): "missing"})
        self.assertEqual(set(self.pages("/comments$")), {1})
        self.assertEqual(self.value("SELECT count(*) FROM comment"), 2)
        self.assert_idle_poll_is_free()

    def test_a_comment_behind_a_full_page_of_one_second(self):
        fix, = self.chores(1)
        for index in range(100):
            self.repo.comment(fix.number, f"Remark {index}")
        self.sync()
        self.repo.comment(fix.number, f"/backport to {LINE}")
        self.sync()
        self.assertEqual(self.state(fix, LINE), "missing")

    def test_an_edit_makes_a_command_and_takes_it_back(self):
        fix, = self.chores(1)
        comment = fix.comment("Nice")
        self.sync()
        comment.edit(f"/backport to {LINE}")
        self.sync()
        self.assertEqual(self.state(fix, LINE), "missing")
        comment.edit("Never mind")
        self.sync()
        self.assertEqual(self.state(fix, LINE), "withdrawn")

    def test_none_asks_without_conventions(self):
        self.configure(repo={"conventions": False})
        self.chores(1)[0].comment(f"/backport to {LINE}")
        self.sync()
        self.assertEqual(self.states(), {})


class Identity(Polling):
    def test_after_a_rename_either_name_is_accepted(self):
        fix = self.wanted()
        self.sync()
        self.repo.rename("acme/gadgets")
        self.assertIn("acme/widgets is now called acme/gadgets", self.sync().stderr)
        self.assertEqual(self.query("SELECT repo FROM backports"), [("acme/gadgets",)])
        for name in ("acme/widgets", "ACME/Gadgets"):
            self.assertEqual([row["pr"] for row in self.listing("missing", "--repo", name)],
                             [fix.number])
        self.sync()  # an ETag belongs to a URL, and that has changed
        self.assert_idle_poll_is_free()

    def test_after_a_rename_the_commits_of_a_pr_are_read_again(self):
        fix = self.wanted()
        port = self.repo.open("Port it", base=LINE, commits=[
            Change(f"Port it\n\nBackport of acme/gadgets#{fix.number}")])
        kind = "SELECT kind FROM cross_references WHERE from_sha = ?"
        self.sync()
        self.assertEqual(self.value(kind, port.tip.sha), "mention")
        self.repo.rename("acme/gadgets")
        self.sync()
        self.assertEqual(self.value(kind, port.tip.sha), "backport")

    def test_a_config_that_learns_the_new_name_first_keeps_rows_and_alerts(self):
        self.wanted()
        self.sync()
        self.repo.rename("acme/gadgets")
        self.configure()
        self.assertNotIn("#", self.sync().stderr)
        self.assertEqual(self.query("SELECT repo, tracked FROM sync_status"), [("acme/gadgets", 1)])
        self.assertEqual(self.query("SELECT resolved_at FROM alerts"), [(None,)])

    def test_both_names_in_the_config_are_one_repository(self):
        self.wanted()
        self.repo.rename("acme/gadgets")
        self.configure(repos=[{"name": "acme/widgets"}, {"name": "acme/gadgets"}])
        for _ in range(2):
            self.assertIn("are one repository", self.sync().stderr)
            self.assertEqual(self.query("SELECT repo FROM backports"), [("acme/gadgets",)])

    def test_another_repository_under_the_same_name_is_not_mixed_with_it(self):
        self.wanted()
        self.sync()
        successor = self.github.create("acme/widgets")
        self.github.repos.remove(self.repo)
        successor.branch(LINE)
        successor.land("Unrelated")
        self.assertIn("is now another repository", self.sync().stderr)
        self.assertEqual(self.query("SELECT repo, title FROM pull_requests ORDER BY 1"),
                         [("acme/widgets", "Unrelated"),
                          (f"acme/widgets@{self.repo.id}", "Fix the overflow")])
        self.assertEqual(self.open_alerts(), [])

    def test_a_changed_default_branch(self):
        self.sync()
        self.repo.branch("next")
        self.repo.default_branch = "next"
        fix = self.wanted()
        self.assertIn("the default branch is now next", self.sync().stderr)
        self.assertEqual(self.state(fix, LINE), "missing")

    def test_an_empty_repository_is_no_failure(self):
        self.repo.branches.clear()
        self.sync()
        self.assertEqual(self.query("SELECT complete, last_error FROM sync_status"), [(1, None)])


class SyncByName(Polling):
    def sync_by_name(self, name, **options):
        return self.sync(name, "--api-url", self.github.url, **options)

    def test_needs_no_config(self):
        self.config.unlink()
        fix = self.wanted()
        self.sync_by_name("acme/widgets")
        self.assertEqual(self.state(fix, LINE), "missing")

    def test_keeps_the_stored_policy_and_leaves_other_repositories_alone(self):
        self.github.create("acme/other")
        self.configure(repo={"branches": [{"name": LINE, "labels": ["urgent"]}]})
        self.sync()
        fix = self.repo.land("Fix the overflow", labels=["urgent"])
        self.sync_by_name("acme/widgets")
        self.assertEqual(self.state(fix, LINE), "missing")
        self.assertEqual(self.github.seen("acme/other"), [])
        self.assertEqual(self.query("SELECT tracked FROM sync_status"), [(1,), (1,)])

    def test_with_no_token_it_says_so_before_the_first_reply(self):
        hold = self.github.hold()
        sync = self.start("sync", env={"GH_TOKEN": None})
        self.assertIn("GH_TOKEN", sync.wait_for_log("60 requests an hour"))
        hold.release()
        self.assertEqual(sync.wait(), 0)

    def test_bad_usage_writes_nothing(self):
        self.assertIn("widgets", self.sync_by_name("widgets", status=2).stderr)
        self.configure(repos=None)
        self.assertIn("no repository is configured", self.sync(status=2).stderr)
        self.assertEqual(list(self.folder.iterdir()), [self.config])

    def test_a_failing_repository_fails_the_sync_but_not_the_others(self):
        fix = self.wanted()
        self.configure(repos=[{"name": "acme/absent"}, {"name": "acme/widgets"}])
        self.assertIn("1 of 2 repositories could not be read", self.sync(status=4).stderr)
        self.assertEqual(self.state(fix, LINE), "missing")
