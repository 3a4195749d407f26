/* cli/commands/osv.h: where a fix stands, as a record of the Open Source Vulnerability format. */
#pragma once
#include <jansson.h>

#include "analysis/security/versions.h"

/* `id` is the one that was asked for, or NULL. `parts` is of Change, and `lines` of FixOnLine. The
 * caller owns the result. */
json_t *osv_record(const FixInputs *in, const char *id, const GPtrArray *parts,
                   const GPtrArray *lines);
