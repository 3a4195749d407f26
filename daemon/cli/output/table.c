#include "cli/output/table.h"

#include <stdio.h>

#include "base/array.h"
#include "base/escape.h"
#include "base/text.h"
#include "base/timestamp.h"
#include "cli/output/width.h"

enum {
    GUTTER = 2,
    READABLE_WIDTH = 28, /* expendable columns go before one that is cut or wrapped gets less */
};

typedef struct {
    char *text;
    char *url;
    Tone tone;
} Cell;

struct Table {
    const Column *columns;
    size_t n_columns;
    GArray *cells; /* row by row, starting with the titles */
};

static void cell_clear(void *data)
{
    const Cell *cell = data;

    g_free(cell->text);
    g_free(cell->url);
}

Table *table_new(const Column *columns, size_t n_columns)
{
    Table *table = g_new(Table, 1);

    *table = (Table){columns, n_columns, g_array_new(FALSE, FALSE, sizeof(Cell))};
    g_array_set_clear_func(table->cells, cell_clear);
    for (size_t i = 0; i < n_columns; i++)
        table_add(table, TONE_STRONG, columns[i].title);
    return table;
}

void table_free(Table *table)
{
    if (table)
        g_array_unref(table->cells);
    g_free(table);
}

void table_add(Table *table, Tone tone, const char *text)
{
    const Cell cell = {.text = g_strchomp(text_printable(text)), .tone = tone};

    g_array_append_val(table->cells, cell);
}

void table_add_change(Table *table, ChangeKey change, const char *url)
{
    const Cell cell = {.text = g_strdup(change_key_format(change).text),
                       .url = escape_markdown_url(url)};

    g_array_append_val(table->cells, cell);
}

static size_t count_rows(const Table *table)
{
    return table->cells->len / table->n_columns;
}

static const Cell *row_at(const Table *table, size_t row)
{
    return &g_array_index(table->cells, Cell, row * table->n_columns);
}

/* Here and below, a width of 0 leaves the column out. */
static size_t natural_width(const Table *table, size_t column)
{
    size_t widest = 0;

    for (size_t row = 1; row < count_rows(table); row++) {
        const size_t width = text_width(row_at(table, row)[column].text);
        widest = MAX(widest, width);
    }
    return widest ? MAX(widest, text_width(table->columns[column].title)) : 0;
}

static bool is_elastic(const Column *column)
{
    return column->fit == FIT_CUT || column->fit == FIT_WRAP;
}

static size_t total_width(const Table *table, const size_t *widths, size_t elastic_limit)
{
    size_t total = 0;

    for (size_t i = 0; i < table->n_columns; i++)
        if (widths[i])
            total += (total ? GUTTER : 0) +
                     (is_elastic(&table->columns[i]) ? MIN(widths[i], elastic_limit) : widths[i]);
    return total;
}

static bool drop_a_column(const Table *table, size_t *widths)
{
    size_t *dropped = NULL;
    int highest = 0;

    for (size_t i = 0; i < table->n_columns; i++)
        if (widths[i] && table->columns[i].expendable > highest) {
            highest = table->columns[i].expendable;
            dropped = &widths[i];
        }
    if (dropped)
        *dropped = 0;
    return dropped != NULL;
}

/* Takes one cell from the widest column that can spare it. A wide character needs two. */
static bool narrow_a_column(const Table *table, size_t *widths, bool only_elastic)
{
    size_t widest = only_elastic ? READABLE_WIDTH / 2 : 2;
    size_t *narrowed = NULL;

    for (size_t i = 0; i < table->n_columns; i++)
        if (widths[i] > widest && (!only_elastic || is_elastic(&table->columns[i]))) {
            widest = widths[i];
            narrowed = &widths[i];
        }
    if (narrowed)
        (*narrowed)--;
    return narrowed != NULL;
}

static void fit_widths(const Table *table, size_t *widths, size_t available)
{
    while (total_width(table, widths, READABLE_WIDTH) > available && drop_a_column(table, widths)) {
    }
    while (total_width(table, widths, G_MAXSIZE) > available &&
           (narrow_a_column(table, widths, true) || narrow_a_column(table, widths, false))) {
    }
}

static GPtrArray *break_cell(const Cell *cell, const Column *column, size_t width)
{
    g_autofree char *cut = column->fit == FIT_CUT ? text_cut(cell->text, width) : NULL;

    return text_wrap(cut ? cut : cell->text, width ? width : G_MAXSIZE);
}

