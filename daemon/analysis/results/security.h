/* analysis/results/security.h: the rows of security fixes, and the alerts about advisories. */
#pragma once
#include "analysis/analysis.h"

void security_results_add(Arena *arena, const Analysis *analysis, Results *results);
