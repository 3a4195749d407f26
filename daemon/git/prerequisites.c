/* A breadth-first search over sets of changes, so the first set that works is a smallest one.
 *
 * A set is picked in order, with the wanted change last. If a pick conflicts in some file, any
 * larger set that works holds an earlier change to those lines of that file. So only these are
 * added, and only for one file: that with the fewest. */
#include "git/prerequisites.h"

#include <string.h>

#include "base/array.h"
#include "git/lines.h"

enum {
    MOST_PICKS = 300,      /* for one search */
    MOST_ALTERNATIVES = 8, /* that are tried for one conflict */
};

/* A change, and what it does to one file. */
typedef struct {
    const LandedChange *change;
    const FileChange *file;
    GArray *lines; /* its lines_changed(), once they were needed */
} Touch;

struct Candidates {
    Clone *clone;
    const GPtrArray *changes;
    GStrv scope;
    GHashTable *dropped; /* from an id to its change if that has conflicted, else to NULL */
    GHashTable *origins; /* the branches whose changes are in `touches` */
    GHashTable *touches; /* from a path to its array of Touch */
    unsigned picks;      /* that all searches have made */
    GHashTable *read;    /* the paths that the last search's picks have met */
    GPtrArray *diffs;    /* owns the FileChanges */
};

typedef struct {
    const LandedChange *change;
    uint64_t score;
} Alternative;

typedef struct {
    Candidates *candidates;
    const Tip *tip;
    const LandedChange *wanted;
    GHashTable *picks; /* from "TREE ID" to its Pick, as sets share their first changes */
    GHashTable *seen;  /* each set that has been queued, as text */
    GQueue sets;       /* of arrays of LandedChange */
    bool gave_up;
} Search;

static void touch_free(void *pointer)
{
    Touch *touch = pointer;

    g_clear_pointer(&touch->lines, g_array_unref);
    g_free(touch);
}

Candidates *candidates_new(Clone *clone, const GPtrArray *changes, GStrv scope)
{
    const GDestroyNotify unref = (GDestroyNotify)g_ptr_array_unref;
    Candidates *candidates = g_new(Candidates, 1);

    *candidates = (Candidates){
        .clone = clone,
        .changes = changes,
        .scope = scope,
        .dropped = g_hash_table_new(g_int64_hash, g_int64_equal),
        .origins = g_hash_table_new(g_str_hash, g_str_equal),
        .touches = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, unref),
        .read = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .diffs = g_ptr_array_new_with_free_func(unref),
    };
    return candidates;
}

void candidates_free(Candidates *candidates)
{
    if (!candidates)
        return;
    g_hash_table_unref(candidates->dropped);
    g_hash_table_unref(candidates->origins);
    g_hash_table_unref(candidates->touches);
    g_hash_table_unref(candidates->read);
    g_ptr_array_unref(candidates->diffs);
    g_free(candidates);
}

void candidates_drop(Candidates *candidates, const LandedChange *change, bool has_conflicted)
{
    g_hash_table_insert(candidates->dropped, (void *)&change->id,
                        has_conflicted ? (void *)change : NULL);
}

unsigned candidates_count_picks(const Candidates *candidates)
{
    return candidates->picks;
}

static bool is_available(const Candidates *candidates, const LandedChange *change,
                         bool with_conflicted)
{
    void *conflicted = NULL;

    return !g_hash_table_lookup_extended(candidates->dropped, &change->id, NULL, &conflicted) ||
           (with_conflicted && conflicted);
}

static void index_change(Candidates *candidates, const LandedChange *change)
{
    GPtrArray *files = pick_list_files(candidates->clone, change->pick, candidates->scope);

    g_ptr_array_add(candidates->diffs, files);
    FOR_EACH (const FileChange, file, files) {
        Touch *touch = g_new(Touch, 1);

        *touch = (Touch){change, file, NULL};
        if (!g_hash_table_contains(candidates->touches, file->path))
            g_hash_table_insert(candidates->touches, file->path,
                                g_ptr_array_new_with_free_func(touch_free));
        g_ptr_array_add(g_hash_table_lookup(candidates->touches, file->path), touch);
    }
}

/* What was reverted where it landed is not brought back. */
static bool may_be_prerequisite(const LandedChange *change)
{
    return change->pick && change->position && !change->is_reverted;
}

/* A change that is newer than the user's last fetch is newer than the wanted one too, and so no
 * loss. A shallow clone lacks the older ones, and must say so. */
