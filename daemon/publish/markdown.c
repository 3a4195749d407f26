#include "publish/markdown.h"

#include <string.h>

#include "base/array.h"
#include "base/escape.h"
#include "base/text.h"
#include "text/pattern.h"

#define WORD_JOINER "\xe2\x81\xa0"
#define GITHUB "https://github.com/"
#define GITHUB_WITHOUT_BACKLINKS "https://redirect.github.com/"

enum {
    LONGEST_PROSE = 400
};

char *markdown_without_mentions(const char *text)
{
    static FixedPattern mention = {.source = "(?<![A-Za-z0-9])@"};
    g_autofree char *printable = text_printable(text);
    GString *line = g_string_new(printable);

    pattern_replace(pattern_fixed(&mention), line, "@" WORD_JOINER);
    return g_string_free(line, FALSE);
}

void markdown_add_code(GString *out, const char *text, size_t max_characters)
{
    g_autofree char *line = markdown_without_mentions(text);
    g_autofree char *shortened = text_first_line(line, max_characters);
    g_autofree char *code = escape_markdown_code(*shortened ? shortened : " ");

    g_string_append(out, code);
}

static bool is_plain(Span word, References references)
{
    static FixedPattern plain = {.source = "(?i)^(?!.*(?:www\\.|://|gh-\\d|:\\w+:))"
                                           "[a-z0-9,.;:()'\"/%?\\x80-\\xff-]*+$"};
    static FixedPattern reference = {.source = "^\\(?#\\d++[,.;:)]*+$"};

    return pattern_in(&plain, word, NULL) ||
           (references == REFERENCES_LINK && pattern_in(&reference, word, NULL));
}

void markdown_add_words(GString *out, const char *text, References references)
{
    /* Our own messages quote a command in backticks. */
    static FixedPattern piece = {.source = "(?<!\\S)`([^`]++)`(?=[,.;:)]*+(?!\\S))| ++|\\S++"};
    g_autofree char *printable = text_printable(text);
    g_autofree char *shortened = text_first_line(printable, LONGEST_PROSE);
    const Span whole = span_of(shortened);
    PatternMatch match;

    for (size_t at = 0; pattern_find(pattern_fixed(&piece), whole, at, &match);
         at = (size_t)(span_end(match.groups[0]) - whole.start)) {
        const bool is_quoted = match.groups[1].start != NULL;
        g_autofree char *word = span_dup(match.groups[is_quoted]);

        if (!is_quoted && (*word == ' ' || is_plain(span_of(word), references)))
            g_string_append(out, word);
        else
            markdown_add_code(out, word, LONGEST_PROSE);
    }
}

void markdown_add_change(GString *out, ChangeKey change, const char *url)
{
    g_autofree char *target = escape_markdown_url(url);
    const ChangeText name = change_key_format(change);

    if (!target)
        g_string_append_printf(out, "`%s`", name.text);
    else if (change.pr && g_str_has_prefix(target, GITHUB))
        g_string_append_printf(out, "[%s](" GITHUB_WITHOUT_BACKLINKS "%s)", name.text,
                               target + strlen(GITHUB));
    else
        g_string_append_printf(out, "[%s](%s)", name.text, target);
}

void markdown_add_row(GString *out, GString *const *cells, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        g_autoptr(GString) cell = g_string_new(cells[i]->str);

        /* A table is split into cells before its spans of code are found. */
        g_string_replace(cell, "|", "\\|", 0);
        g_string_append_printf(out, "| %s ", cell->str);
    }
    g_string_append(out, "|\n");
}

void markdown_add_commands(GString *out, const GPtrArray *lines)
{
    g_autoptr(GString) block = g_string_new(NULL);
    g_autoptr(GString) fence = g_string_new("```");

    FOR_EACH (const char, line, lines) {
        const int command = (int)strcspn(line, "#");
        g_autofree char *comment = markdown_without_mentions(line + command);

        g_string_append_printf(block, "%.*s%s\n", command, line, comment);
    }
    while (strstr(block->str, fence->str))
        g_string_append_c(fence, '`');
    g_string_append_printf(out, "%ssh\n%s%s\n", fence->str, block->str, fence->str);
}
