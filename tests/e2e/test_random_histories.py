"""Whatever happens, many polls end where one does, and what counts as there is there."""
import os
import random

from e2e.base import EndToEnd
from e2e.random_history import RandomHistory

FIRST, END = map(int, os.environ.get("HISTORY_SEEDS", "0-6").split("-"))
STEPS, POLLS, WAIVERS = 40, 5, 16
# Of what nobody asks for, an earlier poll may have seen a request, or have fetched a patch.
ROWS = ("SELECT pr, sha, branch, state, blocking, partial, backport_pr, backport_sha, released_in "
        "FROM backports WHERE blocking OR wanted_by IN ('label', 'text') ORDER BY 1, 2, 3")
STATES = "SELECT pr, sha, branch, state, blocking FROM backports ORDER BY 1, 2, 3"


class RandomHistories(EndToEnd):
    def check(self, seed):
        self.github = self.serve()
        self.repo = self.github.create("acme/widgets")
        self.database = self.folder / f"polled-{seed}.db"
        self.configure()
        history = RandomHistory(self.repo, seed)
        for step in range(1, STEPS + 1):
            history.step()
            if step % (STEPS // POLLS) == 0:
                self.sync()

        for row in self.rows("SELECT * FROM backports WHERE state IN ('done', 'inherited')"):
            change = self.repo.pulls[row["pr"]] if row["pr"] else self.repo.commits[row["sha"]]
            lacks = [file for file in change.files if not history.has(row["branch"], [file])
                     and history.has(row["source_branch"], [file])]
            self.spoiled += any((row["branch"], file) in history.spoiled for file in lacks)
            if lacks and row["wanted_by"] in ("label", "text"):
                self.assertEqual(row["fidelity"], "incomplete", row)
                is_tagged = any(tag.startswith("v" + row["branch"][:-1]) for tag in self.repo.tags)
                self.assertTrue(row["blocking"] or is_tagged or "reverted it on" in row["note"],
                                row)
            elif lacks:
                self.assertIn(row["fidelity"], ("incomplete", None), row)
            elif history.has(row["branch"], change.files):
                self.assertNotEqual(row["fidelity"], "incomplete", row)

        polled = self.query(ROWS)
        self.database = self.folder / f"fresh-{seed}.db"
        self.configure()
        self.sync()
        self.assertTrue(polled)
        self.assertEqual(polled, self.query(ROWS))
        self.check_waivers(random.Random(seed))

    def check_waivers(self, dice):
        """They are applied with no analysis, and must give what the next one gives."""
        changes = self.query("SELECT coalesce(pr, sha) FROM changes ORDER BY 1")
        branches = self.query("SELECT name FROM branches ORDER BY 1")
        rows = self.query("SELECT coalesce(pr, sha), branch FROM backports ORDER BY 1, 2")
        rows += [dice.choice(changes) + dice.choice(branches) for _ in rows]
        for row in dice.sample(rows, min(WAIVERS, len(rows))):
            self.backportd(dice.choice(["waive", "defer"]), *row, "--reason=why", status=None)
        self.assertTrue(self.query("SELECT 1 FROM decisions"))
        at_once = self.query(STATES), self.open_alerts()
        self.sync()
        self.assertEqual(at_once, (self.query(STATES), self.open_alerts()))

    def test_a_few(self):
        self.spoiled = 0
        for seed in range(FIRST, END):
            with self.subTest(seed):
                self.check(seed)
        self.assertTrue(self.spoiled, "no history had a spoiled backport")
