/* analysis/verdict/parts.h: adds up the backports of a source, to see what did not come. Only code
 * counts: not tests, docs, notes, CI files, or files that the branch never had. */
#pragma once
#include "analysis/links/links.h"

typedef struct {
    const Link *link; /* the one that best describes them all */
    bool partial;
    bool is_vouched_for; /* a person linked it, or its text says that it is a part */
    bool some_came;      /* as it was: the backport is no rewrite */
    bool lacks_code;     /* if only a line */
    bool most_stayed;    /* of its code, with nothing else in its place */
    GPtrArray *left_out; /* of char: the files of code that no backport touches */
} Parts;

/* `backports` is of Link: at least one, all of one source on one branch, in order. */
Parts parts_add_up(Arena *arena, const History *history, const Links *links,
                   const GPtrArray *backports);

/* Of PullCommitFact: the source's commits, without merges. NULL while they are not known. */
const GPtrArray *parts_commits_of(Arena *arena, const History *history, const Change *source);
/* Whether a trailer names that commit of the source. */
bool parts_was_picked(const GPtrArray *backports, const char *sha);
/* Of PullCommitFact: the commits of code that stayed behind while others came. */
GPtrArray *parts_commits_left_behind(Arena *arena, const History *history,
                                     const GPtrArray *backports);
