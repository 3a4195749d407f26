"""The harness notices what it is there to notice."""
import signal
import tempfile
import unittest
from pathlib import Path

from e2e.program import check_soundness, require_loopback
from run import UnitProgram

PASS = "[ RUN      ] one\n[       OK ] one\n"
FAIL = "[ RUN      ] two\n[  ERROR   ] --- 1 != 2\n[  FAILED  ] two\n"
SKIP = "[ RUN      ] three\n[  SKIPPED ] three\n"


class Harness(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def count(self, output, status):
        program = self.folder / "program"
        program.write_text(f"#!/bin/sh\nprintf '{output}'\nexit {status}\n")
        program.chmod(0o755)
        tally = UnitProgram("unit", program).run()
        return tally.passed, [name for name, _ in tally.failures], len(tally.skips)

    def test_each_cmocka_test_is_counted_once(self):
        self.assertEqual(self.count(PASS + FAIL + SKIP + "[  FAILED  ] two\n", 1),
                         (1, ["unit.two"], 1))

    def test_a_program_that_leaks_or_runs_nothing_fails(self):
        self.assertEqual(self.count(PASS, 23), (1, ["unit"], 0))
        self.assertEqual(self.count("", 0), (0, ["unit"], 0))

    def test_a_crash_or_a_sanitizer_fails_a_test(self):
        check_soundness(-signal.SIGKILL, "warning: missing: acme/widgets#1")
        for status, log in ((-signal.SIGSEGV, ""), (99, ""),
                            (0, "==7==ERROR: LeakSanitizer: detected memory leaks"),
                            (0, "text.c:3:5: runtime error: signed integer overflow")):
            self.assertRaises(AssertionError, check_soundness, status, log)

    def test_a_poll_must_have_its_api_on_loopback(self):
        (self.folder / "bare.yaml").write_text("repos: [{name: acme/widgets}]")
        require_loopback(["sync", "acme/widgets", "--api-url", "http://127.0.0.1:1"], self.folder)
        require_loopback(["check-config", "--config", "bare.yaml"], self.folder)
        for arguments in (["run"], ["sync", "acme/widgets"], ["run", "--config=bare.yaml"],
                          ["sync", "acme/widgets", "--config", "absent.yaml"]):
            self.assertRaises(AssertionError, require_loopback, arguments, self.folder)
