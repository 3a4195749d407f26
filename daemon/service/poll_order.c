#include "service/poll_order.h"

#include "publish/writer.h"

/*   REPOSITORY ─▶ PULLS ─▶ COMMENTS ─▶ BRANCHES ─▶ TAGS ─▶ HISTORY ─▶ RECHECK ─▶ ANALYSE
 *                   ▲                                         ▲                  │ │ │
 *                   │                                         └───── NEEDS ◀─────┘ │ │
 *                   └────────── a PR is newer than the list ───────────┘           │ │
 *                   └────────── more of the past must be read ─────────────────────┘ │
 *                                                                                    ▼
 *                                                 REPORT ◀─ SETTLE ◀─ concluded, or any failure
 *
 * PRs are read before branches, so a PR that is stored as merged has its commit under a stored
 * head. Until the analysis has said how far back to read, PULLS and COMMENTS pass, and HISTORY
 * reads only the first page of each head. ISSUES goes with PULLS, DELETED_COMMENTS with COMMENTS.
 * ADVISORIES, DECIDE and RANK come between a concluded analysis and SETTLE; a new advisory or
 * decision leads back to ANALYSE. A complete poll of a repository that publishes goes on from
 * REPORT to DRAFT and WRITE, so that no alert waits for a write.
 *
 * Each star changes the repository, and the list of PRs, which embeds it. So a quiet repository is
 * only watched: REPOSITORY and PULLS pass while all the other lists stay the same. That of issues
 * has the PRs too, and is read before PULLS, so that its ETag vouches for no unread PR.
 *
 * With a mirror, MIRROR comes before HISTORY and MIRROR_NEEDS before NEEDS, and each leaves only
 * what it cannot answer. PREREQUISITES follows DECIDE. */
static const Step *const STEPS[] = {
    &STEP_REPOSITORY, &STEP_ISSUES,           &STEP_PULLS,
    &STEP_COMMENTS,   &STEP_DELETED_COMMENTS, &STEP_BRANCHES,
    &STEP_TAGS,       &STEP_MIRROR,           &STEP_HISTORY,
    &STEP_RECHECK,    &STEP_ANALYSE,          &STEP_ADVISORIES,
    &STEP_DECIDE,     &STEP_PREREQUISITES,    &STEP_RANK,
    &STEP_SETTLE,     &STEP_REPORT,           &STEP_DRAFT,
    &STEP_WRITE,      &STEP_REPORT_WRITES,    NULL,
};

static bool will_publish(const PollState *poll)
{
    return !poll->failure && policy_publishes(poll->repo->policy) &&
           poll->tools->settings->writes != WRITES_WITHHELD;
}

static const Step *next_step(const Step *done, const PollState *poll)
{
    size_t i = 0;

    if (poll->is_behind && (done == &STEP_RECHECK || done == &STEP_ANALYSE || done == &STEP_NEEDS))
        return &STEP_ISSUES;
    if (done == &STEP_ANALYSE && !poll->is_concluded)
        return &STEP_MIRROR_NEEDS;
    if (done == &STEP_MIRROR_NEEDS)
        return &STEP_NEEDS;
    if (done == &STEP_NEEDS)
        return &STEP_MIRROR;
    if ((done == &STEP_ADVISORIES || done == &STEP_DECIDE || done == &STEP_PREREQUISITES) &&
        !poll->is_concluded)
        return &STEP_ANALYSE;
    if (done == &STEP_REPORT && !will_publish(poll))
        return NULL;
    while (STEPS[i] != done)
        i++;
    return STEPS[i + 1];
}

const StepOrder POLL_ORDER = {&STEP_REPOSITORY, &STEP_MIRROR, &STEP_SETTLE, next_step};
