"""No modules of daemon/ include one another in a circle. A module is a .c file with its .h."""
import graphlib
import re
import unittest
from pathlib import Path

DAEMON = Path(__file__).resolve().parents[1] / "daemon"
# Each of these includes closes a circle that is still to be undone. Add none.
LEFT_TO_UNDO = {
    ("analysis/evidence/collect", "analysis/evidence/evidence"),
    ("analysis/fetch/plan", "analysis/fetch/fetch_plan"),
    ("analysis/links/rules", "analysis/links/links"),
    ("analysis/presence/doubts", "analysis/presence/presence"),
    ("analysis/presence/tally", "analysis/presence/reader"),
    ("git/patches", "git/plan"),
    ("git/repeats", "git/plan"),
    ("github/steps/step", "github/steps/poll"),
    ("patch/places", "patch/fingerprint"),
    ("text/grammar/passage", "text/references"),
    ("text/requests_label", "text/requests"),
    ("text/requests_names", "text/requests"),
    ("text/requests_text", "text/requests"),
}


def find_circle(sources):
    """The modules of one circle, given each file's text by its path; none if there is no circle."""
    order = graphlib.TopologicalSorter()
    for path, text in sources.items():
        module = path.removesuffix(".c").removesuffix(".h")
        included = re.findall(r'^\s*#\s*include\s*"(.*?)\.h"', text, re.MULTILINE)
        order.add(module, *(other for other in included
                            if other != module and (module, other) not in LEFT_TO_UNDO))
    try:
        order.prepare()
    except graphlib.CycleError as error:
        return set(error.args[1])
    return set()


class IncludeCircles(unittest.TestCase):
    def test_there_is_no_other(self):
        sources = {str(source.relative_to(DAEMON)): source.read_text("utf-8")
                   for source in DAEMON.rglob("*.[ch]")}
        self.assertTrue(sources)
        self.assertEqual(find_circle(sources), set())

    def test_a_circle_is_found_through_sources_and_headers(self):
        sources = {"a.c": '#include "a.h"\n#include "b.h"', "b.h": '#include "c.h"'}
        self.assertEqual(find_circle(sources), set())
        self.assertEqual(find_circle(sources | {"c.c": '#include "a.h"'}), {"a", "b", "c"})
