/* app/service/publisher.h: keeps the report and the metrics fresh, off the loop's thread. */
#pragma once
#include <uv.h>

#include "app/config.h"

typedef struct Publisher Publisher;

Publisher *publisher_new(uv_loop_t *loop, const char *database);
/* The memory goes as the loop runs on. Accepts NULL. */
void publisher_close(Publisher *publisher);

/* Writes the files of `config` soon. Calls that come close together are served by one writing.
 * A failure is logged, once. */
void publisher_refresh(Publisher *publisher, const Config *config);
