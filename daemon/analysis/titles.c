#include "analysis/titles.h"

#include <string.h>

#include "analysis/changes.h"
#include "analysis/graph.h"
#include "text/subject.h"

/* Of the PRs that share a title, such as "Update the changelog", only the nearest are fetched. */
enum {
    MAX_NAMESAKES = 3
};

const char *pr_key(Inquiry *inquiry, Pr *pull)
{
    if (!pull->key)
        pull->key = inquiry_adopt(inquiry, subject_key(pull->fact->title));
    return pull->key;
}

static void index_key(Inquiry *inquiry, const char *key, Pr *source)
{
    GPtrArray *sources = g_hash_table_lookup(inquiry->by_key, key);

    if (!*key || array_at(sources, array_length(sources) - 1) == source)
        return;
    inquiry_append(inquiry, &sources, source);
    g_hash_table_insert(inquiry->by_key, (void *)key, sources);
}

const GPtrArray *titles_find(Inquiry *inquiry, const char *key)
{
    if (inquiry->by_key)
        return g_hash_table_lookup(inquiry->by_key, key);

    inquiry->by_key = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (Pr, source, inquiry->sources) {
        index_key(inquiry, pr_key(inquiry, source), source);
        FOR_EACH (const Node, node, source->commits)
            if (!node_is_merge(node) && !g_str_has_prefix(node->fact->subject, source->fact->title))
                index_key(inquiry, inquiry_adopt(inquiry, subject_key(node->fact->subject)),
                          source);
    }
    return g_hash_table_lookup(inquiry->by_key, key);
}

static GPtrArray *keys_of(const Change *change)
{
    GPtrArray *keys = g_ptr_array_new_with_free_func(g_free);

    if (change->pull)
        g_ptr_array_add(keys, subject_key(change->pull->fact->title));
    FOR_EACH (const Arrival, arrival, change->arrivals)
        if (!node_is_merge(arrival->node))
            g_ptr_array_add(keys, subject_key(arrival->node->fact->subject));
    return keys;
}

bool titles_agree(Inquiry *inquiry, const Change *change, Pr *source)
{
    g_autoptr(GPtrArray) keys = keys_of(change);
    const char *key = pr_key(inquiry, source);

    return *key && g_ptr_array_find_with_equal_func(keys, key, g_str_equal, NULL);
}

/* The newest first. Empty if the change already claims one of them. */
static GPtrArray *namesakes_of(Inquiry *inquiry, const Change *change, const char *key)
{
    const GPtrArray *sources = titles_find(inquiry, key);
    GPtrArray *found = g_ptr_array_new();

    for (guint i = array_length(sources); i > 0 && found->len <= MAX_NAMESAKES; i--) {
        Pr *source = array_at(sources, i - 1);
        const Link *link = change_link_to(change, source);

        if (link && link->claim) {
            g_ptr_array_set_size(found, 0);
            break;
        }
        if ((!change->last || change->at - source->merged_at >= MATCH_EARLIEST) &&
            !graph_inherits(inquiry, change->branch, source))
            g_ptr_array_add(found, source);
    }
    return found;
}

static void link_only_namesake(Inquiry *inquiry, Change *change, Pr *source, const Patch *patch)
{
    const Overlap overlap = patch_overlap(patch, change->patch, DIRECTION_SAME);
    const bool is_backed = match_backs_title(&overlap, patch, change->patch);

    if (!is_backed && (!overlap.files_touched || !change->last))
        return;

    Link *link = link_add(inquiry, change, source, EVIDENCE_TITLE);
    const bool lacks_the_fix = match_lacks_the_fix(&overlap) && !patch->is_opaque;
    if (change->last && link->match < MATCH_PART)
        link->status = is_backed && !lacks_the_fix ? LINK_LANDED : LINK_LIKELY;
}

static void link_by_key(Inquiry *inquiry, Change *change, const char *key, bool is_title)
{
    g_autoptr(GPtrArray) namesakes = namesakes_of(inquiry, change, key);

    for (guint i = 0; i < array_length(namesakes); i++) {
        Pr *source = array_at(namesakes, i);

        if (i == MAX_NAMESAKES)
            return;

        const Patch *patch = pr_patch(inquiry, source, change->patch ? OR_FETCH : IF_KNOWN);
        const Link *link = change_link_to(change, source);
        const bool is_only = namesakes->len == 1 && (is_title || !change->pull) &&
                             strcmp(key, pr_key(inquiry, source)) == 0;

        if (link && link->match >= MATCH_PART)
            link_add(inquiry, change, source, EVIDENCE_TITLE);
        else if (is_only && patch && change->patch)
            link_only_namesake(inquiry, change, source, patch);
        else if (is_only && change->state == CHANGE_ABANDONED)
            link_add(inquiry, change, source, EVIDENCE_TITLE);
    }
}

void titles_link(Inquiry *inquiry)
{
    FOR_EACH (Change, change, inquiry->changes) {
        if (!change->branch || change->is_bare_merge || change->copies_a_push)
            continue;

        g_autoptr(GPtrArray) keys = keys_of(change);
        for (guint i = 0; i < array_length(keys); i++) {
            const char *key = array_at(keys, i);

            link_by_key(inquiry, change, key, i == 0);
        }
    }
}
