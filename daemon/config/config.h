/* config/config.h: the config file, checked and with its defaults filled in. */
#pragma once
#include <glib.h>

#include "base/error.h"
#include "model/settings.h"

#define SYSTEM_CONFIG_PATH "/etc/backportd/backportd.yaml"

/* A fault is an ERROR_CONFIG that names the file and the key. Relative paths start at the file's
 * folder. A file that lists no repository is valid. */
MUST_USE Config *config_load(const char *path, GError **error);

/* For `sync OWNER/NAME`: leaves that repository alone in the list, with its own entry if it has
 * one and the defaults if not. `was_listed` tells which. */
MUST_USE bool config_keep_only(Config *config, const char *name, bool *was_listed, GError **error);
/* Checks `url` as the file's api_url is checked. */
MUST_USE bool config_set_api_url(Config *config, const char *url, GError **error);
