/* cli/commands/plan_output.h: a plan on standard output. */
#pragma once
#include "cli/output/format.h"
#include "git/plan.h"

/* Borrows its members. */
typedef struct {
    const char *branch, *head;
    GStrv scope; /* NULL for all files */
    unsigned most_prerequisites;
    const GPtrArray *steps;  /* of PlanStep */
    const GPtrArray *merges; /* of names: the branches whose merge brings what is not planned */
} PlanView;

void plan_print(const PlanView *plan, Format format);
