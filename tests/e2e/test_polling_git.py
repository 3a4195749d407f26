"""Branches, tags, the commit graph and the details that the analysis asks for."""
from e2e.polling import LINE, REQUEST, Polling
from standin import Change, Reply, invent


class TopicMerges(Polling):
    def test_a_commit_of_a_merge_with_no_pr_names_that_merge(self):
        self.configure(repo={"branches": [{"name": LINE, "everything": True}]})
        self.repo.branch("fork")
        inner = [self.repo.push("fork", f"Escape the {what}") for what in ("page", "header")]
        merge = self.repo.merge_branch("fork", "main", "Merge commit from fork")
        self.sync()
        row, = self.listing("missing")
        self.assertEqual(row["sha"], merge.sha)
        self.assertIn(f"-m 1 {merge.sha}", row["cherry_pick"])

        self.backportd("waive", inner[0].sha, LINE, "--reason", "not affected")
        self.sync()
        self.assertEqual(self.query("SELECT sha, state FROM backports WHERE state <> 'inherited'"),
                         [(merge.sha, "waived")])


class Refs(Polling):
    def test_hundreds_of_branches_and_tags_leave_an_idle_poll_free(self):
        for index in range(250):
            self.repo.branch(f"feature-{index}")
            self.repo.tag(f"v0.0.{index}", annotated=True)
        self.sync()
        self.assert_idle_poll_is_free()

        self.repo.backport(fix := self.wanted(), LINE)
        self.repo.tag("v1.4.1", LINE, annotated=True)
        self.sync()
        self.assert_row(fix, LINE, state="done", released_in="v1.4.1")
        self.assertEqual(self.pages("/tags$"), [1])

    def test_a_topic_branch_starts_no_analysis(self):
        self.wanted()
        self.sync()
        revision = self.value("SELECT revision FROM repo")
        for step in (lambda: self.repo.branch("topic"), lambda: self.repo.push("topic", "Work"),
                     lambda: self.repo.delete_branch("topic")):
            step()
            self.sync()
            self.assertEqual(self.value("SELECT revision FROM repo"), revision)

    def test_nor_does_an_open_pr_that_nothing_marks_or_a_comment_that_asks_nothing(self):
        fix = self.wanted()
        self.sync()
        revision = self.value("SELECT revision FROM repo")
        pull = self.repo.open("Add a cache", body=f"See #{fix.number}")
        for step in (lambda: None, lambda: pull.push("More"), lambda: pull.edit(title="Cache"),
                     lambda: fix.comment(f"<!-- backportd:comment -->\n/backport to {LINE}"),
                     lambda: fix.comment("Is a backport needed?")):
            step()
            self.sync()
            self.assertEqual(self.value("SELECT revision FROM repo"), revision)
        self.assertEqual(self.query("SELECT from_pr FROM cross_references WHERE to_number = ? "
                                    "AND from_pr = ?", fix.number, pull.number), [(pull.number,)])

    def test_an_open_pr_counts_from_when_it_claims_until_it_no_longer_does(self):
        fix = self.repo.land("Fix the overflow", base=LINE)
        port = self.repo.open("Mend it here too")
        self.sync()
        for body, links in (f"Forward-port of #{fix.number}", 1), ("Something else", 0):
            port.edit(body=body)
            self.sync()
            self.assertEqual(self.value("SELECT count(*) FROM all_links"), links)

    def test_an_open_pr_counts_while_a_row_waits_for_it(self):
        for number in range(4):
            self.repo.land(f"Fix part {number}", base=LINE)
            self.repo.merge_branch(LINE, into="main")
        fix = self.repo.land("Fix the overflow", base=LINE)
        merge = self.repo.open("Merge up", head="merge-up", commits=[])
        merge.commits = [self.repo.resolve(LINE)]
        self.sync()
        self.assertEqual(self.state(fix, "main"), "pending")
        revision = self.value("SELECT revision FROM repo")
        merge.push("Settle the conflicts")
        self.sync()
        self.assertGreater(self.value("SELECT revision FROM repo"), revision)

    def test_a_branch_that_was_waited_for_is_found_when_it_comes(self):
        fix = self.repo.land("Fix the overflow", labels=["backport Maple", "backport 4.0"])
        fix.comment("/backport to birch")
        self.repo.land("Fix the leak", body="/backport to cedar")
        self.repo.branch("aspen")
        self.repo.open_backport(fix, "aspen")
        self.repo.delete_branch("aspen")
        self.sync()
        for name in "maple", "birch", "cedar", "aspen", "widget-4.0.x", "widget-4.1.x":
            self.repo.branch(name, LINE)
            self.sync()
            self.assertEqual(self.query("SELECT status FROM branches WHERE name = ?", name),
                             [("active",)], name)
        self.assert_same_as_a_fresh_sync()

    def test_the_paged_lists_serve_where_matching_refs_does_not(self):
        self.github.intercept("/matching-refs/", Reply.error(404))
        for index in range(150):
            self.repo.branch(f"0-feature-{index}")
        self.repo.backport(fix := self.wanted(), LINE)
        self.repo.tag("v1.4.1", LINE, annotated=True)
        self.sync()
        self.assert_row(fix, LINE, state="done", released_in="v1.4.1")

    def test_a_list_that_breaks_off_deletes_no_branch(self):
        for index in range(150):
            self.repo.branch(f"0-feature-{index}")
        self.sync()
        self.github.intercept(r"/matching-refs/|/repositories/\d+/branches", Reply.error(404))
        self.sync(status=4)
        self.assertEqual(self.value("SELECT count(*) FROM ref WHERE name = ?", LINE), 1)

    def test_a_deleted_tag_no_longer_releases(self):
        self.repo.backport(fix := self.wanted(), LINE)
        self.repo.tag("v1.4.1", LINE)
        self.sync()
        del self.repo.tags["v1.4.1"]
        self.sync()
        self.assert_row(fix, LINE, released_in=None)


