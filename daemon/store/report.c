#include "store/report.h"

#include "model/verdict.h"
#include "store/statement.h"

/* Each gives one JSON object. */
static const EmbeddedStatements PAGE_EXTRAS[] = {SQL_PAGE_REPO, SQL_PAGE_UNLINKED,
                                                 SQL_PAGE_BACKLOG};

bool store_read_page_extras(Store *store, RepoId repo, json_t *object, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(PAGE_EXTRAS); i++) {
        g_autoptr(Stmt) stmt = store_query(store, PAGE_EXTRAS[i], repo, NULL);

        if (stmt_next(stmt)) {
            g_autofree char *text = g_utf8_make_valid(stmt_text(stmt, 0), -1);

            json_object_update_new(object, json_loads(text, JSON_ALLOW_NUL, NULL));
        }
        if (!stmt_finish(stmt, error))
            return false;
    }
    return true;
}

static const Field SAMPLE_FIELDS[] = {
    FIELD(Sample, metric, FIELD_TEXT),  FIELD(Sample, repo, FIELD_TEXT),
    FIELD(Sample, branch, FIELD_TEXT),  FIELD(Sample, class, FIELD_TEXT),
    FIELD(Sample, value, FIELD_NUMBER),
};
static const RecordType SAMPLE = RECORD_TYPE(Sample, SAMPLE_FIELDS, 0);

/* As a JSON array, which the caller owns. They are our own words, and need no escaping. */
static char *list_names(const char *const *names, size_t count)
{
    GString *json = g_string_new("[");

    for (size_t i = 0; i < count; i++)
        g_string_append_printf(json, "%s\"%s\"", i ? "," : "", names[i]);
    return g_string_free(g_string_append_c(json, ']'), FALSE);
}

Records *store_read_samples(Store *store, RepoId repo, GError **error)
{
    g_autofree char *states = list_names(STATE_NAMES, STATE_COUNT);
    g_autofree char *kinds = list_names(ALERT_KIND_NAMES, ALERT_KIND_COUNT);
    g_autofree char *request_kinds = list_names(LOOSE_KIND_NAMES, LOOSE_KIND_COUNT);

    return store_read_rows(store, SQL_METRIC_SAMPLES, repo,
                           ARGS(arg_text(":states", states), arg_text(":kinds", kinds),
                                arg_text(":request_kinds", request_kinds)),
                           &SAMPLE, error);
}
