#include "analysis/targets.h"

#include <string.h>

#include "analysis/graph.h"

/* A hash that something stored explains. */
typedef struct {
    const char *sha;
    Pr *pull; /* NULL for a commit of the graph */
} KnownHash;

static void add_hash(GArray *hashes, const char *sha, Pr *pull)
{
    if (sha)
        g_array_append_vals(hashes, &(KnownHash){sha, pull}, 1);
}

/* Of several PRs that hold one commit, the one that reached the trunk comes first. */
static int compare_hashes(const void *a, const void *b)
{
    const KnownHash *left = a, *right = b;
    const int by_sha = strcmp(left->sha, right->sha);

    if (by_sha || !left->pull || !right->pull)
        return by_sha ? by_sha : !left->pull - !right->pull;
    if (left->pull->is_source != right->pull->is_source)
        return left->pull->is_source ? -1 : 1;
    return left->pull->number - right->pull->number;
}

static GArray *index_hashes(Inquiry *inquiry)
{
    GArray *hashes = g_array_new(FALSE, FALSE, sizeof(KnownHash));

    for (guint i = 0; i < inquiry->snapshot->commits->len; i++)
        add_hash(hashes, inquiry->nodes[i].fact->sha, NULL);
    FOR_EACH (Pr, pull, inquiry->pulls) {
        const LookupFact *commits = pr_lookup(inquiry, pull, NEED_PULL_COMMITS, IF_KNOWN);
        const PullCommitFact *commit;

        /* A branch merged into another is a PR's head, but its commits are not that PR's. */
        if (!inquiry_node(inquiry, pull->fact->head_sha))
            add_hash(hashes, pull->fact->head_sha, pull);
        if (!pull->landed)
            add_hash(hashes, pull->fact->merge_sha, pull);
        for (guint i = 0; (commit = lookup_commit(inquiry, commits, i)); i++)
            if (!inquiry_node(inquiry, commit->sha))
                add_hash(hashes, commit->sha, pull);
    }
    g_array_sort(hashes, compare_hashes);
    return hashes;
}

static gboolean sorts_before(const void *known, const void *prefix)
{
    return strcmp(((const KnownHash *)known)->sha, prefix) < 0;
}

/* NULL if no hash starts with `prefix`, or several do. */
static const KnownHash *find_hash(Inquiry *inquiry, const char *prefix)
{
    if (!inquiry->hashes)
        inquiry->hashes = index_hashes(inquiry);

    const KnownHash *all = (const KnownHash *)inquiry->hashes->data;
    const guint count = inquiry->hashes->len;
    const guint low = array_partition(all, count, sizeof *all, prefix, sorts_before);

    for (guint i = low; i < count && g_str_has_prefix(all[i].sha, prefix); i++)
        if (strcmp(all[i].sha, all[low].sha) != 0)
            return NULL;
    return low < count && g_str_has_prefix(all[low].sha, prefix) ? &all[low] : NULL;
}

/* GitHub also lists open PRs that merely contain the commit. */
static Pr *pull_holding(Inquiry *inquiry, const char *sha, Effort effort)
{
    const LookupFact *lookup = inquiry_lookup(inquiry, NEED_COMMIT_PULLS, sha, effort);
    g_auto(GStrv) numbers = g_strsplit(lookup && lookup->answer ? lookup->answer : "", " ", -1);
    Pr *best = NULL;

    for (char **text = numbers; *text; text++) {
        const int number = (int)g_ascii_strtoll(*text, NULL, 10);
        Pr *pull = effort == OR_FETCH ? inquiry_fetch_pull(inquiry, number)
                                      : inquiry_pull(inquiry, number);

        if (pull && (!best || pull->is_source > best->is_source ||
                     (pull->is_source == best->is_source && pull->merged_at && !best->merged_at)))
            best = pull;
    }
    return best;
}

static Target target_of_hash(Inquiry *inquiry, const char *prefix, Effort effort)
{
    Target target = {.node = inquiry_node(inquiry, prefix), .sha = prefix};
    const KnownHash *known = target.node ? NULL : find_hash(inquiry, prefix);

    if (known)
        target = (Target){known->pull, inquiry_node(inquiry, known->sha), known->sha};

    const Change *change = target_change(&target);
    if (change)
        target.pull = change->pull;
    else if (target.node)
        target.pull = target.node->source ? target.node->source : target.node->landed_pull;
    if (!target.pull && !(target.node && target.node->arrivals && !target.node->trunk_step) &&
        !change)
        target.pull = pull_holding(inquiry, target.sha, effort);
    /* A commit that was pushed to the trunk is also in every PR that was opened later. */
    if (target.pull && target.node && target.node->trunk_step && !change && !target.pull->is_source)
        target.pull = NULL;
    return target;
}

Target target_of(Inquiry *inquiry, const Reference *reference, Effort effort)
{
    if (reference->sha)
        return target_of_hash(inquiry, reference->sha, effort);
    return (Target){.pull = effort == OR_FETCH ? inquiry_fetch_pull(inquiry, reference->number)
                                               : inquiry_pull(inquiry, reference->number)};
}

bool target_is_one_commit(const Target *target)
{
    const Pr *pull = target->pull;

    if (!target->sha || !pull)
        return false;
    if (!target->node)
        return g_strcmp0(target->sha, pull->fact->merge_sha) != 0;
    return target->node != pull->landed ||
           (!node_is_merge(target->node) && array_length(pull->commits) > 1);
}

Change *target_change(const Target *target)
{
    const Node *node = target->node;

    FOR_EACH (const Arrival, arrival, node ? node->arrivals : NULL)
        if (arrival->change && (arrival->on_line || !node->source))
            return arrival->change;
    return NULL;
}
