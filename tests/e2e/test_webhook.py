"""The example that forwards new alerts to a chat webhook."""
import re
import shutil
import subprocess
import unittest

from e2e.base import ROOT, EndToEnd
from e2e.webhook import Webhook


@unittest.skipUnless(shutil.which("curl"), "curl is not installed")
class ForwardAlerts(EndToEnd):
    def setUp(self):
        super().setUp()
        self.repo.branch("1.4.x")
        self.webhook = Webhook()
        self.addCleanup(self.webhook.close)

    def miss(self, *titles):
        pulls = [self.repo.land(title, labels=["backport 1.4.x"]) for title in titles]
        self.github.clock.advance(days=2)
        self.sync()
        return [pull.number for pull in pulls]

    def forward(self):
        return subprocess.run(
            [ROOT / "systemd/examples/forward-alerts.sh", self.database, self.folder / "cursor"],
            env={**self.env, "WEBHOOK_URL": self.webhook.url}, capture_output=True).returncode

    def announced(self):
        return [int(re.match(r"missing: acme/widgets#(\d+)", text)[1])
                for text in self.webhook.texts]

    def test_each_alert_is_posted_once(self):
        numbers = self.miss("Close the socket")
        self.assertEqual([self.forward(), self.forward()], [0, 0])
        numbers += self.miss("Fix the overflow")
        self.assertEqual(self.forward(), 0)
        self.assertEqual(self.announced(), numbers)

    def test_an_outage_loses_none_and_repeats_none(self):
        numbers = self.miss("One", "Two", "Three")
        self.webhook.capacity = 1
        self.assertNotEqual(self.forward(), 0)
        self.webhook.capacity = 10
        self.assertEqual(self.forward(), 0)
        self.assertEqual(self.announced(), numbers)

    def test_a_title_stays_text(self):
        self.miss("<!channel> @all \\n $(id) 'é' \"&\"")
        self.forward()
        self.assertIn("&lt;!channel&gt; @\u200ball \\n $(id) 'é'", self.webhook.texts[0])
