"""The commands say what they do not know, and what is in doubt."""
from e2e.lines import NEW, OLD, TwoLines
from standin import invent, inverse
from standin.clock import iso


class Doubts(TwoLines):
    def test_an_open_revert_blocks_a_strict_check(self):
        fix = self.land_wanted()
        backport = self.repo.backport(fix, NEW)
        revert = self.repo.open(f'Revert "{backport.title}"', base=NEW, files=inverse(fix.files),
                                body=f"Reverts #{backport.number}")
        self.sync()
        self.assertRegex(self.backportd("check", NEW, "--strict", status=1).stdout,
                         rf"would revert them\n.*\n *#{fix.number} +#{backport.number} +"
                         rf"#{revert.number} ")
        gate = self.listing("check", NEW, "--strict", status=1)
        self.assertEqual([row["open_revert"] for row in gate["open_reverts"]], [revert.number])
        self.backportd("waive", fix.number, NEW, "--reason=It may go")
        self.backportd("check", NEW, "--strict")

    def test_a_partial_row_is_one_line_and_json_has_every_file(self):
        files = [invent(f"part {n}", f"src/part{n}.c") for n in range(20)]
        self.repo.push("main", "Start", [invent(f"old {n}", f"src/part{n}.c") for n in range(20)])
        self.repo.branch("1.11.x")
        fix = self.repo.land("Fix each part", labels=["backport 1.11.x"], files=files)
        self.repo.land(f"Partial backport of #{fix.number}", base="1.11.x", files=files[:12])
        self.sync()
        [row] = self.listing("check", "1.11.x")["partial"]
        self.assertCountEqual(row["left_out"], [f"src/part{n}.c" for n in range(12, 20)])
        listed = self.backportd("check", "1.11.x", "--strict", status=1).stdout
        [line] = [line for line in listed.splitlines() if "part1" in line]
        self.assertIn("lacks src/part12.c:2-7, ", line)

    def test_a_rewritten_backport_blocks_a_strict_check_until_someone_has_looked(self):
        linked, waived, released = fixes = [self.land_wanted(f"Fix part {n}") for n in range(3)]
        backports = [self.repo.backport(fix, NEW, files=[invent(fix.number, fix.files[0].path)])
                     for fix in fixes]

        def listed(status):
            self.sync()
            return [row["pr"] for row in self.listing("check", NEW, "--strict",
                                                      status=status)["partial"]]

        self.assertEqual(listed(1), [fix.number for fix in fixes])
        self.assertIn("rewritten, with no line in common",
                      self.backportd("check", NEW, "--strict", status=1).stdout)
        self.backportd("link", linked.number, NEW, "--to", backports[0].number)
        self.backportd("waive", waived.number, NEW, "--reason=It will do")
        self.assertEqual(listed(1), [released.number])
        self.repo.tag("v1.10.1", NEW)
        self.assertEqual(listed(0), [])

    def test_show_says_not_on_only_of_a_patch_that_it_compared(self):
        unasked, wanted = self.repo.land("Add a cache"), self.land_wanted()
        self.repo.backport(wanted, NEW)
        self.sync()
        self.assertIn("not compared", self.backportd("show", unasked.number).stdout)
        self.assertRegex(self.backportd("show", wanted.number).stdout, rf"Not on +{OLD};")

    def test_show_prints_the_rule_of_a_link(self):
        fix = self.land_wanted()
        self.repo.land("Other words", base=NEW, files=fix.files)
        self.sync()
        self.assertRegex(self.backportd("show", fix.number).stdout,
                         r"Rule +same-lines: its changed lines arrived")

    def test_labels_that_no_longer_count_are_warned_of(self):
        fix = self.land_wanted(branch=OLD)
        self.configure_branch(labels=["security"])
        self.sync()
        warning = rf"#{fix.number} asks for {OLD} by a label that does not count"
        self.assertRegex(self.backportd("status").stdout, warning)
        self.assertRegex(self.backportd("check", OLD).stderr, warning)

    def test_status_shows_what_is_not_understood(self):
        fix = self.repo.land("Fix the overflow", labels=["backport-whenever-suits"])
        self.sync()
        self.assertRegex(self.backportd("status").stdout,
                         rf"Unclear +#{fix.number} .*backport-whenever-suits")

    def test_a_past_that_was_not_read_is_not_an_empty_answer(self):
        fix = self.land_wanted()
        self.repo.backport(fix, NEW)
        self.repo.tag("v1.10.1", NEW)
        self.github.clock.advance(days=100)
        self.repo.push(NEW, "Release 1.10.2")
        self.repo.tag("v1.10.2", NEW)
        recent = self.repo.push(NEW, "Release 1.10.3")
        self.repo.tag("v1.10.3", NEW)
        self.configure(repo={"since": iso(recent.date - 86400)[:10]})
        self.sync()
        for words, status in [(["list", "--released-in", "v1.10.2"], 3),
                              (["notes", NEW, "--tag", "v1.10.2"], 0)]:
            self.assertIn("not read that far back; set `since`",
                          self.backportd(*words, status=status).stderr)
        self.assertEqual(self.backportd("list", "--released-in", "v1.10.3").stderr, "")
        self.assertRegex(self.backportd("status").stdout, rf"{NEW}.*not read that far back")
