/* cli/commands/notes_output.h: release notes, from their rows. Each `notes` is of NoteRow. */
#pragma once
#include "store/rows.h"

/* Fills each row's `kind` and `is_unseen`. */
void notes_sort_out(const GPtrArray *notes);
/* Prints one release's. Gives how many it has left out as unseen, unless `with_unseen`. */
unsigned notes_print(const GPtrArray *notes, bool with_unseen);
