/* analysis/requests/skips.h: what a branch can do without, by its rule or since it is past it. */
#pragma once
#include "analysis/requests/collector.h"

/* It runs after all that asks. */
void collect_skips(const Collector *collector);
