#include "service/watchdog.h"

#include <glib.h>
#include <systemd/sd-daemon.h>

enum {
    BEATS_PER_TIMEOUT = 3
};

struct Watchdog {
    uv_timer_t timer;
};

static void beat(G_GNUC_UNUSED uv_timer_t *timer)
{
    sd_notify(0, "WATCHDOG=1");
}

Watchdog *watchdog_start(uv_loop_t *loop)
{
    uint64_t timeout_us = 0;

    if (sd_watchdog_enabled(0, &timeout_us) <= 0)
        return NULL;

    Watchdog *watchdog = g_new0(Watchdog, 1);
    const uint64_t period_ms = MAX(timeout_us / 1000 / BEATS_PER_TIMEOUT, 1);
    uv_timer_init(loop, &watchdog->timer);
    watchdog->timer.data = watchdog;
    uv_timer_start(&watchdog->timer, beat, 0, period_ms);
    return watchdog;
}

static void on_closed(uv_handle_t *timer)
{
    g_free(timer->data);
}

void watchdog_close(Watchdog *watchdog)
{
    if (watchdog)
        uv_close((uv_handle_t *)&watchdog->timer, on_closed);
}
