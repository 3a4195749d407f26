"""What people ask for: by label, milestone and comment, or in the config."""
from e2e.lines import NEW, OLD, TwoLines
from standin import edit, rename
from standin.clock import iso


class Labels(TwoLines):
    def test_a_label_asks_for_the_branch_that_it_names(self):
        fix = self.repo.land("Fix the overflow", labels=["bug", "Needs backport to 1.4"])
        log = self.sync_later(days=2)
        self.assert_states((fix, OLD, "missing"))
        self.assert_row(fix, OLD, wanted_by="label", wanted_at=iso(fix.merged_at), blocking=1)
        self.assertIn("label Needs backport to 1.4", log)
        self.assertIn("label Needs backport to 1.4", self.backportd("show", fix.number).stdout)

    def test_done_not_needed_and_look_alikes_ask_for_nothing(self):
        for label in "backport-done/1.4", "no-backport", "backported", "area/backport", "v1.4.3":
            self.repo.land(f"Change for {label}", labels=[label])
        self.sync()
        self.assert_states()

    def test_only_what_merged_into_the_default_branch_is_wanted(self):
        labels = [f"backport {OLD}"]
        self.repo.branch("feature")
        self.repo.open("Still in review", labels=labels)
        self.repo.open("Turned down", labels=labels).close()
        self.repo.land("On a side branch", base="feature", labels=labels)
        own = self.repo.land("On the newer line", base=NEW, labels=labels)
        self.sync()
        self.assert_states((own, OLD, "candidate"), (own, "main", "candidate"))

    def test_listed_labels_replace_the_conventions_on_their_branch_alone(self):
        self.configure_branch(labels=["to-be-*"])
        listed = self.repo.land("Fix the overflow", labels=["To-Be-Backported"])
        usual = self.repo.land("Fix the leak", labels=[f"backport {OLD}", f"backport {NEW}"])
        self.sync()
        self.assert_states((listed, OLD, "missing"), (usual, NEW, "missing"))

    def test_a_patterns_label_means_the_highest_line(self):
        self.configure(repo={"branches": [{"name": "1.*", "labels": ["hotfix"]}]})
        fix = self.repo.land("Fix the overflow", labels=["hotfix"])
        self.sync()
        self.assert_states((fix, NEW, "missing"))

    def test_an_empty_list_is_none(self):
        self.configure_branch(labels=[], milestones=[])
        labelled = self.land_wanted(branch=OLD)
        planned = self.repo.land("Fix the leak", milestone="1.4.2")
        self.sync()
        self.assert_states((labelled, OLD, "missing"), (planned, OLD, "missing"))

    def test_conventions_can_be_switched_off(self):
        self.configure(repo={"conventions": False,
                             "branches": [{"name": OLD, "labels": ["ship"]}, {"name": NEW}]})
        listed = self.repo.land("Fix the overflow", labels=["ship"])
        usual = self.repo.land("Fix the leak", labels=[f"backport {NEW}"], milestone="1.10.2")
        usual.comment(f"/backport to {NEW}")
        self.sync()
        self.assert_states((listed, OLD, "missing"))

    def test_a_request_waits_for_its_branch(self):
        base = self.repo.push("main", "Start on 1.11")
        fix = self.land_wanted(branch="1.11.x")
        self.sync()
        self.assert_states()
        self.assertIn("1.11.x", self.backportd("status").stdout)
        self.repo.branch("1.11.x", at=base)
        self.sync()
        self.assert_states((fix, "1.11.x", "missing"))


class Milestones(TwoLines):
    def test_a_patch_release_asks_for_its_line(self):
        fix = self.repo.land("Fix the overflow", milestone="widgets 2.0.0 & 1.4.7")
        self.repo.land("Add a feature", milestone="21.4.7")
        self.assertIn("milestone widgets 2.0.0 & 1.4.7", self.sync_later(days=2))
        self.assert_states((fix, OLD, "missing"))
        self.assert_row(fix, OLD, wanted_by="milestone")

    def test_listed_milestones_replace_the_conventions(self):
        self.configure_branch(milestones=["lts *"])
        listed = self.repo.land("Fix the overflow", milestone="LTS March")
        self.repo.land("Fix the leak", milestone="1.4.7")
        self.sync()
        self.assert_states((listed, OLD, "missing"))


