/* analysis/security/versions.h: which releases have a fix. It serves any change. */
#pragma once
#include "analysis/security/fault.h"

typedef struct {
    LineVersions row;
    const Branch *branch;
    const Change *last_part; /* the one that it lacks, or else got last */
    GPtrArray *affected;     /* of Release, by version */
    GPtrArray *faults;       /* of Change: what brought the fault; NULL if that is not known */
} FixOnLine;

/* Of FixOnLine, one for each branch. `parts` is of Change, and has at least one. */
GPtrArray *versions_find(const FixInputs *in, const GPtrArray *parts);
