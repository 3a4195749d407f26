/* report/file_updater.h: keeps the report and the metrics fresh, off the loop's thread. */
#pragma once
#include <uv.h>

#include "config/config.h"

typedef struct FileUpdater FileUpdater;

FileUpdater *file_updater_new(uv_loop_t *loop, const char *database);
/* The memory goes as the loop runs on. Accepts NULL. */
void file_updater_close(FileUpdater *updater);

/* Writes the files of `config` soon. Calls that come close together are served by one writing.
 * A failure is logged, once. */
void file_updater_refresh(FileUpdater *updater, const Config *config);
