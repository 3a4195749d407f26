/* analysis/fetch/plan.h: what the rounds of the fetch plan share. For this folder only. */
#pragma once
#include "analysis/fetch/fetch_plan.h"
#include "analysis/history/facts.h"

typedef struct {
    Arena *arena;
    const History *history;
    const Evidence *evidence; /* these three are NULL in the rounds for the history */
    const Reverts *reverts;
    const Verdicts *verdicts;
    GPtrArray *needs;
    GHashTable *listed; /* the same, as a set of text */
    GHashTable *words;  /* of the titles that were compared, by change */
} Plan;

typedef void Round(Plan *plan);

/* Runs the rounds until one asks for something. */
const GPtrArray *plan_run(Plan plan, Round *const *rounds, size_t count);

/* Each does nothing if the answer is stored, or has been asked for. */
void plan_ask(Plan *plan, Need need);
void plan_ask_for_patch(Plan *plan, const Change *change);
/* What would tell all of a PR's commits on its base, or whether a commit is a PR's. Returns
 * whether that is still to come. */
bool plan_ask_for_commits(Plan *plan, const Change *change);
/* For a patch. The stored one serves until another comes. */
void plan_ask_if_outdated(Plan *plan, Need need);
/* A number or a hash that nothing stored explains. */
void plan_ask_who_is(Plan *plan, const Named *named);

/* guess_sources.c */
Round plan_hints_of_sources, plan_guessed_sources;
void plan_guessed_relandings(Plan *plan, guint source_index, const Change *revert);
