/* cli/commands/words.h: the phrases that several commands print, so that they agree.
 * The caller owns each string. */
#pragma once
#include "cli/output/page.h"
#include "store/rows.h"

enum {
    SHORT_SHA_LENGTH = 10
};

/* "; did you mean 'x'?", or "" if none of `names` is near. */
char *words_hint(const char *typed, const GPtrArray *names);
/* "synced 2m ago", "never synced"... */
char *words_freshness(const RepoRow *repo);
/* "#12", or else the start of the hash; NULL if there is neither. */
char *words_carrier(int pr, const char *sha);
/* "done", "done, partial"... */
char *words_state(const BackportRow *row);
Tone words_tone(const BackportRow *row);
