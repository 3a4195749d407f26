/* service/watchdog.h: tells systemd that the loop is turning. The beat comes from a timer on
 * the loop itself, so it stops exactly when the daemon hangs. */
#pragma once
#include <uv.h>

typedef struct Watchdog Watchdog;

/* NULL if systemd has not asked for one. */
Watchdog *watchdog_start(uv_loop_t *loop);
/* The memory goes as the loop runs on. Accepts NULL. */
void watchdog_close(Watchdog *watchdog);
