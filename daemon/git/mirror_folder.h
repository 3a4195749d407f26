/* git/mirror_folder.h: a mirror's files. For this folder only.
 *
 * A folder is ours only if it holds our marker file, and even there only the files that we write
 * are ever removed. No link is followed. */
#pragma once
#include "git/objects.h"

/* What the marker says. */
typedef struct {
    int64_t github_id;
    int64_t fresh_size; /* after its first fetch; 0 until then */
} Marker;

bool folder_is_ours(const char *path);
/* In bytes; 0 unless it is ours. */
int64_t folder_size(const char *path);

/* Makes the folder if need be, and waits until nobody else writes to it. Gives the descriptor that
 * holds the lock, or -1. */
MUST_USE int folder_lock(const char *path, const atomic_bool *stop, GError **error);

/* All zeros if it cannot be read. */
Marker folder_read_marker(const char *path);
MUST_USE bool folder_write_marker(const char *path, Marker marker, GError **error);

/* Removes what a killed fetch has left, and writes what a bare repository must have. */
MUST_USE bool folder_prepare(const char *path, GError **error);
/* Replaces all refs at once. `lines` are those of a packed-refs file. */
MUST_USE bool folder_write_refs(const char *path, const char *lines, GError **error);
/* Removes the refs and the objects. */
void folder_empty(const char *path);
void folder_remove(const char *path);

/* Each fetch adds a pack. If there are many, this makes one of the smallest. The new pack is whole
 * before an old one goes. */
MUST_USE bool folder_repack_if_due(git_repository *repo, const char *path, const atomic_bool *stop,
                                   GError **error);
