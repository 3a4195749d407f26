/* report/metrics.h: the metrics, in Prometheus's text format. */
#pragma once
#include "store/report.h"

/* `repo` may be EVERY_REPO. The caller holds a transaction, and owns the result. */
MUST_USE char *metrics_render(Store *store, RepoId repo, GError **error);
