#include "text/grammar/markup.h"

#include <string.h>

typedef struct {
    FixedPattern pattern;
    const char *replacement;
} Rewrite;

#define REWRITE(from, to)                                                                          \
    {                                                                                              \
        {.source = (from)}, (to)                                                                   \
    }
#define ADDRESS "https?://[^\\s()\"<>]{1,300}"
#define TARGET_ADDRESS "(?=[^\\s()]{1,300}/(?:pulls?|issues|commits?)/\\w)(" ADDRESS ")"

/* Every repeat either is bounded or consumes what it scans, so that each pass is linear. */
static Rewrite spaces[] = {
    REWRITE("\r\n?", "\n"),
    REWRITE("\xef\xbb\xbf|\xe2\x80\x8b|&#8203;", ""),
    REWRITE("(?m)^\t", "    "),
    REWRITE("\xc2\xa0|&nbsp;|\t", " "),
};

static Rewrite characters[] = {
    REWRITE("\\\\(?=[#_\\[\\]])", ""),
    REWRITE("“|”|&quot;", "\""),
    REWRITE("’", "'"),
    REWRITE("–|—|•", "-"),
    REWRITE("：", ": "),
    REWRITE("＃", "#"),
    REWRITE("&amp;", "&"),
};

/* Fenced code, HTML comments and HTML quotations. Whichever opens first hides the others' marks,
 * and so does `code` within a line. */
static Rewrite hidden[] = {
    REWRITE("(?ims)^ *+(?:(?:[-*+]|\\d++[.)]) ++)?(?|((`)`{2,}+)(?![^`\n]*+`)|((~)~{2,}+))"
            ".*?(?:^ *+\\1\\2*+ *+$|\\z)|"
            "`[^`\n]{1,200}+`(*SKIP)(*F)|<!--.*?(?:-->|\\z)|"
            "<(blockquote|pre|del|s|strike)(?: [^<>]{0,200}+)?>.*?(?:</\\3>|\\z)",
            ""),
};

static Rewrite blocks[] = {
    /* An alert is written like a quotation, but its words are the author's. */
    REWRITE("(?m)(?:^> ?(?:\\[!\\w++\\]|\\*\\*(?:Note|Warning)\\*\\*) *+|\\G(?!\\A))\n> ?(.*+)",
            "\n$1"),
    REWRITE("(?m)^ {0,8}+>.*+", ""),
    REWRITE("(?m)^(?: {4}| *+\\$ )git .*+", ""),
    REWRITE("~~[^~\n]{1,500}+~~|(?<!\\S)~[^~\\s][^~\n]{0,500}+~(?!\\w)", ""),
    REWRITE("(?i)<a [^<>]{0,100}?href=\"(" ADDRESS ")\"[^<>]{0,100}+>(.{0,300}?)</a>", "[$2]($1)"),
    REWRITE("(?i)<hr ?/?>", "\n\n---\n\n"),
    REWRITE("(?i)<li>", "\n- "),
    REWRITE("(?i)<(?:h[1-6]|summary)>", "\n## "),
    REWRITE("(?i)<br ?/?>|</?(?:p|ul|ol|div|details|tr|h[1-6]|summary)>", "\n"),
    REWRITE("(?i)</?(?:b|i|em|strong|code|tt|sub|sup|span|img|td|th|table)\\b[^<>]{0,300}+>", ""),
};

static Rewrite inlines[] = {
    /* Where a link's text and its address disagree, the address is right. */
    REWRITE("(?i)\\[(?:pr ?)?[^\\s\\[\\]]{0,200}\\d[^\\s\\[\\]]{0,40}+\\]\\(" TARGET_ADDRESS "\\)",
            "$1"),
    REWRITE("\\[((?:[^\\[\\]\n]{1,300}+|\\[[^\\[\\]\n]{0,80}+\\]){1,9}+)\\]\\(" TARGET_ADDRESS
            "\\)",
            "\"$1\" $2"),
    REWRITE("\\[#\\d++\\]\\((" ADDRESS ")\\)", "$1"),
    REWRITE("\\[([^\\[\\]\n]{0,300}+)\\]\\(" ADDRESS "\\)", "$1"),
    REWRITE("<(" ADDRESS ")>", "$1"),
    REWRITE("(?<=\\w)\\(s\\)", "s"),
    /* A phrase in code is an example, as one in quotes is. */
    REWRITE("`(?=[^`\n]{0,200}?\\w #\\d)(?!(?i)pr #)([^`\n]{1,200}+)`|`([^`\n]{0,200}+)`",
            "${1:+\"$1\":$2}"),
    REWRITE("\\*\\*++|(?<!\\w)_++|(?<=[^\\s_])_++(?!\\w)|(?<=\\S)\\*|\\*(?=\\S)", ""),
};