class Comments(TwoLines):
    def test_a_command_asks_from_its_own_time(self):
        fix = self.repo.land("Fix the overflow")
        self.sync_later(days=5)
        command = fix.comment(f"Good catch.\r\n\r\n/cherry-pick {OLD}")
        self.sync_later(hours=23)
        self.assert_row(fix, OLD, state="missing", wanted_by="comment",
                        wanted_at=iso(command.created_at))
        self.assert_alerts()
        self.assertIn("comment", self.sync_later(hours=2))
        self.assert_alerts(("missing", fix, OLD))

    def test_a_command_before_the_merge_counts(self):
        fix = self.repo.open("Fix the overflow")
        fix.comment(f"/backport to {OLD}")
        self.sync_later(days=3)
        self.assert_states()
        fix.merge()
        self.sync()
        self.assert_states((fix, OLD, "missing"))
        self.assert_alerts()

    def test_strangers_quotes_code_and_issues_ask_nothing(self):
        fix = self.repo.land("Fix the overflow")
        fix.comment(f"/backport to {OLD}", association="CONTRIBUTOR")
        fix.comment(f"> /backport to {OLD}\n\nNo.")
        fix.comment(f"Type this:\n```\n/backport to {OLD}\n```")
        self.repo.comment(self.repo.issue(), f"/backport to {OLD}")
        self.sync()
        self.assert_states()

    def test_an_edit_moves_the_request(self):
        fix = self.repo.land("Fix the overflow")
        command = fix.comment(f"/backport to {OLD}")
        self.sync()
        command.edit(f"/backport to {NEW}")
        self.sync()
        self.assert_states((fix, OLD, "withdrawn"), (fix, NEW, "missing"))
        command.edit("Never mind.")
        self.sync()
        self.assert_states((fix, OLD, "withdrawn"), (fix, NEW, "withdrawn"))


class Rules(TwoLines):
    def test_everything_is_wanted_unless_skipped(self):
        self.configure_branch(everything=True, skip_labels=["semver-*"])
        plain = self.repo.land("Fix the overflow")
        major = self.repo.land("Drop the old API", labels=["Semver-Major"])
        self.sync_later(days=2)
        self.assertEqual(
            self.query("SELECT title, pr, branch, state, wanted_by FROM backports ORDER BY 2, 1"),
            [("Start on 1.10", None, OLD, "missing", "everything"),
             ("Start the project", None, OLD, "inherited", "everything"),
             (plain.title, plain.number, OLD, "missing", "everything"),
             (major.title, major.number, OLD, "waived", "everything")])
        self.assertEqual(self.open_alerts(),
                         [("missing", None, OLD), ("missing", plain.number, OLD)])

    def test_a_path_makes_only_a_candidate(self):
        self.configure_branch(paths=["core/*"])
        inside = self.repo.land("Fix the overflow", files=[edit("core/io/a.c", add=["n++;"])])
        moved = self.repo.land("Move the reader", files=[rename("core/b.c", "extra/b.c")])
        self.repo.land("Fix a typo", files=[edit("docs/core/a.md", add=["Words."])])
        self.sync_later(days=2)
        self.assert_states((inside, OLD, "candidate"), (moved, OLD, "candidate"))
        self.assert_row(inside, OLD, wanted_by="path", blocking=0)
        self.assert_alerts()
        self.backportd("check", OLD)
        self.backportd("check", OLD, "--strict", status=1)

    def test_wanted_by_is_the_first_that_asks(self):
        self.configure_branch(everything=True, paths=["*"])
        fix = self.repo.land("Fix the overflow", labels=[f"backport {OLD}"], milestone="1.4.2")
        command = fix.comment(f"/backport to {OLD}")
        for wanted_by, take_away in (("label", lambda: fix.unlabel(f"backport {OLD}")),
                                     ("milestone", lambda: fix.edit(milestone=None)),
                                     ("comment", lambda: command.edit("No backport."))):
            self.sync()
            self.assert_row(fix, OLD, state="missing", wanted_by=wanted_by)
            take_away()
        self.sync()
        self.assert_row(fix, OLD, state="missing", wanted_by="everything")

    def test_rules_that_are_added_later_reach_old_prs(self):
        self.configure(repo={"conventions": False})
        touched = self.repo.land("Fix the overflow", files=[edit("core/a.c", add=["n++;"])])
        asked = self.repo.land("Fix the leak")
        asked.comment(f"/backport to {NEW}")
        self.sync_later(days=3)
        self.assert_states()
        self.configure_branch(paths=["core/*"])
        self.sync()
        self.assert_states((touched, OLD, "candidate"), (asked, NEW, "missing"))

    def test_an_earlier_since_reads_further_back(self):
        old = self.land_wanted()
        self.github.clock.advance(days=60)
        self.configure(repo={"since": "2025-04-01"})
        self.sync()
        self.assert_states()
        self.configure()
        self.sync()
        self.assert_states((old, NEW, "missing"))

    def test_a_later_since_wants_no_more_what_is_older(self):
        self.land_wanted()
        self.sync_later(days=60)
        self.configure(repo={"since": "2025-04-01"})
        self.sync()
        self.assert_alerts()
        self.backportd("check", NEW)

    def test_since_bounds_what_is_wanted(self):
        self.land_wanted("Fix the old overflow")
        self.github.clock.advance(days=30)
        self.configure(repo={"since": iso(self.github.clock.now)[:10]})
        recent = self.land_wanted("Fix the leak")
        self.sync()
        self.assert_states((recent, NEW, "missing"))

    def test_a_changed_config_needs_no_download(self):
        fix = self.repo.land("Fix the overflow", labels=[f"backport {OLD}", "risky"])
        self.sync()
        self.sync()
        self.assert_states((fix, OLD, "missing"))
        for keys, state in (({"skip_labels": ["risky"]}, "waived"),
                            ({"labels": ["other"]}, "withdrawn"),
                            ({"labels": ["risky"]}, "missing")):
            self.configure_branch(**keys)
            self.sync()
            self.assert_states((fix, OLD, state))
            self.assertEqual([each.path for each in self.github.requests if each.status != 304], [])


