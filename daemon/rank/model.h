/* rank/model.h: a linear model: a change's log odds of a backport are the sum, over its features,
 * of value times weight. With it, what it learns from, and how well it did. */
#pragma once
#include "model/ranking.h"

typedef struct Model Model;

Model *model_new(void);
void model_free(Model *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Model, model_free)

/* Copies `weight`. */
void model_add(Model *model, const Weight *weight);
/* All 0 for a feature that it does not know. */
Weight model_weight(const Model *model, const char *feature);
/* Of Weight, in the order in which they were added. Borrowed. */
const GArray *model_weights(const Model *model);

/* The log odds of a backport, less for a chore: a project may backport each typo, and nobody needs
 * to be told of one. `features` is of Feature. */
double model_worth(const Model *model, const GArray *features);

/* Why a change got its score, such as `security label; a fix`; empty if no reason is strong.
 * `features` is of Feature. The caller owns the result. */
char *reasons_describe(const Model *model, const GArray *features);

enum {
    MOST_EXAMPLES = 4000 /* habits change, and this bounds the time and memory of training */
};

typedef struct {
    guint change; /* its index in Past.changes */
    bool was_backported;
    bool is_settled; /* it is old enough to have been passed over, had it not been backported */
} Example;

/* Of Example, oldest first: the newest changes that were backported, or passed over by a branch
 * that went on taking backports. The caller owns the array. */
GArray *examples_choose(const Past *past);

/* Fits a model to examples and to the prior, by liblinear's logistic regression. The same examples
 * in the same order give the same weights. */
typedef struct TrainingSet TrainingSet;

TrainingSet *training_set_new(void);
void training_set_free(TrainingSet *set);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TrainingSet, training_set_free)

/* Copies `features`, which is of Feature. */
void training_set_add(TrainingSet *set, const GArray *features, bool was_backported);

/* `chosen` says for each example, in the order of adding, whether to learn from it. With none,
 * the model is the prior. The caller owns the result. */
Model *training_set_fit(const TrainingSet *set, const bool *chosen);

typedef struct {
    double score;
    bool was_backported;
} Prediction;

/* How well a ranking put first the changes that really were backported. Sorts `predictions`, which
 * is of Prediction. All 0 if they are too few to say anything. */
Backtest backtest_measure(GArray *predictions);
