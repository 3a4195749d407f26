/* text/pattern.h: regular expressions (PCRE2, compiled to machine code) whose work is bounded.
 * Matching is on bytes. A compiled pattern is immutable, so any thread may use it. */
#pragma once
#include <glib.h>
#include <stdbool.h>

enum {
    PATTERN_MAX_GROUPS = 16,     /* the whole match included; later groups are not reported */
    PATTERN_MAX_STEPS = 1000000, /* a search that needs more backtracking gives up */
};

typedef struct Pattern Pattern;

/* Borrowed bytes, not terminated. */
typedef struct {
    const char *start;
    size_t length;
} Span;

/* groups[0] is the whole match. A group that took no part has a NULL start. */
typedef struct {
    Span groups[PATTERN_MAX_GROUPS];
} PatternMatch;

/* The caller owns the result; NULL means `error` says what is wrong with `source`, and where.
 * Options go in the source, as in `(?i)`. */
Pattern *pattern_new(const char *source, GError **error);
void pattern_free(Pattern *pattern);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pattern, pattern_free)

/* A pattern of our own, compiled at first use and kept for the life of the process:
 *     static FixedPattern digits = {.source = "\\d+"}; */
typedef struct {
    const char *source;
    Pattern *compiled;
} FixedPattern;

const Pattern *pattern_fixed(FixedPattern *fixed);

/* The first match in `text` that starts at or after the offset `from`. `match` may be NULL. */
bool pattern_find(const Pattern *pattern, Span text, size_t from, PatternMatch *match);

/* Whether one of our own patterns matches anywhere in `text`. `match` may be NULL. */
static inline bool pattern_in(FixedPattern *fixed, Span text, PatternMatch *match)
{
    return pattern_find(pattern_fixed(fixed), text, 0, match);
}

/* Replaces every match in `text`; `replacement` has the extended syntax of pcre2_substitute(). A
 * search that gives up leaves the text as it was. */
void pattern_replace(const Pattern *pattern, GString *text, const char *replacement);

/* How many searches on this thread have given up, for want of steps or of stack. Each looked like
 * one that found nothing, so whoever relies on a pattern's absence compares this before and after.
 */
unsigned pattern_failures(void);

Span span_of(const char *text);
/* At most `limit` bytes. NULL is taken for "". */
Span span_of_start(const char *text, size_t limit);
/* The caller owns the copy. NULL for a group that took no part. */
char *span_dup(Span span);

static inline const char *span_end(Span span)
{
    return span.start + span.length;
}

static inline Span span_between(const char *start, const char *end)
{
    return (Span){start, (size_t)(end - start)};
}
