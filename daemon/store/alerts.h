/* store/alerts.h: opens and resolves the alerts about backports. */
#pragma once
#include "model/git.h"
#include "store/store.h"

/* Opens each pending alert that is due by repo.github_time, and resolves those that are no longer
 * pending or whose repository is no longer tracked. Inside a write transaction. */
MUST_USE bool store_settle_alerts(Store *store, RepoId repo, GError **error);
