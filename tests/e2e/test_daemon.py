"""`backportd run`: signals, reloading, what systemd is told, and sharing the loop."""
import os
import pty
import signal
import socket
import threading
from contextlib import suppress

from e2e.base import wait_until
from e2e.polling import LINE, REQUEST, Polling
from standin import RateLimit, Reply


class Manager:
    """Listens where systemd would. `messages` holds each assignment that it was sent."""

    def __init__(self, path):
        self.socket = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
        self.socket.bind(str(path))
        self.env = {"NOTIFY_SOCKET": str(path), "WATCHDOG_USEC": "150000"}
        self.messages = []
        self.listener = threading.Thread(target=self.listen, daemon=True)
        self.listener.start()

    def listen(self):
        while datagram := self.socket.recv(4096):
            self.messages += datagram.decode().splitlines()

    def close(self):
        self.socket.shutdown(socket.SHUT_RDWR)
        self.listener.join()
        self.socket.close()

    def lifecycle(self):
        return [each for each in self.messages if each.startswith(("READY", "RELOAD", "STOP"))]

    def status(self):
        return next((each for each in reversed(self.messages) if each.startswith("STATUS=")), "")


class Service(Polling):
    def start_managed(self):
        manager = Manager(self.folder / "notify")
        self.addCleanup(manager.close)
        daemon = self.start(env=manager.env)
        daemon.wait_until(manager.lifecycle, "READY")
        return daemon, manager

    def await_polls(self, daemon, count, name="acme/widgets"):
        goal = len(self.github.seen(f"{name}$")) + count
        daemon.wait_until(lambda: len(self.github.seen(f"{name}$")) >= goal, f"{count} polls")


class Signals(Service):
    def test_an_alert_opens_and_resolves_while_it_runs_with_no_other_warning(self):
        daemon = self.start()
        daemon.wait_until(self.synced)
        fix = self.wanted()
        daemon.wait_for_log(f"^warning: missing: acme/widgets#{fix.number} ")
        self.await_polls(daemon, 2)
        self.repo.backport(fix, LINE)
        daemon.wait_for_log(f"^notice: resolved: acme/widgets#{fix.number} on {LINE}: done")
        self.assertEqual(daemon.stop(), 0)
        self.assertEqual(len(daemon.lines("^(warning|error)")), 1, daemon.log)

    def test_sigterm_and_sigint_stop_it_in_mid_request(self):
        for number, midway in ((signal.SIGTERM, False), (signal.SIGINT, True)):
            hold = self.github.hold("/pulls$", midway=midway)
            daemon = self.start()
            hold.wait()
            self.assertEqual(daemon.stop(number), 0)
            self.assertEqual(self.open_alerts(), [])

    def test_an_interrupted_sync_does_not_pass_for_a_whole_one(self):
        hold = self.github.hold("/pulls$")
        sync = self.start("sync")
        hold.wait()
        self.assertEqual(sync.stop(signal.SIGINT), 4)
        self.assertIn("interrupted", sync.log)

    def test_watchdog_reload_and_stop_are_served_while_a_reply_is_held(self):
        hold = self.github.hold("/pulls$", times=None)
        daemon, manager = self.start_managed()
        hold.wait()
        beats = manager.messages.count("WATCHDOG=1")
        daemon.wait_until(lambda: manager.messages.count("WATCHDOG=1") > beats + 3, "the watchdog")
        daemon.wait_until(lambda: "importing acme/widgets: reading pull" in manager.status())
        daemon.reload()
        daemon.wait_until(lambda: len(manager.lifecycle()) == 3, "the reload")
        self.assertEqual(daemon.stop(), 0)
        self.assertEqual(manager.lifecycle()[:3], ["READY=1", "RELOADING=1", "READY=1"])
        wait_until(lambda: manager.lifecycle()[3:] == ["STOPPING=1"], "STOPPING")

    def test_the_status_tells_of_a_failing_repository_and_the_rate_limit(self):
        self.configure(repos=[{"name": "acme/absent"}, {"name": "acme/widgets"}])
        daemon, manager = self.start_managed()
        daemon.wait_until(lambda: "Tracking 2 repositories, 1 failing" in manager.status())
        self.assertIn("of 5000 requests left", manager.status())

    def test_a_terminal_shows_the_progress_of_a_sync(self):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        hold = self.github.hold("/pulls$")
        shown = bytearray()

        def watch():
            with suppress(OSError):
                while b"requests left" not in shown or b"reading pull requests" not in shown:
                    shown.extend(os.read(ours, 4096))
            hold.release()

        threading.Thread(target=watch, daemon=True).start()
        with open(theirs, "wb") as terminal:
            self.sync(stderr=terminal)
        self.assertRegex(shown.decode(), r"reading pull requests; \d+ of 5000 requests left")


