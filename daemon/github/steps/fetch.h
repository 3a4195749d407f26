/* github/steps/fetch.h: one need of the analysis, from its first request to its row in `lookup`. */
#pragma once
#include "github/steps/step.h"
#include "model/need.h"

typedef struct Fetch Fetch;

/* Borrows `need` for as long as the fetch lives. A recheck is of a need that has an answer. */
Fetch *fetch_new(const Need *need, bool is_recheck);
void fetch_free(Fetch *fetch);

/* Both give STEP_DONE once the outcome is recorded, even a failure's, and STEP_WAITING while a
 * request is out. Its input names the fetch. */
StepResult fetch_start(Fetch *fetch, PollState *poll, GError **error);
StepResult fetch_resume(Fetch *fetch, PollState *poll, GitHubReply *reply, GError **error);

/* Why the analysis still lacks the answer of a finished fetch; NULL if it has one. Borrowed. */
const char *fetch_failure(const Fetch *fetch);
