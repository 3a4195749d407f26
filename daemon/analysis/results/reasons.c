#include "analysis/results/reasons.h"

#include "analysis/history/graph.h"
#include "base/text.h"

enum {
    MAX_ITEMS_LISTED = 3,
    MAX_SUBJECT_LENGTH = 60,
};

/* Clauses, with semicolons between them. */
typedef struct {
    Arena *arena;
    GString *text;
} Sentence;

static void add_clause(const Sentence *sentence, const char *format, ...) G_GNUC_PRINTF(2, 3);

static void add_clause(const Sentence *sentence, const char *format, ...)
{
    va_list arguments;

    if (sentence->text->len)
        g_string_append(sentence->text, "; ");
    va_start(arguments, format);
    g_string_append_vprintf(sentence->text, format, arguments);
    va_end(arguments);
}

static void add_list(const Sentence *sentence, const GPtrArray *items)
{
    for (guint i = 0; i < MIN(items->len, MAX_ITEMS_LISTED); i++)
        g_string_append_printf(sentence->text, "%s%s", i ? ", " : "",
                               (const char *)array_at(items, i));
    if (items->len > MAX_ITEMS_LISTED)
        g_string_append_printf(sentence->text, " and %u more", items->len - MAX_ITEMS_LISTED);
}

/* NULL for an empty one. */
static const char *finish(const Sentence *sentence)
{
    return arena_take_text(sentence->arena,
                           g_string_free(sentence->text, sentence->text->len == 0));
}

static const char *name_of(const Sentence *sentence, const Change *change)
{
    return change_name(sentence->arena, change);
}

static void add_decision(const Sentence *sentence, const DecisionFact *decision)
{
    add_clause(
        sentence, "%s",
        arena_take_text(sentence->arena,
                        decision_in_words(decision->kind, decision->decided_by, decision->reason)));
}

static void add_claim(const Sentence *sentence, const Link *link)
{
    static const char *const SITES[] = {[SITE_TITLE] = "title",
                                        [SITE_BODY] = "description",
                                        [SITE_HEAD] = "head branch",
                                        [SITE_COMMIT] = "message"};
    const Named *named = link->claim->named;
    const Reference *claim = named->reference;

    if (named->found_in)
        add_clause(sentence, "commit %.10s says \"%s\"", named->found_in, claim->excerpt);
    else
        add_clause(
            sentence, "the %s of %s says \"%s\"", SITES[claim->site],
            name_of(sentence, link->claim->is_by_source ? link->source : link->backport->change),
            claim->excerpt);
    if (link->through)
        g_string_append_printf(sentence->text, ", and %s carries %s",
                               name_of(sentence, link->through), name_of(sentence, link->source));
}

static void add_overlap(const Sentence *sentence, const Link *link, const Parts *parts)
{
    const Patch *patch = link->source->patch, *brought = link->backport->change->patch;
    const char *name = name_of(sentence, link->backport->change);

    if (!patch || !brought)
        return;

    const Overlap overlap = patch_overlap(patch, brought, DIRECTION_SAME);
    if (overlap.shared)
        add_clause(sentence, "%u of its %u changed lines %s in %s", overlap.shared,
                   overlap.source_lines, text_plural(overlap.shared, "is", "are"), name);
    else if (patch->is_opaque || brought->is_opaque)
        add_clause(sentence, "GitHub does not show all lines, so they were not compared");
    else
        add_clause(sentence, "none of its %u changed lines is in %s", overlap.source_lines, name);
    if (overlap.shared && match_lacks_the_fix(&overlap))
        g_string_append(sentence->text, ", but hardly any of its code");
    else if (patch->has_code && !brought->has_code)
        g_string_append(sentence->text, ", which changes no code");
    if (parts->left_out) {
        add_clause(sentence, "nothing came of ");
        add_list(sentence, parts->left_out);
    }
}

