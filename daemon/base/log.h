/* base/log.h: the log. It is the journal when standard error leads there, else standard error.
 * Every message is made one printable line, so outside text may be passed as it is. */
#pragma once
#include <glib.h>

/* syslog's priorities. */
typedef enum {
    LEVEL_ERROR = 3,   /* also the alert for a security fix */
    LEVEL_WARNING = 4, /* an alert that opens, or a fault that needs an operator; nothing else */
    LEVEL_NOTICE = 5,
    LEVEL_INFO = 6,
} LogLevel;

/* What an operator may act on. Each has a MESSAGE_ID, and an entry in the journal catalog. */
typedef enum {
    EVENT_MISSING,
    EVENT_LIKELY,
    EVENT_STALLED,
    EVENT_REVERTED,
    EVENT_CONTRADICTED,
    EVENT_SOURCE_UNMERGED,
    EVENT_SYNC,
    EVENT_PARTIAL,
    EVENT_UNMERGED,
    EVENT_PUBLISH,
    EVENT_ADVISORY,
    EVENT_RESOLVED,
    EVENT_FIRST_SYNC,
    EVENT_BRANCH,
    EVENT_BAD_CONFIG,
    EVENT_NO_REPOSITORY,
    EVENT_DATABASE,
    EVENT_TOKEN,
    EVENT_MIRROR,
    EVENT_COUNT
} LogEvent;

/* The journal's BACKPORTD_* fields. Borrowed for the call; NULL and 0 are left out. */
typedef struct {
    const char *repo;
    int pr;
    const char *branch;
    const char *kind;
    const char *url;
    const char *sha;
    const char *change;     /* OWNER/NAME#12 or OWNER/NAME@HASH */
    const char *advisories; /* a word list: each id gets a field */
} LogFields;

void log_message(LogLevel level, const char *format, ...) G_GNUC_PRINTF(2, 3);
void log_event(LogLevel level, LogEvent event, const LogFields *fields, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* A line that rewrites itself, shown only on a terminal. The next message, or NULL, clears it. */
void log_progress(const char *line);