/* Spaces are owed until text follows them, so that no line ends in one. */
static void print_line(const Table *table, const Page *page, const size_t *widths, const Cell *row,
                       const GPtrArray *broken_cells, guint line)
{
    size_t owed = 0;

    for (guint i = 0; i < array_length(broken_cells); i++) {
        const GPtrArray *lines = array_at(broken_cells, i);
        const char *text = line < lines->len ? lines->pdata[line] : "";
        const size_t width = widths[i];
        if (!width)
            continue;

        const size_t slack = width - MIN(width, text_width(text));
        const size_t before = table->columns[i].fit == FIT_NUMBER ? slack : 0;
        owed += before;
        if (*text) {
            printf("%*s", (int)owed, "");
            page_write(page, row[i].tone, text);
            owed = 0;
        }
        owed += slack - before + GUTTER;
    }
    putchar('\n');
}

static void print_row(const Table *table, const Page *page, const size_t *widths, const Cell *row)
{
    g_autoptr(GPtrArray) broken = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    guint height = 1;

    for (size_t i = 0; i < table->n_columns; i++) {
        GPtrArray *lines = break_cell(&row[i], &table->columns[i], widths[i]);
        height = MAX(height, lines->len);
        g_ptr_array_add(broken, lines);
    }
    for (guint line = 0; line < height; line++)
        print_line(table, page, widths, row, broken, line);
}

static void print_markdown_row(const Table *table, const size_t *widths, const Cell *row)
{
    for (size_t i = 0; i < table->n_columns; i++) {
        g_autofree char *text = row[i].tone == TONE_CODE && *row[i].text
                                    ? escape_markdown_code(row[i].text)
                                    : escape_markdown(row[i].text);
        g_autoptr(GString) cell = g_string_new(text);

        /* A table is split into cells before its spans of code are found. */
        g_string_replace(cell, "|", "\\|", 0);
        if (widths[i] && row[i].url)
            printf("| [%s](%s) ", cell->str, row[i].url);
        else if (widths[i])
            printf("| %s ", cell->str);
    }
    puts("|");
}

static void print_markdown_rule(const Table *table, const size_t *widths)
{
    for (size_t i = 0; i < table->n_columns; i++)
        if (widths[i])
            (void)fputs(table->columns[i].fit == FIT_NUMBER ? "|--:" : "|---", stdout);
    puts("|");
}

void table_print(const Table *table, Page *page)
{
    g_autofree size_t *widths = g_new0(size_t, table->n_columns);

    for (size_t i = 0; i < table->n_columns; i++)
        widths[i] = natural_width(table, i);
    fit_widths(table, widths, page->width);

    page_open_block(page, BLOCK_TABLE);
    for (size_t row = 0; row < count_rows(table); row++) {
        if (page->markdown)
            print_markdown_row(table, widths, row_at(table, row));
        else
            print_row(table, page, widths, row_at(table, row));
        if (page->markdown && row == 0)
            print_markdown_rule(table, widths);
    }
}

/* A name that the type lacks is a bug. */
static const Field *find_field(const RecordType *type, const char *name)
{
    const Field *field = record_type_find(type, name);

    g_assert(field);
    return field;
}

/* NULL for no name. */
static const char *read_text(const RecordType *type, const char *name, const void *row)
{
    return name ? field_get(find_field(type, name), row).text : NULL;
}

static void add_field(Table *table, const Column *column, const RecordType *type, const void *row)
{
    const Field *field = find_field(type, column->field);
    const Value value = field_get(field, row);

    if (field->type == FIELD_PR) {
        table_add_change(table, (ChangeKey){(int)value.integer, read_text(type, column->sha, row)},
                         read_text(type, column->url, row));
    } else if (field->type == FIELD_TIME) {
        table_add(table, column->tone,
                  value.kind == VALUE_NULL ? NULL : timestamp_format_date(value.integer).text);
    } else {
        g_assert(field_kind(field) == VALUE_TEXT);
        table_add(table, column->tone, value.text);
    }
}

void table_print_rows(Page *page, const Column *columns, size_t n_columns, const RecordType *type,
                      const GPtrArray *rows)
{
    g_autoptr(Table) table = table_new(columns, n_columns);

    FOR_EACH (const void, row, rows) {
        for (const Column *column = columns; column < columns + n_columns; column++)
            if (column->add)
                column->add(table, row);
            else if (column->field)
                add_field(table, column, type, row);
            else
                table_add(table, TONE_PLAIN, NULL);
    }
    table_print(table, page);
}
