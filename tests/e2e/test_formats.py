"""The four formats, the terminal, and text from GitHub that must stay text in each."""
import csv
import fcntl
import io
import os
import pty
import re
import shlex
import struct
import termios
import unicodedata
from concurrent.futures import ThreadPoolExecutor

from e2e.base import EndToEnd
from e2e.release import OLD, Release

FORMATS = ["table", "json", "csv", "markdown"]
STEERS_A_TERMINAL = re.compile("[\0-\t\v-\x1f\x7f-\x9f\u2028\u202e]")


def width(line):
    return sum(0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF")
               for c in line)


def parse_csv(text):
    return list(csv.DictReader(io.StringIO(text), strict=True))


class Data(Release):
    def test_csv_has_the_rows_of_json(self):
        def as_csv(value):
            if value in (None, []):
                return ""
            return str(int(value) if isinstance(value, bool) else value)

        self.sync()
        for words, pick in [
                (["list"], list), (["missing"], list), (["alerts"], list),
                (["check", OLD], lambda gate: gate["blocking"]),
                (["show", self.done.number], lambda pull: pull["backports"]),
                (["show", self.done_backport.number], lambda pull: pull["carries"]),
                (["status"], lambda repos: [
                    dict(list(repos[0].items())[:9]) | row for row in repos[0]["branches"]])]:
            with self.subTest(words):
                rows = pick(self.listing(*words, status=None))
                text = self.backportd(*words, "--format=CSV", status=None).stdout
                self.assertTrue(rows)
                self.assertEqual(parse_csv(text),
                                 [{key: as_csv(row[key]) for key in row} for row in rows])

    def test_an_empty_listing_is_still_a_document(self):
        self.sync()
        self.assertEqual(self.listing("list", "--state=waived"), [])
        self.assertRegex(self.backportd("list", "--state=waived", "--format=csv").stdout,
                         r"\Arepo,pr,title,.*\n\Z")

    def test_release_notes_in_markdown(self):
        self.sync()
        text = self.backportd("list", "--branch", OLD, "--unreleased", "--format=markdown").stdout
        self.assertEqual(text.splitlines(), [
            "| PR | State | Wanted by | Backport | Evidence | Merged | Author | Title |",
            "|--:|---|---|---|---|---|---|---|",
            f"| [#{self.done.number}]({self.done.url}) | done | label | "
            f"#{self.done_backport.number} | declared | 2025-03-03 | dev2 | Close the socket |"])


class Terminal(Release):
    def on_terminal(self, *words, columns=200, **env):
        ours, theirs = pty.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 24, columns, 0, 0))

        def drain():
            output = b""
            try:
                while chunk := os.read(ours, 4096):
                    output += chunk
            except OSError:  # how Linux says that the other end has closed
                pass
            os.close(ours)
            return output.decode().replace("\r\n", "\n")

        with ThreadPoolExecutor() as pool:
            output = pool.submit(drain)
            try:
                self.backportd(*words, stdout=theirs, env=env)
            finally:
                os.close(theirs)
        return output.result()

    def test_tables_fit_whatever_the_characters(self):
        for title in ["修正" * 60, "🐛 " * 50, "e\u0301" * 150, "long words " * 20]:
            self.repo.land(title, labels=[f"backport {OLD}"])
        self.github.clock.advance(days=2)
        self.sync()
        for command in "list", "missing", "alerts", "status":
            for columns in 30, 41, 60, 80, 133:
                with self.subTest(command, columns=columns):
                    text = self.on_terminal(command, columns=columns, NO_COLOR="1")
                    lines = [line for line in text.splitlines() if str(self.database) not in line]
                    self.assertLessEqual(max(map(width, lines)), columns, text)
        text = self.on_terminal("missing", columns=80, NO_COLOR="1")
        self.assertRegex(text, rf"#{self.missing.number} +missing .* Check the length\n")
        self.assertEqual(len(text.splitlines()), 6)
        self.assertEqual(text.count("…"), 4)
        self.assertEqual(self.backportd("missing", env={"COLUMNS": "80"}).stdout, text)
        self.assertIn("修正" * 60, self.backportd("missing").stdout)

    def test_colour_is_only_for_a_terminal_that_wants_it(self):
        self.sync()
        coloured, plain = self.on_terminal("list", NO_COLOR=""), self.backportd("list").stdout
        self.assertIn("\033[31mmissing\033[0m", coloured)
        self.assertEqual(re.sub("\033\\[\\d+m", "", coloured), plain)
        self.assertEqual(self.on_terminal("list", NO_COLOR="1"), plain)
        self.assertEqual(self.on_terminal("list", TERM="dumb"), plain)
        self.assertNotIn("\033", self.on_terminal("list", "--format=markdown"))


class HostileText(EndToEnd):
    TITLE = ('=1+1,"a";b \033[31m\x9b\x7f\u202e\u2028\r\n| <script>x</script> '
             "[link](javascript:x) `code` *bold* &lt; \\| %s%n")
    BRANCH = "release/1.4$(id);'`x`<b>"

    def setUp(self):
        super().setUp()
        self.repo.branch(self.BRANCH)
        self.fix = self.repo.land(self.TITLE, labels=["@urgent\033<b>"], author=None)
        self.attempt = self.repo.open_backport(self.fix, self.BRANCH).close()
        self.github.clock.advance(days=2)
        self.configure(repo={"branches": [{"name": "release/*", "labels": ["@urgent*"]}]})
        self.sync()

    def outputs(self, name):
        return [self.backportd(*words, "--format", name, status=None).stdout for words in [
            ["missing"], ["list"], ["alerts"], ["status"], ["check", self.BRANCH],
            ["show", self.fix.number], ["show", self.attempt.number]]]

    def test_no_format_can_steer_a_terminal(self):
        for name in FORMATS:
            for text in self.outputs(name):
                self.assertIn("release/1.4", text)
                self.assertNotRegex(text, STEERS_A_TERMINAL)

    def test_json_loses_nothing(self):
        [row] = self.listing("missing")
        self.assertEqual((row["title"], row["branch"], row["author"]),
                         (self.TITLE, self.BRANCH, None))

    def test_csv_has_no_formula(self):
        for text in self.outputs("csv"):
            for row in parse_csv(text):
                for value in row.values():
                    self.assertNotRegex(value, r"^\s*[-=+@]")
        [row] = parse_csv(self.outputs("csv")[0])
        self.assertRegex(row["title"], r"""^'=1\+1,"a";b .*%s%n$""")

    def test_markdown_has_no_markup(self):
        for text in self.outputs("markdown"):
            prose = re.sub(r"(?s)```sh\n.*?```|`` [^\n]* ``|\\.", "", text)
            self.assertNotRegex(prose, r"<script|<b>|\]\(javascript|\*bold\*")
        header, _, row = re.sub(r"\\.", "", self.outputs("markdown")[0]).splitlines()
        self.assertEqual(row.count("|"), header.count("|"))
        self.assertIn("&amp;lt;", row)

    def test_a_suggested_command_keeps_the_branch_one_word(self):
        line = re.search(r"backportd waive .*", self.backportd("show", self.fix.number).stdout)[0]
        self.assertIn(" 'release/1.4$(id);'\\''`x`<b>' ", line)
        self.backportd(*shlex.split(line)[1:])
        self.assertEqual(self.state(self.fix, self.BRANCH), "waived")
