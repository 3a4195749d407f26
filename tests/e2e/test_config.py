"""The config file: what is refused, and that the shipped files do what they say."""
import re
import time

from e2e.base import ROOT, EndToEnd
from standin import edit

REPO = "repos:\n  - name: acme/widgets\n"
BRANCH = REPO + "    branches:\n      - name: 1.4.x\n"


class Refusals(EndToEnd):
    def assert_refused(self, text, *expected):
        self.config.write_text(text)
        message = self.backportd("check-config", status=2).stderr
        for words in (str(self.config), *expected):
            self.assertIn(words, message)

    def test_a_bad_value_names_its_key(self):
        for key in "poll_interval", "reconcile_interval", "grace", "stalled_after", "retire_after":
            self.assert_refused(f"{key}: 10 weeks", f"{key}: '10 weeks' is not a duration")
        for key, value in dict(api_url="http://git.example", api_version="latest", timeout="0s",
                               concurrency="4x", token_file="~/token", ca_file="[a]").items():
            self.assert_refused(f"github:\n  {key}: {value}", f"github.{key}: ")
        for key, value in dict(since="03/04/2025", infer="[gaps]", conventions="flase",
                               branches="1.4.x").items():
            self.assert_refused(f"{REPO}    {key}: {value}", f"line 3: repos[0].{key}")
        for key in "labels", "skip_labels", "milestones", "paths", "everything":
            self.assert_refused(f"{BRANCH}        {key}: one", f"repos[0].branches[0].{key}: ")
        for key in "database", "report_file", "metrics_file", "polls_per_minute":
            self.assert_refused(f"{key}: [a]", f"{key}: expected a single value")
        self.assert_refused("repos:\n  - name: widgets", "repos[0].name: ", "OWNER/NAME")

    def test_an_unknown_key_gets_a_suggestion(self):
        self.assert_refused(BRANCH + "        skip-labels: [a]", "'skip-labels'", "'skip_labels'")

    def test_what_is_given_twice(self):
        self.assert_refused("grace: 1h\ngrace: 2h", "'grace' is given twice")
        self.assert_refused(REPO + "  - name: Acme/Widgets", "repos[1].name", "twice")

    def test_what_is_not_yaml(self):
        self.assert_refused(REPO + "\tsince: 2025-01-01", "not valid YAML", "line 3")
        self.assert_refused("#" * 2**20 + "\n", "1 MiB")

    def test_a_file_that_cannot_be_read(self):
        for path, cause in (self.folder / "absent", "No such file"), (self.folder, "directory"):
            message = self.backportd("check-config", "--config", path, status=2).stderr
            self.assertIn(f"{path}: ", message)
            self.assertIn(cause, message)

    def test_nothing_is_written_or_fetched(self):
        self.configure(repo={"sinse": "2025-01-01"})
        for command in "sync", "run":
            self.assertIn("'since'", self.backportd(command, status=2).stderr)
        self.assertEqual(list(self.folder.iterdir()), [self.config])
        self.assertEqual(list(self.github.requests), [])

    def test_the_report_cannot_replace_the_database(self):
        self.configure(report_file="backports.db")
        self.assertIn("same path as database", self.sync(status=2).stderr)


class Settings(EndToEnd):
    def test_relative_paths_start_at_the_file(self):
        self.config = self.folder / "etc" / "backportd.yaml"
        self.config.parent.mkdir()
        (self.config.parent / "token").write_text("from-the-file\n")
        self.configure(database="b.db", report_file="r.html", metrics_file="m.prom",
                       github={"token_file": "token"})
        self.sync()
        self.assertLessEqual({"b.db", "r.html", "m.prom"},
                             {path.name for path in self.config.parent.iterdir()})
        self.assertEqual({request.token for request in self.github.requests}, {"from-the-file"})

    def test_api_version_is_sent(self):
        self.configure(github={"api_url": self.github.url + "/", "api_version": "2026-03-10"})
        self.sync()
        self.assertEqual({request.headers["X-GitHub-Api-Version"]
                          for request in self.github.requests}, {"2026-03-10"})

    def assert_three_polls_take(self, seconds, **keys):
        """A least time, which a slow machine can only lengthen."""
        self.sync()
        self.configure(**keys)
        self.github.requests.clear()
        started = time.monotonic()
        self.start().wait_until(lambda: len(self.github.seen("/tags/$")) >= 3)
        self.assertGreater(time.monotonic() - started, seconds)

    def test_poll_interval_spaces_the_polls(self):
        self.assert_three_polls_take(3.5, poll_interval="2s")

    def test_so_does_polls_per_minute(self):
        self.assert_three_polls_take(3.5, polls_per_minute=30)

    def test_a_file_saved_on_windows(self):
        self.repo.branch("3.10")
        fix = self.repo.land("Fix the overflow", labels=["größe"])
        text = (f"github:\n  api_url: {self.github.url}\n\n{REPO}"
                "    branches:\n      - name: 3.10\n        labels: [Größe]\n")
        self.config.write_text(text, "utf-8-sig", newline="\r\n")
        self.sync()
        self.assertEqual(self.states(), {(fix.number, "3.10"): "missing"})


