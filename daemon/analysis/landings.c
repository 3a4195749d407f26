#include "analysis/landings.h"

#include <string.h>

#include "analysis/graph.h"

/* GitHub dates a merge's commits within moments of the merge. */
#define MERGE_TIME_SLACK 3

static bool is_on_base(const Inquiry *inquiry, const Node *node, const Pr *pull)
{
    const Branch *branch = inquiry_branch(inquiry, pull->fact->base);

    return branch ? node_arrival(node, branch) != NULL : node->on_trunk_line;
}

static void set_landing(Pr *pull, Node *node)
{
    pull->landed = node;
    if (node && !node->landed_pull)
        node->landed_pull = pull;
}

/* The last "(#N)" of a subject is the one that GitHub added. */
static const Reference *own_number(const Node *node)
{
    const char *end = strrchr(node->fact->subject, '#');

    FOR_EACH (const Reference, reference, node->references)
        if (reference->form == FORM_SUFFIX && end &&
            reference->number == g_ascii_strtoll(end + 1, NULL, 10))
            return reference;
    return NULL;
}

/* Ties a commit to the PR that its message names, where GitHub does not: the PR was landed by a
 * push, or the API left out its merge commit. Commits come oldest first, so the last one stays. */
static void land_by_message(Inquiry *inquiry, Node *node)
{
    FOR_EACH (const Reference, reference, node->landed_pull ? NULL : node->references) {
        Pr *pull = inquiry_pull(inquiry, reference->number);
        if (!pull || pull->fact->merge_sha || !is_on_base(inquiry, node, pull))
            continue;

        const bool was_pushed = pull->fact->state != PULL_MERGED;
        const bool is_first = !pull->landed || !pull->landed->landed_pull;
        if (reference->form == FORM_LANDING
                ? was_pushed || is_first
                : !was_pushed && is_first && reference == own_number(node)) {
            set_landing(pull, node);
            if (was_pushed)
                pull->merged_at = node->fact->committed_at;
        }
    }
}

static Node *commit_made_at_merge(const Inquiry *inquiry, const Pr *pull)
{
    const Branch *branch = inquiry_branch(inquiry, pull->fact->base);
    Node *node = branch ? branch->head : array_at(inquiry->trunk, array_length(inquiry->trunk) - 1);

    while (node && node->fact->committed_at > pull->merged_at + MERGE_TIME_SLACK)
        node = node_first_parent(node);
    if (!node || node->landed_pull || node->fact->committed_at < pull->merged_at - MERGE_TIME_SLACK)
        return NULL;
    return node;
}

static void land_without_merge_sha(Inquiry *inquiry, Pr *pull)
{
    const LookupFact *event = pr_lookup(inquiry, pull, NEED_MERGE_EVENT, IF_KNOWN);
    Node *head = inquiry_node(inquiry, pull->fact->head_sha);

    if (event && event->answer)
        set_landing(pull, inquiry_node(inquiry, event->answer));
    else if (head && head->on_trunk_line)
        set_landing(pull, head);
    else if (event)
        set_landing(pull, commit_made_at_merge(inquiry, pull));
}

/* A rebase leaves no mark, and only its last commit is named. */
static bool may_be_rebase(const Pr *pull)
{
    const Node *parent = pull->landed ? node_first_parent(pull->landed) : NULL;
    const Reference *suffix = parent ? own_number(pull->landed) : NULL;

    return parent && pull->fact->state == PULL_MERGED && !node_is_merge(pull->landed) &&
           !node_is_merge(parent) && (!parent->landed_pull || parent->landed_pull == pull) &&
           !(suffix && suffix->number == pull->number);
}

static void adopt_rebased_commits(Inquiry *inquiry, Pr *pull)
{
    const LookupFact *commits = pr_lookup(inquiry, pull, NEED_PULL_COMMITS, IF_KNOWN);
    Node *node = pull->landed;

    /* A rebase drops merges and commits that became empty, so the list may have more. */
    for (guint i = commits ? commits->count : 0; i > 0 && node; i--) {
        const PullCommitFact *commit = lookup_commit(inquiry, commits, i - 1);

        if (node_is_merge(node) || (node->landed_pull && node->landed_pull != pull))
            return;
        if (!commit->is_merge && strcmp(commit->subject, node->fact->subject) == 0) {
            node->landed_pull = pull;
            node = node_first_parent(node);
        }
    }
}

/* The default branch may have had another name then, or have been another branch. */
static bool reached_trunk(const Inquiry *inquiry, const Pr *pull)
{
    if (pull->landed && pull->landed->on_trunk_line)
        return true;
    return pull->fact->state == PULL_MERGED &&
           g_strcmp0(pull->fact->base, inquiry->snapshot->default_branch) == 0;
}

