"""Whatever GitHub or the network does to a request, nothing is lost and no wait is ignored."""
import threading
import time
from email.utils import formatdate

from e2e.backlog import FIRST, PULLS, Backlog
from standin import Reply

SECONDARY = "You have exceeded a secondary rate limit"
EARLY = 0.01  # timers count whole milliseconds, on a coarse clock


class PassingFaults(Backlog):
    def test_server_errors_are_retried(self):
        for status in (500, 502, 504):
            self.github.intercept(PULLS, Reply(status, b"<html>Unicorn</html>"), times=1)
        self.assertNotIn("warning", self.assert_syncs())

    def test_hang_ups_are_retried(self):
        fault = self.github.intercept(PULLS, Reply.hang_up(), times=3)
        self.assert_syncs()
        self.assertEqual(fault.hits, 3)

    def test_a_cut_body_is_retried(self):
        def cut(request):
            reply = self.github.answer(request)
            reply.cut_at = 0.5
            return reply
        fault = self.github.intercept(PULLS, cut, times=2)
        self.assert_syncs()
        self.assertEqual(fault.hits, 2)

    def test_a_stall_is_given_up_and_retried(self):
        self.configure(github={"timeout": "1s"})
        hold = self.github.hold(FIRST)
        self.assert_syncs()
        self.assertTrue(hold.arrived.is_set())

    def test_a_stalled_request_gives_way_to_other_repositories(self):
        self.github.create("acme/gadgets")
        self.configure(github={"timeout": "23s"})
        self.github.hold("", times=1)
        daemon = self.start()
        daemon.wait_until(lambda: any(each.status == 304 for each in self.github.requests))
        stalled = self.github.requests[0]
        self.assertEqual(self.github.seen(f"^{stalled.path}$"), [stalled])

    def test_a_proxys_page_with_status_200_is_not_believed(self):
        for body in (b"<html>Sign in</html>", b"", b'{"message": "Sign in"}'):
            self.github.intercept(PULLS, Reply(200, body), times=1)
        self.assert_syncs()

    def test_a_304_that_was_not_asked_for_is_not_believed(self):
        self.github.intercept(PULLS, Reply(304), times=1)
        self.assert_syncs()

    def test_a_failing_page_is_made_smaller_and_nothing_is_skipped(self):
        for index in range(230):
            self.repo.open(f"Tidy corner {index}")

        def second_hundred_is_heavy(request):
            size, page = int(request.query["per_page"]), int(request.query.get("page", 1))
            return Reply.error(502) if size > 25 and 100 <= (page - 1) * size < 200 else None
        self.github.intercept(PULLS, second_hundred_is_heavy)
        self.assert_syncs()
        self.assertEqual(self.value("SELECT count(*) FROM pull_requests"), 233)
        pages = {(each.query["per_page"], each.query.get("page"))
                 for each in self.github.seen(PULLS) if each.status == 200}
        self.assertLessEqual({("25", "5"), ("25", "8"), ("100", "3")}, pages)


class LastingFaults(Backlog):
    def test_eight_tries_with_growing_pauses_then_one_alert(self):
        fault = self.github.intercept(FIRST, Reply.error(503))
        self.assert_fails("HTTP 503.*tried 8 times")
        self.assertEqual(fault.hits, 8)
        for index, gap in enumerate(self.gaps(FIRST)):
            self.assertGreater(gap, 0.1 * 1.6 ** index - EARLY)
        fault.remove()
        self.assert_syncs()

    def test_a_server_that_is_down(self):
        self.github.stop()
        self.assert_fails("cannot connect.*api_url")

    def test_refusals_say_what_to_do_and_delete_nothing(self):
        self.assert_syncs()
        blocked = {"message": "Repository access blocked", "block": {"reason": "tos"}}
        for reply, words in [
                (Reply.error(404, "Not Found"), "HTTP 404.*the token may read it"),
                (Reply.error(409, "Conflict"), "HTTP 409"),
                (Reply.error(410, "Gone"), "HTTP 410"),
                (Reply.error(422, "Validation Failed"), "HTTP 422"),
                (Reply.of(blocked, 451), "HTTP 451.*legal reasons"),
                (Reply.of(blocked, 403), "tos.*take it out of the config"),
                (Reply.error(403, "Resource not accessible"), "let the token read"),
                (Reply.error(403, "SAML", {"X-GitHub-SSO": "required"}), "single sign-on"),
                (Reply.error(400, "Unsupported API version"), "github.api_version"),
                (Reply.error(410, "This API version is retired"), "github.api_version")]:
            with self.subTest(words):
                fault = self.github.intercept("", reply)
                self.addCleanup(fault.remove)
                self.assert_fails(words)
                fault.remove()
                self.assertEqual(len(self.github.requests), 1)
                self.assert_answer()
        self.assert_syncs()


