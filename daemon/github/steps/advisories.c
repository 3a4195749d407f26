/* Reads the published security advisories: at a full reading, and once the schema's triggers have
 * seen a new tag or security fix. They only add to what is known, so no failure here fails a poll.
 */
#include <jansson.h>

#include "base/log.h"
#include "github/steps/step.h"
#include "text/advisories.h"

#define ASK_AGAIN_AFTER_A_FAILURE HOUR

typedef struct {
    Arena *arena;
    GPtrArray *advisories; /* of AdvisoryFact */
} AdvisoryWalk;

static void clear_walk(void *walk)
{
    arena_free(((AdvisoryWalk *)walk)->arena);
}

static void read_ranges(Arena *arena, const Advisory *advisory, AdvisoryFact *fact)
{
    json_auto_t *ranges = json_array();
    GString *versions = g_string_new(NULL);

    for (guint i = 0; advisory->vulnerable[i]; i++) {
        const char *vulnerable = advisory->vulnerable[i], *patched = advisory->patched[i];

        json_array_append_new(ranges,
                              json_pack("{ssss}", "vulnerable", vulnerable, "patched", patched));
        if (!advisory_read_range(vulnerable, patched, versions) && !fact->unreadable)
            fact->unreadable =
                arena_printf(arena, "affected \"%s\", patched \"%s\"", vulnerable, patched);
    }
    fact->ranges = arena_take_text(arena, json_dumps(ranges, JSON_COMPACT));
    fact->patched = arena_take_text(arena, g_string_free(versions, !versions->len));
}

static void add_advisory(const PollState *poll, AdvisoryWalk *walk, const Advisory *advisory)
{
    Arena *arena = walk->arena;
    AdvisoryFact *fact = ARENA_NEW(
        arena, AdvisoryFact, .ghsa_id = arena_take_text(arena, advisory_id_read(advisory->ghsa_id)),
        .cve_id =
            advisory->cve_id ? arena_take_text(arena, advisory_id_read(advisory->cve_id)) : NULL,
        .summary = arena_text(arena, advisory->summary),
        .severity = arena_text(arena, advisory->severity), .url = arena_text(arena, advisory->url),
        .fixes = arena_take_text(arena,
                                 advisory_names_as_fixes(poll->repo->name, advisory->description)),
        .published_at = advisory->published_at);

    read_ranges(arena, advisory, fact);
    if (fact->ghsa_id)
        arena_append(arena, &walk->advisories, fact);
}

static StepResult finish(PollState *poll, Timestamp read_at, GError **error)
{
    const Listing listing = {
        .repo = poll->repo->id, .name = LIST_ADVISORIES, .reconciled_at = read_at};

    return step_done_if(store_save_listing(poll->store, &listing, error));
}

static StepResult go_without(PollState *poll, const GitHubReply *reply, GError **error)
{
    const Duration interval = poll->tools->settings->reconcile_interval;
    const bool may_pass = reply->outcome == REPLY_FAILED;

    if (may_pass || (reply->outcome == REPLY_REFUSED && !poll->repo->is_imported))
        log_message(LEVEL_NOTICE, "%s: going on without its security advisories: %s",
                    poll->repo->name, reply->message);
    return finish(poll,
                  poll->github_time - (may_pass ? MAX(interval - ASK_AGAIN_AFTER_A_FAILURE, 0) : 0),
                  error);
}

static StepResult resume(PollState *poll, const StepInput *input, GError **error)
{
    AdvisoryWalk *walk = poll_scratch(poll);
    const GitHubReply *reply = input->reply;
    bool has_news = false;

    if (reply->outcome != REPLY_OK)
        return go_without(poll, reply, error);
    FOR_EACH (const Advisory, advisory, reply->advisories)
        add_advisory(poll, walk, advisory);
    if (reply->next_url)
        return poll_fetch(poll, (GitHubRequest){.endpoint = ENDPOINT_ADVISORIES,
                                                .url = reply->next_url,
                                                .trail = reply->trail});
    if (!store_save_advisories(poll->store, poll->repo->id, walk->advisories, &has_news, error))
        return STEP_FAILED;
    poll->is_concluded = !has_news;
    return finish(poll, poll->github_time, error);
}

static StepResult start(PollState *poll, GError **error)
{
    g_autoptr(Listing) listing =
        store_read_listing(poll->store, poll->repo->id, LIST_ADVISORIES, error);

    if (!listing || !poll_owes_full_reading(poll, listing) || poll->has_read_advisories)
        return step_done_if(listing != NULL);

    AdvisoryWalk *walk = poll_new_scratch(poll, sizeof *walk, clear_walk);
    walk->arena = arena_new();
    poll->has_read_advisories = true;
    return poll_fetch(poll, (GitHubRequest){.endpoint = ENDPOINT_ADVISORIES});
}

const Step STEP_ADVISORIES = {"reading security advisories", start, resume};
