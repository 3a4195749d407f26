"""A change whose patch GitHub does not give may have taken a fix out."""
from e2e.page import Viewing
from e2e.publishing import NEW, OLD, Publishing
from standin import Reply

TOO_SLOW = Reply.error(422, "The diff is taking too long to generate.")


class Unseen(Publishing):
    def setUp(self):
        super().setUp()
        self.publish("status", "issue")
        fix = self.miss()
        self.sync()
        self.repo.backport(fix, NEW)

    def push_unseen(self):
        commit = self.repo.push(NEW, "Regenerate the tables")
        self.failure = self.github.intercept(f"/commits/{commit.sha}(?!/)", TOO_SLOW)
        self.sync()
        return commit

    def sync_later(self, minutes):
        self.github.clock.advance(seconds=60 * minutes)
        self.sync()

    def test_nothing_is_ready_for_an_hour_and_then_only_a_strict_check_blocks(self):
        commit = self.push_unseen()
        self.sync_later(55)
        self.assertIn(f"failed to give the patch of {commit.sha[:10]}",
                      self.backportd("check", NEW, status=3).stderr)
        self.assertIn("cannot be judged yet", self.issues()[0].body)
        self.assertEqual(self.statuses(), ["pending"])
        self.backportd("check", OLD, "--strict")

        self.sync_later(6)
        self.assertIn(f"backportd waive {commit.sha[:10]} {NEW}",
                      self.backportd("check", NEW, "--strict", status=1).stdout)
        gate = self.listing("check", NEW, "--strict", status=1)
        self.assertEqual([row["sha"] for row in gate["unseen"]], [commit.sha])
        self.assertRegex(self.issues()[0].body, f"(?s)is ready.*Not compared.*{commit.sha[:10]}")
        self.assertEqual(self.statuses(), ["pending", "success"])
        self.repo.tag("v1.5.1", NEW)
        self.sync()
        self.backportd("check", NEW, "--strict")

    def test_so_may_a_merge(self):
        self.repo.push(OLD, "Work of its own")
        merge = self.repo.merge_branch(OLD, into=NEW)
        self.github.intercept(f"/commits/{merge.sha}(?!/)", TOO_SLOW)
        self.sync()
        self.assertIn(merge.sha[:10], self.backportd("check", NEW, status=3).stderr)

    def test_the_patch_settles_it(self):
        self.push_unseen()
        self.failure.remove()
        self.sync()
        self.backportd("check", NEW, "--strict")
        self.assertEqual(self.statuses(), ["pending", "success"])

    def test_a_waiver_settles_it_until_it_is_forgotten(self):
        commit, states = self.push_unseen(), self.states()
        self.backportd("waive", commit.sha, NEW, "--reason=Only tables")
        self.assertEqual(self.states(), states)
        self.assertIn("Only tables", self.backportd("show", commit.sha).stdout)
        self.sync()
        self.backportd("check", NEW, "--strict")
        self.backportd("forget", commit.sha, NEW)
        self.backportd("check", NEW, status=3)

    def test_a_pull_request_is_waived_in_a_comment(self):
        pull = self.repo.backport(self.repo.land("Regenerate the tables"), NEW)
        self.github.intercept(f"/pulls/{pull.number}/files", TOO_SLOW)
        self.sync()
        self.assertIn(f"`/backportd waive #{pull.number} {NEW} REASON`", self.issues()[0].body)
        self.say(self.issues()[0], f"/backportd waive #{pull.number} {NEW} Only tables")
        self.sync()
        self.assertEqual(self.statuses(), ["pending", "success"])

    def test_on_the_default_branch_only_a_patch_that_was_asked_for_counts(self):
        self.repo.land("Add a cache")
        self.sync()
        self.assertEqual(self.listing("check", "main")["unseen"], [])
        fix = self.miss("Regenerate the tables")
        self.github.intercept(f"/pulls/{fix.number}/files", TOO_SLOW)
        self.sync()
        self.backportd("check", "main", status=3)
        self.backportd("check", NEW, status=1)


class OnThePage(Viewing):
    def test_the_branch_is_not_called_ready(self):
        pull = self.repo.land("Regenerate the tables", base=NEW)
        self.github.intercept(f"/pulls/{pull.number}/files", TOO_SLOW)
        self.sync()
        self.view()
        self.assertRegex(self.browser.texts(".branch")[0], f"(?s)Unknown.*patch of #{pull.number}")
