/* report/files.h: the files that the daemon keeps fresh for a web server and for
 * node_exporter's textfile collector. */
#pragma once
#include <uv.h>

#include "config/config.h"
#include "store/store.h"

/* Writes the HTML page and the metrics; a NULL path is left out. Each file is replaced whole, so
 * a reader never sees half of one, and a failure with one does not hold back the other.
 * Only reads `store`, and may run on any thread that has it to itself. */
MUST_USE bool report_write_files(Store *store, const char *report_file, const char *metrics_file,
                                 GError **error);

/* Does that for the daemon, off the loop's thread. */
typedef struct FileUpdater FileUpdater;

FileUpdater *file_updater_new(uv_loop_t *loop, const char *database);
/* The memory goes as the loop runs on. Accepts NULL. */
void file_updater_close(FileUpdater *updater);

/* Writes the files of `config` soon. Calls that come close together are served by one writing.
 * A failure is logged, once. */
void file_updater_refresh(FileUpdater *updater, const Config *config);
