/* cli/output/page.h: prose on standard output, for a terminal or as Markdown.
 *
 * All text may come from outside: it is made printable, and escaped for Markdown. A page puts the
 * blank lines between its blocks by itself. */
#pragma once
#include <glib.h>
#include <stdbool.h>

#include "cli/output/format.h"

/* A colour, where there are colours. The words must say the same without it. */
typedef enum {
    TONE_PLAIN,
    TONE_STRONG,
    TONE_FAINT,
    TONE_GOOD,
    TONE_DOUBTFUL,
    TONE_BAD,
    TONE_CODE, /* plain; in a table of Markdown, a span of code */
} Tone;

typedef enum {
    BLOCK_NONE,
    BLOCK_HEADING,
    BLOCK_FIELDS,
    BLOCK_PARAGRAPH,
    BLOCK_COMMANDS,
    BLOCK_TABLE,
} Block;

typedef struct {
    bool markdown;
    bool colored;
    size_t width; /* in cells; SIZE_MAX where there is no edge */
    Block last;
} Page;

/* Measures the terminal, and honours $COLUMNS and $NO_COLOR. */
Page page_start(Format format);

void page_heading(Page *page, Tone tone, const char *format, ...) G_GNUC_PRINTF(3, 4);
void page_paragraph(Page *page, Tone tone, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* A faint closing line, which is not wrapped, since it names a file. */
void page_footer(Page *page, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* A short label and its value, in a list of such. */
void page_field(Page *page, const char *label, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* The same for a command, a path or a URL, which is copied and so never wrapped. */
void page_literal_field(Page *page, const char *label, const char *text);
void page_link_field(Page *page, const char *label, const char *url);
/* Lines to paste into a shell, and so never wrapped. */
void page_commands(Page *page, const GPtrArray *lines);

/* For what draws a block of its own. `text` is printable already. */
void page_open_block(Page *page, Block block);
void page_write(const Page *page, Tone tone, const char *text);
