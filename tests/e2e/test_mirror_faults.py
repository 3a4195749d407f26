"""The mirror on a bad network and a bad disk, and who gets the token."""
import random
import resource
import shutil
import socketserver
import threading
from dataclasses import replace

from e2e.base import TOKEN
from e2e.real_git import LINE, WANTED, RealGit, widen
from e2e.test_github_trust import Tunnel, make_certificate
from standin import Reply, binary
from standin.smart_http import password_of

PACK = "/git-upload-pack"


def noise(seed, size):
    """A file that takes about `size` bytes in a pack."""
    return binary("noise.bin", random.Random(seed).randbytes(size).hex())


class Faults(RealGit):
    def setUp(self):
        super().setUp()
        self.fix = self.repo.land("Fix the codec", labels=WANTED, files=[widen(2)])
        self.configure(repo={"mirror": True})

    def assert_works(self, **options):
        self.assertNotIn("mirror", self.sync(**options).stderr)
        self.assert_row(self.fix, LINE, state="missing", applies="clean")
        self.assertEqual(self.git("fsck", "--no-dangling", cwd=self.mirror), "")
        self.assertEqual([path.name for path in self.packs("*")
                          if path.suffix not in (".pack", ".idx")], [])

    def assert_falls_back(self, cause, **options):
        self.assertRegex(self.sync(**options).stderr, f"warning: .*mirror has failed.*{cause}")
        self.assert_row(self.fix, LINE, state="missing")
        self.assertRegex(self.listing("status")[0]["mirror_error"], cause)

    def packs(self, glob="*.pack"):
        return sorted((self.mirror / "objects/pack").glob(glob))


class Network(Faults):
    def test_each_bad_answer_gives_a_warning_and_the_next_poll_mends_it(self):
        def cut_short(request):
            return replace(self.github.answer(request), cut_at=0.5)

        for path, fault, cause in (
                ("/info/refs", Reply(503), "answered 503"),
                ("/info/refs", Reply(200, b"<html>Sign in</html>"), "not a list of git refs"),
                ("/info/refs", Reply(302, headers={"Location": "/elsewhere"}), "answered 302"),
                (PACK, cut_short, "(transfer closed|bytes missing)"),
                (PACK, Reply(200, b"0008NAK\n"), "(EOF|could not read from remote)")):
            with self.subTest(cause):
                self.repo.push(LINE, "Move on")
                interception = self.github.intercept(path, fault)
                self.assert_falls_back(cause)
                self.assert_row(self.fix, LINE, applies=None)
                interception.remove()
                self.assert_works()

    def test_a_server_that_stalls_runs_into_the_timeout(self):
        self.configure(repo={"mirror": True}, github={"timeout": "1s"})
        self.github.hold(PACK, midway=True)
        self.assert_falls_back("too slow")

    def test_other_repositories_and_a_stop_do_not_wait_for_a_fetch(self):
        other = self.github.create_git("acme/gadgets", self.folder / "gadgets.git")
        self.configure(repo={"mirror": True})
        hold = self.github.hold("widgets.git" + PACK, midway=True)
        daemon = self.start()
        hold.wait()
        other.branch(LINE)
        fix = other.land("Fix the gadget", labels=WANTED)
        daemon.wait_until(lambda: (self.row(fix, LINE) or {}).get("applies") == "clean")
        self.assertEqual(daemon.stop(), 0)
        self.assertEqual(daemon.lines("mirror"), [])

    def test_a_reload_in_mid_fetch_starts_it_again(self):
        hold = self.github.hold(PACK, midway=True)
        daemon = self.start()
        hold.wait()
        daemon.reload()
        daemon.wait_until(self.synced)
        self.assert_row(self.fix, LINE, applies="clean")

    def test_a_daemon_tries_a_failing_mirror_less_and_less_often(self):
        self.github.intercept("/info/refs", Reply(503))
        daemon = self.start()
        daemon.wait_until(lambda: len(self.github.seen("/widgets$")) >= 7)
        self.assertLess(len(self.github.seen("/info/refs")), len(self.github.seen("/widgets$")) - 1)


class Sha256(Faults):
    def test_it_is_not_fetched_and_the_api_serves(self):
        self.github.repos.clear()
        self.repo = self.github.create("acme/widgets")
        self.repo.push(LINE, "Start", sha="1" * 64)
        self.fix = self.repo.land("Fix the codec", labels=WANTED)
        self.assert_falls_back("uses SHA-256, and backportd mirrors only SHA-1")
        self.assertEqual(self.github.seen(r"\.git/"), [])