class RequestsThatGoAway(TwoLines):
    def test_a_label_that_is_taken_off_and_put_back(self):
        fix = self.land_wanted()
        self.sync_later(days=2)
        fix.unlabel(f"backport {NEW}")
        self.sync()
        self.assert_row(fix, NEW, state="withdrawn", blocking=0)
        self.assertEqual(self.resolutions(), [("missing", "withdrawn")])
        fix.label(f"backport {NEW}")
        self.sync()
        self.assert_row(fix, NEW, state="missing", wanted_at=iso(fix.updated_at))
        self.assert_alerts()

    def test_a_milestone_that_moves(self):
        fix = self.repo.land("Fix the overflow", milestone="1.4.2")
        self.sync()
        fix.edit(milestone="1.10.1")
        self.sync()
        self.assert_states((fix, OLD, "withdrawn"), (fix, NEW, "missing"))

    def test_a_request_that_went_while_its_backport_was_open_stands(self):
        fix = self.land_wanted()
        self.sync()
        attempt = self.repo.open_backport(fix, NEW)
        fix.unlabel(f"backport {NEW}")
        self.sync()
        self.assert_row(fix, NEW, state="pending", wanted_by="label")
        attempt.close()
        self.sync()
        self.assert_row(fix, NEW, state="missing", wanted_by="label")

    def test_it_stands_though_no_poll_saw_the_backport_open(self):
        fix = self.land_wanted()
        self.sync()
        attempt = self.repo.open_backport(fix, NEW)
        fix.unlabel(f"backport {NEW}")
        attempt.close()
        self.sync()
        self.assert_row(fix, NEW, state="missing")

    def test_one_that_went_after_its_backport_was_closed_is_withdrawn(self):
        fix = self.land_wanted()
        self.repo.open_backport(fix, NEW).close()
        self.sync()
        fix.unlabel(f"backport {NEW}")
        self.sync()
        self.assert_row(fix, NEW, state="withdrawn")

    def test_a_deleted_label_is_noticed_within_reconcile_interval(self):
        self.configure(reconcile_interval="2h")
        fix = self.land_wanted()
        self.github.clock.advance(days=1)
        for number in range(120):
            self.repo.open(f"Idea {number}")
        self.sync_later(hours=1)
        self.repo.rename_label(f"backport {NEW}", None)
        self.sync_later(hours=2.1)
        self.assert_states((fix, NEW, "withdrawn"))

    def test_a_swap_for_in_progress_keeps_the_alert_open(self):
        fix = self.land_wanted()
        self.sync_later(days=2)
        fix.unlabel(f"backport {NEW}").label(f"needs-manual-bp/{NEW}")
        self.sync()
        self.assertEqual(self.resolutions(), [("missing", None)])

    def test_a_skip_label_that_is_taken_off_waives_no_more(self):
        self.configure_branch(skip_labels=["risky"])
        fix = self.land_wanted(branch=OLD).label("risky")
        self.sync()
        fix.unlabel("risky")
        self.sync()
        self.assert_states((fix, OLD, "missing"))
