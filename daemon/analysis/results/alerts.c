#include "analysis/results/alerts.h"

#include "base/text.h"
#include "text/advisories.h"

typedef struct {
    Arena *arena;
    const Analysis *analysis;
    GPtrArray *alerts;
} Finder;

static void add_alert(Finder *finder, PendingAlert alert, char *message)
{
    alert.message = arena_take_text(finder->arena, text_printable(message));
    arena_append(finder->arena, &finder->alerts, arena_copy(finder->arena, &alert, sizeof alert));
    g_free(message);
}

/* The words follow the change's name. The store adds that, and the row's explanation, when the
 * alert opens: by then a trial pick may have more to say. */
G_GNUC_PRINTF(5, 6)
static void alert_about(Finder *finder, const Verdict *verdict, AlertKind kind, Timestamp due_at,
                        const char *format, ...)
{
    const SecurityFix *fix = verdict->blocking ? verdict->security_fix : NULL;
    g_autofree char *ids = fix ? advisories_in_words(fix->ids) : NULL;
    GString *words = g_string_new(NULL);
    va_list arguments;

    if (fix)
        g_string_printf(words, "%s%s, and ", ids ? "fixes " : "is a security fix", ids ? ids : "");
    va_start(arguments, format);
    g_string_append_vprintf(words, format, arguments);
    va_end(arguments);
    add_alert(finder,
              (PendingAlert){change_key(verdict->change), verdict->branch->name, NULL, kind, due_at,
                             fix != NULL},
              g_string_free(words, FALSE));
}

static bool waits_for_a_merge(const Verdict *verdict)
{
    return verdict->requested->request.merge_from && verdict->blocking && !verdict->security_fix &&
           (verdict->state == STATE_MISSING || verdict->state == STATE_PENDING);
}

/* 3.x is merged into 4.x, which has dropped much of what a fix to 3.x touches. The gate still asks
 * for a look at what was left out. */
static bool was_merged_into_next_major(const Verdict *verdict)
{
    if (!verdict->requested->request.merge_from || verdict->security_fix)
        return false;

    const Version *from = &verdict->change->branch->version, *into = &verdict->branch->version;
    return verdict->presence.merge && verdict->state != STATE_REVERTED && from->n_parts &&
           into->n_parts && from->parts[0] < into->parts[0];
}

static void alert_for_state(Finder *finder, const Verdict *verdict)
{
    const Policy *policy = finder->analysis->history->policy;
    const char *branch = verdict->branch->name;
    const char *backport =
        verdict->backport ? change_name(finder->arena, verdict->backport->change) : "a merge";
    const Timestamp backport_at = verdict->backport ? verdict->backport->at : 0;
    const Duration grace = verdict->security_fix ? 0 : policy->grace;
    const Timestamp after_grace = verdict->requested->request.at + grace;

    /* Only after a decision can a patch still be on its way. It may yet show the change to be
     * there. */
    if (verdict->state == STATE_MISSING &&
        (verdict->change->patch || verdict->change->patch_failed))
        alert_about(finder, verdict, ALERT_MISSING, after_grace, "is not on %s", branch);
    else if (verdict->state == STATE_LIKELY)
        alert_about(finder, verdict, ALERT_LIKELY, after_grace,
                    "may be on %s, in %s, but the evidence is thin", branch, backport);
    else if (verdict->state <= STATE_INHERITED)
        alert_about(finder, verdict, ALERT_PARTIAL, MAX(after_grace, backport_at + grace),
                    "is on %s only in part%s%s", branch, verdict->backport ? ", in " : "",
                    verdict->backport ? backport : "");
    else if (verdict->state == STATE_REVERTED)
        alert_about(finder, verdict, ALERT_REVERTED, 0, "is no longer on %s", branch);
    else if (verdict->state == STATE_PENDING)
        alert_about(finder, verdict, ALERT_STALLED, backport_at + policy->stalled_after,
                    "has waited since %s for %s to be merged into %s",
                    timestamp_format_date(backport_at).text, backport, branch);
}

static const char *fate_of_unmerged(const Change *source)
{
    if (source->lost_its_commit)
        return "was itself taken off the default branch by a force push";
    return source->pull->state == PULL_OPEN ? "is still open itself" : "was itself closed unmerged";
}

/* These two ask a person to look, so any decision answers them. */
static void alert_for_links(Finder *finder, const Verdict *verdict)
{
    const Link *contradicted = links_last(finder->analysis->reverts->links, verdict->change,
                                          verdict->branch, LINK_CONTRADICTED);
    Arena *arena = finder->arena;

    if (verdict->requested->is_decided || verdict->state == STATE_INHERITED)
        return;
    if (contradicted && verdict->state != STATE_DONE)
        alert_about(finder, verdict, ALERT_CONTRADICTED, 0,
                    "is named by %s on %s, which carries %s and nothing of it",
                    change_name(arena, contradicted->backport->change), verdict->branch->name,
                    change_name(arena, contradicted->cause));
    if (verdict->state == STATE_DONE && verdict->backport && !verdict->change->branch)
        alert_about(finder, verdict, ALERT_SOURCE_UNMERGED, 0, "reached %s in %s, but %s",
                    verdict->branch->name, change_name(arena, verdict->backport->change),
                    fate_of_unmerged(verdict->change));
}

/* One merge brings them all, so one alert stands for them all. */
static void alert_for_merge(Finder *finder, const Branch *branch, const GPtrArray *waiting)
{
    const History *history = finder->analysis->history;
    const Verdict *oldest = array_at(waiting, 0);

    FOR_EACH (const Verdict, verdict, waiting)
        if (verdict->requested->request.at < oldest->requested->request.at)
            oldest = verdict;

    const BackportRequest *request = &oldest->requested->request;
    add_alert(finder,
              (PendingAlert){.branch = branch->name,
                             .kind = ALERT_UNMERGED,
                             .due_at = request->at + history->policy->stalled_after},
              g_strdup_printf("%s: %s has not been merged into %s, and changes wait there since "
                              "%s, beginning with %s: \"%s\"",
                              history->snapshot->name, request->merge_from->name, branch->name,
                              timestamp_format_date(request->at).text,
                              change_name(finder->arena, oldest->change), oldest->change->title));
}

GPtrArray *alerts_find(Arena *arena, const Analysis *analysis)
{
    Finder finder = {arena, analysis, NULL};
    PairMap *waiting = pair_map_new(arena);

    FOR_EACH (const Verdict, verdict, analysis->verdicts->all) {
        if (waits_for_a_merge(verdict))
            pair_map_append(waiting, verdict->branch, NULL, verdict);
        else if (verdict->blocking && !was_merged_into_next_major(verdict))
            alert_for_state(&finder, verdict);
        if (verdict->branch->status == BRANCH_ACTIVE)
            alert_for_links(&finder, verdict);
    }
    FOR_EACH (const Branch, branch, analysis->history->branches)
        if (pair_map_get(waiting, branch, NULL))
            alert_for_merge(&finder, branch, pair_map_get(waiting, branch, NULL));
    return finder.alerts;
}
