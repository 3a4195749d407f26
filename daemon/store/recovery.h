/* store/recovery.h: mends the owner's store once store_has_lost_files(), and logs what it did.
 *
 *   a file was deleted                 the open connection still reads it all, and writes it back
 *   another file has the name          that one is used, and the former is kept beside it
 *   the database was written in place  if it is still sound it stays, else what was written is used
 *
 * A file that is refused is set aside, and never deleted. */
#pragma once
#include "store/store.h"

typedef enum {
    RECOVERY_DONE,
    RECOVERY_WAITING, /* for a copy to be finished, or for this process's other stores to close */
    RECOVERY_BLOCKED, /* the error is set; nothing is lost yet, and a later try may succeed */
    RECOVERY_FAILED,  /* the error is set, and the store can only be freed */
} Recovery;

/* No transaction may be open. */
Recovery store_recover(Store *store, GError **error);
