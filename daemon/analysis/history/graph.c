#include "analysis/history/graph.h"

#include <string.h>

enum {
    MAX_HASH_LENGTH = 64
};

static void link_parents(Arena *arena, const History *history, GraphCommit *commit)
{
    const char *rest = commit->fact->parents;

    commit->n_parents = *rest != '\0';
    for (const char *space = rest; (space = strchr(space, ' ')); space++)
        commit->n_parents++;
    commit->parents = arena_alloc(arena, commit->n_parents * sizeof(void *));
    for (guint i = 0; i < commit->n_parents; i++) {
        const size_t length = strcspn(rest, " ");
        char sha[MAX_HASH_LENGTH + 1];

        g_strlcpy(sha, rest, MIN(length + 1, sizeof sha));
        commit->parents[i] = history_commit(history, sha);
        rest += length + (rest[length] != '\0');
    }
}

void graph_build(Arena *arena, History *history)
{
    history->by_sha = arena_table(arena, sha_start_hash, g_str_equal);
    FOR_EACH (const CommitFact, fact, history->snapshot->commits) {
        GraphCommit *commit = ARENA_NEW(arena, GraphCommit, .fact = fact);

        arena_append(arena, &history->commits, commit);
        g_hash_table_insert(history->by_sha, (void *)fact->sha, commit);
    }
    FOR_EACH (GraphCommit, commit, history->commits) {
        link_parents(arena, history, commit);
        commit->ends_a_change = commit_is_merge(commit);
    }
    FOR_EACH (const PullFact, pull, history->snapshot->pulls) {
        GraphCommit *commit = (GraphCommit *)history_commit(history, pull->merge_sha);

        if (commit && !g_str_equal(pull->merge_sha, pull->head_sha))
            commit->ends_a_change = true;
    }
    FOR_EACH (const Ref, tag, history->snapshot->tags) {
        GraphCommit *commit = (GraphCommit *)history_commit(history, tag->sha);

        if (commit && version_of_tag(tag->name).n_parts)
            commit->is_a_release = true;
    }
    for (guint i = array_length(history->snapshot->references); i > 0; i--) {
        const ReferenceFact *fact = array_at(history->snapshot->references, i - 1);
        GraphCommit *commit =
            fact->from_pr ? NULL : (GraphCommit *)history_commit(history, fact->from_sha);

        if (!commit)
            continue;
        commit->references = ARENA_NEW(arena, CommitReference, fact, commit->references);
        commit->ends_a_change |=
            fact->reference.form == FORM_SUFFIX || fact->reference.form == FORM_LANDING;
    }
}

const GraphCommit *commit_first_parent(const GraphCommit *commit)
{
    return commit->n_parents ? commit->parents[0] : NULL;
}

const BranchCommit *commit_on(const GraphCommit *commit, const Branch *branch)
{
    const BranchCommit *placed = commit ? commit->on_branches : NULL;

    while (placed && placed->branch != branch)
        placed = placed->next;
    return placed;
}

bool branch_commit_is_on_line(const BranchCommit *placed)
{
    return placed->merge == placed;
}

const BranchCommit *branch_commit_at(const Branch *branch, int position)
{
    return array_at(branch->commits, (guint)position - 1);
}

bool merge_extends_reach(const BranchCommit *merge)
{
    const BranchCommit *before = branch_commit_at(merge->branch, merge->first - 1);

    return merge->reach > (before ? before->reach : merge->branch->cut_step);
}

/* A walk in the order in which history grew: parents first, and the first parent before others. */
typedef struct Walk Walk;
struct Walk {
    Arena *arena;
    Branch *branch;
    bool (*enters)(Walk *walk, const GraphCommit *commit);
    /* `brought`: how many of the commits visited just before came with this one, a merge. */
    void (*visit)(Walk *walk, GraphCommit *commit, bool on_line, int brought);
    Timestamp read_back_to; /* where the line breaks off; 0 if it reaches the root */
};

typedef struct {
    GraphCommit *commit;
    guint next_parent;
    int visited_before_sides;
    bool on_line;
} Frame;

static void enter(Walk *walk, GArray *stack, const GraphCommit *commit, bool on_line)
{
    if (commit && walk->enters(walk, commit))
        g_array_append_vals(stack, &(Frame){.commit = (GraphCommit *)commit, .on_line = on_line},
                            1);
}

/* #10 began in May and was merged in July, and the line was read back to June. So its side leads on
 * into May's part of the line, which #10 did not bring. The gap hides where that part starts: it is
 * taken to be at the first old commit that ends a change. */
