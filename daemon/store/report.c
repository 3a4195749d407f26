#include "store/report.h"

#include "model/verdict.h"
#include "store/statement.h"

/* Each gives one JSON object. */
static const EmbeddedStatements PAGE_EXTRAS[] = {SQL_PAGE_REPO, SQL_PAGE_UNLINKED,
                                                 SQL_PAGE_BACKLOG};

bool store_read_page_extras(Store *store, RepoId repo, json_t *object, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(PAGE_EXTRAS); i++) {
        g_autoptr(Stmt) stmt = store_repo_stmt(store, PAGE_EXTRAS[i], repo);

        if (stmt_next(stmt)) {
            g_autofree char *text = g_utf8_make_valid(stmt_text(stmt, 0), -1);

            json_object_update_new(object, json_loads(text, JSON_ALLOW_NUL, NULL));
        }
        if (!stmt_finish(stmt, error))
            return false;
    }
    return true;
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
    bind_names(stmt, ":request_kinds", LOOSE_KIND_NAMES, LOOSE_KIND_COUNT);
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