static void add_fate(const Sentence *sentence, const Link *link)
{
    const Change *backport = link->backport->change;

    if (link->status == LINK_REVERTED)
        add_clause(sentence, "%s reverted it", name_of(sentence, link->cause));
    else if (link->status == LINK_CONTRADICTED)
        add_clause(sentence, "%s carries %s instead", name_of(sentence, backport),
                   name_of(sentence, link->cause));
    else if (link->status == LINK_REJECTED)
        add_decision(sentence, link->decision);
    else if (link->rule == RULE_OVERWRITTEN)
        add_clause(sentence, "%s undid its lines again", name_of(sentence, link->cause));
    else if (link->status == LINK_ABANDONED && backport->merged_at)
        add_clause(sentence, "%s was merged, but its commit has left the branch",
                   name_of(sentence, backport));
    else if (link->status == LINK_ABANDONED)
        add_clause(sentence, "%s was closed unmerged", name_of(sentence, backport));
}

const char *reason_for_link(Arena *arena, const Link *link, const Parts *parts)
{
    const Sentence sentence = {arena, g_string_new(NULL)};
    const char *name = change_name(arena, link->backport->change);

    if (link->evidence == EVIDENCE_MANUAL && link->status != LINK_REJECTED)
        add_decision(&sentence, link->decision);
    if (link->restores)
        add_clause(&sentence, "%s takes back the revert in %s", name,
                   change_name(arena, link->restores));
    else if (link->relanding)
        add_clause(&sentence, "%s carries %s, which landed it again", name,
                   change_name(arena, link->relanding));
    else if (link->claim)
        add_claim(&sentence, link);
    else if (link->evidence == EVIDENCE_TITLE)
        add_clause(&sentence, "%s has the same title", name);
    add_overlap(&sentence, link, parts);
    add_fate(&sentence, link);
    return arena_take_text(arena, g_string_free(sentence.text, FALSE));
}

static void add_what_stayed(const Sentence *sentence, const Verdict *verdict)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);

    FOR_EACH (const PullCommitFact, commit, verdict->left_behind) {
        g_autofree char *subject = text_first_line(commit->subject, MAX_SUBJECT_LENGTH);
        g_ptr_array_add(names, g_strdup_printf("%.10s \"%s\"", commit->sha, subject));
    }
    if (names->len) {
        add_clause(sentence, "%s behind, and no text says so: ",
                   text_plural(names->len, "a commit stayed", "commits stayed"));
        add_list(sentence, names);
    } else if (verdict->may_lack_commits && verdict->parts.most_stayed) {
        add_clause(sentence, "most of its code stayed behind, and no text says so%s",
                   verdict->parts.left_out ? ": " : "");
        if (verdict->parts.left_out)
            add_list(sentence, verdict->parts.left_out);
    }
}

static void add_why_withdrawn(const Sentence *sentence, const Analysis *analysis,
                              const Verdict *verdict)
{
    FOR_EACH (const LooseRequest, loose, analysis->requests->loose)
        if (loose->kind == LOOSE_IGNORED && loose->change == verdict->change &&
            g_str_equal(loose->branch, verdict->branch->name)) {
            add_clause(sentence,
                       "its %s no longer counts, since the config lists this branch's labels",
                       loose->because);
            return;
        }
    if (verdict->change->branch && !source_fate(analysis->reverts, verdict->change)->reverted_by)
        add_clause(sentence, "the request went away");
}

/* Whatever landed since the source could hold it where GitHub's listing ends. */
static void add_what_was_not_seen(const Sentence *sentence, const Analysis *analysis,
                                  const Verdict *verdict)
{
    const Change *change = verdict->change;

    if (change->patch_failed)
        add_clause(sentence, "GitHub did not give its patch, so it was not compared");
    else if (change->patch && change->patch->is_cut_off)
        add_clause(sentence, "it has more files than GitHub lists");
    FOR_EACH (const BranchChange, other, analysis->evidence->unseen)
        if (other->branch == verdict->branch && other->at - change->merged_at >= MATCH_EARLIEST)
            add_clause(sentence, "it may be in %s, of whose patch GitHub gave %s",
                       name_of(sentence, other->change),
                       other->change->patch ? "only the first files" : "nothing");
}