static void index_origin(Candidates *candidates, const char *origin)
{
    if (!g_hash_table_add(candidates->origins, (void *)origin))
        return;
    FOR_EACH (const LandedChange, change, candidates->changes)
        if (may_be_prerequisite(change) && g_str_equal(change->origin, origin) &&
            (clone_has(candidates->clone, change->sha) || clone_is_shallow(candidates->clone)))
            index_change(candidates, change);
}

/* How much of what the branch would have to gain or lose this change brings or takes away. Where
 * the conflict is not one of lines, each change to the file may help. */
static uint64_t score_touch(Clone *clone, Touch *touch, const Conflict *conflict,
                            const GArray *needed)
{
    uint64_t score = 0;

    if (conflict->kind != CONFLICT_CONTENT)
        return !touch->file->old.mode || !touch->file->new.mode;
    if (!needed->len)
        return 1;
    if (!touch->lines)
        touch->lines = lines_changed(clone, touch->file);
    for (guint i = 0; i < needed->len; i++) {
        const Line *line = lines_at(needed, i);
        const int count = lines_count(touch->lines, line->hash);

        if (count && (count > 0) == (line->count > 0))
            score += line->width;
    }
    return score;
}

static int likeliest_first(const void *a, const void *b)
{
    const Alternative *left = a, *right = b;

    if (left->score != right->score)
        return left->score < right->score ? 1 : -1;
    return (left->change->position < right->change->position) -
           (left->change->position > right->change->position);
}

/* Of Alternative: the changes outside `set` that might end this conflict of `blocked`. With no
 * set, also those that have conflicted themselves. */
static GArray *list_alternatives(Candidates *candidates, GPtrArray *set,
                                 const LandedChange *blocked, const Conflict *conflict)
{
    const GArray *needed = merge_file_explain(candidates->clone, &conflict->versions);
    GArray *alternatives = g_array_new(FALSE, FALSE, sizeof(Alternative));
    const char *const paths[] = {conflict->their_path, conflict->path};
    const size_t n_paths = g_str_equal(paths[0], paths[1]) ? 1 : 2;

    for (size_t i = 0; i < n_paths; i++) {
        FOR_EACH (Touch, touch, g_hash_table_lookup(candidates->touches, paths[i])) {
            const LandedChange *change = touch->change;

            if (change->position >= blocked->position ||
                !g_str_equal(change->origin, blocked->origin) || array_has(set, change) ||
                !is_available(candidates, change, !set))
                continue;

            const Alternative alternative = {
                change, score_touch(candidates->clone, touch, conflict, needed)};
            if (alternative.score)
                g_array_append_val(alternatives, alternative);
        }
    }
    g_array_sort(alternatives, likeliest_first);
    return alternatives;
}

static int earliest_first(const void *a, const void *b)
{
    const LandedChange *left = *(const LandedChange *const *)a;
    const LandedChange *right = *(const LandedChange *const *)b;

    return (left->position > right->position) - (left->position < right->position);
}

static void queue_larger_set(Search *search, GPtrArray *set, const LandedChange *added)
{
    g_autoptr(GPtrArray) larger = g_ptr_array_copy(set, NULL, NULL);
    GString *key = g_string_new(NULL);

    array_add(&larger, added);
    g_ptr_array_sort(larger, earliest_first);
    FOR_EACH (const LandedChange, change, larger)
        g_string_append_printf(key, "%" G_GINT64_FORMAT " ", change->id);
    if (g_hash_table_add(search->seen, g_string_free(key, FALSE)))
        g_queue_push_tail(&search->sets, g_steal_pointer(&larger));
}

static void queue_larger_sets(Search *search, GPtrArray *set, const LandedChange *blocked,
                              const Pick *pick)
{
    g_autoptr(GArray) fewest = NULL;

    FOR_EACH (const Conflict, conflict, pick->conflicts) {
        GArray *alternatives = list_alternatives(search->candidates, set, blocked, conflict);
        GArray *loser = alternatives;

        if (!fewest || alternatives->len < fewest->len) {
            loser = fewest;
            fewest = alternatives;
        }
        g_clear_pointer(&loser, g_array_unref);
        if (fewest->len <= 1)
            break;
    }
    for (guint i = 0; fewest && i < fewest->len; i++)
        if (i < MOST_ALTERNATIVES)
            queue_larger_set(search, set, g_array_index(fewest, Alternative, i).change);
        else
            search->gave_up = true;
}

static void note_files(Candidates *candidates, const LandedChange *change, const Pick *pick)
{
    g_autoptr(GPtrArray) files =
        pick_list_files(candidates->clone, change->pick, candidates->scope);

    FOR_EACH (const FileChange, file, files)
        g_hash_table_add(candidates->read, g_strdup(file->path));
    /* The branch may have them under other names. */
    FOR_EACH (const char, path, pick->changed)
        g_hash_table_add(candidates->read, g_strdup(path));
    FOR_EACH (const Conflict, conflict, pick->conflicts)
        g_hash_table_add(candidates->read, g_strdup(conflict->path));
}

