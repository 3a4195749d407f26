"""The filters of `list` by label, title and date."""
from e2e.release import OLD, Release
from standin.clock import iso


class Filters(Release):
    def on_old(self, *filters):
        return self.numbers("list", "--branch", OLD, *filters)

    def test_by_label(self):
        other = self.repo.land("Bound the queue", labels=[f"backport {OLD}", "a, b"])
        self.sync()
        self.assertEqual(self.on_old("--label", "SEVERE"), [self.missing.number])
        self.assertEqual(self.on_old("--label", "severe", "--label", "a, b"),
                         [self.missing.number, other.number])
        self.assertEqual(self.on_old("--label", "secur"), [])

    def test_by_title(self):
        other = self.repo.land("Fix the Größe of 100% of it", labels=[f"backport {OLD}"])
        self.sync()
        self.assertEqual(self.on_old("--title", "THE LENGTH"), [self.missing.number])
        self.assertEqual(self.on_old("--title", "GRÖSSE"), [other.number])
        self.assertEqual(self.on_old("--title", "%"), [other.number])

    def test_by_date(self):
        self.sync()
        moment = iso(self.missing.merged_at)
        self.assertEqual(self.on_old("--merged-since", moment),
                         [self.missing.number, self.pending.number])
        self.assertEqual(self.on_old("--merged-before", moment),
                         [self.shipped.number, self.done.number])
        self.assertIn("--merged-since: 'May' is not a date",
                      self.backportd("list", "--merged-since", "May", status=2).stderr)
