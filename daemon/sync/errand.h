/* sync/errand.h: one need of the judge's, from its first request to its row in `lookup`. */
#pragma once
#include "model/need.h"
#include "sync/step.h"

typedef struct Errand Errand;

/* Borrows `need` for as long as the errand lives. A recheck is of a need that has an answer. */
Errand *errand_new(const Need *need, bool is_recheck);
void errand_free(Errand *errand);

/* Both give STEP_DONE once the outcome is recorded, even a failure's, and STEP_WAITING while a
 * request is out. Its arrival names the errand. */
StepResult errand_start(Errand *errand, PollState *poll, GError **error);
StepResult errand_resume(Errand *errand, PollState *poll, GitHubReply *reply, GError **error);

/* Why the judge still lacks the answer of a finished errand; NULL if it has one. Borrowed. */
const char *errand_failure(const Errand *errand);
