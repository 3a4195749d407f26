#include "base/word_list.h"

#include <string.h>

GStrv word_list_split(const char *list)
{
    return g_strsplit(list ? list : "", " ", -1);
}

bool word_list_has(const char *list, const char *word)
{
    const size_t length = word ? strlen(word) : 0;

    for (const char *at = list; at && length && (at = strstr(at, word)); at += length)
        if ((at == list || at[-1] == ' ') && (!at[length] || at[length] == ' '))
            return true;
    return false;
}

void word_list_add(GString *list, const char *words)
{
    g_auto(GStrv) all = word_list_split(words);

    for (char **word = all; *word; word++)
        if (!word_list_has(list->str, *word))
            g_string_append_printf(list, "%s%s", list->len ? " " : "", *word);
}

bool word_lists_meet(const char *list, const char *other)
{
    g_auto(GStrv) all = word_list_split(other);

    for (char **word = all; *word; word++)
        if (word_list_has(list, *word))
            return true;
    return false;
}
