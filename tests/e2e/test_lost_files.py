"""The database's files are deleted, replaced or overwritten under the daemon."""
import os
import resource
import shutil
import signal
import sqlite3
from contextlib import closing

from e2e.polling import LINE, Polling


class LostFiles(Polling):
    def setUp(self):
        super().setUp()
        (self.folder / "state").mkdir()
        self.database = self.folder / "state" / "backports.db"
        self.backup = self.folder / "backup.db"
        self.configure()
        self.chores(40)
        self.old, self.new = self.wanted("An old fix"), self.wanted("A new fix")
        self.sync()
        self.waive(self.old)
        self.query("VACUUM INTO ?", str(self.backup))
        self.daemon = self.start()
        self.daemon.wait_for_log(f"missing: acme/widgets#{self.wanted().number} ")
        self.waive(self.new)

    def waive(self, pull, **options):
        return self.backportd("waive", pull.number, LINE, "--reason", "Not needed", **options)

    def remove(self, *suffixes):
        for suffix in suffixes:
            os.remove(f"{self.database}{suffix}")

    def beside(self, word):
        path, = self.database.parent.glob(f"backports.db.{word}-*")
        return path

    def assert_carries_on(self, words, *waived):
        self.daemon.wait_for_log(f"warning: .*{words}")
        self.daemon.wait_for_log(f"missing: acme/widgets#{self.wanted().number} ")
        self.assertIn("is in use", self.sync(status=4).stderr)
        self.assertEqual(self.daemon.stop(), 0)
        self.assertEqual(self.daemon.lines("^error|sync: "), [])
        self.assertEqual(self.query("PRAGMA integrity_check"), [("ok",)])
        self.assertEqual(self.query("SELECT pr FROM backports WHERE state = 'waived' ORDER BY pr"),
                         [(pull.number,) for pull in waived])

    def test_a_decision_just_after_the_wal_and_shm_went_waits_and_counts(self):
        last = self.wanted()
        self.daemon.wait_for_log(f"missing: acme/widgets#{last.number} ")
        self.remove("-wal", "-shm")
        self.waive(last)
        self.assert_carries_on("-wal or -shm file of .* was deleted", self.old, self.new, last)

    def test_each_file_alone(self):
        for count, suffix in enumerate(("-wal", "-shm", ""), 1):
            self.remove(suffix)
            self.daemon.wait_for_log("was deleted", count)
        self.remove(".lock")
        self.daemon.wait_until(lambda: os.path.exists(f"{self.database}.lock"))
        self.assert_carries_on("was deleted", self.old, self.new)

    def test_the_whole_folder(self):
        shutil.rmtree(self.database.parent)
        self.assert_carries_on("was deleted", self.old, self.new)

    def test_with_no_room_for_the_copy_it_says_so_and_tries_again(self):
        resource.prlimit(self.daemon.pid, resource.RLIMIT_FSIZE, (4096, resource.RLIM_INFINITY))
        self.remove("")
        self.daemon.wait_for_log("cannot be mended")
        resource.prlimit(self.daemon.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        self.daemon.wait_for_log("nothing is lost")
        self.assertEqual(self.state(self.new, LINE), "waived")

    def test_a_stop_right_after_the_loss_keeps_everything(self):
        self.daemon.send(signal.SIGSTOP)
        self.remove("", "-wal", "-shm")
        self.daemon.send(signal.SIGTERM)
        self.assertEqual(self.daemon.stop(signal.SIGCONT), 0)
        self.assertEqual(self.state(self.new, LINE), "waived")

    def test_a_backup_that_is_moved_in_is_used_and_the_former_is_kept(self):
        self.backup.replace(self.database)
        self.assert_carries_on("was replaced.*is kept as", self.old)
        self.database = self.beside("former")
        self.assertEqual(self.state(self.new, LINE), "waived")

    def test_a_file_that_is_no_database_is_set_aside(self):
        self.backup.write_text("A shopping list\n" * 100)
        self.backup.replace(self.database)
        self.assert_carries_on("refused.*nothing is lost", self.old, self.new)
        self.assertEqual(self.beside("refused").read_text(), "A shopping list\n" * 100)

    def test_a_backup_that_is_copied_over_it_is_used(self):
        shutil.copyfile(self.backup, self.database)
        self.assert_carries_on("was replaced.*was overwritten", self.old)

    def test_after_it_is_overwritten_with_rubbish_all_is_read_afresh(self):
        self.database.write_text("A shopping list\n" * 100)
        self.daemon.wait_for_log("first sync done")
        self.assert_carries_on("refused.*read afresh")

    def test_a_checkpoint_by_another_program_loses_nothing(self):
        inode = self.database.stat().st_ino
        with closing(sqlite3.connect(self.database, timeout=60)) as connection:
            connection.execute("PRAGMA wal_checkpoint(FULL)")
        self.assert_carries_on("It is sound", self.old, self.new)
        self.assertEqual(self.database.stat().st_ino, inode)


class DuringASync(Polling):
    def test_it_ends_with_a_whole_database(self):
        fix = self.wanted()
        self.github.intercept("/comments$", lambda request: os.remove(f"{self.database}-wal"),
                              times=1)
        self.assertIn("was deleted", self.sync().stderr)
        self.assertEqual(self.state(fix, LINE), "missing")
