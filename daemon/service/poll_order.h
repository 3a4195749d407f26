/* service/poll_order.h: which steps a poll takes, and in what order. */
#pragma once
#include "github/steps/step.h"

extern const StepOrder POLL_ORDER;

/* The steps in service/steps/. */
extern const Step STEP_ANALYSE, STEP_DECIDE, STEP_RANK, STEP_SETTLE, STEP_REPORT;
extern const Step STEP_MIRROR, STEP_MIRROR_NEEDS, STEP_PREREQUISITES;
extern const Step STEP_DRAFT, STEP_REPORT_WRITES;