/* One merge may land several PRs, as bors does: each then has its own head among the commits. */
static GHashTable *map_heads(const Inquiry *inquiry)
{
    GHashTable *heads = g_hash_table_new(NULL, NULL);

    FOR_EACH (Pr, source, inquiry->sources) {
        Node *head = inquiry_node(inquiry, source->fact->head_sha);

        if (head && source->landed && head->trunk_step == source->landed->trunk_step)
            g_hash_table_insert(heads, head, source);
    }
    return heads;
}

static void give_trunk_commits_to_sources(Inquiry *inquiry)
{
    g_autoptr(GHashTable) heads = map_heads(inquiry);
    Pr *merging = NULL;

    for (guint i = array_length(inquiry->trunk); i > 0; i--) {
        Node *node = array_at(inquiry->trunk, i - 1);
        Pr *own = node->landed_pull && node->landed_pull->is_source ? node->landed_pull : NULL;
        Pr *headed = g_hash_table_lookup(heads, node);

        if (node->on_trunk_line || headed)
            merging = headed ? headed : own;
        node->source = own && !headed ? own : merging;
    }
    FOR_EACH (Node, node, inquiry->trunk) {
        Pr *source = node->source;
        if (!source)
            continue;

        /* A pushed PR that was reverted and pushed again consists of its last landing. */
        const Node *before = node_first_parent(node);
        if (source->commits && source->fact->state != PULL_MERGED && before &&
            before->source != source)
            g_ptr_array_set_size(source->commits, 0);
        inquiry_append(inquiry, &source->commits, node);
    }
}

static int compare_merge_order(const void *a, const void *b)
{
    const Pr *left = *(Pr *const *)a, *right = *(Pr *const *)b;

    if (left->merged_at != right->merged_at)
        return left->merged_at < right->merged_at ? -1 : 1;

    const int left_step = left->landed ? left->landed->trunk_step : 0;
    const int right_step = right->landed ? right->landed->trunk_step : 0;
    return left_step != right_step ? left_step - right_step : left->number - right->number;
}

void landings_find(Inquiry *inquiry)
{
    FOR_EACH (Pr, pull, inquiry->pulls)
        set_landing(pull, inquiry_node(inquiry, pull->fact->merge_sha));
    FOR_EACH (Node, node, inquiry->trunk)
        if (node->on_trunk_line)
            land_by_message(inquiry, node);
    FOR_EACH (const Branch, branch, inquiry->branches)
        FOR_EACH (const Arrival, arrival, branch->arrivals)
            land_by_message(inquiry, arrival->node);

    FOR_EACH (Pr, pull, inquiry->pulls)
        if (pull->fact->state == PULL_MERGED && !pull->fact->merge_sha && !pull->landed)
            land_without_merge_sha(inquiry, pull);
    FOR_EACH (Pr, pull, inquiry->pulls) {
        if (may_be_rebase(pull))
            adopt_rebased_commits(inquiry, pull);
        pull->is_source = reached_trunk(inquiry, pull);
        if (pull->is_source)
            inquiry_append(inquiry, &inquiry->sources, pull);
    }
    give_trunk_commits_to_sources(inquiry);
    if (inquiry->sources)
        g_ptr_array_sort(inquiry->sources, compare_merge_order);
}

void landings_complete(Inquiry *inquiry, const Pr *pull)
{
    if (pull->fact->state == PULL_MERGED && !pull->fact->merge_sha && !pull->landed)
        pr_lookup(inquiry, pull, NEED_MERGE_EVENT, OR_FETCH);
    else if (may_be_rebase(pull))
        pr_lookup(inquiry, pull, NEED_PULL_COMMITS, OR_FETCH);
}

const char *landings_pick(Inquiry *inquiry, const Pr *source)
{
    if (!source->landed)
        return NULL;
    if (node_is_merge(source->landed))
        return inquiry_printf(inquiry, "-m 1 %s", source->landed->fact->sha);
    if (may_be_rebase(source) && !pr_lookup(inquiry, source, NEED_PULL_COMMITS, IF_KNOWN))
        return NULL;
    if (array_length(source->commits) <= 1)
        return source->landed->fact->sha;

    GString *shas = g_string_new(NULL);
    FOR_EACH (const Node, node, source->commits)
        g_string_append_printf(shas, "%s%s", shas->len ? " " : "", node->fact->sha);
    return inquiry_adopt(inquiry, g_string_free(shas, FALSE));
}