class Reload(Service):
    def test_a_new_policy_takes_effect_without_waiting_for_the_interval(self):
        fix = self.repo.land("Fix the overflow", labels=["urgent"])
        self.configure(poll_interval="1h")
        daemon = self.start()
        daemon.wait_until(self.synced)
        self.configure(poll_interval="1h",
                       repo={"branches": [{"name": LINE, "labels": ["urgent"]}]})
        daemon.reload()
        daemon.wait_for_log(f"missing: acme/widgets#{fix.number} ")

    def test_a_bad_config_is_refused_and_the_old_one_stays(self):
        daemon, manager = self.start_managed()
        self.configure(grace="soon")
        daemon.reload()
        self.assertIn("grace", daemon.wait_for_log("the old one stays"))
        daemon.wait_until(lambda: manager.lifecycle() == ["READY=1", "RELOADING=1", "READY=1"])
        daemon.wait_for_log(f"missing: acme/widgets#{self.wanted().number} ")

    def test_another_database_takes_a_restart(self):
        daemon, _ = self.start_managed()
        self.configure(database=self.folder / "other.db")
        daemon.reload()
        daemon.wait_for_log("takes a restart")
        self.assertFalse((self.folder / "other.db").exists())

    def test_with_no_repository_it_idles_until_one_is_added_and_after_it_has_left(self):
        fix = self.wanted()
        self.configure(repos=None)
        daemon, manager = self.start_managed()
        daemon.wait_for_log("no repository is configured")
        daemon.wait_until(lambda: manager.status() == "STATUS=No repository is configured")
        self.assertEqual(self.github.requests, [])

        self.configure()
        daemon.reload()
        daemon.wait_for_log(f"missing: acme/widgets#{fix.number} ")
        self.configure(repos=None)
        daemon.reload()
        daemon.wait_for_log(f"resolved: acme/widgets#{fix.number} on {LINE}: untracked")

    def test_a_reload_does_not_send_a_repository_to_the_back_of_the_queue(self):
        self.github.create("acme/second")
        self.configure(polls_per_minute=1)
        daemon = self.start()
        daemon.wait_for_log("acme/widgets: first sync")
        self.github.requests.clear()
        daemon.reload()
        daemon.wait_until(lambda: self.github.requests)
        self.assertEqual(self.github.requests[0].path, "/repos/acme/second")

    def test_reloads_in_the_midst_of_an_import_lose_nothing(self):
        for index in range(30):
            self.repo.backport(self.wanted(f"Fix {index}"), LINE)
        daemon, manager = self.start_managed()
        for count in range(1, 16):
            goal = len(self.github.requests) + count % 7 + 1
            daemon.wait_until(lambda: len(self.github.requests) >= goal)
            daemon.reload()
            daemon.wait_for_log("reloaded", count)
        daemon.wait_until(self.synced)
        self.assertEqual(daemon.stop(), 0)
        self.assert_same_as_a_fresh_sync()


class Sharing(Service):
    def test_a_failing_repository_holds_up_no_other_and_alerts_once(self):
        self.github.create("acme/broken")
        self.configure()
        fault = self.github.intercept("acme/broken", Reply.error(404))
        daemon = self.start()
        self.await_polls(daemon, 2, "acme/broken")
        daemon.wait_for_log(f"missing: acme/widgets#{self.wanted().number} ")
        fault.remove()
        daemon.wait_for_log("resolved: acme/broken")
        self.assertEqual(len(daemon.lines("warning: sync: acme/broken")), 1)

    def test_a_first_import_lets_the_polls_of_others_through(self):
        self.sync()
        large = self.github.create("acme/large")
        large.branch(LINE)
        for index in range(200):
            large.backport(large.land(f"Fix {index}", labels=[REQUEST]), LINE)
        self.configure()
        slowness = threading.Event()
        self.addCleanup(slowness.set)
        self.github.intercept(r"acme/large/pulls/\d+", lambda request: slowness.wait(0.3) and None)
        daemon = self.start()
        daemon.wait_until(lambda: self.github.seen(r"acme/large/pulls/\d+"))
        daemon.wait_for_log(f"missing: acme/widgets#{self.wanted().number} ")
        self.assertEqual(daemon.lines("acme/large: first sync"), [])

    def test_polls_slow_down_when_the_rate_limit_runs_low(self):
        self.sync()
        self.github.rate_limit = RateLimit(60, 40, self.github.clock.now + 3600)
        self.github.requests.clear()
        del self.env["GH_TOKEN"]  # so that each 304 is charged
        daemon, manager = self.start_managed()
        daemon.wait_until(lambda: self.github.seen("/tags"))
        beats = manager.messages.count("WATCHDOG=1")
        daemon.wait_until(lambda: manager.messages.count("WATCHDOG=1") > beats + 60)
        self.assertEqual(len(self.github.seen("acme/widgets$")), 1)
