/* Everything is decided in tick(), on one timer; a poll that ends only takes note and sets it. */
#include "service/scheduler.h"

#include "base/array.h"
#include "base/log.h"
#include "base/text.h"
#include "service/pace.h"
#include "service/patterns.h"
#include "service/poll_order.h"
#include "store/registry.h"

enum {
    PATIENCE_MS = 250, /* for the write lock: the loop stands still meanwhile */
    BROKEN_RETRY_MS = 5000,
    MOST_POLLS_OF_ONE_SYNC = 8, /* at once */
    /* On one quota. Side by side, many would use it up before any of them had an answer. */
    MOST_IMPORTS = 4,
};

#define NEVER UINT64_MAX
#define WEIGHT_OF_LAST_POLL 0.25

struct Scheduler {
    SchedulerPlan plan;
    PollTools tools;
    GPtrArray *repo_list; /* of PolledRepo */
    Patterns *patterns;
    uv_timer_t timer;
    uint64_t next_start_ms;
    uint64_t locked_since_ms;
    Timestamp slowed_until; /* the log has said so for this window of the rate limit */
    bool must_register;
    bool has_untracked;
    bool must_end;
    GError *failure; /* the first, of a single round; or what ends the daemon */
    char *trouble;   /* what was last logged about the database, so that it is logged once */
};

static void tick(uv_timer_t *timer);

static void tick_in(Scheduler *scheduler, uint64_t milliseconds)
{
    uv_timer_start(&scheduler->timer, tick, MAX(milliseconds, 1), 0);
}

static void notify(const Scheduler *scheduler, void (*callback)(void *context))
{
    if (callback)
        callback(scheduler->plan.watcher.context);
}

static void on_progress(void *context)
{
    const Scheduler *scheduler = ((PolledRepo *)context)->scheduler;

    notify(scheduler, scheduler->plan.watcher.progressed);
}

/* The database cannot be written, so there is no alert to say so. */
static void note_trouble(Scheduler *scheduler, const GError *error)
{
    if (scheduler->plan.once || error_kind(error) == ERROR_USAGE) {
        g_clear_error(&scheduler->failure);
        scheduler->failure = g_error_copy(error);
        scheduler->must_end = true;
    } else if (!scheduler->trouble) {
        scheduler->trouble = g_strdup(error->message);
        log_event(LEVEL_ERROR, EVENT_SYNC, NULL,
                  "nothing can be stored, and the data grows stale until that is mended: %s",
                  error->message);
    }
}

static void note_recovery(Scheduler *scheduler)
{
    if (scheduler->trouble)
        log_event(LEVEL_NOTICE, EVENT_RESOLVED, NULL, "resolved: %s can be written again",
                  store_path(scheduler->plan.store));
    g_clear_pointer(&scheduler->trouble, g_free);
}

static void note_success(Scheduler *scheduler, PolledRepo *polled, int charged)
{
    if (polled->is_imported)
        polled->cost += WEIGHT_OF_LAST_POLL * (charged - polled->cost);
    polled->is_imported = true;
    polled->failures = 0;
    note_recovery(scheduler);
}

static void note_failure(Scheduler *scheduler, PolledRepo *polled, const GError *error)
{
    polled->failures++;
    if (scheduler->plan.once && !scheduler->failure)
        error_set(&scheduler->failure, ERROR_FAILED, "%s: %s", polled->name, error->message);
}

static bool shares_quota(const PolledRepo *one, const PolledRepo *other)
{
    const Scheduler *scheduler = one->scheduler;

    return github_client_shares_quota(scheduler->plan.client, one->name, other->name);
}

