"""Holds the man pages, the completion and the documented queries against the real program."""
import re
import shlex
import subprocess

from e2e.base import BACKPORTD, ROOT
from e2e.release import NEW, OLD, Release
from standin import edit

SHARED_OPTIONS = {"--help", "--config", "--database", "--repo", "--format"}


def read(path):
    return (ROOT / path).read_text()


def sections(text, mark):
    """The text under each heading of one level, by the heading's first word."""
    return dict(re.findall(rf"^{mark} (\S+)[^\n]*\n(.*?)(?=^#{{1,{len(mark)}}} |\Z)", text,
                           re.M | re.S))


class Manual(Release):
    def options_by_command(self):
        names = re.findall(r"^  ([a-z-]+) ", self.backportd("--help", config=False).stdout, re.M)
        self.assertGreater(len(names), 10)
        return {name: set(re.findall(r"^  (?:-h, )?(--[a-z-]+)",
                                     self.backportd(name, "--help").stdout, re.M))
                for name in names}

    def complete(self, line):
        words = shlex.join([str(BACKPORTD), *line.split(" ")])
        script = (f"source completion/backportd.bash; COMP_WORDS=({words}); "
                  'COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _backportd "${COMP_WORDS[0]}"; '
                  'echo "${COMPREPLY[@]}"')
        return set(subprocess.check_output(["bash", "-c", script], cwd=ROOT, env=self.env,
                                           text=True).split())

    def test_the_man_page_has_each_command_and_option(self):
        page = read("man/backportd.1.scd")
        documented = {name: set(re.findall(r"^\*(--[a-z-]+)\*", text, re.M))
                      for name, text in sections(page, "##").items()}
        real = self.options_by_command()
        self.assertEqual(documented, {name: real[name] - SHARED_OPTIONS for name in real})

        with_formats = re.search(r"\*--format\* _FORMAT_\n\tFor (.*?):", page, re.S)[1]
        self.assertCountEqual(re.findall(r"\*(\w+)\*", with_formats),
                              [name for name in real if "--format" in real[name]])

    def test_the_man_page_has_each_field_of_the_output(self):
        self.repo.open("Still in review", labels=[f"backport {OLD}"])
        self.sync()
        self.backportd("waive", self.pending.number, OLD, "--reason=why")
        [status], pull = self.listing("status"), self.listing("show", self.pending.number)
        gate = self.listing("check", OLD, status=1)
        real = {"backport": self.listing("list")[0], "alert": self.listing("alerts")[0],
                "repository": status, "branch": status["branches"][0], "gate": gate, "pull": pull,
                "request": gate["unmerged"][0], "link": pull["links"][0],
                "decision": pull["decisions"][0], "note": self.listing("notes", OLD)[0],
                "suggestion": self.listing("suggest", OLD)[0],
                "line": self.listing("versions", self.pending.number)[0],
                "answer": self.listing("check", status=1)[0]}
        output = sections(read("man/backportd.1.scd"), "#")["OUTPUT"]
        documented = {name: re.findall(r"\w+", re.sub(r"(?s)\(.*?\)|the counts|\band\b", "", text))
                      for name, text in re.findall(r"^_(\w+)_\n((?:\t.*\n)+)", output, re.M)}
        self.assertEqual(documented, {name: list(row) for name, row in real.items()})

    def test_the_man_page_has_each_view_and_column(self):
        self.sync()
        documented = {
            view: set(re.findall(r"_(\w+)_", " ".join(re.findall(r"^_.*", text, re.M))))
            for view, text in sections(read("man/backportd-database.5.scd"), "##").items()}
        documented["missing_backports"] = documented["backports"]
        documented["all_links"] = documented["links"]
        documented["decision_history"] |= documented["decisions"]
        views = self.query("SELECT name FROM sqlite_schema WHERE type = 'view'")
        self.assertEqual(documented, {
            view: {name for name, in self.query("SELECT name FROM pragma_table_info(?)", view)}
            for view, in views})

    def test_completion_offers_commands_options_and_values(self):
        self.sync()
        real = self.options_by_command()
        self.assertEqual(self.complete(""), {*real, "--help", "--version"})
        for name in real:
            self.assertEqual(self.complete(f"{name} --"), real[name])
        for option in "--state", "--wanted-by", "--evidence":
            refusal = self.backportd("list", option, "?", status=2).stderr
            self.assertEqual(self.complete(f"list {option} "),
                             set(refusal.partition("none of ")[2].strip().split(", ")))
        self.assertEqual(self.complete("list --format = j"), {"json"})
        self.assertEqual(self.complete(f"check --database {self.database} "), {OLD, NEW})
        self.assertEqual(self.complete(f"list --config = {self.config} --repo "), {"acme/widgets"})
        self.assertEqual(self.complete(f"list --config {self.folder}/backportd."),
                         {str(self.config)})

    def test_each_documented_query_answers(self):
        unnamed = self.repo.land("Bound the queue", labels=[f"backport {OLD}"])
        self.repo.land("Keep memory in check", base=OLD, files=unnamed.files)
        doubted = self.repo.land("Bound the stack", labels=[f"backport {OLD}"])
        self.repo.backport(doubted, OLD, files=[edit("CHANGELOG.md", "Bound the stack")])
        for number in range(3):
            self.repo.land(f"Mend part {number}", "merge", base=NEW)
            if number < 2:
                self.repo.merge_branch(NEW, into="main")
        self.sync()
        self.backportd("defer", self.pending.number, NEW, "--reason=later")
        self.backportd("waive", self.unasked.number, OLD, "--reason=why")
        queries = re.findall(r"```sql\n(.*?)```", read("docs/queries.md"), re.S)
        self.assertGreaterEqual(len(queries), 10)
        for query in queries:
            with self.subTest(query):
                self.assertTrue(subprocess.check_output(
                    ["sqlite3", "-readonly", "-bail", self.database, query], env=self.env))

    def test_the_documented_backup_holds_decisions_and_can_be_restored(self):
        daemon = self.start()
        daemon.wait_until(self.synced)
        self.backportd("waive", f"{self.missing.number},{self.pending.number}", OLD, "--reason=why")
        line = re.search(r"sqlite3 .*VACUUM.*", read("man/backportd-database.5.scd"))[0]
        subprocess.run(shlex.split(line.replace("/var/lib/backportd/", "")), cwd=self.folder,
                       env=self.env, check=True)
        daemon.stop()
        self.backportd("check", OLD, "--database", "backup.db")

        for suffix in "-wal", "-shm":
            (self.folder / f"backports.db{suffix}").unlink()
        (self.folder / "backup.db").replace(self.database)
        self.sync()
        self.assertEqual(self.state(self.missing, OLD), "waived")