static bool rejoins_unread_line(const Walk *walk, const Frame *child, const GraphCommit *commit)
{
    return commit && !child->on_line && commit->ends_a_change &&
           commit->fact->committed_at < walk->read_back_to;
}

/* With a stack of its own: a history is deeper than the C stack. It has no cycles, so a commit
 * that is met again has been visited. */
static void walk_from(Walk *walk, const GraphCommit *head)
{
    g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(Frame));
    g_autoptr(GHashTable) entered = g_hash_table_new(NULL, NULL);
    int visited = 0;

    enter(walk, stack, head, true);
    g_hash_table_add(entered, (void *)head);
    while (stack->len) {
        Frame *frame = &g_array_index(stack, Frame, stack->len - 1);
        GraphCommit *commit = frame->commit;
        const guint parent = frame->next_parent++;

        if (parent <= 1)
            frame->visited_before_sides = visited;
        if (parent < commit->n_parents) {
            if (!rejoins_unread_line(walk, frame, commit->parents[parent]) &&
                g_hash_table_add(entered, (void *)commit->parents[parent]))
                enter(walk, stack, commit->parents[parent], frame->on_line && parent == 0);
            continue;
        }
        commit->depth = 1;
        for (guint i = 0; i < commit->n_parents; i++)
            if (commit->parents[i])
                commit->depth = MAX(commit->depth, commit->parents[i]->depth + 1);
        if (walk->visit)
            walk->visit(walk, commit, frame->on_line, visited - frame->visited_before_sides);
        visited++;
        g_array_set_size(stack, stack->len - 1);
    }
}

/* A release branch's own commits may be on the default branch too, by a merge, but never on its
 * line. */
static bool is_branchs_own(Walk *walk, const GraphCommit *commit)
{
    Branch *branch = walk->branch;

    if (commit->on_default_line)
        branch->reach = MAX(branch->reach, commit->step);
    return !commit->step || commit->step > branch->reach;
}

/* A commit arrives with the merge that brings it, never before its parent, whatever its date. */
static void date_brought_commits(const BranchCommit *merge)
{
    const Branch *branch = merge->branch;
    const BranchCommit *before = branch_commit_at(branch, merge->first - 1);
    const Timestamp at =
        MAX(before ? before->at : branch->cut_at, merge->commit->fact->committed_at);

    for (int position = merge->first; position <= merge->position; position++) {
        BranchCommit *brought = (BranchCommit *)branch_commit_at(branch, position);

        brought->merge = merge;
        brought->at = at;
    }
}

static void add_branch_commit(Walk *walk, GraphCommit *commit, bool on_line, int brought)
{
    Branch *branch = walk->branch;
    const BranchCommit *before = array_last(branch->commits);
    const int position = (int)array_length(branch->commits) + 1;

    if (branch->is_default) {
        commit->on_default_line = on_line;
        commit->step = before ? before->commit->step + before->commit->on_default_line : 1;
    }
    commit->on_branches = ARENA_NEW(walk->arena, BranchCommit, .commit = commit, .branch = branch,
                                    .next = commit->on_branches, .position = position,
                                    .first = position - brought, .reach = branch->reach);
    arena_append(walk->arena, &branch->commits, commit->on_branches);
    if (on_line)
        date_brought_commits(commit->on_branches);
}

Timestamp line_breaks_off_at(const GraphCommit *commit)
{
    while (commit && commit_first_parent(commit))
        commit = commit_first_parent(commit);
    return commit && commit->n_parents ? commit->fact->committed_at : 0;
}

void graph_trace(Arena *arena, Branch *branch)
{
    const GraphCommit *cut = branch->is_default ? NULL : branch->head;

    while (cut && !cut->on_default_line)
        cut = commit_first_parent(cut);
    if (cut) {
        branch->cut_sha = cut->fact->sha;
        branch->cut_at = cut->fact->committed_at;
        branch->cut_step = cut->step;
    }
    walk_from(
        &(Walk){arena, branch, is_branchs_own, add_branch_commit, line_breaks_off_at(branch->head)},
        branch->head);
}

static bool is_unmeasured(G_GNUC_UNUSED Walk *walk, const GraphCommit *commit)
{
    return commit->depth == 0;
}

void graph_measure(const GraphCommit *commit)
{
    walk_from(&(Walk){.enters = is_unmeasured}, commit);
}

