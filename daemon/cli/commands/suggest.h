/* cli/commands/suggest.h: the table of suggestions, which `check` prints too. */
#pragma once
#include "cli/output/page.h"
#include "store/queries.h"

/* `suggestions` is of SuggestionRow. */
void suggestion_table_print(Page *page, const Records *suggestions);
