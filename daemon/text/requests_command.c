#include "text/requests_command.h"

#include "text/prose_lines.h"

#define VERB "(?:backport|cherry-?pick)"
#define BOT "(?:mergify(?:io)?|meeseeks(?:dev|box)|[\\w-]*(?:bot|machine)[\\w-]*)(?:\\[bot\\])?"
/* Four spaces would make the line code. */
#define COMMAND(words)                                                                             \
    {                                                                                              \
        .source = "(?i)^ {0,3}" words "(?:[ \\t]+(?:to|onto|into)\\b)?:?[ \\t]+"                   \
    }

static FixedPattern COMMANDS[] = {
    COMMAND("/" VERB "(?:-to)?!?(?:(?: +[0-9a-f]{7,40})+(?= to ))?"), /* Prow, .NET, Nextcloud */
    COMMAND("/trop +run +backport-to"),
    COMMAND("blathers +backport"),
    COMMAND("@" BOT ",? +" VERB " +--onto"),   /* PyTorch */
    COMMAND("@" BOT ",? +(?:please +)?" VERB), /* Mergify, MeeseeksDev */
};

static char *arguments_in(Span line)
{
    PatternMatch match;

    for (size_t i = 0; i < G_N_ELEMENTS(COMMANDS); i++)
        if (pattern_in(&COMMANDS[i], line, &match))
            return span_dup(span_between(span_end(match.groups[0]), span_end(line)));
    return NULL;
}

GPtrArray *command_arguments(const char *body)
{
    GPtrArray *found = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) lines = prose_lines(body);

    for (guint i = 0; i < lines->len; i++) {
        char *arguments = arguments_in(g_array_index(lines, Span, i));
        if (arguments)
            g_ptr_array_add(found, arguments);
    }
    return found;
}
