/* rank/model.h: a linear model: a change's log odds of a backport are the sum, over its features,
 * of value times weight. */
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

/* `features` is of Feature. */
double model_log_odds(const Model *model, const GArray *features);
