/* patch/paths.h: what a file's path says about it. */
#pragma once
#include <stdbool.h>

typedef enum {
    PATH_CODE,
    PATH_MANIFEST, /* pins dependencies, so a line that differs is another version */
    PATH_VERSION,  /* holds the project's own version */
    PATH_CI,
    /* These can arrive without the fix. */
    PATH_TEST,
    PATH_DOC,
    PATH_NOTES,
} PathKind;

PathKind path_kind(const char *path);

static inline bool path_kind_is_code(PathKind kind)
{
    return kind < PATH_TEST;
}

/* What ships: each branch has a version and a CI of its own. */
static inline bool path_kind_is_program(PathKind kind)
{
    return kind <= PATH_MANIFEST;
}

static inline bool path_is_code(const char *path)
{
    return path_kind_is_code(path_kind(path));
}

bool path_is_lock_file(const char *path);
/* A copy of another project's file. */
bool path_is_vendored(const char *path);
/* It builds the program, and a toolchain's version is written there. */
bool path_is_recipe(const char *path);

/* What begins a comment in the file's language, such as "//"; NULL if that is not known. */
const char *path_comment_marker(const char *path);

/* The part after the last slash; borrowed from `path`. */
const char *path_file_name(const char *path);
