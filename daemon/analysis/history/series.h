/* analysis/history/series.h: which tags are a branch's own releases, and which are those of a
 * module that is tagged on the same commits. */
#pragma once
#include "analysis/history/history.h"

/* Gives each branch its `series`. `tags` is of Release, with no branch yet. */
void series_find(History *history, const GPtrArray *tags);

bool release_is_in_series(const Release *release, const Branch *branch);
/* That, and it has the line's version. */
bool release_is_of_line(const Release *release, const Branch *branch);
/* Whether a tag on that commit, which was made on `branch`, can be a release of it. */
bool release_fits(const History *history, const Release *release, const Branch *branch,
                  const GraphCommit *commit);
