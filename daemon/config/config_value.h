/* config/config_value.h: one value of the config, from its text. Each function leaves `out` alone
 * when `text` is NULL, so that the default stays. A fault is an ERROR_USAGE that starts with `key`.
 */
#pragma once
#include "base/error.h"
#include "base/timestamp.h"

MUST_USE bool config_value_switch(const char *key, const char *text, bool *out, GError **error);
/* From 1 to `most`. */
MUST_USE bool config_value_count(const char *key, const char *text, int most, int *out,
                                 GError **error);
MUST_USE bool config_value_duration(const char *key, const char *text, Duration least,
                                    Duration *out, GError **error);
MUST_USE bool config_value_date(const char *key, const char *text, Timestamp *out, GError **error);

/* These replace the string that `out` owns. */
MUST_USE bool config_value_api_url(const char *key, const char *text, char **out, GError **error);
MUST_USE bool config_value_api_version(const char *key, const char *text, char **out,
                                       GError **error);
/* A relative path starts at `folder`. */
MUST_USE bool config_value_path(const char *key, const char *text, const char *folder, char **out,
                                GError **error);

/* owner/name. The error names no key. */
MUST_USE bool config_check_repo_name(const char *name, GError **error);