static Duration pause_after(Scheduler *scheduler, const PolledRepo *polled,
                            const PollResult *result)
{
    const PollSettings *settings = scheduler->plan.settings;
    double round_cost = 0;

    FOR_EACH (const PolledRepo, other, scheduler->repo_list)
        round_cost += shares_quota(other, polled) ? other->cost : 0;

    const Duration interval =
        pace_interval(settings, &result->quota, result->github_time, round_cost);
    if (interval > settings->poll_interval && result->github_time >= scheduler->slowed_until) {
        scheduler->slowed_until = result->quota.rate.reset_at;
        log_message(LEVEL_NOTICE,
                    "%d of %d requests are left until %s: to make them last, polls are further "
                    "apart than poll_interval, now by %s",
                    result->quota.rate.remaining, result->quota.rate.limit,
                    timestamp_format(scheduler->slowed_until).text,
                    duration_format(interval - settings->poll_interval).text);
    }
    return pace_after_failure(interval, polled->failures);
}

static void on_poll_ended(const PollResult *result, void *context)
{
    PolledRepo *polled = context;
    Scheduler *scheduler = polled->scheduler;

    polled->poll = NULL;
    scheduler->next_start_ms += pace_surcharge_ms(scheduler->plan.settings, result->sent);
    tick_in(scheduler, 0);
    if (result->outcome == POLL_MISREGISTERED) {
        polled->id = 0;
        scheduler->must_register = true;
        return;
    }

    if (result->outcome == POLL_SUCCEEDED)
        note_success(scheduler, polled, result->charged);
    else if (result->outcome == POLL_FAILED)
        note_failure(scheduler, polled, result->error);
    else if (result->outcome == POLL_BROKE)
        note_trouble(scheduler, result->error);
    polled->is_uncertain = false;
    polled->due_ms = scheduler->plan.once
                         ? NEVER
                         : uv_now(scheduler->plan.loop) +
                               1000 * (uint64_t)pause_after(scheduler, polled, result);
    notify(scheduler, scheduler->plan.watcher.polled);
}

/* A repository that seems to have left the config may be there under a name that is new to us. */
static bool may_resolve_untracked(const Scheduler *scheduler)
{
    FOR_EACH (const PolledRepo, polled, scheduler->repo_list)
        if (polled->is_uncertain)
            return false;
    return scheduler->has_untracked && !patterns_are_searched(scheduler->patterns);
}

static bool register_repo_list(Scheduler *scheduler, GError **error)
{
    const SchedulerPlan *plan = &scheduler->plan;
    g_autoptr(Txn) txn = poll_tools_begin(&scheduler->tools, error);

    if (!txn)
        return false;
    scheduler->tools.round = pace_round(plan->settings, scheduler->repo_list->len);
    if (!repo_list_register(scheduler->repo_list, plan->scope, plan->store, error) ||
        !patterns_register(scheduler->patterns, plan->scope, error) ||
        !(plan->once ||
          store_expect_polls(plan->store, pace_overdue_at(scheduler->tools.round), error)) ||
        !txn_commit(txn, error)) {
        repo_list_forget_ids(scheduler->repo_list);
        return false;
    }
    scheduler->must_register = false;
    scheduler->has_untracked = true;
    return true;
}

static bool resolve_untracked(Scheduler *scheduler, GError **error)
{
    g_autoptr(Txn) txn = poll_tools_begin(&scheduler->tools, error);

    if (!txn || !repo_list_resolve_untracked(scheduler->plan.store, error) ||
        !txn_commit(txn, error))
        return false;
    scheduler->has_untracked = false;
    notify(scheduler, scheduler->plan.watcher.polled);
    return true;
}

/* Sets the timer for another try if it fails. */
static bool update_registry(Scheduler *scheduler)
{
    g_autoptr(GError) error = NULL;
    const uint64_t now = uv_now(scheduler->plan.loop);

    if ((!scheduler->must_register || register_repo_list(scheduler, &error)) &&
        (!may_resolve_untracked(scheduler) || resolve_untracked(scheduler, &error))) {
        scheduler->locked_since_ms = 0;
        return true;
    }
    if (!scheduler->locked_since_ms || worker_is_busy(scheduler->tools.worker))
        scheduler->locked_since_ms = now;
    if (error_kind(error) == ERROR_BUSY && now - scheduler->locked_since_ms < LOCK_GIVE_UP_MS) {
        tick_in(scheduler, LOCK_RETRY_MS);
        return false;
    }
    note_trouble(scheduler, error);
    tick_in(scheduler, scheduler->must_end ? 0 : BROKEN_RETRY_MS);
    return false;
}

