#include "github/steps/fetch.h"

#include "base/array.h"
#include "base/log.h"
#include "patch/fingerprint.h"
#include "store/facts.h"

enum {
    /* After this many polls a need that keeps failing counts as absent, and is rechecked. */
    MOST_FAILING_POLLS = 3,
    /* An absence that may be a passing one is asked for this often in all. */
    MOST_ABSENT_TRIES = 2,
    MOST_DOUBLINGS = 10,
};

#define FIRST_RECHECK (10 * MINUTE)
/* How long after a commit GitHub may still not know its PR. */
#define ASSOCIATION_LAG DAY

static const Endpoint ENDPOINTS[NEED_KIND_COUNT] = {
    [NEED_PULL] = ENDPOINT_PULL,
    [NEED_PULL_FILES] = ENDPOINT_PULL_FILES,
    [NEED_PULL_COMMITS] = ENDPOINT_PULL_COMMITS,
    [NEED_MERGE_EVENT] = ENDPOINT_EVENTS,
    [NEED_COMMIT_FILES] = ENDPOINT_COMMIT_FILES,
    [NEED_COMMIT_PULLS] = ENDPOINT_COMMIT_PULLS,
    [NEED_HISTORY] = ENDPOINT_COMMITS,
    [NEED_MERGE_BASE] = ENDPOINT_MERGE_BASE,
    [NEED_LABEL_EVENTS] = ENDPOINT_EVENTS,
};

/* What the pages bring is kept here until the last one, as half an answer would pass for a whole.
 */
struct Fetch {
    const Need *need;
    bool is_recheck;
    bool is_urgent; /* it is asked again at the very next poll */
    int tries;      /* this one included */
    GPtrArray *fingerprints;
    GPtrArray *commits;
    GString *answer;
    Timestamp answer_at;
    char *failure;
};

Fetch *fetch_new(const Need *need, bool is_recheck)
{
    Fetch *fetch = g_new(Fetch, 1);

    *fetch = (Fetch){
        .need = need,
        .is_recheck = is_recheck,
        .fingerprints = g_ptr_array_new_with_free_func((GDestroyNotify)fingerprint_free),
        .commits = g_ptr_array_new_with_free_func((GDestroyNotify)commit_free),
        .answer = g_string_new(NULL),
    };
    return fetch;
}

void fetch_free(Fetch *fetch)
{
    g_ptr_array_unref(fetch->fingerprints);
    g_ptr_array_unref(fetch->commits);
    g_string_free(fetch->answer, TRUE);
    g_free(fetch->failure);
    g_free(fetch);
}

const char *fetch_failure(const Fetch *fetch)
{
    return fetch->failure;
}

static StepResult record(const Fetch *fetch, PollState *poll, LookupOutcome outcome,
                         bool wants_recheck, GError **error)
{
    const Duration pause =
        fetch->is_urgent ? 0 : FIRST_RECHECK << MIN(fetch->tries - 1, MOST_DOUBLINGS);
    LookupRecord lookup = {.need = fetch->need,
                           .outcome = outcome,
                           .tries = fetch->tries,
                           .retry_at = wants_recheck ? poll->github_time + pause : 0};

    if (outcome == OUTCOME_FOUND || outcome == OUTCOME_TRUNCATED) {
        const bool is_list = fetch->need->kind == NEED_COMMIT_PULLS;

        lookup.answer = fetch->answer->len || is_list ? fetch->answer->str : NULL;
        lookup.answer_at = fetch->answer_at;
        lookup.fingerprints = fetch->fingerprints;
        lookup.commits = fetch->commits;
    }
    return step_done_if(store_save_lookup(poll->store, poll->repo->id, &lookup, error));
}

static StepResult record_absence(const Fetch *fetch, PollState *poll, GError **error)
{
    return record(fetch, poll, OUTCOME_ABSENT, fetch->tries < MOST_ABSENT_TRIES, error);
}

static StepResult go_without(Fetch *fetch, PollState *poll, const GitHubReply *reply,
                             GError **error)
{
    if (!fetch->is_recheck)
        log_message(LEVEL_NOTICE, "%s: going on without the %s of %s until GitHub gives it: %s",
                    poll->repo->name, NEED_KIND_NAMES[fetch->need->kind], fetch->need->subject,
                    reply->message);
    fetch->is_urgent = fetch->tries == 1;
    return record(fetch, poll, OUTCOME_ABSENT, true, error);
}

