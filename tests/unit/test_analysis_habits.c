/* What a project's past says of its marks. */
#include "sample.h"

#define TEXT(...) arena_printf(sample.arena, __VA_ARGS__)

static int next_number;

static void start_numbers(void)
{
    next_number = 10;
}

/* Lands `count` PRs like `pull`. The first `picked` of them go to each of `lines`. */
static void land_many(int count, int picked, SampleChange pull, const char *lines)
{
    g_auto(GStrv) names = g_strsplit(lines, " ", -1);

    for (int i = 0; i < count; i++) {
        pull.number = next_number++;
        pull.title = TEXT("Change part %d", pull.number);
        pull.patch = TEXT("src/part%d.c +part%d*4", pull.number, pull.number);
        sample_pull(pull, PULL_MERGED);
        for (char **name = names; i < picked && *name; name++)
            LAND(next_number++, TEXT("Backport of #%d", pull.number), .on = TEXT("%s", *name),
                 .patch = pull.patch);
    }
}

static void release_both(void)
{
    PUSH(97, "Release 1.4.1", .on = OLD);
    sample_tag("v1.4.1", OLD);
    PUSH(98, "Release 1.5.1", .on = LINE);
    sample_tag("v1.5.1", LINE);
}

/* Of five PRs like `marked`, `picked` went to `lines`. Six others went nowhere. */
static void have_a_past(SampleChange marked, int picked, const char *lines)
{
    start_numbers();
    land_many(5, picked, marked, lines);
    land_many(6, 0, (SampleChange){0}, "");
    release_both();
}

static const char *describe_habits(void)
{
    const char *words = "";

    sample_poll();
    FOR_EACH (const Habit, habit, sample.results->habits)
        words = TEXT("%s%s %s: %s, %d of %d;", words, habit_noun(habit), habit->mark,
                     HABIT_REACH_NAMES[habit->asks_for], habit->backported, habit->marked);
    return words;
}

TEST(a_label_asks_for_the_newest_line_if_four_in_five_went_there)
{
    have_a_past((SampleChange){.label = "Target: Patch"}, 4, LINE);
    LAND(90, "Keep the focus", .label = "target: patch");
    assert_string_equal(describe_habits(), "label target: patch: newest, 4 of 5;");
    assert_state(90, LINE, "missing");
    assert_state(90, OLD, "none");
    assert_wanted_by(90, LINE, "label");
    assert_contains(sample_row(90, LINE)->wanted_because, "4 of 5");
    assert_state(18, LINE, "missing");
}

TEST(but_not_if_three_did)
{
    have_a_past((SampleChange){.label = "ship-it"}, 3, LINE);
    assert_string_equal(describe_habits(), "");
}

TEST(nor_if_only_four_had_their_chance)
{
    start_numbers();
    land_many(4, 4, (SampleChange){.label = "ship-it"}, LINE);
    land_many(6, 0, (SampleChange){0}, "");
    release_both();
    land_many(3, 3, (SampleChange){.label = "ship-it"}, LINE);
    assert_string_equal(describe_habits(), "");
}

TEST(nor_if_most_others_went_too)
{
    start_numbers();
    land_many(5, 5, (SampleChange){.label = "reviewed"}, LINE);
    land_many(6, 3, (SampleChange){0}, LINE);
    release_both();
    assert_string_equal(describe_habits(), "");
}

TEST(a_backlog_unteaches_nothing)
{
    have_a_past((SampleChange){.label = "ship-it"}, 5, LINE);
    land_many(9, 0, (SampleChange){.label = "ship-it"}, "");
    assert_state(next_number - 1, LINE, "missing");
}

TEST(what_a_habit_asked_for_stands_once_it_is_unlearned)
{
    have_a_past((SampleChange){.label = "ship-it"}, 5, LINE);
    land_many(2, 0, (SampleChange){.label = "ship-it"}, "");

    const int forgotten = next_number - 1;
    assert_state(forgotten, LINE, "missing");
    PUSH(96, "Release 1.5.2", .on = LINE);
    sample_tag("v1.5.2", LINE);
    LAND(90, "Fix the menu", .label = "ship-it");
    assert_string_equal(describe_habits(), "");
    assert_state(forgotten, LINE, "missing");
    assert_state(90, LINE, "candidate");
}

