"""Whatever happens, many polls end where one does, and what counts as there is there."""
import os

from e2e.base import EndToEnd
from e2e.random_history import RandomHistory

FIRST, END = map(int, os.environ.get("HISTORY_SEEDS", "0-3").split("-"))
STEPS, POLLS = 40, 5
# Of what nobody asks for, an earlier poll may have seen a request, or have fetched a patch.
ROWS = ("SELECT pr, sha, branch, state, blocking, partial, backport_pr, backport_sha, released_in "
        "FROM backports WHERE blocking OR wanted_by IN ('label', 'text') ORDER BY 1, 2, 3")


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

        there = self.query("SELECT pr, sha, branch FROM backports "
                           "WHERE state IN ('done', 'inherited') AND NOT blocking")
        for pr, sha, branch in there:
            change = self.repo.pulls[pr] if pr else self.repo.commits[sha]
            self.assertTrue(history.has(branch, change.files), (pr, sha, branch))

        polled = self.query(ROWS)
        self.database = self.folder / f"fresh-{seed}.db"
        self.configure()
        self.sync()
        self.assertTrue(polled)
        self.assertEqual(polled, self.query(ROWS))

    def test_a_few(self):
        for seed in range(FIRST, END):
            with self.subTest(seed):
                self.check(seed)
