"""Acting as a GitHub App: its key, its installations, and their tokens and quotas."""
import subprocess

from e2e.backlog import PULLS, Backlog
from e2e.real_git import RealGit
from standin import RateLimit, Reply

NEW_TOKEN = "/access_tokens$"


class AsAnApp(Backlog):
    def setUp(self):
        super().setUp()
        self.key = self.folder / "app.pem"
        self.app = self.github.register_app(self.key)
        self.configure()

    def configure(self, **app):
        app = {"id": self.app.id, "private_key_file": self.key, **app}
        super().configure(github={"app": {name: app[name] for name in app if app[name]}})


class Keys(AsAnApp):
    def test_it_signs_by_githubs_clock_and_keeps_its_secrets(self):
        log = self.assert_syncs()
        self.assertEqual(len(self.github.seen(NEW_TOKEN)), 1)
        token, = self.app.tokens
        self.github.intercept(PULLS, lambda request: Reply.error(403, f"No, {request.token}"))
        log += self.assert_fails(r"No, \[token\]")
        self.github.intercept("", lambda request: Reply.error(403, f"No, {request.token}"))
        log += self.assert_fails(r"installation: HTTP 403 \(No, \[token\]")
        stored = b"".join(path.read_bytes() for path in self.folder.glob("backports.db*"))
        for secret in (token[:12], "eyJ", self.key.read_text().splitlines()[1]):
            self.assertNotIn(secret, log)
            self.assertNotIn(secret.encode(), stored)

    def test_a_client_id_and_a_credential_saved_on_windows(self):
        text = self.key.read_bytes().replace(b"\n", b"\r\n")
        (self.folder / "github-app-key").write_bytes(b"\xef\xbb\xbf" + text)
        self.configure(id=self.app.client_id, private_key_file=None)
        self.assert_fails("github.app has no key")
        self.assertNotIn("no token", self.assert_syncs(
            env={"CREDENTIALS_DIRECTORY": str(self.folder), "GH_TOKEN": None}))

    def test_a_key_that_cannot_be_used_is_named_and_nothing_is_sent(self):
        def openssl(*words):
            return subprocess.run(["openssl", *words], check=True, capture_output=True).stdout

        for text in (b"", self.key.read_bytes()[:900], openssl("rsa", "-in", self.key, "-pubout"),
                     openssl("rsa", "-in", self.key, "-aes128", "-passout", "pass:invented"),
                     openssl("genpkey", "-algorithm", "ed25519")):
            self.key.write_bytes(text)
            self.assert_fails("private_key_file .*app.pem: it holds no RSA private key")
            self.assertEqual(self.github.requests, [])

    def test_a_key_pasted_in_place_of_its_file_is_not_shown(self):
        self.configure(private_key_file=self.key.read_text())
        for command in ("check-config", "sync"):
            result = self.backportd(command, status=None)
            self.assertNotIn(self.key.read_text().splitlines()[1][:20],
                             result.stdout + result.stderr)
        self.assertIn("private_key_file", result.stderr)

    def test_another_apps_key_is_tried_twice_for_all_repositories(self):
        self.github.create("acme/gadgets")
        self.configure(id=self.app.id + 1)
        self.assertIn("check github.app.id", self.sync(status=4).stderr)
        self.assertEqual(len(self.github.requests), 2)


class Installations(AsAnApp):
    def test_each_has_its_token_and_a_spent_one_holds_up_no_other(self):
        for name in ("other/tools", "other/toys", "nobody/else"):
            self.github.create(name)
        self.app.install("other")
        self.app.installations["acme"].rate_limit = RateLimit(9, 9, self.github.clock.now + 3000)
        self.configure()
        daemon = self.start()
        daemon.wait_for_log("other/to.*first sync done", 2)
        daemon.wait_for_log("installation 1: GitHub's rate limit of 9 requests is used up")
        daemon.wait_for_log("nobody/else cannot be read.*install the app on it")
        self.assertEqual(sorted(owner for owner, _ in self.app.tokens.values()), ["acme", "other"])

    def test_it_posts_under_its_own_name_and_finds_that_again(self):
        Backlog.configure(self, repo={"publish": ["issue"]},
                          github={"app": {"id": self.app.id, "private_key_file": self.key}})
        self.sync()
        for file in self.folder.glob("backports.db*"):
            file.unlink()
        self.sync()
        self.assertEqual([issue.author for issue in self.repo.issues.values()],
                         ["backport-tracker[bot]"])

    def test_a_token_that_is_revoked_in_mid_poll_is_replaced(self):
        self.github.intercept(PULLS, lambda request: self.app.tokens.clear(), times=1)
        self.assert_syncs()
        self.assertEqual(len(self.github.seen(NEW_TOKEN)), 2)

    def test_a_token_is_renewed_across_a_wait_before_it_is_sent(self):
        self.github.clock.run()
        self.app.lifetime = 6
        self.github.intercept(PULLS, Reply.error(429, headers={"Retry-After": "7"}), times=1)
        self.assert_syncs()
        self.assertGreater(len(self.github.seen(NEW_TOKEN)), 1)
        self.assertEqual([request.status for request in self.github.seen(PULLS)][:2], [429, 200])

    def test_a_token_that_cannot_be_had_makes_no_patch_absent(self):
        self.repo.land("Sync", base="1.4.x", files=self.forgotten.files)

        def uninstall(request):
            self.app.tokens.clear()
            self.app.installations.clear()

        self.github.intercept("/files$", uninstall, times=1)
        self.assert_fails("install the app")
        self.app.install("acme")
        self.sync()
        self.assertEqual(self.state(self.forgotten, "1.4.x"), "done")

    def test_the_daemon_finds_an_installation_that_was_made_anew(self):
        daemon = self.start()
        daemon.wait_until(self.synced)
        with self.github.lock:
            self.app.tokens.clear()
            self.app.install("acme")
            self.repo.backport(self.forgotten, "1.4.x")
        daemon.wait_until(lambda: self.state(self.forgotten, "1.4.x") == "done")


class Mirror(RealGit):
    def test_a_private_repository_is_fetched_with_its_installations_token(self):
        key = self.folder / "app.pem"
        app = self.github.register_app(key)
        self.repo.private = True
        self.configure(repo={"mirror": True},
                       github={"app": {"id": app.id, "private_key_file": key}})
        self.sync()
        self.assertEqual(self.value("SELECT has_mirror FROM repo"), 1)
        for path in self.folder.glob("backports.db-mirrors/**/*"):
            self.assertFalse(path.is_file() and b"ghs_" in path.read_bytes(), path)
