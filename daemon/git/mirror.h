/* git/mirror.h: the bare clone that the daemon keeps of a repository. */
#pragma once
#include "base/error.h"
#include "model/git.h"

/* Beside the database. The caller owns the result. */
char *mirror_path(const char *database, RepoId repo);
/* Whether a mirror that we made is there. It may be behind, or damaged. */
bool mirror_exists(const char *path);
