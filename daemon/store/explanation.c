#include "store/explanation.h"

#include <jansson.h>
#include <string.h>

#include "base/array.h"
#include "base/text.h"
#include "model/link_rule.h"

static bool is_there(const BackportRow *row)
{
    return row->state == STATE_DONE || row->state == STATE_INHERITED;
}

static bool is_absent(const BackportRow *row)
{
    return row->state == STATE_MISSING || row->state == STATE_REVERTED;
}

static bool has_backport(const BackportRow *row)
{
    return row->backport_pr || row->backport_sha;
}

/* ---- The state ---- */

char *explain_state(const BackportRow *row)
{
    if (row->state == STATE_COUNT)
        return g_strdup(row->compared ? "absent and not wanted" : "not compared and not wanted");

    /* Of an open backport, it says what its merge would leave. */
    const bool is_partial = row->partial && (is_there(row) || row->state == STATE_PENDING);
    return g_strconcat(STATE_NAMES[row->state], is_partial ? ", partial" : "", NULL);
}

Standing row_standing(const BackportRow *row)
{
    if (!row->blocking)
        return is_there(row) ? STANDING_THERE : STANDING_IDLE;
    if (row->state == STATE_PENDING)
        return STANDING_ON_ITS_WAY;
    return is_absent(row) ? STANDING_ABSENT : STANDING_IN_DOUBT;
}

bool row_awaits_review(const BackportRow *row)
{
    return row->state == STATE_DONE && (row->partial || row->is_rewritten) && !row->released_in &&
           row->evidence != EVIDENCE_MANUAL && !row->has_waiver;
}

/* ---- Details ---- */

G_GNUC_PRINTF(3, 4)
static void add_detail(Explanation *explanation, Detail detail, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    detail.text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_ptr_array_add(explanation->details, g_memdup2(&detail, sizeof detail));
}

static void add_request(Explanation *explanation, const BackportRow *row)
{
    if (row->wanted_by == WANTED_BY_COUNT)
        return;

    const char *why = row->wanted_because ? row->wanted_because : WANTED_BY_NAMES[row->wanted_by];
    const char *label = row->state == STATE_CANDIDATE ? "Offered"
                        : row->wanted                 ? "Wanted"
                                                      : "Was wanted";
    add_detail(explanation, (Detail){DETAIL_WANTED, .label = label}, "%s%s%s", why,
               row->wanted_at ? ", since " : "",
               row->wanted_at ? timestamp_format_date(row->wanted_at).text : "");
    if (!row->blocking)
        return;

    /* With no date: another database may have first seen the request on another day, and would
     * edit our posts for that. */
    const bool says_wanted =
        row->wanted_by == WANTED_BY_MANUAL || row->wanted_by == WANTED_BY_EVERYTHING;
    const char *lead = says_wanted ? "" : "wanted: ";
    add_detail(explanation, (Detail){DETAIL_WANTED, .lead = row->wanted ? lead : "was wanted: "},
               "%s", why);
}

