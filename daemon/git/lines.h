/* git/lines.h: which lines a text has, and how often, in no order. For this folder only.
 * Unlike a fingerprint, it keeps indentation and blank lines, which matter to a merge. */
#pragma once
#include "git/trees.h"

typedef struct {
    uint64_t hash;
    int count;      /* in a difference, below 0 for a line that went */
    unsigned width; /* in bytes */
    bool has_word;  /* it is more than blanks and punctuation */
} Line;

/* Each is an array of Line, ascending by hash, of which the caller owns a reference. */
GArray *lines_of_text(const char *text, size_t size);
/* Empty for anything but a regular file that the clone has. */
GArray *lines_of_file(Clone *clone, const Entry *file);
/* The lines whose counts differ, each with the count of `after` less that of `before`. */
GArray *lines_difference(const GArray *before, const GArray *after);
/* The same of a file's two versions; empty if the clone lacks one. */
GArray *lines_changed(Clone *clone, const FileChange *change);

static inline const Line *lines_at(const GArray *lines, guint index)
{
    return (const Line *)(const void *)lines->data + index;
}

int lines_count(const GArray *lines, uint64_t hash);
/* In percent, and as git measures it: the bytes that they share, of those of the larger. */
unsigned lines_similarity(const GArray *one, const GArray *other);
