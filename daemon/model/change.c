#include "model/change.h"

#include <glib.h>

const char *const CHANGE_ROLE_NAMES[] = {"own", "backport", "chore", "revert", "merge"};

ChangeText change_key_format(ChangeKey key)
{
    ChangeText name = {""};

    if (key.pr)
        g_snprintf(name.text, sizeof name.text, "#%d", key.pr);
    else if (key.sha)
        g_strlcpy(name.text, key.sha, SHORT_SHA_LENGTH + 1);
    return name;
}
