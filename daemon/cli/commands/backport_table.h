/* cli/commands/backport_table.h: the table that `list`, `missing` and `check` print. */
#pragma once
#include "cli/output/page.h"

/* `rows` are of BackportRow. The repository or the branch is left out where it goes unsaid. */
void backport_table_print(Page *page, const GPtrArray *rows, bool with_repo, bool with_branch);
