/* base/word_list.h: a small set of words, as one text with spaces between them. NULL is an empty
 * one. */
#pragma once
#include <glib.h>
#include <stdbool.h>

/* Appends those of `words` that the list lacks. */
void word_list_add(GString *list, const char *words);
bool word_list_has(const char *list, const char *word);
bool word_lists_meet(const char *list, const char *other);
/* The caller owns the result. */
GStrv word_list_split(const char *list);
