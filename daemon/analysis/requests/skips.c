#include "analysis/requests/skips.h"

#include "text/rules.h"
#include "text/subject.h"

typedef struct {
    Version version;
    const Change *backport;
} Update;

static bool is_by_skipped_author(const BranchRule *rule, const Change *change)
{
    for (char **login = rule->skip_authors; login && *login && change->author; login++)
        if (g_ascii_strcasecmp(*login, change->author) == 0)
            return true;
    return false;
}

static bool touches_only_skipped_paths(const BranchRule *rule, const Patch *patch)
{
    if (!rule->skip_paths || !patch || patch->is_cut_off || !patch->n_files)
        return false;
    for (guint i = 0; i < patch->n_files; i++) {
        const Fingerprint *file = patch->files[i].print;

        if (!globs_match(rule->skip_paths, file->path) ||
            (file->previous_path && !globs_match(rule->skip_paths, file->previous_path)))
            return false;
    }
    return true;
}

static void note_update(const Collector *collector, GHashTable *updates, const BranchChange *placed)
{
    Update update = {.backport = placed->change};
    const char *name = arena_take_text(
        collector->arena, subject_updated_dependency(placed->change->title_key, &update.version));

    if (name)
        g_hash_table_insert(updates, (void *)name,
                            arena_copy(collector->arena, &update, sizeof update));
}

/* From a dependency's name to the branch's last Update of it. The caller owns the table. */
static GHashTable *find_updates(const Collector *collector, const Branch *branch)
{
    GHashTable *updates = g_hash_table_new(g_str_hash, g_str_equal);

    FOR_EACH (const BranchChange, placed, branch->changes)
        if (placed->last && !backport_fate(collector->reverts, placed)->is_undone)
            note_update(collector, updates, placed);
    return updates;
}

/* #10 bumps leftpad to 2.1.0, and in the same file the branch went straight to 2.2.0. */
static const Change *find_later_update(GHashTable *updates, const Change *change)
{
    Version version;
    g_autofree char *name =
        g_hash_table_size(updates) ? subject_updated_dependency(change->title_key, &version) : NULL;
    const Update *update = name ? g_hash_table_lookup(updates, name) : NULL;

    if (!update || version_compare(&update->version, &version) < 0 || !update->backport->patch ||
        !change_is_small_as_a_bump(change))
        return NULL;
    for (guint i = 0; i < change->patch->n_files; i++)
        if (patch_find_path(update->backport->patch, change->patch->files[i].print->path))
            return update->backport;
    return NULL;
}

/* Whether `later` takes out each line of the program that `patch` adds, and there is one. */
static bool replaces_each_line(const Patch *later, const Patch *patch)
{
    guint count = 0;

    for (const PatchFile *file = patch->files; file < patch->files + patch->n_files; file++) {
        const PatchFile *same = patch_find_path(later, file->print->path);
        const guint before = count;

        if (!path_kind_is_program(file->kind) || file->is_by_a_tool)
            continue;
        for (guint i = 0; same && i < file->n_lines; i++) {
            if (!(file->lines[i] & LINE_ADDED))
                continue;
            if (!patch_file_has(same, patch_file_line(file, i, DIRECTION_INVERSE)))
                return false;
            count++;
        }
        if (count == before)
            return false;
    }
    return count > 0;
}

/* #10 sets the toolchain to 1.22.3, and #12 that very line to 1.22.4. The branch took #12 alone. */
static const Change *find_later_edit(const Collector *collector, const Requested *entry)
{
    const Change *change = entry->change;

    if (entry->request.by < WANTED_BY_GAP || entry->request.by > WANTED_BY_FOLLOWUP ||
        !change_is_small_as_a_bump(change))
        return NULL;
    FOR_EACH (const BranchChange, placed, entry->branch->changes)
        FOR_EACH (const Link, link, links_of_backport(collector->reverts->links, placed))
            if (link->status == LINK_LANDED && link->source->patch &&
                link->source->merged_at > change->merged_at &&
                replaces_each_line(link->source->patch, change->patch))
                return placed->change;
    return NULL;
}

/* A revert that does more would not be called so. */
static bool is_needless_revert(const Collector *collector, const Requested *entry)
{
    if (entry->request.by != WANTED_BY_EVERYTHING ||
        !reverts_only_absent(collector, entry->branch, entry->change))
        return false;

    g_autofree char *reverted = subject_reverted_key(entry->change->title_key);
    return reverted != NULL;
}

static const char *find_reason_to_skip(const Collector *collector, const Requested *entry,
                                       GHashTable *updates)
{
    const Change *change = entry->change, *later = find_later_update(updates, change);

    if (is_by_skipped_author(entry->branch->rule, change))
        return arena_printf(collector->arena, "skip_authors (%s)", change->author);
    if (touches_only_skipped_paths(entry->branch->rule, change->patch))
        return "skip_paths";
    if (!change_is_in_scope(change, entry->branch))
        return "scope";
    if (is_needless_revert(collector, entry))
        return "backportd, as it reverts what the branch does not have";
    later = later ? later : find_later_edit(collector, entry);
    return later ? arena_printf(collector->arena, "%s, which brought that version or a later one",
                                change_name(collector->arena, later))
                 : NULL;
}

void collect_skips(const Collector *collector)
{
    g_autoptr(GPtrArray) updates =
        g_ptr_array_new_with_free_func((GDestroyNotify)g_hash_table_unref);

    FOR_EACH (const Branch, branch, collector->history->branches)
        g_ptr_array_add(updates, branch->is_default ? g_hash_table_new(g_str_hash, g_str_equal)
                                                    : find_updates(collector, branch));
    FOR_EACH (Requested, entry, collector->requests->all)
        if (entry->request.by == WANTED_BY_MANUAL)
            entry->skipped_by = NULL;
        else if (entry->request.by != WANTED_BY_COUNT && !entry->skipped_by)
            entry->skipped_by = find_reason_to_skip(collector, entry,
                                                    array_at(updates, (guint)entry->branch->rank));
}
