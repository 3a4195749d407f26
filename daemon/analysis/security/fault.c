#include "analysis/security/fault.h"

#include <string.h>

GPtrArray *fault_blamed_by(const FixInputs *in, const Change *fix)
{
    GPtrArray *blamed = NULL;

    FOR_EACH (const Named, named, fix->names) {
        const ReferenceKind kind = named->reference->kind;

        if ((kind != REFERENCE_FIXES && kind != REFERENCE_REVERT) || named->change == fix ||
            named_is_closed_issue(named))
            continue;
        /* "Also fixes a regression from #9" is about another fault. */
        if (kind == REFERENCE_FIXES && named->reference->excerpt &&
            strcasestr(named->reference->excerpt, "also "))
            continue;
        if (!named->change)
            return NULL;
        if (!named->change->branch || named->change->merged_at > fix->merged_at)
            continue;
        FOR_EACH (const Change, source, change_stands_for(in->arena, in->reverts, named->change)) {
            /* It mends an earlier fix that fell short, and who lacks that is no better off. */
            if (source->is_merge || security_fix_of(in->fixes, source))
                return NULL;
            if (!array_has(blamed, source))
                arena_append(in->arena, &blamed, source);
        }
    }
    return blamed;
}

static bool lacks_all(const FixInputs *in, const GPtrArray *changes, const Branch *branch)
{
    FOR_EACH (const Change, change, changes)
        if (change->branch == branch || !change->patch || !history_covers(in->history, change) ||
            presence_of(in->presences, change, branch).state != STATE_MISSING)
            return false;
    return changes != NULL;
}

/* A file that is rewritten as it moves shows as one deleted and one added. */
static bool may_have_moved_code(const Change *adder)
{
    for (guint i = 0; adder->patch && i < adder->patch->n_files; i++)
        if (adder->patch->files[i].kind == PATH_CODE && adder->patch->files[i].print->is_deleted)
            return true;
    return false;
}

/* The fault may have come in other words: the line wrote what the fix takes out. */
static bool wrote_what_it_removes(const Change *fix, const Branch *branch)
{
    FOR_EACH (const BranchChange, placed, fix->patch ? branch->changes : NULL)
        for (guint i = 0; placed->last && placed->change->patch && i < fix->patch->n_files; i++) {
            const PatchFile *file = &fix->patch->files[i];
            const PatchFile *own = patch_find_path(placed->change->patch, file->print->path);

            for (guint j = 0; own && file->kind == PATH_CODE && j < file->n_lines; j++)
                if (!(file->lines[j] & LINE_ADDED) &&
                    patch_file_has(own, file->lines[j] | LINE_ADDED))
                    return true;
        }
    return false;
}

static GPtrArray *find_lacked_adders(const FixInputs *in, const Change *fix, const Branch *branch)
{
    const Patch *patch = fix->patch;
    GPtrArray *adders = NULL;

    for (guint i = 0; patch && !patch->is_cut_off && i < patch->n_files; i++) {
        const Fingerprint *file = patch->files[i].print;
        if (!path_kind_is_program(patch->files[i].kind) || file->is_new)
            continue;

        const Change *adder = branch_lacks_file(
            in->presences, branch, fix, file->previous_path ? file->previous_path : file->path);
        if (!adder || may_have_moved_code(adder))
            return NULL;
        if (!array_has(adders, adder))
            arena_append(in->arena, &adders, adder);
    }
    return adders;
}

GPtrArray *fault_lacked_by(const FixInputs *in, const Change *fix, const Branch *branch)
{
    GPtrArray *faults = fault_blamed_by(in, fix);

    if (!lacks_all(in, faults, branch))
        faults = find_lacked_adders(in, fix, branch);
    return lacks_all(in, faults, branch) && !wrote_what_it_removes(fix, branch) ? faults : NULL;
}
