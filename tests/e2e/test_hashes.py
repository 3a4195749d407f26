"""Each command that takes a PR takes a hash, and a commit with no PR reads like a PR."""
from e2e.lines import NEW, OLD, TwoLines
from standin import Change


class Hashes(TwoLines):
    def push_wanted(self):
        self.configure(repo={"branches": [{"name": NEW, "everything": True}, {"name": OLD}]})
        return self.repo.push("main", "Escape the header\n\nIt came from a private fork.")

    def state_of(self, commit, branch=NEW):
        return self.value("SELECT state FROM backports WHERE pr IS NULL AND sha = ? AND branch = ?",
                          commit.sha, branch)

    def test_a_commit_is_listed_shown_and_gated(self):
        commit = self.push_wanted()
        self.sync()
        [row] = self.listing("missing")
        self.assertEqual([row[name] for name in ("pr", "sha", "title", "source_branch", "url")],
                         [None, commit.sha, "Escape the header", "main",
                          f"{self.repo.url}/commit/{commit.sha}"])
        short = commit.sha[:10]
        text = self.backportd("check", NEW, status=1).stdout
        self.assertIn(f"git cherry-pick -x {commit.sha}  # {short} Escape the header\n", text)
        self.assertIn("1 change blocks it", text)
        for typed in commit.sha[:7], commit.sha.upper(), row["url"], f"acme/widgets@{short}":
            with self.subTest(typed):
                self.assertIn(f"backportd waive {short} {NEW}",
                              self.backportd("show", typed).stdout)

    def test_the_log_names_the_commit(self):
        commit = self.push_wanted()
        self.sync_later(days=2)
        self.assertEqual([(a["kind"], a["pr"], a["sha"]) for a in self.listing("alerts")],
                         [("missing", None, commit.sha)])
        self.backportd("waive", commit.sha[:8], NEW, "--reason=No such header")
        self.assertIn(f"resolved: acme/widgets@{commit.sha[:10]} on {NEW}: waived (was missing)",
                      self.sync().stderr)
        self.assertEqual(self.query("SELECT pr, sha FROM decisions"), [(None, commit.sha)])

    def test_a_commit_is_linked_unlinked_and_forgotten(self):
        commit = self.push_wanted()
        rewritten = self.repo.push(NEW, "Quote it by hand")
        self.sync()
        self.backportd("link", commit.sha, NEW, "--to", rewritten.sha[:9])
        self.assertEqual(self.state_of(commit), "done")
        self.assertEqual(self.query("SELECT source_pr, source_sha, backport_sha FROM links"),
                         [(None, commit.sha, rewritten.sha)])
        self.backportd("unlink", commit.sha, NEW)
        self.assertEqual(self.state_of(commit), "missing")
        self.backportd("forget", commit.sha, NEW)
        self.assertEqual(self.query("SELECT * FROM decisions"), [])

    def test_any_commit_of_a_pr_means_the_pr(self):
        pulls = [self.repo.land(f"Land by {method}", method, labels=[f"backport {NEW}"],
                                commits=[Change(f"{method} one"), Change(f"{method} two")])
                 for method in ("merge", "rebase", "squash")]
        backport = self.repo.backport(pulls[2], NEW)
        self.sync()
        for pull in *pulls, backport:
            for commit in *pull.landed, pull.tip:
                with self.subTest(commit.message):
                    self.assertEqual(self.listing("show", commit.sha)["pr"], pull.number)
        self.assertEqual(self.listing("show", pulls[0].commits[0].sha)["pr"], pulls[0].number)

    def test_a_hash_that_names_no_one_change_is_refused(self):
        for digit in "01":
            self.repo.push("main", f"Change {digit}", sha=f"abcdef{digit}".ljust(40, "0"))
        self.sync()
        self.assertIn("give more digits", self.backportd("show", "abcdef", status=2).stderr)
        self.assertIn("no known commit", self.backportd("show", "abcdef2", status=2).stderr)


class Upwards(TwoLines):
    def test_a_hotfix_is_decided_for_the_default_branch(self):
        hotfix = self.repo.land("Fix a crash in the parser", base=NEW)
        self.sync()
        self.assertEqual(self.query("SELECT name FROM branches WHERE is_default"), [])
        self.assertIn("main may lack 1 change", self.backportd("status").stdout)
        self.assertEqual([row["branch"] for row in self.listing("status")[0]["branches"]],
                         [NEW, OLD])
        self.assertIn("1 candidate", self.backportd("check", "main").stdout)
        self.backportd("want", hotfix.number, "main")
        self.assertIn(hotfix.sha, self.backportd("check", "main", status=1).stdout)
        self.assertEqual(self.query("SELECT name FROM branches WHERE is_default"), [("main",)])

        rewritten = self.repo.push("main", "Rewrite the parser")
        self.sync()
        self.backportd("link", hotfix.number, "main", "--to", rewritten.sha)
        self.assert_row(hotfix, "main", state="done", source_branch=NEW)
        self.backportd("check", "main", "--strict")

    def test_no_decision_is_about_the_branch_that_a_change_was_made_for(self):
        hotfix, fix = self.repo.land("Fix a crash", base=NEW), self.repo.land("Fix a leak")
        self.sync()
        for pull, branch in (hotfix, NEW), (fix, "main"):
            self.assertIn(f"#{pull.number} is a PR to {branch}",
                          self.backportd("want", pull.number, branch, status=2).stderr)

    def test_what_waits_for_a_merge_has_one_line_and_one_alert(self):
        for topic in "one", "two":
            self.repo.land(f"Fix bug {topic}", "merge", base=OLD)
            self.repo.merge_branch(OLD, into=NEW)
        self.sync()
        for topic in "parser", "lexer":
            self.repo.land(f"Fix the {topic}", "merge", base=OLD)
        self.assertEqual(self.sync_later(days=30).count("warning: unmerged:"), 1)
        text = self.backportd("check", NEW, status=1).stdout
        self.assertEqual([line.strip() for line in text.splitlines() if line.startswith("  git")],
                         [f"git merge origin/{OLD}"])

        self.repo.merge_branch(OLD, into=NEW)
        self.assertIn(f"resolved: acme/widgets on {NEW}: settled (was unmerged)",
                      self.sync().stderr)
