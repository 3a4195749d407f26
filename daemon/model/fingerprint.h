/* model/fingerprint.h: what is kept of a changed file. */
#pragma once
#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* The hash of one trimmed line. The lowest bit is set for an added line and clear for a removed
 * one, so flipping it gives the line of the opposite change. */
typedef uint64_t LineHash;
#define LINE_ADDED ((LineHash)1)

typedef struct {
    char *path;
    char *previous_path; /* NULL unless renamed */
    bool visible;        /* false: it left no line, and `lines` holds one hash of its blob id */
    bool is_new;         /* the change adds the file */
    bool is_deleted;
    size_t n_lines, n_places;
    LineHash *lines;  /* ascending; a line that is added twice is there twice */
    uint32_t *places; /* where they stand: see patch/places.h. Format 2 kept none */
} Fingerprint;

void fingerprint_free(Fingerprint *fingerprint);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Fingerprint, fingerprint_free)
