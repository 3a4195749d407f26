/* store/snapshot.h: loads what the analysis reads, and says where its work stands. */
#pragma once
#include "model/snapshot.h"
#include "store/store.h"

typedef struct {
    int64_t revision,
        analysed_revision; /* of the facts; and of those that the conclusions describe */
    int64_t analysed_rules, parsed_rules;
    int64_t decisions; /* changes whenever a decision is made or taken back */
    Timestamp analyse_again_at;
    Timestamp now; /* by GitHub's clock */
    bool has_unparsed_pull;
} AnalysisStatus;

MUST_USE bool store_read_analysis_status(Store *store, RepoId repo, AnalysisStatus *status,
                                         GError **error);

typedef enum {
    HEADS_NEWEST,
    HEADS_CONCLUDED, /* for the middle of a poll, which may have a head and not yet its commits */
} Heads;

/* Inside a transaction, so that the parts agree. The arena owns the result. */
MUST_USE const Snapshot *store_load_snapshot(Store *store, RepoId repo, Heads heads, Arena *arena,
                                             GError **error);
