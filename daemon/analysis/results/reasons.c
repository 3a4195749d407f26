#include "analysis/results/reasons.h"

#include "analysis/history/graph.h"
#include "base/text.h"
#include "patch/places.h"

enum {
    MAX_ITEMS_LISTED = 3,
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

static void add_overlap(const Sentence *sentence, const Link *link)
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
    if (overlap.shared && !share_is_at_least(overlap.shared_code, FIX_PERCENT, overlap.code_lines))
        g_string_append(sentence->text, ", but hardly any of its code");
    else if (patch->has_code && !brought->has_code)
        g_string_append(sentence->text, ", which changes no code");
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

const char *reason_for_link(Arena *arena, const Link *link)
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
    else if (link->evidence == EVIDENCE_ISSUE)
        add_clause(&sentence, "%s closes the same issue", name);
    else if (link->evidence == EVIDENCE_TITLE)
        add_clause(&sentence, "%s has the same %s", name,
                   g_str_equal(link->source->title_key, link->backport->change->title_key)
                       ? "title"
                       : "subject in a commit");
    add_overlap(&sentence, link);
    add_fate(&sentence, link);
    return arena_take_text(arena, g_string_free(sentence.text, FALSE));
}

static Place place_of_lacking(const LackingLine *line)
{
    return place_of(line->file, line->index);
}

static bool is_added(const LackingLine *line)
{
    return line->file->lines[line->index] & LINE_ADDED;
}

static bool is_in_hunk_of(const LackingLine *line, const LackingLine *other)
{
    return other && other->file == line->file &&
           place_of_lacking(other).hunk == place_of_lacking(line).hunk;
}

/* As they stand in the patch, but with each hunk's added lines first. */
static int compare_lacking(const void *a, const void *b)
{
    const LackingLine *left = *(const LackingLine *const *)a,
                      *right = *(const LackingLine *const *)b;
    const Place one = place_of_lacking(left), other = place_of_lacking(right);

    if (left->file != right->file)
        return strcmp(left->file->path, right->file->path);
    if (one.hunk != other.hunk)
        return (int)one.hunk - (int)other.hunk;
    return is_added(left) != is_added(right) ? is_added(right) - is_added(left)
                                             : (int)one.number - (int)other.number;
}

/* "src/a.c:12-14", or "the removal of src/a.c:30". */
static const char *name_lines(Arena *arena, const LackingLine *first, const LackingLine *last)
{
    const guint from = place_of_lacking(first).number, to = place_of_lacking(last).number;

    return arena_printf(arena, "%s%s%s%s", is_added(first) ? "" : "the removal of ",
                        first->file->path, from ? arena_printf(arena, ":%u", from) : "",
                        to > from ? arena_printf(arena, "-%u", to) : "");
}

const char *reason_for_fidelity(Arena *arena, const Presence *presence)
{
    const Sentence sentence = {arena, g_string_new(NULL)};
    g_autoptr(GPtrArray) lacking = array_copy(presence->lines.lacking), names = g_ptr_array_new();

    g_ptr_array_sort(lacking, compare_lacking);
    /* A hunk's added lines stand for those that they replace. */
    for (guint i = 0; i < lacking->len;) {
        const LackingLine *first = array_at(lacking, i), *last = first;

        for (; is_in_hunk_of(first, array_at(lacking, i)); i++)
            last = is_added(array_at(lacking, i)) == is_added(first) ? array_at(lacking, i) : last;
        g_ptr_array_add(names, (void *)name_lines(arena, first, last));
    }
    if (names->len) {
        add_clause(&sentence, "lacks ");
        add_list(&sentence, names);
    } else if (presence_is_rewritten(presence)) {
        add_clause(&sentence, "rewritten, with no line in common");
    } else if (presence->lines.adapted_in) {
        add_clause(&sentence, "adapted in ");
        add_list(&sentence, presence->lines.adapted_in);
    }
    return finish(&sentence);
}

static void add_what_is_lacking(const Sentence *sentence, const Presence *presence)
{
    const Tally *lines = &presence->lines;

    if (!lines->lacking)
        return;
    add_clause(sentence, "%s %s (%u of its %u lines of code, numbered as in its patch)",
               presence->branch->name, reason_for_fidelity(sentence->arena, presence),
               lines->lacking->len, lines->code);
    if (lines->removed_by)
        add_clause(sentence, "%s undid %s", name_of(sentence, presence->removed_by),
                   lines->lost < lines->lacking->len ? "some of that" : "that");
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
    const LinkRule doubt = verdict->presence.rule;

    if (doubt != RULE_COUNT && doubt != RULE_OVERWRITTEN)
        add_clause(sentence, "%s", LINK_RULES[doubt].reason);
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
    const Presence *presence = &verdict->presence;

    if (verdict->state == STATE_WAIVED && verdict->requested->waiver)
        add_decision(&sentence, verdict->requested->waiver);
    else if (verdict->state == STATE_WAIVED)
        add_clause(&sentence, "skipped by %s", verdict->requested->skipped_by);
    if (verdict->state == STATE_WITHDRAWN)
        add_why_withdrawn(&sentence, analysis, verdict);
    if (presence->is_by_tree)
        add_clause(&sentence, "its code is at the head of %s", verdict->branch->name);
    if (presence->state == STATE_REVERTED)
        add_clause(&sentence, "%s reverted it on %s", change_name(arena, presence->removed_by),
                   verdict->branch->name);
    else if (verdict->state <= STATE_INHERITED || presence->rule == RULE_OVERWRITTEN)
        add_what_is_lacking(&sentence, presence);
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

    if (rule->only_security || rule->everything)
        add_clause(&asks, rule->only_security ? "only security fixes and requests" : "everything");
    add_globs(&asks, "labels", rule->labels);
    add_globs(&asks, "milestones", rule->milestones);
    add_globs(&asks, "paths", rule->paths);
    add_globs(&asks, "only in", rule->scope);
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
