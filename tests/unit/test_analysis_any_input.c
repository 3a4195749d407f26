/* Changes that name, copy and revert each other with no regard for sense. */
#include "sample.h"

enum {
    N_SAMPLES = 300,
    FIRST = 10,
    N_CHANGES = 14,
};

static const char *const BRANCHES[] = {"main", "main", OLD, LINE};
static const char *const TITLES[] = {"Stop the leak",        "Revert \"Stop the leak\"",
                                     "Release 1.5.1",        "Reland \"Stop the leak\"",
                                     "Merge branch '1.4.x'", ""};
static const char *const PATCHES[] = {FIX,
                                      FIX,
                                      UNFIX,
                                      FIX " +<<<",
                                      FIX "; ...",
                                      "",
                                      "fails",
                                      "src/pool.c blob=a",
                                      "lib/pool.c from=src/pool.c +leak*4"};
static const char *const WORDS_FOR_NUMBERS[] = {"Backport of", "Partial backport of", "Reverts",
                                                "Forward-port of", "Fixes a regression from"};
static const char *const WORDS_FOR_HASHES[] = {"This reverts commit", "Backport of",
                                               "Fixes:", "cherry picked from commit"};

static GRand *dice;
#define ROLL(count) g_rand_int_range(dice, 0, count)
#define ANY(list) (list)[ROLL(G_N_ELEMENTS(list))]

static const char *invent_sentence(void)
{
    const int other = FIRST + ROLL(N_CHANGES);

    return ROLL(2) ? arena_printf(sample.arena, "%s #%d.", ANY(WORDS_FOR_NUMBERS), other)
                   : arena_printf(sample.arena, "%s %s", ANY(WORDS_FOR_HASHES), sample_hash(other));
}

static void invent_change(int number)
{
    SampleChange change = {.number = number, .title = ANY(TITLES), .on = ANY(BRANCHES)};

    change.patch = ANY(PATCHES);
    change.body = arena_printf(sample.arena, "%s\n\n%s", invent_sentence(), invent_sentence());
    change.head = ROLL(5) ? NULL : ANY(BRANCHES);
    change.label = ROLL(2) ? "backport " LINE : NULL;
    change.by = change.head ? BY_MERGE : (MergeMethod)ROLL(3);
    if (ROLL(3) == 0) {
        sample_push(change);
        return;
    }
    sample_pull(change, ROLL(3) ? PULL_MERGED : (PullState)ROLL(PULL_STATE_COUNT));
    if (ROLL(6) == 0)
        sample_decide((DecisionKind)ROLL(DECISION_KIND_COUNT), number, ANY(BRANCHES),
                      arena_printf(sample.arena, "%d", FIRST + ROLL(N_CHANGES)));
    if (ROLL(10) == 0)
        sample_branch(ANY(BRANCHES), ROLL(2) ? HASH(99) : ANY(BRANCHES));
}

static char *describe_rows(void)
{
    GString *text = g_string_new(NULL);

    sample_poll();
    FOR_EACH (const VerdictResult, row, sample.results->verdicts)
        g_string_append_printf(text, "%s %s %s %d\n", change_key_format(row->change).text,
                               row->branch, STATE_NAMES[row->state], row->blocking);
    return g_string_free(text, FALSE);
}

TEST(the_analysis_ends_and_a_second_one_changes_nothing)
{
    guint n_links = 0;

    for (guint32 seed = 0; seed < N_SAMPLES; seed++) {
        sample_end(NULL);
        sample_start(NULL);
        dice = arena_own(sample.arena, g_rand_new_with_seed(seed), (GDestroyNotify)g_rand_free);
        for (int number = FIRST; number < FIRST + N_CHANGES; number++)
            invent_change(number);

        g_autofree char *first = describe_rows(), *second = describe_rows();
        if (!g_str_equal(first, second))
            fail_msg("with the seed %u:\n%sand then:\n%s", seed, first, second);
        FOR_EACH (const LinkResult, link, sample.results->links)
            assert_in_range(link->rule, 0, RULE_COUNT - 1);
        n_links += array_length(sample.results->links);
    }
    assert_true(n_links > N_SAMPLES);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SAMPLE_TEST(the_analysis_ends_and_a_second_one_changes_nothing),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
