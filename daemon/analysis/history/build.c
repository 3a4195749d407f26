#include "analysis/history/build.h"

#include "analysis/history/branches.h"
#include "analysis/history/changes.h"
#include "analysis/history/facts.h"
#include "analysis/history/graph.h"
#include "analysis/history/names.h"
#include "analysis/history/pull_commits.h"
#include "analysis/history/releases.h"
#include "analysis/history/security_signs.h"
#include "analysis/history/written_requests.h"

static void add_pulls(Arena *arena, History *history)
{
    history->by_number = arena_table(arena, NULL, NULL);
    FOR_EACH (const PullFact, fact, history->snapshot->pulls) {
        Change *pull = ARENA_NEW(arena, Change, .pull = fact, .title = fact->title,
                                 .title_key = fact->title_key, .author = fact->author,
                                 .head = history_commit(history, fact->head_sha),
                                 .merged_at = fact->merged_at);

        arena_append(arena, &history->pulls, pull);
        g_hash_table_insert(history->by_number, GINT_TO_POINTER(fact->number), pull);
    }
}

const History *history_build(Arena *arena, const Snapshot *snapshot)
{
    History *history = ARENA_NEW(arena, History, .snapshot = snapshot, .policy = snapshot->policy,
                                 .read_since = snapshot->read_since);

    facts_index(arena, history);
    graph_build(arena, history);
    add_pulls(arena, history);
    branches_find(arena, history);
    pulls_land(history);
    changes_find(arena, history);
    facts_attach_patches(arena, history);
    names_resolve(arena, history);
    releases_find(arena, history);
    security_signs_find(arena, history);
    branches_find_merges_up(arena, history);
    written_requests_read(arena, history);
    branches_decide_activity(history);
    return history;
}
