"""The less usual ways to ask and to land, and what the gate says that it rests on."""
import json

from e2e.publishing import NEW, OLD, Publishing
from standin import Change


class Labels(Publishing):
    def test_an_unclear_label_is_offered_and_the_gate_says_why(self):
        fix = self.repo.land("Fix the toolbar", labels=["Backport to Widget RC"])
        topic = self.repo.land("Mend the bot", labels=["area/backport"])
        self.publish("status")
        self.assertEqual(self.states(), {(fix.number, NEW): "candidate"}, topic)
        self.assertIn("label Backport to Widget RC, which is not understood",
                      self.backportd("check", NEW).stdout)
        self.assertIn("a request is unclear", self.description(NEW))
        self.assertEqual(self.description(OLD), "Nothing blocks a release")

    def description(self, branch):
        return [each.description for each in self.repo.statuses
                if each.context == f"backportd/{branch}"][-1]

    def test_one_that_speaks_of_backports_lets_version_labels_ask(self):
        fix = self.repo.land("Fix the legend", labels=["backport:version", "v2.0.0", "v1.4.2"])
        self.sync()
        self.assertEqual(self.states(), {(fix.number, OLD): "missing"})

    def test_the_default_branch_can_be_asked_for(self):
        own = self.repo.land("Fix the guide", base=NEW, labels=["cherrypick/main"])
        other = self.repo.land("Fix the index", base=NEW)
        self.say(other, "/forward-port main")
        third = self.repo.land("Fix the list", base=NEW, labels=["needs-forward-port/main"])
        picked = self.repo.backport(self.miss(), NEW).label("cherrypick/main")
        self.sync()
        self.assertEqual([self.state(each, "main") for each in (own, other, third, picked)],
                         ["missing", "missing", "missing", None])

    def test_a_branch_that_is_named_for_the_repository_is_tracked(self):
        for name in "widgets-2.1.x", "gadgets-2.1.x", "widgets-faster":
            self.repo.branch(name)
        self.sync()
        self.assertCountEqual(self.query("SELECT name FROM branches"),
                              [(OLD,), (NEW,), ("widgets-2.1.x",)])

    def test_a_fresh_database_finds_the_label_of_an_abandoned_backport(self):
        fix, dropped, done = (self.miss(f"Fix part {part}") for part in range(3))
        dropped.unlabel(f"backport {NEW}")
        self.github.clock.advance(days=1)
        attempts = [self.repo.open_backport(each, NEW) for each in (fix, dropped, done)]
        for each in fix, done:
            each.unlabel(f"backport {NEW}")
        attempts[0].close(), attempts[1].close(), attempts[2].merge()
        self.sync()
        self.assertEqual([self.state(each, NEW) for each in (fix, dropped)], ["missing", None])
        self.assertEqual(len(self.github.seen("/events$")), 2)
        self.sync()
        self.assertEqual(self.github.charged, 0)

    def test_a_habit_is_shown_and_a_thin_basis_is_not_called_ready(self):
        for part in range(12):
            pull = self.repo.land(f"Change part {part}", labels=["ship-it"] * (part % 2))
            if part % 2:
                self.repo.backport(pull, NEW)
        self.publish("status")
        self.assertIn(f"Nothing blocks {NEW}. That shows little: 0 of its last 6 backports",
                      self.backportd("check", NEW).stdout)
        self.assertIn("few of this branch's backports had a request", self.description(NEW))

        self.repo.tag("v1.5.1", NEW)
        self.sync()
        self.assertIn('the label "ship-it" asks for the newest line',
                      self.backportd("status").stdout)
        self.assertEqual(self.listing("status")[0]["habits"], [
            {"kind": "label", "mark": "ship-it", "asks_for": "newest", "marked": 6,
             "backported": 6}])
        self.assertEqual(self.listing("check", NEW)["basis"], {"backports": 6, "requested": 6})
        self.assertIn(f"{NEW} is ready.", self.backportd("check", NEW).stdout)

    def test_the_tracking_issue_and_the_page_give_the_basis(self):
        self.repo.backport(self.repo.land("Fix the index"), NEW)
        fix = self.miss()
        self.publish("issue")
        self.say(fix, f"/backportd waive {NEW} No")
        self.sync()
        basis = "its one backport had no request"
        self.assertIn("has no blocker, which shows little", self.issues()[0].body)
        self.assertIn(basis, self.issues()[0].body)
        self.assertIn(json.dumps(basis), self.backportd("report").stdout)


