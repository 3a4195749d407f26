/* text/advisories.h: the ids of security advisories, and what texts say of them. A list of ids,
 * changes or versions is as in base/word_list.h. The caller owns each result. */
#pragma once
#include <glib.h>
#include <stdbool.h>

/* An id as its database spells it: CVE-2031-10001, GHSA-2345-6789-cfgh. NULL if `word` is none. */
char *advisory_id_read(const char *word);

/* The ids that a change says it fixes. `body` may be NULL. */
char *advisories_fixed_by(const char *title, const char *body);
/* GitHub's subject for what it merges from an advisory's private fork. */
bool subject_is_from_private_fork(const char *subject);

/* The numbers and hashes that an advisory's description gives as its fixes. `repo` is owner/name.
 */
char *advisory_names_as_fixes(const char *repo, const char *description);

/* Appends the versions that one of an advisory's ranges calls patched. Either text may be NULL.
 * Gives false, and appends none, if one of them cannot be read. */
bool advisory_read_range(const char *vulnerable, const char *patched, GString *versions);

/* For people: "CVE-2031-10001, CVE-2031-10002". GitHub's own ids come only where there is no other.
 */
char *advisories_in_words(const char *ids);
/* With those words before it, unless it has them. They may be NULL. */
char *title_with_advisories(const char *title, const char *words);