typedef struct {
    PolledRepo *next; /* of those at rest, and free to start, the one that is due first */
    const PolledRepo *importing;
    unsigned repos, running, failing;
} PollCounts;

/* After a start or a reload all are due. The stalest goes first, or frequent reloads would starve
 * the end of a long list. */
static bool goes_before(const PolledRepo *polled, const PolledRepo *other)
{
    if (!other)
        return polled->due_ms != NEVER;
    return polled->due_ms == other->due_ms ? polled->last_success_at < other->last_success_at
                                           : polled->due_ms < other->due_ms;
}

/* `imports` is of PolledRepo: those that are under way. */
static bool must_wait_to_import(const PolledRepo *polled, const GPtrArray *imports)
{
    unsigned ahead = 0;

    FOR_EACH (const PolledRepo, other, imports)
        ahead += shares_quota(polled, other);
    return !polled->is_imported && ahead >= MOST_IMPORTS;
}

static PollCounts count_polls(const Scheduler *scheduler)
{
    g_autoptr(GPtrArray) imports = g_ptr_array_new();
    PollCounts counts = {0};

    FOR_EACH (PolledRepo, polled, scheduler->repo_list)
        if (polled->poll && !polled->is_imported)
            g_ptr_array_add(imports, polled);
    FOR_EACH (PolledRepo, polled, scheduler->repo_list) {
        if (polled->is_duplicate)
            continue;
        counts.repos++;
        counts.running += polled->poll != NULL;
        counts.failing += polled->failures > 0;
        if (polled->poll && !counts.importing && (!polled->is_imported || scheduler->plan.once))
            counts.importing = polled;
        if (!polled->poll && goes_before(polled, counts.next) &&
            !must_wait_to_import(polled, imports))
            counts.next = polled;
    }
    return counts;
}

static void start_poll(Scheduler *scheduler, PolledRepo *polled)
{
    const PollWatcher watcher = {on_progress, on_poll_ended, polled};

    polled->poll = poll_start(&scheduler->tools, polled->id, &watcher);
}

static void end(Scheduler *scheduler)
{
    const PollCounts counts = count_polls(scheduler);

    if (!scheduler->must_end && counts.failing && counts.repos > 1)
        error_wrap(&scheduler->failure, "%u of %u repositories could not be read%s", counts.failing,
                   counts.repos, counts.failing > 1 ? "; the first" : "");
    scheduler->plan.watcher.ended(scheduler->failure ? scheduler->failure
                                                     : patterns_failure(scheduler->patterns),
                                  scheduler->plan.watcher.context);
}

static void poll_each_once(Scheduler *scheduler)
{
    PollCounts counts = count_polls(scheduler);

    while (counts.next && counts.running < MOST_POLLS_OF_ONE_SYNC) {
        start_poll(scheduler, counts.next);
        counts = count_polls(scheduler);
    }
    if (!counts.running)
        end(scheduler);
}

static void poll_for_ever(Scheduler *scheduler)
{
    const PollCounts counts = count_polls(scheduler);
    const uint64_t now = uv_now(scheduler->plan.loop);

    if (!counts.next)
        return;

    const uint64_t start_ms = MAX(counts.next->due_ms, scheduler->next_start_ms);
    if (start_ms <= now) {
        scheduler->next_start_ms = now + pace_spacing_ms(scheduler->plan.settings);
        start_poll(scheduler, counts.next);
    }
    tick_in(scheduler, MAX(start_ms, scheduler->next_start_ms) - now);
}