/* A line goes on where it ends in a word that needs another, or the next starts in lower case. */
static Rewrite wraps[] = {
    REWRITE("(?i)\\b(of|from|in|by|and|the|commit|not|to|for) ?\n {0,4}+(?![-*+|] |#++ |\\d++\\. )"
            "(?=\\S)(?!\\S++ *+\n *+(?:#\\d|https?:))",
            "$1 "),
    REWRITE("(?<=[a-z,]) ?\n {0,4}+(?=[a-z]{1,20}+ [a-z#]|to \\S)(?!back|cherry|fix|clos|commit)",
            " "),
    REWRITE(" ?\n(?=\\(#\\d++\\))", " "),
    REWRITE("(?<=\\d|[0-9a-f]{7})(?:(,) ?\n {0,4}+(?=#\\d|http|[0-9a-f]{7,}+[,. \n])|(,?) ?\n "
            "{0,4}+(?=and ))",
            "$1$2 "),
};

static void rewrite(GString *text, Rewrite *rewrites, size_t count)
{
    for (size_t i = 0; i < count; i++)
        pattern_replace(pattern_fixed(&rewrites[i].pattern), text, rewrites[i].replacement);
}

/* The one code block that speaks: Cilium's tools list a backport's sources in it. */
static void unwrap_source_block(GString *text)
{
    static FixedPattern block = {.source = "```upstream-prs\\s([^`]{1,8000}+)```"};
    static FixedPattern number = {.source = "(?<![^\\s,#])\\d++(?![^\\s,;])"};
    PatternMatch match;

    if (!pattern_in(&block, (Span){text->str, text->len}, &match))
        return;

    const Span whole = match.groups[0];
    Span list = match.groups[1];
    const char *loop_body = memchr(list.start, ';', list.length);
    g_autoptr(GString) line = g_string_new("\nupstream-prs:");

    if (loop_body)
        list = span_between(list.start, loop_body);
    for (size_t at = 0; pattern_find(pattern_fixed(&number), list, at, &match);
         at = (size_t)(span_end(match.groups[0]) - list.start))
        g_string_append_printf(line, " #%.*s", (int)match.groups[0].length, match.groups[0].start);

    const gssize position = whole.start - text->str;
    g_string_erase(text, position, (gssize)whole.length);
    g_string_insert(text, position, line->str);
}

void markup_plain_characters(GString *text)
{
    rewrite(text, spaces, G_N_ELEMENTS(spaces));
    rewrite(text, characters, G_N_ELEMENTS(characters));
}

GString *markup_to_prose(Span text)
{
    GString *prose = g_string_new_len(text.start, (gssize)text.length);

    markup_plain_characters(prose);
    unwrap_source_block(prose);
    rewrite(prose, hidden, G_N_ELEMENTS(hidden));
    rewrite(prose, blocks, G_N_ELEMENTS(blocks));
    rewrite(prose, inlines, G_N_ELEMENTS(inlines));
    rewrite(prose, wraps, G_N_ELEMENTS(wraps));
    return prose;
}

GStrv markup_own_lines(Span text)
{
    g_autoptr(GString) own = g_string_new_len(text.start, (gssize)text.length);

    rewrite(own, spaces, G_N_ELEMENTS(spaces));
    rewrite(own, hidden, G_N_ELEMENTS(hidden));
    return g_strsplit(own->str, "\n", -1);
}

GString *markup_to_line(Span text)
{
    GString *line = g_string_new_len(text.start, (gssize)text.length);

    markup_plain_characters(line);
    rewrite(line, inlines, G_N_ELEMENTS(inlines));
    g_strdelimit(line->str, "\n", ' ');
    return line;
}