/* Borrowed from the search. */
static const Pick *try_once(Search *search, const Tip *tip, const LandedChange *change)
{
    g_autofree char *key =
        g_strdup_printf("%s %" G_GINT64_FORMAT, git_oid_tostr_s(&tip->tree), change->id);
    Pick *pick = g_hash_table_lookup(search->picks, key);

    if (!pick) {
        pick = pick_try(search->candidates->clone, tip, change->pick);
        g_hash_table_insert(search->picks, g_steal_pointer(&key), pick);
        note_files(search->candidates, change, pick);
    }
    return pick;
}

/* Whether the set works. If it does not and `may_grow`, queues those that might. */
static bool try_set(Search *search, GPtrArray *set, bool may_grow)
{
    const Tip *tip = search->tip;

    for (guint i = 0; i <= set->len; i++) {
        const LandedChange *change = i < set->len ? set->pdata[i] : search->wanted;
        const Pick *pick = try_once(search, tip, change);

        if (pick->result == PICK_CONFLICT && may_grow)
            queue_larger_sets(search, set, change, pick);
        if (pick->result != PICK_CLEAN)
            return false;
        tip = &pick->tip;
    }
    return true;
}

GPtrArray *prerequisites_find(Candidates *candidates, const LandedChange *wanted, const Pick *pick,
                              unsigned most, bool *gave_up)
{
    g_autoptr(GHashTable) picks =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)pick_free);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) none = g_ptr_array_new();
    Search search = {candidates, &pick->tip, wanted, picks, seen, G_QUEUE_INIT, false};
    GPtrArray *found = NULL;

    g_hash_table_remove_all(candidates->read);
    note_files(candidates, wanted, pick);
    index_origin(candidates, wanted->origin);
    queue_larger_sets(&search, none, wanted, pick);
    while (!found && search.sets.length && g_hash_table_size(picks) < MOST_PICKS &&
           !clone_has_failed(candidates->clone)) {
        g_autoptr(GPtrArray) set = g_queue_pop_head(&search.sets);

        if (try_set(&search, set, set->len < most))
            found = g_steal_pointer(&set);
    }
    candidates->picks += g_hash_table_size(picks) + 1;
    *gave_up = !found && (search.gave_up || search.sets.length);
    g_queue_clear_full(&search.sets, (GDestroyNotify)g_ptr_array_unref);
    return found;
}

/* A digest, and then `paths`, a line each. */
static char *describe_basis(const Candidates *candidates, const Tip *tip,
                            const LandedChange *wanted, char **paths)
{
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA1);
    g_autofree char *lines = g_strjoinv("\n", paths);

    g_checksum_update(digest, (const guchar *)wanted->pick, -1);
    for (char **glob = candidates->scope; glob && *glob; glob++)
        g_checksum_update(digest, (const guchar *)*glob, (gssize)strlen(*glob) + 1);
    FOR_EACH (const LandedChange, change, candidates->changes)
        if (may_be_prerequisite(change) && change->position < wanted->position &&
            g_str_equal(change->origin, wanted->origin))
            g_checksum_update(digest, (const guchar *)&change->id, sizeof change->id);
    for (char **path = paths; *path; path++) {
        const Entry entry = tree_find_file(candidates->clone, &tip->tree, *path);

        g_checksum_update(digest, entry.id.id, sizeof entry.id.id);
    }
    return g_strconcat(g_checksum_get_string(digest), "\n", lines, NULL);
}

char *prerequisites_basis(const Candidates *candidates, const Tip *tip, const LandedChange *wanted)
{
    g_autofree char **paths = (char **)g_hash_table_get_keys_as_array(candidates->read, NULL);

    return describe_basis(candidates, tip, wanted, paths);
}

bool prerequisites_still_hold(const Candidates *candidates, const Tip *tip,
                              const LandedChange *wanted, const char *basis)
{
    g_auto(GStrv) lines = g_strsplit(basis ? basis : "", "\n", -1);
    g_autofree char *now = lines[0] ? describe_basis(candidates, tip, wanted, lines + 1) : NULL;

    return now && g_strcmp0(now, basis) == 0;
}

const LandedChange *prerequisites_guess(Candidates *candidates, const LandedChange *wanted,
                                        const Pick *pick)
{
    g_autoptr(GArray) alternatives =
        list_alternatives(candidates, NULL, wanted, array_at(pick->conflicts, 0));

    return alternatives->len ? g_array_index(alternatives, Alternative, 0).change : NULL;
}
