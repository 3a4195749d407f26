#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>
#include <math.h>

#include "model/fingerprint.h"
#include "rank/features.h"
#include "rank/model.h"
#include "rank/origins.h"

#define NEW BRANCH_BIT(0)
#define OLD BRANCH_BIT(1)

static Past *two_branches(Timestamp last_backport_at)
{
    Past *past = past_new();
    const PastBranch branches[] = {{g_strdup("1.5.x"), last_backport_at}, {g_strdup("1.4.x"), 0}};

    g_array_append_vals(past->branches, branches, G_N_ELEMENTS(branches));
    return past;
}

static void land(Past *past, PastChange change)
{
    change.is_on_default_branch = true;
    g_array_append_val(past->changes, change);
}

static void test_only_what_a_working_branch_passed_over_is_an_example(G_GNUC_UNUSED void **state)
{
    g_autoptr(Past) past = two_branches(15 * DAY);

    land(past, (PastChange){.merged_at = 1 * DAY, .inherited_by = NEW});
    land(past, (PastChange){.merged_at = 2 * DAY});
    land(past, (PastChange){.merged_at = 3 * DAY, .is_asked_for = true});
    land(past,
         (PastChange){.merged_at = 10 * DAY, .backported_at = 15 * DAY, .backported_to = NEW});
    land(past, (PastChange){.merged_at = 11 * DAY});

    g_autoptr(GArray) examples = examples_choose(past);
    assert_int_equal(examples->len, 2);
    assert_int_equal(g_array_index(examples, Example, 0).change, 1);
    assert_false(g_array_index(examples, Example, 0).was_backported);
    assert_int_equal(g_array_index(examples, Example, 1).change, 3);
    assert_true(g_array_index(examples, Example, 1).was_backported);
}

static bool has_feature(const char *title, const char *body, const char *name)
{
    g_autoptr(Features) features = features_new();

    features_add_text(features, &(Description){.title = (char *)title, .body = (char *)body});

    const GArray *list = features_finish(features);
    for (guint i = 0; i < list->len; i++)
        if (g_str_equal(g_array_index(list, Feature, i).name, name))
            return true;
    return false;
}

static void test_a_template_and_a_request_are_not_the_authors_words(G_GNUC_UNUSED void **state)
{
    assert_true(has_feature("Tidy", "It fixes a regression.", "trait:regression"));
    assert_true(has_feature("Tidy", "Why\r\n- [x] Fixes a regression\r\n", "trait:regression"));
    assert_false(has_feature("Tidy", "Why\r\n- [ ] Fixes a regression\r\n", "trait:regression"));
    assert_false(has_feature("Tidy", "<!-- Is it\na regression? -->", "trait:regression"));
    assert_false(has_feature("Add a regression test", NULL, "trait:regression"));
    assert_false(has_feature("Tidy", "Why\nPlease backport, urgently", "body:urgently"));
    assert_false(has_feature("[Backport me] Tidy", NULL, "title:backport"));
}

static void test_with_no_example_the_model_is_the_prior(G_GNUC_UNUSED void **state)
{
    g_autoptr(TrainingSet) set = training_set_new();
    g_autoptr(Model) model = training_set_fit(set, NULL);

    for (Trait trait = 0; trait < TRAIT_COUNT; trait++) {
        g_autofree char *name = feature_name_of_trait(trait);

        assert_true(fabs(model_weight(model, name).weight - log(BELIEFS[trait].odds)) < 0.2);
    }
}

static void test_a_backtest_needs_three_of_each_outcome(G_GNUC_UNUSED void **state)
{
    static const Prediction PREDICTIONS[] = {{0.1, false}, {0.4, true},  {0.9, true},
                                             {0.5, false}, {0.3, false}, {0.2, true}};
    g_autoptr(GArray) predictions = g_array_new(FALSE, FALSE, sizeof(Prediction));

    g_array_append_vals(predictions, PREDICTIONS, G_N_ELEMENTS(PREDICTIONS) - 1);
    assert_int_equal(backtest_measure(predictions).examples, 0);
    g_array_append_val(predictions, PREDICTIONS[G_N_ELEMENTS(PREDICTIONS) - 1]);

    const Backtest test = backtest_measure(predictions);
    assert_int_equal(test.top, 3);
    assert_int_equal(test.top_backported, 2);
    assert_true(fabs(test.average_precision - (1 + 2.0 / 3 + 3.0 / 5) / 3) < 1e-9);
}

#define REMOVED(line) ((LineHash)(line) << 32)
#define ADDED(line) (REMOVED(line) | LINE_ADDED)
#define FILE_OF(name, ...)                                                                         \
    {                                                                                              \
        .path = (name), .lines = (LineHash[]){__VA_ARGS__},                                        \
        .n_lines = sizeof((LineHash[]){__VA_ARGS__}) / sizeof(LineHash)                            \
    }

static void test_a_change_mends_what_wrote_the_lines_that_it_removes(G_GNUC_UNUSED void **state)
{
    const PatchedFile files[] = {
        FILE_OF("a.c", ADDED(1), ADDED(2)),
        FILE_OF("a.c", REMOVED(1), ADDED(1)),
        FILE_OF("a.c", REMOVED(1), REMOVED(2)),
        FILE_OF("b.c", REMOVED(1), REMOVED(2)),
    };
    g_autoptr(Past) past = two_branches(0);
    Origin found[G_N_ELEMENTS(files)];

    land(past, (PastChange){.merged_at = 1, .backported_at = 2, .backported_to = NEW});
    for (Timestamp at = 3; past->changes->len < G_N_ELEMENTS(files); at++)
        land(past, (PastChange){.merged_at = at});

    g_autoptr(Origins) origins = origins_new(past);
    for (guint i = 0; i < G_N_ELEMENTS(files); i++)
        origins_watch_file(origins, &files[i]);
    for (guint i = 0; i < G_N_ELEMENTS(files); i++) {
        origins_read_file(origins, i, &files[i]);
        found[i] = origins_finish_change(origins, i);
    }
    assert_false(found[1].mends_backport); /* it only moved a line */
    assert_true(found[2].mends_backport);
    assert_int_equal(found[2].lacking, OLD);
    assert_false(found[3].mends_backport); /* the same lines, in another file */
    assert_int_equal(found[3].lacking, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_only_what_a_working_branch_passed_over_is_an_example),
        cmocka_unit_test(test_a_template_and_a_request_are_not_the_authors_words),
        cmocka_unit_test(test_with_no_example_the_model_is_the_prior),
        cmocka_unit_test(test_a_backtest_needs_three_of_each_outcome),
        cmocka_unit_test(test_a_change_mends_what_wrote_the_lines_that_it_removes),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
