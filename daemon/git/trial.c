#include "git/trial.h"

#include "base/array.h"
#include "git/lines.h"
#include "patch/paths.h"

/* Fewer added lines than this could stand in a conflicting file by chance. */
enum {
    FEWEST_TELLING_LINES = 3
};

/* The fix is there, but its neighbours differ, so git sees a conflict. Then the branch has each
 * line that the change adds at least as often as the change left it, and each that it removes at
 * most as often. */
static bool has_lines_despite(Clone *clone, const Conflict *conflict)
{
    const FileVersions *versions = &conflict->versions;
    g_autoptr(GArray) base = lines_of_file(clone, &versions->base);
    g_autoptr(GArray) ours = lines_of_file(clone, &versions->ours);
    g_autoptr(GArray) theirs = lines_of_file(clone, &versions->theirs);
    g_autoptr(GArray) changed = lines_difference(base, theirs);
    unsigned added = 0;

    for (guint i = 0; i < changed->len; i++) {
        const Line *line = lines_at(changed, i);
        const int surplus = lines_count(ours, line->hash) - lines_count(theirs, line->hash);

        if (line->has_word && (line->count > 0 ? surplus < 0 : surplus > 0))
            return false;
        added += line->has_word && line->count > 0;
    }
    return conflict->kind == CONFLICT_CONTENT && added >= FEWEST_TELLING_LINES;
}

static bool leaves_code_alone(Clone *clone, const Pick *pick)
{
    if (pick->result == PICK_EMPTY)
        return true;
    FOR_EACH (const char, path, pick->changed)
        if (path_is_code(path))
            return false;
    FOR_EACH (const Conflict, conflict, pick->conflicts)
        if (path_is_code(conflict->path) && !has_lines_despite(clone, conflict))
            return false;
    return true;
}

/* A change that has no code must be there whole. */
static bool is_at(Clone *clone, const git_oid *commit, GStrv scope, const char *arguments,
                  bool has_code)
{
    const Tip tip = tip_at(clone, commit, scope);
    g_autoptr(Pick) pick = pick_try_whole(clone, &tip, arguments);

    return has_code ? leaves_code_alone(clone, pick) : pick->result == PICK_EMPTY;
}

/* #10 adds a line to main after the cut, and #11 takes it out again. A pick of #11 is empty, but
 * the branch has done nothing to deserve `done`: it would have been as empty at the cut. */
bool trial_finds_code(Clone *clone, const Pick *pick, const char *arguments)
{
    if (!leaves_code_alone(clone, pick))
        return false;

    GStrv scope = pick->tip.scope;
    g_autoptr(GPtrArray) files = pick_list_files(clone, arguments, scope);
    g_auto(GStrv) commits = pick_list_commits(arguments);
    const git_oid *head = &pick->tip.head, first = oid_parse(commits[0]);
    bool has_code = false;

    FOR_EACH (const FileChange, file, files)
        has_code |= path_is_code(file->path);
    if (!files->len || !is_at(clone, head, scope, arguments, has_code))
        return false;

    const git_oid cut = clone_merge_base(clone, head, &first);
    return !git_oid_is_zero(&cut) && !is_at(clone, &cut, scope, arguments, has_code) &&
           !clone_has_failed(clone);
}

TrialAnswer trial_pick(Clone *clone, const char *head, GStrv scope, const char *arguments)
{
    const git_oid head_id = oid_parse(head);
    const Tip tip = tip_at(clone, &head_id, scope);
    g_autoptr(Pick) pick = pick_try(clone, &tip, arguments);

    if (trial_finds_code(clone, pick, arguments))
        return TRIAL_PRESENT;
    if (pick->result == PICK_CONFLICT)
        return TRIAL_CONFLICT;
    return leaves_code_alone(clone, pick) ? TRIAL_EMPTY : TRIAL_CLEAN;
}
