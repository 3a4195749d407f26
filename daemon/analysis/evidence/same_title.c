/* Evidence from an equal title. */
#include "analysis/evidence/collect.h"
#include "analysis/history/graph.h"

static void add_key(GPtrArray *keys, const char *key)
{
    if (!g_ptr_array_find_with_equal_func(keys, key, g_str_equal, NULL))
        g_ptr_array_add(keys, (void *)key);
}

/* Of its title and of each of its commits. The caller owns the array alone. */
static GPtrArray *keys_of(const BranchChange *backport)
{
    GPtrArray *keys = g_ptr_array_new();

    add_key(keys, backport->change->title_key);
    FOR_EACH (const GraphCommit, commit, backport->commits)
        if (!commit_is_merge(commit))
            add_key(keys, commit->fact->title_key);
    FOR_EACH (const char, key, backport->change->subject_keys)
        add_key(keys, key);
    return keys;
}

bool titles_agree(Pair pair)
{
    g_autoptr(GPtrArray) keys = keys_of(pair.backport);
    const char *key = pair.source->title_key;

    return *key && g_ptr_array_find_with_equal_func(keys, key, g_str_equal, NULL);
}

/* "Address the review", among its five commits, does not stand for a PR. */
static bool is_sole_subject(const Change *source, const char *key)
{
    bool has_another = false;

    FOR_EACH (const GraphCommit, commit, source->commits)
        has_another |= !commit_is_merge(commit) && !g_str_equal(commit->fact->title_key, key);
    return !has_another || g_str_equal(source->title_key, key);
}

static bool claims(const BranchChange *backport, const Change *source)
{
    FOR_EACH (const Named, named, backport->change->names)
        if (named->change == source && named_is_claim(named))
            return true;
    return false;
}

/* The same subject and lines carry a source however small it is, and whenever they came: an
 * embargoed fix reaches 1.4.x months before `main`. */
static bool has_its_lines(const History *history, Pair pair, const Overlap *overlap)
{
    const bool is_code = overlap->code_lines > 0;
    const guint shared = is_code ? overlap->shared_code : overlap->shared;

    return shared > 0 && !lines_are_elsewhere(history, pair) &&
           share_is_at_least(shared, WHOLE_PERCENT,
                             is_code ? overlap->code_lines : overlap->source_lines);
}

/* Less will do if it `is_only`: nothing else on `main` is called so. */
static TitleSupport find_support(const History *history, Pair pair, bool is_only)
{
    const Patch *source = pair.source->patch, *brought = pair.backport->change->patch;

    if (pair.backport->state == CHANGE_ABANDONED)
        return is_only ? SUPPORT_LINES : SUPPORT_NONE;
    if (!source || !brought)
        return SUPPORT_NONE;

    const Overlap overlap = match_proven_overlap(source, brought);
    if (has_its_lines(history, pair, &overlap) ||
        (is_only && match_backs_title(&overlap, source, brought)))
        return SUPPORT_LINES;
    return is_only && overlap.files_touched ? SUPPORT_FILES : SUPPORT_NONE;
}

static void add_title(Arena *arena, const History *history, Evidence *evidence, Pair pair,
                      bool is_only)
{
    const BranchChange *port = change_at_home(pair.source);
    const Change *first = pair.backport->change;
    const bool is_timely =
        !pair.backport->last || pair.backport->at - pair.source->merged_at >= MATCH_EARLIEST;

    arena_append(arena, &evidence->titles,
                 ARENA_NEW(arena, TitleEvidence, pair, find_support(history, pair, is_only), is_timely));
    /* A commit of 1.4.x comes to `main` later, as one of a PR's. */
    if (port && first->branch == pair.backport->branch && first->merged_at < pair.source->merged_at &&
        find_support(history, (Pair){first, port}, false))
        arena_append(arena, &evidence->lines,
                     ARENA_NEW(arena, LineEvidence, .pair = {first, port}, .match = MATCH_WHOLE));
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
        const Change *source = array_at(timely, i);

        add_title(arena, history, evidence, (Pair){source, backport},
                  timely->len == 1 && is_sole_subject(source, key));
    }
    for (guint i = end; i < MIN(array_length(sources), end + MAX_SAME_TITLE); i++)
        add_title(arena, history, evidence, (Pair){array_at(sources, i), backport}, false);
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
