/* cli/commands/words.h: the phrases and tables that several commands print, so that they agree.
 * The caller owns each string. */
#pragma once
#include "cli/output/page.h"
#include "model/settings.h"
#include "store/explanation.h"

/* "synced 2m ago", "never synced"... */
char *words_freshness(const RepoRow *repo);
Tone words_tone(const BackportRow *row);

/* A sentence for each run of `requests`, of RequestRow, that have the same kind and branch, or that
 * are unclear in the same words. The array owns its strings. */
GPtrArray *loose_requests_describe(const Records *requests);

/* `rows` are of BackportRow. The repository or the branch is left out where it goes unsaid. */
void backport_table_print(Page *page, const GPtrArray *rows, bool with_repo, bool with_branch);
/* "2 repositories", and each pattern as it is written. The caller owns the result. */
char *words_for_repos(const PollSettings *settings);
