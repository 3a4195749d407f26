/* cli/commands/loose_requests.h: requests that ask for nothing, in words. */
#pragma once
#include "store/rows.h"

/* A sentence for each run of `requests`, of RequestRow, that have the same kind and branch, or that
 * are unclear in the same words. The caller owns the result, which owns its strings. */
GPtrArray *loose_requests_describe(const Records *requests);
