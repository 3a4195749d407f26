"""Security fixes, from their alert to the advisory. The ids are invented."""
import json
import re

from e2e.base import ROOT
from e2e.publishing import NEW, OLD, Publishing
from standin import Reply, edit

CVE, GHSA = "CVE-2031-10001", "GHSA-2345-6789-cfgh"


class SecurityFixes(Publishing):
    def land_fix(self, **options):
        return self.repo.land("Bound the header", body=f"Fixes: {CVE}", **options)

    def release(self, branch, tag):
        self.repo.push(branch, f"Release {tag}", [edit("VERSION", tag)])
        self.repo.tag(tag, branch)

    def release_fix(self):
        """It misses v1.4.2, and is in v1.4.3 and v1.5.1."""
        self.release(NEW, "v1.5.0")
        fix = self.land_fix()
        self.release(OLD, "v1.4.2")
        picks = [self.repo.backport(fix, branch) for branch in (OLD, NEW)]
        self.release(OLD, "v1.4.3")
        self.release(NEW, "v1.5.1")
        return fix, picks

    def count_readings(self):
        self.sync()
        return sum("advisories" in request.path for request in self.github.requests)

    def posted(self):
        return json.dumps([[each.body for each in self.repo.comments],
                           [each.body for each in self.repo.issues.values()],
                           [each.description for each in self.repo.statuses]])

    def test_it_alerts_at_once_and_comes_first(self):
        other, fix = self.miss(), self.land_fix()
        self.assertRegex(self.sync().stderr,
                         rf"(?m)^error: missing: \S+ fixes {CVE}, and is not on")
        gate = self.listing("check", NEW, status=1)
        self.assertEqual([(row["pr"], row["advisories"]) for row in gate["blocking"]],
                         [(fix.number, [CVE]), (other.number, [])])
        self.assertEqual([row["pr"] for row in self.listing("missing")],
                         [fix.number, fix.number, other.number])
        self.assertIn(f'blocking_security_fixes{{repo="acme/widgets",branch="{NEW}"}} 1',
                      self.backportd("metrics").stdout)

    def test_an_open_alert_makes_way_once_the_id_is_known(self):
        self.configure(grace="0s")
        fix = self.miss()
        self.assertIn("warning: missing", self.sync().stderr)
        self.repo.backport(fix, OLD, body=f"Backport of #{fix.number}. Fixes {CVE}.")
        self.assertIn("error: missing", self.sync().stderr)
        self.assertEqual(self.query("SELECT resolution FROM alerts ORDER BY id"),
                         [("escalated",), (None,)])

    def test_an_id_stands_for_each_part_of_its_fix(self):
        parts = [self.land_fix(), self.land_fix()]
        self.sync()
        self.assertEqual(self.backportd("show", CVE.lower()).stdout.count("Security fix"), 2)
        self.assertIn("2 changes fix",
                      self.backportd("show", CVE, "--format=json", status=2).stderr)
        self.assertIn("no known change fixes", self.backportd("show", GHSA, status=2).stderr)
        self.backportd("waive", CVE, OLD, "--reason=no such header")
        self.assertEqual([self.state(part, OLD) for part in parts], ["waived", "waived"])
        self.repo.backport(parts[0], NEW)
        self.release(NEW, "v1.5.0")
        self.sync()
        self.assertEqual(self.listing("versions", CVE)[1]["status"], "affected")
        self.assertEqual(self.listing("versions", parts[0].number)[1]["status"], "fixed")

    def test_a_comment_takes_an_id(self):
        fix = self.land_fix()
        self.say(self.repo.open_issue("Triage"), f"/backportd waive {CVE} {OLD} no such header")
        self.sync()
        self.assertEqual(self.state(fix, OLD), "waived")

    def test_versions_in_each_format(self):
        _, picks = self.release_fix()
        self.sync()
        expected = [("main", "unreleased", None), (NEW, "fixed", "v1.5.1"),
                    (OLD, "fixed", "v1.4.3")]
        for name in CVE, picks[0].number:
            self.assertEqual([(row["branch"], row["status"], row["fixed_in"])
                              for row in self.listing("versions", name)], expected)
        query, = re.findall(r"```sql\n(.*?);", (ROOT / "docs/security.md").read_text(), re.S)
        self.assertCountEqual(self.query(query), expected)
        self.assertIn(f"{OLD},fixed,v1.4.3,",
                      self.backportd("versions", CVE, "--format=csv").stdout)
        self.assertIn(f"| {OLD} | fixed | `>= 1.4.2, < 1.4.3` | 1.4.3 |",
                      self.backportd("versions", CVE, "--format=markdown").stdout)
        self.assertIn(f"### Security\n\n- {CVE}: Bound the header",
                      self.backportd("notes", OLD, "--tag=v1.4.3").stdout)

    def read_osv(self, name):
        """The record, held to the rules of OSV's schema for the fields that it has."""
        record = json.loads(self.backportd("versions", name, "--format=osv").stdout)
        self.assertLessEqual(record.keys(), {"schema_version", "id", "modified", "published",
                                             "aliases", "summary", "affected"})
        self.assertRegex(record["id"], r"^(x_|CVE-|GHSA-)")
        self.assertRegex(record["modified"], r"^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$")
        self.assertNotIn(record["id"], record.get("aliases", []))
        affected, = record["affected"]
        git, = affected["ranges"]
        self.assertEqual((git["type"], git["repo"]), ("GIT", self.repo.url))
        events = {"introduced": [], "fixed": []}
        for event in git["events"]:
            (kind, sha), = event.items()
            self.assertRegex(sha, r"^([0-9a-f]{40}|0)$")
            events[kind].append(sha)
        self.assertTrue(events["introduced"])
        return record | events | {"versions": affected["versions"]}

    def test_the_osv_record(self):
        fix, picks = self.release_fix()
        self.repo.advise(GHSA, cve_id=CVE, summary="The header has no bound")
        other = self.repo.land("Mend the lexer")
        self.sync()
        record = self.read_osv(GHSA)
        self.assertEqual([record[key] for key in ("aliases", "summary", "introduced", "versions")],
                         [[CVE], "The header has no bound", ["0"], ["v1.4.2", "v1.5.0"]])
        self.assertCountEqual(record["fixed"], [each.sha for each in (fix, *picks)])
        self.assertEqual(self.read_osv(other.number)["id"], f"x_PR-{other.number}")

    def test_a_culprit_that_is_unknown_spares_no_line(self):
        fault = self.repo.land("Fold headers")
        known = self.repo.land(f"Bound them ({CVE})", body=f"Fixes: {fault.sha[:12]}")
        both = self.repo.land("Bound the rest (CVE-2031-10002)",
                              body=f"Fixes: {fault.sha[:12]}\nFixes: 0a1b2c3d4e5f")
        self.sync()
        self.assertEqual([self.states().get((fix.number, NEW)) for fix in (known, both)],
                         [None, "missing"])

    def test_osv_starts_at_each_pick_of_the_fault(self):
        fault = self.repo.land("Fold headers")
        pick = self.repo.backport(fault, NEW)
        self.repo.land(f"Bound them ({CVE})", body=f"Fixes: {fault.sha[:12]}")
        self.sync()
        self.assertCountEqual(self.read_osv(CVE)["introduced"], [fault.sha, pick.sha])

    def test_a_wrong_advisory_alerts_until_it_is_corrected_or_withdrawn(self):
        fix, _ = self.release_fix()
        advisory = self.repo.advise(GHSA, ("< 1.4.2", "1.4.2"), ("< 1.5.1", "1.5.1"), cve_id=CVE)
        self.assertIn("names 1.4.2 as patched, which lacks the fix", self.sync().stderr)
        self.assertEqual(self.open_alerts(), [("advisory", fix.number, OLD)])
        advisory["vulnerabilities"][0]["patched_versions"] = "ask us"
        self.github.clock.advance(days=1)
        self.sync()
        self.assertEqual(self.open_alerts(), [])
        self.assertIn('patched "ask us"', self.listing("status")[0]["warnings"][0])
        advisory["withdrawn_at"] = advisory["published_at"]
        self.github.clock.advance(days=1)
        self.sync()
        self.assertEqual(self.query("SELECT * FROM advisories"), [])

    def test_advisories_are_read_only_for_news(self):
        self.assertEqual([self.count_readings(), self.count_readings()], [1, 0])
        self.miss()
        self.assertEqual(self.count_readings(), 0)
        self.land_fix()
        self.assertEqual([self.count_readings(), self.count_readings()], [1, 0])
        self.release(OLD, "v1.4.2")
        self.assertEqual([self.count_readings(), self.count_readings()], [1, 0])

    def test_a_refusal_of_advisories_costs_nothing_else(self):
        fix = self.land_fix()
        for status in 403, 404:
            self.lose_the_database()
            self.github.intercept("security-advisories", Reply.error(status), 1)
            self.sync()
            self.assertEqual(self.state(fix, OLD), "missing")
            self.assertEqual(self.count_readings(), 0)

    def test_no_post_tells_of_a_quiet_fix(self):
        self.publish("comment", "issue", "status")
        advisory = self.repo.advise(GHSA, cve_id=CVE, state="draft", summary="quokka")
        fix = self.land_fix()
        self.repo.land("Harden the lexer", labels=["security"])
        self.sync()
        self.assertNotRegex(self.posted(), rf"(?i)CVE|security|header|lexer|#{fix.number}\b")
        self.assertIn("1 change blocks it", self.issues(OLD)[0].body)
        self.assertEqual((self.statuses(OLD)[-1], self.comments(fix)), ("failure", []))
        for file in self.folder.glob("backports.db*"):
            self.assertNotIn(b"quokka", file.read_bytes())

        advisory["state"] = "published"
        self.github.clock.advance(days=1)
        self.sync()
        self.assertIn(CVE, self.issues(OLD)[0].body)

    def test_a_comment_names_only_the_line_that_was_asked_for(self):
        self.publish("comment")
        fix = self.land_fix(labels=[f"backport {NEW}"])
        self.sync()
        self.assertIn(NEW, self.comments(fix)[0].body)
        self.assertNotRegex(self.posted(), rf"{OLD}|CVE")

    def test_a_private_repository_is_told_all(self):
        self.repo.private = True
        self.publish("comment")
        fix = self.land_fix()
        self.sync()
        self.assertIn(CVE, self.comments(fix)[0].body)

    def test_a_job_in_actions_names_no_quiet_fix(self):
        self.land_fix()
        for command, status in (["sync"], 0), (["missing"], 0), (["check", OLD], 1):
            result = self.backportd(*command, status=status, env={"GITHUB_ACTIONS": "true"})
            self.assertNotRegex(result.stdout + result.stderr, "CVE|header")

    def test_only_security_leaves_nothing_to_suggest(self):
        self.configure(repo={"branches": [{"name": OLD, "only": "Security"}, {"name": NEW}]})
        self.repo.land("Fix a crash in the lexer")
        self.sync()
        self.assertEqual([len(self.listing("suggest", line)) for line in (OLD, NEW)], [0, 1])
        self.configure(repo={"branches": [{"name": OLD, "only": "fixes"}]})
        self.assertIn("'fixes' is not security", self.backportd("check-config", status=2).stderr)
