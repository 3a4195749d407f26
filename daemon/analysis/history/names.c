#include "analysis/history/names.h"

#include "analysis/history/changes.h"
#include "analysis/history/facts.h"
#include "analysis/history/graph.h"
#include "analysis/thresholds.h"

/* A hash that something stored explains. */
typedef struct {
    const char *sha;
    const Change *pull; /* NULL for a commit of the graph */
} KnownHash;

typedef struct {
    Arena *arena;
    History *history;
    /* From the start of each hash that a text names to a list of KnownHash. Made on demand. */
    GHashTable *hashes;
} Resolver;

/* A branch merged into another is a PR's head, but its commits are not that PR's. */
static void add_hash(const Resolver *resolver, const char *sha, const Change *pull)
{
    GPtrArray *known = sha ? g_hash_table_lookup(resolver->hashes, sha) : NULL;
    const GraphCommit *commit = known ? history_commit(resolver->history, sha) : NULL;

    if (known && !(pull && commit && commit->change))
        g_ptr_array_add(known, ARENA_NEW(resolver->arena, KnownHash, sha, pull));
}

static void index_hashes(Resolver *resolver)
{
    const History *history = resolver->history;

    resolver->hashes = g_hash_table_new_full(sha_start_hash, shas_start_alike, NULL,
                                             (GDestroyNotify)g_ptr_array_unref);
    FOR_EACH (const ReferenceFact, fact, history->snapshot->references)
        if (fact->reference.sha)
            g_hash_table_insert(resolver->hashes, (void *)fact->reference.sha, g_ptr_array_new());
    FOR_EACH (const GraphCommit, commit, history->commits)
        add_hash(resolver, commit->fact->sha, NULL);
    FOR_EACH (const Change, pull, history->pulls) {
        const LookupFact *listed = history_pull_answer(history, pull, NEED_PULL_COMMITS);

        add_hash(resolver, pull->pull->head_sha, pull);
        add_hash(resolver, pull->pull->merge_sha, pull);
        FOR_EACH (const PullCommitFact, commit, listed ? listed->commits : NULL)
            add_hash(resolver, commit->sha, pull);
    }
}

/* NULL if no hash starts with `prefix`, or several do. Of the PRs that hold one commit, it gives
 * the first that reached the default branch. */
static const KnownHash *find_hash(Resolver *resolver, const char *prefix)
{
    const KnownHash *best = NULL;

    if (!resolver->hashes)
        index_hashes(resolver);
    FOR_EACH (const KnownHash, known, g_hash_table_lookup(resolver->hashes, prefix)) {
        if (!g_str_has_prefix(known->sha, prefix))
            continue;
        if (best && !g_str_equal(best->sha, known->sha))
            return NULL;
        if (!best || !best->pull ||
            (change_is_on_default(known->pull) && !change_is_on_default(best->pull)))
            best = known;
    }
    return best;
}

/* GitHub also lists open PRs that merely contain the commit. */
static const Change *find_pull_holding(const History *history, const char *sha)
{
    const LookupFact *lookup = history_answer(history, need_of_commit(NEED_COMMIT_PULLS, sha));
    g_auto(GStrv) numbers = g_strsplit(lookup && lookup->answer ? lookup->answer : "", " ", -1);
    const Change *best = NULL;

    for (char **text = numbers; *text; text++) {
        const Change *pull = history_pull(history, (int)g_ascii_strtoll(*text, NULL, 10));

        if (pull &&
            (!best || (!change_is_on_default(best) &&
                       (change_is_on_default(pull) || (pull->merged_at && !best->merged_at)))))
            best = pull;
    }
    return best;
}

static void resolve_hash(Resolver *resolver, Named *named)
{
    const History *history = resolver->history;
    const GraphCommit *whole = history_commit(history, named->reference->sha);
    const KnownHash *known =
        whole && whole->change ? NULL : find_hash(resolver, named->reference->sha);

    named->sha = known ? known->sha : named->reference->sha;
    named->commit = history_commit(history, named->sha);
    named->change = known && known->pull ? known->pull : NULL;
    if (named->commit && !named->change)
        named->change = named->commit->change;
    if (named->change && named->change->pull)
        return;

    /* Before what was read, a commit's PR is not stored. One that was pushed to the default
     * branch is also in every PR that was opened later. */
    const Change *pull = find_pull_holding(history, named->sha);
    if (pull &&
        (!named->change || (change_is_on_default(pull) && !history_covers(history, named->change))))
        named->change = pull;
}

static bool is_one_claim_too_many(const Change *change, const Named *named)
{
    const guint most =
        change->merged_at ? MOST_CLAIMS_OF_A_DESCRIPTION : MOST_CLAIMS_OF_AN_OPEN_PULL;

    return change->pull && array_length(change->names) >= most &&
           !(change->merged_at && (named->found_in || named->reference->kind > REFERENCE_REVERT)) &&
           !(named->change && named->change->patch);
}

static void add_name(Resolver *resolver, Change *change, const ReferenceFact *fact)
{
    Named named = {.reference = &fact->reference, .found_in = fact->from_sha};

    if (change->pull && fact->reference.number == change->pull->number)
        return;
    if (fact->reference.sha)
        resolve_hash(resolver, &named);
    else
        named.change = history_pull(resolver->history, fact->reference.number);
    if (is_one_claim_too_many(change, &named))
        return;
    arena_append(resolver->arena, &change->names,
                 arena_copy(resolver->arena, &named, sizeof named));
}

static void add_names_in_commits(Resolver *resolver, const BranchChange *placed)
{
    if (placed->change->is_merge || placed != change_at_home(placed->change))
        return;
    FOR_EACH (const GraphCommit, commit, placed->commits)
        for (const CommitReference *said = commit->references; said; said = said->next)
            add_name(resolver, (Change *)placed->change, said->fact);
}

void names_resolve(Arena *arena, History *history)
{
    Resolver resolver = {arena, history, NULL};

    FOR_EACH (const ReferenceFact, fact, history->snapshot->references) {
        Change *pull = (Change *)history_pull(history, fact->from_pr);

        if (pull && !fact->from_sha)
            add_name(&resolver, pull, fact);
    }
    FOR_EACH (const Branch, branch, history->branches)
        FOR_EACH (const BranchChange, placed, branch->changes)
            add_names_in_commits(&resolver, placed);
    /* A squash may drop its commits' messages, and with them a backport's trailers. */
    FOR_EACH (const ReferenceFact, fact, history->snapshot->references) {
        Change *pull = fact->from_sha ? (Change *)history_pull(history, fact->from_pr) : NULL;

        if (pull && !change_is_for_default(history, pull) &&
            history_pull_answer(history, pull, NEED_PULL_COMMITS))
            add_name(&resolver, pull, fact);
    }
    g_clear_pointer(&resolver.hashes, g_hash_table_unref);

    history->closers = pair_map_new(arena);
    FOR_EACH (const Change, source, history->sources)
        FOR_EACH (const Named, named, source->names)
            if (named_is_closed_issue(named))
                pair_map_append(history->closers, GINT_TO_POINTER(named->reference->number), NULL,
                                source);

    /* #30 backports #20, which went to a branch that is gone, and #20 backports #10. */
    for (guint i = 0; i < array_length(history->backports); i++) {
        const BranchChange *backport = array_at(history->backports, i);

        FOR_EACH (const Named, named, backport->change->names)
            if (named_is_claim(named) && named->change && named->change->pull &&
                !named->change->on_branches && !change_is_for_default(history, named->change))
                changes_add_step_of_chain(arena, history, named->change);
    }
}
