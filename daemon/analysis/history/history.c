#include "analysis/history/history.h"

#include "text/rules.h"
#include "text/subject.h"

void history_changes_at(History *history, Timestamp moment)
{
    if (!history->again_at || moment < history->again_at)
        history->again_at = moment;
}

const GraphCommit *history_commit(const History *history, const char *sha)
{
    return sha ? g_hash_table_lookup(history->by_sha, sha) : NULL;
}

const Change *history_pull(const History *history, int number)
{
    return g_hash_table_lookup(history->by_number, GINT_TO_POINTER(number));
}

const Change *history_change(const History *history, ChangeKey key)
{
    const GraphCommit *commit = key.pr ? NULL : history_commit(history, key.sha);

    return commit ? commit->change : history_pull(history, key.pr);
}

const Branch *history_branch(const History *history, const char *name)
{
    FOR_EACH (const Branch, branch, history->branches)
        if (g_str_equal(branch->name, name))
            return branch;
    return NULL;
}

static gboolean is_merged_by(const void *change, const void *moment)
{
    return (*(const Change *const *)change)->merged_at <= *(const Timestamp *)moment;
}

guint changes_count_merged_by(const GPtrArray *changes, Timestamp moment)
{
    return changes ? array_partition(changes->pdata, changes->len, sizeof(void *), &moment,
                                     is_merged_by)
                   : 0;
}

bool history_covers(const History *history, const Change *change)
{
    return change->branch && !change->is_merge &&
           change->merged_at >= MAX(history->snapshot->read_since, history->policy->since);
}

const GPtrArray *history_closers(const History *history, int issue)
{
    return pair_map_get(history->closers, GINT_TO_POINTER(issue), NULL);
}

Refusal history_refusal(const History *history, const Change *change, const Branch *branch)
{
    return GPOINTER_TO_INT(pair_map_get(history->refusals, change, branch));
}

bool commit_is_merge(const GraphCommit *commit)
{
    return commit->n_parents > 1;
}

bool branch_is_newer_line(const Branch *branch, const Branch *older)
{
    return branch->version.n_parts && older->version.n_parts &&
           g_str_equal(branch->version.family, older->version.family) &&
           version_compare(&branch->version, &older->version) > 0;
}

ChangeKey change_key(const Change *change)
{
    return change->pull ? (ChangeKey){.pr = change->pull->number}
                        : (ChangeKey){.sha = change->commit->fact->sha};
}

bool change_is_on_default(const Change *change)
{
    return change->branch && change->branch->is_default;
}

bool change_is_for_default(const History *history, const Change *change)
{
    if (change->branch)
        return change->branch->is_default;
    return change->pull && g_str_equal(change->pull->base, history->default_branch->name);
}

bool change_is_by_a_bot(const Change *change)
{
    return change->author && g_str_has_suffix(change->author, "[bot]");
}

/* "Bump the images to v1.4.2" on 1.4.x follows the project's own version, and no dependency's. */
static bool bumps_own_version(const Change *change)
{
    if (!change->branch || !change->branch->version.n_parts)
        return false;

    const Version version = subject_bumped_version(change->title_key);
    return version.n_parts && version_is_on_line(&version, &change->branch->version);
}

/* A change to VERSION and CHANGELOG.md is a chore whatever its title. "Release 1.4.2" may also
 * touch a line or two of setup.py and the docs; with a fix folded in, it is none. */
bool change_is_chore(const Change *change)
{
    const Patch *patch = change->patch;
    bool needs_title = !patch;

    for (guint i = 0; patch && i < patch->n_files; i++) {
        const PatchFile *file = &patch->files[i];

        if (path_kind_is_code(file->kind) && file->kind != PATH_MANIFEST &&
            file->n_lines > VERSION_BUMP_LINES)
            return false;
        needs_title |= file->kind != PATH_NOTES && file->kind != PATH_VERSION;
    }
    return !needs_title || subject_is_release_chore(change->title_key) || bumps_own_version(change);
}

