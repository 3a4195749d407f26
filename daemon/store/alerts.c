#include "store/alerts.h"

#include "base/array.h"
#include "base/text.h"
#include "rules_version.h"
#include "store/explanation.h"
#include "store/queries.h"
#include "store/statement.h"

typedef struct {
    AlertKind kind;
    ChangeId change; /* 0 if it is about no one change */
    const char *branch;
    const char *message;
    bool is_urgent;
} DueAlert;

static const Field DUE_FIELDS[] = {
    ENUM_FIELD(DueAlert, kind, ALERT_KIND_NAMES), FIELD(DueAlert, change, FIELD_ID),
    FIELD(DueAlert, branch, FIELD_TEXT),          FIELD(DueAlert, message, FIELD_TEXT),
    FIELD(DueAlert, is_urgent, FIELD_FLAG),
};
static const RecordType DUE_ALERT = RECORD_TYPE(DueAlert, DUE_FIELDS, 0);

/* acme/widgets#10 is not on 1.4.x (merged 2025-10-07; wanted: label backport-1.4): "Title" URL */
static char *word_alert(AlertKind kind, const char *headline, const BackportRow *row)
{
    /* These are about a link, and their headlines say it all. The others name the backport. */
    const bool is_about_link = kind == ALERT_CONTRADICTED || kind == ALERT_SOURCE_UNMERGED;
    g_autoptr(Explanation) explanation = explain_row(row, NULL);
    g_autofree char *summary = explanation_summary(
        explanation,
        1U << DETAIL_BACKPORT | (row->wanted_by == WANTED_BY_SECURITY ? 1U << DETAIL_WANTED : 0));
    g_autoptr(GString) aside = g_string_new(NULL);
    g_autoptr(GString) line = g_string_new(NULL);

    if (row->merged_at && kind != ALERT_STALLED) /* whose headline has its own date */
        g_string_printf(aside, "merged %s%s", timestamp_format_date(row->merged_at).text,
                        *summary ? "; " : "");
    g_string_append(aside, summary);

    g_string_printf(line, "%s%s%s %s", row->repo, row->pr ? "" : "@",
                    change_key_format(row_change(row)).text, headline);
    if (aside->len && !is_about_link)
        g_string_append_printf(line, " (%s)", aside->str);
    g_string_append_printf(line, ": \"%s\" %s", row->title ? row->title : "",
                           row->url ? row->url : "");
    return text_printable(line->str);
}

static bool open_alert(Store *store, RepoId repo, const DueAlert *due, GError **error)
{
    const BackportFilter filter = {.change = due->change, .branch = due->branch};
    g_autoptr(Records) rows = records_new(&BACKPORT_ROW);

    /* The others bring their whole message. */
    if (due->change && due->kind != ALERT_ADVISORY &&
        !store_query_backports(store, repo, &filter, rows, error))
        return false;

    const BackportRow *row = array_at(rows->items, 0);
    g_autofree char *message =
        row ? word_alert(due->kind, due->message, row) : g_strdup(due->message);
    return store_run(store, SQL_OPEN_ALERT, repo,
                     ARGS(arg_fields(&DUE_ALERT, due), arg_text(":message", message)), error);
}

bool store_settle_alerts(Store *store, RepoId repo, GError **error)
{
    g_autoptr(Records) due =
        store_read_rows(store, SQL_LIST_DUE_ALERTS, repo, ARGS(arg_int(":rules", ANALYSIS_RULES)),
                        &DUE_ALERT, error);

    if (!due || !store_run(store, SQL_RESOLVE_ALERTS, repo, NULL, error))
        return false;
    FOR_EACH (const DueAlert, alert, due->items)
        if (!open_alert(store, repo, alert, error))
            return false;
    return true;
}
