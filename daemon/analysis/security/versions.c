#include "analysis/security/versions.h"

#include "analysis/history/graph.h"
#include "analysis/history/series.h"
#include "analysis/thresholds.h"
#include "base/json_list.h"
#include "base/word_list.h"

/* One part of a fix on one branch. */
typedef struct {
    const Change *change;
    Presence presence;
    FixStatus status; /* FIX_UNRELEASED for all that is at the head */
    const char *note;
} Part;

/* A release's own PR is often tagged before its last commit, or before it is merged. */
static bool is_tagged_within(const Release *release, const Change *change)
{
    return array_has(change->commits, release->commit) ||
           (change->pull && g_str_equal(change->pull->head_sha, release->ref->sha));
}

static bool holds(const Release *release, const Change *change)
{
    change = change->carrier ? change->carrier : change;
    if (change->commit && change->commit->on_branches)
        return commit_descends_from(release->commit, change->commit);
    return release->commit->fact->committed_at >= change->merged_at;
}

static bool holds_backport(const Release *release, const Link *link)
{
    const Change *backport = link->backport->change;
    const BranchCommit *last = link->backport->last;

    if (last && commit_descends_from(release->commit, last->commit))
        return true;
    if (!is_tagged_within(release, backport))
        return false;
    FOR_EACH (const GraphCommit, commit, backport->commits) {
        const bool brings_it = g_str_equal(commit->fact->title_key, link->source->title_key) ||
                               (link->claiming_commits &&
                                g_ptr_array_find_with_equal_func(
                                    link->claiming_commits, commit->fact->sha, g_str_equal, NULL));

        if (brings_it && !commit_is_merge(commit) &&
            array_has(backport->commits, release->commit) &&
            !commit_descends_from(release->commit, commit))
            return false;
    }
    return true;
}

static bool holds_own_commit(const FixInputs *in, const Release *release, const Change *change)
{
    const SourceFate *fate = source_fate(in->reverts, change);

    if (fate->restored_by && holds(release, fate->restored_by))
        return true;
    FOR_EACH (const Reversal, reversal,
              fate->reverted_by || fate->restored_by ? fate->reversals : NULL)
        if (holds(release, reversal->revert))
            return false;
    return holds(release, change) || is_tagged_within(release, change);
}

/* It had the whole of a backport that was reverted later. */
static bool holds_reverted(const FixInputs *in, const Release *release, const Presence *presence)
{
    FOR_EACH (const Link, link,
              links_on_branch(in->reverts->links, presence->source, presence->branch))
        if (link->status == LINK_REVERTED && link->match == MATCH_WHOLE && !link->said_partial &&
            holds_backport(release, link) && !holds(release, link->cause))
            return true;
    return false;
}

static bool is_vouched_for(const Presence *presence)
{
    return presence->link && presence->link->decision && presence->is_excused;
}

/* For a release whose commit was read. */
static bool release_has(const FixInputs *in, const Release *release, const Presence *presence)
{
    const Link *link = presence->link;
    const Tally *lines = &presence->lines;

    if (holds_reverted(in, release, presence))
        return true;
    if (!is_vouched_for(presence) &&
        ((presence->removed_by && holds(release, presence->removed_by)) ||
         array_length(lines->lacking) > lines->lost ||
         (link && link->said_partial && !lines->code)))
        return false;
    /* A backport to a line that had the commit already is what put it back, or made it whole. */
    if (presence->state == STATE_DONE && link)
        return holds_backport(release, link) && (!presence->merge || link->match == MATCH_WHOLE ||
                                                 holds_own_commit(in, release, presence->source));
    return branch_inherits(presence->branch, presence->source) &&
           holds_own_commit(in, release, presence->source);
}

/* The line's own fixes for one of the same advisories. */
static GPtrArray *list_own_versions(const FixInputs *in, const Change *change, const Branch *branch)
{
    const SecurityFix *fix = security_fix_of(in->fixes, change);
    GPtrArray *changes = NULL;

    FOR_EACH (const SecurityFix, own, fix ? in->fixes->all : NULL)
        if (own->change->branch == branch && word_lists_meet(own->ids, fix->ids))
            arena_append(in->arena, &changes, own->change);
    return changes;
}

/* On a line, what it has of its own for the advisory is a part of the fix too. */
static GPtrArray *add_own_parts(const FixInputs *in, const GPtrArray *changes, const Branch *branch)
{
    GPtrArray *all = NULL;

    FOR_EACH (const Change, change, changes)
        arena_append(in->arena, &all, change);
    FOR_EACH (const Change, own,
              branch->is_default ? NULL : list_own_versions(in, array_at(changes, 0), branch))
        if (!array_has(all, own) && security_fix_of(in->fixes, own) &&
            !backport_fate(in->reverts, change_at_home(own))->is_undone)
            arena_append(in->arena, &all, own);
    return all;
}

