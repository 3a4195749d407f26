#include "analysis/verdict/parts.h"

#include "analysis/history/facts.h"
#include "analysis/history/graph.h"

/* Whether the row should describe `link` rather than the earlier one. */
static bool supersedes(const Link *link, const Link *earlier, guint new_lines)
{
    if (!earlier || link->evidence == EVIDENCE_MANUAL)
        return true;
    if (earlier->evidence == EVIDENCE_MANUAL)
        return false;
    if (!link->claim != !earlier->claim && !new_lines)
        return link->claim != NULL;
    return new_lines > 0 || link->picked || (earlier->said_partial && link->claim);
}

static bool counts_as_code(PathKind kind)
{
    return kind == PATH_CODE || kind == PATH_MANIFEST;
}

/* #9 added cache.c after the cut, and never came. #10 changes it too. */
static bool branch_never_had(const History *history, const Links *links, const Link *link,
                             const char *path)
{
    const Change *adder = history_file_added_by(history, path);
    const Branch *branch = link->backport->branch;

    return adder && adder != link->source && !branch_inherits(history, branch, adder) &&
           !links_first(links, adder, branch, LINK_LANDED);
}

/* The backports' code that no source explains: it may stand for what did not come as it was. */
static guint count_adapted_lines(const Links *links, const GPtrArray *backports)
{
    guint count = 0;

    FOR_EACH (const Link, link, backports) {
        const Patch *brought = link->backport->change->patch;
        if (!brought)
            continue;

        g_autoptr(Coverage) explained = backport_explained_lines(links, link->backport);
        coverage_add(explained, link->source->patch, DIRECTION_SAME);
        for (guint i = 0; i < brought->n_files; i++) {
            const FileOverlap file = coverage_of_file(explained, i);

            count += counts_as_code(brought->files[i].kind) ? file.lines - file.shared : 0;
        }
    }
    return count;
}

static void weigh_what_stayed(Arena *arena, const History *history, const Links *links,
                              const GPtrArray *backports, const Coverage *coverage, Parts *parts)
{
    const Patch *patch = parts->link->source->patch;
    const Overlap overlap = coverage_overlap(coverage);
    guint code = 0, lacking = 0;
    bool has_program_code = false;

    for (guint i = 0; i < patch->n_files; i++) {
        const FileOverlap file = coverage_of_file(coverage, i);
        const char *path = patch->files[i].print->path;
        if (!counts_as_code(patch->files[i].kind) ||
            (!file.partner && branch_never_had(history, links, parts->link, path)))
            continue;

        has_program_code |= patch->files[i].kind == PATH_CODE;
        code += file.lines;
        lacking += patch->files[i].print->visible || !file.partner ? file.lines - file.shared : 0;
        /* A rewritten backport shares no file, and says nothing about what it left out. */
        if (!file.partner && overlap.files_touched)
            arena_append(arena, &parts->left_out, path);
    }
    parts->some_came |= overlap.shared > 0;
    parts->lacks_code = lacking > 0;
    if (!lacking)
        return;

    const guint stayed =
        parts->some_came ? lacking - MIN(lacking, count_adapted_lines(links, backports)) : 0;
    const bool rests_on_few_lines = parts->link->evidence >= EVIDENCE_TITLE && overlap.shared > 0 &&
                                    !share_is_at_least(code - lacking, WHOLE_PERCENT, code);
    /* A change to the build and its CI is mostly there if its CI is. */
    parts->most_stayed = (stayed >= TINY_LINES || stayed == code) &&
                         stayed * 2 > (has_program_code ? code : overlap.code_lines);
    parts->partial |= parts->left_out || rests_on_few_lines ||
                      (stayed >= TINY_LINES && share_is_at_least(stayed, STAYED_PERCENT, code));
}

Parts parts_add_up(Arena *arena, const History *history, const Links *links,
                   const GPtrArray *backports)
{
    const Patch *patch = ((const Link *)array_at(backports, 0))->source->patch;
    g_autoptr(Coverage) coverage = patch ? coverage_new(patch) : NULL;
    Parts parts = {.link = array_at(backports, 0)};

    FOR_EACH (const Link, link, backports) {
        const guint new_lines =
            coverage ? coverage_add(coverage, link->backport->change->patch, DIRECTION_SAME) : 0;

        if (supersedes(link, parts.link, new_lines))
            parts.link = link;
        parts.is_vouched_for |= link->evidence == EVIDENCE_MANUAL || link->said_partial;
        parts.some_came |= link->picked && link->backport->change->patch;
    }
    parts.partial = parts.link->said_partial;
    if (coverage)
        weigh_what_stayed(arena, history, links, backports, coverage, &parts);
    return parts;
}

