#include "store/report.h"

#include "model/verdict.h"
#include "store/statement.h"

static const struct {
    const char *key;
    EmbeddedStatements rows; /* one JSON object in each */
} PAGE_ARRAYS[] = {
    {"repos", SQL_PAGE_REPOS}, {"branches", SQL_PAGE_BRANCHES}, {"verdicts", SQL_PAGE_VERDICTS},
    {"links", SQL_PAGE_LINKS}, {"alerts", SQL_PAGE_ALERTS},     {"backlog", SQL_PAGE_BACKLOG},
};

static bool append_rows(GString *json, Store *store, RepoId repo, EmbeddedStatements rows,
                        GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, rows, repo);

    for (const char *separator = "\n"; stmt_next(stmt); separator = ",\n")
        g_string_append(g_string_append(json, separator), stmt_text(stmt, 0));
    return stmt_finish(stmt, error);
}

char *store_read_page_data(Store *store, RepoId repo, GError **error)
{
    g_autoptr(GString) json = g_string_new("{");

    for (size_t i = 0; i < G_N_ELEMENTS(PAGE_ARRAYS); i++) {
        g_string_append_printf(json, "%s\"%s\":[", i ? ",\n" : "", PAGE_ARRAYS[i].key);
        if (!append_rows(json, store, repo, PAGE_ARRAYS[i].rows, error))
            return NULL;
        g_string_append_c(json, ']');
    }
    g_string_append_c(json, '}');
    return g_string_free(g_steal_pointer(&json), FALSE);
}

static void sample_free(void *pointer)
{
    Sample *sample = pointer;

    g_free(sample->metric);
    g_free(sample->repo);
    g_free(sample->branch);
    g_free(sample->class);
    g_free(sample);
}

/* As a JSON array. They are our own words, and need no escaping. */
static void bind_names(Stmt *stmt, const char *parameter, const char *const *names, size_t count)
{
    g_autoptr(GString) json = g_string_new("[");

    for (size_t i = 0; i < count; i++)
        g_string_append_printf(json, "%s\"%s\"", i ? "," : "", names[i]);
    stmt_bind_text(stmt, parameter, g_string_append_c(json, ']')->str);
}

GPtrArray *store_read_samples(Store *store, RepoId repo, GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_METRIC_SAMPLES, repo);
    g_autoptr(GPtrArray) samples = g_ptr_array_new_with_free_func(sample_free);

    bind_names(stmt, ":states", STATE_NAMES, STATE_COUNT);
    bind_names(stmt, ":kinds", ALERT_KIND_NAMES, ALERT_KIND_COUNT);
    while (stmt_next(stmt)) {
        Sample *sample = g_new(Sample, 1);
        *sample = (Sample){
            .metric = g_strdup(stmt_text(stmt, 0)),
            .repo = g_strdup(stmt_text(stmt, 1)),
            .branch = g_strdup(stmt_text(stmt, 2)),
            .class = g_strdup(stmt_text(stmt, 3)),
            .value = stmt_int64(stmt, 4),
        };
        g_ptr_array_add(samples, sample);
    }
    return stmt_finish(stmt, error) ? g_steal_pointer(&samples) : NULL;
}