class ShippedFiles(EndToEnd):
    def sync_example(self, name):
        text = (ROOT / "config" / "examples" / f"{name}.yaml").read_text()
        self.config.write_text(f"{text}github:\n  api_url: {self.github.url}\n")
        self.sync()

    def test_each_loads(self):
        paths = list((ROOT / "config").rglob("*.yaml"))
        self.assertGreater(len(paths), 5)
        for path in paths:
            self.backportd("check-config", "--config", path)

    def test_the_default_shows_and_the_manual_describes_each_key(self):
        text = re.sub(r"(?m)^( *)#(?=[a-z-]|  )", r"\1",
                      (ROOT / "config" / "backportd.yaml").read_text())
        self.config.write_text(text)
        self.backportd("check-config")

        schema = (ROOT / "daemon" / "model" / "settings.c").read_text()
        keys = set(re.findall(r'"(\w+)", (?:\.type = )?KEY_(?!WORD\b)', schema))
        self.assertEqual(set(re.findall(r"(?m)^[ -]*(\w+):", text)), keys)
        manual = (ROOT / "man" / "backportd.yaml.5.scd").read_text()
        self.assertEqual([key for key in keys if f"*{key}*" not in manual], [])

    def test_cuda_python(self):
        self.repo.rename("NVIDIA/cuda-python")
        self.repo.branch("12.9.x")
        self.repo.branch("release/cuda-core-13.0")
        fix = self.repo.land("Fix the overflow", labels=["to-be-backported"],
                             files=[edit("cuda_bindings/driver.pyx", add=["check(size)"])])
        self.sync_example("cuda-python")
        self.assertEqual(self.states(), {(fix.number, "12.9.x"): "missing"})

    def test_label_per_branch(self):
        gadgets = self.github.create("acme/gadgets")
        for name in "aspen", "birch", "lts/3.1", "lts/3.2":
            gadgets.branch(name)
        both = gadgets.land("Close the hole", labels=["security"])
        one = gadgets.land("Fix the overflow", labels=["ship: 3.1", "backport lts/3.2"])
        self.sync_example("label-per-branch")
        self.assertEqual(set(self.states()), {(both.number, "aspen"), (both.number, "birch"),
                                              (both.number, "lts/3.1"), (both.number, "lts/3.2"),
                                              (one.number, "lts/3.1")})
        self.assertEqual(self.state(both, "lts/3.1"), "candidate")

    def test_milestones(self):
        gadgets = self.github.create("acme/gadgets")
        for name in "lts", "release/2.1", "release/2.2":
            gadgets.branch(name)
        old = gadgets.land("Close the hole", milestone="LTS March")
        server = gadgets.land("Fix the overflow", milestone="server 2.1.4")
        gadgets.land("Fix the prompt", milestone="client 2.1.4")
        self.sync_example("milestones")
        self.assertEqual(set(self.states()), {(old.number, "lts"), (server.number, "release/2.1")})

    def test_comment_commands(self):
        self.repo.branch("release/8.0")
        self.repo.branch("release/8.0-staging")
        fix = self.repo.land("Fix the overflow")
        fix.comment("/backport to release/8.0-staging")
        self.github.clock.advance(hours=3)
        self.sync_example("comment-commands")
        self.assertEqual(self.open_alerts(), [("missing", fix.number, "release/8.0-staging")])

    def test_opt_out(self):
        self.repo.branch("v20.x")
        self.repo.branch("v22.x")
        fix = self.repo.land("Fix the cipher", files=[edit("src/crypto/aes.c", add=["rounds++;"])])
        major = self.repo.land("Drop the old API", labels=["semver-major"])
        self.sync_example("opt-out")
        self.assertEqual(self.states(), {(fix.number, "v22.x"): "missing",
                                         (fix.number, "v20.x"): "candidate",
                                         (major.number, "v22.x"): "waived",
                                         (None, "v22.x"): "inherited"})  # the first commit

    def test_merge_up(self):
        gadgets = self.github.create("acme/gadgets")
        gadgets.branch("stable")
        self.repo.branch("1.4.x")
        for topic in "lexer", "parser":
            self.repo.land(f"Fix the {topic}", "merge", base="1.4.x")
            self.repo.merge_branch("1.4.x", into="main")
        self.repo.land("Fix the overflow", "merge", base="1.4.x")
        gadgets.land("Close the hole", base="stable")
        self.sync_example("merge-up")
        self.assertCountEqual(
            self.query("SELECT title, branch, wanted_by FROM missing_backports"),
            [("Fix the overflow", "main", "forward"), ("Close the hole", "main", "forward")])

    def test_commits(self):
        gadgets = self.github.create("acme/gadgets")
        gadgets.branch("stable/2.1")
        gadgets.push("main", "Close the hole")
        gadgets.push("main", "Reword the guide", [edit("docs/guide.md", add=["Ask first."])])
        gadgets.push("main", "Bump zlib", author="dependabot[bot]")
        self.repo.branch("1.4.x")
        self.repo.push("main", "Fix the overflow\n\nBackport-to: 1.4")
        self.sync_example("commits")
        self.assertCountEqual(
            self.query("SELECT title, state FROM backports WHERE state != 'inherited'"),
            [("Fix the overflow", "missing"), ("Close the hole", "missing"),
             ("Reword the guide", "waived"), ("Bump zlib", "waived")])
