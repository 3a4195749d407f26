#include "analysis/releases.h"

#include <string.h>

#include "analysis/graph.h"

typedef struct {
    const Ref *ref;
    Node *node; /* NULL if its commit is not stored */
    Version version;
    bool is_prerelease;
} Release;

static int compare_by_version(const void *a, const void *b)
{
    const Release *left = a, *right = b;
    const int by_version = version_compare(&left->version, &right->version);

    return by_version ? by_version : strcmp(left->ref->name, right->ref->name);
}

/* Ancestors come before their descendants, so the first tag to reach a commit is the nearest. */
static int compare_by_ancestry(const void *a, const void *b)
{
    const Release *left = a, *right = b;
    const int left_depth = left->node ? left->node->depth : 0;
    const int right_depth = right->node ? right->node->depth : 0;

    if (left->is_prerelease != right->is_prerelease)
        return left->is_prerelease ? 1 : -1;
    return left_depth != right_depth ? left_depth - right_depth : compare_by_version(a, b);
}

static GArray *list_releases(Inquiry *inquiry)
{
    const GArray *tags = inquiry->snapshot->tags;
    GArray *releases = g_array_new(FALSE, FALSE, sizeof(Release));

    for (guint i = 0; i < tags->len; i++) {
        const Ref *ref = &g_array_index(tags, Ref, i);
        const Release release = {ref, inquiry_node(inquiry, ref->sha), version_of_tag(ref->name),
                                 version_tag_is_prerelease(ref->name)};

        if (!release.version.n_parts)
            continue;
        graph_measure(inquiry, release.node);
        g_array_append_val(releases, release);
    }
    return releases;
}

static bool is_of_line(const Release *release, const Branch *branch)
{
    return branch->version.n_parts && version_is_on_line(&release->version, &branch->version);
}

/* Some projects tag a commit that is on no branch: the version bump on top of it. */
static void fetch_detached_releases(Inquiry *inquiry, const GArray *by_version,
                                    const Branch *branch)
{
    for (guint i = by_version->len; i > 0; i--) {
        const Release *release = &g_array_index(by_version, Release, i - 1);

        if (!is_of_line(release, branch))
            continue;
        if (release->node &&
            release->node->fact->committed_at < MAX(inquiry->read_since, branch->cut_at))
            return;
        /* Where the branch began before the read_since, most of its tags did too. */
        if (!release->node && !inquiry_lookup(inquiry, NEED_HISTORY, release->ref->sha, OR_FETCH) &&
            !branch->cut_step)
            return;
    }
}

/* Names the release on its ancestors that have none yet. With a branch: on its arrivals. */
static void paint(Inquiry *inquiry, const Release *release, const Branch *branch)
{
    g_autoptr(GPtrArray) stack = g_ptr_array_new();

    g_ptr_array_add(stack, release->node);
    while (stack->len) {
        Node *node = g_ptr_array_steal_index_fast(stack, stack->len - 1);
        Arrival *arrival = node_arrival(node, branch);

        if (!node || node->visit == inquiry->walks || (branch && !arrival && node->trunk_step))
            continue;
        node->visit = inquiry->walks;
        if (arrival)
            arrival->tag = release->ref->name;
        else if (!branch)
            node->trunk_tag = release->ref->name;
        for (guint i = 0; i < node->n_parents; i++)
            g_ptr_array_add(stack, node->parents[i]);
    }
}

/* A tag of the trunk may hold a branch's commits by a merge, and does not release that branch. */
static void paint_all(Inquiry *inquiry, const GArray *releases, const Branch *branch)
{
    inquiry->walks++;
    for (guint i = 0; i < releases->len; i++) {
        const Release *release = &g_array_index(releases, Release, i);

        if (!branch || node_arrival(release->node, branch) || is_of_line(release, branch))
            paint(inquiry, release, branch);
    }
}

void releases_find(Inquiry *inquiry)
{
    g_autoptr(GArray) releases = list_releases(inquiry);

    g_array_sort(releases, compare_by_version);
    FOR_EACH (const Branch, branch, inquiry->branches)
        if (branch->status == BRANCH_ACTIVE && branch->arrivals)
            fetch_detached_releases(inquiry, releases, branch);

    g_array_sort(releases, compare_by_ancestry);
    paint_all(inquiry, releases, NULL);
    FOR_EACH (const Branch, branch, inquiry->branches)
        paint_all(inquiry, releases, branch);
}
