/* model/ranking.h: what suggestions are learned from, and what is learned. */
#pragma once
#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#include "base/timestamp.h"
#include "model/change.h"

/* A bit for each element of Past.branches. */
typedef uint64_t BranchSet;
#define BRANCH_BIT(index) ((BranchSet)1 << (index))

enum {
    MOST_RANKED_BRANCHES = 64
};

typedef struct {
    char *name;
    Timestamp last_backport_at; /* 0 if it has had none */
} PastBranch;

typedef struct {
    ChangeId id;
    Timestamp merged_at;
    Timestamp backported_at; /* when it first reached another branch as a backport; else 0 */
    BranchSet inherited_by;
    BranchSet backported_to;
    bool is_on_default_branch;
    bool is_asked_for; /* a branch is still waiting for it */
    bool needs_score;  /* it is new, or its text has been edited */
} PastChange;

/* `change` says that it fixes, follows up or reverts `target`. Both index Past.changes. */
typedef struct {
    guint change, target;
} NamedTarget;

/* What has landed in a repository, and what became of it. Owns its arrays. */
typedef struct {
    GArray *branches; /* of PastBranch: the release branches, from the highest version down */
    GArray *changes;  /* of PastChange, oldest first; no backports, merges or release chores */
    GArray *targets;  /* of NamedTarget */
} Past;

Past *past_new(void);
void past_free(Past *past);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Past, past_free)

static inline PastChange *past_change(const Past *past, guint index)
{
    return &g_array_index(past->changes, PastChange, index);
}

static inline PastBranch *past_branch(const Past *past, guint index)
{
    return &g_array_index(past->branches, PastBranch, index);
}

/* What a change says of itself. Owns its strings; only the title and the labels are never NULL. */
typedef struct {
    char *title;
    char *body; /* its start */
    char *author;
    char *head; /* the branch that a PR came from */
    GStrv labels;
    char *issue_labels; /* of the issues that it closes, as one text */
} Description;

void description_free(Description *text);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Description, description_free)

/* One file of a change's patch. Borrowed from whoever shows it. */
typedef struct {
    const char *path;
    const uint64_t *lines; /* of LineHash */
    size_t n_lines;
    bool is_new;
} PatchedFile;

typedef void FileVisitor(const PatchedFile *file, void *context);

/* What was learned of one feature. */
typedef struct {
    const char *feature;
    double weight;
    guint examples;   /* how many had it */
    guint backported; /* and how many of those were backported */
} Weight;

/* The newest examples, ranked by what the older ones teach. All 0 if there are too few. */
typedef struct {
    guint examples, backported;
    guint top, top_backported; /* the same, of those that were ranked first */
    double average_precision;
} Backtest;

typedef struct {
    guint examples, backported;
    Backtest backtest;
} Training;

typedef struct {
    ChangeId change;
    double score;
    char *reasons;        /* owned */
    BranchSet lacking;    /* the branches that lack what it mends */
    double lacking_score; /* its score there */
    BranchSet skipped;    /* the branches whose rule waives it */
} Score;