class RateLimits(Backlog):
    def test_the_primary_limit_is_waited_out_by_githubs_clock(self):
        def spend(request):
            self.github.exhaust_rate_limit(seconds=2)
        self.github.intercept(PULLS, spend, times=1)
        self.assertRegex(self.assert_syncs(), "rate limit of 5000 requests is used up")
        self.assertEqual([each.status for each in self.github.requests].count(403), 1)

    def test_nothing_is_sent_after_the_last_request_is_spent(self):
        def last_one(request):
            self.github.exhaust_rate_limit(seconds=2)
            self.github.rate_limit.used -= 1
        self.github.intercept(PULLS, last_one, times=1)
        self.assert_syncs()
        self.assertNotIn(403, [each.status for each in self.github.requests])

    def test_retry_after_pauses_every_repository(self):
        self.github.create("acme/gadgets")
        for status in (403, 429):
            self.github.intercept("", Reply.error(status, SECONDARY, {"Retry-After": "1"}), times=1)
        self.assert_syncs()
        self.assertGreater(min(self.gaps()[:2]), 1 - EARLY)

    def test_a_secondary_limit_without_retry_after_pauses_for_a_minute(self):
        self.github.create("acme/gadgets")
        self.github.intercept("", Reply.error(403, SECONDARY), times=1)
        daemon = self.start()
        daemon.wait_for_log(r"secondary rate limit.*waiting (60|[1-5]\d)s")
        self.assertEqual(daemon.stop(), 0)
        self.assertEqual(len(self.github.requests), 1)

    def test_concurrency_is_used_and_not_exceeded(self):
        for index in range(4):
            self.github.create(f"acme/part{index}")
        self.configure(github={"concurrency": 2})
        pair, room, crowded = threading.Barrier(2, timeout=60), threading.Semaphore(2), []

        def meet(request):
            pair.wait()

        def occupy(request):
            if not room.acquire(blocking=False):
                crowded.append(request)
                return
            time.sleep(0.01)
            room.release()
        self.github.intercept("", meet, times=2)
        self.github.intercept("", occupy)
        self.assert_syncs()
        self.assertEqual(crowded, [])


class Variants(Backlog):
    def test_enterprise_with_a_path_and_no_rate_headers(self):
        self.github.prefix, self.github.rate_limit = "/api/v3", None
        for index in range(110):
            self.repo.open(f"Tidy corner {index}")
        self.assert_syncs()
        self.assertEqual(self.value("SELECT count(*) FROM pull_requests"), 113)

    def test_an_api_version_with_no_merge_commit_sha(self):
        self.github.merge_commit_sha = False
        self.configure(github={"api_version": "2026-03-10"})
        self.assert_syncs()
        self.assert_row(self.carried, "1.4.x", backport_sha=self.backport.sha)
        self.assertEqual({each.headers["X-GitHub-Api-Version"] for each in self.github.requests},
                         {"2026-03-10"})

    def test_a_301_is_followed_with_the_token(self):
        self.configure()
        self.repo.private = True
        self.repo.rename("acme/gadgets")
        self.assert_syncs()
        self.assertEqual(self.github.requests[0].status, 301)

    def test_nulls_nuls_and_broken_unicode(self):
        def spoil(request):
            reply = self.github.answer(request)
            pulls = reply.json
            for pull in pulls:
                pull["user"] = pull["head"]["repo"] = pull["head"]["label"] = None
                if pull["number"] == self.forgotten.number:
                    pull |= {"title": "NUL \0 half \ud83d byte BYTE end", "body": None}
            reply.json = pulls
            reply.body = reply.body.replace(b"BYTE", b"\xff")
            return reply
        self.github.intercept(PULLS, spoil)
        self.assert_syncs()
        self.assert_row(self.forgotten, "1.4.x", title="NUL \ufffd half \ufffd byte ? end",
                        author=None)

    def test_the_end_of_the_api_version_is_announced_once_when_it_is_near(self):
        self.github.headers["Deprecation"] = formatdate(self.github.clock.now, usegmt=True)
        self.assertNotIn("API version", self.assert_syncs())
        for days, warnings in ((400, 0), (60, 1)):
            end = self.github.clock.now + days * 86400
            self.github.headers["Sunset"] = formatdate(end, usegmt=True)
            self.assertEqual(self.assert_syncs().count("ends this API version"), warnings)

    def test_the_poll_interval_of_the_refs_slows_nothing(self):
        daemon = self.start()
        daemon.wait_until(self.synced)
        self.repo.backport(self.forgotten, "1.4.x")
        daemon.wait_until(lambda: self.state(self.forgotten, "1.4.x") == "done")
