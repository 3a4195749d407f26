/* model/advisory.h: a repository's published security advisories, and where a fix stands on a line.
 */
#pragma once
#include "base/record.h"
#include "base/timestamp.h"

/* As GitHub gave it. Owns its members. */
typedef struct {
    char *ghsa_id, *url;
    char *cve_id, *summary, *description, *severity; /* may be NULL */
    GStrv vulnerable, patched;                       /* free text: one of each for every range */
    Timestamp published_at;
} Advisory;

void advisory_free(Advisory *advisory);

/* As it is stored. The table `advisory` explains the members. */
typedef struct {
    const char *ghsa_id, *cve_id, *summary, *severity, *url;
    const char *ranges, *fixes, *patched, *unreadable;
    Timestamp published_at;
} AdvisoryFact;

extern const RecordType ADVISORY_FACT;

/* Of a fix with several parts, a line has the last of these that holds for one. */
typedef enum {
    FIX_NOT_AFFECTED,
    FIX_RELEASED,
    FIX_UNRELEASED,
    FIX_UNKNOWN,
    FIX_AFFECTED,
    FIX_STATUS_COUNT
} FixStatus;

extern const char *const FIX_STATUS_NAMES[FIX_STATUS_COUNT];

/* A row of `versions`. */
typedef struct {
    const char *branch;
    const char *fixed_in; /* the release since which all have the whole fix */
    const char *sha;      /* the commit that completed it there */
    const char *affected; /* a JSON array of the releases that have the fault, by version */
    const char *note;
    FixStatus status;
} LineVersions;

extern const RecordType LINE_VERSIONS;
