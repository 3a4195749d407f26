/* analysis/requests/habits.h: a project's own past says what its marks mean. A *mark* is a label, a
 * milestone or a ticked box, with any version in it as a variable. */
#pragma once
#include "analysis/requests/collector.h"

/* Fills `habits`. Returns what they ask for, as a list of WrittenRequest. */
GPtrArray *habits_learn(const Collector *collector);