static StepResult record_failure(Fetch *fetch, PollState *poll, const GitHubReply *reply,
                                 GError **error)
{
    if (!fetch->is_recheck && fetch->tries < MOST_FAILING_POLLS) {
        fetch->failure =
            g_strdup_printf("%s. If %d polls fail on it, the repository is analysed without it",
                            reply->message, MOST_FAILING_POLLS);
        return record(fetch, poll, OUTCOME_FAILING, false, error);
    }
    return go_without(fetch, poll, reply, error);
}

static StepResult record_answer(const Fetch *fetch, PollState *poll, GError **error)
{
    const Need *need = fetch->need;
    bool wants_recheck = false;

    if (fetch->fingerprints->len >= GITHUB_MAX_FILES ||
        fetch->commits->len >= GITHUB_MAX_PULL_COMMITS)
        return record(fetch, poll, OUTCOME_TRUNCATED, false, error);
    if (need->kind == NEED_MERGE_EVENT && !fetch->answer->len)
        return record_absence(fetch, poll, error);
    if (need->kind == NEED_COMMIT_PULLS && !fetch->answer->len) {
        Timestamp committed_at = 0;
        bool is_stored = false;

        if (!store_find_commit(poll->store, poll->repo->id, need->subject, &is_stored,
                               &committed_at, error))
            return STEP_FAILED;
        wants_recheck =
            fetch->tries < MOST_ABSENT_TRIES && committed_at > poll->github_time - ASSOCIATION_LAG;
    }
    return record(fetch, poll, OUTCOME_FOUND, wants_recheck, error);
}

/* By hash, so that the answer is about the heads that the analysis saw. */
static StepResult ask_for_merge_base(Fetch *fetch, PollState *poll, GError **error)
{
    const RepoState *repo = poll->repo;
    g_autofree char *default_head = NULL;
    g_autofree char *head = NULL;

    if (!store_read_branch_head(poll->store, repo->id, repo->default_branch, &default_head,
                                error) ||
        !store_read_branch_head(poll->store, repo->id, fetch->need->subject, &head, error))
        return STEP_FAILED;
    if (!default_head || !head)
        return record_absence(fetch, poll, error);
    return poll_fetch_for(
        poll, (GitHubRequest){.endpoint = ENDPOINT_MERGE_BASE, .base = default_head, .ref = head},
        fetch);
}

/* An earlier fetch may have brought the commit as an ancestor. */
static StepResult ask_for_history(Fetch *fetch, PollState *poll, GError **error)
{
    const char *sha = fetch->need->subject;
    bool is_stored = false;

    if (!store_find_commit(poll->store, poll->repo->id, sha, &is_stored, NULL, error))
        return STEP_FAILED;
    if (is_stored)
        return record_answer(fetch, poll, error);
    return poll_fetch_for(poll, (GitHubRequest){.endpoint = ENDPOINT_COMMITS, .ref = sha}, fetch);
}

static bool is_about_pulls(NeedKind kind)
{
    return kind == NEED_PULL || kind == NEED_PULL_FILES || kind == NEED_PULL_COMMITS ||
           kind == NEED_MERGE_EVENT || kind == NEED_COMMIT_PULLS || kind == NEED_LABEL_EVENTS;
}

StepResult fetch_start(Fetch *fetch, PollState *poll, GError **error)
{
    const Need *need = fetch->need;
    GitHubRequest request = {.endpoint = ENDPOINTS[need->kind]};

    if (!store_count_tries(poll->store, poll->repo->id, need, &fetch->tries, error))
        return STEP_FAILED;
    fetch->tries++;
    if (!poll->repo->has_pulls && is_about_pulls(need->kind))
        return record(fetch, poll, need->kind == NEED_COMMIT_PULLS ? OUTCOME_FOUND : OUTCOME_ABSENT,
                      false, error);
    if (need->kind == NEED_MERGE_BASE)
        return ask_for_merge_base(fetch, poll, error);
    if (need->kind == NEED_HISTORY)
        return ask_for_history(fetch, poll, error);
    if (need->kind == NEED_COMMIT_FILES || need->kind == NEED_COMMIT_PULLS)
        request.ref = need->subject;
    else
        request.number = (int)g_ascii_strtoll(need->subject, NULL, 10);
    return poll_fetch_for(poll, request, fetch);
}

/* The list keeps stored PRs fresh. One that is newer than the list may have been merged after the
 * branches were read, and must not be analysed before they are read again. */
