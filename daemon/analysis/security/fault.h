/* analysis/security/fault.h: where the fault that a fix mends came from, and which lines never had
 * it. */
#pragma once
#include "analysis/security/fixes.h"

typedef struct {
    Arena *arena;
    const History *history;
    const Reverts *reverts;
    const Presences *presences;
    const SecurityFixes *fixes;
} FixInputs;

/* Of Change: those that the fix blames or reverts. NULL if it blames none, or one that is not
 * known. */
GPtrArray *fault_blamed_by(const FixInputs *in, const Change *fix);
/* Of Change: what the branch lacks, and so cannot have the fault: all that the fix blames, or what
 * added each file that it mends. NULL unless that is known. */
GPtrArray *fault_lacked_by(const FixInputs *in, const Change *fix, const Branch *branch);
