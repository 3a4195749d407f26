#include "analysis/reasons.h"

#include "analysis/changes.h"
#include "analysis/verdicts.h"
#include "base/text.h"
#include "text/rules.h"

enum {
    MAX_ITEMS_LISTED = 3,
    MAX_SUBJECT_LENGTH = 60,
};

static void add_clause(GString *text, const char *format, ...) G_GNUC_PRINTF(2, 3);

static void add_clause(GString *text, const char *format, ...)
{
    va_list arguments;

    if (text->len)
        g_string_append(text, "; ");
    va_start(arguments, format);
    g_string_append_vprintf(text, format, arguments);
    va_end(arguments);
}

static void add_list(GString *text, const GPtrArray *items)
{
    for (guint i = 0; i < array_length(items); i++) {
        const char *item = array_at(items, i);

        if (i < MAX_ITEMS_LISTED)
            g_string_append_printf(text, "%s%s", i ? ", " : "", item);
    }
    if (items->len > MAX_ITEMS_LISTED)
        g_string_append_printf(text, " and %u more", items->len - MAX_ITEMS_LISTED);
}

static const char *finish(Inquiry *inquiry, GString *text)
{
    return inquiry_adopt(inquiry, g_string_free(text, text->len == 0));
}

static void add_decision(GString *text, const char *verb, const DecisionFact *decision)
{
    add_clause(text, "%s by %s", verb, decision->decided_by);
    if (decision->reason)
        g_string_append_printf(text, ": %s", decision->reason);
}

static void add_claim(Inquiry *inquiry, GString *text, const Link *link)
{
    static const char *const SITES[] = {[SITE_TITLE] = "title",
                                        [SITE_BODY] = "description",
                                        [SITE_HEAD] = "head branch",
                                        [SITE_COMMIT] = "message"};
    const Reference *claim = link->claim;

    if (link->claim_sha)
        add_clause(text, "commit %.10s says \"%s\"", link->claim_sha, claim->excerpt);
    else
        add_clause(text, "the %s of #%d says \"%s\"", SITES[claim->site],
                   claim->form == FORM_FORWARD_PORT ? link->source->number
                                                    : link->change->pull->number,
                   claim->excerpt);
    if (link->through)
        g_string_append_printf(text, ", and %s carries #%d", change_name(inquiry, link->through),
                               link->source->number);
}

static void add_overlap(Inquiry *inquiry, GString *text, const Link *link)
{
    const Patch *patch = pr_patch(inquiry, link->source, IF_KNOWN), *brought = link->change->patch;
    const char *name = change_name(inquiry, link->change);

    if (!patch || !brought)
        return;

    g_autoptr(Coverage) coverage = coverage_new(patch);
    coverage_add(coverage, brought, DIRECTION_SAME);

    const Overlap overlap = coverage_overlap(coverage);
    if (overlap.shared)
        add_clause(text, "%u of its %u changed lines %s in %s", overlap.shared,
                   overlap.source_lines, text_plural(overlap.shared, "is", "are"), name);
    else if (patch->is_opaque || brought->is_opaque)
        add_clause(text, "GitHub does not show all lines, so they were not compared");
    else
        add_clause(text, "none of its %u changed lines is in %s", overlap.source_lines, name);
    if (overlap.shared && match_lacks_the_fix(&overlap))
        g_string_append(text, ", but hardly any of its code");
    else if (patch->has_code && !brought->has_code)
        g_string_append_printf(text, ", which changes no code");

    g_autoptr(GPtrArray) untouched = coverage_untouched_paths(coverage);
    if (overlap.files_touched && untouched->len) {
        add_clause(text, "nothing came of ");
        add_list(text, untouched);
    }
}

static void add_fate(Inquiry *inquiry, GString *text, const Link *link)
{
    const char *name = change_name(inquiry, link->change);

    if (link->status == LINK_REVERTED)
        add_clause(text, "%s reverted it", change_name(inquiry, link->reverted_by));
    else if (link->status == LINK_CONTRADICTED)
        add_clause(text, "%s carries #%d instead", name, link->instead->number);
    else if (link->status == LINK_REJECTED)
        add_decision(text, "unlinked", link->decision);
    else if (link->status == LINK_ABANDONED && link->change->pull->merged_at)
        add_clause(text, "%s was merged, but its commit has left the branch", name);
    else if (link->status == LINK_ABANDONED)
        add_clause(text, "%s was closed unmerged", name);
}

