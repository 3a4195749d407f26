#include "text/prose_lines.h"

#include <string.h>

/* Follows the blocks of Markdown whose lines are not addressed to anyone. */
typedef struct {
    Span fence;      /* the run of ` or ~ that opened the code we are in */
    const char *end; /* what closes the HTML that we are in */
} Block;

static bool contains(Span line, const char *text)
{
    return memmem(line.start, line.length, text, strlen(text)) != NULL;
}

static bool closes_fence(const Block *block, Span line)
{
    static FixedPattern closing = {.source = "^[ \\t]*(`{3,}|~{3,})[ \\t]*$"};
    PatternMatch match;

    return pattern_in(&closing, line, &match) &&
           match.groups[1].start[0] == block->fence.start[0] &&
           match.groups[1].length >= block->fence.length;
}

/* Whether `line` starts outside any block. Call it for each line in turn. */
static bool is_prose(Block *block, Span line)
{
    static FixedPattern opening = {.source =
                                       "^[ \\t]*(?:(?:[-*+]|\\d+[.)]) +)?(`{3,}+(?![^`]*`)|~{3,})"};
    static const struct {
        const char *start, *end;
    } HTML[] = {{"<!--", "-->"}, {"<pre", "</pre>"}, {"<blockquote", "</blockquote>"}};
    PatternMatch match;

    if (block->fence.start || block->end) {
        if (block->end ? contains(line, block->end) : closes_fence(block, line))
            *block = (Block){0};
        return false;
    }
    if (pattern_in(&opening, line, &match)) {
        block->fence = match.groups[1];
        return false;
    }
    /* With a backtick on the line, the tag is probably quoted as code. */
    for (size_t i = 0; i < G_N_ELEMENTS(HTML) && !contains(line, "`"); i++)
        if (contains(line, HTML[i].start) && !contains(line, HTML[i].end))
            block->end = HTML[i].end;
    return true;
}

GArray *prose_lines(const char *body)
{
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(Span));
    Block block = {0};

    while (*body) {
        const Span line = {body, strcspn(body, "\r\n")};

        if (is_prose(&block, line))
            g_array_append_val(lines, line);
        body = span_end(line) + strspn(span_end(line), "\r\n");
    }
    return lines;
}
