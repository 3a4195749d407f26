/* analysis/inquiry.h: one pass of the judge over one repository, and how its steps get at facts.
 *
 * A step that lacks a fact notes the need and goes on without it, so one pass gathers many needs.
 * A step that guesses at what may help waits until nothing else is needed. */
#pragma once
#include "analysis/records.h"
#include "base/array.h"

typedef struct {
    int pr;
    const char *branch, *because;
    bool is_stray;
} LooseRequest;

typedef struct {
    const Snapshot *snapshot;
    const Policy *policy;
    Timestamp now, read_since;
    Timestamp next_read_since; /* earlier than `read_since` if more must be read first */
    Timestamp again_at;        /* when time alone will change a conclusion; 0 for never */
    GPtrArray *needs;          /* of Need, owned */

    GPtrArray *pulls;    /* by number */
    GPtrArray *sources;  /* of Pr, in merge order */
    GPtrArray *trunk;    /* of Node: the default branch's history, parents first */
    GPtrArray *branches; /* highest version first */
    GPtrArray *changes;  /* of all branches */
    GPtrArray *loose_requests;

    Node *nodes;
    guint walks;
    GArray *hashes;     /* see targets.c */
    GHashTable *by_sha; /* of Node */
    GHashTable *by_key; /* of lists of sources; see titles.h */
    GHashTable *lookups;
    GPtrArray *blocks, *lists, *patches; /* what ends with the inquiry */
    GStringChunk *strings;
} Inquiry;

/* Borrows `snapshot` for as long as it lives. */
Inquiry *inquiry_new(const Snapshot *snapshot);
void inquiry_free(Inquiry *inquiry);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Inquiry, inquiry_free)

/* Memory, lists and text that end with the inquiry. */
void *inquiry_copy(Inquiry *inquiry, const void *value, size_t size);
#define INQUIRY_NEW(inquiry, Type, ...)                                                            \
    ((Type *)inquiry_copy(inquiry, &(Type){__VA_ARGS__}, sizeof(Type)))
void inquiry_append(Inquiry *inquiry, GPtrArray **list, const void *item);
const char *inquiry_printf(Inquiry *inquiry, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Frees `text`, and returns the inquiry's copy. Accepts NULL. */
const char *inquiry_adopt(Inquiry *inquiry, char *text);

Pr *inquiry_pull(const Inquiry *inquiry, int number);
/* By a whole hash; accepts NULL. */
Node *inquiry_node(const Inquiry *inquiry, const char *sha);
Branch *inquiry_branch(const Inquiry *inquiry, const char *name);
/* Made on first use. */
Standing *inquiry_standing(Inquiry *inquiry, Pr *pull, Branch *branch);
Standing *pr_standing(const Pr *pull, const Branch *branch);
bool pr_is_by_a_bot(const Pr *pull);
/* Whether it is a source that landed within what was read, so that it can be wanted. */
bool pr_is_in_scope(const Inquiry *inquiry, const Pr *pull);

void inquiry_judge_again_at(Inquiry *inquiry, Timestamp moment);
bool inquiry_is_waiting(const Inquiry *inquiry);

typedef enum {
    IF_KNOWN,
    OR_FETCH, /* notes a need */
} Effort;

/* Each gives NULL while the answer is not stored. A patch is NULL too if GitHub has none. */
const LookupFact *inquiry_lookup(Inquiry *inquiry, NeedKind kind, const char *subject,
                                 Effort effort);
const LookupFact *pr_lookup(Inquiry *inquiry, const Pr *pull, NeedKind kind, Effort effort);
const Patch *pr_patch(Inquiry *inquiry, const Pr *pull, Effort effort);
const Patch *commit_patch(Inquiry *inquiry, const char *sha, Effort effort);
/* A PR that a text names: asks for it if it is not stored. NULL for an issue. */
Pr *inquiry_fetch_pull(Inquiry *inquiry, int number);

/* The commit at `index` of a NEED_PULL_COMMITS lookup, or NULL past its end. Accepts NULL. */
const PullCommitFact *lookup_commit(const Inquiry *inquiry, const LookupFact *lookup, guint index);
