#include "report/files.h"

#include <sys/stat.h>

#include "base/log.h"
#include "report/metrics.h"
#include "report/page.h"
#include "store/worker.h"

typedef char *Render(Store *store, RepoId repo, GError **error);

/* The new file is renamed over whatever has that name. */
static bool check_replaceable(const Store *store, const char *path, GError **error)
{
    struct stat target;
    struct stat database;

    if (stat(path, &target) != 0)
        return true;
    if (!S_ISREG(target.st_mode))
        return error_set(error, ERROR_FAILED, "it is not a regular file");
    if (stat(store_path(store), &database) == 0 && database.st_dev == target.st_dev &&
        database.st_ino == target.st_ino)
        return error_set(error, ERROR_FAILED, "it is the database");
    return true;
}

static char *render_snapshot(Store *store, Render *render, GError **error)
{
    g_autoptr(Txn) snapshot = store_begin_read(store, error);

    return snapshot ? render(store, EVERY_REPO, error) : NULL;
}

static bool publish(Store *store, Render *render, const char *key, const char *path, GError **error)
{
    if (!path)
        return true;
    g_autofree char *text =
        check_replaceable(store, path, error) ? render_snapshot(store, render, error) : NULL;
    return (text && g_file_set_contents(path, text, -1, error)) ||
           error_wrap(error, "cannot write %s %s", key, path);
}

bool report_write_files(Store *store, const char *report_file, const char *metrics_file,
                        GError **error)
{
    bool has_page = publish(store, html_render, "report_file", report_file, error);

    return publish(store, metrics_render, "metrics_file", metrics_file, has_page ? error : NULL) &&
           has_page;
}

/* ---- Off the loop's thread ---- */

/* With many repositories a poll is always ending, so each writing is followed by a rest that is
 * this many times as long. */
enum {
    REST_FACTOR = 20
};

/* The job's own: a cancelled job outlives its updater. */
typedef struct {
    char *report_file;
    char *metrics_file;
    uint64_t took_ms;
    FileUpdater *updater;
} Edition;

struct FileUpdater {
    Worker *worker;
    uv_timer_t rest;
    Job *job;
    Edition *next; /* NULL unless one is wanted */
    bool is_failing;
};

static void start_next(FileUpdater *updater);

static void edition_free(void *data)
{
    Edition *edition = data;

    g_free(edition->report_file);
    g_free(edition->metrics_file);
    g_free(edition);
}

static bool write_files(Store *store, void *data, GError **error)
{
    Edition *edition = data;
    const gint64 began = g_get_monotonic_time();
    const bool ok = report_write_files(store, edition->report_file, edition->metrics_file, error);

    edition->took_ms = (uint64_t)((g_get_monotonic_time() - began) / G_TIME_SPAN_MILLISECOND);
    return ok;
}

static void on_rested(uv_timer_t *timer)
{
    start_next(timer->data);
}

static void on_written(void *data, const GError *error)
{
    const Edition *edition = data;
    FileUpdater *updater = edition->updater;

    if (error && !updater->is_failing)
        log_message(LEVEL_WARNING, "%s", error->message);
    else if (!error && updater->is_failing)
        log_message(LEVEL_NOTICE, "resolved: the report and the metrics are written again");
    updater->is_failing = error != NULL;
    updater->job = NULL;
    uv_timer_start(&updater->rest, on_rested, REST_FACTOR * edition->took_ms + 1, 0);
}

static void start_next(FileUpdater *updater)
{
    static const JobKind WRITING = {write_files, on_written, edition_free};

    if (updater->next && !updater->job && !uv_is_active((uv_handle_t *)&updater->rest))
        updater->job = worker_submit(updater->worker, &WRITING, g_steal_pointer(&updater->next));
}

void file_updater_refresh(FileUpdater *updater, const Config *config)
{
    g_clear_pointer(&updater->next, edition_free);
    if (!config->report_file && !config->metrics_file)
        return;
    updater->next = g_new(Edition, 1);
    *updater->next = (Edition){.report_file = g_strdup(config->report_file),
                               .metrics_file = g_strdup(config->metrics_file),
                               .updater = updater};
    start_next(updater);
}

FileUpdater *file_updater_new(uv_loop_t *loop, const char *database)
{
    FileUpdater *updater = g_new0(FileUpdater, 1);

    updater->worker = worker_new(loop, database, STORE_READ);
    uv_timer_init(loop, &updater->rest);
    updater->rest.data = updater;
    return updater;
}

static void on_closed(uv_handle_t *timer)
{
    g_free(timer->data);
}

void file_updater_close(FileUpdater *updater)
{
    if (!updater)
        return;
    job_cancel(updater->job);
    worker_close(updater->worker);
    g_clear_pointer(&updater->next, edition_free);
    uv_close((uv_handle_t *)&updater->rest, on_closed);
}
