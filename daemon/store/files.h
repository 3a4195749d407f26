/* store/files.h: the files that bear a database's names, and who holds them. For this folder only.
 *
 * SQLite finds the -wal and -shm files by name, and keeps them open. If one is deleted, the next
 * connection makes its own, and the two connections ruin the database between them. */
#pragma once
#include <stdint.h>

#include "base/error.h"

typedef struct {
    uint64_t database, wal, shm; /* inode numbers; 0 where there is no file */
    int64_t size, written_ns;    /* of the database */
    unsigned mode;               /* likewise */
} FileSet;

FileSet file_set_read(const char *database);
bool file_set_has_same_inodes(FileSet one, FileSet other);
bool file_set_equal(FileSet one, FileSet other);

/* Keeps a second `run` or `sync` away from a database, by a file beside it.
 *
 * The file also notes the database's size and time when its owner last closed it. Reading every
 * page for damage is needed only when those have changed since. While it is held, it notes
 * which files the owner has open, so that nobody opens others of the same names. */
typedef struct OwnerLock OwnerLock;

MUST_USE OwnerLock *owner_lock_take(const char *database, GError **error);
/* Call it after closing the database. `is_sound` leaves the note. Accepts NULL. */
void owner_lock_release(OwnerLock *lock, bool is_sound);
bool owner_lock_vouches_for_database(const OwnerLock *lock);
bool owner_lock_is_held(const char *database);
/* False if its file was deleted, so that it keeps nobody out. */
bool owner_lock_is_in_place(const OwnerLock *lock);

void owner_lock_note_files(OwnerLock *lock, FileSet files);
/* Whether there is an owner, and the files that it has open have lost their names. */
bool owner_lock_has_lost_files(const char *database);
