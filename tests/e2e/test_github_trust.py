"""Where the token comes from, where it goes, and whom backportd believes."""
import socket
import socketserver
import subprocess
import threading
from contextlib import suppress
from tempfile import TemporaryDirectory

from e2e.backlog import FIRST, PULLS, Backlog
from e2e.base import ROOT, TOKEN
from standin import GitHub, Reply, iso


class Tokens(Backlog):
    def setUp(self):
        super().setUp()
        self.token_file = self.folder / "token"

    def tokens_sent(self, **env):
        self.sync(env=env)
        return {request.token for request in self.github.requests}

    def test_the_first_source_that_is_not_blank_wins(self):
        credential = self.folder / "github-token"
        self.configure(github={"token_file": self.token_file})
        self.env |= {"CREDENTIALS_DIRECTORY": str(self.folder), "GITHUB_TOKEN": "fourth"}
        self.token_file.write_bytes(b"\xef\xbb\xbf first\r\n")
        credential.write_text("second\n")
        self.assertEqual(self.tokens_sent(), {"first"})
        self.token_file.write_text("")
        self.assertEqual(self.tokens_sent(), {"second"})
        credential.write_text("\n")
        self.assertEqual(self.tokens_sent(), {TOKEN})
        self.assertEqual(self.tokens_sent(GH_TOKEN=" "), {"fourth"})
        self.assertEqual(self.tokens_sent(GH_TOKEN=None, GITHUB_TOKEN=""), {None})

    def test_a_malformed_token_is_refused_without_being_shown(self):
        self.configure(github={"token_file": self.token_file})
        for text in (b"hidden\r\nX-Extra: 1", b"hidden\0", b"hidden" * 1000,
                     "hidden".encode("utf-16")):
            with self.subTest(text[:20]):
                self.token_file.write_bytes(text)
                result = self.sync(status=None)
                self.assertIn(result.returncode, (2, 4))
                self.assertIn(f"github.token_file {self.token_file}", result.stderr)
                self.assertNotIn("hidden", result.stderr)
                self.assertEqual(self.github.requests, [])

    def test_a_revoked_token_is_sent_once_for_all_repositories(self):
        self.github.create("acme/gadgets")
        self.github.tokens = set()
        self.assertRegex(self.sync(status=4).stderr, "HTTP 401.*revoked: replace it")
        refused = self.query("SELECT repo FROM sync_status WHERE last_error LIKE '%HTTP 401%'")
        self.assertEqual(len(refused), 2)
        self.assertEqual(len(self.github.requests), 1)

    def test_a_rotated_token_is_picked_up_without_a_restart(self):
        self.configure(github={"token_file": self.token_file})
        self.token_file.write_text("stale-token")
        self.github.tokens = {"fresh-token"}
        daemon = self.start()
        daemon.wait_for_log("HTTP 401")
        replacement = self.folder / "token.new"
        replacement.write_text("fresh-token")
        replacement.replace(self.token_file)
        daemon.wait_until(self.synced)
        self.assert_answer()

    def test_a_token_that_is_replaced_in_mid_poll_is_read_again(self):
        self.configure(github={"token_file": self.token_file})
        self.token_file.write_text("stale-token")

        def replace_it(request):
            self.token_file.write_text("fresh-token")
            self.github.tokens = {"fresh-token"}

        self.github.intercept(PULLS, replace_it, times=1)
        self.assert_syncs()
        self.assertEqual([request.status for request in self.github.requests].count(401), 1)

    def test_an_expiring_token_is_announced_once_and_stops_nothing(self):
        for days, warnings in ((3, 1), (90, 0), (0, 0)):
            moment = iso(self.github.clock.now + days * 86400)
            self.github.headers["GitHub-Authentication-Token-Expiration"] = (
                moment.replace("T", " ").replace("Z", " UTC"))
            self.assertEqual(self.assert_syncs().count("token expires in"), warnings)

    def test_an_echoed_token_reaches_neither_the_log_nor_the_database(self):
        self.assert_syncs()
        self.github.intercept("", Reply.error(403, f"\x1b[2JNo access for {TOKEN}"))
        log = self.assert_fails(r"No access for \[token\]")
        self.assertNotIn(TOKEN, log)
        self.assertNotIn("\x1b", log)
        for path in self.folder.glob("backports.db*"):
            self.assertNotIn(TOKEN.encode(), path.read_bytes())


