/* config/keys.h: which keys the config file may have, and the shape of each. */
#pragma once
#include "config/file.h"

/* Once this has passed, each key that is given has its shape, and only its value can be wrong. */
MUST_USE bool keys_check(ConfigNode root, GError **error);
