/* rank/training.h: fits a model to examples and to the prior, by liblinear's logistic regression.
 * The same examples in the same order give the same weights. */
#pragma once
#include "rank/model.h"

typedef struct TrainingSet TrainingSet;

TrainingSet *training_set_new(void);
void training_set_free(TrainingSet *set);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TrainingSet, training_set_free)

/* Copies `features`, which is of Feature. */
void training_set_add(TrainingSet *set, const GArray *features, bool was_backported);

/* `chosen` says for each example, in the order of adding, whether to learn from it. With none,
 * the model is the prior. The caller owns the result. */
Model *training_set_fit(const TrainingSet *set, const bool *chosen);