class Origins(Backlog):
    def test_a_redirect_to_another_origin_is_not_followed(self):
        other = self.serve()
        self.github.intercept(FIRST, Reply(301, headers={"Location": f"{other.url}/elsewhere"}))
        self.assert_fails(f"another origin.*{other.port}")
        self.assertEqual(other.requests, [])

    def test_a_link_to_another_origin_is_not_followed(self):
        other = self.serve()
        link = {"Link": f'<{other.url}/pulls?page=2>; rel="next"'}
        self.github.intercept(PULLS, Reply.of([], headers=link))
        self.assert_fails(f"another origin.*{other.port}")
        self.assertEqual(other.requests, [])

    def test_a_reload_moves_every_request_to_the_new_api_url(self):
        daemon = self.start()
        daemon.wait_until(self.synced)
        other = self.serve()
        other.repos, other.clock = self.github.repos, self.github.clock
        self.configure(github={"api_url": other.url})
        daemon.reload()
        daemon.wait_until(lambda: other.seen(PULLS))
        self.assertEqual(other.requests[0].token, TOKEN)


def relay(source, sink):
    with suppress(OSError):
        while data := source.recv(65536):
            sink.sendall(data)
        sink.shutdown(socket.SHUT_WR)


class Tunnel(socketserver.StreamRequestHandler):
    """A proxy that leads to the test's stand-in alone, whatever it is asked for."""

    def handle(self):
        self.server.heads.append(b"".join(iter(self.rfile.readline, b"\r\n")).decode())
        with socket.create_connection(("127.0.0.1", self.server.stand_in.port)) as upstream:
            self.wfile.write(b"HTTP/1.1 200 Connection established\r\n\r\n")
            threading.Thread(target=relay, args=[upstream, self.request], daemon=True).start()
            relay(self.request, upstream)


def make_certificate(folder):
    certificate, key = f"{folder}/certificate.pem", f"{folder}/key.pem"
    subprocess.run(["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt",
                    "ec_paramgen_curve:prime256v1", "-nodes", "-subj", "/CN=stand-in",
                    "-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key,
                    "-out", certificate], check=True, capture_output=True)
    return certificate, key


class Http2(Backlog):
    def setUp(self):
        super().setUp()
        certificate, key = make_certificate(self.folder)
        front = self.enterContext(subprocess.Popen(
            ["/usr/bin/python3", "-I", ROOT / "tests/standin/http2_front.py",
             str(self.github.port), certificate, key],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL))
        self.settings = {"ca_file": certificate,
                         "api_url": f"https://127.0.0.1:{int(front.stdout.readline())}"}
        self.configure(github=self.settings)

    def test_pages_faults_waits_and_etags(self):
        for index in range(120):
            self.repo.land(f"Chore {index}")
        for fault in (Reply.hang_up(), Reply.error(502),
                      Reply.error(429, headers={"Retry-After": "1"})):
            self.github.intercept(PULLS, fault, times=1)
        self.assert_syncs()
        self.assertEqual([request.status for request in self.github.seen(PULLS)][:5],
                         [0, 502, 429, 200, 200])
        self.assertGreater(self.gaps(PULLS)[2], 0.9)
        self.assert_syncs()
        self.assertEqual({(request.status, request.headers["Via"])
                          for request in self.github.requests}, {(304, "2 front")})

    def test_a_create_whose_stream_is_reset_is_not_sent_again(self):
        self.configure(github=self.settings, repo={"publish": ["issue"]})
        lost = self.github.lose_reply("/issues$", times=None)
        self.assert_syncs()
        self.assert_syncs()
        self.assertEqual((lost.hits, len(self.repo.issues)), (1, 1))


class Tls(Backlog):
    def serve(self) -> GitHub:
        self.certificate, key = make_certificate(self.enterContext(TemporaryDirectory()))
        return super().serve(certificate=self.certificate, key=key)

    def test_an_unknown_authority_is_refused_until_ca_file_names_it(self):
        self.assert_fails("certificate cannot be verified.*github.ca_file")
        self.assertEqual(self.github.requests, [])
        self.configure(github={"ca_file": self.certificate})
        self.assert_syncs()

    def test_a_certificate_for_another_name_is_refused(self):
        self.configure(github={"ca_file": self.certificate,
                               "api_url": f"https://localhost:{self.github.port}"})
        self.assert_fails("certificate cannot be verified")
        self.assertEqual(self.github.requests, [])

    def test_the_proxy_comes_from_the_environment_and_never_sees_the_token(self):
        proxy = socketserver.ThreadingTCPServer(("127.0.0.1", 0), Tunnel)
        proxy.heads, proxy.stand_in, proxy.daemon_threads = [], self.github, True
        threading.Thread(target=proxy.serve_forever, args=[0.02], daemon=True).start()
        self.addCleanup(proxy.server_close)
        self.addCleanup(proxy.shutdown)
        self.configure(github={"ca_file": self.certificate})
        self.env["https_proxy"] = f"http://127.0.0.1:{proxy.server_address[1]}"

        self.assert_syncs(env={"no_proxy": "127.0.0.1"})
        self.assertEqual(proxy.heads, [])
        self.assert_syncs()
        self.assertIn(f"CONNECT 127.0.0.1:{self.github.port}", proxy.heads[0])
        self.assertNotIn(TOKEN, "".join(proxy.heads))
