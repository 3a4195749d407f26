/* config/value.h: one value of the config, from its node. Each function leaves `out` alone for a
 * key that is not given, so that the default stays. */
#pragma once
#include "base/timestamp.h"
#include "config/file.h"

MUST_USE bool value_switch(ConfigNode node, bool *out, GError **error);
/* From 1 to `most`. */
MUST_USE bool value_count(ConfigNode node, int most, int *out, GError **error);
MUST_USE bool value_duration(ConfigNode node, Duration least, Duration *out, GError **error);
MUST_USE bool value_date(ConfigNode node, Timestamp *out, GError **error);

typedef struct {
    const char *word; /* NULL ends the choices */
    bool *out;
} Choice;

/* A list of words, in any letter case. Each choice is set to whether the list has it. */
MUST_USE bool value_choices(ConfigNode node, const Choice *choices, GError **error);
/* NULL for an empty list. The caller owns the result. */
GStrv value_texts(ConfigNode node);

/* These replace the string that `out` owns. */
MUST_USE bool value_api_version(ConfigNode node, char **out, GError **error);
MUST_USE bool value_app_id(ConfigNode node, char **out, GError **error);
/* A relative path starts at `folder`. */
MUST_USE bool value_path(ConfigNode node, const char *folder, char **out, GError **error);

/* These may come from the command line too, so their errors name no place. */
MUST_USE bool value_api_url(const char *text, char **out, GError **error);
MUST_USE bool value_check_repo_name(const char *name, GError **error);
