/* The state machine. Callbacks only queue what has arrived; advance() does the rest. */
#include "github/steps/poll.h"

#include "github/steps/step.h"
#include "text/rules.h"

struct Poll {
    PollState state; /* first, so that a step's pointer leads back here */
    PollTools *tools;
    PollWatcher watcher;
    RepoId repo;
    const Step *step; /* NULL once it has ended */
    bool has_started; /* that step has */
    bool is_closing;  /* it has reached the closing steps */
    void *scratch;
    GDestroyNotify clear_scratch;
    GQueue sent;    /* of SentCall */
    GQueue arrived; /* of SentCall */
    uv_timer_t timer;
    uint64_t locked_since_ms; /* 0 while the database is free */
    int charged, answered;
};

typedef struct {
    Poll *poll;
    GitHubCall *call;
    StepInput input;
} SentCall;

static void advance(Poll *poll);

static void sent_call_free(void *pointer)
{
    SentCall *sent = pointer;

    github_reply_free(sent->input.reply);
    g_free(sent);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SentCall, sent_call_free)

static void enter(Poll *poll, const Step *step)
{
    while (!g_queue_is_empty(&poll->sent))
        github_cancel(((SentCall *)g_queue_peek_head(&poll->sent))->call);
    g_queue_clear_full(&poll->arrived, sent_call_free);
    if (poll->scratch)
        poll->clear_scratch(poll->scratch);
    g_clear_pointer(&poll->scratch, g_free);

    poll->step = step;
    poll->is_closing |= step == poll->tools->order->closing;
    poll->state.only_watches &= step != poll->tools->order->after_watch && !poll->is_closing;
    poll->has_started = false;
    poll->state.progress = poll->state.goal = 0;
    poll->state.in_bulk = false;
}

static void on_closed(uv_handle_t *timer)
{
    Poll *poll = timer->data;

    repo_state_free(poll->state.repo);
    g_clear_pointer(&poll->state.needs, g_ptr_array_unref);
    g_hash_table_unref(poll->state.asked);
    g_hash_table_unref(poll->state.permissions);
    g_clear_error(&poll->state.failure);
    g_free(poll);
}

void poll_cancel(Poll *poll)
{
    if (!poll)
        return;
    enter(poll, NULL);
    uv_close((uv_handle_t *)&poll->timer, on_closed);
}

static void end(Poll *poll, PollOutcome outcome, const GError *error)
{
    const RepoState *repo = poll->state.repo;
    const PollResult result = {outcome,
                               error,
                               poll->charged,
                               poll->answered,
                               poll->state.github_time,
                               github_client_status(poll->tools->client, repo ? repo->name : NULL)};

    poll_cancel(poll);
    poll->watcher.ended(&result, poll->watcher.context);
}

static void on_timer(uv_timer_t *timer)
{
    advance(timer->data);
}

static void wait_for_lock(Poll *poll, const GError *error)
{
    const uint64_t now = uv_now(poll->tools->loop);

    if (!poll->locked_since_ms || worker_is_busy(poll->tools->worker))
        poll->locked_since_ms = now;
    if (now - poll->locked_since_ms >= LOCK_GIVE_UP_MS)
        end(poll, POLL_BROKE, error);
    else
        uv_timer_start(&poll->timer, on_timer, LOCK_RETRY_MS, 0);
}

Txn *poll_tools_begin(PollTools *tools, GError **error)
{
    if (uv_now(tools->loop) < tools->locked_until_ms) {
        error_set(error, ERROR_BUSY, "%s is locked: another program is writing to it",
                  store_path(tools->store));
        return NULL;
    }

    Txn *txn = store_begin(tools->store, error);
    if (!txn && error_kind(*error) == ERROR_BUSY) {
        uv_update_time(tools->loop);
        tools->locked_until_ms = uv_now(tools->loop) + LOCK_RETRY_MS;
    }
    return txn;
}

/* Takes the transaction, which has ended by the time it returns. */
static StepResult run_step(Poll *poll, Txn *transaction, GError **error)
{
    g_autoptr(Txn) txn = transaction;
    PollState *state = &poll->state;
    const Step *step = poll->step;

    if (!state->repo && !(state->repo = store_read_repo_state(state->store, poll->repo, error)))
        return STEP_FAILED;

    g_autoptr(SentCall) sent = g_queue_pop_head(&poll->arrived);
    poll->has_started = true;
    const StepResult result =
        sent ? step->resume(state, &sent->input, error) : step->start(state, error);
    return result != STEP_FAILED && txn_commit(txn, error) ? result : STEP_FAILED;
}

/* A refused database is the one failure that must not be written down in it. */
static void fail(Poll *poll, const GError *error)
{
    if (poll->is_closing || !poll->state.repo || error_kind(error) == ERROR_USAGE) {
        end(poll, POLL_BROKE, error);
        return;
    }
    g_clear_error(&poll->state.failure);
    poll->state.failure = g_error_copy(error);
    enter(poll, poll->tools->order->closing);
}

static void finish_step(Poll *poll)
{
    const GError *failure = poll->state.failure;
    const StepOrder *order = poll->tools->order;
    const Step *next =
        failure && !poll->is_closing ? order->closing : order->next(poll->step, &poll->state);

    if (poll->state.is_misregistered)
        end(poll, POLL_MISREGISTERED, NULL);
    else if (!next)
        end(poll, failure ? POLL_FAILED : POLL_SUCCEEDED, failure);
    else
        enter(poll, next);
}