class History(Polling):
    def test_no_page_of_history_is_read_twice(self):
        for index in range(450):
            self.repo.push("main", f"Step {index}")
        self.sync()
        self.assertEqual(self.value("SELECT count(*) FROM git_commit"), 451)
        self.assertLessEqual(len(self.github.seen("/commits$")), 6)

    def test_history_before_the_oldest_cut_is_left_unread(self):
        self.github.clock.step = 86400
        for index in range(600):
            self.repo.push("main", f"Step {index}")
        self.repo.branch(LINE)
        self.sync()
        self.assertLessEqual(self.value("SELECT count(*) FROM git_commit"), 200)

    def test_commits_pushed_long_after_their_date(self):
        fix = self.wanted()
        self.sync()
        self.repo.cherry_pick(fix, LINE).date = 10**9
        for index in range(250):
            self.repo.push(LINE, f"Old work {index}", date=10**9)
        self.sync()
        self.assertEqual(self.state(fix, LINE), "done")

    def test_a_force_push_takes_a_backport_away_and_another_brings_it_back(self):
        before = self.repo.branches[LINE]
        after = self.repo.cherry_pick(fix := self.wanted(), LINE)
        self.sync()
        for head, state in ((before, "missing"), (after, "done")):
            self.repo.force_push(LINE, head)
            self.sync()
            self.assertEqual(self.state(fix, LINE), state)
            self.assertEqual(self.github.seen("/commits$"), [])

    def test_a_head_that_github_does_not_show_yet_raises_no_missing(self):
        self.sync()
        head = self.repo.cherry_pick(fix := self.wanted(), LINE)
        lag = self.github.intercept(
            "/commits$", lambda request: Reply.error(404) if head.sha in request.target else None)
        self.assertIn(head.sha, self.sync(status=4).stderr)
        lag.remove()
        self.sync()
        self.assertEqual(self.state(fix, LINE), "done")
        self.assertEqual(self.query("SELECT kind FROM alerts"), [("sync",)])

    def test_a_head_that_vanished_before_it_was_read_is_given_up(self):
        self.sync()
        before, doomed = self.repo.branches[LINE], self.repo.push(LINE, "A mistake")
        self.github.intercept("/commits$", Reply.error(403), times=1)
        self.sync(status=4)
        self.repo.force_push(LINE, before)
        del self.repo.commits[doomed.sha]
        self.sync()
        self.assert_idle_poll_is_free()


