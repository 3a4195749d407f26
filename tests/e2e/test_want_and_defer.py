"""`want` and `defer`, among the other decisions."""
from e2e.lines import NEW, TwoLines


class WantAndDefer(TwoLines):
    def release(self, tag):
        self.repo.push(NEW, f"Release {tag}")
        self.repo.tag(tag, NEW)
        self.sync()

    def test_the_latest_of_want_and_waive_wins(self):
        fix = self.repo.land("Fix the overflow")
        self.sync()
        self.assertIn("is now missing, and blocks", self.backportd("want", fix.number, NEW).stdout)
        self.assert_row(fix, NEW, wanted_by="manual", blocking=1)
        self.backportd("waive", fix.number, NEW, "--reason=Too risky")
        self.assertEqual(self.state(fix, NEW), "waived")
        self.backportd("want", fix.number, NEW, "--reason=Users hit it")
        self.sync()
        self.assertEqual(self.state(fix, NEW), "missing")
        self.backportd("forget", fix.number, NEW)
        self.backportd("check", NEW)
        self.assertEqual(self.query("SELECT kind FROM decision_history WHERE forgotten_at"),
                         [("want",), ("waive",), ("want",)])

    def test_a_deferral_ends_with_the_next_final_release(self):
        fix = self.land_wanted()
        self.release("v1.10.2")
        self.assertIn("--reason", self.backportd("defer", fix.number, NEW, status=2).stderr)
        self.backportd("defer", fix.number, NEW, "--reason=Too late")
        self.assertIn("until the release after v1.10.2: Too late",
                      self.backportd("show", fix.number).stdout)
        self.release("v1.10.3rc1")
        self.assertEqual(self.state(fix, NEW), "waived")

        self.release("v1.10.3")
        self.assertEqual(self.state(fix, NEW), "missing")
        self.assertEqual(self.query("SELECT * FROM decisions"), [])
        self.assertEqual(self.query("SELECT after_tag, lapsed_with FROM decision_history"),
                         [("v1.10.2", "v1.10.3")])
        self.assertIn("no decision", self.backportd("forget", fix.number, NEW, status=2).stderr)

        self.backportd("defer", fix.number, NEW, "--reason=Again")
        self.sync()
        self.assertEqual(self.state(fix, NEW), "waived")

    def test_a_deferral_before_the_first_release_ends_with_it(self):
        fix = self.land_wanted()
        self.sync()
        self.backportd("defer", fix.number, NEW, "--reason=Too late")
        self.backportd("check", NEW)
        self.release("v1.10.0")
        self.backportd("check", NEW, status=1)
