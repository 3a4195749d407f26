"""`list` has a query of its own, since the view `backports` has no key to look a change up by."""
import json

from e2e.formats import read_views
from e2e.release import Release


class ListAgrees(Release):
    def test_it_has_the_rows_and_columns_of_the_view(self):
        def ordered(rows):
            return sorted(rows, key=lambda row: (row["branch"], row["url"]))

        self.sync()
        view = read_views(self)["backports"]
        for row in view:
            row["blocking"] &= row.pop("active")
            for name in "left_out", "prerequisites", "advisories":
                row[name] = json.loads(row[name] or "[]")
        listed = self.listing("list")
        for row in listed:
            del row["cherry_pick"]
        self.assertTrue(view)
        self.assertEqual(ordered(listed), ordered(view))
