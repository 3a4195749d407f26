"""What the machine does to a daemon: kills, a full disk, locks, clocks and damaged files."""
import os
import resource
import sqlite3
from contextlib import closing
from glob import glob

from e2e.polling import LINE, Polling
from standin import Reply

UNLIMITED = resource.RLIM_INFINITY


class Machine(Polling):
    def build_backlog(self):
        """Gives the one fix that is really missing."""
        self.chores(110)
        for index in range(3):
            self.repo.backport(self.wanted(f"Declared fix {index}"), LINE)
            self.repo.cherry_pick(self.wanted(f"Pushed fix {index}"), LINE)
            self.repo.land(f"Sync {index}", base=LINE, files=self.wanted(f"Fix {index}").files)
        return self.wanted("The forgotten fix")

    def writer(self):
        return self.enterContext(closing(sqlite3.connect(self.database, isolation_level=None,
                                                         timeout=60)))


class Interruptions(Machine):
    def test_kill_9_after_every_request_of_an_import(self):
        forgotten = self.build_backlog()
        answered = set()
        syncs = []

        def kill_at_what_is_new(request):
            if request.target not in answered:
                answered.add(request.target)
                syncs[-1].process.kill()

        killer = self.github.intercept("", kill_at_what_is_new)
        with self.github.lock:
            syncs.append(self.start("sync"))
        while syncs[-1].wait() != 0:
            self.assertEqual(syncs[-1].process.returncode, -9, syncs[-1].log)
            self.assertEqual(self.query("SELECT * FROM alerts"), [])
            with self.github.lock:
                syncs.append(self.start("sync"))
        killer.remove()
        self.assertGreater(len(syncs), 15)
        self.assertEqual(self.query("SELECT kind, pr FROM alerts"), [("missing", forgotten.number)])
        self.assert_same_as_a_fresh_sync()

    def test_an_incomplete_import_opens_no_missing_and_cannot_answer(self):
        self.build_backlog()
        for part in (r"/repositories/\d+/pulls$", "/comments$", "/files$"):
            fault = self.github.intercept(part, Reply.error(403))
            self.sync(status=4)
            fault.remove()
            self.assertEqual(self.open_alerts(), [("sync", None, None)])
            self.assertEqual(self.query("SELECT complete FROM sync_status"), [(0,)])
            self.backportd("check", LINE, status=3)

    def test_no_alert_falls_due_while_the_branches_cannot_be_read(self):
        self.configure(grace="1d")
        fix = self.wanted()
        self.sync()
        self.repo.cherry_pick(fix, LINE)
        self.github.clock.advance(days=2)
        self.github.intercept("/matching-refs/|/branches", Reply.error(403), times=2)
        self.sync(status=4)
        self.sync()
        self.assertEqual(self.query("SELECT kind FROM alerts"), [("sync",)])

    def test_a_second_daemon_or_sync_exits_4(self):
        daemon = self.start()
        daemon.wait_until(self.synced)
        for command in ("run", "sync"):
            self.assertIn("is in use", self.backportd(command, status=4).stderr)
        daemon.kill()
        self.sync()


class Disk(Machine):
    """A limit on the size of files stands in for a full disk: it needs no privilege."""

    def test_a_sync_on_a_full_disk_fails_and_the_next_one_completes(self):
        self.sync()
        self.build_backlog()
        result = self.sync(status=4, preexec_fn=lambda: resource.setrlimit(
            resource.RLIMIT_FSIZE, (64 << 10, UNLIMITED)))
        self.assertIn(str(self.database), result.stderr)
        self.sync()
        self.assert_same_as_a_fresh_sync()

    def test_the_daemon_says_once_that_the_disk_is_full_and_goes_on_when_there_is_room(self):
        daemon = self.start()
        daemon.wait_for_log("first sync done")
        resource.prlimit(daemon.pid, resource.RLIMIT_FSIZE, (1, UNLIMITED))
        fix = self.wanted()
        daemon.wait_for_log("nothing can be stored")
        polls = len(self.github.seen("widgets(/issues)?$"))
        daemon.wait_until(lambda: len(self.github.seen("widgets(/issues)?$")) > polls + 1)

        resource.prlimit(daemon.pid, resource.RLIMIT_FSIZE, (UNLIMITED, UNLIMITED))
        daemon.wait_for_log(f"missing: acme/widgets#{fix.number} ")
        daemon.wait_for_log("can be written again")
        self.assertEqual(len(daemon.lines("nothing can be stored")), 1)


