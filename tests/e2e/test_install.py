"""`make install` and `make uninstall`, and the files that they give to systemd."""
import os
import re
import shutil
import subprocess
import unittest

from e2e.base import BACKPORTD, ROOT, EndToEnd

needs_systemd = unittest.skipUnless(shutil.which("systemd-analyze"), "systemd is not installed")


def files_under(folder):
    return {str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file()}


class Installing(EndToEnd):
    def run_tool(self, *command, **env):
        result = subprocess.run(command, cwd=self.folder, env={**self.env, **env}, text=True,
                                stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.assertEqual(result.returncode, 0, result.stdout)
        return result.stdout

    def make(self, *arguments):
        """With the binary under test, and a build folder that no other test writes to."""
        build = self.folder / "build"
        build.mkdir(exist_ok=True)
        binary = shutil.copy(BACKPORTD, build / "backportd")
        self.run_tool("make", "-C", ROOT, f"BUILD={build}", f"--old-file={binary}", *arguments)


class Install(Installing):
    def test_a_staged_install_has_everything_and_names_the_final_paths(self):
        stage = self.folder / "a stage"
        self.make("install", f"DESTDIR={stage}")
        self.assertLessEqual({"etc/backportd/backportd.yaml"} | {f"usr/local/{path}" for path in [
            "bin/backportd", "lib/systemd/system/backportd.service",
            "lib/sysusers.d/backportd.conf", "lib/systemd/catalog/backportd.catalog",
            "share/bash-completion/completions/backportd", "share/man/man1/backportd.1",
            "share/man/man5/backportd.yaml.5", "share/man/man5/backportd-database.5",
            "share/backportd/examples/cuda-python.yaml",
            "share/backportd/examples/prometheus-rules.yaml"]}, files_under(stage))
        self.assertIn("ExecStart=/usr/local/bin/backportd run --config /etc/backportd/",
                      (stage / "usr/local/lib/systemd/system/backportd.service").read_text())

    def test_the_config_outlives_a_reinstall_and_an_uninstall(self):
        prefix = self.folder / "prefix"
        config = prefix / "etc/backportd/backportd.yaml"
        self.make("install", f"PREFIX={prefix}")
        config.write_text("grace: 2h\n")
        self.make("install", f"PREFIX={prefix}")
        for _ in range(2):
            self.make("uninstall", f"PREFIX={prefix}")
        self.assertEqual(files_under(prefix), {"etc/backportd/backportd.yaml"})
        self.assertFalse((prefix / "share/backportd").exists())
        self.assertEqual(config.read_text(), "grace: 2h\n")

    def test_the_installed_program_finds_a_missing_backport(self):
        self.repo.branch("1.4.x")
        fix = self.repo.land("Close the socket", labels=["backport 1.4.x"])
        self.make("install", f"PREFIX={self.folder}/prefix")
        program = self.folder / "prefix/bin/backportd"
        self.run_tool(program, "sync", self.repo.name, "--api-url", self.github.url)
        self.assertIn(fix.title, self.run_tool(program, "missing", "--database", self.database))


class Deps(EndToEnd):
    def refusal(self, tools):
        """Of `make deps demo`, where PATH has only these scripts."""
        for name, script in tools.items():
            (self.folder / name).write_text(f"#!/bin/sh\n{script}\n")
            (self.folder / name).chmod(0o755)
        result = subprocess.run(
            [shutil.which("make"), "-C", ROOT, f"BUILD={self.folder}/build", "deps", "demo"],
            env={"PATH": str(self.folder)}, capture_output=True, text=True)
        self.assertRegex(result.stderr, r"deps\] Error 1\n$")
        return result.stderr

    def test_without_apt_it_lists_what_to_install(self):
        for tools in {}, {"dpkg-query": "exit 1"}:
            self.assertRegex(self.refusal(tools),
                             r"(?s)no apt.*without 'deps'.*  libgit2-dev\n.*  python3\n")

    def test_an_old_libgit2_is_named(self):
        self.assertIn("Install 1.5 or later", self.refusal(
            {"apt-get": "exit 1", "dpkg-query": "echo installed,", "pkg-config": "exit 1"}))


@needs_systemd
class UnitFiles(Installing):
    def setUp(self):
        super().setUp()
        self.prefix = self.folder / "prefix"
        self.make("install", f"PREFIX={self.prefix}")
        self.unit = self.prefix / "lib/systemd/system/backportd.service"

    @unittest.skipUnless(os.access("/bin/kill", os.X_OK), "procps is not installed")
    def test_verify_finds_no_fault(self):
        examples = self.prefix.glob("share/backportd/examples/backportd-webhook.*")
        self.assertEqual(
            self.run_tool("systemd-analyze", "verify", "--recursive-errors=no",
                          f"--man={bool(shutil.which('man')):d}", self.unit, *examples,
                          MANPATH=str(self.prefix / "share/man")), "")

    def test_the_exposure_is_at_most_two(self):
        report = self.run_tool("systemd-analyze", "security", "--offline=true", self.unit)
        self.assertLessEqual(float(re.search(r"exposure level for .*: ([\d.]+)", report)[1]), 2.0)


class Catalog(unittest.TestCase):
    def test_it_explains_each_message_id_and_no_other(self):
        logged = re.findall(r'"([0-9a-f]{32})"', (ROOT / "daemon/base/log.c").read_text())
        explained = re.findall(r"^-- (\w+)\nSubject: .+\n(?:.+\n)+\n\w",
                               (ROOT / "systemd/backportd.catalog").read_text(), re.MULTILINE)
        self.assertTrue(logged)
        self.assertCountEqual(explained, logged)
