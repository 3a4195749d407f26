#include "cli/commands/freshness.h"

#include "base/array.h"

enum {
    POLL_WAIT_STEPS = 50,
    POLL_WAIT_STEP_US = 100 * 1000,
};

static bool is_complete(const RepoRow *repo)
{
    return repo->complete && repo->last_success_at;
}

static bool wait_for_poll(Scope *scope, GError **error)
{
    for (int step = 0; step < POLL_WAIT_STEPS && scope->repos->len == 1; step++) {
        const RepoRow *repo = array_at(scope->repos, 0);

        if (is_complete(repo) || repo->last_error || !store_has_owner(scope->store))
            break;
        g_usleep(POLL_WAIT_STEP_US);
        if (!scope_refresh(scope, error))
            return false;
    }
    return true;
}

static const char *explain_delay(const Scope *scope, const RepoRow *repo)
{
    if (repo->last_error)
        return repo->last_error;
    return store_has_owner(scope->store)
               ? "try again when the next poll has ended"
               : "no daemon is running; start it, or run `backportd sync`";
}

bool freshness_require(const Scope *scope, const RepoRow *repo, Duration max_age, GError **error)
{
    const DataAge age = gate_judge_age(repo, max_age);

    if (age == AGE_FUTURE)
        return error_set(error, ERROR_STALE,
                         "the data on %s is dated %s, which is in the future: check the clock",
                         repo->repo, timestamp_format(repo->last_success_at).text);
    return age == AGE_FRESH ||
           error_set(error, ERROR_STALE, "the data on %s is %s old, and --max-age is %s: %s",
                     repo->repo, duration_format(gate_data_age(repo)).text,
                     duration_format(max_age).text, explain_delay(scope, repo));
}

static bool require_complete(const Scope *scope, const RepoRow *repo, GError **error)
{
    if (!repo->tracked)
        return error_set(error, ERROR_USAGE, "%s has left the config, and is no longer tracked",
                         repo->repo);
    return is_complete(repo) || error_set(error, ERROR_STALE, "the data on %s is incomplete: %s",
                                          repo->repo, explain_delay(scope, repo));
}

const RepoRow *freshness_await_complete(Scope *scope, GError **error)
{
    const RepoRow *repo = wait_for_poll(scope, error) ? scope_one_repo(scope, error) : NULL;

    return repo && require_complete(scope, repo, error) ? repo : NULL;
}
