/* git/repack.h: keeps a mirror's packs few, as each fetch adds one. For this folder only. */
#pragma once
#include "git/objects.h"

/* If there are many, makes one of the smallest. The new pack is whole before an old one goes. */
MUST_USE bool repack_if_due(git_repository *repo, const char *path, const atomic_bool *stop,
                            GError **error);
