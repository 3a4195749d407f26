#include "store/decisions.h"

#include "store/statement.h"

static Stmt *branch_stmt(Store *store, EmbeddedStatements id, RepoId repo, const char *branch)
{
    Stmt *stmt = store_repo_stmt(store, id, repo);

    stmt_bind_text(stmt, ":branch", branch);
    return stmt;
}

static Stmt *decision_stmt(Store *store, EmbeddedStatements id, RepoId repo,
                           const NewDecision *decision)
{
    Stmt *stmt = branch_stmt(store, id, repo, decision->branch);

    stmt_bind_int(stmt, ":change", decision->change);
    stmt_bind_int_or_null(stmt, ":as_of", decision->comment_id ? decision->decided_at : 0);
    return stmt;
}

static bool append_texts(Stmt *stmt, GPtrArray *texts, GError **error)
{
    while (stmt_next(stmt))
        g_ptr_array_add(texts, g_strdup(stmt_text(stmt, 0)));
    return stmt_finish(stmt, error);
}

bool store_add_decision(Store *store, RepoId repo, const NewDecision *decision, GError **error)
{
    g_autoptr(Stmt) stmt = decision_stmt(store, SQL_ADD_DECISION, repo, decision);

    stmt_bind_text(stmt, ":kind", DECISION_KIND_NAMES[decision->kind]);
    stmt_bind_text(stmt, ":target", decision->target);
    stmt_bind_text(stmt, ":reason", decision->reason);
    stmt_bind_text(stmt, ":decided_by", decision->decided_by);
    stmt_bind_int(stmt, ":decided_at", decision->decided_at);
    stmt_bind_int_or_null(stmt, ":comment_id", decision->comment_id);
    return stmt_finish(stmt, error);
}

bool store_forget_decisions(Store *store, RepoId repo, const NewDecision *retraction, bool *found,
                            GError **error)
{
    g_autoptr(Stmt) stmt = decision_stmt(store, SQL_FORGET_DECISIONS, repo, retraction);

    stmt_bind_text(stmt, ":forgotten_by", retraction->decided_by);
    stmt_bind_int(stmt, ":forgotten_at", retraction->decided_at);
    stmt_bind_int_or_null(stmt, ":comment_id", retraction->comment_id);
    *found = stmt_next(stmt);
    return stmt_finish(stmt, error);
}

bool store_list_linked_targets(Store *store, RepoId repo, const NewDecision *decision,
                               GPtrArray *targets, GError **error)
{
    g_autoptr(Stmt) stmt = decision_stmt(store, SQL_LIST_LINKED_TARGETS, repo, decision);

    return append_texts(stmt, targets, error);
}

bool store_find_commits_on_branch(Store *store, RepoId repo, const char *branch, const char *prefix,
                                  GPtrArray *shas, GError **error)
{
    g_autoptr(Stmt) stmt = branch_stmt(store, SQL_FIND_COMMIT_ON_BRANCH, repo, branch);

    stmt_bind_text(stmt, ":prefix", prefix);
    return append_texts(stmt, shas, error);
}

bool store_change_is_on_branch(Store *store, RepoId repo, const char *branch, ChangeId change,
                               bool *found, GError **error)
{
    g_autoptr(Stmt) stmt = branch_stmt(store, SQL_FIND_CHANGE_ON_BRANCH, repo, branch);

    stmt_bind_int(stmt, ":change", change);
    *found = stmt_next(stmt);
    return stmt_finish(stmt, error);
}
