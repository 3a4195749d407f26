#include "analysis/security/fault.h"

GPtrArray *fault_blamed_by(const FixInputs *in, const Change *fix)
{
    GPtrArray *blamed = NULL;

    FOR_EACH (const Named, named, fix->names) {
        const ReferenceKind kind = named->reference->kind;

        if ((kind != REFERENCE_FIXES && kind != REFERENCE_REVERT) || named->change == fix ||
            named_is_closed_issue(named))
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
        if (!adder)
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
    return lacks_all(in, faults, branch) ? faults : NULL;
}
