/* store/lookup_facts.h: the answers to what the analysis asked for. */
#pragma once
#include "model/git.h"
#include "model/need.h"
#include "store/store.h"

typedef enum {
    OUTCOME_FOUND,
    OUTCOME_TRUNCATED, /* found, as far as GitHub's cap */
    OUTCOME_ABSENT,
    OUTCOME_FAILING, /* no answer: the analysis will ask again */
    OUTCOME_COUNT
} LookupOutcome;

/* Borrows its members. */
typedef struct {
    const Need *need;
    LookupOutcome outcome;
    const char *answer; /* may be NULL */
    Timestamp answer_at;
    const GPtrArray *fingerprints; /* of Fingerprint; may be NULL */
    const GPtrArray *commits;      /* of Commit: a PR's own, oldest first; may be NULL */
    int tries;
    Timestamp retry_at; /* 0: the answer is final */
} LookupRecord;

/* Replaces any earlier answer, inside the caller's transaction. The same answer again changes only
 * `tries` and `retry_at`, and does not make the analysis due. */
MUST_USE bool store_save_lookup(Store *store, RepoId repo, const LookupRecord *record,
                                GError **error);
/* How often this version of it was asked for before. */
MUST_USE bool store_count_tries(Store *store, RepoId repo, const Need *need, int *tries,
                                GError **error);
/* Of Need: at most `most` lookups whose `retry_at` has come. The caller owns the result. */
MUST_USE GPtrArray *store_list_due_lookups(Store *store, RepoId repo, Timestamp now, int most,
                                           GError **error);