const char *reason_for_link(Inquiry *inquiry, const Link *link)
{
    GString *text = g_string_new(NULL);
    const char *name = change_name(inquiry, link->change);

    if (link->evidence == EVIDENCE_MANUAL && link->status != LINK_REJECTED)
        add_decision(text, "linked", link->decision);
    if (link->restores)
        add_clause(text, "%s takes back the revert in %s", name,
                   change_name(inquiry, link->restores));
    else if (link->relanding)
        add_clause(text, "%s carries #%d, which landed it again", name, link->relanding->number);
    else if (link->claim)
        add_claim(inquiry, text, link);
    else if (link->evidence == EVIDENCE_TITLE)
        add_clause(text, "%s has the same title", name);
    add_overlap(inquiry, text, link);
    add_fate(inquiry, text, link);
    return inquiry_adopt(inquiry, g_string_free(text, FALSE));
}

static void add_commits_left_behind(GString *text, const GPtrArray *commits)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);

    FOR_EACH (const PullCommitFact, commit, commits) {
        g_autofree char *subject = text_first_line(commit->subject, MAX_SUBJECT_LENGTH);
        g_ptr_array_add(names, g_strdup_printf("%.10s \"%s\"", commit->sha, subject));
    }
    add_clause(text, "%s behind, and no text says so: ",
               text_plural(commits->len, "a commit stayed", "commits stayed"));
    add_list(text, names);
}

static void add_trunk_fate(const Inquiry *inquiry, GString *text, const Pr *pull)
{
    const char *trunk = inquiry->snapshot->default_branch;
    const Reversal *reversal = pull->reverted_by;

    if (!pull->is_source)
        add_clause(text, "it is not merged into %s", trunk);
    else if (reversal && reversal->pull)
        add_clause(text, "#%d reverted it on %s", reversal->pull->number, trunk);
    else if (reversal)
        add_clause(text, "commit %.10s reverted it on %s", reversal->commit->fact->sha, trunk);
    else if (pull->restored_by)
        add_clause(text, "it was reverted on %s, and landed again as #%d", trunk,
                   pull->restored_by->number);
}

const char *reason_for_standing(Inquiry *inquiry, const Standing *standing)
{
    const Link *abandoned = standing_last_link(standing, LINK_ABANDONED);
    const Link *contradicted = standing_last_link(standing, LINK_CONTRADICTED);
    const bool is_absent = standing->state == STATE_MISSING || standing->state == STATE_LIKELY;
    GString *text = g_string_new(NULL);

    if (standing->state == STATE_WAIVED && standing->waiver)
        add_decision(text, "waived", standing->waiver);
    else if (standing->state == STATE_WAIVED)
        add_clause(text, "skipped by %s", standing->skip_label);
    if (standing->state == STATE_WITHDRAWN && !standing->pull->reverted_by)
        add_clause(text, "the request went away");
    if (standing->reverted_by && standing->state != STATE_DONE)
        add_clause(text, "%s reverted it on %s", change_name(inquiry, standing->reverted_by),
                   standing->branch->name);
    if (standing->left_behind)
        add_commits_left_behind(text, standing->left_behind);
    if (is_absent && abandoned)
        add_fate(inquiry, text, abandoned);
    if (is_absent && contradicted)
        add_clause(text, "%s names it, but carries #%d", change_name(inquiry, contradicted->change),
                   contradicted->instead->number);
    add_trunk_fate(inquiry, text, standing->pull);
    return finish(inquiry, text);
}

static void add_globs(GString *text, const char *key, char **globs)
{
    g_autofree char *joined = globs ? g_strjoinv(", ", globs) : NULL;

    if (joined)
        add_clause(text, "%s %s", key, joined);
}

const char *reason_for_branch(Inquiry *inquiry, const Branch *branch)
{
    const BranchRule *rule = branch->rule;
    GString *asks = g_string_new(NULL);

    if (rule->everything)
        add_clause(asks, "everything");
    add_globs(asks, "labels", rule->labels);
    add_globs(asks, "milestones", rule->milestones);
    add_globs(asks, "paths", rule->paths);
    add_globs(asks, "except labels", rule->skip_labels);
    if (inquiry->policy->conventions && !rule->everything)
        add_clause(asks, "conventions");

    const char *words = finish(inquiry, asks);
    return inquiry_printf(inquiry, "%s: %s",
                          array_length(inquiry->policy->rules) ? rule->name : "usual name",
                          words ? words : "no requests");
}
