#include "store/ref_facts.h"

#include "store/statement.h"

static Stmt *ref_stmt(Store *store, EmbeddedStatements id, RepoId repo, RefKind kind)
{
    Stmt *stmt = store_repo_stmt(store, id, repo);

    stmt_bind_text(stmt, ":kind", kind == REF_BRANCH ? "branch" : "tag");
    return stmt;
}

static void stored_ref_free(void *pointer)
{
    StoredRef *ref = pointer;

    g_free(ref->name);
    g_free(ref->sha);
    g_free(ref->object_sha);
    g_free(ref);
}

GHashTable *store_read_refs(Store *store, RepoId repo, RefKind kind, GError **error)
{
    g_autoptr(Stmt) stmt = ref_stmt(store, SQL_LIST_STORED_REFS, repo, kind);
    g_autoptr(GHashTable) refs =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, stored_ref_free);

    while (stmt_next(stmt)) {
        StoredRef *ref = g_new(StoredRef, 1);

        *ref = (StoredRef){.name = g_strdup(stmt_text(stmt, 0)),
                           .sha = g_strdup(stmt_text(stmt, 1)),
                           .object_sha = g_strdup(stmt_text(stmt, 2)),
                           .is_tracked = stmt_int(stmt, 3)};
        g_hash_table_replace(refs, ref->name, ref);
    }
    return stmt_finish(stmt, error) ? g_steal_pointer(&refs) : NULL;
}

bool store_read_branch_head(Store *store, RepoId repo, const char *name, char **sha, GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_READ_BRANCH_HEAD, repo);

    stmt_bind_text(stmt, ":name", name);
    *sha = stmt_next(stmt) ? g_strdup(stmt_text(stmt, 0)) : NULL;
    return stmt_finish(stmt, error);
}

bool store_is_branch_spoken_of(Store *store, RepoId repo, const char *name, bool *found,
                               GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_IS_BRANCH_SPOKEN_OF, repo);

    stmt_bind_text(stmt, ":name", name);
    *found = stmt_next(stmt);
    return stmt_finish(stmt, error);
}

bool store_save_ref(Store *store, RepoId repo, RefKind kind, const Ref *ref, const char *object_sha,
                    Timestamp now, GError **error)
{
    g_autoptr(Stmt) stmt = ref_stmt(store, SQL_SAVE_REF, repo, kind);

    stmt_bind_text(stmt, ":name", ref->name);
    stmt_bind_text(stmt, ":sha", ref->sha);
    stmt_bind_text(stmt, ":object_sha", object_sha);
    stmt_bind_int(stmt, ":now", now);
    return stmt_finish(stmt, error);
}

bool store_delete_ref(Store *store, RepoId repo, RefKind kind, const char *name, GError **error)
{
    g_autoptr(Stmt) stmt = ref_stmt(store, SQL_DELETE_REF, repo, kind);

    stmt_bind_text(stmt, ":name", name);
    return stmt_finish(stmt, error);
}