/* The graph has them, unless they were squashed. */
const GPtrArray *parts_commits_of(Arena *arena, const History *history, const Change *source)
{
    const LookupFact *listed = history_pull_answer(history, source, NEED_PULL_COMMITS);
    const bool is_in_graph = array_length(source->commits) > 1 || !source->pull;
    GPtrArray *commits = arena_own(arena, g_ptr_array_new(), (GDestroyNotify)g_ptr_array_unref);

    if (is_in_graph) {
        FOR_EACH (const GraphCommit, commit, source->commits)
            if (!commit_is_merge(commit))
                g_ptr_array_add(commits, ARENA_NEW(arena, PullCommitFact, commit->fact->sha,
                                                   commit->fact->subject, false));
        return commits;
    }
    if (!listed)
        return NULL;
    FOR_EACH (const PullCommitFact, commit, listed->commits)
        if (!commit->is_merge)
            g_ptr_array_add(commits, (void *)commit);
    return commits;
}

bool parts_was_picked(const GPtrArray *backports, const char *sha)
{
    FOR_EACH (const Link, link, backports)
        FOR_EACH (const char, picked, link->picked)
            if (g_str_has_prefix(sha, picked))
                return true;
    return false;
}

typedef enum {
    COMMIT_CAME,
    COMMIT_STAYED,
    COMMIT_UNCLEAR, /* no code of it survived in the PR, or it was adapted */
} CommitFate;

static CommitFate fate_by_lines(const GPtrArray *backports, const Patch *patch, const Patch *whole)
{
    g_autoptr(Coverage) coverage = coverage_new(patch);
    guint code = 0, shared_code = 0;

    coverage_restrict(coverage, whole);
    FOR_EACH (const Link, link, backports)
        coverage_add(coverage, link->backport->change->patch, DIRECTION_SAME);
    for (guint i = 0; i < patch->n_files; i++)
        if (counts_as_code(patch->files[i].kind)) {
            code += coverage_of_file(coverage, i).lines;
            shared_code += coverage_of_file(coverage, i).shared;
        }

    /* A line or two in a file that was changed anyway were more probably adapted. */
    const Overlap overlap = coverage_overlap(coverage);
    if ((code >= TINY_LINES || !overlap.comparable) &&
        !share_is_at_least(shared_code, FIX_PERCENT, code))
        return COMMIT_STAYED;
    return overlap.shared > 0 && overlap.shared * 2 >= overlap.source_lines ? COMMIT_CAME
                                                                            : COMMIT_UNCLEAR;
}

/* #10 frees a key, a value and a table, a commit each. The bot picks only the last. Unless some
 * commit came as it was, the backport was rewritten and is believed. */
GPtrArray *parts_commits_left_behind(Arena *arena, const History *history,
                                     const GPtrArray *backports)
{
    const Change *source = ((const Link *)array_at(backports, 0))->source;
    const GPtrArray *commits = parts_commits_of(arena, history, source);
    g_autoptr(Coverage) coverage = coverage_new(source->patch);
    GPtrArray *stayed = NULL;
    bool any_came = false;

    if (array_length(commits) < 2)
        return NULL;
    FOR_EACH (const Link, link, backports)
        coverage_add(coverage, link->backport->change->patch, DIRECTION_SAME);

    const Overlap overlap = coverage_overlap(coverage);
    FOR_EACH (const PullCommitFact, commit, commits) {
        const Patch *patch = history_commit_patch(history, commit->sha);
        CommitFate fate = COMMIT_UNCLEAR;

        if (parts_was_picked(backports, commit->sha))
            fate = COMMIT_CAME;
        else if (commits->len > MAX_COMMITS_COMPARED && match_grade(&overlap, 0) < MATCH_WHOLE)
            fate = COMMIT_STAYED;
        else if (commits->len <= MAX_COMMITS_COMPARED && patch)
            fate = fate_by_lines(backports, patch, source->patch);
        any_came |= fate == COMMIT_CAME;
        if (fate == COMMIT_STAYED)
            arena_append(arena, &stayed, commit);
    }
    return any_came ? stayed : NULL;
}
