#include "store/mirror_state.h"

#include "store/statement.h"

bool store_read_mirror_state(Store *store, RepoId repo, MirrorState *state, GError **error)
{
    g_autoptr(Stmt) stmt = store_query(store, SQL_READ_MIRROR_STATE, repo, NULL);

    *state = (MirrorState){0};
    if (stmt_next(stmt))
        *state = (MirrorState){stmt_int(stmt, 0), stmt_int(stmt, 1), stmt_int(stmt, 2),
                               stmt_int64(stmt, 3)};
    return stmt_finish(stmt, error);
}

bool store_save_mirror_state(Store *store, RepoId repo, int64_t size, const char *failure,
                             GError **error)
{
    MirrorState before;

    if (!store_run(store, SQL_SAVE_MIRROR_STATE, repo,
                   ARGS(arg_int(":size", size), arg_text(":error", failure)), error) ||
        !store_read_mirror_state(store, repo, &before, error))
        return false;
    return before.is_usable == !failure ||
           store_run(store, failure ? SQL_STOP_USING_MIRROR : SQL_START_USING_MIRROR, repo, NULL,
                     error);
}

bool store_forget_mirror(Store *store, RepoId repo, GError **error)
{
    return store_run(store, SQL_STOP_USING_MIRROR, repo, NULL, error) &&
           store_run(store, SQL_FORGET_MIRROR, repo, NULL, error);
}

bool store_read_pull_hashes(Store *store, RepoId repo, const char *number, char **head, char **base,
                            char **merge, GError **error)
{
    g_autoptr(Stmt) stmt =
        store_query(store, SQL_READ_PULL_HASHES, repo, ARGS(arg_text(":number", number)));

    if (stmt_next(stmt)) {
        *head = g_strdup(stmt_text(stmt, 0));
        *base = g_strdup(stmt_text(stmt, 1));
        *merge = g_strdup(stmt_text(stmt, 2));
    }
    return stmt_finish(stmt, error);
}

GHashTable *store_list_pulls_merged_together(Store *store, RepoId repo, GError **error)
{
    return store_read_map(store, SQL_LIST_PULLS_MERGED_TOGETHER, repo, NULL, error);
}