/* What became of the backport, which `name` may name, and why it was taken for one. */
static void add_link(Explanation *explanation, const LinkRow *link, ChangeKey name)
{
    static const char *const FATES[LINK_STATUS_COUNT] = {
        [LINK_LANDED] = "landed",
        [LINK_OPEN] = "still open",
        [LINK_LIKELY] = "only likely, landed",
        [LINK_REVERTED] = "reverted, after it landed",
        [LINK_ABANDONED] = "abandoned",
        [LINK_CONTRADICTED] = "contradicted by its patch",
        [LINK_REJECTED] = "rejected by `unlink`",
    };
    g_autoptr(GString) fate = g_string_new(name.pr || name.sha ? ", " : "");

    g_string_append(fate, FATES[link->status]);
    if (link->backported_at && link->status != LINK_OPEN && link->status <= LINK_REVERTED)
        g_string_append_printf(fate, " on %s", timestamp_format_date(link->backported_at).text);
    if (link->backport_pr && link->backport_sha && link->status == LINK_LANDED)
        g_string_append_printf(fate, " as %.*s", SHORT_SHA_LENGTH, link->backport_sha);
    add_detail(explanation, (Detail){DETAIL_BACKPORT, .label = "Backport", .change = name}, "%s%s",
               fate->str, link->partial ? ", partial" : "");
    add_detail(explanation, (Detail){DETAIL_EVIDENCE, .label = "Evidence"}, "%s: %s",
               EVIDENCE_NAMES[link->evidence], link->detail);
    /* A link has no rule until it is analysed after a migration. An abandoned one needs none. */
    for (const LinkRuleInfo *rule = LINK_RULES; rule < LINK_RULES + RULE_COUNT; rule++)
        if (g_strcmp0(rule->name, link->rule) == 0 && link->status != LINK_ABANDONED)
            add_detail(explanation, (Detail){DETAIL_EVIDENCE, .label = "Rule"}, "%s: %s",
                       rule->name, rule->reason);
}

/* A list has each of them, and a summary the one that gives the state. */
static void add_backports(Explanation *explanation, const BackportRow *row, const GPtrArray *links)
{
    FOR_EACH (const LinkRow, link, links)
        if (g_str_equal(link->branch, row->branch))
            add_link(explanation, link, (ChangeKey){link->backport_pr, link->backport_commit});
    if (has_backport(row) && !is_absent(row))
        add_detail(explanation,
                   (Detail){DETAIL_BACKPORT, .change = row_backport(row),
                            .lead = row->state == STATE_LIKELY ? "perhaps in " : "in "},
                   "%s", "");
}

static void add_release(Explanation *explanation, const BackportRow *row)
{
    const char *lead = row->state == STATE_DONE && row->released_in ? "released in " : NULL;

    if (row->released_in || row->state == STATE_DONE)
        add_detail(explanation, (Detail){DETAIL_RELEASE, .label = "Released in", .lead = lead},
                   "%s", row->released_in ? row->released_in : "no tag yet");
}

char *explain_decision(const DecisionRow *decision)
{
    static const char *const VERBS[] = {[DECISION_WAIVE] = "waived",
                                        [DECISION_LINK] = "linked to",
                                        [DECISION_UNLINK] = "unlinked from",
                                        [DECISION_WANT] = "wanted",
                                        [DECISION_DEFER] = "deferred"};
    GString *text = g_string_new(VERBS[decision->kind]);

    if (decision->target)
        g_string_append_printf(text, " %s%.*s",
                               strlen(decision->target) < SHORT_SHA_LENGTH ? "#" : "",
                               SHORT_SHA_LENGTH, decision->target);
    g_string_append_printf(text, " by %s on %s", decision->decided_by,
                           timestamp_format_date(decision->decided_at).text);
    if (decision->kind == DECISION_DEFER)
        g_string_append_printf(text, ", until the %s%s",
                               decision->after_tag ? "release after " : "first release",
                               decision->after_tag ? decision->after_tag : "");
    if (decision->reason)
        g_string_append_printf(text, ": %s", decision->reason);
    return g_string_free(text, FALSE);
}

static void add_decisions(Explanation *explanation, const BackportRow *row,
                          const GPtrArray *decisions)
{
    FOR_EACH (const DecisionRow, decision, decisions) {
        g_autofree char *text = explain_decision(decision);

        if (g_str_equal(decision->branch, row->branch))
            add_detail(explanation, (Detail){DETAIL_DECISION, .label = "Decision"}, "%s", text);
    }
}

