#include "store/mirror_state.h"

#include "store/statement.h"

bool store_read_mirror_state(Store *store, RepoId repo, MirrorState *state, GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_READ_MIRROR_STATE, repo);

    *state = (MirrorState){0};
    if (stmt_next(stmt))
        *state = (MirrorState){stmt_int(stmt, 0), stmt_int(stmt, 1), stmt_int(stmt, 2),
                               stmt_int64(stmt, 3)};
    return stmt_finish(stmt, error);
}

bool store_save_mirror_state(Store *store, RepoId repo, int64_t size, const char *failure,
                             GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_SAVE_MIRROR_STATE, repo);
    MirrorState before;

    stmt_bind_int(stmt, ":size", size);
    stmt_bind_text(stmt, ":error", failure);
    if (!stmt_finish(stmt, error) || !store_read_mirror_state(store, repo, &before, error))
        return false;
    return before.is_usable == !failure ||
           store_run_script(store, failure ? SQL_STOP_USING_MIRROR : SQL_START_USING_MIRROR, repo,
                            error);
}

bool store_forget_mirror(Store *store, RepoId repo, GError **error)
{
    return store_run_script(store, SQL_STOP_USING_MIRROR, repo, error) &&
           store_run_script(store, SQL_FORGET_MIRROR, repo, error);
}

bool store_read_pull_hashes(Store *store, RepoId repo, const char *number, char **head, char **base,
                            char **merge, GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_READ_PULL_HASHES, repo);

    stmt_bind_text(stmt, ":number", number);
    if (stmt_next(stmt)) {
        *head = g_strdup(stmt_text(stmt, 0));
        *base = g_strdup(stmt_text(stmt, 1));
        *merge = g_strdup(stmt_text(stmt, 2));
    }
    return stmt_finish(stmt, error);
}

GHashTable *store_list_pulls_merged_together(Store *store, RepoId repo, GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_LIST_PULLS_MERGED_TOGETHER, repo);
    g_autoptr(GHashTable) heads = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);

    while (stmt_next(stmt))
        g_hash_table_insert(heads, g_strdup(stmt_text(stmt, 0)), g_strdup(stmt_text(stmt, 1)));
    return stmt_finish(stmt, error) ? g_steal_pointer(&heads) : NULL;
}
