/* model/policy.h: a policy is stored with its repository, so that a command needs only the
 * database. */
#pragma once
#include "base/error.h"
#include "model/settings.h"

/* Equal policies give equal text. The caller owns the result. */
char *policy_to_json(const Policy *policy);
MUST_USE Policy *policy_from_json(const char *json, GError **error);
