/* analysis/history/security_signs.h: the changes that speak of a security fix, or that an advisory
 * names. */
#pragma once
#include "analysis/history/history.h"

/* Fills `security_signs`, once the changes have their names. */
void security_signs_find(Arena *arena, History *history);

/* Whether it can be a fix: it has code, as far as is known, and is no release's chore. */
bool change_can_be_a_fix(const History *history, const Change *change);
