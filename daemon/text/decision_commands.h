/* text/decision_commands.h: the lines of a comment that start with `/backportd`.
 *
 *     /backportd waive|defer [CHANGE] BRANCH REASON
 *     /backportd want|unlink [CHANGE] BRANCH [REASON]
 *     /backportd link [CHANGE] BRANCH BACKPORT [REASON]
 *     /backportd forget [CHANGE] BRANCH */
#pragma once
#include <glib.h>
#include <stdbool.h>

#include "model/verdict.h"

/* Owns its strings. */
typedef struct {
    char *line;  /* as it was written */
    char *fault; /* what is wrong with it; unless that is NULL, the rest means nothing */
    bool forgets;
    DecisionKind kind; /* unless it forgets */
    char *change;      /* a PR or a hash, as typed; NULL for the PR that the comment is on */
    char *branch;
    char *target; /* of a link: a PR or a hash, as typed */
    char *reason; /* may be NULL */
} DecisionCommand;

/* Of DecisionCommand, in order; the caller owns it. `branches`, of strings, tells the branch `12`
 * from the PR of that number. */
GPtrArray *decision_commands_parse(const char *body, const GPtrArray *branches);
