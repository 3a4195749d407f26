"""The HTML report, in a browser."""
import sqlite3
import unittest
from contextlib import closing

from e2e.base import EndToEnd
from e2e.browser import CHROMIUM, Browser
from standin import Reply

HOSTILE = "</script><!--<script><img src=x onerror=alert(1)> {{data}} {{script}} & \"é\" \\u003c"


@unittest.skipUnless(CHROMIUM, "chromium is not installed")
class Page(EndToEnd):
    def setUp(self):
        super().setUp()
        self.repo.branch("1.4.x")
        self.repo.land("Prepare the next line")
        self.repo.branch("1.5.x")
        self.done = self.repo.land("Fix the overflow", labels=["backport 1.4.x", "backport 1.5.x"])
        self.carrier = self.repo.backport(self.done, "1.4.x")
        self.repo.backport(self.done, "1.5.x")
        self.missing = self.repo.land("Close the socket", labels=["backport 1.4.x"], author="dev7")
        self.browser = Browser(self.folder / "profile")
        self.addCleanup(self.browser.close)
        self.addCleanup(lambda: self.assertEqual(self.browser.complaints, []))
        self.url = (self.folder / "report.html").as_uri()

    def view(self, fragment="", **options):
        (self.folder / "report.html").write_text(self.backportd("report").stdout, "utf-8")
        self.browser.open(self.url + fragment, **options)

    def listed(self):
        return [int(text[1:]) for text in self.browser.texts(".pull th > :first-child")]

    def change_database(self, script):
        with closing(sqlite3.connect(self.database)) as database:
            database.executescript(script)

    def test_readiness_agrees_with_check(self):
        self.sync()
        self.view()
        self.assertEqual(self.browser.texts(".branch .heading"),
                         ["1.5.x ✓ Ready", "1.4.x ✕ Blocked by 1"])
        self.backportd("check", "1.5.x")
        self.backportd("check", "1.4.x", status=1)
        self.assertEqual(self.browser.texts(".blockers .subject"),
                         [f"#{self.missing.number} Close the socket"])
        self.assertEqual(self.browser.texts(".banner"), [])
        self.assertEqual(self.browser.requests, [self.url])

    def test_the_matrix_links_to_github_and_opens_the_evidence(self):
        self.sync()
        self.view()
        self.assertEqual(self.browser.texts(".pull button"), ["✕ missing", "✓ done", "✓ done"])
        links = self.browser.evaluate("[...document.links].map(link => link.href)")
        for pull in (self.done, self.carrier, self.missing):
            self.assertIn(f"{self.repo.url}/pull/{pull.number}", links)

        self.browser.click(".pull:last-child button")
        self.browser.click(".pull button")
        missing, done = self.browser.texts(".evidence")
        self.assertIn("backport 1.4.x", missing)
        self.assertIn(f"git switch 1.4.x && git cherry-pick -x {self.missing.sha[:7]}", missing)
        self.assertRegex(done, rf"landed #{self.carrier.number} .* declared: ")
        self.browser.click(".pull button")
        self.assertEqual(self.browser.texts(".evidence"), [done])

    def test_filters_combine_and_outlive_a_reload(self):
        self.sync()
        self.view()
        for text, expected in [("SOCKET close", [self.missing]), ("dev7", [self.missing]),
                               (f"#{self.carrier.number}", [self.done]), ("(.*", [])]:
            self.browser.enter("#filter-text", text)
            self.assertEqual(self.listed(), [pull.number for pull in expected], text)
        self.browser.enter("#filter-text", "")
        self.browser.enter("#filter-state", "blocking")
        self.browser.open(self.browser.evaluate("location.href"))
        self.assertEqual(self.listed(), [self.missing.number])
        self.browser.enter("#filter-branch", "1.5.x")
        self.assertEqual(self.browser.texts("#matrix tbody"), ["Nothing matches the filter."])

    def test_text_from_github_stays_text(self):
        branch = "release/<b>$(id)'x"
        self.repo.branch(branch)
        self.configure(repo={"branches": [{"name": "release/*", "labels": ["<i>wanted</i>"]}]})
        self.repo.land(HOSTILE, labels=["<i>wanted</i>"])
        self.sync()
        self.change_database("UPDATE pull SET url = 'javascript:alert(1)';"
                             "UPDATE repo SET url = ' javascript:alert(1)//https://';")
        self.view()
        self.browser.click(".pull button")
        self.assertEqual(self.browser.texts(".pull bdi"), [HOSTILE])
        self.assertEqual(self.browser.texts(".branch h3"), [branch])
        self.assertIn("<i>wanted</i>", self.browser.texts(".evidence")[0])
        self.assertIn("git switch 'release/<b>$(id)'\\''x' &&", self.browser.texts(".evidence")[0])
        self.assertEqual(self.browser.evaluate(
            "document.querySelectorAll('img, b, i, a[href]').length"), 0)
        self.assertEqual(self.browser.requests, [self.url])

    def test_a_page_that_is_not_rewritten_stops_saying_ready(self):
        self.sync()
        self.browser.call("Page.addScriptToEvaluateOnNewDocument",
                          source="{ const now = Date.now; Date.now = () => now() + 3.5 * 864e5; }")
        self.view()
        self.assertIn("This data is 3 days old.", self.browser.texts(".banner")[0])
        self.assertEqual(self.browser.texts(".readiness"), ["? Unknown", "✕ Blocked by 1"])

    def test_incomplete_data_is_never_ready(self):
        self.sync()
        self.change_database("UPDATE repo SET revision = revision + 1")
        self.view()
        self.assertIn("incomplete", self.browser.texts(".banner")[0])
        self.assertEqual(self.browser.texts(".readiness")[0], "? Unknown")

    def test_a_repository_that_was_never_read_says_why(self):
        self.github.intercept("", Reply.error(404, "Not Found"))
        self.sync(status=4)
        self.view()
        self.assertRegex(self.browser.texts(".banner")[0], "not been read completely yet.*404")
        self.assertEqual(self.browser.texts("h2"), [])

    def test_the_chart_shows_the_past_after_a_first_sync(self):
        self.github.clock.advance(days=10)
        later = [self.repo.land(title, labels=["backport 1.4.x"]) for title in ("One", "Two")]
        self.github.clock.advance(days=10)
        self.repo.backport(later[0], "1.4.x")
        self.github.clock.advance(days=10)
        self.sync()
        self.view()
        readings = self.browser.evaluate("""[0.2, 0.5, 0.9].map((share) => {
            const chart = document.querySelector(".branch:last-child .chart");
            const plot = chart.querySelector("svg"), box = plot.getBoundingClientRect();
            plot.dispatchEvent(
                new PointerEvent("pointermove", {clientX: box.left + share * box.width}));
            return chart.querySelector(".reading").textContent;
        })""")
        self.assertEqual(readings, ["1 on 2025-03-08", "3 on 2025-03-18", "2 on 2025-03-30"])

    def test_each_repository_has_a_tab(self):
        other = self.github.create("acme/zippers")
        other.branch("2.0.x")
        other.land("Unstick the slider", labels=["backport 2.0.x"])
        self.sync()
        self.view()
        self.assertEqual(self.browser.texts("nav a"), ["acme/widgets ✕ 1", "acme/zippers ✕ 1"])
        self.browser.evaluate("new Promise((done) => { addEventListener('hashchange', done);"
                              "document.querySelector('nav a:last-child').click(); })")
        self.assertEqual(self.browser.texts(".pull bdi"), ["Unstick the slider"])

    def test_a_page_of_one_repository_holds_nothing_of_the_others(self):
        other = self.github.create("acme/zippers")
        other.branch("2.0.x")
        other.backport(other.land("Unstick the slider", labels=["backport 2.0.x"]), "2.0.x")
        self.sync()
        for command in ("report", "metrics"):
            text = self.backportd(command, "--repo", "ACME/Zippers").stdout
            self.assertEqual(["acme/zippers" in text, "widgets" in text], [True, False])

    def test_five_thousand_rows_can_all_be_reached(self):
        self.sync()
        self.change_database("""
            WITH RECURSIVE n(pr) AS (SELECT 1001 UNION SELECT pr + 1 FROM n WHERE pr < 5998)
            INSERT INTO pull (repo_id, number, state, title, base, head, head_sha, labels,
                              created_at, updated_at, url)
            SELECT repo.id, pr, 'merged', 'Change ' || pr, 'main', '', '', '[]', pr, pr, ''
            FROM n, repo;
            INSERT INTO verdict (repo_id, change_id, branch, state, blocking, wanted, partial)
            SELECT repo_id, id, '1.4.x', 'done', 0, 1, 0 FROM change WHERE pr > 1000;""")
        self.view()
        self.assertEqual(self.browser.texts("#count"), ["5,000 of 5,000 pull requests"])
        self.assertLess(len(self.listed()), 1000)
        self.browser.evaluate("while (!more.hidden) more.click()")
        self.assertEqual(len(set(self.listed())), 5000)
        self.browser.enter("#filter-text", "change 1001")
        self.assertEqual(self.listed(), [1001])

    def test_it_fits_a_phone_and_follows_the_colour_scheme(self):
        self.repo.land("Unbroken" * 30, labels=["backport 1.4.x"])
        self.sync()
        for dark in (False, True):
            self.view(width=360, dark=dark)
            self.browser.click(".pull button")
            self.assertEqual(self.browser.evaluate(
                "[...document.querySelectorAll('html, .scroller')]"
                ".map(e => e.scrollWidth - e.clientWidth)"), [0, 0])
            red = self.browser.evaluate(
                "+getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0]")
            self.assertEqual(red < 128, dark)
