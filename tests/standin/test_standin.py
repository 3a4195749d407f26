"""The stand-in has GitHub's awkward habits, or the tests that rely on them prove nothing."""
import gzip
import http.client
import json
import re
import threading
import unittest

from standin import Change, GitHub, Reply, edit, inverse, rename


class StandIn(unittest.TestCase):
    def setUp(self):
        self.github = self.enterContext(GitHub())
        self.repo = self.github.create("acme/widgets")

    def tearDown(self):
        self.assertEqual(self.github.crashes, [])

    def get(self, path, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.github.port, timeout=60)
        self.addCleanup(connection.close)
        target = path if path.startswith("/repositories") else "/repos/acme/widgets" + path
        connection.request("GET", target, headers={
            "User-Agent": "test", "Authorization": "Bearer one",
            **{name.replace("_", "-"): value for name, value in headers.items()}})
        return connection.getresponse()

    def read(self, path):
        return json.load(self.get(path))

    def test_pages_follow_links_by_id(self):
        for _ in range(3):
            self.repo.land("Fix")
        first = self.get("/pulls?state=all&sort=updated&per_page=2")
        self.assertEqual([pull["number"] for pull in json.load(first)], [1, 2])
        link = re.search(r'(/repositories/[^>]*)>; rel="next"', first.headers["Link"])[1]
        last = self.get(link)
        self.assertEqual([pull["number"] for pull in json.load(last)], [3])
        self.assertNotIn("next", last.headers["Link"])
        self.assertEqual(self.read("/pulls"), [])

    def test_a_304_is_free_and_belongs_to_one_token(self):
        first = self.get("/branches", Accept_Encoding="gzip")
        self.assertEqual(json.loads(gzip.decompress(first.read()))[0]["name"], "main")
        tag = first.headers["ETag"]
        self.assertEqual(self.get("/branches", If_None_Match=tag).status, 304)
        self.assertEqual(self.github.charged, 1)
        self.assertEqual(self.get("/branches", If_None_Match=tag, Authorization="Bearer 2").status,
                         200)

    def test_refusals(self):
        self.assertEqual(self.get(f"/pulls/{self.repo.issue()}").status, 404)
        self.assertEqual(self.get("/commits/" + "0" * 40).status, 422)
        self.repo.rename("acme/gadgets")
        self.assertEqual(self.get("/tags").headers["Location"],
                         f"{self.github.url}/repositories/{self.repo.id}/tags")
        self.github.exhaust_rate_limit(3600)
        self.assertEqual(self.get("").headers["X-RateLimit-Remaining"], "0")
        self.github.tokens = {"another"}
        self.assertEqual(self.get("").status, 401)

    def test_each_merge_method_leaves_its_own_graph(self):
        for method, gained, parents in (("squash", 1, 1), ("rebase", 2, 1), ("merge", 3, 2)):
            before = self.repo.branches["main"].sha
            pull = self.repo.land("Fix", method, commits=[Change("One"), Change("Two")])
            comparison = self.read(f"/compare/{before}...main")
            self.assertEqual((comparison["ahead_by"], len(comparison["files"])), (gained, 2))
            self.assertEqual(len(self.read(f"/commits/{pull.sha}")["parents"]), parents)
            self.assertEqual(self.read(f"/commits/{pull.sha}/pulls")[0]["merge_commit_sha"],
                             pull.sha)

    def test_a_merge_between_branches_moves_their_merge_base(self):
        cut = self.repo.branch("release/1.4")
        self.repo.land("Feature")
        pushed = self.repo.push("release/1.4", "Fix")
        comparison = self.read("/compare/main...release%2F1.4")
        self.assertEqual((comparison["status"], comparison["merge_base_commit"]["sha"]),
                         ("diverged", cut.sha))
        self.repo.merge_branch("release/1.4", "main")
        comparison = self.read("/compare/main...release%2F1.4")
        self.assertEqual((comparison["status"], comparison["merge_base_commit"]["sha"]),
                         ("behind", pushed.sha))

    def test_a_patch_is_the_net_effect_of_its_commits(self):
        pull = self.repo.open("Fix", files=[edit("a.c", ["draft", "kept"], ["old"])])
        pull.push("Polish", [rename("a.c", "b.c", ["final"], ["draft"])])
        [file] = self.read("/pulls/1/files")
        self.assertEqual((file["previous_filename"], file["filename"], file["patch"]),
                         ("a.c", "b.c", "@@ -1,3 +1,4 @@\n {\n-old\n+kept\n+final\n }"))
        self.assertEqual(inverse(inverse(pull.files)), pull.files)

    def test_a_long_pull_request_is_capped(self):
        self.repo.open("Import", commits=[Change(f"Part {n}") for n in range(260)])
        self.assertEqual(len(self.read("/pulls/1/commits?per_page=100&page=3")), 50)
        self.assertEqual(self.read("/pulls/1")["commits"], 260)

    def test_faults(self):
        self.github.intercept("/tags", Reply.hang_up(), times=1)
        self.github.intercept("/tags", Reply(body=b"[1, 2]", cut_at=0.5), times=1)
        self.assertRaises(http.client.RemoteDisconnected, self.get, "/tags")
        self.assertRaises(http.client.IncompleteRead, self.read, "/tags")
        self.assertEqual(self.read("/tags"), [])
        self.github.stop()
        self.assertRaises(ConnectionRefusedError, self.get, "/tags")
        self.github.start()
        self.assertEqual(self.read("/tags"), [])

    def test_a_held_request_waits_while_others_are_answered(self):
        hold = self.github.hold("/tags")
        client = threading.Thread(target=self.read, args=["/tags"])
        client.start()
        hold.wait()
        self.read("/branches")
        self.assertEqual([request.status for request in self.github.requests], [None, 200])
        hold.release()
        client.join()
        self.assertEqual(self.github.requests[0].status, 200)
