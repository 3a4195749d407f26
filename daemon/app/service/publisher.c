#include "app/service/publisher.h"

#include "app/report/publish.h"
#include "base/log.h"
#include "sync/worker.h"

/* With many repositories a poll is always ending, so each writing is followed by a rest that is
 * this many times as long. */
enum {
    REST_FACTOR = 20
};

/* The job's own: a cancelled job outlives its publisher. */
typedef struct {
    char *report_file;
    char *metrics_file;
    uint64_t took_ms;
    Publisher *publisher;
} Edition;

struct Publisher {
    Worker *worker;
    uv_timer_t rest;
    Job *job;
    Edition *next; /* NULL unless one is wanted */
    bool is_failing;
};

static void start_next(Publisher *publisher);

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
    const bool ok = publish_files(store, edition->report_file, edition->metrics_file, error);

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
    Publisher *publisher = edition->publisher;

    if (error && !publisher->is_failing)
        log_message(LEVEL_WARNING, "%s", error->message);
    else if (!error && publisher->is_failing)
        log_message(LEVEL_NOTICE, "resolved: the report and the metrics are written again");
    publisher->is_failing = error != NULL;
    publisher->job = NULL;
    uv_timer_start(&publisher->rest, on_rested, REST_FACTOR * edition->took_ms + 1, 0);
}

static void start_next(Publisher *publisher)
{
    static const JobKind WRITING = {write_files, on_written, edition_free};

    if (publisher->next && !publisher->job && !uv_is_active((uv_handle_t *)&publisher->rest))
        publisher->job =
            worker_submit(publisher->worker, &WRITING, g_steal_pointer(&publisher->next));
}

void publisher_refresh(Publisher *publisher, const Config *config)
{
    g_clear_pointer(&publisher->next, edition_free);
    if (!config->report_file && !config->metrics_file)
        return;
    publisher->next = g_new(Edition, 1);
    *publisher->next = (Edition){.report_file = g_strdup(config->report_file),
                                 .metrics_file = g_strdup(config->metrics_file),
                                 .publisher = publisher};
    start_next(publisher);
}

Publisher *publisher_new(uv_loop_t *loop, const char *database)
{
    Publisher *publisher = g_new0(Publisher, 1);

    publisher->worker = worker_new(loop, database, STORE_READ);
    uv_timer_init(loop, &publisher->rest);
    publisher->rest.data = publisher;
    return publisher;
}

static void on_closed(uv_handle_t *timer)
{
    g_free(timer->data);
}

void publisher_close(Publisher *publisher)
{
    if (!publisher)
        return;
    job_cancel(publisher->job);
    worker_close(publisher->worker);
    g_clear_pointer(&publisher->next, edition_free);
    uv_close((uv_handle_t *)&publisher->rest, on_closed);
}
