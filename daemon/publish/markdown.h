/* publish/markdown.h: outside text in what we post. On GitHub, escaping is not enough: it finds
 * mentions, references and addresses after it has read the Markdown, everywhere but in code. */
#pragma once
#include <glib.h>

#include "model/change.h"

/* A span of code, cut to `max_characters`. */
void markdown_add_code(GString *out, const char *text, size_t max_characters);

typedef enum {
    REFERENCES_LINK,  /* #12 stays GitHub's link, which leaves a line on that PR's page */
    REFERENCES_QUIET, /* it does not */
} References;

/* Prose, in which each word that GitHub might act on is a span of code. */
void markdown_add_words(GString *out, const char *text, References references);

/* A link to a change, which on github.com leaves no line on that change's page. */
void markdown_add_change(GString *out, ChangeKey change, const char *url);

/* A table's row, from cells that the functions above have made. */
void markdown_add_row(GString *out, GString *const *cells, size_t count);

/* A block of shell commands, from an array of lines. */
void markdown_add_commands(GString *out, const GPtrArray *lines);

/* One printable line in which `@name` is no mention, even to a bot that reads the raw text. The
 * caller owns it. */
char *markdown_without_mentions(const char *text);