static Part judge(Part part, FixStatus status, const char *note)
{
    part.status = status;
    part.note = note;
    return part;
}

static Part judge_absent(const FixInputs *in, Part part, const Branch *branch)
{
    const Change *change = part.change;
    const GPtrArray *faults = fault_lacked_by(in, change, branch);
    const bool has_been_idle =
        branch->head && branch->head->fact->committed_at < change->merged_at + MATCH_EARLIEST;

    if (faults)
        return judge(part, FIX_NOT_AFFECTED,
                     arena_printf(in->arena, "it lacks %s, which brought the fault",
                                  change_name(in->arena, array_at(faults, 0))));
    if (list_own_versions(in, change, branch))
        return change_is_on_default(change)
                   ? judge(part, FIX_UNKNOWN, "it has another fix for this advisory")
                   : judge(part, FIX_NOT_AFFECTED, NULL);
    if (!has_been_idle && change->branch && !history_covers(in->history, change))
        return judge(part, FIX_UNKNOWN, "the history was not read that far back");
    if (!has_been_idle && !change->patch)
        return judge(part, FIX_UNKNOWN, "nothing there names it, and its patch was not compared");
    return judge(part, FIX_AFFECTED, NULL);
}

/* A real backport often does without a line or two, and only a person can tell whether it may. */
static Part judge_partial(const FixInputs *in, Part part)
{
    const guint lacking = array_length(part.presence.lines.lacking),
                code = part.presence.lines.code;

    if (!lacking)
        return judge(part, FIX_AFFECTED, "its backport says that it is a part");
    return judge(part, share_is_at_least(lacking, FIX_PERCENT, code) ? FIX_AFFECTED : FIX_UNKNOWN,
                 arena_printf(in->arena, "it lacks %u of %u lines of code", lacking, code));
}

static Part find_part(const FixInputs *in, const Change *change, const Branch *branch)
{
    const Part part = {change, presence_of(in->presences, change, branch), FIX_UNRELEASED, NULL};
    const Presence *presence = &part.presence;
    const bool is_at_home = change->branch == branch;

    if (is_at_home &&
        (branch->is_default ? source_fate(in->reverts, change)->reverted_by != NULL
                            : backport_fate(in->reverts, change_at_home(change))->is_undone))
        return judge(part, FIX_AFFECTED, "it was reverted");
    if (is_at_home)
        return part;
    if (presence->state == STATE_REVERTED)
        return judge(part, FIX_AFFECTED, "it was reverted");
    if (presence->state == STATE_MISSING)
        return judge_absent(in, part, branch);
    if (presence->is_partial && !is_vouched_for(presence) &&
        presence->fidelity != FIDELITY_IDENTICAL)
        return judge_partial(in, part);
    if (presence->state == STATE_LIKELY)
        return judge(part, FIX_UNKNOWN, "it may be there, but the evidence is thin");
    if (presence_is_rewritten(presence) && !(presence->link && presence->link->decision))
        return judge(part, FIX_UNKNOWN, "its backport has no line in common with it");
    if (presence->is_by_tree)
        return judge(part, FIX_UNKNOWN, "it is at the head, but what brought it is not known");
    return judge(part, FIX_UNRELEASED,
                 presence->link && !change->patch ? "by its trailer; the lines were not compared"
                                                  : NULL);
}

static const GraphCommit *find_completing_commit(const FixInputs *in, const Part *part)
{
    const Change *again = source_fate(in->reverts, part->change)->restored_by;
    const Change *change =
        again && branch_inherits(part->presence.branch, again) ? again : part->change;

    if (part->presence.state == STATE_DONE && part->presence.link)
        return part->presence.link->backport->last->commit;
    return change->carrier ? change->carrier->commit : change->commit;
}

/* With those whose commits were not read. */
static GPtrArray *list_releases(const FixInputs *in, const Branch *branch)
{
    GPtrArray *releases = NULL;

    FOR_EACH (const Release, release, in->history->releases)
        if (release->branch ? release->branch == branch : release_is_of_line(release, branch))
            arena_append(in->arena, &releases, release);
    return releases;
}

