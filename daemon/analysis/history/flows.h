/* analysis/history/flows.h: branches that are merged upwards. */
#pragma once
#include "analysis/history/history.h"

/* The branch that the changes of `branch` were being merged into at that moment, or NULL. */
const Branch *branch_flows_into(const History *history, const Branch *branch, Timestamp moment);
