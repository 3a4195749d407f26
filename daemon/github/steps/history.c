/* Fills the gaps in the commit graph, from the heads back to read_since.
 *
 * Every walk starts at a hash, so its pages cannot shift, and a force push is only one more head
 * that is not stored yet. */
#include "github/steps/step.h"
#include "store/facts.h"
#include "store/snapshot.h"

typedef struct {
    Gap gap; /* where the walk began */
    bool at_top;
} HistoryWalk;

static void clear_walk(void *walk)
{
    g_free(((HistoryWalk *)walk)->gap.sha);
}

static bool want_heads(PollState *poll, GError **error)
{
    g_autoptr(GHashTable) branches =
        store_read_refs(poll->store, poll->repo->id, REF_BRANCH, error);
    GHashTableIter iterator;
    const StoredRef *branch = NULL;

    if (!branches)
        return false;
    g_hash_table_iter_init(&iterator, branches);
    while (g_hash_table_iter_next(&iterator, NULL, (void **)&branch))
        if (poll_follows_branch(poll, branch) &&
            !store_want_commit(poll->store, poll->repo->id, branch->sha, 1, error))
            return false;
    return true;
}

static bool find_gap(PollState *poll, Gap *gap, GError **error)
{
    g_clear_pointer(&gap->sha, g_free);
    return store_find_gap(poll->store, poll->repo->id, poll->repo->read_since, gap, error);
}

static StepResult fetch_gap(PollState *poll, HistoryWalk *walk)
{
    if (!walk->gap.sha)
        return STEP_DONE;
    walk->at_top = true;
    return poll_fetch(poll, (GitHubRequest){.endpoint = ENDPOINT_COMMITS, .ref = walk->gap.sha});
}

static StepResult start(PollState *poll, GError **error)
{
    HistoryWalk *walk = poll_new_scratch(poll, sizeof *walk, clear_walk);
    AnalysisStatus status;

    if (!store_read_analysis_status(poll->store, poll->repo->id, &status, error) ||
        (status.analysed_revision != status.revision && !want_heads(poll, error)) ||
        !find_gap(poll, &walk->gap, error))
        return STEP_FAILED;
    return fetch_gap(poll, walk);
}

/* A force push can take a commit away before we have read it. One that a branch still leads to
 * must exist, and to go on without it could hide a backport. */
static StepResult give_up_gap(PollState *poll, HistoryWalk *walk, GError **error)
{
    const RepoId repo = poll->repo->id;
    bool is_needed = false;

    if (!store_is_on_a_branch(poll->store, repo, walk->gap.sha, &is_needed, error))
        return STEP_FAILED;
    if (is_needed)
        return step_done_if(error_set(error, ERROR_FAILED,
                                      "GitHub does not show the commit %s, though a branch leads "
                                      "to it. Check that the token may read the contents",
                                      walk->gap.sha));
    if (!store_drop_gap(poll->store, repo, walk->gap.sha, error) ||
        !find_gap(poll, &walk->gap, error))
        return STEP_FAILED;
    return fetch_gap(poll, walk);
}

/* Where lines of history run side by side, the next page fills several gaps at once. */
static bool is_worth_a_next_page(const PollState *poll, const GitHubReply *reply, PageFit fit)
{
    if (!reply->next_url || !fit.ends_in_new || !poll->repo->read_since)
        return false;

    const Commit *last = reply->commits->pdata[reply->commits->len - 1];
    return last->committed_at >= poll->repo->read_since;
}

static StepResult take_page(PollState *poll, HistoryWalk *walk, const GitHubReply *reply,
                            GError **error)
{
    const RepoId repo = poll->repo->id;
    PageFit fit;
    bool is_filled = false;

    walk->gap.pages_owed = MAX(walk->gap.pages_owed - 1, 0);
    if (!store_save_commits(poll->store, repo, reply->commits, walk->gap.pages_owed, &fit, error) ||
        !store_find_commit(poll->store, repo, walk->gap.sha, &is_filled, NULL, error))
        return STEP_FAILED;
    if (!is_filled)
        return give_up_gap(poll, walk, error);
    poll->progress += reply->commits->len;

    if (is_worth_a_next_page(poll, reply, fit)) {
        walk->at_top = false;
        poll->in_bulk = true;
        return poll_fetch(poll, (GitHubRequest){.endpoint = ENDPOINT_COMMITS,
                                                .url = reply->next_url,
                                                .trail = reply->trail});
    }
    return find_gap(poll, &walk->gap, error) ? fetch_gap(poll, walk) : STEP_FAILED;
}

static StepResult resume(PollState *poll, const StepInput *input, GError **error)
{
    HistoryWalk *walk = poll_scratch(poll);
    const GitHubReply *reply = input->reply;

    if (reply->outcome == REPLY_OK)
        return take_page(poll, walk, reply, error);
    if (reply->outcome == REPLY_ABSENT && walk->at_top)
        return give_up_gap(poll, walk, error);
    return step_fail(reply, error);
}

const Step STEP_HISTORY = {"reading commits", start, resume};
