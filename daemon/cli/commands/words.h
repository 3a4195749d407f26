/* cli/commands/words.h: the phrases that several commands print, so that they agree.
 * The caller owns each string. */
#pragma once
#include "cli/output/page.h"
#include "store/explanation.h"

/* "synced 2m ago", "never synced"... */
char *words_freshness(const RepoRow *repo);
/* "#12", or else the start of a hash. */
ChangeText words_change(const BackportRow *row);
/* "done", "done, partial"... */
char *words_state(const BackportRow *row);
Tone words_tone(const BackportRow *row);
