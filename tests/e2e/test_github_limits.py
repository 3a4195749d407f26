"""A reply past a limit gets a clear refusal, and one below it is read."""
import gzip
from dataclasses import replace

from e2e.backlog import FIRST, PULLS, Backlog
from standin import Reply

MIB = 1 << 20


def compressed(body):
    return Reply(200, gzip.compress(body, 1), {"Content-Encoding": "gzip"})


class Limits(Backlog):
    def test_a_reply_over_64_mib_after_decompression(self):
        fault = self.github.intercept(FIRST, compressed(b" " * (64 * MIB + 1)))
        self.assert_fails("larger than the limit of 64 MiB")
        self.assertEqual(fault.hits, 1)

    def test_a_reply_that_announces_too_much(self):
        self.github.intercept(FIRST, Reply(200, b"{", {"Content-Length": str(1 << 40)}))
        self.assert_fails("larger than the limit of 64 MiB")

    def test_a_reply_of_just_64_mib_is_read(self):
        def pad(request):
            return compressed(self.github.answer(request).body.ljust(64 * MIB))
        self.github.intercept(FIRST, pad, times=1)
        self.assert_syncs()
        self.assertEqual(len(self.github.seen(FIRST)), 1)

    def test_a_page_that_is_too_large_is_asked_for_in_parts(self):
        def too_large(request):
            if int(request.query["per_page"]) > 25:
                return Reply(200, b"[", {"Content-Length": str(65 * MIB)})
            return None
        self.github.intercept(PULLS, too_large)
        self.assert_syncs()

    def test_a_small_reply_that_needs_too_much_memory(self):
        self.github.intercept(FIRST, compressed(b"[" + b"{}," * 2 * MIB + b"{}]"))
        self.assert_fails("limit of 192 MiB to parse")

    def test_nesting(self):
        self.github.intercept(FIRST, Reply(200, b"[" * 100_000))
        self.assert_fails("nested deeper than the limit of 2048")

    def test_a_cycle_of_links_ends(self):
        def circle(request):
            page = int(request.query.get("page", 1)) % 3 + 1
            url = f"{self.github.url}{request.path}?state=all&per_page=100&page={page}"
            pulls = self.github.answer(replace(request, query={"state": "all"})).json
            return Reply.of(pulls, headers={"Link": f'<{url}>; rel="next"'})
        fault = self.github.intercept(PULLS, circle)
        self.assert_fails("cycle of pages")
        self.assertLess(fault.hits, 10)

    def test_a_cycle_of_redirects_ends(self):
        fault = self.github.intercept(FIRST, Reply(302, headers={"Location": "widgets"}))
        self.assert_fails("too many redirects")
        self.assertEqual(fault.hits, 6)
