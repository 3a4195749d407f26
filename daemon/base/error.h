/* base/error.h: the kinds of failure. Each layer adds what only it knows with error_wrap();
 * whoever decides to retry, skip or exit logs the error, once. */
#pragma once
#include <glib.h>
#include <stdbool.h>

#define MUST_USE __attribute__((warn_unused_result))

typedef enum {
    ERROR_USAGE,  /* bad usage or a refused database: trying again will not help */
    ERROR_CONFIG, /* the same, of a config file; the journal has advice for it */
    ERROR_STALE,  /* the data is too old or incomplete to answer */
    ERROR_BUSY,   /* another process holds the database's write lock: try again shortly */
    ERROR_FAILED, /* anything else */
} ErrorKind;

/* Both return false, so that a failing function can end in one statement. */
bool error_set(GError **error, ErrorKind kind, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* Puts "context: " before the message. */
bool error_wrap(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* An error from a library counts as ERROR_FAILED. */
ErrorKind error_kind(const GError *error);