static void tick(uv_timer_t *timer)
{
    Scheduler *scheduler = timer->data;

    if (scheduler->must_end) {
        end(scheduler);
        return;
    }
    notify(scheduler, scheduler->plan.watcher.progressed);
    if (!update_registry(scheduler))
        return;
    if (!scheduler->plan.once)
        poll_for_ever(scheduler);
    else if (!patterns_are_searched(scheduler->patterns))
        poll_each_once(scheduler);
}

static void on_list_changed(void *context)
{
    Scheduler *scheduler = context;

    scheduler->must_register = true;
    tick_in(scheduler, 0);
}

Scheduler *scheduler_start(const SchedulerPlan *plan)
{
    Scheduler *scheduler = g_new(Scheduler, 1);

    *scheduler = (Scheduler){
        .plan = *plan,
        .tools = {.loop = plan->loop,
                  .store = plan->store,
                  .client = plan->client,
                  .order = &POLL_ORDER,
                  .worker = worker_new(plan->loop, store_path(plan->store), STORE_WRITE),
                  .mirror_pauses = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL),
                  .settings = plan->settings,
                  .polls_once = plan->once},
        .repo_list = repo_list_new(plan->settings, scheduler),
        .timer.data = scheduler,
        .must_register = true,
    };
    store_set_patience(plan->store, PATIENCE_MS);
    uv_timer_init(plan->loop, &scheduler->timer);
    scheduler->patterns =
        patterns_start(&scheduler->tools, scheduler->repo_list, on_list_changed, scheduler);
    if (update_registry(scheduler))
        tick_in(scheduler, 0);
    return scheduler;
}

static void on_closed(uv_handle_t *timer)
{
    Scheduler *scheduler = timer->data;

    g_ptr_array_unref(scheduler->repo_list);
    g_hash_table_unref(scheduler->tools.mirror_pauses);
    g_clear_error(&scheduler->failure);
    g_free(scheduler->trouble);
    g_free(scheduler);
}

void scheduler_close(Scheduler *scheduler)
{
    if (!scheduler)
        return;
    patterns_close(scheduler->patterns);
    FOR_EACH (PolledRepo, polled, scheduler->repo_list)
        poll_cancel(g_steal_pointer(&polled->poll));
    worker_close(scheduler->tools.worker);
    uv_close((uv_handle_t *)&scheduler->timer, on_closed);
}

static void describe_limit(const Scheduler *scheduler, GString *line)
{
    const GitHubStatus github = github_client_status(scheduler->plan.client, NULL);

    if (github.paused_for)
        g_string_append_printf(line, "; rate limited until %s",
                               timestamp_format(timestamp_now() + github.paused_for).text);
    else if (github.rate.limit)
        g_string_append_printf(line, "; %d of %d requests left", github.rate.remaining,
                               github.rate.limit);
}

char *scheduler_describe(const Scheduler *scheduler)
{
    const PollCounts counts = count_polls(scheduler);
    GString *line = g_string_new(NULL);

    if (!counts.repos)
        g_string_append(line, scheduler->plan.settings->repos->len
                                  ? "No repository with a release line was found yet"
                                  : "No repository is configured");
    else if (!scheduler->plan.once)
        g_string_printf(line, "Tracking %u %s", counts.repos,
                        text_plural(counts.repos, "repository", "repositories"));
    if (counts.failing && !scheduler->plan.once)
        g_string_append_printf(line, ", %u failing", counts.failing);
    if (counts.importing) {
        g_autofree char *activity = poll_describe(counts.importing->poll);

        g_string_append_printf(line, "%s%s: %s", line->len ? "; importing " : "",
                               counts.importing->name, activity);
    }
    if (scheduler->trouble)
        g_string_append_printf(line, "; %s", scheduler->trouble);
    if (line->len)
        describe_limit(scheduler, line);
    return g_string_free(line, FALSE);
}