/* Any sign of a change ends the watch, and the poll starts over, whole. */
static void check_watch(Poll *poll)
{
    const SentCall *sent = g_queue_peek_head(&poll->arrived);
    const GitHubReply *reply = sent ? sent->input.reply : NULL;

    if (!poll->state.only_watches || !sent ||
        (reply && reply->outcome == REPLY_NOT_MODIFIED && !reply->was_redirected))
        return;
    poll->state.is_whole = true;
    enter(poll, poll->tools->order->first);
}

/* Runs steps until one waits for something that has not arrived, or the poll ends. */
static void advance(Poll *poll)
{
    while (poll->step && (!poll->has_started || poll->arrived.length)) {
        g_autoptr(GError) error = NULL;
        Txn *txn = poll_tools_begin(poll->tools, &error);

        if (!txn && error_kind(error) == ERROR_BUSY) {
            wait_for_lock(poll, error);
            return;
        }
        poll->locked_since_ms = 0;
        check_watch(poll);

        const StepResult result = txn ? run_step(poll, txn, &error) : STEP_FAILED;
        if (result == STEP_FAILED)
            fail(poll, error);
        else if (result == STEP_DONE)
            finish_step(poll);
    }
    if (poll->step)
        poll->watcher.progressed(poll->watcher.context);
}

static void on_reply(GitHubReply *reply, void *context)
{
    SentCall *sent = context;
    Poll *poll = sent->poll;

    g_queue_remove(&poll->sent, sent);
    sent->input.reply = reply;
    if (reply->outcome == REPLY_CANCELLED) {
        sent_call_free(sent);
        return;
    }
    if (reply->date)
        poll->state.github_time = reply->date;
    poll->answered++;
    poll->charged += reply->outcome != REPLY_NOT_MODIFIED ||
                     !github_client_status(poll->tools->client, poll->state.repo->name).has_token;
    g_queue_push_tail(&poll->arrived, sent);
    advance(poll);
}

Poll *poll_start(PollTools *tools, RepoId repo, const PollWatcher *watcher)
{
    Poll *poll = g_new(Poll, 1);

    *poll = (Poll){.tools = tools,
                   .watcher = *watcher,
                   .repo = repo,
                   .step = tools->order->first,
                   .timer.data = poll};
    poll->state = (PollState){
        .store = tools->store,
        .tools = tools,
        .github_time = timestamp_now(), /* until a reply says better */
        .fresh_at = timestamp_now(),
        .permissions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .asked = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    uv_timer_init(tools->loop, &poll->timer);
    uv_timer_start(&poll->timer, on_timer, 1, 0);
    return poll;
}

char *poll_describe(const Poll *poll)
{
    const PollState *state = &poll->state;
    const char *activity = poll->step->activity;

    if (poll->locked_since_ms && !worker_is_busy(poll->tools->worker))
        return g_strdup("waiting for another program to unlock the database");
    if (state->goal)
        return g_strdup_printf("%s (%u of %u)", activity, state->progress, state->goal);
    if (state->progress)
        return g_strdup_printf("%s (%u)", activity, state->progress);
    return g_strdup(activity);
}

void *poll_new_scratch(PollState *poll, size_t size, GDestroyNotify clear)
{
    Poll *machine = (Poll *)poll;

    g_assert(!machine->scratch);
    machine->clear_scratch = clear;
    return machine->scratch = g_malloc0(size);
}

void *poll_scratch(PollState *poll)
{
    return ((Poll *)poll)->scratch;
}

StepResult poll_fetch_for(PollState *poll, GitHubRequest request, void *fetch)
{
    SentCall *sent = g_new(SentCall, 1);

    *sent = (SentCall){.poll = (Poll *)poll, .input.fetch = fetch};
    if (poll->only_watches && !request.etag) {
        g_queue_push_tail(&sent->poll->arrived, sent);
        return STEP_WAITING;
    }
    request.repo = poll->repo->name;
    request.priority = poll->repo->is_imported && !poll->in_bulk ? PRIORITY_POLL : PRIORITY_IMPORT;
    g_queue_push_tail(&sent->poll->sent, sent);
    sent->call = github_fetch(poll->tools->client, &request, on_reply, sent);
    return STEP_WAITING;
}

StepResult poll_fetch(PollState *poll, GitHubRequest request)
{
    return poll_fetch_for(poll, request, NULL);
}

void poll_wake(PollState *poll)
{
    Poll *machine = (Poll *)poll;

    g_queue_push_tail(&machine->arrived, g_new0(SentCall, 1));
    advance(machine);
}

StepResult step_fail(const GitHubReply *reply, GError **error)
{
    error_set(error, ERROR_FAILED, "%s",
              reply->message ? reply->message : "GitHub answered 304 to a request with no ETag");
    return STEP_FAILED;
}

bool poll_follows_branch(const PollState *poll, const StoredRef *branch)
{
    return branch->is_tracked || g_strcmp0(branch->name, poll->repo->default_branch) == 0 ||
           policy_may_track(poll->repo->policy, branch->name);
}

bool poll_owes_full_reading(const PollState *poll, const Listing *listing)
{
    return ABS(poll->github_time - listing->reconciled_at) >=
           poll->tools->settings->reconcile_interval;
}
