/* analysis/history/statements.h: the labels, milestones, comments, descriptions, commit messages
 * and closed issues that speak of backports, by the change that they stand on. For this folder
 * only. */
#pragma once
#include "analysis/history/history.h"
#include "text/requests.h"

/* The meaning of a label or a milestone, which is the same wherever it stands. */
typedef struct {
    const Request *request;
    const Request *as_version;    /* beside a label that names no branch */
    const Request *by_convention; /* if the config listed no labels; NULL if it lists none */
} Meaning;

typedef struct {
    Arena *arena;
    const History *history;
    RequestScope scope, conventional_scope;
    GHashTable *meanings[2]; /* of labels and of milestones, by name */
    GHashTable *issues;      /* from a number to its list of MarkFact */
    PairMap *by_change;      /* from a change to its list of Statement */
    GPtrArray *changes;      /* those that have one */
} Statements;

/* One label, milestone, comment or text, on one change. */
typedef struct {
    const Meaning *meaning;
    BackportRequest request;
    const MarkFact *lapsed;
} Statement;

/* Once the history has its sources. */
Statements statements_read(Arena *arena, const History *history);

/* Accepts NULL. */
bool request_says_something(const Statements *all, const Request *request);

/* The names of the untracked branches that a PR asks for, as a set that the caller owns. It needs
 * only the history's PRs and branches. */
GHashTable *statements_find_branches(const History *history);
