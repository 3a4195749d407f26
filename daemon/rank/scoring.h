/* rank/scoring.h: scores the changes that need it, by a stored model or by a new one. */
#pragma once
#include "rank/feature_reader.h"
#include "rank/model.h"

/* Owns its members. */
typedef struct {
    GArray *scores; /* of Score */
    Model *model;
    Training training; /* if the model is new */
} Scoring;

void scoring_clear(Scoring *scoring);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Scoring, scoring_clear)

/* By `scoring->model`. */
MUST_USE bool scoring_apply(Scoring *scoring, FeatureReader *reader, const Past *past,
                            GError **error);
/* Trains a model, tests it on the recent past, and applies it. Every change needs a score. */
MUST_USE bool scoring_train(Scoring *scoring, FeatureReader *reader, const Past *past,
                            GError **error);
