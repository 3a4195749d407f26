/* analysis/requests/requests.h: what each branch should have, and why; and what it need not. */
#pragma once
#include "analysis/requests/collector.h"

const Requests *requests_collect(Arena *arena, const History *history, const Reverts *reverts,
                                 const Presences *presences, const SecurityFixes *fixes);
