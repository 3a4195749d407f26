"""What stars, strangers and a busy server may cost, and what is left to the token's other users."""
from e2e.base import EndToEnd
from standin import Reply
from standin.messages import RateLimit

LINE = "1.4.x"


class Sharing(EndToEnd):
    def setUp(self):
        super().setUp()
        self.repo.branch(LINE)
        self.fix = self.repo.land("Fix the overflow", labels=[f"backport {LINE}"])
        self.github.clock.advance(hours=1)

    def test_stars_cost_nothing(self):
        self.sync()
        self.repo.stars += 1
        self.sync()
        self.assertEqual((len(self.github.requests), self.github.charged), (4, 0))

    def test_each_kind_of_change_ends_the_watch(self):
        self.sync()
        for change in (lambda: self.repo.open_backport(self.fix, LINE),
                       lambda: self.repo.push(LINE, "Tidy up"),
                       lambda: self.repo.tag("v1.4.1", LINE),
                       lambda: self.repo.rename("acme/gizmos"),
                       lambda: self.tamper("UPDATE repo SET quiet_until = quiet_until - 3600")):
            change()
            self.github.clock.advance(seconds=600)
            self.sync()
            self.assertTrue(self.github.seen("/pulls$"))
        self.assertEqual(self.states()[self.fix.number, LINE], "pending")

    def test_a_list_of_pulls_that_lags_is_read_again(self):
        self.sync()
        self.repo.open_backport(self.fix, LINE)
        lag = self.github.intercept("/pulls$", Reply(304))
        self.sync()
        lag.remove()
        self.github.clock.advance(seconds=600)
        self.sync()
        self.assertEqual(self.states(), {(self.fix.number, LINE): "pending"})

    def test_a_tenth_of_the_quota_is_left_and_a_sync_may_stop_there(self):
        self.github.rate_limit = RateLimit(100, 85, self.github.clock.now + 3000)
        self.assertRegex(self.sync("--no-wait", status=3).stderr, "rate limited until.*is kept")
        self.assertEqual(self.github.rate_limit.used, 90)
        self.github.clock.advance(hours=1)
        self.sync("--no-wait")
        self.assertEqual(self.states(), {(self.fix.number, LINE): "missing"})

    def test_an_open_pull_that_names_hundreds_costs_dozens(self):
        self.sync()
        names = ", ".join(f"#{number}" for number in range(1000, 1300))
        self.repo.open("Sync", base=LINE, body=f"Backport of {names}, #{self.fix.number}")
        self.sync()
        self.assertLess(self.github.charged, 30)
        self.repo.land("Sync again", base=LINE, body=f"Backport of {names}")
        self.sync()
        self.assertLess(self.github.charged, 70)

    def test_a_busy_server_is_no_rate_limit(self):
        self.github.intercept("/commits$", Reply.error(429, "Too busy"), times=2)
        self.assertNotIn("rate limit", self.sync().stderr)

    def test_the_upper_pull_of_a_stack_is_a_backport(self):
        def stack(request):
            reply = self.github.answer(request)
            if reply.status == 200:
                reply.json = [pull | {"stack": {"base": {"ref": LINE}}}
                              if pull["base"]["ref"] == "layer" else pull for pull in reply.json]
            return reply

        self.repo.branch("layer")
        self.repo.open_backport(self.fix, "layer")
        self.github.intercept("/pulls$", stack)
        self.sync()
        self.assertEqual(self.states(), {(self.fix.number, LINE): "pending"})
