#include "analysis/changes.h"

#include "analysis/graph.h"
#include "analysis/landings.h"

/* A merge can show in the list of PRs before it shows in the branch's head. */
#define MERGE_LAG (5 * MINUTE)

static Change *add_change(Inquiry *inquiry, Branch *branch, Pr *pull, ChangeState state)
{
    Change *change = INQUIRY_NEW(inquiry, Change, .branch = branch, .pull = pull, .state = state,
                                 .at = pull ? pull->fact->created_at : 0);

    inquiry_append(inquiry, &inquiry->changes, change);
    if (branch)
        inquiry_append(inquiry, &branch->changes, change);
    if (pull)
        inquiry_append(inquiry, &pull->changes, change);
    return change;
}

Change *change_on_branch(const Pr *pull, const Branch *branch)
{
    FOR_EACH (Change, change, pull->changes)
        if (change->branch == branch)
            return change;
    return NULL;
}

Change *change_of_pull(Inquiry *inquiry, Pr *pull)
{
    Change *change = change_on_branch(pull, inquiry_branch(inquiry, pull->fact->base));

    if (!change)
        change = array_at(pull->changes, 0);
    return change ? change : add_change(inquiry, NULL, pull, CHANGE_ABANDONED);
}

/* A commit belongs to its own PR, or else to the nearest merge of a PR that brought it. */
static Pr **find_owners(const Branch *branch)
{
    Pr **owners = g_new0(Pr *, array_length(branch->arrivals) + 1);

    FOR_EACH (const Arrival, arrival, branch->arrivals) {
        Pr *pull = arrival->node->landed_pull;

        for (int position = arrival->first; pull && position <= arrival->position; position++)
            if (!owners[position])
                owners[position] = pull;
    }
    return owners;
}

static void add_landed_changes(Inquiry *inquiry, Branch *branch)
{
    g_autofree Pr **owners = find_owners(branch);

    FOR_EACH (Arrival, arrival, branch->arrivals) {
        Pr *pull = owners[arrival->position];
        if (arrival->at < inquiry->read_since || (pull && pull->is_source))
            continue;

        Change *change = pull ? change_on_branch(pull, branch) : NULL;
        if (!change)
            change = add_change(inquiry, branch, pull, CHANGE_LANDED);
        change->is_bare_merge = !pull && node_is_merge(arrival->node);
        change->last = arrival;
        change->at = arrival->at;
        arrival->change = change;
        inquiry_append(inquiry, &change->arrivals, arrival);
    }
}

static void add_unlanded_change(Inquiry *inquiry, Pr *pull)
{
    const PullFact *fact = pull->fact;
    Branch *branch = pull->is_source ? NULL : inquiry_branch(inquiry, fact->base);

    if (!branch || change_on_branch(pull, branch) || node_arrival(pull->landed, branch) ||
        (fact->state != PULL_OPEN && fact->closed_at < inquiry->read_since))
        return;

    const bool is_arriving =
        fact->state == PULL_MERGED && !pull->landed && inquiry->now < fact->merged_at + MERGE_LAG;
    if (is_arriving)
        inquiry_judge_again_at(inquiry, fact->merged_at + MERGE_LAG);
    add_change(inquiry, branch, pull,
               fact->state == PULL_OPEN || is_arriving ? CHANGE_OPEN : CHANGE_ABANDONED);
}

/* The changes of one branch: those that landed, in order, then the others as they were opened. */
static int change_compare(const Change *left, const Change *right)
{
    if (left->last && right->last)
        return left->last->position - right->last->position;
    if (left->last || right->last)
        return left->last ? -1 : 1;
    return left->pull->number - right->pull->number;
}

static int compare_changes(const void *a, const void *b)
{
    return change_compare(*(Change *const *)a, *(Change *const *)b);
}

static void fetch_patch(Inquiry *inquiry, Change *change)
{
    if (change->pull && change->state != CHANGE_ABANDONED)
        change->patch = pr_patch(inquiry, change->pull, OR_FETCH);
    else if (!change->pull && !change->is_bare_merge)
        change->patch = commit_patch(inquiry, change->last->node->fact->sha, OR_FETCH);
}

