/* store/report.h: what the page and the metrics show. Both cover the tracked repositories and
 * their active branches, and come from one snapshot. */
#pragma once
#include <stdint.h>

#include "store/store.h"

/* A JSON object with an array for each sql/report/page_*.sql. The caller owns it. */
MUST_USE char *store_read_page_data(Store *store, GError **error);

/* Owns its strings. */
typedef struct {
    char *metric; /* its name, without "backportd_" */
    char *repo;
    char *branch; /* NULL for a whole repository's */
    char *class;  /* the state, or the kind of alert, that is counted; else NULL */
    int64_t value;
} Sample;

/* Of Sample, ordered by their labels. The caller owns the array. */
MUST_USE GPtrArray *store_read_samples(Store *store, GError **error);