class Locks(Machine):
    def test_a_long_reader_holds_up_nothing_and_keeps_its_snapshot(self):
        daemon = self.start()
        daemon.wait_until(self.synced)
        with closing(self.connect()) as reader:
            reader.execute("BEGIN")
            self.assertEqual(reader.execute("SELECT pr FROM backports").fetchall(), [])
            daemon.wait_for_log(f"missing: acme/widgets#{self.wanted().number} ")
            self.assertEqual(reader.execute("SELECT pr FROM backports").fetchall(), [])
            self.assertEqual(daemon.stop(), 0)

    def test_a_locked_database_is_waited_for_and_the_reply_in_hand_is_kept(self):
        self.sync()
        fix = self.wanted()
        self.github.requests.clear()
        self.configure(poll_interval="1h")
        hold = self.github.hold("/pulls$")
        daemon = self.start()
        hold.wait()
        writer = self.writer()
        writer.execute("BEGIN IMMEDIATE")
        hold.release()
        daemon.wait_until(lambda: self.github.seen("/pulls$")[0].status)
        self.configure(grace="soon")
        for count in (1, 2, 3):
            daemon.reload()
            daemon.wait_for_log("the old one stays", count)
        writer.execute("ROLLBACK")
        daemon.wait_for_log(f"missing: acme/widgets#{fix.number} ")
        self.assertEqual(len(self.github.seen("/pulls$")), 1)
        self.assertEqual(daemon.lines("sync:"), [])

    def test_it_starts_and_stops_while_the_database_is_locked(self):
        self.sync()
        self.writer().execute("BEGIN IMMEDIATE")
        daemon = self.start()
        daemon.wait_for_log("started")
        self.assertEqual(daemon.stop(), 0)


class Clocks(Machine):
    def test_a_jump_of_the_local_clock_neither_stops_polls_nor_ends_a_grace(self):
        offset = self.folder / "offset"

        def jump(to):
            (self.folder / "next").write_text(to)
            os.replace(self.folder / "next", offset)

        jump("+0")
        self.configure(grace="1d")
        fix = self.wanted()
        daemon = self.start(env={
            "LD_PRELOAD": glob("/usr/lib/*/faketime/libfaketimeMT.so.1")[0],
            "FAKETIME_TIMESTAMP_FILE": str(offset), "FAKETIME_NO_CACHE": "1",
            "FAKETIME_DONT_FAKE_MONOTONIC": "1",
            "ASAN_OPTIONS": self.env["ASAN_OPTIONS"] + ":verify_asan_link_order=0"})
        daemon.wait_until(self.synced)
        for to, comparison in (("+400d", "> datetime('now', '+399 days')"),
                               ("-400d", "< datetime('now', '-399 days')")):
            jump(to)
            daemon.wait_until(lambda: self.value(
                f"SELECT datetime(last_success_at) {comparison} FROM sync_status"))
        self.assertEqual(self.open_alerts(), [])
        self.github.clock.advance(days=2)
        daemon.wait_for_log(f"missing: acme/widgets#{fix.number} ")


class RefusedFiles(Machine):
    def assert_refused(self, words):
        before = self.database.read_bytes()
        for command in ("sync", "run"):
            message = self.backportd(command, status=2).stderr
            self.assertIn(str(self.database), message)
            self.assertIn(words, message)
            self.assertEqual(self.database.read_bytes(), before)

    def change(self, sql):
        with closing(sqlite3.connect(self.database, isolation_level=None)) as connection:
            connection.execute(sql)

    def test_a_file_that_is_no_database(self):
        self.database.write_text("A shopping list\n" * 100)
        self.assert_refused("not a backportd database")

    def test_another_programs_database(self):
        self.change("CREATE TABLE recipe (name TEXT)")
        self.assert_refused("not a backportd database")

    def test_a_newer_format(self):
        self.sync()
        self.change("PRAGMA user_version = 9999")
        self.assert_refused("newer backportd")

    def test_a_damaged_page_that_an_idle_poll_would_not_read(self):
        self.chores(30)
        self.sync()
        page = self.value("SELECT rootpage FROM sqlite_schema WHERE name = 'git_commit'")
        size = self.value("PRAGMA page_size")
        with self.database.open("r+b") as file:
            file.seek((page - 1) * size)
            file.write(b"\xff" * size)
        self.assert_refused("is damaged")

    def test_a_file_that_was_cut_short(self):
        self.chores(30)
        self.sync()
        os.truncate(self.database, self.database.stat().st_size // 2)
        self.assert_refused("is damaged")
