/* config/value.h: one value of the config, from its node. */
#pragma once
#include "config/file.h"
#include "model/settings.h"

typedef struct {
    void *owners[OWNER_COUNT]; /* the structs that are being filled */
    const char *folder;        /* where a relative path starts */
} Destination;

/* Sets the member of a key that the file gives. It reads no section, and no list of them. */
MUST_USE bool value_read(ConfigNode node, const Key *key, const Destination *to, GError **error);

/* These may come from the command line too, so their errors name no place. The first replaces the
 * string that `out` owns. */
MUST_USE bool value_api_url(const char *text, char **out, GError **error);
MUST_USE bool value_check_repo_name(const char *name, GError **error);
