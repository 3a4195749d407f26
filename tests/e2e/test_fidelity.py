"""What the commands, the posts and the page say of how much of its code a change has brought."""
import csv
import re

from e2e.page import Viewing
from e2e.publishing import NEW, OLD, Publishing
from e2e.real_git import CODEC, LINE, WANTED, RealGit, field, widen
from standin import edit

LINES = [f"check_the_header(input, limit_{n});" for n in range(8)]
OTHERS = [f"older_check(&state, {n});" for n in range(8)]
PATH = "src/header.c"


def land_fix(repo, branch=NEW, path=PATH):
    return repo.land("Bound the header", labels=[f"backport {branch}"], files=[edit(path, LINES)])


def inherit_and_lose_a_line(repo):
    fix = land_fix(repo, "1.6.x")
    repo.branch("1.6.x")
    repo.push("1.6.x", "Speed up the reader", [edit(PATH, remove=LINES[-1])])
    return fix


class Fidelity(Publishing):
    def test_it_is_a_field_and_people_hear_only_of_a_difference(self):
        fix = land_fix(self.repo).label(f"backport {OLD}")
        self.repo.backport(fix, NEW)
        adapted = self.repo.backport(fix, OLD, files=[edit(PATH, LINES[:6] + OTHERS[:2])])
        self.sync()
        shown = self.listing("show", fix.number)
        for rows in shown["backports"], shown["links"], self.listing("list"):
            self.assertEqual({row["branch"]: row["fidelity"] for row in rows},
                             {NEW: "identical", OLD: "adapted"})
        lines = self.backportd("list", "--format=csv").stdout.splitlines()
        self.assertEqual([row["fidelity"] for row in csv.DictReader(lines)],
                         ["identical", "adapted"])
        for pull in fix, adapted:
            text = self.backportd("show", pull.number).stdout
            self.assertRegex(text, f"Code +adapted in {PATH}")
            self.assertNotIn("identical", text)

    def test_the_posts_say_what_an_open_backport_lacks_and_where_one_is_adapted(self):
        self.publish("comment", "issue")
        fix = land_fix(self.repo, path="src/@all<b>.c").label(f"backport {OLD}")
        self.sync()
        self.repo.backport(fix, OLD, files=[edit("src/@all<b>.c", LINES[:6] + OTHERS[:2])])
        self.repo.open_backport(fix, NEW, files=[edit("src/@all<b>.c", LINES[:7])])
        self.sync()
        self.assertIn("adapted in `src/@\u2060all<b>.c`", self.comments(fix)[0].body)
        self.assertIn("lacks `src/@\u2060all<b>.c:9`", self.issues()[0].body)

    def test_an_inherited_change_that_lost_a_line_has_a_remedy_everywhere(self):
        self.publish("comment", "issue")
        fix = inherit_and_lose_a_line(self.repo)
        self.sync()
        for text in (self.backportd("check", "1.6.x", status=1).stdout,
                     self.backportd("show", fix.number).stdout,
                     self.comments(fix)[0].body, self.issues("1.6.x")[0].body):
            for words in ("inherited, partial", "backportd waive ", f"cherry-pick -x {fix.sha}"):
                self.assertIn(words, text)
            self.assertEqual(text.count(f"{PATH}:9"), 1, text)
            self.assertNotIn("not known", text)
        self.assertIn("1 partial; 0 done", self.issues("1.6.x")[0].body)
        self.backportd("waive", fix.number, "1.6.x", "--reason=That line is slow")
        self.backportd("check", "1.6.x", "--strict")

    def test_an_abandoned_backport_does_not_show_that_its_source_is_absent(self):
        fix = self.repo.land("Add a cache")
        self.repo.open_backport(fix, NEW).close()
        self.sync()
        self.assertIn(f"{NEW}: not compared and", self.backportd("show", fix.number).stdout)
        self.configure(repo={"branches": [{"name": NEW, "paths": ["none/*"]}]})
        self.sync()
        self.assertIn(f"{NEW}: absent and", self.backportd("show", fix.number).stdout)


class OnThePage(Viewing):
    def test_the_evidence_has_the_difference_and_the_remedy(self):
        adapted = land_fix(self.repo, path="src/<b>.c")
        self.repo.backport(adapted, NEW, files=[edit("src/<b>.c", LINES[:6] + OTHERS[:2])])
        lost = inherit_and_lose_a_line(self.repo)
        self.sync()
        self.view()
        for pull, aside, fact in ((adapted, "adapted", "adapted in src/<b>.c"),
                                  (lost, "partial · blocks", f"waive {lost.number} 1.6.x")):
            self.search(f"#{pull.number}")
            self.assertIn(aside, " ".join(self.browser.texts(".change td .aside")))
            self.browser.evaluate("document.querySelector('.change button').click()")
            self.assertIn(fact, self.browser.texts("tr.evidence")[0])


class WithFiles(RealGit):
    def test_the_plan_brings_back_what_an_inherited_change_has_lost(self):
        fix = self.repo.land("Widen", labels=["backport 1.5.x"],
                             files=[widen(2), widen(12), widen(22), widen(32)])
        self.repo.branch("1.5.x")
        self.repo.push("1.5.x", "Tidy up", [widen(32, "u16", "u8")])
        self.sync()
        self.assert_row(fix, "1.5.x", state="inherited", blocking=1)
        [step] = self.listing("plan", "1.5.x", "--git-dir", self.clone())
        self.assertEqual((step["pr"], step["result"]), (fix.number, "clean"))
        self.repo.push("1.5.x", f"Widen\n\n(cherry picked from commit {fix.sha})", [widen(32)])
        self.sync()
        self.backportd("check", "1.5.x", "--strict")

    def test_with_a_mirror_show_prints_the_lacking_lines(self):
        odd = '    log("`<b>\x1b[2J");'
        self.configure(repo={"mirror": True})
        fix = self.repo.land("Widen", labels=WANTED, files=[
            widen(2), widen(12), widen(22), edit(CODEC, [field(40, "u16"), odd], [field(40)])])
        self.repo.backport(fix, LINE, files=[widen(2), widen(12), widen(22)])
        self.sync()
        self.assertEqual(re.findall("Lacks +(.*)", self.backportd("show", fix.number).stdout),
                         [f"{CODEC}:41: -{field(40)}", f"{CODEC}:41: +{field(40, 'u16')}",
                          f'{CODEC}:42: +    log("`<b> [2J");'])
        self.assertIn(f'`` {CODEC}:42: +    log("`<b> [2J"); ``',
                      self.backportd("show", fix.number, "--format=markdown").stdout)

        for pack in self.mirror.glob("objects/pack/*.pack"):
            pack.unlink()
        shown = self.backportd("show", fix.number)
        self.assertEqual(shown.stderr, "")
        self.assertIn(f"lacks {CODEC}:41-42", shown.stdout)
        self.assertNotIn("Lacks", shown.stdout)
