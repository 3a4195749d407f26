/* app/report/metrics.h: the metrics, in Prometheus's text format. */
#pragma once
#include "store/store.h"

/* The caller owns the result. */
MUST_USE char *metrics_render(Store *store, GError **error);