class Issues(Publishing):
    def setUp(self):
        super().setUp()
        self.bug = self.repo.open_issue("The dialer hangs")
        self.fix = self.repo.land("Wake the dialer", body=f"Fixes #{self.bug.number}")

    def assert_asked(self, state):
        self.sync()
        self.assertEqual(self.states(), {(self.fix.number, NEW): state} if state else {})

    def test_one_about_a_backport_asks_for_the_fix_of_the_issue_that_it_names(self):
        child = self.repo.open_issue("The dialer hangs [1.5 backport]", milestone="1.5.4",
                                     body=f"For #{self.bug.number}.")
        self.assert_asked("missing")
        self.assert_row(self.fix, NEW, wanted_by="issue")
        child.edit(closed_at=self.github.clock.now, state_reason="not_planned")
        self.assert_asked("withdrawn")

    def test_any_other_only_offers_what_it_names(self):
        self.repo.open_issue("Slow start", milestone="1.5.4", body=f"Since {self.fix.sha[:10]}.")
        self.assert_asked("candidate")

    def test_and_nothing_once_it_has_a_fix_of_its_own(self):
        slow = self.repo.open_issue("Slow start", milestone="1.5.4", body=f"See #{self.fix.number}")
        self.fix = self.repo.land("Start sooner", body=f"Closes #{slow.number}")
        self.assert_asked("missing")

    def test_a_command_names_the_fix_and_the_milestone_its_line(self):
        request = self.repo.open_issue("For the next release", milestone="1.5.4")
        self.say(request, f"/cherry-pick {self.fix.sha}", author="stranger", association="NONE")
        self.assert_asked(None)
        self.say(request, f"/cherry-pick {self.fix.commits[-1].sha}")
        self.assert_asked("missing")
        request.edit(closed_at=self.github.clock.now, state_reason="not_planned")
        self.assert_asked("withdrawn")

    def test_it_asks_for_all_that_it_lists_and_only_offers_what_it_mentions(self):
        listed = [self.repo.land(f"Fix part {part}") for part in range(35)]
        items = "".join(f"- #{each.number}\n" for each in listed)
        self.repo.open_issue("Backports for 1.5.4", milestone="1.5.4",
                             body=f"Backport these:\n{items}\nSee also #{self.fix.number}.")
        self.sync()
        self.assertEqual(self.states(), {(each.number, NEW): "missing" for each in listed}
                         | {(self.fix.number, NEW): "candidate"})

    def test_one_about_the_bot_is_no_request(self):
        self.repo.open_issue(f"Backport bot crashed on #{self.fix.number}", milestone="1.5.4")
        self.assert_asked("candidate")

    def test_a_second_fix_on_the_line_is_still_its_own(self):
        self.configure(repo={"forward": True})
        own = self.repo.land("Mend the rest", base=NEW, body=f"Closes #{self.bug.number}")
        self.sync()
        self.assertEqual(self.state(own, "main"), "missing")

    def test_a_command_on_the_closed_issue_names_the_line(self):
        self.say(self.bug, f"/backport to {NEW}")
        self.assert_asked("missing")

    def test_a_branchs_name_alone_may_only_say_what_is_affected(self):
        self.bug.edit(labels=[NEW])
        self.assert_asked("candidate")

    def test_a_change_on_the_line_that_closes_the_same_issue_is_likely(self):
        self.bug.edit(labels=[f"backport {NEW}"])
        self.repo.land("Mend the old one", base=NEW, body=f"Closes #{self.bug.number}")
        self.sync()
        self.assert_row(self.fix, NEW, state="likely", evidence="issue")


class Landings(Publishing):
    def test_a_closed_pr_has_landed_if_a_pushed_commit_names_it_as_its_own(self):
        pulls = [self.repo.open(f"Fix part {part}", labels=[f"backport {NEW}"])
                 for part in range(4)]
        for pull, message in zip(pulls, ("Reworded\n\n(Merged from {url})",
                                         "Fix part 1\n\nReviewed in {url}",
                                         "lib: mend it\n\nCloses {url}",
                                         "Do it another way\n\nSee {url}")):
            self.repo.push("main", message.format(url=pull.url), pull.files)
            pull.close()
        self.sync()
        self.assertEqual([self.state(pull, NEW) for pull in pulls], ["missing"] * 3 + [None])

    def test_a_feature_branch_that_is_squashed_by_a_push_lands_its_pr(self):
        self.repo.branch("feature")
        fix = self.repo.land("Fix the parser", base="feature", labels=[f"backport {NEW}"])
        self.repo.push("main", f"Fix the parser (#{fix.number})", fix.files)
        self.sync()
        self.assertEqual(self.state(fix, NEW), "missing")


class Stacks(Publishing):
    def setUp(self):
        super().setUp()
        self.repo.branch("lower"), self.repo.branch("upper")
        self.fix = self.repo.land("Fix the parser", base="upper", labels=[f"backport {NEW}"])
        other = self.repo.land("Add a menu", base="upper")
        self.work = [Change("Fix the parser", self.fix.files), Change("Add a menu", other.files)]
        self.repo.land("The upper part", base="lower", head="upper", commits=self.work)

    def land_the_stack(self):
        return self.repo.land("Rework the editor", head="lower", commits=self.work)

    def test_a_pr_is_wanted_once_its_stack_reaches_the_default_branch(self):
        earlier = self.miss()
        self.sync()
        self.assertIsNone(self.state(self.fix, NEW))
        self.land_the_stack()
        self.sync()
        self.assertEqual([(row["pr"], bool(row["cherry_pick"])) for row in self.listing("missing")],
                         [(earlier.number, True), (self.fix.number, False)])
        self.repo.backport(self.fix, NEW)
        self.sync()
        self.assertEqual(self.state(self.fix, NEW), "done")

    def test_a_backport_of_the_whole_carries_it(self):
        self.repo.backport(self.land_the_stack(), NEW)
        self.sync()
        self.assertEqual(self.state(self.fix, NEW), "done")

    def test_a_revert_of_the_whole_takes_it_out(self):
        revert = self.repo.revert(self.land_the_stack())
        self.sync()
        self.assertEqual(self.state(self.fix, NEW), "withdrawn")
        self.repo.backport(self.fix, NEW)
        self.sync()
        self.assertEqual(self.state(revert, NEW), "missing")
