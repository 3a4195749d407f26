#include "rank/rank.h"

#include <inttypes.h>
#include <math.h>

#include "rank/features.h"
#include "rank/model.h"

enum {
    FOLDS = 4,
    BACKTEST_SHARE = 4,   /* the newest 1 in so many examples are tested */
    RANK_RULES = 3,       /* raise it with any change to rank/ that can change a score */
    RETRAINING_STEP = 50, /* train again when the changes or the links have grown by 1 in so many */
};

/* Owns its members. */
typedef struct {
    GArray *scores; /* of Score */
    Model *model;
    Training training; /* if the model is new */
} Scoring;

static void scoring_clear(Scoring *scoring)
{
    g_clear_pointer(&scoring->scores, g_array_unref);
    g_clear_pointer(&scoring->model, model_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Scoring, scoring_clear)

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
    const Prediction prediction = {model_worth(holdout->early, features) +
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

        const double log_odds = model_worth(model, features);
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

/* Trains a model, tests it on the recent past, and applies it. Every change needs a score. */
static bool scoring_train(Scoring *scoring, FeatureReader *reader, const Past *past, GError **error)
{
    g_auto(Holdout) holdout = {.examples = examples_choose(past),
                               .predictions = g_array_new(FALSE, FALSE, sizeof(Prediction))};

    if (!learn(scoring, reader, past, &holdout, error) ||
        !score_changes(scoring, reader, past, &holdout, error))
        return false;
    scoring->training.backtest = backtest_measure(holdout.predictions);
    return true;
}

static bool has_moved(int64_t now, int64_t then)
{
    return ABS(now - then) * RETRAINING_STEP > then;
}

static bool must_train(const RankingStatus *status)
{
    return !status->has_same_basis || has_moved(status->changes, status->trained_changes) ||
           has_moved(status->links, status->trained_links);
}

static void add_weight(const Weight *weight, void *model)
{
    model_add(model, weight);
}

static bool score(Store *store, const RankingStatus *status, const Past *past, Scoring *scoring,
                  GError **error)
{
    g_autoptr(FeatureReader) reader = feature_reader_new(store, status, past, error);

    if (!reader)
        return false;
    if (must_train(status))
        return scoring_train(scoring, reader, past, error);
    scoring->model = model_new();
    return store_read_weights(store, status->repo, add_weight, scoring->model, error) &&
           score_changes(scoring, reader, past, NULL, error);
}

bool rank_repo(Store *store, RepoId repo, GError **error)
{
    g_autoptr(Txn) reading = store_begin_read(store, error);
    g_autoptr(RankingStatus) status =
        reading ? store_read_ranking_status(store, repo, RANK_RULES, error) : NULL;
    g_autoptr(Past) past = NULL;
    g_auto(Scoring) scoring = {0};

    if (!status)
        return false;
    if (must_train(status) || status->has_unscored) {
        past = store_read_past(store, repo, must_train(status), error);
        if (!past || !score(store, status, past, &scoring, error))
            return false;
    }
    g_clear_pointer(&reading, txn_free);

    g_autoptr(Txn) writing = store_begin(store, error);
    return writing &&
           (!must_train(status) || store_save_training(store, status, &scoring.training,
                                                       model_weights(scoring.model), error)) &&
           (!past || store_save_scores(store, past, scoring.scores, error)) &&
           store_set_ranked(store, status, error) && txn_commit(writing, error);
}

bool rank_is_due(Store *store, RepoId repo, bool *due, GError **error)
{
    return store_is_ranking_due(store, repo, RANK_RULES, due, error);
}

char *ranking_describe(const RankingRow *ranking)
{
    if (!ranking->tested)
        return g_strdup_printf("Take the scores as guesses: this project has %s.",
                               ranking->backported ? "too little past to try them on"
                                                   : "no backport to learn from");
    return g_strdup_printf("Tried on this project's recent past, %" PRId64 " of the best %" PRId64
                           " were really backported, where chance would give %.1f.",
                           ranking->top_backported, ranking->top,
                           (double)(ranking->top * ranking->tested_backported) /
                               (double)ranking->tested);
}
