/* git/facts.h: what the analysis asks of GitHub, answered from a clone. */
#pragma once
#include "git/clone.h"
#include "model/git.h"
#include "model/need.h"

/* Of Commit: `sha` and its ancestors, as a page of `git log`. It goes on in hundreds, up to `most`,
 * while they are as new as `since`. NULL if the clone lacks `sha`. The caller owns the result. */
GPtrArray *facts_read_history(Clone *clone, const char *sha, unsigned most, Timestamp since);

/* A need, with what the database knows of its subject. Owns its members; any hash may be NULL. */
typedef struct {
    Need *need;
    char *head;        /* of the PR, or of the branch whose merge base is needed */
    char *base;        /* the head of the branch that it targets, or of the default branch */
    char *merge;       /* the commit that merged the PR */
    char *merged_with; /* the heads of the PRs that were merged at its time */

    bool is_answered;
    bool lacks_head; /* it is not, and might be if the PR's head were fetched */
    char *text;      /* as in the table `lookup` */
    Timestamp at;
    GPtrArray *fingerprints, *commits; /* of Fingerprint and of Commit; NULL where there are none */
} Question;

void question_free(Question *question);

/* Fills in the answer, if the clone can give it. */
void facts_answer(Clone *clone, Question *question);