/* 3.9.x was cut from 3.8.x, and release/1.10.1 from 1.10.x: the commits that they share were made
 * on the older line, and on the wider one. */
static bool is_likelier_home(const BranchCommit *placed, const BranchCommit *other)
{
    const Branch *branch = placed->branch, *rival = other->branch;

    if (branch_commit_is_on_line(placed) != branch_commit_is_on_line(other))
        return branch_commit_is_on_line(placed);
    if (branch->version.n_parts != rival->version.n_parts && branch->version.n_parts &&
        rival->version.n_parts)
        return branch->version.n_parts < rival->version.n_parts;
    return branch->rank > rival->rank;
}

const Branch *commit_home(const GraphCommit *commit)
{
    const BranchCommit *best = commit->on_branches;

    for (const BranchCommit *placed = best; placed; placed = placed->next)
        if (is_likelier_home(placed, best))
            best = placed;
    return best ? best->branch : NULL;
}

bool merge_names_branch(const GraphCommit *merge, const char *branch)
{
    static const char *const FORMS[] = {"Merge branch '", "Merge remote-tracking branch 'origin/",
                                        "Merge remote-tracking branch 'upstream/"};
    const char *subject = merge->fact->subject;

    for (size_t i = 0; commit_is_merge(merge) && i < G_N_ELEMENTS(FORMS); i++)
        if (g_str_has_prefix(subject, FORMS[i]) &&
            g_str_has_prefix(subject + strlen(FORMS[i]), branch) &&
            subject[strlen(FORMS[i]) + strlen(branch)] == '\'')
            return true;
    return false;
}

static gboolean falls_short(const void *placed, const void *step)
{
    return (*(const BranchCommit *const *)placed)->reach < *(const int *)step;
}

int branch_inherits_at(const Branch *branch, const Change *change)
{
    const int step = change->commit ? change->commit->step : 0;

    if (!change->branch)
        return NOT_INHERITED;
    if (change->branch == branch || (step && step <= branch->cut_step))
        return 0;

    const BranchCommit *placed = commit_on(change->commit, branch);
    if (!placed && step && step <= branch->reach)
        return 1 + (int)array_partition(branch->commits->pdata, branch->commits->len,
                                        sizeof(void *), &step, falls_short);
    /* One topic branch may have been merged into both. */
    if (!placed)
        placed = commit_on(change->head, branch);
    if (placed)
        return placed->position;

    /* Its commit lies before what was read, or GitHub has not named it. */
    const bool is_before_cut = change->branch->is_default && change->merged_at <= branch->cut_at;
    return !step && is_before_cut ? 0 : NOT_INHERITED;
}

bool branch_holds(const Branch *branch, const GraphCommit *commit)
{
    return commit_on(commit, branch) || (commit->step && commit->step <= branch->reach);
}

/* A commit of a line has all that came to its branch before it, so a walk ends there. */
bool commit_descends_from(const GraphCommit *tip, const GraphCommit *commit)
{
    g_autoptr(GPtrArray) stack = g_ptr_array_new();
    g_autoptr(GHashTable) visited = g_hash_table_new(NULL, NULL);

    for (g_ptr_array_add(stack, (void *)tip); stack->len;) {
        const GraphCommit *at = g_ptr_array_steal_index_fast(stack, stack->len - 1);
        if (!at || !g_hash_table_add(visited, (void *)at))
            continue;

        const BranchCommit *placed = commit_on(at, commit_home(at));
        const bool is_on_line = placed && branch_commit_is_on_line(placed);
        const BranchCommit *other = is_on_line ? commit_on(commit, placed->branch) : NULL;
        if (at == commit || (other && other->position <= placed->position) ||
            (is_on_line && !placed->branch->is_default && commit->step &&
             commit->step <= placed->reach))
            return true;
        for (guint i = 0; !is_on_line && i < at->n_parents; i++)
            g_ptr_array_add(stack, (void *)at->parents[i]);
    }
    return false;
}

bool branch_inherits(const Branch *branch, const Change *change)
{
    return branch_inherits_at(branch, change) != NOT_INHERITED;
}

const BranchCommit *branch_merge_of(const Branch *branch, const Change *change)
{
    const int position = branch_inherits_at(branch, change);
    const BranchCommit *placed = position > 0 ? branch_commit_at(branch, position) : NULL;

    if (!placed || !commit_is_merge(placed->merge->commit) ||
        placed->merge->commit == change->commit)
        return NULL;
    return placed->merge;
}
