#include "service/alert_lines.h"

#include "base/log.h"
#include "base/text.h"
#include "model/change.h"
#include "service/gate.h"

static const LogEvent OPENING_EVENTS[ALERT_KIND_COUNT] = {
    [ALERT_MISSING] = EVENT_MISSING,
    [ALERT_LIKELY] = EVENT_LIKELY,
    [ALERT_STALLED] = EVENT_STALLED,
    [ALERT_REVERTED] = EVENT_REVERTED,
    [ALERT_CONTRADICTED] = EVENT_CONTRADICTED,
    [ALERT_SOURCE_UNMERGED] = EVENT_SOURCE_UNMERGED,
    [ALERT_SYNC] = EVENT_SYNC,
    [ALERT_PARTIAL] = EVENT_PARTIAL,
    [ALERT_UNMERGED] = EVENT_UNMERGED,
    [ALERT_PUBLISH] = EVENT_PUBLISH,
    [ALERT_ADVISORY] = EVENT_ADVISORY,
};

/* NULL where the alert is about no one change. */
static char *name_change(const AlertNews *news)
{
    const ChangeText name = change_key_format((ChangeKey){news->pr, news->sha});

    return *name.text ? g_strconcat(news->repo, news->pr ? "" : "@", name.text, NULL) : NULL;
}

void log_alert(const AlertNews *news)
{
    const char *kind = ALERT_KIND_NAMES[news->kind];
    g_autofree char *change = name_change(news);
    const LogFields fields = {.repo = news->repo,
                              .pr = news->pr,
                              .sha = news->sha,
                              .change = change,
                              .branch = news->branch,
                              .kind = kind,
                              .url = news->url,
                              .advisories = news->advisories};

    if (news->is_quiet && output_is_public())
        return;
    if (news->has_opened)
        log_event(news->is_urgent ? LEVEL_ERROR : LEVEL_WARNING, OPENING_EVENTS[news->kind],
                  &fields, "%s: %s", kind, news->message);
    if (news->resolution)
        log_event(LEVEL_NOTICE, EVENT_RESOLVED, &fields, "resolved: %s%s%s: %s (was %s)",
                  change ? change : news->repo, news->branch ? " on " : "",
                  news->branch ? news->branch : "", news->resolution, kind);
}

void log_import_summary(const char *repo, const ImportSummary *summary)
{
    g_autoptr(GString) line = g_string_new(NULL);

    g_string_printf(line,
                    "%s: first sync done: %d pull request%s, %d active release branch%s; "
                    "%d backport%s done, %d missing",
                    repo, summary->pulls, text_plural(summary->pulls, "", "s"),
                    summary->active_branches, text_plural(summary->active_branches, "", "es"),
                    summary->done, text_plural(summary->done, "", "s"), summary->missing);
    if (summary->muted_alerts)
        g_string_append_printf(line,
                               ". Only the %d most recent of %d alerts were logged: "
                               "`backportd alerts` lists them all",
                               summary->open_alerts - summary->muted_alerts, summary->open_alerts);
    log_event(LEVEL_NOTICE, EVENT_FIRST_SYNC, &(LogFields){.repo = repo}, "%s", line->str);
}
