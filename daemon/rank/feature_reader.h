/* rank/feature_reader.h: gathers all that is stored of a change, one change at a time.
 *
 * Patches are used only with a mirror. Without one, a patch is stored only where a backport was
 * suspected, so having one would give the answer away. */
#pragma once
#include "rank/features.h"
#include "rank/origins.h"
#include "store/ranking.h"

typedef struct {
    Features *features; /* owned, and not finished */
    Origin origin;
    BranchSet skipped; /* the branches whose rule waives it */
} ChangeReading;

void change_reading_clear(ChangeReading *reading);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ChangeReading, change_reading_clear)

typedef struct FeatureReader FeatureReader;

/* Borrows its arguments. The caller holds a transaction for as long as it reads. */
MUST_USE FeatureReader *feature_reader_new(Store *store, const RankingStatus *status,
                                           const Past *past, GError **error);
void feature_reader_free(FeatureReader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FeatureReader, feature_reader_free)

/* `change` indexes Past.changes, and needs a score. */
MUST_USE bool feature_reader_read(FeatureReader *reader, guint change, ChangeReading *reading,
                                  GError **error);