static void add_why_absent(const Sentence *sentence, const Analysis *analysis,
                           const Verdict *verdict)
{
    const Links *links = analysis->reverts->links;
    const Link *abandoned = links_last(links, verdict->change, verdict->branch, LINK_ABANDONED);
    const Link *contradicted =
        links_last(links, verdict->change, verdict->branch, LINK_CONTRADICTED);
    const Link *doubted = verdict->parts.link;

    if (verdict->state == STATE_LIKELY && !doubted)
        add_clause(sentence, "%s", LINK_RULES[RULE_MERGED_WITHOUT_LINES].reason);
    else if (doubted && doubted->rule == RULE_OVERWRITTEN)
        add_fate(sentence, doubted);
    else if (doubted && doubted->rule >= RULE_CUT_OFF)
        add_clause(sentence, "%s", LINK_RULES[doubted->rule].reason);
    if (abandoned)
        add_fate(sentence, abandoned);
    if (contradicted)
        add_clause(sentence, "%s names it, but carries %s",
                   name_of(sentence, contradicted->backport->change),
                   name_of(sentence, contradicted->cause));
    if (verdict->state == STATE_MISSING)
        add_what_was_not_seen(sentence, analysis, verdict);
}

static void add_fate_at_source(const Sentence *sentence, const Analysis *analysis,
                               const Change *change)
{
    const char *branch = analysis->history->default_branch->name;
    const SourceFate *fate = source_fate(analysis->reverts, change);

    if (!change->branch && change->lost_its_commit)
        add_clause(sentence, "a force push took it off %s", branch);
    else if (!change->branch)
        add_clause(sentence, "it is not merged into %s", branch);
    else if (fate->reverted_by)
        add_clause(sentence, "%s reverted it on %s", name_of(sentence, fate->reverted_by), branch);
    else if (fate->restored_by)
        add_clause(sentence, "it was reverted on %s, and landed again as %s", branch,
                   name_of(sentence, fate->restored_by));
}

const char *reason_for_verdict(Arena *arena, const Analysis *analysis, const Verdict *verdict)
{
    const Sentence sentence = {arena, g_string_new(NULL)};
    const Change *revert =
        reverts_taken_out_by(analysis->reverts, verdict->change, verdict->branch);

    if (verdict->state == STATE_WAIVED && verdict->requested->waiver)
        add_decision(&sentence, verdict->requested->waiver);
    else if (verdict->state == STATE_WAIVED)
        add_clause(&sentence, "skipped by %s", verdict->requested->skipped_by);
    if (verdict->state == STATE_WITHDRAWN)
        add_why_withdrawn(&sentence, analysis, verdict);
    if (verdict->trial == TRIAL_PRESENT)
        add_clause(&sentence, "its code is at the head of %s", verdict->branch->name);
    if (revert && verdict->state != STATE_DONE)
        add_clause(&sentence, "%s reverted it on %s", change_name(arena, revert),
                   verdict->branch->name);
    add_what_stayed(&sentence, verdict);
    if (verdict->state == STATE_MISSING || verdict->state == STATE_LIKELY)
        add_why_absent(&sentence, analysis, verdict);
    add_fate_at_source(&sentence, analysis, verdict->change);
    return finish(&sentence);
}

static void add_globs(const Sentence *sentence, const char *key, char **globs)
{
    g_autofree char *joined = globs ? g_strjoinv(", ", globs) : NULL;

    if (joined)
        add_clause(sentence, "%s %s", key, joined);
}

const char *reason_for_branch(Arena *arena, const History *history, const Branch *branch)
{
    const BranchRule *rule = branch->rule;
    const Sentence asks = {arena, g_string_new(NULL)};

    if (rule->everything)
        add_clause(&asks, "everything");
    add_globs(&asks, "labels", rule->labels);
    add_globs(&asks, "milestones", rule->milestones);
    add_globs(&asks, "paths", rule->paths);
    add_globs(&asks, "except labels", rule->skip_labels);
    add_globs(&asks, "except authors", rule->skip_authors);
    add_globs(&asks, "except paths", rule->skip_paths);
    if (history->policy->conventions && !rule->everything)
        add_clause(&asks, "%s", rule->labels ? "conventions, but no other labels" : "conventions");

    const char *words = finish(&asks);
    if (branch->is_default)
        return branch->tracked_because;
    return arena_printf(arena, "%s: %s", branch->tracked_because, words ? words : "no requests");
}
