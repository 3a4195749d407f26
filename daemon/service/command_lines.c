#include "service/command_lines.h"

#include "base/escape.h"

static char *argument_from_change(ChangeKey change)
{
    return change.pr ? g_strdup_printf("%d", change.pr) : g_strndup(change.sha, SHORT_SHA_LENGTH);
}

/* `option` may be "", and a NULL `value` adds nothing. */
static void append_word(GString *line, const char *option, const char *value)
{
    g_autofree char *quoted = value ? escape_shell(value) : NULL;

    if (quoted)
        g_string_append_printf(line, " %s%s", option, quoted);
}

char *command_line(const CommandTarget *target, const char *command, ChangeKey change,
                   const char *branch, const char *rest)
{
    g_autofree char *name = argument_from_change(change);
    GString *line = g_string_new(NULL);

    g_string_printf(line, "backportd %s %s", command, name);
    append_word(line, "", branch);
    if (rest)
        g_string_append_printf(line, " %s", rest);
    append_word(line, "--repo ", target->repo);
    append_word(line, "--config ", target->config);
    append_word(line, "--database ", target->database);
    return g_string_free(line, FALSE);
}