static void add_remarks(Explanation *explanation, const BackportRow *row, bool has_told_decisions)
{
    const bool note_tells_code = row->difference && row->note && strstr(row->note, row->difference);
    const bool note_repeats = has_told_decisions && row->has_waiver && row->state == STATE_WAIVED;

    if (row->difference && !note_tells_code && row->state != STATE_REVERTED)
        add_detail(explanation, (Detail){DETAIL_CODE, .label = "Code", .lead = ""}, "%s",
                   row->difference);
    if (row->note && !note_repeats)
        add_detail(explanation, (Detail){DETAIL_NOTE, .label = "Note", .lead = ""}, "%s",
                   row->note);
    if (row->open_revert)
        add_detail(explanation,
                   (Detail){DETAIL_OPEN_REVERT, .label = "Open revert", .lead = "",
                            .change.pr = row->open_revert},
                   " would take it out again");
}

static void add_trial_pick(Explanation *explanation, const BackportRow *row)
{
    if (row->applies == APPLIES_COUNT || !row->pick || row->merge_from)
        return;

    const bool is_clean = row->applies == APPLIES_CLEAN;
    json_auto_t *needs = row->prerequisites ? json_loads(row->prerequisites, 0, NULL) : NULL;
    g_autoptr(GString) text = g_string_new(is_clean ? "applies cleanly" : "conflicts");

    for (size_t i = 0; i < json_array_size(needs); i++)
        g_string_append_printf(text, "%s%s", i ? ", " : ", but applies after ",
                               json_string_value(json_array_get(needs, i)));
    if (needs && !json_array_size(needs))
        g_string_append(text, ", and no prerequisites were found");
    add_detail(
        explanation,
        (Detail){DETAIL_TRIAL_PICK, .label = "Trial pick", .lead = is_clean ? NULL : "the pick "},
        "%s", text->str);
}

/* What an alert says that the row's state does not. */
static void add_alerts(Explanation *explanation, const BackportRow *row, const GPtrArray *alerts)
{
    static const char *const QUESTIONS[ALERT_KIND_COUNT + 1] = {
        [ALERT_CONTRADICTED] = "a backport names this pull request, but carries another",
        [ALERT_SOURCE_UNMERGED] = "the backport has merged, but this pull request has not",
    };

    FOR_EACH (const AlertRow, alert, alerts) {
        if (!QUESTIONS[alert->kind] || g_strcmp0(alert->branch, row->branch) != 0)
            continue;
        add_detail(explanation, (Detail){DETAIL_ALERT, .label = "Alert", .lead = ""}, "%s",
                   QUESTIONS[alert->kind]);
        explanation->is_questioned = true;
    }
}

/* ---- Remedies ---- */

static Remedy *add_remedy(Explanation *explanation, RemedyKind kind)
{
    static const char *const LABELS[] = {[REMEDY_ACCEPT] = "To accept",
                                         [REMEDY_PICK] = "To backport",
                                         [REMEDY_MERGE] = "To merge up",
                                         [REMEDY_WAIVE] = "To waive"};
    Remedy *remedy = g_new(Remedy, 1);

    *remedy = (Remedy){.kind = kind, .label = LABELS[kind]};
    g_ptr_array_add(explanation->remedies, remedy);
    return remedy;
}

static void offer_link(Remedy *remedy, ChangeKey backport)
{
    remedy->verb = "link";
    remedy->condition = "if that backport is all that the branch needs";
    remedy->argument = change_key_format(backport);
    /* A shell would drop all that follows a #. */
    g_snprintf(remedy->options, sizeof remedy->options, "--to %s",
               remedy->argument.text + (backport.pr ? 1 : 0));
}

static void offer_waiver(Remedy *remedy, const char *condition)
{
    remedy->verb = "waive";
    remedy->condition = condition;
    remedy->argument = (ChangeText){"REASON"};
    g_strlcpy(remedy->options, "--reason WHY", sizeof remedy->options);
}