/* A release from before the fault came needs no fix. */
static bool may_have_fault(const FixInputs *in, const Release *release, const FixOnLine *line)
{
    FOR_EACH (const Change, fault, line->faults) {
        const Presence presence = presence_of(in->presences, fault, line->branch);
        const GPtrArray *links = links_on_branch(in->reverts->links, fault, line->branch);

        if (!history_covers(in->history, fault) || presence.is_by_tree ||
            (release->branch && branch_inherits(line->branch, fault) && holds(release, fault)))
            return true;
        FOR_EACH (const Link, link, release->branch ? links : NULL)
            if (link->backport->last && holds_backport(release, link))
                return true;
    }
    return !line->faults;
}

/* Where it is in doubt, that is from the backport on. */
static bool may_have_all(const FixInputs *in, const Release *release, const GPtrArray *parts)
{
    FOR_EACH (const Part, part, parts) {
        const Link *link = part->presence.link;

        if (part->status == FIX_UNKNOWN
                ? link && !holds_backport(release, link)
                : part->status != FIX_NOT_AFFECTED && !release_has(in, release, &part->presence))
            return false;
    }
    return true;
}

/* A tag that was not read is older than what was, or else like the one before it. */
static void place_in_releases(const FixInputs *in, FixOnLine *line, const GPtrArray *parts,
                              bool was_all_read)
{
    const Release *since = NULL;
    bool has_unread = false;

    FOR_EACH (const Release, release, list_releases(in, line->branch)) {
        const bool has_it = release->branch ? may_have_all(in, release, parts) : since != NULL;

        has_unread = (has_it && has_unread) || (!has_it && !release->branch);
        since = !has_it ? NULL : since ? since : release;
        if (!has_it && (release->branch || (was_all_read && line->row.status != FIX_UNKNOWN)) &&
            may_have_fault(in, release, line))
            arena_append(in->arena, &line->affected, release);
    }
    if (line->row.status != FIX_UNRELEASED)
        return;
    if (has_unread && !was_all_read) {
        line->row.status = FIX_UNKNOWN;
        line->row.note = "it is there, but the line's early releases were not read";
    } else if (since) {
        line->row.status = FIX_RELEASED;
        line->row.fixed_in = since->ref->name;
    }
}

static void list_affected(Arena *arena, FixOnLine *line)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    FOR_EACH (const Release, release, line->affected)
        g_ptr_array_add(names, release->ref->name);
    g_ptr_array_add(names, NULL);
    line->row.affected = arena_take_text(arena, json_list_of((char **)names->pdata));
}

static FixOnLine *find_on_line(const FixInputs *in, const GPtrArray *changes, const Branch *branch)
{
    FixOnLine *line = ARENA_NEW(in->arena, FixOnLine, .branch = branch,
                                .row = {.branch = branch->name, .status = FIX_NOT_AFFECTED});
    const GraphCommit *last = NULL;
    GPtrArray *parts = NULL;
    bool was_all_read = true, knows_faults = true;

    FOR_EACH (const Change, change, add_own_parts(in, changes, branch)) {
        const Part part = find_part(in, change, branch);
        const GraphCommit *commit =
            part.status == FIX_UNRELEASED ? find_completing_commit(in, &part) : NULL;
        const GPtrArray *faults = part.status == FIX_NOT_AFFECTED
                                      ? fault_lacked_by(in, change, branch)
                                      : fault_blamed_by(in, change);

        arena_append(in->arena, &parts, arena_copy(in->arena, &part, sizeof part));
        if (part.status > line->row.status ||
            (part.status == line->row.status && !line->row.note)) {
            line->row.status = part.status;
            line->row.note = part.note;
        }
        if (commit && (!last || commit_descends_from(commit, last)))
            last = commit;
        if (part.status >= line->row.status && (part.status != FIX_UNRELEASED || last == commit))
            line->last_part = change;
        FOR_EACH (const Change, fault, faults)
            arena_append(in->arena, &line->faults, fault);
        knows_faults &= faults != NULL;
        was_all_read &= history_covers(in->history, change);
    }
    if (!knows_faults)
        line->faults = NULL;
    if (line->row.status == FIX_UNRELEASED && last)
        line->row.sha = last->fact->sha;
    if (line->row.status != FIX_NOT_AFFECTED)
        place_in_releases(in, line, parts, was_all_read);
    list_affected(in->arena, line);
    return line;
}

GPtrArray *versions_find(const FixInputs *in, const GPtrArray *parts)
{
    GPtrArray *lines = NULL;

    FOR_EACH (const Branch, branch, in->history->branches)
        if (branch->head_sha)
            arena_append(in->arena, &lines, find_on_line(in, parts, branch));
    return lines;
}