static bool save_pulls(PollState *poll, const GPtrArray *pulls, GError **error)
{
    Sighting sighting = {.watched_since = poll->repo->is_imported ? poll->newest_pull : 0,
                         .only_if_unknown = true};

    FOR_EACH (const Pull, pull, pulls) {
        if (!store_save_pull(poll->store, poll->repo->id, pull, &sighting, error))
            return false;
        poll->is_behind |= pull->updated_at > poll->newest_pull;
    }
    return true;
}

/* In a fork, a commit's PRs include the upstream's, whose numbers mean something else here. */
static void drop_foreign_pulls(const PollState *poll, GPtrArray *pulls)
{
    for (guint i = pulls->len; i-- > 0;) {
        const Pull *pull = array_at(pulls, i);

        if (pull->base_repo_id && pull->base_repo_id != poll->repo->github_id)
            g_ptr_array_remove_index(pulls, i);
    }
}

static bool collect(Fetch *fetch, PollState *poll, GitHubReply *reply, GError **error)
{
    const Commit *first = array_at(reply->commits, 0);

    switch (fetch->need->kind) {
    case NEED_PULL:
        return save_pulls(poll, reply->pulls, error);
    case NEED_COMMIT_PULLS:
        drop_foreign_pulls(poll, reply->pulls);
        FOR_EACH (const Pull, pull, reply->pulls)
            g_string_append_printf(fetch->answer, "%s%d", fetch->answer->len ? " " : "",
                                   pull->number);
        return save_pulls(poll, reply->pulls, error);
    case NEED_PULL_FILES:
    case NEED_COMMIT_FILES:
        FOR_EACH (const ChangedFile, file, reply->files)
            g_ptr_array_add(fetch->fingerprints, fingerprint_file(file));
        return true;
    case NEED_PULL_COMMITS:
        g_ptr_array_extend_and_steal(fetch->commits, g_steal_pointer(&reply->commits));
        return true;
    case NEED_MERGE_EVENT:
        g_string_assign(fetch->answer, reply->merge_sha ? reply->merge_sha : "");
        return true;
    case NEED_LABEL_EVENTS:
        FOR_EACH (const LabelRemoval, removal, reply->removals)
            if (!store_save_removed_label(poll->store, poll->repo->id,
                                          (int)g_ascii_strtoll(fetch->need->subject, NULL, 10),
                                          removal, error))
                return false;
        return true;
    case NEED_MERGE_BASE:
        g_string_assign(fetch->answer, first->sha);
        fetch->answer_at = first->committed_at;
        return true;
    case NEED_HISTORY:
        return store_save_commits(poll->store, poll->repo->id, reply->commits, 0, &(PageFit){0},
                                  error);
    case NEED_TRIAL_PICK:
    case NEED_KIND_COUNT:
        break;
    }
    g_assert_not_reached();
}

static bool wants_next_page(const Fetch *fetch)
{
    switch (fetch->need->kind) {
    case NEED_MERGE_EVENT:
        return !fetch->answer->len;
    case NEED_MERGE_BASE:
    case NEED_HISTORY: /* the gaps that its first page leaves lead to the rest */
        return false;
    default:
        return fetch->fingerprints->len < GITHUB_MAX_FILES &&
               fetch->commits->len < GITHUB_MAX_PULL_COMMITS;
    }
}

/* Only a 404 can be a passing one. For a PR it means an issue, as a rule, and a PR that is too
 * fresh to be shown will come with the list. */
static bool is_absent_for_good(const Fetch *fetch, const GitHubReply *reply)
{
    return reply->status != HTTP_NOT_FOUND || fetch->need->kind == NEED_PULL;
}

StepResult fetch_resume(Fetch *fetch, PollState *poll, GitHubReply *reply, GError **error)
{
    if (reply->refusal == REFUSAL_SLOW_DIFF)
        return go_without(fetch, poll, reply, error);
    if (reply->outcome == REPLY_ABSENT && is_absent_for_good(fetch, reply))
        return record(fetch, poll, OUTCOME_ABSENT, false, error);
    if (reply->outcome == REPLY_ABSENT)
        return record_absence(fetch, poll, error);
    if (reply->outcome == REPLY_NOT_MODIFIED)
        return step_fail(reply, error);
    if (reply->outcome != REPLY_OK)
        return record_failure(fetch, poll, reply, error);
    if (!collect(fetch, poll, reply, error))
        return STEP_FAILED;
    if (!reply->next_url || !wants_next_page(fetch))
        return record_answer(fetch, poll, error);
    return poll_fetch_for(poll,
                          (GitHubRequest){.endpoint = ENDPOINTS[fetch->need->kind],
                                          .url = reply->next_url,
                                          .trail = reply->trail},
                          fetch);
}
