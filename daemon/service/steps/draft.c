/* Works out what GitHub should show, from what the gate says of each branch. */
#include "base/array.h"
#include "publish/drafts.h"
#include "service/gate.h"
#include "service/poll_order.h"
#include "store/publisher.h"

static bool draft_from_gate(const PollState *poll, const char *branch, GError **error)
{
    g_autoptr(Gate) gate = gate_read(poll->store, poll->repo->id, branch, false, true, error);

    return gate && draft_branch(poll->store, poll->repo,
                                &(BranchReport){gate->branch, gate->obstacles, gate->unseen->items,
                                                gate->n_unnamed, gate->repo->lacks_issues},
                                error);
}

static bool draft_branches(const PollState *poll, GError **error)
{
    g_autoptr(GPtrArray) branches = g_ptr_array_new_with_free_func(g_free);

    if (!store_list_active_branches(poll->store, poll->repo->id, branches, error))
        return false;
    FOR_EACH (const char, branch, branches)
        if (!draft_from_gate(poll, branch, error))
            return false;
    return draft_ended_issues(poll->store, poll->repo, error);
}

static StepResult start(PollState *poll, GError **error)
{
    const RepoState *repo = poll->repo;
    const bool has_branch_posts = repo->policy->publish.issue || repo->policy->publish.status;
    bool has_news = false;

    if (!store_switch_publisher(poll->store, repo->id, repo->policy, error) ||
        !store_take_publisher_news(poll->store, repo->id, &has_news, error))
        return STEP_FAILED;
    if (!has_news)
        return STEP_DONE;
    return step_done_if(
        (!has_branch_posts || draft_branches(poll, error)) &&
        (!repo->policy->publish.review || draft_reviews(poll->store, repo->id, error)) &&
        (!repo->policy->publish.comment || draft_comments(poll->store, repo, error)));
}

const Step STEP_DRAFT = {"drafting posts", start, NULL};
