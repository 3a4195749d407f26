#include "store/alerts.h"

#include "base/array.h"
#include "base/names.h"
#include "base/text.h"
#include "rules_version.h"
#include "store/explanation.h"
#include "store/queries.h"
#include "store/statement.h"

/* acme/widgets#10 is not on 1.4.x (merged 2025-10-07; wanted: label backport-1.4): "Title" URL */
static char *word_alert(AlertKind kind, const char *headline, const BackportRow *row)
{
    /* These are about a link, and their headlines say it all. The others name the backport. */
    const bool is_about_link = kind == ALERT_CONTRADICTED || kind == ALERT_SOURCE_UNMERGED;
    g_autoptr(Explanation) explanation = explain_row(row, NULL);
    g_autofree char *summary = explanation_summary(explanation, 1U << DETAIL_BACKPORT);
    g_autoptr(GString) aside = g_string_new(NULL);
    g_autoptr(GString) line = g_string_new(NULL);

    if (row->merged_at)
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

/* `due` is at a row of list_due_alerts. One that is about no one change has all its words. */
static bool open_alert(Store *store, RepoId repo, Stmt *due, GError **error)
{
    const char *kind = stmt_text(due, 0), *headline = stmt_text(due, 3);
    const BackportFilter filter = {.change = stmt_int64(due, 1), .branch = stmt_text(due, 2)};
    g_autoptr(Records) rows = records_new(&BACKPORT_ROW);

    if (filter.change && !store_query_backports(store, repo, &filter, rows, error))
        return false;

    const BackportRow *row = array_at(rows->items, 0);
    g_autofree char *message =
        row ? word_alert(NAME_INDEX(ALERT_KIND_NAMES, kind), headline, row) : g_strdup(headline);
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_OPEN_ALERT, repo);
    stmt_bind_text(stmt, ":kind", kind);
    stmt_bind_int_or_null(stmt, ":change", filter.change);
    stmt_bind_text(stmt, ":branch", filter.branch);
    stmt_bind_text(stmt, ":message", message);
    return stmt_finish(stmt, error);
}

bool store_settle_alerts(Store *store, RepoId repo, GError **error)
{
    if (!store_run_script(store, SQL_RESOLVE_ALERTS, repo, error))
        return false;

    g_autoptr(Stmt) due = store_repo_stmt(store, SQL_LIST_DUE_ALERTS, repo);
    stmt_bind_int(due, ":rules", ANALYSIS_RULES);
    while (stmt_next(due))
        if (!open_alert(store, repo, due, error))
            return false;
    return stmt_finish(due, error);
}
