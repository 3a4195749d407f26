"""What a backport says about itself, and how far that is believed."""
from e2e.evidence import LINE, OLD, Evidence
from standin import Change, edit, invent

HIDDEN = [edit("src/tables.c", add=["generated"], visible=False)]


class Claims(Evidence):
    def test_a_declaration_links_and_is_quoted(self):
        fix = self.wanted()
        backport = self.repo.backport(fix, LINE, body=f"Hi.\n\nThis backports #{fix.number}.")
        self.expect(fix, "done", evidence="declared", backport_pr=backport.number, partial=0,
                    backport_sha=backport.sha)
        self.assertIn(f"This backports #{fix.number}", self.shown(fix))
        self.assertIn("7 of its 7 changed lines", self.shown(fix))
        self.assertEqual(self.unlinked(), [])

    def test_a_mention_links_nothing(self):
        fix = self.wanted()
        other = self.unnamed([invent("other")], body=f"Noticed while reading #{fix.number}.")
        self.expect(fix, "missing")
        self.assertEqual(self.query("SELECT to_number, kind, found_in FROM cross_references "
                                    "WHERE from_pr = ?", other.number),
                         [(fix.number, "mention", "body")])
        self.assertEqual(self.unlinked(), ["Maintenance"])

    def test_a_trailer_names_the_merge_however_it_was_made(self):
        fixes = [self.wanted(f"Fix the {how} case", how) for how in ("squash", "merge", "rebase")]
        picks = [self.repo.push(LINE, f"Pick\n\n(cherry picked from commit {fix.sha[:12]})",
                                [invent(("adapted", fix.number))]) for fix in fixes]
        for fix, pick in zip(fixes, picks):
            self.expect(fix, "done", evidence="trailer", backport_pr=None, backport_sha=pick.sha)

    def test_a_trailer_names_a_commit_that_a_squash_dropped(self):
        fix = self.repo.land("Tidy up", commits=[Change("First"), Change("Second")])
        self.repo.cherry_pick(fix.commits[0], LINE)
        self.expect(fix, "done", evidence="trailer", partial=1, blocking=0)

    def test_a_trailer_that_the_backport_s_squash_dropped_is_found(self):
        fix = self.wanted(files=HIDDEN)
        message = f"Pick\n\n(cherry picked from commit {fix.sha})"
        self.repo.open("Update", base=LINE, commits=[Change(message, [invent("by hand")])]).merge(
            message="Update")
        self.expect(fix, "done", evidence="trailer")

    def test_a_copied_number_in_a_subject_needs_some_support(self):
        kept, other = self.wanted("Keep the lock"), self.wanted("Drop the cache")
        self.repo.cherry_pick(kept, LINE, trailer=False)
        self.repo.push(LINE, f"Work around the slow start (#{other.number})")
        self.expect(kept, "done", evidence="declared")
        self.expect(other, "missing")

    def test_one_change_carries_several_and_several_carry_one(self):
        first = self.wanted("First")
        second = self.wanted("Second", files=[invent("left"), invent("right")])
        both = self.unnamed([*first.files, invent("left")],
                            f"Backport #{first.number} and #{second.number}")
        self.expect(second, "done", backport_pr=both.number, partial=1)
        rest = self.repo.backport(second, LINE, files=[invent("right")])
        self.expect(first, "done", backport_pr=both.number, partial=0)
        self.expect(second, "done", backport_pr=rest.number, partial=0)
        self.assertEqual(self.value("SELECT count(*) FROM links"), 3)

    def test_a_chain_leads_to_the_first_source(self):
        fix = self.repo.land("Regenerate", files=HIDDEN)
        first = self.repo.backport(fix, LINE)
        second = self.repo.backport(first, OLD, "Older too")
        self.expect(fix, "done", OLD, evidence="declared", backport_pr=second.number)
        self.assertIn(f"and #{first.number} carries #{fix.number}", self.shown(fix))

    def test_a_chain_passes_through_a_branch_that_is_not_tracked(self):
        self.repo.branch("vendor")
        fix = self.wanted(files=HIDDEN)
        self.repo.backport(self.repo.backport(fix, "vendor"), LINE, "From the vendor's branch")
        self.expect(fix, "done")

    def test_a_forward_port_ties_the_branch_s_fix_to_main_s(self):
        early = self.unnamed([invent("quick fix")])
        self.github.clock.advance(days=30)
        fix = self.wanted(body=f"Forward port of #{early.number}")
        self.expect(fix, "done", evidence="declared", backport_pr=early.number)

    def test_a_wrong_number_is_contradicted_even_if_nobody_asked_for_the_true_source(self):
        named, true = self.wanted(), self.repo.land("Speed up the writer")
        self.repo.backport(named, LINE, "Faster writer", files=true.files)
        self.expect(true, "done", evidence="content")
        self.expect(named, "missing")
        self.assertIn(("contradicted", named.number, LINE), self.open_alerts())
        self.assertIn(f"carries #{true.number} instead", self.shown(named))

    def test_the_named_source_explains_lines_that_another_has_too(self):
        named = self.wanted("Alpha", files=[invent("guard", "alpha/main.c")])
        twin = self.wanted("Beta", files=[invent("guard", "beta/main.c")])
        self.repo.backport(named, LINE)
        self.expect(twin, "likely")

    def test_a_trailer_on_main_names_the_branch_s_commit(self):
        early = self.unnamed([invent("quick fix")])
        self.github.clock.advance(days=30)
        fix = self.wanted(commits=[Change(f"Fix\n\n(cherry picked from commit {early.sha})")])
        self.expect(fix, "done", backport_pr=early.number)

    def test_a_declared_backport_with_no_code_is_only_likely(self):
        fix = self.wanted()
        backport = self.repo.backport(fix, LINE, files=[edit("docs/news.md", add=["Fixed it"])])
        self.expect(fix, "likely", backport_pr=backport.number, blocking=1)
        backport.edit(body=f"Partial backport of #{fix.number}")
        self.expect(fix, "done", partial=1, blocking=0)

    def test_a_claim_on_an_issue_is_asked_about_once(self):
        own = self.unnamed([invent("x")], f"Backport of #{self.repo.issue()}")
        self.sync()
        self.assertEqual(self.states(), {(own.number, "main"): "candidate"})
        self.repo.land("Something new")
        self.sync()
        self.assertEqual(self.github.seen(r"/pulls/1$"), [])

    def test_a_source_from_before_since_is_fetched(self):
        fix = self.repo.land("An old fix")
        self.github.clock.advance(days=100)
        for number in range(110):
            self.repo.land(f"Later work {number}")
        self.repo.backport(fix, LINE)
        self.configure(repo={"since": "2025-05-01"})
        self.expect(fix, "done", evidence="declared")


class DroppedCommits(Evidence):
    def test_they_block_however_the_source_was_merged(self):
        for method in ("squash", "merge", "rebase"):
            with self.subTest(method):
                fix = self.wanted_in_three_commits(method)
                self.repo.backport(fix, LINE, files=[*fix.commits[0].files, *fix.commits[1].files])
                self.expect(fix, "done", partial=1, blocking=1)
                self.assertIn(f"lacks {fix.commits[2].files[0].path}:2-7 (",
                              self.row(fix, LINE)["note"])

    def test_one_of_very_many_is_only_likely(self):
        fix = self.wanted(method="merge", commits=[Change(f"Step {n}") for n in range(25)])
        self.repo.cherry_pick(fix.commits[0], LINE)
        self.expect(fix, "likely", partial=1, blocking=1)
