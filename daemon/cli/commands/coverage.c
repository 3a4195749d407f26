#include "cli/commands/coverage.h"

#include "base/array.h"
#include "base/log.h"

static bool lacks_past(Store *store, RepoId repo, const char *branch, const char *tag, bool *lacks,
                       GError **error)
{
    g_autoptr(Records) found = tag ? store_query_tag(store, repo, tag, error)
                                   : store_query_branch(store, repo, branch, error);

    if (!found)
        return false;

    const void *row = array_at(found->items, 0);
    *lacks =
        row && !(tag ? ((const TagRow *)row)->fully_read : ((const BranchRow *)row)->fully_read);
    return true;
}

bool coverage_check(const Scope *scope, const char *branch, const char *tag, bool is_empty,
                    GError **error)
{
    if (!branch && !tag)
        return true;
    FOR_EACH (const RepoRow, repo, scope->repos) {
        bool lacks = false;

        if (!lacks_past(scope->store, repo->id, branch, tag, &lacks, error))
            return false;
        if (!lacks)
            continue;

        g_autofree char *message = g_strdup_printf(
            "%s: %s has changes from before %s, and the history was " NOT_READ_THAT_FAR, repo->repo,
            tag ? tag : branch, timestamp_format_date(repo->since).text);
        if (tag && is_empty)
            return error_set(error, ERROR_STALE, "%s", message);
        log_message(LEVEL_WARNING, "%s", message);
    }
    return true;
}