/* "Update the parser for TLS 1.3" is none: it has more code than a pin takes, and moves no pin. */
bool change_is_update(const Change *change)
{
    const Patch *patch = change->patch;
    bool has_own_code = !patch || patch->is_cut_off, moves_a_pin = !patch;

    for (guint i = 0; patch && i < patch->n_files; i++) {
        const PatchFile *file = &patch->files[i];
        const bool is_pin =
            file->kind == PATH_MANIFEST || path_is_vendored(file->print->path) ||
            (path_is_recipe(file->print->path) && file->n_lines <= VERSION_BUMP_LINES);

        moves_a_pin |= is_pin;
        has_own_code |= file->kind == PATH_CODE && !is_pin;
    }
    return (moves_a_pin && !has_own_code) || (subject_updates_something(change->title_key) &&
                                              (moves_a_pin || change_is_small_as_a_bump(change)));
}

static bool touches(const Patch *patch, const Branch *branch, PathKind last_kind)
{
    for (guint i = 0; patch && i < patch->n_files; i++)
        if (patch->files[i].kind <= last_kind &&
            rule_covers_path(branch->rule, patch->files[i].print->path))
            return true;
    return !patch || patch->is_cut_off || !patch->n_files;
}

bool change_has_code_for(const Change *change, const Branch *branch)
{
    return touches(change->patch, branch, PATH_MANIFEST);
}

bool change_is_in_scope(const Change *change, const Branch *branch)
{
    return touches(change->patch, branch, PATH_NOTES);
}

bool change_is_small_as_a_bump(const Change *change)
{
    const Patch *patch = change->patch;

    for (guint i = 0; patch && i < patch->n_files; i++)
        if (patch->files[i].kind == PATH_CODE && patch->files[i].n_lines > VERSION_BUMP_LINES)
            return false;
    return patch && !patch->is_cut_off;
}

const BranchChange *change_on(const Change *change, const Branch *branch)
{
    const BranchChange *placed = change->on_branches;

    while (placed && placed->branch != branch)
        placed = placed->next;
    return placed;
}

const BranchChange *change_at_home(const Change *change)
{
    const BranchChange *placed = change->branch ? change_on(change, change->branch) : NULL;

    return placed ? placed : change->on_branches;
}

const char *change_name(Arena *arena, const Change *change)
{
    return change->pull ? arena_printf(arena, "#%d", change->pull->number)
                        : arena_printf(arena, "commit %.10s", change->commit->fact->sha);
}

int branch_change_compare(const BranchChange *left, const BranchChange *right)
{
    if (left->last && right->last)
        return left->last->position - right->last->position;
    if (left->last || right->last)
        return left->last ? -1 : 1;
    return left->change->pull->number - right->change->pull->number;
}

bool branch_change_precedes(const BranchChange *earlier, const BranchChange *later)
{
    return earlier->last && later->last && earlier->last->position < later->last->position;
}

bool named_is_one_commit(const Named *named)
{
    const Change *change = named->change;
    guint count = 0;

    if (!named->sha || !change)
        return false;
    if (!named->commit)
        return change->pull && g_strcmp0(named->sha, change->pull->merge_sha) != 0;
    FOR_EACH (const GraphCommit, commit, change->commits)
        count += !commit_is_merge(commit);
    return !commit_is_merge(named->commit) && count > 1;
}

/* On a release branch, a commit that still bears another PR's number was copied from that PR. */
bool named_is_claim(const Named *named)
{
    const Reference *reference = named->reference;

    return reference->kind == REFERENCE_BACKPORT || reference->form == FORM_SUFFIX ||
           reference->form == FORM_LANDING;
}

bool named_is_closed_issue(const Named *named)
{
    return named->reference->kind == REFERENCE_FIXES && named->reference->number && !named->change;
}