class Details(Polling):
    def outcomes(self, kind):
        return {row[0] for row in self.query("SELECT outcome FROM lookup WHERE kind = ?", kind)}

    def test_a_patch_is_fetched_once_and_again_only_after_a_push(self):
        fix = self.wanted()
        backport = self.repo.open_backport(fix, LINE)
        self.sync()
        backport.edit(title="Another title")
        self.sync()
        self.assertEqual(self.github.seen("/files$"), [])
        backport.push("Adapt it")
        self.sync()
        self.assertEqual([request.path for request in self.github.seen("/files$")],
                         [f"/repos/acme/widgets/pulls/{backport.number}/files"])

    def test_a_pr_past_the_cap_on_files(self):
        files = [invent(f"part {index}") for index in range(3100)]
        fix = self.repo.land("Reformat everything", labels=[REQUEST], files=files)
        self.repo.backport(fix, LINE)
        self.sync()
        self.assertEqual(self.outcomes("pull-files"), {"truncated"})
        self.assert_row(fix, LINE, state="likely", blocking=1)
        self.assertIn("not all of it was seen", self.row(fix, LINE)["note"])

    def test_a_pr_past_the_cap_on_commits(self):
        steps = [Change(f"Step {index}", [invent(f"step {index}")]) for index in range(260)]
        fix = self.repo.land("A long series", "rebase", labels=[REQUEST], commits=steps)
        self.repo.land("Carry the series", base=LINE, body=f"Backport of #{fix.number}",
                       commits=steps[:150])
        self.sync()
        self.assertEqual(self.outcomes("pull-commits"), {"truncated"})
        self.assert_row(fix, LINE, state="done", partial=1)

    def test_with_no_merge_commit_sha_a_trailer_still_finds_its_pr(self):
        self.github.merge_commit_sha = False
        fix = self.repo.open("Fix the overflow", labels=[REQUEST]).merge(message="Other words")
        self.repo.cherry_pick(fix, LINE)
        self.sync()
        self.assert_row(fix, LINE, state="done", evidence="trailer")
        self.assert_idle_poll_is_free()

    def test_an_issue_that_a_backport_names_is_asked_for_once(self):
        self.repo.land("Carry a fix", base=LINE, body=f"Backport of #{self.repo.issue()}")
        self.sync()
        self.assertEqual(self.outcomes("pull"), {"absent"})
        self.github.clock.advance(hours=12)
        self.assert_idle_poll_is_free()

    def test_a_patch_that_keeps_failing_is_done_without_and_asked_for_later(self):
        fix = self.wanted()
        backport = self.repo.land("Other words", base=LINE, files=fix.files)
        fault = self.github.intercept(f"/pulls/{backport.number}/files", Reply.error(403))
        for _ in range(2):
            self.sync(status=4)
            self.assertEqual(self.open_alerts(), [("sync", None, None)])
        self.assertIn("going on without", self.sync().stderr)
        self.assertEqual(self.state(fix, LINE), "missing")
        self.assert_idle_poll_is_free()

        fault.remove()
        self.github.clock.advance(hours=1)
        self.sync()
        self.assertEqual(self.state(fix, LINE), "done")

    def test_a_passing_404_for_a_patch_is_checked_again(self):
        fix = self.wanted()
        backport = self.repo.land("Other words", base=LINE, files=fix.files)
        self.github.intercept(f"/pulls/{backport.number}/files", Reply.error(404), times=1)
        self.sync()
        self.github.clock.advance(hours=1)
        self.sync()
        self.assertEqual(self.state(fix, LINE), "done")
