"""The HTML report, in a browser: each cell against `show`, and each day of the chart."""
import re

from e2e.page import NEW, OLD, Viewing
from standin import Change, edit

BRANCHES = [NEW, OLD, "main"]
WANTED = [f"backport {OLD}"]
UNKNOWN = "unknown: its patch was not compared"

READ_CELLS = """[...document.querySelector(".change").querySelectorAll("td")].map((cell) =>
    [cell.dataset.branch, cell.querySelector(".badge")?.lastChild.textContent ?? "",
     cell.querySelector(".aside").innerText.split(" · ")])"""

READ_CHARTS = """Object.fromEntries([...document.querySelectorAll(".chart")].map((chart) => {
    const plot = chart.querySelector("svg"), box = plot.getBoundingClientRect();
    const days = plot.viewBox.baseVal.width;
    return [chart.parentNode.querySelector("h3").textContent, [...Array(days).keys()].map((day) => {
        plot.dispatchEvent(
            new PointerEvent("pointermove", {clientX: box.left + (day + 0.5) / days * box.width}));
        return chart.querySelector(".reading").textContent;
    })];
}))"""


class Agreement(Viewing):
    def start_merging_up(self):
        """Two merges make a flow from NEW to main."""
        for index in range(2):
            self.repo.land(f"Mend part {index}", base=NEW)
            self.repo.merge_branch(NEW, into="main")

    def said_by_show(self, name):
        """For each branch, the words that its cell must have."""
        text = self.backportd("show", str(name)).stdout
        text = re.sub(r"\n {6,}", " ", text)  # a long field is wrapped
        said = {branch: set() for branch in BRANCHES}
        for label, words in (("(?:Merged +into|Pushed +to)", "landed here"),
                             ("Inherited by", "inherited"), ("Not on", "not on it"),
                             ("Unknown on", UNKNOWN)):
            for names in re.findall(rf"^ *{label} +((?:[\w.]+, )*[\w.]+)", text, re.M):
                said |= {branch: {words} for branch in names.split(", ")}
        for branch in re.findall(r"asks for (\S+), once it merges", text):
            said[branch] = {"requested"}
        for branch, heading in re.findall(rf"^({'|'.join(BRANCHES)}): (.*)", text, re.M):
            for theirs, ours in (("done, partial", "partial"), ("blocks the release", "blocks"),
                                 ("absent and not wanted", "not on it"),
                                 ("not compared and not wanted", UNKNOWN)):
                heading = heading.replace(theirs, ours)
            said[branch] = set(re.split("[,;] ", heading))
        return said

    def said_by_page(self, name):
        self.assertEqual(self.search(f"#{name}" if isinstance(name, int) else name)[0], name)
        blocked = self.browser.evaluate(
            "[...document.querySelector('.change').querySelectorAll('.blocking')]"
            ".map((badge) => badge.closest('td').dataset.branch)")
        said = {}
        for branch, state, asides in self.browser.evaluate(READ_CELLS):
            words = {state, *set(asides) & {"landed here", "not on it", UNKNOWN, "partial"}}
            if state == "unlinked":
                words = {"landed here"}
            said[branch] = words - {"", "suggested"} | ({"blocks"} if branch in blocked else set())
        return said

    def test_each_cell_says_what_show_says(self):
        repo = self.repo
        repo.backport(self.between, OLD)
        repo.land("Release 1.4.1", base=OLD, files=[edit("VERSION", "1.4.1", "1.4.0")])
        repo.push(OLD, "Silence a warning")
        self.start_merging_up()
        repo.land("Mend the last part", base=NEW)
        repo.open("Still in review", labels=WANTED)
        repo.open_backport(repo.open("Not merged yet"), OLD)
        repo.revert(repo.backport(repo.land("Retry the lookup", labels=WANTED), OLD))
        repo.revert(repo.land("Drop the lock early", labels=WANTED))
        repo.land("Rename a flag", labels=WANTED).comment(f"/backportd waive {OLD} cosmetic")
        for title, is_merged in (("Check the input", True), ("Check the output", False)):
            source = repo.land(title, "merge", commits=[Change("One"), Change("Two")],
                               labels=WANTED)
            part = repo.open("One", base=OLD, files=source.commits[0].files,
                             body=f"Partial backport of #{source.number}")
            if is_merged:
                part.merge()
        self.github.clock.advance(days=30)  # too late to be guessed for a source
        repo.land("Fix a data race")
        repo.cherry_pick(repo.push("main", "Mend the parser"), NEW)  # whose trailer is believed
        repo.open_backport(repo.land("Fix a leak in the reader"), OLD).close()
        self.sync()
        self.view()

        names = self.search("@")  # each change has an author
        self.assertEqual(self.browser.texts("#count"), [f"{len(names)} of {len(names)} changes"])
        expected = {name: self.said_by_show(name) for name in names}
        self.assertEqual({name: self.said_by_page(name) for name in names}, expected)
        self.assertEqual(
            {word for cells in expected.values() for cell in cells.values() for word in cell},
            {"landed here", "not on it", UNKNOWN, "requested", "blocks", "partial", "done",
             "inherited", "missing", "pending", "reverted", "waived", "withdrawn", "candidate"})

    def test_the_evidence_is_what_show_prints(self):
        attempt = self.repo.open_backport(self.missing, OLD)
        attempt.close()
        self.sync()
        self.view(f"#branch={OLD}")
        for pull, backport in ((self.done, self.backport), (self.missing, attempt)):
            self.assertEqual(self.search(f"#{backport.number}")[0], pull.number)
            self.browser.click(".change button")
            [evidence] = self.browser.texts(".evidence > td > :first-child dl")
            shown = self.backportd("show", pull.number).stdout.partition(f"\n{OLD}: ")[2]
            shown = re.sub(r" --config .*", "", shown.partition("\n")[2].partition("\n\n")[0])
            evidence = evidence.partition("To defer")[0]
            self.assertIn(f"#{backport.number}, ", shown)
            self.assertEqual(re.sub(rf"git switch {OLD} &&|\bCopy\b", "", evidence).split(),
                             shown.split())

    def test_the_chart_has_what_was_owed_on_each_day(self):
        self.configure(repo={"infer": []})
        repo = self.repo

        def next_day():
            self.github.clock.advance(days=1)

        # Beside each day is what OLD and main are owed at its end.
        self.start_merging_up()  # 3rd: 1, 0, as OLD was asked for two fixes and got one
        self.between.label(f"backport {NEW}")  # which has had it since its cut
        uncompared = repo.land("Fix a data race")
        next_day()  # 4th: 2, 1
        labelled = repo.land("Bound the queue", labels=WANTED)
        repo.land("Mend the third part", base=NEW)
        candidate = repo.land("Check the header", base=OLD)
        next_day()  # 5th: 3, 2
        waived = repo.land("Rename a flag", labels=WANTED)
        repo.land("Mend the fourth part", base=NEW)
        next_day()  # 6th: 2, 2
        backport = repo.backport(labelled, OLD)
        next_day()  # 7th: 2, 0
        repo.merge_branch(NEW, into="main")
        next_day()  # 8th: 1, 0
        waived.comment(f"/backportd waive {OLD} cosmetic")
        repo.cherry_pick(candidate, "main")
        next_day()  # 9th: 2, 1
        repo.revert(backport)
        repo.land("Mend the fifth part", base=NEW)
        next_day()  # 10th: 1, 1
        repo.backport(labelled, OLD)
        next_day()  # 11th: 2, 1
        halved = repo.land("Check the input", "merge", commits=[Change("One"), Change("Two")],
                           labels=WANTED)
        next_day()  # 12th: 2, 1
        repo.backport(halved, OLD, files=halved.commits[0].files)
        self.sync()
        self.assert_row(candidate, "main", state="done", wanted_by="forward")
        self.assert_row(self.between, NEW, state="inherited", wanted_by="label")
        self.assert_row(halved, OLD, state="done", blocking=1)
        self.assertFalse(self.listing("show", uncompared.number)["compared"])
        self.view()

        owed = {OLD: [0, 1, 2, 3, 2, 2, 1, 2, 1, 2, 2], "main": [0, 0, 1, 2, 2, 0, 0, 1, 1, 1, 1]}
        charts = self.browser.evaluate(READ_CHARTS)
        self.assertEqual({branch: readings[-11:] for branch, readings in charts.items()},
                         {branch: [f"{number} on 2025-03-{day:02}"
                                   for day, number in enumerate(numbers, start=2)]
                          for branch, numbers in owed.items()})
