#include "store/alerts.h"

#include "store/statement.h"

bool store_settle_alerts(Store *store, RepoId repo, GError **error)
{
    return store_run_script(store, SQL_SETTLE_ALERTS, repo, error);
}
