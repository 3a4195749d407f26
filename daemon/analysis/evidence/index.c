#include "analysis/evidence/index.h"

#include "analysis/history/graph.h"

static void add_patch(Arena *arena, GPtrArray **patches, const Change *change)
{
    if (change->patch)
        arena_append(arena, patches,
                     ARENA_NEW(arena, IndexedPatch, change->patch, change->branch, change));
}

static void add_title(Arena *arena, GHashTable *by_title, const char *key, const Change *source)
{
    GPtrArray *sources = g_hash_table_lookup(by_title, key);

    if (!*key || array_last(sources) == source)
        return;
    arena_append(arena, &sources, source);
    g_hash_table_insert(by_title, (void *)key, sources);
}

ChangeIndex change_index_new(Arena *arena, const History *history)
{
    GHashTable *by_title = arena_table(arena, g_str_hash, g_str_equal);
    GPtrArray *patches = NULL;

    FOR_EACH (const Change, source, history->sources) {
        add_patch(arena, &patches, source);
        add_title(arena, by_title, source->title_key, source);
        FOR_EACH (const GraphCommit, commit, source->commits)
            if (!commit_is_merge(commit))
                add_title(arena, by_title, commit->fact->title_key, source);
    }
    FOR_EACH (const BranchChange, backport, history->backports)
        if (backport->state != CHANGE_ABANDONED && backport == change_at_home(backport->change))
            add_patch(arena, &patches, backport->change);
    return (ChangeIndex){patch_index_new(arena, patches, BOILERPLATE_CHANGES), by_title};
}

const GPtrArray *sources_titled(const ChangeIndex *index, const char *key)
{
    return key ? g_hash_table_lookup(index->by_title, key) : NULL;
}
