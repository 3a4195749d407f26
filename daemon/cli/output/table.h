/* cli/output/table.h: a table for people, fitted to the terminal or written as Markdown.
 * A column with no text in any row is left out. */
#pragma once
#include "base/record.h"
#include "cli/output/page.h"
#include "model/change.h"

/* What becomes of a column's text when the terminal is too narrow. */
typedef enum {
    FIT_KEEP,   /* it wraps only as a last resort */
    FIT_NUMBER, /* likewise, and it is aligned right */
    FIT_CUT,
    FIT_WRAP,
} Fit;

typedef struct Table Table;

typedef struct {
    const char *title;
    Fit fit;
    int expendable; /* above 0 it may be left out, the highest first */

    /* For table_print_rows(): what fills its cells. With neither `field` nor `add`, nothing does.
     */
    const char *field;     /* a text, an enum, a time or a PR */
    const char *sha, *url; /* of a PR: the fields that name a commit with none, and that link it */
    Tone tone;
    void (*add)(Table *table, const void *row); /* adds one cell */
} Column;

/* A whole table, with a line for each of `rows`, which are of that `type`. */
void table_print_rows(Page *page, const Column *columns, size_t n_columns, const RecordType *type,
                      const GPtrArray *rows);

/* The rest builds one cell by cell. */

/* Borrows `columns`. */
Table *table_new(const Column *columns, size_t n_columns);
void table_free(Table *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Table, table_free)

/* Each fills the next cell, row by row. Text is copied, may come from outside, and may be NULL. */
void table_add(Table *table, Tone tone, const char *text);
/* "#12" or a short hash, which Markdown links to `url`. */
void table_add_change(Table *table, ChangeKey change, const char *url);

void table_print(const Table *table, Page *page);
