/* store/store.h: the database file. The other headers of this folder read and change it.
 * A store belongs to one thread at a time. */
#pragma once
#include "base/error.h"

typedef struct Store Store;

typedef enum {
    STORE_READ,  /* never writes, so it works with read permission alone */
    STORE_WRITE, /* beside the owner: a decision, or the daemon's worker */
    STORE_OWN,   /* `run` and `sync`: creates, migrates, and keeps a second owner out */
} StoreAccess;

/* A damaged, foreign or newer file is refused with ERROR_USAGE, and left untouched. */
MUST_USE Store *store_open(const char *path, StoreAccess access, GError **error);
/* The same, but if the owner has lost its files, it first waits a while for it to mend that. */
MUST_USE Store *store_open_patiently(const char *path, StoreAccess access, GError **error);
/* Accepts NULL. Transactions borrow the store, so they end first. */
void store_free(Store *store);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Store, store_free)

/* Absolute; borrowed from the store. */
const char *store_path(const Store *store);
/* Whether a `run` or `sync` holds the file now. */
bool store_has_owner(const Store *store);
/* Whether another program has deleted, replaced or overwritten one of its files. Writing then fails
 * with ERROR_BUSY, until the owner has been through store_recover(). */
bool store_has_lost_files(const Store *store);
/* How long to wait for another writer before failing with ERROR_BUSY. */
void store_set_patience(Store *store, int milliseconds);
/* From any thread: makes the running statement and all later ones fail, for a quick stop. */
void store_interrupt(Store *store);

typedef enum {
    RECOVERY_DONE,
    RECOVERY_WAITING, /* for a copy to be finished, or for this process's other stores to close */
    RECOVERY_BLOCKED, /* the error is set; nothing is lost yet, and a later try may succeed */
    RECOVERY_FAILED,  /* the error is set, and the store can only be freed */
} Recovery;

/* Mends the owner's store once store_has_lost_files(), and logs what it did.
 *
 *   a file was deleted                 the open connection still reads it all, and writes it back
 *   another file has the name          that one is used, and the former is kept beside it
 *   the database was written in place  if it is still sound it stays, else what was written is used
 *
 * A file that is refused is set aside, and never deleted. No transaction may be open. */
Recovery store_recover(Store *store, GError **error);

typedef struct Txn Txn;

/* Takes the write lock at once. */
MUST_USE Txn *store_begin(Store *store, GError **error);
/* One snapshot for several queries. */
MUST_USE Txn *store_begin_read(Store *store, GError **error);
MUST_USE bool txn_commit(Txn *txn, GError **error);
/* Rolls back unless committed. Accepts NULL. */
void txn_free(Txn *txn);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Txn, txn_free)
