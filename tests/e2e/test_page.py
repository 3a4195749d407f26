"""The HTML report, in a browser: what it says."""
from e2e.page import NEW, OLD, Viewing
from e2e.real_git import LINE, WANTED, RealGit, widen
from standin import Change, Reply, invent

HOSTILE = "</script><!--<script><img src=x onerror=alert(1)> {{data}} {{script}} & \"é\" \\u003c"


class Page(Viewing):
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
        self.assertEqual(self.browser.texts(".change button"), ["✕ missing", "✓ done", "✓ done"])
        links = self.browser.evaluate("[...document.links].map(link => link.href)")
        for pull in (self.done, self.backport, self.missing):
            self.assertIn(f"{self.repo.url}/pull/{pull.number}", links)

        self.browser.click(".change:last-child button")
        self.browser.click(".change td:last-child button")
        missing, done = self.browser.texts(".evidence")
        self.assertIn("backport 1.4.x", missing)
        self.assertIn(f"git switch 1.4.x && git cherry-pick -x {self.missing.sha[:7]}", missing)
        self.assertRegex(done, rf"Backport #{self.backport.number}, landed on .* declared: ")
        self.browser.click(".change td:last-child button")
        self.assertEqual(self.browser.texts(".evidence"), [done])

    def test_filters_combine_and_outlive_a_reload(self):
        self.sync()
        self.view()
        for text, expected in [("SOCKET close", [self.missing]), ("dev7", [self.missing]),
                               (f"#{self.backport.number}", [self.done]), ("(.*", [])]:
            self.browser.enter("#filter-text", text)
            self.assertEqual(self.listed(), [pull.number for pull in expected], text)
        self.browser.enter("#filter-text", "")
        self.browser.enter("#filter-state", "blocking")
        self.browser.open(self.browser.evaluate("location.href"))
        self.assertEqual(self.listed(), [self.missing.number])
        self.browser.enter("#filter-branch", "1.5.x")
        self.assertRegex(self.browser.texts("#matrix tbody")[0],
                         "^Nothing matches the filter. This page holds .* backportd show PR$")

    def test_text_from_github_stays_text(self):
        branch = "release/<b>$(id)'x"
        self.repo.branch(branch)
        self.configure(repo={"branches": [{"name": "release/*", "labels": ["<i>wanted</i>"]}]})
        self.repo.land(HOSTILE, labels=["<i>wanted</i>"])
        self.sync()
        self.change_database("UPDATE pull SET url = 'javascript:alert(1)';"
                             "UPDATE repo SET url = ' javascript:alert(1)//https://';")
        self.view()
        self.browser.click(".change button")
        self.assertEqual(self.browser.texts(".change bdi"), [HOSTILE])
        self.assertEqual(self.browser.texts(".branch h3"), [branch])
        self.assertIn("<i>wanted</i>", self.browser.texts(".evidence")[0])
        self.assertIn("git switch 'release/<b>$(id)'\\''x' &&", self.browser.texts(".evidence")[0])
        self.assertEqual(self.browser.evaluate(
            "document.querySelectorAll('img, b, i, a[href]:not([href^=\"#\"])').length"), 0)
        self.assertEqual(self.browser.requests, [self.url])

    def test_a_page_that_is_not_rewritten_stops_saying_ready(self):
        self.sync()
        self.browser.call("Page.addScriptToEvaluateOnNewDocument",
                          source="{ const now = Date.now; Date.now = () => now() + 3.5 * 864e5; }")
        self.view()
        self.assertIn("This data is 3 days old.", self.browser.texts(".banner")[0])
        self.assertEqual(self.browser.texts(".readiness"), ["? Unknown", "✕ Blocked by 1"])

    def test_it_allows_for_a_clock_as_check_does(self):
        self.sync()
        for ahead, status, readiness in ((25, 0, "✓ Ready"), (200, 3, "? Unknown")):
            self.change_database(f"UPDATE repo SET last_success_at = unixepoch() + {ahead}")
            self.backportd("check", NEW, status=status)
            self.assertEqual("in the future" in self.backportd("list").stderr, status != 0)
            self.view()
            self.assertEqual(self.browser.texts(".readiness")[0], readiness)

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
        self.assertEqual(self.browser.texts("#repos a"), ["acme/widgets", "acme/zippers"])
        self.assertRegex(self.browser.texts("#repos li")[1], r"2\.0\.x\W+Blocked by 1")
        self.browser.evaluate("new Promise((done) => { addEventListener('hashchange', done);"
                              "document.querySelector('#repos li:last-child a').click(); })")
        self.assertEqual(self.browser.texts(".change bdi"), ["Unstick the slider"])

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
        self.assertEqual(self.browser.texts("#count"), ["5,000 of 5,000 changes"])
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
            self.browser.click(".change button")
            self.assertEqual(self.browser.evaluate(
                "[...document.querySelectorAll('html, #scroller')]"
                ".map(e => e.scrollWidth - e.clientWidth)"), [0, 0])
            red = self.browser.evaluate(
                "+getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0]")
            self.assertEqual(red < 128, dark)

    def test_a_cell_tells_what_is_inherited_from_what_is_absent(self):
        self.repo.backport(self.between, OLD)
        feature = self.repo.land("Add a cache", labels=[f"backport {NEW}"])
        self.sync()
        self.view()
        for pull, cells in ((self.between, ["↳ inherited", "✓ done"]),
                            (feature, ["✕ missing", "not on it"])):
            self.search(f"#{pull.number}")
            self.assertEqual(self.browser.texts(".change td > :first-child"), cells)

    def test_each_blocker_has_the_commands_of_check_in_its_order(self):
        tests = invent("its cases", "tests/test_queue.c")
        likely = self.repo.land("Bound the queue", labels=[f"backport {OLD}"],
                                files=[invent("queue"), tests])
        self.repo.land("Sync the tests", base=OLD, files=[tests])
        reverted = self.repo.land("Retry the lookup", labels=[f"backport {OLD}"])
        self.repo.revert(self.repo.backport(reverted, OLD))
        self.sync()
        self.assertEqual([self.state(pull, OLD) for pull in (likely, reverted)],
                         ["likely", "reverted"])
        printed = [" ".join(line.split()).partition(" --config")[0]
                   for line in self.backportd("check", OLD, status=1).stdout.splitlines()]
        picks = [line for line in printed if line.startswith("git cherry-pick")]
        self.assertEqual(len(picks), 3)

        self.view(f"#state=blocking&branch={OLD}")
        self.browser.evaluate("document.querySelectorAll('.change button').forEach(b => b.click())")
        commands = self.browser.texts(".evidence > td > :first-child code")
        self.assertEqual([line for line in commands if "--reason" in line],
                         [f"backportd {verb} {pull.number} {OLD} --reason WHY"
                          for pull in (self.missing, likely, reverted)
                          for verb in ("waive", "defer")])
        commands = [line for line in commands if "--reason" not in line]
        link = commands.pop(1)
        self.assertIn(link, [line for line in printed if "backportd link" in line])
        self.assertEqual(commands, [f"git switch {OLD} && {pick}" for pick in picks])
        self.browser.click(".branch summary")
        self.assertEqual(self.browser.texts(".branch code"), [link, " ".join(picks)])

    def test_what_a_card_counts_can_be_listed(self):
        asked = self.repo.open("Still in review", labels=[f"backport {OLD}"])
        pushed = self.repo.push(OLD, "Silence a warning")
        self.sync()
        self.view()
        self.assertEqual(self.browser.texts(".counts a"), ["1 requested PR not merged yet",
                                                           "1 change with no known source"])
        for place, listed in (("first", asked.number), ("last", pushed.sha[:7])):
            self.browser.click(f".counts a:{place}-child")
            self.assertEqual(self.listed(), [listed])

    def test_a_partial_backport_looks_it(self):
        parts = [Change("Check the length"), Change("Check the type")]
        source = self.repo.land("Check the input", "merge", commits=parts,
                                labels=[f"backport {OLD}"])
        self.repo.land("Check the length", base=OLD, files=source.commits[0].files,
                       body=f"Partial backport of #{source.number}")
        self.sync()
        self.view("#state=partial")
        self.assertEqual(self.listed(), [source.number])
        self.assertEqual(self.browser.texts(f"[aria-label*='is partial on {OLD}'] .partial")[-1],
                         "◐ partial")
        self.browser.click("#matrix-section summary")
        self.assertIn("◐ partial", self.browser.texts("#legend dt"))

    def test_a_tab_says_that_a_poll_failed(self):
        self.github.create("acme/zippers").branch("2.0.x")
        self.sync()
        self.github.intercept("zippers", Reply.error(404, "Not Found"))
        self.sync(status=4)
        self.view()
        self.view()
        self.assertRegex(self.browser.texts("#repos li")[1], "(?s)zippers.*The last poll failed")

    def test_an_alert_links_to_the_repository_and_nowhere_else(self):
        source = self.repo.land("See https://example.org/x", labels=[f"backport {OLD}"])
        self.repo.open_backport(source, OLD)
        self.github.clock.advance(days=30)
        self.sync()
        self.view()
        self.assertIn("https://example.org/x", self.browser.texts("#alerts li")[0])
        [url] = self.browser.evaluate("[...alerts.querySelectorAll('a')].map(link => link.href)")
        self.assertRegex(url, rf"^{self.repo.url}/pull/\d+$")

    def test_suggestions_come_with_their_reasons_and_the_lines_that_settle_them(self):
        race = self.repo.land("Fix a data race")
        self.sync()
        self.view()
        best = self.listing("suggest", OLD)[0]
        self.assertEqual(best["pr"], race.number)
        self.assertEqual(self.browser.texts(".branch:last-child .reasons")[0], best["reasons"])
        self.assertIn("Take the scores as guesses", self.browser.texts("#trust")[0])
        self.browser.click(".branch:last-child .suggestions button")
        self.assertEqual(self.browser.texts(".evidence code")[:2],
                         [f"backportd want {race.number} {OLD}",
                          f"backportd waive {race.number} {OLD} --reason WHY"])

    def test_a_score_is_rounded_as_by_suggest_and_may_have_no_reason(self):
        self.repo.land("Fix a data race")
        self.sync()
        for score, rounded in ((0.625, "62%"), (0.875, "88%")):
            self.change_database(f"UPDATE score SET score = {score}, reasons = ''")
            self.assertIn(rounded, self.backportd("suggest", OLD).stdout)
            self.view()
            self.assertEqual(self.browser.texts(".reasons"), [])
            self.browser.click(".branch:last-child .suggestions button")
            self.assertEqual(self.browser.texts(".evidence dd")[0], rounded)

    def test_a_change_with_no_known_source_is_found_by_its_author(self):
        self.configure(repo={"infer": []})  # so that they have no state on any branch
        merged = self.repo.land("Pin the compiler", base=OLD, author="dev8")
        pushed = self.repo.push(OLD, "Silence a warning", author="dev8")
        self.repo.push(OLD, "Mend the build")
        self.sync()
        self.view(f"#state=unlinked&branch={OLD}")
        for text in ("dev8", "@dev8"):
            self.assertEqual(self.search(text), [pushed.sha[:7], merged.number])
        self.assertEqual([aside.split()[0] for aside in self.browser.texts(".change th .aside")],
                         ["dev8", "dev8"])

    def test_the_command_for_a_change_that_the_page_lacks_runs(self):
        self.github.create("acme/zippers").branch("2.0.x")
        absent = self.repo.open("Still in review")
        self.sync()
        self.view(f"#repo=acme/widgets&text={absent.number}")
        [command] = self.browser.texts(".nothing code")
        self.assertIn("Still in review", self.backportd(*command.split()[1:]).stdout)

    def test_the_chart_dips_while_a_reverted_backport_stood(self):
        self.github.clock.advance(days=10)
        backport = self.repo.backport(self.missing, OLD)
        self.github.clock.advance(days=20)
        self.repo.revert(backport)
        self.github.clock.advance(days=10)
        self.sync()
        self.view(touch=True)
        readings = []
        for share in (0.15, 0.5, 0.9):
            self.browser.tap(".branch:last-child svg", share)
            readings += self.browser.texts(".branch:last-child .reading")
        self.assertEqual(readings, ["1 on 2025-03-08", "0 on 2025-03-23", "1 on 2025-04-08"])

    def test_a_commit_with_no_pr_is_a_row_like_any_other(self):
        fix = self.repo.push("main", f"Bound the header\n\nBackport-to: {OLD}")
        self.sync()
        self.view()
        self.assertEqual(self.search(f"{self.repo.url}/commit/{fix.sha}"), [fix.sha[:7]])
        self.browser.click(".change td:last-child button")
        self.assertIn(f"git cherry-pick -x {fix.sha[:7]}", self.browser.texts(".evidence code")[0])
        self.assertIn(f"{fix.sha[:7]} Bound the header", self.browser.texts(".blockers .subject"))

    def test_what_waits_to_be_merged_up_has_one_remedy(self):
        for index in range(2):
            self.repo.land(f"Mend part {index}", base=NEW)
            self.repo.merge_branch(NEW, into="main")
        waiting = [self.repo.land(f"Mend part {index}", base=NEW).number for index in (2, 3)]
        self.sync()
        self.view()
        self.assertEqual(self.browser.texts(".merge"), [
            f"2 changes to be merged up from {NEW} git switch main && git merge origin/{NEW} Copy"])
        self.browser.click(".merge a")
        self.assertEqual(self.listed(), waiting)


class WithAMirror(Viewing, RealGit):
    def test_a_pick_says_whether_it_applies_and_what_it_needs(self):
        needed = self.repo.land("Widen a field", files=[widen(10)])
        fix = self.repo.land("Widen it further", files=[widen(10, "u16", "u32")], labels=WANTED)
        self.configure(repo={"mirror": True})
        self.sync()
        self.view(f"#branch={LINE}&state=blocking")
        self.assertEqual(self.listed(), [self.missing.number, fix.number])
        self.assertEqual(self.browser.texts(".change td .aside"), ["applies cleanly", "conflicts"])
        self.browser.click(".change:last-child button")
        self.assertIn(f"applies after #{needed.number}", self.browser.texts(".evidence")[0])
