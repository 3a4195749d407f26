/* cli/output/table.h: a table for people, fitted to the terminal or written as Markdown.
 * A column with no text in any row is left out. */
#pragma once
#include "cli/output/page.h"
#include "model/change.h"

/* What becomes of a column's text when the terminal is too narrow. */
typedef enum {
    FIT_KEEP,   /* it wraps only as a last resort */
    FIT_NUMBER, /* likewise, and it is aligned right */
    FIT_CUT,
    FIT_WRAP,
} Fit;

typedef struct {
    const char *title;
    Fit fit;
    int expendable; /* above 0 it may be left out, the highest first */
} Column;

typedef struct Table Table;

/* Borrows `columns`. */
Table *table_new(const Column *columns, size_t n_columns);
void table_free(Table *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Table, table_free)

/* Each fills the next cell, row by row. Text is copied, may come from outside, and may be NULL. */
void table_add(Table *table, Tone tone, const char *text);
/* "#12" or a short hash, which Markdown links to `url`. */
void table_add_change(Table *table, ChangeKey change, const char *url);

void table_print(const Table *table, Page *page);
