"""`publish: [review]`: a status on the head of each open backport."""
from e2e.publishing import NEW, OLD, Publishing
from standin import Reply, edit

LINES = [f"check_the_header(input, limit_{n});" for n in range(8)]
PATH = "src/header.c"


class Review(Publishing):
    def setUp(self):
        super().setUp()
        self.publish("review")
        self.fix = self.repo.land("Bound the header", files=[edit(PATH, LINES)])

    def open_short(self, **options):
        return self.repo.open_backport(self.fix, NEW, files=[edit(PATH, LINES[:7])], **options)

    def reviews(self, pull):
        """Polls, and gives those on its head."""
        self.sync()
        return [(each.state, each.description) for each in self.repo.statuses
                if each.sha == pull.tip.sha and each.context == "backportd/review"]

    def test_each_push_gets_one_and_nothing_else_costs_a_request(self):
        short = self.open_short()
        adapted = self.repo.open_backport(self.fix, OLD, files=[edit(PATH, [*LINES[:7], "old();"])])
        self.repo.open("Silence a warning", base=NEW)
        self.assertEqual(self.reviews(short), [("failure", f"#1: lacks {PATH}:9")])
        self.assertEqual(self.reviews(adapted), [("success", f"#1: adapted in {PATH}")])
        short.push("Add the last check", [edit(PATH, LINES[7:])])
        self.assertEqual(self.reviews(short), [("success", "identical to #1")])
        self.assertEqual(len(self.repo.statuses), 3)

        self.repo.land("Add a cache")
        self.sync()
        self.assertEqual(self.github.seen("/status"), [])
        self.lose_the_database()
        self.sync()
        self.assertEqual(self.writes(), [])

    def test_words_a_link_a_waiver_or_an_unlink_let_a_part_pass(self):
        short = self.open_short()
        for index, (verb, *rest) in enumerate([("link", "--to", short.number),
                                               ("waive", "--reason=No"), ("unlink",)]):
            self.assertEqual(self.reviews(short)[2 * index][0], "failure")
            self.backportd(verb, self.fix.number, NEW, *rest)
            self.assertEqual(self.reviews(short)[-1][0], "success")
            self.backportd("forget", self.fix.number, NEW)
        short.edit(body=f"Partial backport of #{self.fix.number}")
        self.assertEqual(self.reviews(short)[-1], ("success", f"#1: lacks {PATH}:9"))

    def test_conflict_markers_fail_and_so_do_the_lines_of_another_change(self):
        other = self.repo.land("Bound the body")
        marked = self.repo.open_backport(self.fix, NEW,
                                         files=[edit(PATH, ["<<<<<<< HEAD", *LINES])])
        wrong = self.repo.open("Bound the body", base=OLD, body="Backport of #1", files=other.files)
        self.assertEqual(self.reviews(marked), [("failure", "#1: has conflict markers")])
        self.assertEqual(self.reviews(wrong), [
            ("failure", "#1: named, but the lines are another change's; identical to #2")])

    def test_it_waits_for_a_patch_that_github_withholds(self):
        short = self.open_short()
        failure = self.github.intercept(f"/pulls/{short.number}/files", Reply.error(422))
        self.assertEqual(self.reviews(short), [("pending", "#1: GitHub has not given a patch")])
        failure.remove()
        self.assertEqual(self.reviews(short)[-1], ("failure", f"#1: lacks {PATH}:9"))

    def test_a_bundle_fails_for_one_source_and_names_that_first(self):
        path = "src/" + "very/" * 30 + "deep.c"
        other = self.repo.land("Bound the body", files=[edit(path, [f"body_{x}" for x in LINES])])
        bundle = self.repo.open(
            "Picks", base=NEW, body=f"Partial backport of #1.\n\nBackport of #{other.number}.",
            files=[edit(PATH, LINES[:7]), edit(path, [f"body_{x}" for x in LINES[:7]])])
        self.assertEqual(self.reviews(bundle), [("failure", f"#2: lacks {path}"[:139] + "…")])

    def test_what_is_closed_or_merged_gets_none_though_one_was_owed(self):
        closed, merged = self.open_short(), self.repo.open_backport(self.fix, OLD)
        self.assertIn(f"would post the review status of #{closed.number}: failure",
                      self.sync("--dry-run").stdout)
        closed.close()
        merged.merge()
        self.sync()
        self.assertEqual(self.repo.statuses, [])
