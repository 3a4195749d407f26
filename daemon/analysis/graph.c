#include "analysis/graph.h"

#include <string.h>

/* A walk in the order in which history grew: parents first, and the first parent before others. */
typedef struct Walk Walk;
struct Walk {
    Inquiry *inquiry;
    Branch *branch;
    bool (*stops_at)(Walk *walk, const Node *node);
    /* `brought`: how many of the commits visited just before came with this one, a merge. */
    void (*visit)(Walk *walk, Node *node, bool on_line, int brought);
};

typedef struct {
    Node *node;
    guint next_parent;
    int visited_before_sides;
    bool on_line;
} Frame;

Node *node_first_parent(const Node *node)
{
    return node->n_parents ? node->parents[0] : NULL;
}

bool node_is_merge(const Node *node)
{
    return node->n_parents > 1;
}

Arrival *node_arrival(const Node *node, const Branch *branch)
{
    FOR_EACH (Arrival, arrival, node ? node->arrivals : NULL)
        if (arrival->branch == branch)
            return arrival;
    return NULL;
}

static void enter(Walk *walk, GArray *stack, Node *node, bool on_line)
{
    if (!node || node->visit == walk->inquiry->walks)
        return;
    node->visit = walk->inquiry->walks;
    if (!walk->stops_at || !walk->stops_at(walk, node))
        g_array_append_vals(stack, &(Frame){.node = node, .on_line = on_line}, 1);
}

static void set_depth(Node *node)
{
    node->depth = 1;
    for (guint i = 0; i < node->n_parents; i++)
        if (node->parents[i])
            node->depth = MAX(node->depth, node->parents[i]->depth + 1);
}

/* With a stack of its own: a history is deeper than the C stack. */
static void walk_from(Walk *walk, Node *head)
{
    g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(Frame));
    int visited = 0;

    walk->inquiry->walks++;
    enter(walk, stack, head, true);
    while (stack->len) {
        Frame *frame = &g_array_index(stack, Frame, stack->len - 1);
        Node *node = frame->node;
        const guint parent = frame->next_parent++;

        if (parent <= 1)
            frame->visited_before_sides = visited;
        if (parent < node->n_parents) {
            enter(walk, stack, node->parents[parent], frame->on_line && parent == 0);
            continue;
        }
        set_depth(node);
        if (walk->visit)
            walk->visit(walk, node, frame->on_line, visited - frame->visited_before_sides);
        visited++;
        g_array_set_size(stack, stack->len - 1);
    }
}

static void visit_trunk(Walk *walk, Node *node, bool on_line, int brought)
{
    Inquiry *inquiry = walk->inquiry;
    const Node *before = array_at(inquiry->trunk, array_length(inquiry->trunk) - 1);

    (void)brought;
    node->on_trunk_line = on_line;
    node->trunk_step = before ? before->trunk_step + before->on_trunk_line : 1;
    inquiry_append(inquiry, &inquiry->trunk, node);
}

void graph_trace_trunk(Inquiry *inquiry)
{
    const Snapshot *snapshot = inquiry->snapshot;
    Walk walk = {.inquiry = inquiry, .visit = visit_trunk};

    for (guint i = 0; i < snapshot->branches->len; i++) {
        const Ref *ref = &g_array_index(snapshot->branches, Ref, i);

        if (g_strcmp0(ref->name, snapshot->default_branch) == 0)
            walk_from(&walk, inquiry_node(inquiry, ref->sha));
    }
}

/* The branch's own commits may be on the trunk too, by a merge, but never on its line. */
static bool is_from_trunk(Walk *walk, const Node *node)
{
    Branch *branch = walk->branch;

    if (node->on_trunk_line)
        branch->reach = MAX(branch->reach, node->trunk_step);
    return node->trunk_step && node->trunk_step <= branch->reach;
}

static void visit_branch(Walk *walk, Node *node, bool on_line, int brought)
{
    Inquiry *inquiry = walk->inquiry;
    Branch *branch = walk->branch;
    const int position = (int)array_length(branch->arrivals) + 1;
    Arrival *arrival =
        INQUIRY_NEW(inquiry, Arrival, .node = node, .branch = branch, .position = position,
                    .first = position - brought, .reach = branch->reach, .on_line = on_line);

    inquiry_append(inquiry, &branch->arrivals, arrival);
    inquiry_append(inquiry, &node->arrivals, arrival);
}

/* A commit arrives with the merge that brings it, never before its parent, whatever its date. */
static void date_arrivals(Branch *branch)
{
    Timestamp latest = branch->cut_at;

    FOR_EACH (Arrival, arrival, branch->arrivals) {
        if (!arrival->on_line)
            continue;
        latest = MAX(latest, arrival->node->fact->committed_at);
        for (int position = arrival->first; position <= arrival->position; position++)
            ((Arrival *)array_at(branch->arrivals, (guint)position - 1))->at = latest;
    }
}

void graph_trace_branch(Inquiry *inquiry, Branch *branch)
{
    Walk walk = {inquiry, branch, is_from_trunk, visit_branch};
    const Node *cut = branch->head;

    while (cut && !cut->on_trunk_line)
        cut = node_first_parent(cut);
    if (cut) {
        branch->cut_sha = cut->fact->sha;
        branch->cut_at = cut->fact->committed_at;
        branch->cut_step = cut->trunk_step;
    }
    walk_from(&walk, branch->head);
    date_arrivals(branch);
}

static bool is_measured(Walk *walk, const Node *node)
{
    (void)walk;
    return node->depth > 0;
}

void graph_measure(Inquiry *inquiry, Node *node)
{
    walk_from(&(Walk){.inquiry = inquiry, .stops_at = is_measured}, node);
}

static gboolean falls_short(const void *arrival, const void *step)
{
    return (*(const Arrival *const *)arrival)->reach < *(const int *)step;
}

int graph_inherited_at(const Inquiry *inquiry, const Branch *branch, const Pr *source)
{
    if (!source->is_source)
        return NOT_INHERITED;

    const int step = source->landed ? source->landed->trunk_step : 0;
    if (step && step <= branch->cut_step)
        return 0;
    if (step && step <= branch->reach)
        return 1 + (int)array_partition(branch->arrivals->pdata, branch->arrivals->len,
                                        sizeof(void *), &step, falls_short);

    /* One topic branch may have been merged into both. */
    const Arrival *own = node_arrival(source->landed, branch);
    if (!own && branch->arrivals)
        own = node_arrival(inquiry_node(inquiry, source->fact->head_sha), branch);
    if (own)
        return own->position;

    /* Its commit lies before what was read, or GitHub has not named it. */
    return !step && source->merged_at <= branch->cut_at ? 0 : NOT_INHERITED;
}

bool graph_inherits(const Inquiry *inquiry, const Branch *branch, const Pr *source)
{
    return graph_inherited_at(inquiry, branch, source) != NOT_INHERITED;
}
