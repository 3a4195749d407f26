"""The HTML report, in a browser: its address, its search, the keyboard and the thumb."""
from e2e.page import NEW, OLD, Viewing


class Controls(Viewing):
    def follow(self, selector):
        self.browser.evaluate("new Promise((done) => { addEventListener('hashchange', done);"
                              f"document.querySelector('{selector}').click(); }})")

    def focused(self):
        return self.browser.evaluate("document.activeElement.ariaLabel"
                                     " ?? document.activeElement.textContent")

    def in_sight(self, selector):
        """Whether each match is on the screen, with nothing over its top or its bottom."""
        return self.browser.evaluate(f"""[...document.querySelectorAll("{selector}")].map((e) => {{
            const {{x, width, top, bottom}} = e.getBoundingClientRect();
            return [top + 2, bottom - 2].every(
                (y) => e.contains(document.elementFromPoint(x + width / 2, y)));
        }})""")

    def land_blockers(self, number):
        return [self.repo.land(f"Mend part {index}", labels=[f"backport {OLD}"])
                for index in range(number)]

    def test_a_search_says_what_the_state_filter_hides(self):
        self.repo.land("Fix a data race")
        self.sync()
        self.view(f"#branch={OLD}&state=suggested")
        self.assertEqual(self.search(str(self.missing.number)), [])
        self.assertEqual(self.browser.texts("#filtered, .nothing"),
                         ["The state filter hides 1 change that the search finds. Clear it"])
        self.browser.click("#filtered a")
        self.assertEqual(self.listed(), [self.missing.number])
        self.assertEqual(self.browser.texts("#filtered"), [])

    def test_a_state_on_a_card_brings_its_commands_into_view(self):
        self.land_blockers(5)
        self.repo.land("Fix a data race")
        self.sync()
        self.view(width=1280, height=800)
        self.browser.click(".blockers button")
        self.assertEqual(self.in_sight(".evidence code"), [True] * 3)

    def test_a_copied_address_opens_on_its_table_and_its_evidence(self):
        self.land_blockers(30)
        self.sync()
        self.view("#state=blocking", height=500)
        self.assertEqual(self.in_sight(".change")[0], True)
        self.browser.click(".change:last-child button")
        evidence = self.browser.texts(".evidence")
        self.browser.open(self.browser.evaluate("location.href"))
        self.assertEqual(self.browser.texts(".evidence"), evidence)
        self.assertEqual(self.in_sight(".evidence code"), [True] * 3)
        self.browser.click("[aria-expanded=true]")
        self.assertNotIn("open=", self.browser.evaluate("location.hash"))

    def test_a_copied_address_does_not_scroll_past_a_warning(self):
        self.sync()
        self.change_database("UPDATE repo SET revision = revision + 1")
        self.view("#state=blocking", height=400)
        self.assertEqual(self.in_sight(".banner"), [True])

    def test_the_keyboard_skips_to_the_search_and_its_focus_stays_in_sight(self):
        self.land_blockers(15)
        self.sync()
        self.view(height=400)
        self.browser.press("Tab")
        self.assertEqual(self.in_sight("#skip:focus"), [True])
        self.browser.press("Enter")
        self.assertEqual(self.in_sight("#filter-text:focus"), [True])
        self.browser.evaluate("document.querySelector('.change:last-child a').focus()")
        for _ in range(30):
            self.browser.call("Input.dispatchKeyEvent", type="keyDown", key="Tab",
                              windowsVirtualKeyCode=9, modifiers=8)  # with Shift
            self.assertEqual(self.in_sight(":focus"), [True], self.focused())

    def test_a_phone_has_every_verdict_on_its_first_screen(self):
        self.sync()
        self.view(width=360, height=640)
        self.assertEqual(self.browser.texts("#verdicts .verdict"),
                         [f"{NEW} ✓ Ready", f"{OLD} ✕ Blocked by 1"])
        self.assertEqual(self.in_sight("#verdicts .readiness"), [True, True])

    def test_the_address_names_a_repository_in_any_case_or_is_refused(self):
        other = self.github.create("acme/Zippers")
        other.branch("2.0.x")
        self.sync()
        self.view("#repo=ACME/zippers")
        self.assertEqual(self.browser.texts("h1"), ["acme/Zippers"])
        self.view("#repo=acme/buttons")
        self.assertIn("acme/buttons is not in this page", self.browser.texts(".banner")[0])
        self.assertEqual(self.browser.texts(".branch"), [])
        self.follow("#repos a")
        self.assertEqual(self.browser.texts(".branch h3, .banner"), [NEW, OLD])
        self.view("#repo=acme/widgets&branch=9.9.x")
        self.assertEqual(self.browser.texts("#matrix tbody"),
                         ["The branch 9.9.x is not in this page."])

    def test_a_search_puts_first_the_change_that_it_names(self):
        number = self.done.number
        later = self.repo.land(f"Allow {number} retries for dev7", labels=[f"backport {OLD}"])
        self.sync()
        self.view()
        self.assertEqual(self.search(str(number)), [number, later.number])
        for text in (f"{self.done.url}/files", f"ACME/widgets#{number}", self.backport.url,
                     self.done.sha[:8], f"Widgets#{number}", f"#{number},", f"(#{number}).",
                     self.done.url.partition("://")[2]):
            self.assertEqual(self.search(text), [number], text)
        self.assertEqual(self.search("@DEV7"), [self.missing.number])
        self.assertEqual(self.search(self.done.sha[2:12]), [])
        self.assertEqual(self.search(f"acme/zippers#{number}"), [])
        self.assertIn("That is in acme/zippers", self.browser.texts(".nothing")[0])

    def test_the_evidence_starts_with_the_branch_that_was_asked_about(self):
        self.repo.land("Wanted on both", labels=[f"backport {OLD}", f"backport {NEW}"])
        self.sync()
        for branch in (OLD, NEW):
            self.view(f"#branch={branch}&text=both")
            self.browser.click(".change button")
            self.assertRegex(self.browser.texts(".evidence code")[0], f"^git switch {branch} ")

    def test_a_new_filter_or_repository_starts_at_the_top(self):
        for repo in (self.repo, self.github.create("acme/zippers")):
            repo.branch("2.0.x")
            for index in range(15):
                repo.land(f"Mend part {index}", labels=["backport 2.0.x"])
        self.sync()
        self.view("#repo=acme/widgets", height=400)
        positions = "[scroller.scrollTop, scrollY]"
        self.browser.evaluate("scroller.scrollTop = 200")
        self.search("part")
        self.assertEqual(self.browser.evaluate(positions), [0, 0])
        self.assertEqual(self.browser.evaluate(
            f"scroller.scrollTop = 200; scrollTo(0, 100); {positions}"), [200, 100])
        self.follow("nav a")
        self.follow("#repos li:last-child a")
        self.assertEqual(self.browser.evaluate(positions), [0, 0])

    def test_the_keyboard_copies_a_command_and_keeps_its_place_as_time_passes(self):
        self.sync()
        self.browser.call("Page.addScriptToEvaluateOnNewDocument",
                          source="setInterval = (tick) => { window.tick = tick; };")
        self.view()
        label = f"#{self.missing.number} is missing on {OLD}: evidence"
        for _ in range(20):
            if self.focused() != label:
                self.browser.press("Tab")
        self.browser.evaluate("{ const now = Date.now(); Date.now = () => now + 864e5; tick(); }")
        self.assertEqual(self.browser.texts(".readiness")[0], "? Unknown")
        self.assertEqual(self.focused(), label)
        self.assertTrue(self.browser.evaluate("!!document.activeElement.closest('.branch')"))

        for key in ("Enter", "Tab", "Enter"):  # the card's badge, and then Copy in the evidence
            self.browser.press(key)
        self.assertEqual(self.focused(), "Copied")
        self.assertRegex(self.browser.pasted(),
                         rf"^git switch {OLD} && git cherry-pick -x {self.missing.sha[:7]}\w*  # ")

    def test_each_control_has_room_for_a_thumb(self):
        self.repo.push(OLD, "Silence a warning")
        self.sync()
        self.view(width=360, touch=True)
        self.browser.click(".change td:last-child button")
        sizes = self.browser.evaluate(
            "[...document.querySelectorAll('button, input, select, summary, .counts a, .change a')]"
            ".filter(e => e.checkVisibility()).map(e => e.getBoundingClientRect())"
            ".map(box => Math.min(box.width, box.height))")
        self.assertGreater(len(sizes), 10)
        self.assertGreaterEqual(min(sizes), 40)
