#include "store/decisions.h"

#include "store/statement.h"

static Stmt *branch_stmt(Store *store, EmbeddedStatements id, RepoId repo, const char *branch)
{
    Stmt *stmt = store_repo_stmt(store, id, repo);

    stmt_bind_text(stmt, ":branch", branch);
    return stmt;
}

bool store_add_decision(Store *store, RepoId repo, const DecisionRow *decision, GError **error)
{
    g_autoptr(Stmt) stmt = branch_stmt(store, SQL_ADD_DECISION, repo, decision->branch);

    stmt_bind_int(stmt, ":pr", decision->pr);
    stmt_bind_text(stmt, ":kind", DECISION_KIND_NAMES[decision->kind]);
    stmt_bind_text(stmt, ":target", decision->target);
    stmt_bind_text(stmt, ":reason", decision->reason);
    stmt_bind_text(stmt, ":decided_by", decision->decided_by);
    stmt_bind_int(stmt, ":decided_at", decision->decided_at);
    return stmt_finish(stmt, error);
}

bool store_forget_decisions(Store *store, RepoId repo, const DecisionRow *retraction, bool *found,
                            GError **error)
{
    g_autoptr(Stmt) stmt = branch_stmt(store, SQL_FORGET_DECISIONS, repo, retraction->branch);

    stmt_bind_int(stmt, ":pr", retraction->pr);
    stmt_bind_text(stmt, ":forgotten_by", retraction->decided_by);
    stmt_bind_int(stmt, ":forgotten_at", retraction->decided_at);
    *found = stmt_next(stmt);
    return stmt_finish(stmt, error);
}

bool store_find_commits_on_branch(Store *store, RepoId repo, const char *branch, const char *prefix,
                                  GPtrArray *shas, GError **error)
{
    g_autoptr(Stmt) stmt = branch_stmt(store, SQL_FIND_COMMIT_ON_BRANCH, repo, branch);

    stmt_bind_text(stmt, ":prefix", prefix);
    while (stmt_next(stmt))
        g_ptr_array_add(shas, g_strdup(stmt_text(stmt, 0)));
    return stmt_finish(stmt, error);
}

bool store_pull_is_on_branch(Store *store, RepoId repo, const char *branch, int pr, bool *found,
                             GError **error)
{
    g_autoptr(Stmt) stmt = branch_stmt(store, SQL_FIND_PULL_ON_BRANCH, repo, branch);

    stmt_bind_int(stmt, ":pr", pr);
    *found = stmt_next(stmt);
    return stmt_finish(stmt, error);
}
