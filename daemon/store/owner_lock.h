/* store/owner_lock.h: keeps a second `run` or `sync` away from a database, by a file beside it.
 *
 * The file also notes the database's size and time when its owner last closed it. Reading every
 * page for damage is needed only when those have changed since. */
#pragma once
#include "base/error.h"

typedef struct OwnerLock OwnerLock;

MUST_USE OwnerLock *owner_lock_take(const char *database, GError **error);
/* Call it after closing the database. `is_sound` leaves the note. Accepts NULL. */
void owner_lock_release(OwnerLock *lock, bool is_sound);
bool owner_lock_vouches_for_database(const OwnerLock *lock);
bool owner_lock_is_held(const char *database);
