"""The package and its unit under a real systemd. `make test-systemd` runs this."""
import json
import os
import re
import subprocess
import unittest
from pathlib import Path

from e2e.base import EndToEnd, wait_until
from e2e.real_git import CODEC, WANTED, field, widen
from e2e.webhook import Webhook
from machine import Machine
from standin import create

CONFIG = "/etc/backportd/backportd.yaml"
DATABASE = "/var/lib/backportd/backports.db"
TOKEN = "invented-token-of-the-service"
MISSING = f"sqlite3 {DATABASE} 'SELECT pr FROM missing_backports'"
INSTALL = "dpkg --install /root/backportd.deb"

BAD_CONFIG = "MESSAGE_ID=f2c19a2a07a14bdbbfe9a117a880d5d6"
NO_REPOSITORY = "MESSAGE_ID=837530e485f74ccb8d1fa7c7dfb2e05c"
NO_TOKEN = "MESSAGE_ID=664abcc1270240c18a395a6a4ed1e942"
RESOLVED = "MESSAGE_ID=75216da578dc4359a87931e3ef303aef"


class Service(EndToEnd):
    """The machine boots once. Each test starts from a fresh install of the package."""

    @classmethod
    def setUpClass(cls):
        cls.machine = Machine(Path(os.environ["ROOT_TAR"]))
        cls.addClassCleanup(cls.machine.halt)
        cls.machine.wait_for_boot()
        cls.machine.write("/root/backportd.deb", Path(os.environ["PACKAGE"]).read_bytes())
        cls.addClassCleanup(lambda: Path(os.environ["JOURNAL"]).write_text(
            cls.machine.run("journalctl --unit=backportd")))

    def setUp(self):
        super().setUp()
        self.sh = self.machine.run
        self.forget_the_journal()
        self.addCleanup(self.sh, "dpkg --purge backportd; rm -rf /etc/backportd /var/lib/backportd "
                                 "/etc/systemd/system/backportd*; systemctl reset-failed")
        self.sh(INSTALL)
        self.plant_a_miss()

    def plant_a_miss(self):
        self.repo.branch("1.4.x")
        self.fix = self.repo.land("Close the socket", labels=["backport 1.4.x"])
        self.github.clock.advance(days=2)

    def install_config(self, **keys):
        self.configure(database=DATABASE, **keys)
        self.machine.write(CONFIG, self.config.read_bytes())

    def track(self, token=TOKEN, **keys):
        self.install_config(**keys)
        if token:
            self.machine.write("/etc/backportd/github-token", f"{token}\n".encode(), 0o600)
        self.sh("systemctl restart backportd")
        self.wait_for("BACKPORTD_KIND=missing")

    def unit(self, name):
        return self.sh(f"systemctl show --value --property={name} backportd").strip()

    def forget_the_journal(self):
        self.since = int(self.machine.journal("--lines=1")[0]["__MONOTONIC_TIMESTAMP"])

    def entries(self, arguments=""):
        """What has been logged by or about the unit during this test."""
        return [entry for entry in self.machine.journal(f"--unit=backportd {arguments}")
                if int(entry["__MONOTONIC_TIMESTAMP"]) > self.since]

    def wait_for(self, arguments):
        try:
            return wait_until(lambda: self.entries(arguments), arguments)
        except AssertionError as error:
            self.fail(f"{error}:\n" + "\n".join(entry["MESSAGE"] for entry in self.entries()))

    def test_with_no_repository_it_says_so_and_idles_until_one_is_added(self):
        self.assertEqual([self.unit("ActiveState"), self.unit("UnitFileState")],
                         ["active", "enabled"])
        self.wait_for(NO_REPOSITORY)
        wait_until(lambda: "No repository" in self.unit("StatusText"), "the status line")
        wakeups = f"grep ^voluntary /proc/{self.unit('MainPID')}/status; sleep 1; "
        before, after = map(int, self.sh(wakeups * 2).split()[1::2])
        self.assertLess(after - before, 20)
        self.assertIn("(sleeping)", self.sh(f"cat /proc/{self.unit('MainPID')}/status"))

        self.install_config()
        self.sh("systemctl reload backportd")
        self.wait_for("BACKPORTD_KIND=missing")
        self.assertEqual(self.unit("NRestarts"), "0")

    def test_an_alert_has_its_fields_and_its_advice(self):
        self.track()
        [alert] = self.entries("BACKPORTD_BRANCH=1.4.x BACKPORTD_KIND=missing")
        expected = {"PRIORITY": "4", "MESSAGE_ID": "114e5eef06424ee0bfe5b609458a5321",
                    "BACKPORTD_REPO": "acme/widgets", "BACKPORTD_PR": str(self.fix.number),
                    "BACKPORTD_SHA": self.fix.sha,
                    "BACKPORTD_URL": f"{self.repo.url}/pull/{self.fix.number}"}
        self.assertEqual({name: alert.get(name) for name in expected}, expected)
        self.assertIn(f"backportd show acme/widgets#{self.fix.number}",
                      self.sh(f"journalctl --catalog --lines=1 --cursor='{alert['__CURSOR']}'"))
        wait_until(lambda: "Tracking 1 repository" in self.unit("StatusText"), "the status line")

    def test_warnings_are_alerts_and_nothing_else(self):
        self.wait_for(NO_REPOSITORY)
        self.forget_the_journal()
        self.track()
        self.sh("systemctl reload backportd; systemctl restart backportd")
        self.repo.backport(self.fix, "1.4.x")
        [resolved] = self.wait_for(RESOLVED)
        self.assertEqual(resolved["PRIORITY"], "5")
        self.assertEqual([entry.get("BACKPORTD_KIND", entry["MESSAGE"])
                          for entry in self.entries("--priority=warning")], ["missing"])

    def test_the_token_comes_by_credential_and_is_never_logged(self):
        self.track()
        self.assertEqual({request.token for request in self.github.requests}, {TOKEN})
        self.assertNotIn(TOKEN, json.dumps(self.entries()))

    def test_it_works_without_a_token(self):
        self.track(token=None)
        self.assertFalse(any(request.token for request in self.github.requests))
        self.wait_for(NO_TOKEN)

    def test_the_sandbox_lets_it_resolve_a_name_and_trust_the_systems_authorities(self):
        certificate, key = self.folder / "certificate.pem", self.folder / "key.pem"
        subprocess.run(["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj",
                        "/CN=github.test", "-addext", "subjectAltName=DNS:github.test",
                        "-keyout", key, "-out", certificate], check=True, capture_output=True)
        self.machine.write("/usr/local/share/ca-certificates/test.crt", certificate.read_bytes())
        # Not "localhost", which libcurl answers by itself.
        self.sh("update-ca-certificates; echo 127.0.0.1 github.test >>/etc/hosts")
        self.github = self.serve(certificate=certificate, key=key)
        self.repo = self.github.create("acme/widgets")
        self.plant_a_miss()
        self.track(github={"api_url": f"https://github.test:{self.github.port}"})
        status = self.sh(f"cat /proc/{self.unit('MainPID')}/status")
        self.assertRegex(status, r"(?s)CapBnd:\s+0+\n.*NoNewPrivs:\s+1\nSeccomp:\s+2")

    def test_as_an_app_it_mirrors_and_publishes_inside_a_tight_sandbox(self):
        self.github.repos.clear()
        self.repo = self.github.create_git("acme/widgets", self.folder / "origin.git")
        self.repo.private = True
        self.repo.push("main", "Add the codec", [create(CODEC, [field(n) for n in range(9)])])
        self.plant_a_miss()
        app = self.github.register_app(self.folder / "app.pem")
        self.machine.write("/etc/backportd/github-app-key", (self.folder / "app.pem").read_bytes(),
                           0o600)
        self.track(token=None, grace="0s", github={"app": {"id": app.id}},
                   repo={"mirror": True, "publish": ["comment", "issue", "status"]})
        wait_until(lambda: self.repo.statuses, "a status")

        first = self.repo.land("Widen a field", files=[widen(5)])
        fix = self.repo.land("Widen it further", files=[widen(5, "u16", "u32")], labels=WANTED)
        [comment] = wait_until(lambda: self.repo.comments, "a comment")
        self.assertEqual((comment.number, comment.author), (fix.number, f"{app.slug}[bot]"))
        self.assertIn(f"applies after #{first.number}", comment.body)

        [issue] = self.repo.issues.values()
        command = self.repo.comment(issue.number, "".join(
            f"/backportd waive #{pull.number} 1.4.x Too risky\n" for pull in (self.fix, fix)))
        wait_until(lambda: command.reactions, "a reaction")
        self.assertEqual([each.state for each in self.repo.statuses], ["failure", "success"])
        self.assertEqual({entry.get("BACKPORTD_KIND", entry["MESSAGE"])
                          for entry in self.entries("--priority=warning")
                          if f"MESSAGE_ID={entry.get('MESSAGE_ID')}" != NO_REPOSITORY}, {"missing"})

        report = self.sh("systemd-analyze security backportd")
        exposure = float(re.search(r"exposure level for .*: ([\d.]+)", report)[1])
        print(f"exposure {exposure} ", end="", flush=True)
        self.assertLessEqual(exposure, 2.0)

    def test_the_group_may_read_and_may_not_write_running_or_stopped(self):
        self.sh("useradd --user-group --groups backportd dev1; useradd --user-group dev2")
        self.track()
        for verb in ("start", "stop", "start"):
            self.sh(f"systemctl {verb} backportd")
            self.assertEqual(self.sh(MISSING, user="dev1"), f"{self.fix.number}\n")
            self.assertIn(self.fix.title, self.sh("backportd missing", user="dev1"))
            for attempt, refusal in [
                    (f"sqlite3 {DATABASE} 'DELETE FROM alert'", "readonly database"),
                    (f"rm -f {DATABASE}-wal", "Permission denied"),
                    (f"backportd waive {self.fix.number} 1.4.x --reason no", "sudo -u backportd"),
                    ("cat /etc/backportd/github-token", "Permission denied")]:
                self.assertIn(refusal, self.sh(attempt, user="dev1", status=None))
            self.assertIn("unable to open", self.sh(MISSING, user="dev2", status=1))

    def test_a_decision_reaches_the_journal(self):
        self.track()
        self.sh(f"backportd waive {self.fix.number} 1.4.x --reason 'too risky'", user="backportd")
        [resolved] = self.wait_for(RESOLVED)
        self.assertIn("waived", resolved["MESSAGE"])

    def test_a_reload_takes_a_good_config_and_refuses_a_bad_one(self):
        self.track()
        daemon = self.unit("MainPID")
        self.install_config(graace="1h")
        self.sh("systemctl reload backportd", status=1)
        [refusal] = self.wait_for(BAD_CONFIG)
        self.assertIn("graace", refusal["MESSAGE"])
        self.install_config(metrics_file="/var/lib/backportd/backportd.prom")
        self.sh("systemctl reload backportd")
        wait_until(lambda: "backportd.prom\n" in self.sh("ls /var/lib/backportd"), "the metrics")
        self.assertEqual([self.unit("MainPID"), self.unit("ActiveState")], [daemon, "active"])

    def test_a_bad_config_is_not_restarted(self):
        self.install_config(graace="1h")
        self.sh("systemctl restart backportd", status=1)
        self.wait_for(BAD_CONFIG)
        self.assertEqual([self.unit("SubState"), self.unit("ExecMainStatus")], ["failed", "2"])

    def test_it_comes_back_after_a_kill_and_stops_cleanly(self):
        self.track()
        self.sh("systemctl kill --signal=KILL backportd")
        wait_until(lambda: (self.unit("NRestarts"), self.unit("SubState")) == ("1", "running"))
        later = self.repo.land("Fix the overflow", labels=["backport 1.4.x"])
        self.github.clock.advance(days=2)
        self.wait_for(f"BACKPORTD_PR={later.number}")
        self.sh("systemctl stop backportd")
        self.assertEqual([self.unit("Result"), self.unit("ExecMainStatus")], ["success", "0"])

    def test_the_watchdog_is_fed_and_ends_a_daemon_that_hangs(self):
        self.machine.write("/etc/systemd/system/backportd.service.d/test.conf",
                           b"[Service]\nWatchdogSec=6s\n")
        self.sh("systemctl daemon-reload")
        self.track()
        fed = self.unit("WatchdogTimestampMonotonic")
        wait_until(lambda: self.unit("WatchdogTimestampMonotonic") != fed, "a sign of life")
        self.assertEqual(self.unit("NRestarts"), "0")
        self.sh("systemctl kill --signal=STOP backportd")
        self.wait_for("UNIT_RESULT=watchdog")
        wait_until(lambda: self.unit("SubState") == "running", "a restart")

    def test_an_upgrade_keeps_the_config_and_the_database(self):
        self.track()
        self.sh(f"backportd waive {self.fix.number} 1.4.x --reason 'too risky'", user="backportd")
        daemon = self.unit("MainPID")
        self.sh(INSTALL)
        self.assertEqual(self.sh(f"cat {CONFIG}"), self.config.read_text())
        self.assertEqual(self.sh(f"sqlite3 -readonly {DATABASE} 'SELECT reason FROM decisions'"),
                         "too risky\n")
        self.assertNotIn(self.unit("MainPID"), ("0", daemon))

    def test_a_web_server_can_be_given_the_page(self):
        self.sh("install -d -o backportd -g www-data -m 2750 /srv/backports")
        self.machine.write("/etc/systemd/system/backportd.service.d/page.conf",
                           b"[Service]\nReadWritePaths=/srv/backports\n")
        self.sh("systemctl daemon-reload")
        self.track(report_file="/srv/backports/index.html")
        wait_until(lambda: self.fix.title in self.sh("cat /srv/backports/index.html",
                                                     user="www-data", status=None), "the page")

    def test_the_example_units_forward_an_alert(self):
        webhook = Webhook()
        self.addCleanup(webhook.close)
        self.track()
        self.machine.write("/etc/backportd/webhook.env", f"WEBHOOK_URL={webhook.url}\n".encode(),
                           0o600)
        self.sh("cp /usr/share/backportd/examples/backportd-webhook.* /etc/systemd/system/;"
                "systemctl enable --now backportd-webhook.timer;"
                "systemctl start backportd-webhook; systemctl start backportd-webhook;"
                "systemctl disable --now backportd-webhook.timer")
        self.assertEqual([self.fix.title in text for text in webhook.texts], [True])


if __name__ == "__main__":
    unittest.main()
