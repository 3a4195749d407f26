#include "store/comment_facts.h"

#include "store/registry.h"
#include "store/statement.h"

static Stmt *comment_stmt(Store *store, EmbeddedStatements statement, RepoId repo, int64_t id)
{
    Stmt *stmt = store_repo_stmt(store, statement, repo);

    stmt_bind_int(stmt, ":id", id);
    return stmt;
}

bool store_save_comment(Store *store, RepoId repo, const Comment *comment, bool is_command,
                        Permission permission, GError **error)
{
    g_autoptr(Stmt) stmt = comment_stmt(store, SQL_SAVE_COMMENT, repo, comment->id);

    stmt_bind_int(stmt, ":number", comment->number);
    stmt_bind_text(stmt, ":author", comment->author);
    stmt_bind_text(stmt, ":association", comment->association);
    stmt_bind_int(stmt, ":created_at", comment->created_at);
    stmt_bind_text(stmt, ":body", comment->body);
    stmt_bind_int(stmt, ":is_command", is_command);
    if (permission != PERMISSION_UNKNOWN)
        stmt_bind_int(stmt, ":may_write", permission == PERMISSION_WRITE);
    return stmt_finish(stmt, error);
}

bool store_delete_comment(Store *store, RepoId repo, int64_t id, GError **error)
{
    g_autoptr(Stmt) stmt = comment_stmt(store, SQL_DELETE_COMMENT, repo, id);

    return stmt_finish(stmt, error) &&
           (!stmt_changes(stmt) || store_bump_revision(store, repo, error));
}

bool store_read_comment_body(Store *store, RepoId repo, int64_t id, char **body, GError **error)
{
    g_autoptr(Stmt) stmt = comment_stmt(store, SQL_READ_COMMENT_BODY, repo, id);

    *body = stmt_next(stmt) ? g_strdup(stmt_text(stmt, 0)) : NULL;
    return stmt_finish(stmt, error);
}

GPtrArray *store_list_comments_to_confirm(Store *store, RepoId repo, bool only_deciding,
                                          bool (*test)(const char *body), GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_LIST_COMMENTS_TO_CONFIRM, repo);
    g_autoptr(GPtrArray) comments = g_ptr_array_new_with_free_func((GDestroyNotify)comment_free);

    stmt_bind_int(stmt, ":only_deciding", only_deciding);
    while (stmt_next(stmt)) {
        if (!test(stmt_text(stmt, 2)))
            continue;
        Comment *comment = g_new(Comment, 1);
        *comment = (Comment){.id = stmt_int64(stmt, 0), .created_at = stmt_int64(stmt, 1)};
        g_ptr_array_add(comments, comment);
    }
    return stmt_finish(stmt, error) ? g_steal_pointer(&comments) : NULL;
}
