/* analysis/history/statements.h: gathers the labels, milestones, comments, texts and issues that
 * speak of each change. What they ask for, given each other, is for written_requests.c to say. */
#pragma once
#include "analysis/history/history.h"
#include "text/requests.h"

/* It is the same wherever the words stand. */
typedef struct {
    const Request *request;
    const Request *as_version;    /* beside a label that names no branch */
    const Request *by_convention; /* if the config listed no labels; NULL if it lists none */
} Meaning;

typedef struct {
    const Meaning *meaning;
    BackportRequest request;
    const MarkFact *lapsed;
} Statement;

typedef struct {
    Arena *arena;
    const History *history;
    RequestScope scope, conventional_scope;
    GHashTable *meanings[2]; /* of labels and of milestones, by name */
    PairMap *by_change;      /* from a change to its list of Statement */
    GPtrArray *changes;      /* those that have one */
} Statements;

/* The history's release branches, in their order. */
RequestScope request_scope_of(Arena *arena, const History *history);

/* What stands on the PRs themselves. It needs only the history's PRs and branches. */
Statements statements_on_pulls(Arena *arena, const History *history);
/* That, and what commits and issues say, once the history has its sources. */
Statements statements_all(Arena *arena, const History *history);

/* Whether any of them may ask for a line. */
bool statements_ask_for(const Statements *all, const Change *change);
/* Accepts NULL. */
bool request_says_something(const Statements *all, const Request *request);
