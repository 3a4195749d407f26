/* analysis/security/fixes.h: which changes are security fixes. A backport's words count for its
 * source. */
#pragma once
#include "analysis/presence/presence.h"

typedef struct {
    const Change *change;
    const char *ids; /* a word list; may be NULL */
    bool is_from_fork;
    bool is_candidate; /* an update, a bundle, or what has only the label */
    bool is_copy;      /* a line's own, where the default branch has a fix for the same fault */
} SecurityFix;

typedef struct {
    GPtrArray *all; /* of SecurityFix */
    PairMap *by_change;
} SecurityFixes;

const SecurityFixes *security_fixes_find(Arena *arena, const History *history,
                                         const Reverts *reverts);

/* NULL for a candidate too. */
const SecurityFix *security_fix_of(const SecurityFixes *fixes, const Change *change);
/* Of Change: those that together fix that advisory. Candidates count where there is no other. */
GPtrArray *security_fixes_for(Arena *arena, const SecurityFixes *fixes, const Reverts *reverts,
                              const char *id);
/* Of Change: the sources of a backport, or else the change itself. */
GPtrArray *change_stands_for(Arena *arena, const Reverts *reverts, const Change *change);
/* Whether it is or may be a fix in a public repository, and no published advisory has its id. */
bool security_fix_is_quiet(const History *history, const SecurityFixes *fixes,
                           const Change *change);
