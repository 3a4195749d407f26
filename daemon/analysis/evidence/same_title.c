/* Evidence from an equal title. */
#include "analysis/evidence/collect.h"
#include "analysis/history/graph.h"

/* Its title's key comes first. The caller owns the array alone. */
static GPtrArray *keys_of(const BranchChange *backport)
{
    GPtrArray *keys = g_ptr_array_new();

    g_ptr_array_add(keys, (void *)backport->change->title_key);
    FOR_EACH (const GraphCommit, commit, backport->commits)
        if (!commit_is_merge(commit) &&
            !g_ptr_array_find_with_equal_func(keys, commit->fact->title_key, g_str_equal, NULL))
            g_ptr_array_add(keys, (void *)commit->fact->title_key);
    return keys;
}

bool titles_agree(Pair pair)
{
    g_autoptr(GPtrArray) keys = keys_of(pair.backport);
    const char *key = pair.source->title_key;

    return *key && g_ptr_array_find_with_equal_func(keys, key, g_str_equal, NULL);
}

static bool claims(const BranchChange *backport, const Change *source)
{
    FOR_EACH (const Named, named, backport->change->names)
        if (named->change == source && named_is_claim(named))
            return true;
    return false;
}

/* "Fix the parser" is on 1.4.x and on `main`, and nothing else on `main` is called so. */
static LinkRule rule_for_only_title(Pair pair)
{
    const Patch *source = pair.source->patch, *brought = pair.backport->change->patch;

    if (pair.backport->state == CHANGE_ABANDONED)
        return RULE_SAME_TITLE;
    if (!source || !brought)
        return RULE_COUNT;

    const Overlap overlap = match_proven_overlap(source, brought);
    const bool is_backed = match_backs_title(&overlap, source, brought);
    if (!pair.backport->last)
        return is_backed ? RULE_SAME_TITLE : RULE_COUNT;
    if (!is_backed)
        return overlap.files_touched ? RULE_TITLE_ALONE : RULE_COUNT;
    if (match_is_other_update(source, brought))
        return RULE_DEPENDENCY_UPDATE;
    return match_lacks_the_fix(&overlap) && !source->is_opaque ? RULE_TESTS_ALONE : RULE_SAME_TITLE;
}

/* "Fix the parser" went to 1.4.x in March, and to `main` with the same lines in May. */
static LinkRule rule_for_later_source(Pair pair)
{
    const Patch *source = pair.source->patch, *brought = pair.backport->change->patch;
    const Overlap overlap =
        source && brought ? match_proven_overlap(source, brought) : (Overlap){0};

    return match_grade(&overlap, 0) == MATCH_WHOLE ? RULE_LONG_BEFORE : RULE_COUNT;
}

static void add_title(Arena *arena, Evidence *evidence, TitleEvidence title)
{
    arena_append(arena, &evidence->titles, arena_copy(arena, &title, sizeof title));
}

static void collect_for_key(Arena *arena, const History *history, Evidence *evidence,
                            const BranchChange *backport, const char *key)
{
    const GPtrArray *sources = history_titled(history, key);
    const guint end = changes_count_merged_by(
        sources, backport->last ? backport->at - MATCH_EARLIEST : G_MAXINT64);
    g_autoptr(GPtrArray) timely = g_ptr_array_new();

    for (guint i = end; i > 0 && timely->len <= MAX_SAME_TITLE; i--) {
        const Change *source = array_at(sources, i - 1);

        if (claims(backport, source))
            return;
        if (!branch_inherits(history, backport->branch, source))
            g_ptr_array_add(timely, (void *)source);
    }
    for (guint i = 0; i < MIN(timely->len, MAX_SAME_TITLE); i++) {
        const Pair pair = {array_at(timely, i), backport};
        const bool is_only = timely->len == 1 && g_str_equal(key, backport->change->title_key) &&
                             g_str_equal(key, pair.source->title_key);

        add_title(arena, evidence,
                  (TitleEvidence){pair, is_only ? rule_for_only_title(pair) : RULE_COUNT, true});
    }
    for (guint i = end; i < MIN(array_length(sources), end + MAX_SAME_TITLE); i++) {
        const Pair pair = {array_at(sources, i), backport};

        add_title(arena, evidence, (TitleEvidence){pair, rule_for_later_source(pair), false});
    }
}

void collect_titles(Arena *arena, const History *history, Evidence *evidence)
{
    FOR_EACH (const BranchChange, backport, history->backports) {
        if (!backport->branch)
            continue;

        g_autoptr(GPtrArray) keys = keys_of(backport);
        FOR_EACH (const char, key, keys)
            collect_for_key(arena, history, evidence, backport, key);
    }
}
