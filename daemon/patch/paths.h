/* patch/paths.h: what a file's path says about it. */
#pragma once
#include <stdbool.h>

/* False for tests, documentation and release notes: they can arrive without the fix. */
bool path_is_code(const char *path);

/* The part after the last slash; borrowed from `path`. */
const char *path_file_name(const char *path);
