/* config/shape.h: checks that a file has only the keys of KEYS, each in its place and shape. */
#pragma once
#include "config/file.h"

/* Once this has passed, each key that is given has its shape, and only its value can be wrong. */
MUST_USE bool shape_check(ConfigNode root, GError **error);
