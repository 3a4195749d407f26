/* Evidence from an equal title. */
#include "analysis/evidence/collect.h"
#include "analysis/history/facts.h"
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

/* Of a list of GraphCommit that has others too; else NULL. */
static const GraphCommit *find_one_of_several(const GPtrArray *commits, const char *key)
{
    const GraphCommit *found = NULL;
    bool has_another = false;

    FOR_EACH (const GraphCommit, commit, commits)
        if (!found && !commit_is_merge(commit) && g_str_equal(commit->fact->title_key, key))
            found = commit;
        else
            has_another |= !commit_is_merge(commit);
    return has_another ? found : NULL;
}

static bool claims(const BranchChange *backport, const Change *source)
{
    FOR_EACH (const Named, named, backport->change->names)
        if (named->change == source && named_is_claim(named))
            return true;
    return false;
}

/* The same subject and lines carry a source however small it is, and whenever they came: an
 * embargoed fix reaches 1.4.x months before `main`. Accepts NULL. */
static bool has_its_lines(const History *history, const Patch *source, const Patch *brought)
{
    const Overlap overlap =
        source && brought ? match_proven_overlap(source, brought) : (Overlap){0};
    const bool is_code = overlap.code_lines > 0;
    const guint shared = is_code ? overlap.shared_code : overlap.shared;

    return shared > 0 && !lines_are_elsewhere(history, source, brought) &&
           share_is_at_least(shared, WHOLE_PERCENT,
                             is_code ? overlap.code_lines : overlap.source_lines);
}

/* A bundle's patch is its net effect, in which one pick may have overtaken another. */
static bool commits_agree(const History *history, const TitleEvidence *title)
{
    const GraphCommit *one = title->source_commit, *other = title->backport_commit;

    return (one || other) && has_its_lines(history,
                                           one ? history_commit_patch(history, one->fact->sha)
                                               : title->pair.source->patch,
                                           other ? history_commit_patch(history, other->fact->sha)
                                                 : title->pair.backport->change->patch);
}

/* Less will do if it `is_only`: nothing else on `main` is called so. */
static TitleSupport find_support(const History *history, const TitleEvidence *title, bool is_only)
{
    const Patch *source = title->pair.source->patch, *brought = title->pair.backport->change->patch;

    if (title->pair.backport->state == CHANGE_ABANDONED)
        return is_only ? SUPPORT_LINES : SUPPORT_NONE;
    if (!source || !brought)
        return SUPPORT_NONE;
    if (has_its_lines(history, source, brought) || commits_agree(history, title))
        return SUPPORT_LINES;
    if (!is_only)
        return SUPPORT_NONE;

    const Overlap overlap = match_proven_overlap(source, brought);
    if (match_backs_title(&overlap, source, brought))
        return SUPPORT_LINES;
    return overlap.files_touched ? SUPPORT_FILES : SUPPORT_NONE;
}

static void add_title(Arena *arena, const History *history, Evidence *evidence, Pair pair,
                      const char *key, bool is_only)
{
    const Change *source = pair.source, *first = pair.backport->change;
    const BranchChange *port = change_at_home(source);
    TitleEvidence *title =
        ARENA_NEW(arena, TitleEvidence, .pair = pair,
                  .is_timely = !pair.backport->last ||
                               pair.backport->at - source->merged_at >= MATCH_EARLIEST,
                  .source_commit = find_one_of_several(source->commits, key),
                  .backport_commit = find_one_of_several(pair.backport->commits, key));

    /* "Address the review", among its five commits, does not stand for a PR. */
    title->support = find_support(
        history, title, is_only && (!title->source_commit || g_str_equal(key, source->title_key)));
    arena_append(arena, &evidence->titles, title);

    /* A commit of 1.4.x comes to `main` later, as one of a PR's. */
    if (port && first->branch == pair.backport->branch && first->merged_at < source->merged_at &&
        (has_its_lines(history, first->patch, source->patch) ||
         (!title->backport_commit && commits_agree(history, title))))
        arena_append(arena, &evidence->lines,
                     ARENA_NEW(arena, LineEvidence, .pair = {first, port}, .match = MATCH_WHOLE));
}

static void collect_for_key(Arena *arena, const History *history, const ChangeIndex *index,
                            Evidence *evidence, const BranchChange *backport, const char *key)
{
    const GPtrArray *sources = sources_titled(index, key);
    const guint end = changes_count_merged_by(
        sources, backport->last ? backport->at - MATCH_EARLIEST : G_MAXINT64);
    g_autoptr(GPtrArray) timely = g_ptr_array_new();

    for (guint i = end; i > 0 && timely->len <= MAX_SAME_TITLE; i--) {
        const Change *source = array_at(sources, i - 1);

        if (claims(backport, source))
            return;
        if (!branch_inherits(backport->branch, source))
            g_ptr_array_add(timely, (void *)source);
    }
    for (guint i = 0; i < MIN(timely->len, MAX_SAME_TITLE); i++)
        add_title(arena, history, evidence, (Pair){array_at(timely, i), backport}, key,
                  timely->len == 1);
    for (guint i = end; i < MIN(array_length(sources), end + MAX_SAME_TITLE); i++)
        add_title(arena, history, evidence, (Pair){array_at(sources, i), backport}, key, false);
}

void collect_titles(Arena *arena, const History *history, const ChangeIndex *index,
                    Evidence *evidence)
{
    FOR_EACH (const BranchChange, backport, history->backports) {
        if (!backport->branch)
            continue;

        g_autoptr(GPtrArray) keys = keys_of(backport);
        FOR_EACH (const char, key, keys)
            collect_for_key(arena, history, index, evidence, backport, key);
    }
}
