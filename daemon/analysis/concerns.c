#include "analysis/concerns.h"

#include "analysis/changes.h"
#include "analysis/reasons.h"
#include "analysis/verdicts.h"
#include "base/text.h"

typedef struct {
    Inquiry *inquiry;
    const Standing *standing;
    Draft *draft;
} Subject;

static void raise_concern(const Subject *subject, AlertKind kind, Timestamp due_at,
                          const char *format, ...) G_GNUC_PRINTF(4, 5);

static void raise_concern(const Subject *subject, AlertKind kind, Timestamp due_at,
                          const char *format, ...)
{
    const Standing *standing = subject->standing;
    const PullFact *pull = standing->pull->fact;
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *what = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    g_autofree char *message =
        g_strdup_printf("%s#%d %s: \"%s\" %s", subject->inquiry->snapshot->name, pull->number, what,
                        pull->title, pull->url);
    g_autofree char *printable = text_printable(message);
    draft_add_concern(subject->draft, &(DraftConcern){.pr = pull->number,
                                                      .branch = standing->branch->name,
                                                      .kind = kind,
                                                      .due_at = due_at,
                                                      .message = printable});
}

/* "label backport-1.4, merged 2025-10-07; #20 was closed unmerged" */
static const char *circumstances(Inquiry *inquiry, const Standing *standing)
{
    const char *note = reason_for_standing(inquiry, standing);

    return inquiry_printf(inquiry, "%s, merged %s%s%s", standing->want.because,
                          timestamp_format_date(standing->pull->merged_at).text, note ? "; " : "",
                          note ? note : "");
}

static void raise_for_state(const Subject *subject)
{
    Inquiry *inquiry = subject->inquiry;
    const Standing *standing = subject->standing;
    const char *branch = standing->branch->name;
    const Change *carrier = standing->carrier ? standing->carrier->change : NULL;
    const Timestamp after_grace = standing->want.at + inquiry->policy->grace;

    /* Only after a decision can a patch still be on its way. It may yet show the PR to be there. */
    if (standing->state == STATE_MISSING &&
        pr_lookup(inquiry, standing->pull, NEED_PULL_FILES, IF_KNOWN))
        raise_concern(subject, ALERT_MISSING, after_grace, "is not on %s (%s)", branch,
                      circumstances(inquiry, standing));
    else if (standing->state == STATE_LIKELY && carrier)
        raise_concern(subject, ALERT_LIKELY, after_grace,
                      "may be on %s, in %s, but the evidence is thin (%s)", branch,
                      change_name(inquiry, carrier), circumstances(inquiry, standing));
    else if (standing->state == STATE_REVERTED && standing->blocking)
        raise_concern(subject, ALERT_REVERTED, 0, "is no longer on %s (%s)", branch,
                      circumstances(inquiry, standing));
    else if (standing->state == STATE_PENDING && carrier)
        raise_concern(subject, ALERT_STALLED, carrier->at + inquiry->policy->stalled_after,
                      "still waits for %s to be merged into %s (open since %s)",
                      change_name(inquiry, carrier), branch,
                      timestamp_format_date(carrier->at).text);
}

/* These two ask a person to look, so any decision answers them. */
static void raise_for_links(const Subject *subject)
{
    Inquiry *inquiry = subject->inquiry;
    const Standing *standing = subject->standing;
    const Link *contradicted = standing_last_link(standing, LINK_CONTRADICTED);
    const char *branch = standing->branch->name;

    if (standing->is_decided || standing->state == STATE_INHERITED)
        return;
    if (contradicted && standing->state != STATE_DONE)
        raise_concern(subject, ALERT_CONTRADICTED, 0,
                      "is named by %s on %s, which carries #%d and nothing of it",
                      change_name(inquiry, contradicted->change), branch,
                      contradicted->instead->number);
    if (standing->state == STATE_DONE && !standing->pull->is_source)
        raise_concern(subject, ALERT_SOURCE_UNMERGED, 0, "reached %s in %s, but %s", branch,
                      change_name(inquiry, standing->carrier->change),
                      standing->pull->fact->state == PULL_OPEN ? "is still open itself"
                                                               : "was itself closed unmerged");
}

void concerns_draft(Inquiry *inquiry, const Standing *standing, Draft *draft)
{
    const Subject subject = {inquiry, standing, draft};

    if (standing->branch->status != BRANCH_ACTIVE)
        return;
    raise_for_state(&subject);
    raise_for_links(&subject);
}