static void add_remedies(Explanation *explanation, const BackportRow *row)
{
    const bool is_unsettled = row->blocking || explanation->is_questioned;
    const bool can_link =
        has_backport(row) && (row->state == STATE_LIKELY || row->state == STATE_DONE);
    /* What a branch inherited has no backport to link. */
    const bool can_accept = (can_link || is_there(row)) && (is_unsettled || row_awaits_review(row));

    if (can_accept && can_link)
        offer_link(add_remedy(explanation, REMEDY_ACCEPT), row_backport(row));
    else if (can_accept)
        offer_waiver(add_remedy(explanation, REMEDY_ACCEPT),
                     "if the branch does not need what it lacks");

    if (row->git_line)
        add_remedy(explanation, row->merge_from ? REMEDY_MERGE : REMEDY_PICK)->git_line =
            row->git_line;
    if (can_accept && !can_link)
        return;
    if (is_unsettled)
        offer_waiver(add_remedy(explanation, REMEDY_WAIVE), "if the branch does not need it");
    else if (row->open_revert && !row->has_waiver)
        offer_waiver(add_remedy(explanation, REMEDY_WAIVE), "if the branch may lose it");
}

/* ---- The whole ---- */

static void detail_free(void *pointer)
{
    Detail *detail = pointer;

    g_free(detail->text);
    g_free(detail);
}

static Explanation *explanation_new(void)
{
    Explanation *explanation = g_new0(Explanation, 1);

    explanation->details = g_ptr_array_new_with_free_func(detail_free);
    explanation->remedies = g_ptr_array_new_with_free_func(g_free);
    return explanation;
}

Explanation *explain_row(const BackportRow *row, const Background *background)
{
    const Background known = background ? *background : (Background){0};
    Explanation *explanation = explanation_new();

    explanation->row = row;
    explanation->state = explain_state(row);
    add_request(explanation, row);
    add_backports(explanation, row, known.links);
    add_release(explanation, row);
    add_decisions(explanation, row, known.decisions);
    add_remarks(explanation, row, known.decisions != NULL);
    add_trial_pick(explanation, row);
    add_alerts(explanation, row, known.alerts);
    add_remedies(explanation, row);
    return explanation;
}

Explanation *explain_carried(const LinkRow *link)
{
    Explanation *explanation = explanation_new();

    add_link(explanation, link, (ChangeKey){0});
    if (link->difference && link->status != LINK_REVERTED)
        add_detail(explanation, (Detail){DETAIL_CODE, .label = "Code"}, "%s", link->difference);
    return explanation;
}

void explanation_free(Explanation *explanation)
{
    if (!explanation)
        return;
    g_free(explanation->state);
    g_ptr_array_unref(explanation->details);
    g_ptr_array_unref(explanation->remedies);
    g_free(explanation);
}

const Remedy *explanation_remedy(const Explanation *explanation, RemedyKind kind)
{
    FOR_EACH (const Remedy, remedy, explanation->remedies)
        if (remedy->kind == kind)
            return remedy;
    return NULL;
}

char *explanation_summary(const Explanation *explanation, unsigned left_out)
{
    GString *line = g_string_new(NULL);

    FOR_EACH (const Detail, detail, explanation->details)
        if (detail->lead && !(left_out & 1U << detail->kind))
            g_string_append_printf(line, "%s%s%s%s", line->len ? "; " : "", detail->lead,
                                   change_key_format(detail->change).text, detail->text);
    return g_string_free(line, FALSE);
}

/* ---- A branch ---- */

bool basis_is_thin(const BranchRow *branch)
{
    return branch->requested * 2 < branch->backports;
}

char *explain_basis(const BranchRow *branch)
{
    GString *text = g_string_new(NULL);

    if (branch->backports == 1)
        g_string_printf(text, "its one backport had %s request", branch->requested ? "a" : "no");
    else if (branch->backports)
        g_string_printf(text, "%d of its last %d backports had a request", branch->requested,
                        branch->backports);
    if (branch->unclear)
        g_string_append_printf(
            text, "%s%d %s", text->len ? ", and " : "", branch->unclear,
            text_plural(branch->unclear, "request is unclear", "requests are unclear"));
    return g_string_free(text, !text->len);
}
