#include "model/git_lines.h"

#include <string.h>

#include "base/escape.h"
#include "base/text.h"

enum {
    LONGEST_TITLE = 72
};

char *git_pick_command(const char *arguments)
{
    return g_strconcat("git cherry-pick -x ", arguments, NULL);
}

char *git_pick_line(const char *arguments, ChangeKey change, const char *title)
{
    g_autofree char *command = git_pick_command(arguments);
    g_autofree char *comment = git_line_comment(change, title);

    return g_strconcat(command, "  ", comment, NULL);
}

char *git_merge_line(const char *branch)
{
    g_autofree char *remote_branch = g_strconcat("origin/", branch, NULL);
    g_autofree char *word = escape_shell(remote_branch);

    return g_strconcat("git merge ", word, NULL);
}

char *git_line_comment(ChangeKey change, const char *title)
{
    g_autofree char *printable = text_printable(title);
    g_autofree char *shortened = text_first_line(printable, LONGEST_TITLE);
    g_autoptr(GString) words = g_string_new(shortened);

    /* A typographic apostrophe reads the same, and cannot end the quotes. */
    g_string_replace(words, "'", "’", 0);

    const char *quote = strpbrk(words->str, "\"\\`$!&;|<>(){}[]*?~") ? "'" : "";
    return g_strdup_printf("# %s %s%s%s", change_key_format(change).text, quote, words->str, quote);
}
