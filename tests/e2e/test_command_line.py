"""What all commands share: help, bad usage, finding the database, and choosing a repository."""
import os
import re
import unittest

from e2e.base import ROOT, EndToEnd
from e2e.release import OLD, Release

SYSTEM_CONFIG = "/etc/backportd/backportd.yaml"


class Usage(EndToEnd):
    def refusal(self, *words, **options):
        result = self.backportd(*words, status=2, **options)
        self.assertEqual(result.stdout, "")
        return result.stderr

    def test_the_version_is_the_makefiles(self):
        version = re.search(r"^VERSION := (.*)", (ROOT / "Makefile").read_text(), re.M)[1]
        self.assertEqual(self.backportd("--version", config=False).stdout, f"backportd {version}\n")

    def test_no_command_gives_the_help_as_an_error(self):
        self.assertEqual(self.refusal(), self.backportd("--help", config=False).stdout)

    def test_help_with_a_command_is_that_commands_help(self):
        text = self.backportd("check", "--help", config=False, env={"LANG": "C"}).stdout
        self.assertIn("backportd check [OPTION…] [BRANCH]", text)
        self.assertEqual(self.backportd("help", "check", config=False).stdout, text)

    def test_each_mistake_is_named(self):
        for words, cause in [
                (["staus"], "did you mean 'status'?"),
                (["xyzzy"], "no command 'xyzzy'; see `backportd --help`"),
                (["--repo", "a/b", "status"], "the command comes before --repo"),
                (["status", "--colour"], "--colour"),
                (["status", "--format"], "--format"),
                (["status", "--format", "xml"], "'xml' is not a format"),
                (["status", "1.4.x"], "unexpected argument '1.4.x'"),
                (["suggest"], "backportd suggest BRANCH"),
                (["show"], "a shell drops"),
                (["check", OLD, "--max-age", "soon"], "--max-age: 'soon' is not a duration"),
                (["list", "--state", "done,lost"], "--state: 'lost' is none of done, inherited"),
                (["list", "--state", ""], "--state needs one of"),
                (["list", "--unreleased", "--released-in", "v1"], "exclude each other")]:
            with self.subTest(words):
                self.assertIn(cause, self.refusal(*words))

    def test_a_reader_makes_no_database(self):
        self.assertIn(f"no database at {self.database}", self.refusal("missing"))
        self.assertFalse(self.database.exists())

    def test_check_config_reads_nothing_else(self):
        self.assertIn("lists 1 repository", self.backportd("check-config").stdout)
        self.assertEqual((self.github.requests, os.listdir(self.folder)), ([], [self.config.name]))
        self.configure(repos=[])
        self.assertIn("no repository yet", self.backportd("check-config").stdout)
        self.configure(grace="soon")
        self.assertRegex(self.refusal("check-config"), "backportd.yaml.*grace")


class Sources(Release):
    def test_the_option_overrules_the_config(self):
        self.sync()
        self.configure(database=self.folder / "elsewhere.db")
        self.backportd("missing", status=2)
        found = self.numbers("missing", "--config", self.config, "--database", self.database)
        self.assertEqual(found, [self.missing.number])

    def test_the_database_alone_is_enough(self):
        self.sync()
        self.config.unlink()
        self.backportd("waive", self.missing.number, OLD, "--reason=no", "--database=backports.db")
        self.assertEqual(self.numbers("missing", "--database=backports.db"), [])

    @unittest.skipIf(os.path.exists(SYSTEM_CONFIG), "this machine has a config of its own")
    def test_with_neither_it_is_the_file_in_this_folder(self):
        self.sync()
        self.assertIn(str(self.database), self.backportd("status", config=False).stdout)

    def test_output_that_cannot_be_written_is_a_failure(self):
        self.sync()
        for words in [["missing"], ["list", "--format=json"], ["check", OLD], ["--version"]]:
            with self.subTest(words), open("/dev/full", "w") as full:
                result = self.backportd(*words, stdout=full, status=4)
                self.assertIn("cannot write to standard output", result.stderr)

    def test_a_pr_can_be_typed_in_each_way(self):
        self.sync()
        number, url = self.missing.number, self.missing.url
        for typed in [number, f"#{number}", f" {number}\r", f"ACME/widgets#{number}", url,
                      f"{url}/files?w=1", f"{url}#issuecomment-5", url.removeprefix("https://")]:
            with self.subTest(typed):
                self.assertEqual(self.listing("show", typed)["pr"], number)

    def test_what_is_not_a_known_pr_is_refused(self):
        self.sync()
        for typed, cause in [("", "is not a PR"), ("12a", "'12a' is not a PR"),
                             ("9" * 30, "no known commit"), (0, "no known PR #0"),
                             (999, "no known PR #999"), ("1,3", "one PR at a time"),
                             ("https://github.com/other/thing/pull/1", "'other/thing'")]:
            with self.subTest(typed):
                self.assertIn(cause, self.backportd("show", typed, status=2).stderr)


class SeveralRepositories(Release):
    def setUp(self):
        super().setUp()
        self.other = self.github.create("acme/gadgets")
        self.other.branch(OLD)
        self.other_missing = self.other.land("Oil the gears", labels=[f"backport {OLD}"])
        self.sync()

    def test_a_listing_covers_all_or_one(self):
        self.assertEqual([row["repo"] for row in self.listing("missing")],
                         ["acme/gadgets", "acme/widgets"])
        self.assertRegex(self.backportd("missing").stdout, r"\nacme/gadgets +1\.4\.x +#1 ")
        self.assertEqual(self.numbers("missing", "--repo", "ACME/Widgets"), [self.missing.number])
        self.assertEqual(len(self.listing("status", "--repo", "acme/gadgets")), 1)

    def test_the_others_need_to_be_told_which(self):
        for words in [["check", OLD], ["show", 1], ["waive", 1, OLD, "--reason", "no"]]:
            self.assertIn("--repo", self.backportd(*words, status=2).stderr)
        self.assertEqual(self.listing("show", self.other_missing.url)["title"], "Oil the gears")
        self.assertIn(f"waive 1 {OLD} --reason WHY --repo acme/gadgets",
                      self.backportd("show", 1, "--repo", "acme/gadgets").stdout)

    def test_two_repositories_in_one_line_are_refused(self):
        ours, theirs = self.missing.url, self.other_missing.url
        for words, cause in [
                (["show", theirs, "--repo", "acme/widgets"], "belongs to acme/gadgets"),
                (["waive", f"{ours},{theirs}", OLD, "--reason=no"], "different repositories"),
                (["link", ours, OLD, "--to", theirs], "belongs to another repository"),
                (["missing", "--repo", "acme/widget"], "did you mean 'acme/widgets'?")]:
            self.assertIn(cause, self.backportd(*words, status=2).stderr)
        self.assertEqual(self.query("SELECT * FROM decisions"), [])

    def test_a_former_name_is_accepted(self):
        self.other.rename("acme/gizmos")
        self.sync()
        [row] = self.listing("missing", "--repo", "acme/gadgets")
        self.assertEqual(row["repo"], "acme/gizmos")

    def test_one_that_left_the_config_is_shown_but_not_judged(self):
        self.configure(repos=[{"name": "acme/widgets"}])
        self.sync()
        self.assertEqual(self.numbers("missing"), [self.missing.number])
        self.assertEqual(self.numbers("missing", "--repo", "acme/gadgets"), [])
        self.assertEqual([row["tracked"] for row in self.listing("status")], [False, True])
        self.backportd("check", OLD, status=1)
        self.assertIn("left the config",
                      self.backportd("check", OLD, "--repo", "acme/gadgets", status=2).stderr)