class Token(Faults):
    def test_a_private_repository_is_fetched_with_the_token_which_is_never_stored(self):
        self.repo.private, self.github.tokens = True, {TOKEN}
        self.assert_works()
        self.assertEqual({password_of(request) for request in self.github.seen(r"\.git/")}, {TOKEN})
        self.assertFalse(any(TOKEN in request.target for request in self.github.requests))
        self.assertEqual([path for path in self.folder.rglob("*")
                          if path.is_file() and TOKEN.encode() in path.read_bytes()], [])

    def test_another_origin_gets_no_token_nor_a_password_from_the_url(self):
        elsewhere = self.serve()
        elsewhere.repos = self.github.repos
        self.repo.clone_url = f"http://user:secret@127.0.0.1:{elsewhere.port}/acme/widgets.git"
        self.assert_works()
        self.assertEqual({request.token for request in elsewhere.requests}, {None})

    def test_a_clone_url_must_be_http(self):
        self.real.write_refs()
        self.repo.clone_url = self.origin.as_uri()
        self.assert_falls_back("Protocol .file. (not supported|disabled)")

    def test_ca_file_and_the_proxy_count_as_for_the_api(self):
        certificate, key = make_certificate(self.folder)
        secure = self.serve(certificate=certificate, key=key)
        secure.repos = self.github.repos
        self.repo.clone_url = f"{secure.url}/acme/widgets.git"
        self.assert_falls_back("certificate")

        proxy = socketserver.ThreadingTCPServer(("127.0.0.1", 0), Tunnel)
        proxy.heads, proxy.stand_in, proxy.daemon_threads = [], secure, True
        threading.Thread(target=proxy.serve_forever, args=[0.02], daemon=True).start()
        self.addCleanup(proxy.server_close)
        self.addCleanup(proxy.shutdown)
        self.configure(repo={"mirror": True}, github={"ca_file": certificate})
        self.assert_works(env={"https_proxy": f"http://127.0.0.1:{proxy.server_address[1]}"})
        self.assertIn(f"CONNECT 127.0.0.1:{secure.port}", proxy.heads[0])


class Disk(Faults):
    def test_a_kill_in_mid_fetch_leaves_nothing_behind(self):
        for seed in "first fetch", "later fetch":
            self.repo.push(LINE, "Add noise", [noise(seed, 400_000)])
            hold = self.github.hold(PACK, midway=True)
            daemon = self.start()
            hold.wait()
            daemon.wait_until(lambda: any(path.stat().st_size for path in self.packs("pack_*")))
            daemon.kill()
            self.assert_works()

    def test_the_lock_that_a_kill_leaves_with_libgit2_1_7_is_removed(self):
        self.assert_works()
        (self.mirror / "shallow.lock").touch()
        self.repo.push(LINE, "Move on")
        self.assert_works()
        self.assertEqual(list(self.mirror.glob("shallow*")), [])

    def test_a_full_disk_keeps_what_was_there(self):
        self.assert_works()
        before = self.packs("*")
        self.repo.push(LINE, "Add noise", [noise(1, 3_000_000)])
        self.assert_falls_back("too large", preexec_fn=lambda: resource.setrlimit(
            resource.RLIMIT_FSIZE, (2_000_000, resource.RLIM_INFINITY)))
        self.assertEqual(self.packs("*"), before)
        self.assert_works()

    def test_a_damaged_mirror_is_made_again(self):
        def overwrite(path, spoil):
            content = path.read_bytes()
            path.unlink()
            path.write_bytes(spoil(content))

        def largest(glob):
            return max(self.packs(glob), key=lambda path: path.stat().st_size)

        for name, damage in dict(
                gone=lambda: shutil.rmtree(self.mirror),
                no_objects=lambda: shutil.rmtree(self.mirror / "objects"),
                no_pack=lambda: largest("*.pack").unlink(),
                short_index=lambda: overwrite(largest("*.idx"), lambda old: old[:100]),
                zeros=lambda: overwrite(largest("*.pack"),
                                        lambda old: old[:12] + bytes(len(old) - 32) + old[-20:]),
                refs=lambda: overwrite(self.mirror / "packed-refs", lambda old: b"\xff nonsense"),
                config=lambda: overwrite(self.mirror / "config", lambda old: b"[[")).items():
            with self.subTest(name):
                self.assert_works()
                damage()
                self.repo.push(LINE, "Move on")
                self.assert_works()

    def test_a_mirror_that_has_gone_comes_back_though_nothing_is_new(self):
        self.assert_works()
        shutil.rmtree(self.mirror.parent)
        self.assert_works()

    def test_a_folder_that_is_not_ours_is_left_alone_and_so_is_a_file_in_ours(self):
        theirs = self.mirror / "packed-refs"
        self.mirror.mkdir(parents=True)
        theirs.write_text("somebody's")
        self.assert_falls_back("did not make it")
        self.configure()
        self.sync()
        self.assertEqual(list(self.mirror.iterdir()), [theirs])

        theirs.unlink()
        self.configure(repo={"mirror": True})
        self.assert_works()
        (self.mirror / "notes.txt").write_text("somebody's")
        self.configure()
        self.sync()
        self.assertEqual([path.name for path in self.mirror.iterdir() if path.stat().st_size],
                         ["notes.txt"])

    def test_many_fetches_leave_few_packs(self):
        for index in range(24):
            self.repo.push(LINE, f"Step {index}")
            self.sync()
        self.assertLess(len(self.packs()), 12)
        self.assert_works()

    def test_what_force_pushes_leave_behind_is_dropped(self):
        cut, sizes = self.repo.resolve(LINE), []
        self.sync()
        for seed in range(5):
            self.repo.force_push(LINE, cut)
            self.repo.push(LINE, "Add noise", [noise(seed, 3_000_000)])
            self.sync()
            sizes.append(self.value("SELECT mirror_size FROM sync_status"))
        self.assertLess(min(sizes[2:]), sizes[1])
        self.assert_works()
