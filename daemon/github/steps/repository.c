/* Asks who the repository is. GitHub's id is its identity; names come and go. */
#include <inttypes.h>

#include "base/log.h"
#include "github/steps/step.h"

static StepResult start(PollState *poll, GError **error)
{
    const Duration quiet_for = poll->repo->quiet_until - timestamp_now();
    g_autoptr(GError) token_error = NULL;

    if (!github_client_load_token(poll->tools->client, &token_error))
        return step_done_if(error_set(error, ERROR_FAILED, "%s", token_error->message));
    poll->only_watches = !poll->is_whole && quiet_for > 0 && quiet_for <= WHOLE_POLL_INTERVAL;
    if (poll->only_watches) {
        /* The next step needs GitHub's time, before any reply has told it. */
        poll->github_time = poll->repo->github_time + timestamp_now() - poll->repo->last_success_at;
        return STEP_DONE;
    }
    poll->is_whole = true;

    g_autoptr(Listing) listing =
        store_read_listing(poll->store, poll->repo->id, LIST_REPOSITORY, error);
    if (!listing || !store_end_quiet(poll->store, poll->repo->id, error))
        return STEP_FAILED;
    return poll_fetch(poll, (GitHubRequest){.endpoint = ENDPOINT_REPOSITORY,
                                            .etag = listing->etag,
                                            .etag_url = listing->url});
}

static void log_changes(const RepoState *repo, const Repository *identity)
{
    if (g_ascii_strcasecmp(repo->name, identity->name) != 0)
        log_message(LEVEL_NOTICE, "%s is now called %s; either name will do", repo->name,
                    identity->name);
    if (repo->default_branch && !g_str_equal(repo->default_branch, identity->default_branch))
        log_message(LEVEL_NOTICE, "%s: the default branch is now %s, and was %s", identity->name,
                    identity->default_branch, repo->default_branch);
}

static bool save_identity(PollState *poll, const GitHubReply *reply, GError **error)
{
    const Listing listing = {
        .repo = poll->repo->id, .name = LIST_REPOSITORY, .url = reply->url, .etag = reply->etag};

    if (!store_save_identity(poll->store, listing.repo, reply->repository, error) ||
        !store_save_listing(poll->store, &listing, error))
        return false;
    if (!poll->repo->has_pulls && reply->repository->has_pulls &&
        !store_forget_absent_pulls(poll->store, listing.repo, error))
        return false;
    log_changes(poll->repo, reply->repository);
    repo_state_free(poll->repo);
    poll->repo = store_read_repo_state(poll->store, listing.repo, error);
    return poll->repo != NULL;
}

/* Its PR numbers and hashes mean nothing in the newcomer, so the two must not be mixed. */
static bool make_way(PollState *poll, GError **error)
{
    const RepoState *repo = poll->repo;

    log_event(LEVEL_WARNING, EVENT_SYNC, &(LogFields){.repo = repo->name},
              "%s is now another repository than the one that was tracked, and is read afresh. "
              "The former one's rows are kept as %s@%" PRId64,
              repo->name, repo->name, repo->github_id);
    poll->is_misregistered = true;
    return store_set_repo_aside(poll->store, repo->id, error);
}

/* The config has come to use the new name of a repository that is stored under its old one. */
static bool merge_into(PollState *poll, RepoId heir, const Repository *identity, GError **error)
{
    poll->is_misregistered = true;
    return store_resolve_sync_alert(poll->store, poll->repo->id, "recovered", poll->github_time,
                                    error) &&
           store_merge_repo(poll->store, poll->repo, heir, error) &&
           store_save_identity(poll->store, heir, identity, error);
}

static StepResult resume(PollState *poll, const StepInput *input, GError **error)
{
    const GitHubReply *reply = input->reply;
    RepoId known = 0;

    if (reply->outcome == REPLY_NOT_MODIFIED)
        return STEP_DONE;
    if (reply->outcome != REPLY_OK)
        return step_fail(reply, error);
    if (poll->repo->github_id && poll->repo->github_id != reply->repository->github_id)
        return step_done_if(make_way(poll, error));
    if (!store_find_github_repo(poll->store, reply->repository->github_id, &known, error))
        return STEP_FAILED;
    if (known && known != poll->repo->id)
        return step_done_if(merge_into(poll, known, reply->repository, error));
    return step_done_if(save_identity(poll, reply, error));
}

const Step STEP_REPOSITORY = {"asking GitHub", start, resume};
