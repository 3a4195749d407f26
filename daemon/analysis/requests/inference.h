/* analysis/requests/inference.h: what a branch should have though nobody asked. */
#pragma once
#include "analysis/requests/collector.h"

/* What follows from the default branch's changes: gaps, mends and reverts. */
void collect_inferences(const Collector *collector);
/* What was made on a lower branch, and should go upwards. */
void collect_forward_requests(const Collector *collector);