TEST(every_line_leaves_out_one_that_never_took_any)
{
    sample_branch("1.3.x", "main");
    PUSH(96, "Mend the oldest line", .on = "1.3.x");
    have_a_past((SampleChange){.label = "ship-it"}, 5, LINE " " OLD);
    LAND(90, "Fix the joiner", .label = "ship-it");
    assert_state(90, OLD, "missing");
    assert_state(90, "1.3.x", "none");
}

TEST(a_version_is_a_variable)
{
    have_a_past((SampleChange){.label = "branch: 1.4"}, 5, OLD);
    LAND(90, "Fix the ordinals", .label = "branch: 1.5");
    LAND(91, "Fix the list", .label = "branch: 1.9");
    assert_string_equal(describe_habits(), "label branch: *: named, 5 of 5;");
    assert_state(90, LINE, "missing");
    assert_state(90, OLD, "none");
    assert_state(91, LINE, "none");
}

TEST(a_plain_request_may_mean_every_line)
{
    have_a_past((SampleChange){.label = "must-backport"}, 5, LINE " " OLD);
    LAND(90, "Fix the joiner", .label = "must-backport");
    assert_string_equal(describe_habits(), "label must-backport: all, 5 of 5;");
    assert_state(90, OLD, "missing");
}

TEST(what_its_words_ask_is_no_habit)
{
    have_a_past((SampleChange){.label = "must-backport", .milestone = "1.5.1"}, 5, LINE);
    assert_string_equal(describe_habits(), "");
}

TEST(nor_is_a_label_for_what_is_done)
{
    have_a_past((SampleChange){.label = "backported"}, 5, LINE);
    assert_string_equal(describe_habits(), "");
}

TEST(milestones_and_ticked_boxes_are_marks)
{
    have_a_past((SampleChange){.milestone = "Next patch", .body = "- [x] Bug fix\n- [ ] Feature"},
                5, LINE);
    LAND(90, "Fix the menu", .milestone = "Next patch");
    LAND(91, "Fix the bar", .body = "- [X] bug fix");
    LAND(92, "Add icons", .body = "- [ ] Bug fix\n- [x] Feature");
    assert_wanted_by(90, LINE, "milestone");
    assert_wanted_by(91, LINE, "text");
    assert_state(92, LINE, "none");
}

TEST(a_learned_label_is_no_longer_unclear)
{
    have_a_past((SampleChange){.label = "Backport to Widget RC"}, 5, LINE);
    LAND(90, "Fix the toolbar", .label = "Backport to Widget RC");
    assert_state(90, LINE, "missing");
    assert_null(sample.results->loose_requests);
}

TEST(a_label_that_was_taken_off_teaches_nothing)
{
    have_a_past((SampleChange){.label = "ship-it"}, 5, LINE);
    ((MarkFact *)array_at(sample.snapshot.marks, 0))->removed_at = sample.snapshot.now;
    assert_string_equal(describe_habits(), "");
}

TEST(a_refusal_or_the_config_overrules_a_habit)
{
    have_a_past((SampleChange){.label = "ship-it"}, 5, LINE);
    LAND(90, "Fix the menu", .label = "ship-it");
    sample_label(90, "no-backport");
    assert_state(90, LINE, "none");
    sample.policy->conventions = false;
    assert_string_equal(describe_habits(), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SAMPLE_TEST(a_label_asks_for_the_newest_line_if_four_in_five_went_there),
        SAMPLE_TEST(but_not_if_three_did),
        SAMPLE_TEST(nor_if_only_four_had_their_chance),
        SAMPLE_TEST(nor_if_most_others_went_too),
        SAMPLE_TEST(a_backlog_unteaches_nothing),
        SAMPLE_TEST(what_a_habit_asked_for_stands_once_it_is_unlearned),
        SAMPLE_TEST(every_line_leaves_out_one_that_never_took_any),
        SAMPLE_TEST(a_version_is_a_variable),
        SAMPLE_TEST(a_plain_request_may_mean_every_line),
        SAMPLE_TEST(what_its_words_ask_is_no_habit),
        SAMPLE_TEST(nor_is_a_label_for_what_is_done),
        SAMPLE_TEST(milestones_and_ticked_boxes_are_marks),
        SAMPLE_TEST(a_learned_label_is_no_longer_unclear),
        SAMPLE_TEST(a_label_that_was_taken_off_teaches_nothing),
        SAMPLE_TEST(a_refusal_or_the_config_overrules_a_habit),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
