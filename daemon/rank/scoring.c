#include "rank/scoring.h"

#include <math.h>

#include "rank/backtest.h"
#include "rank/examples.h"
#include "rank/reasons.h"
#include "rank/training.h"

enum {
    FOLDS = 4,
    BACKTEST_SHARE = 4 /* the newest 1 in so many examples are tested */
};

/* The models that have not seen every example. */
typedef struct {
    GArray *examples; /* of Example */
    /* A change that was passed over is an example of its own rejection, so example i is scored by
     * folds[i % FOLDS], which has not seen it. */
    Model *folds[FOLDS];
    Model *early; /* it has seen only the examples before `first_tested` */
    guint first_tested;
    GArray *predictions; /* of Prediction: by `early`, for the others */
} Holdout;

static void holdout_clear(Holdout *holdout)
{
    for (guint fold = 0; fold < FOLDS; fold++)
        model_free(holdout->folds[fold]);
    model_free(holdout->early);
    g_array_unref(holdout->examples);
    g_array_unref(holdout->predictions);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Holdout, holdout_clear)

static void score_clear(void *score)
{
    g_free(((Score *)score)->reasons);
}

void scoring_clear(Scoring *scoring)
{
    g_clear_pointer(&scoring->scores, g_array_unref);
    g_clear_pointer(&scoring->model, model_free);
}

static double weight_of_absence(const Model *model)
{
    g_autofree char *name = feature_name_of_trait(TRAIT_MENDS_WHAT_IS_ABSENT);

    return model_weight(model, name).weight;
}

/* Whether the newest branch that lacked the change also lacked what it mends. */
static bool mended_what_was_absent(const Past *past, guint change, Origin origin)
{
    for (guint i = 0; i < past->branches->len; i++)
        if (!(past_change(past, change)->inherited_by & BRANCH_BIT(i)))
            return origin.lacked & BRANCH_BIT(i);
    return false;
}

static double probability(double log_odds)
{
    return 1 / (1 + exp(-log_odds));
}

static void predict(Holdout *holdout, const Example *example, const GArray *features,
                    bool was_absent)
{
    const Prediction prediction = {model_log_odds(holdout->early, features) +
                                       was_absent * weight_of_absence(holdout->early),
                                   example->was_backported};

    g_array_append_val(holdout->predictions, prediction);
}

/* `holdout` is NULL unless the model is new. */
static bool score_changes(Scoring *scoring, FeatureReader *reader, const Past *past,
                          Holdout *holdout, GError **error)
{
    const guint n_examples = holdout ? holdout->examples->len : 0;

    scoring->scores = g_array_new(FALSE, FALSE, sizeof(Score));
    g_array_set_clear_func(scoring->scores, score_clear);
    for (guint i = 0, next = 0; i < past->changes->len; i++) {
        const Example *example =
            next < n_examples ? &g_array_index(holdout->examples, Example, next) : NULL;
        const Model *model = scoring->model;
        g_auto(ChangeReading) reading = {0};

        if (!past_change(past, i)->needs_score)
            continue;
        if (!feature_reader_read(reader, i, &reading, error))
            return false;

        const GArray *features = features_finish(reading.features);
        if (example && example->change == i) {
            if (next >= holdout->first_tested && example->is_settled)
                predict(holdout, example, features,
                        mended_what_was_absent(past, i, reading.origin));
            model = holdout->folds[next++ % FOLDS];
        }

        const double log_odds = model_log_odds(model, features);
        const Score score = {.change = past_change(past, i)->id,
                             .score = probability(log_odds),
                             .reasons = reasons_describe(scoring->model, features),
                             .lacking = reading.origin.lacking,
                             .lacking_score =
                                 probability(log_odds + MIN(0, weight_of_absence(model))),
                             .skipped = reading.skipped};
        g_array_append_val(scoring->scores, score);
    }
    return true;
}

bool scoring_apply(Scoring *scoring, FeatureReader *reader, const Past *past, GError **error)
{
    return score_changes(scoring, reader, past, NULL, error);
}

/* Where the newest of the settled examples begin. */
static guint find_first_tested(const GArray *examples)
{
    guint settled = 0, first = examples->len;

    for (guint i = 0; i < examples->len; i++)
        settled += g_array_index(examples, Example, i).is_settled;
    for (guint left = settled / BACKTEST_SHARE; left > 0;)
        left -= g_array_index(examples, Example, --first).is_settled;
    return first;
}

/* Returns the model of all the examples. */
static Model *fit_models(Holdout *holdout, const TrainingSet *set)
{
    const guint count = holdout->examples->len;
    g_autofree bool *chosen = g_new(bool, count);

    for (guint fold = 0; fold < FOLDS; fold++) {
        for (guint i = 0; i < count; i++)
            chosen[i] = i % FOLDS != fold;
        holdout->folds[fold] = training_set_fit(set, chosen);
    }
    holdout->first_tested = find_first_tested(holdout->examples);
    for (guint i = 0; i < count; i++)
        chosen[i] = i < holdout->first_tested;
    holdout->early = training_set_fit(set, chosen);
    for (guint i = 0; i < count; i++)
        chosen[i] = true;
    return training_set_fit(set, chosen);
}

static bool learn(Scoring *scoring, FeatureReader *reader, const Past *past, Holdout *holdout,
                  GError **error)
{
    g_autoptr(TrainingSet) set = training_set_new();

    for (guint i = 0; i < holdout->examples->len; i++) {
        const Example *example = &g_array_index(holdout->examples, Example, i);
        g_auto(ChangeReading) reading = {0};

        if (!feature_reader_read(reader, example->change, &reading, error))
            return false;
        if (mended_what_was_absent(past, example->change, reading.origin))
            features_add_trait(reading.features, TRAIT_MENDS_WHAT_IS_ABSENT);
        training_set_add(set, features_finish(reading.features), example->was_backported);
        scoring->training.examples++;
        scoring->training.backported += example->was_backported;
    }
    scoring->model = fit_models(holdout, set);
    return true;
}

bool scoring_train(Scoring *scoring, FeatureReader *reader, const Past *past, GError **error)
{
    g_auto(Holdout) holdout = {.examples = examples_choose(past),
                               .predictions = g_array_new(FALSE, FALSE, sizeof(Prediction))};

    if (!learn(scoring, reader, past, &holdout, error) ||
        !score_changes(scoring, reader, past, &holdout, error))
        return false;
    scoring->training.backtest = backtest_measure(holdout.predictions);
    return true;
}
