"""The head test of docs/releasing.md, run by a shell in a real clone."""
import os
import re
import subprocess
import tempfile
import unittest

from e2e.base import ROOT

HEAD_TEST = re.search(r"^test .*merge-base.*", (ROOT / "docs/releasing.md").read_text(), re.M)[0]


class HeadTest(unittest.TestCase):
    def setUp(self):
        self.clone = self.enterContext(tempfile.TemporaryDirectory(prefix="backportd-test-"))
        self.env = {"PATH": os.environ["PATH"], "HOME": self.clone, "GIT_CONFIG_NOSYSTEM": "1"}
        self.sh("git init -qb 1.4.x && git config user.name dev1 && "
                "git config user.email dev1@example.org")
        self.before, self.head = self.commit("start"), self.commit("fix")

    def sh(self, script):
        return subprocess.check_output(["sh", "-c", script], cwd=self.clone, env=self.env,
                                       text=True).strip()

    def commit(self, name):
        return self.sh(f"echo {name} >{name} && git add {name} && git commit -qm {name} && "
                       "git rev-parse HEAD")

    def passes(self, checked, tagged):
        self.sh(f"git update-ref refs/remotes/origin/1.4.x 1.4.x && git checkout -q {tagged}")
        return self.sh(f"checked={checked}; if {HEAD_TEST}; then echo yes; fi") == "yes"

    def test_only_the_head_that_was_checked_passes(self):
        self.assertTrue(self.passes(self.head, self.head))
        self.assertFalse(self.passes(self.before, self.head))
        self.assertFalse(self.passes(self.head, self.before))

    def test_the_release_prs_own_commit_passes_before_and_after_its_merge(self):
        self.sh("git checkout -qb release")
        release = self.commit("version")
        self.assertTrue(self.passes(self.head, release))
        merge = self.sh("git checkout -q 1.4.x && git merge -q --no-ff --no-edit release && "
                        "git rev-parse HEAD")
        self.assertTrue(self.passes(merge, release))

    def test_a_release_pr_that_lacks_a_later_backport_fails(self):
        self.sh(f"git checkout -qb release {self.before}")
        self.assertFalse(self.passes(self.head, self.commit("version")))
