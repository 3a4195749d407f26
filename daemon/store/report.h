/* store/report.h: what the page and the metrics show. Both cover the active branches of one
 * tracked repository, or of all. The caller holds a transaction, so that the parts agree. */
#pragma once
#include <jansson.h>
#include <stdint.h>

#include "base/record.h"
#include "model/git.h"
#include "store/store.h"

enum {
    EVERY_REPO = 0 /* in place of an id */
};

/* Adds to `object` what the page shows of one repository and no command does: the members that
 * the statements page_* give. */
MUST_USE bool store_read_page_extras(Store *store, RepoId repo, json_t *object, GError **error);

typedef struct {
    const char *metric; /* its name, without "backportd_" */
    const char *repo;
    const char *branch; /* NULL for a whole repository's */
    const char *class;  /* the state, the kind or the other branch that is counted; else NULL */
    int64_t value;
} Sample;

/* Of Sample, ordered by their labels. The caller owns the result. */
MUST_USE Records *store_read_samples(Store *store, RepoId repo, GError **error);
