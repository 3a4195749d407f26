#include "rank/rank.h"

#include <math.h>

#include "rank/backtest.h"
#include "rank/examples.h"
#include "rank/feature_reader.h"
#include "rank/reasons.h"
#include "rank/training.h"
#include "store/ranking.h"

enum {
    RANK_RULES = 1,       /* raise it with any change to rank/ that can change a score */
    RETRAINING_STEP = 50, /* train again when the changes or the links have grown by 1 in so many */
    FOLDS = 4,
    BACKTEST_SHARE = 4 /* the newest 1 in so many examples are tested */
};

typedef struct {
    Model *whole;
    /* Only after training. A change that was passed over is an example of its own rejection, so
     * each example is scored by a model that has not seen it: example i by folds[i % FOLDS]. */
    Model *folds[FOLDS];
    GArray *examples; /* of Example */
    Model *early;     /* it has seen only the examples before `first_tested` */
    guint first_tested;
} Models;

static void models_clear(Models *models)
{
    model_free(models->whole);
    model_free(models->early);
    for (guint fold = 0; fold < FOLDS; fold++)
        model_free(models->folds[fold]);
    g_clear_pointer(&models->examples, g_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Models, models_clear)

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

static void fit_models(Models *models, const TrainingSet *set)
{
    const guint count = models->examples->len;
    g_autofree bool *chosen = g_new(bool, count);

    for (guint fold = 0; fold < FOLDS; fold++) {
        for (guint i = 0; i < count; i++)
            chosen[i] = i % FOLDS != fold;
        models->folds[fold] = training_set_fit(set, chosen);
    }
    models->first_tested = find_first_tested(models->examples);
    for (guint i = 0; i < count; i++)
        chosen[i] = i < models->first_tested;
    models->early = training_set_fit(set, chosen);
    for (guint i = 0; i < count; i++)
        chosen[i] = true;
    models->whole = training_set_fit(set, chosen);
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

static bool learn(FeatureReader *reader, const Past *past, Models *models, GError **error)
{
    g_autoptr(TrainingSet) set = training_set_new();

    models->examples = examples_choose(past);
    for (guint i = 0; i < models->examples->len; i++) {
        const Example *example = &g_array_index(models->examples, Example, i);
        g_auto(ChangeReading) reading = {0};

        if (!feature_reader_read(reader, example->change, &reading, error))
            return false;
        if (mended_what_was_absent(past, example->change, reading.origin))
            features_add_trait(reading.features, TRAIT_MENDS_WHAT_IS_ABSENT);
        training_set_add(set, features_finish(reading.features), example->was_backported);
    }
    fit_models(models, set);
    return true;
}

static double probability(double log_odds)
{
    return 1 / (1 + exp(-log_odds));
}

static void score_clear(void *score)
{
    g_free(((Score *)score)->reasons);
}

/* Appends to `scores`, which is of Score, and to `predictions`, which is of Prediction. */
static bool score_changes(FeatureReader *reader, const Past *past, const Models *models,
                          GArray *scores, GArray *predictions, GError **error)
{
    const guint n_examples = models->examples ? models->examples->len : 0;

    for (guint i = 0, next = 0; i < past->changes->len; i++) {
        const Model *model = models->whole;
        g_auto(ChangeReading) reading = {0};

        if (!past_change(past, i)->needs_score)
            continue;
        if (!feature_reader_read(reader, i, &reading, error))
            return false;

        const GArray *features = features_finish(reading.features);
        const Example *example =
            next < n_examples ? &g_array_index(models->examples, Example, next) : NULL;
        if (example && example->change == i) {
            if (next >= models->first_tested && example->is_settled) {
                const Prediction prediction = {model_log_odds(models->early, features) +
                                                   mended_what_was_absent(past, i, reading.origin) *
                                                       weight_of_absence(models->early),
                                               example->was_backported};
                g_array_append_val(predictions, prediction);
            }
            model = models->folds[next++ % FOLDS];
        }

        const double log_odds = model_log_odds(model, features);
        const Score score = {.change = past_change(past, i)->id,
                             .score = probability(log_odds),
                             .reasons = reasons_describe(models->whole, features),
                             .lacking = reading.origin.lacking,
                             .lacking_score =
                                 probability(log_odds + MIN(0, weight_of_absence(model))),
                             .skipped = reading.skipped};
        g_array_append_val(scores, score);
    }
    return true;
}

static Training summarize(const Models *models, GArray *predictions)
{
    Training training = {.examples = models->examples->len,
                         .backtest = backtest_measure(predictions)};

    for (guint i = 0; i < training.examples; i++)
        training.backported += g_array_index(models->examples, Example, i).was_backported;
    return training;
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

static bool restore(Store *store, RepoId repo, Models *models, GError **error)
{
    models->whole = model_new();
    return store_read_weights(store, repo, add_weight, models->whole, error);
}

static bool rescore(Store *store, const RankingStatus *status, GError **error)
{
    const bool trains = must_train(status);
    g_autoptr(Txn) txn = store_begin_read(store, error);
    g_autoptr(Past) past = txn ? store_read_past(store, status->repo, trains, error) : NULL;
    g_autoptr(FeatureReader) reader = past ? feature_reader_new(store, status, past, error) : NULL;
    g_autoptr(GArray) scores = g_array_new(FALSE, FALSE, sizeof(Score));
    g_autoptr(GArray) predictions = g_array_new(FALSE, FALSE, sizeof(Prediction));
    g_auto(Models) models = {0};

    g_array_set_clear_func(scores, score_clear);
    if (!reader ||
        !(trains ? learn(reader, past, &models, error)
                 : restore(store, status->repo, &models, error)) ||
        !score_changes(reader, past, &models, scores, predictions, error))
        return false;

    g_clear_pointer(&txn, txn_free);
    txn = store_begin(store, error);
    if (!txn)
        return false;
    if (trains) {
        const Training training = summarize(&models, predictions);

        if (!store_save_training(store, status, &training, model_weights(models.whole), error))
            return false;
    }
    return store_save_scores(store, past, scores, error) &&
           store_set_ranked(store, status, error) && txn_commit(txn, error);
}

bool rank_repo(Store *store, RepoId repo, GError **error)
{
    g_autoptr(RankingStatus) status = store_read_ranking_status(store, repo, RANK_RULES, error);

    if (!status)
        return false;
    if (must_train(status) || status->has_unscored)
        return rescore(store, status, error);

    g_autoptr(Txn) txn = store_begin(store, error);
    return txn && store_set_ranked(store, status, error) && txn_commit(txn, error);
}

bool rank_is_due(Store *store, RepoId repo, bool *due, GError **error)
{
    return store_is_ranking_due(store, repo, RANK_RULES, due, error);
}
