#include "cli/output/page.h"

#include <stdint.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/array.h"
#include "base/escape.h"
#include "base/text.h"
#include "cli/output/width.h"

enum {
    LABEL_WIDTH = 12,
    FIELD_INDENT = 2 + LABEL_WIDTH + 1,
    NARROWEST_PAGE = 2 * FIELD_INDENT,
};

static size_t measure_width(void)
{
    const char *columns = g_getenv("COLUMNS");
    struct winsize window;
    guint64 width = 0;

    if (columns && g_ascii_string_to_unsigned(columns, 10, 1, G_MAXUINT16, &width, NULL))
        return MAX((size_t)width, NARROWEST_PAGE);
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col)
        return MAX(window.ws_col, NARROWEST_PAGE);
    return SIZE_MAX;
}

static bool wants_color(void)
{
    const char *no_color = g_getenv("NO_COLOR");

    return isatty(STDOUT_FILENO) && !(no_color && *no_color) &&
           g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

Page page_start(Format format)
{
    if (format == FORMAT_MARKDOWN)
        return (Page){.markdown = true, .width = SIZE_MAX};
    return (Page){.colored = wants_color(), .width = measure_width()};
}

/* On a terminal, what belongs to the line above follows it closely. */
static bool needs_gap(const Page *page, Block block)
{
    if (page->last == BLOCK_NONE || (page->last == BLOCK_FIELDS && block == BLOCK_FIELDS))
        return false;
    return page->markdown || !(page->last == BLOCK_HEADING || block == BLOCK_COMMANDS);
}

void page_open_block(Page *page, Block block)
{
    if (needs_gap(page, block))
        putchar('\n');
    page->last = block;
}

void page_write(const Page *page, Tone tone, const char *text)
{
    static const char *const CODES[] = {
        [TONE_STRONG] = "1",    [TONE_FAINT] = "2", [TONE_GOOD] = "32",
        [TONE_DOUBTFUL] = "33", [TONE_BAD] = "31",  [TONE_CODE] = NULL,
    };

    if (page->colored && CODES[tone] && *text)
        printf("\033[%sm%s\033[0m", CODES[tone], text);
    else
        (void)fputs(text, stdout);
}

/* The first `indent` cells of the first line are written already. */
G_GNUC_PRINTF(4, 0)
static void write_text(const Page *page, Tone tone, int indent, const char *format,
                       va_list arguments)
{
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    g_autofree char *safe = page->markdown ? escape_markdown(text) : text_printable(text);
    g_autoptr(GPtrArray) lines = text_wrap(safe, page->width - (size_t)indent);

    for (guint i = 0; i < array_length(lines); i++) {
        const char *line = array_at(lines, i);

        printf("%*s", i ? indent : 0, "");
        page_write(page, tone, line);
        putchar('\n');
    }
}

void page_heading(Page *page, Tone tone, const char *format, ...)
{
    const char *mark = page->last == BLOCK_NONE ? "## " : "### ";
    va_list arguments;

    page_open_block(page, BLOCK_HEADING);
    if (page->markdown)
        (void)fputs(mark, stdout);
    va_start(arguments, format);
    write_text(page, tone, 0, format, arguments);
    va_end(arguments);
}

void page_paragraph(Page *page, Tone tone, const char *format, ...)
{
    va_list arguments;

    page_open_block(page, BLOCK_PARAGRAPH);
    va_start(arguments, format);
    write_text(page, tone, 0, format, arguments);
    va_end(arguments);
}

void page_footer(Page *page, const char *format, ...)
{
    Page unbounded = *page;
    va_list arguments;

    unbounded.width = SIZE_MAX;
    page_open_block(page, BLOCK_PARAGRAPH);
    va_start(arguments, format);
    write_text(&unbounded, TONE_FAINT, 0, format, arguments);
    va_end(arguments);
}

static void write_label(Page *page, const char *label)
{
    g_autofree char *lead = page->markdown ? g_strdup_printf("- **%s:** ", label)
                                           : g_strdup_printf("  %-*s ", LABEL_WIDTH, label);

    page_open_block(page, BLOCK_FIELDS);
    page_write(page, TONE_FAINT, lead);
}

void page_field(Page *page, const char *label, const char *format, ...)
{
    va_list arguments;

    write_label(page, label);
    va_start(arguments, format);
    write_text(page, TONE_PLAIN, FIELD_INDENT, format, arguments);
    va_end(arguments);
}

void page_literal_field(Page *page, const char *label, const char *text)
{
    g_autofree char *safe = page->markdown ? escape_markdown_code(text) : text_printable(text);

    write_label(page, label);
    puts(safe);
}

void page_link_field(Page *page, const char *label, const char *url)
{
    g_autofree char *target = page->markdown ? escape_markdown_url(url) : NULL;

    if (!target) {
        page_literal_field(page, label, url);
        return;
    }
    write_label(page, label);
    printf("<%s>\n", target);
}

/* No line can close the fence, since each starts with a program's name. */
void page_commands(Page *page, const GPtrArray *lines)
{
    page_open_block(page, BLOCK_COMMANDS);
    if (page->markdown)
        puts("```sh");
    FOR_EACH (const char, line, lines) {
        g_autofree char *printable = text_printable(line);
        printf("%s%s\n", page->markdown ? "" : "  ", printable);
    }
    if (page->markdown)
        puts("```");
}
