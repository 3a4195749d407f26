#include "rank/origins.h"

#include "model/fingerprint.h"
#include "patch/paths.h"

struct Origins {
    const Past *past;
    /* From a watched line or file to 1 + the change that last added it; 0 while none has. The key
     * is a short hash: a rare collision costs one line of a vote. */
    GHashTable *writers;
    GArray *votes; /* of guint, as in `writers`: one for each thing that the current change edits */
    guint next_target;
};

Origins *origins_new(const Past *past)
{
    Origins *origins = g_new(Origins, 1);

    *origins =
        (Origins){past, g_hash_table_new(NULL, NULL), g_array_new(FALSE, FALSE, sizeof(guint)), 0};
    return origins;
}

void origins_free(Origins *origins)
{
    if (!origins)
        return;
    g_hash_table_unref(origins->writers);
    g_array_unref(origins->votes);
    g_free(origins);
}

/* The same for a line's addition and its removal. The line 0 stands for the file. */
static void *key_of(guint path_hash, LineHash line)
{
    return GUINT_TO_POINTER(path_hash ^ (guint)(line >> 32));
}

void origins_watch_file(Origins *origins, const PatchedFile *file)
{
    const guint path_hash = g_str_hash(file->path);

    if (!path_is_code(file->path))
        return;
    g_hash_table_insert(origins->writers, key_of(path_hash, 0), NULL);
    for (size_t i = 0; i < file->n_lines; i++)
        if (!(file->lines[i] & LINE_ADDED))
            g_hash_table_insert(origins->writers, key_of(path_hash, file->lines[i]), NULL);
}

static void vote(Origins *origins, void *key)
{
    const guint writer = GPOINTER_TO_UINT(g_hash_table_lookup(origins->writers, key));

    g_array_append_val(origins->votes, writer);
}

static void record_writer(Origins *origins, void *key, guint change)
{
    if (g_hash_table_contains(origins->writers, key))
        g_hash_table_insert(origins->writers, key, GUINT_TO_POINTER(change + 1));
}

static bool has_line(const PatchedFile *file, size_t index, LineHash line)
{
    return index < file->n_lines && file->lines[index] == line;
}

void origins_read_file(Origins *origins, guint change, const PatchedFile *file)
{
    const guint path_hash = g_str_hash(file->path), earlier_votes = origins->votes->len;

    if (!g_hash_table_contains(origins->writers, key_of(path_hash, 0)))
        return;
    for (size_t i = 0; i < file->n_lines; i++) {
        const LineHash line = file->lines[i];

        if (has_line(file, i + 1, line | LINE_ADDED))
            i++; /* it was only moved or indented */
        else if (line & LINE_ADDED)
            record_writer(origins, key_of(path_hash, line), change);
        else
            vote(origins, key_of(path_hash, line));
    }
    if (file->is_new)
        record_writer(origins, key_of(path_hash, 0), change);
    else if (origins->votes->len == earlier_votes) /* it only adds, so it needs only the file */
        vote(origins, key_of(path_hash, 0));
}

/* What a change names outweighs what its lines suggest. */
static void vote_for_targets(Origins *origins, guint change)
{
    const GArray *targets = origins->past->targets;

    for (bool is_first = true; origins->next_target < targets->len; origins->next_target++) {
        const NamedTarget *named = &g_array_index(targets, NamedTarget, origins->next_target);
        const guint writer = named->target + 1;

        if (named->change != change)
            return;
        if (is_first)
            g_array_set_size(origins->votes, 0);
        is_first = false;
        g_array_append_val(origins->votes, writer);
    }
}

/* The branches that lack most of what was voted for, counting the backports made up to `moment`.
 * What no known change wrote is older than all of them, and so on every branch. */
static BranchSet find_lacking(const Origins *origins, Timestamp moment)
{
    const guint n_branches = origins->past->branches->len;
    guint absent[MOST_RANKED_BRANCHES] = {0};
    BranchSet lacking = 0;

    for (guint i = 0; i < origins->votes->len; i++) {
        const guint writer = g_array_index(origins->votes, guint, i);
        if (!writer)
            continue;

        const PastChange *change = past_change(origins->past, writer - 1);
        const BranchSet having =
            change->inherited_by | (change->backported_at <= moment ? change->backported_to : 0);
        for (guint branch = 0; branch < n_branches; branch++)
            absent[branch] += !(having & BRANCH_BIT(branch));
    }
    for (guint branch = 0; branch < n_branches; branch++)
        if (2 * absent[branch] > origins->votes->len)
            lacking |= BRANCH_BIT(branch);
    return lacking;
}

Origin origins_finish_change(Origins *origins, guint change)
{
    const Timestamp merged_at = past_change(origins->past, change)->merged_at;
    Origin origin = {0};

    vote_for_targets(origins, change);
    for (guint i = 0; i < origins->votes->len; i++) {
        const guint writer = g_array_index(origins->votes, guint, i);
        const Timestamp backported_at =
            writer ? past_change(origins->past, writer - 1)->backported_at : 0;

        origin.mends_backport |= backported_at && backported_at <= merged_at;
    }
    origin.lacked = find_lacking(origins, merged_at);
    origin.lacking = find_lacking(origins, G_MAXINT64);
    g_array_set_size(origins->votes, 0);
    return origin;
}
