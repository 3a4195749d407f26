#include "rank/rank.h"

#include "rank/scoring.h"

enum {
    RANK_RULES = 1,      /* raise it with any change to rank/ that can change a score */
    RETRAINING_STEP = 50 /* train again when the changes or the links have grown by 1 in so many */
};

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
           scoring_apply(scoring, reader, past, error);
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
