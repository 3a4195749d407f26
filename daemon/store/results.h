/* store/results.h: the judge's conclusions on their way into the file.
 *
 * Rows gather in temporary tables, which takes no lock. Publishing then writes only what differs.
 * A failure to add a row is remembered, and reported by draft_publish(). Rows are borrowed for the
 * call, and their fields are the columns in schema/; 0 and NULL mean none. */
#pragma once
#include "base/timestamp.h"
#include "model/git.h"
#include "model/verdict.h"
#include "store/store.h"

typedef struct {
    const char *name, *rule, *cut_sha, *head_sha;
    BranchStatus status;
    int rank;
    Timestamp cut_at, head_at;
} DraftBranch;

typedef struct {
    const char *sha, *branch;
    int pr;
    bool unexplained;
} DraftBranchCommit;

typedef struct {
    int pr, position;
    const char *sha, *pick, *released_in, *inherited_by;
    Timestamp merged_at;
} DraftLanding;

/* What a link and a verdict both say of a carrier. */
typedef struct {
    int pr;
    const char *sha;
    Timestamp landed_at;
    EvidenceKind evidence; /* EVIDENCE_COUNT where there is no carrier */
    bool partial;
} CarrierColumns;

typedef struct {
    int pr;
    const char *branch, *detail;
    CarrierColumns carrier;
    LinkStatus status;
} DraftLink;

typedef struct {
    int pr;
    const char *branch, *wanted_because, *released_in, *note;
    State state;
    bool blocking, wanted;
    WantedBy wanted_by; /* WANTED_BY_COUNT if it never was */
    Timestamp wanted_at;
    CarrierColumns carrier;
} DraftVerdict;

typedef struct {
    int pr;
    const char *branch, *because;
    bool is_stray; /* else the PR is still open */
} DraftLooseRequest;

typedef struct {
    int pr;
    const char *branch, *message;
    AlertKind kind;
    Timestamp due_at;
} DraftConcern;

typedef struct Draft Draft;

/* One at a time for each store, which it borrows. */
Draft *draft_new(Store *store, RepoId repo);
void draft_free(Draft *draft);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Draft, draft_free)

void draft_add_branch(Draft *draft, const DraftBranch *row);
void draft_add_branch_commit(Draft *draft, const DraftBranchCommit *row);
void draft_add_landing(Draft *draft, const DraftLanding *row);
void draft_add_link(Draft *draft, const DraftLink *row);
void draft_add_verdict(Draft *draft, const DraftVerdict *row);
void draft_add_loose_request(Draft *draft, const DraftLooseRequest *row);
void draft_add_concern(Draft *draft, const DraftConcern *row);

/* The rest run inside a write transaction. */

/* Replaces the repository's conclusions, and records each change of state. */
MUST_USE bool draft_publish(Draft *draft, GError **error);
/* The same for the links, verdicts and concerns of some PRs alone. */
MUST_USE bool draft_publish_pulls(Draft *draft, const int *pulls, size_t n_pulls, GError **error);

/* Records which facts and rules the conclusions describe, and when time may change them. */
MUST_USE bool store_set_judged(Store *store, RepoId repo, int64_t revision, int rules,
                               Timestamp again_at, GError **error);
MUST_USE bool store_set_read_since(Store *store, RepoId repo, Timestamp read_since, GError **error);