void changes_find(Inquiry *inquiry)
{
    FOR_EACH (Branch, branch, inquiry->branches)
        add_landed_changes(inquiry, branch);
    FOR_EACH (Pr, pull, inquiry->pulls)
        add_unlanded_change(inquiry, pull);
    FOR_EACH (Branch, branch, inquiry->branches)
        if (branch->changes)
            g_ptr_array_sort(branch->changes, compare_changes);

    /* Until each PR has its commits, these would be fetched one by one, as direct pushes. */
    FOR_EACH (const Change, change, inquiry->changes)
        if (change->pull)
            landings_complete(inquiry, change->pull);
    if (!inquiry_is_waiting(inquiry))
        FOR_EACH (Change, change, inquiry->changes)
            fetch_patch(inquiry, change);
}

const char *change_name(Inquiry *inquiry, const Change *change)
{
    return change->pull ? inquiry_printf(inquiry, "#%d", change->pull->number)
                        : inquiry_printf(inquiry, "commit %.10s", change->last->node->fact->sha);
}

const char *change_title(const Change *change)
{
    return change->pull ? change->pull->fact->title : change->last->node->fact->subject;
}

void change_each_reference(Inquiry *inquiry, Change *change, UseReference *use)
{
    const Pr *pull = change->pull;

    if (change->is_bare_merge)
        return;
    FOR_EACH (const Reference, reference, pull ? pull->references : NULL)
        use(inquiry, change, reference, NULL);
    FOR_EACH (const Arrival, arrival, change->arrivals)
        FOR_EACH (const Reference, reference, arrival->node->references)
            use(inquiry, change, reference, arrival->node->fact->sha);
    FOR_EACH (const ReferenceFact, fact, pull ? pull->commit_references : NULL)
        use(inquiry, change, &fact->reference, fact->from_sha);
}

Link *change_link_to(const Change *change, const Pr *source)
{
    const Standing *standing = change->branch ? pr_standing(source, change->branch) : NULL;

    /* The shorter list: a bundle may carry thousands of PRs, but few changes carry one PR. */
    FOR_EACH (Link, link, change->branch ? (standing ? standing->links : NULL) : change->links)
        if (link->change == change && link->source == source)
            return link;
    return NULL;
}

LinkStatus link_plain_status(const Change *change)
{
    static const LinkStatus STATUS[] = {
        [CHANGE_LANDED] = LINK_LANDED,
        [CHANGE_OPEN] = LINK_OPEN,
        [CHANGE_ABANDONED] = LINK_ABANDONED,
    };

    return STATUS[change->state];
}

Link *link_add(Inquiry *inquiry, Change *change, Pr *source, EvidenceKind evidence)
{
    Link *link = change_link_to(change, source);

    if (link) {
        link->evidence = MIN(link->evidence, evidence);
        return link;
    }
    link = INQUIRY_NEW(inquiry, Link, .source = source, .change = change, .evidence = evidence,
                       .status = link_plain_status(change));
    inquiry_append(inquiry, &change->links, link);
    if (change->branch)
        inquiry_append(inquiry, &inquiry_standing(inquiry, source, change->branch)->links, link);
    return link;
}

void link_remove(Link *link)
{
    g_ptr_array_remove(link->change->links, link);
    if (link->change->branch)
        g_ptr_array_remove(pr_standing(link->source, link->change->branch)->links, link);
}

bool link_is_believed(const Link *link)
{
    return link->status != LINK_LIKELY && link->status != LINK_CONTRADICTED &&
           link->status != LINK_REJECTED;
}

static int compare_links(const void *a, const void *b)
{
    return change_compare((*(Link *const *)a)->change, (*(Link *const *)b)->change);
}

void links_sort(Inquiry *inquiry)
{
    FOR_EACH (const Branch, branch, inquiry->branches)
        FOR_EACH (const Standing, standing, branch->standings)
            if (standing->links)
                g_ptr_array_sort(standing->links, compare_links);
}
