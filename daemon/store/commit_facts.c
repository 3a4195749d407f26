#include "store/commit_facts.h"

#include "base/array.h"
#include "store/registry.h"
#include "store/statement.h"

/* A gap is dated by this many commits before it, so that one wrong clock cannot end a walk. */
enum {
    DATING_COMMITS = 5
};

static Stmt *commit_stmt(Store *store, EmbeddedStatements id, RepoId repo, const char *sha)
{
    Stmt *stmt = store_repo_stmt(store, id, repo);

    stmt_bind_text(stmt, ":sha", sha);
    return stmt;
}

static bool open_gap(Store *store, RepoId repo, const char *sha, Timestamp child_at, int pages_owed,
                     GError **error)
{
    g_autoptr(Stmt) stmt = commit_stmt(store, SQL_OPEN_GAP, repo, sha);

    stmt_bind_int(stmt, ":child_at", child_at);
    stmt_bind_int(stmt, ":pages_owed", pages_owed);
    return stmt_finish(stmt, error);
}

bool store_want_commit(Store *store, RepoId repo, const char *sha, int pages_owed, GError **error)
{
    return open_gap(store, repo, sha, 0, pages_owed, error);
}

bool store_drop_gap(Store *store, RepoId repo, const char *sha, GError **error)
{
    g_autoptr(Stmt) stmt = commit_stmt(store, SQL_CLOSE_GAP, repo, sha);

    return stmt_finish(stmt, error);
}

static bool save_commit(Store *store, RepoId repo, const Commit *commit, bool *is_new,
                        GError **error)
{
    g_autoptr(Stmt) stmt = commit_stmt(store, SQL_SAVE_COMMIT, repo, commit->sha);
    g_autofree char *parents = g_strjoinv(" ", commit->parents);

    stmt_bind_text(stmt, ":parents", parents);
    stmt_bind_int(stmt, ":committed_at", commit->committed_at);
    stmt_bind_text(stmt, ":author", commit->author);
    stmt_bind_text(stmt, ":message", commit->message);
    if (!stmt_finish(stmt, error))
        return false;
    *is_new = stmt_changes(stmt) > 0;
    return !*is_new || store_drop_gap(store, repo, commit->sha, error);
}

static Timestamp date_near(const GPtrArray *commits, guint index)
{
    Timestamp newest = 0;

    for (guint back = 0; back < DATING_COMMITS && back <= index; back++) {
        const Commit *commit = array_at(commits, index - back);

        newest = MAX(newest, commit->committed_at);
    }
    return newest;
}

bool store_save_commits(Store *store, RepoId repo, const GPtrArray *commits, int pages_owed,
                        PageFit *fit, GError **error)
{
    g_autoptr(GPtrArray) added = g_ptr_array_new();

    *fit = (PageFit){0};
    FOR_EACH (const Commit, commit, commits) {
        if (!save_commit(store, repo, commit, &fit->ends_in_new, error))
            return false;
        if (fit->ends_in_new)
            array_add(&added, commit);
        else
            fit->met_stored = true;
    }
    for (guint i = 0; i < array_length(added); i++) {
        const Commit *commit = array_at(added, i);

        for (char *const *parent = commit->parents; *parent; parent++)
            if (!open_gap(store, repo, *parent, date_near(added, i),
                          fit->met_stored ? 0 : pages_owed, error))
                return false;
    }
    return !added->len || store_bump_revision(store, repo, error);
}

bool store_find_gap(Store *store, RepoId repo, Timestamp read_since, Gap *gap, GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_FIND_NEXT_GAP, repo);

    stmt_bind_int_or_null(stmt, ":read_since", read_since);
    *gap = stmt_next(stmt) ? (Gap){g_strdup(stmt_text(stmt, 0)), stmt_int(stmt, 1)} : (Gap){0};
    return stmt_finish(stmt, error);
}

bool store_find_commit(Store *store, RepoId repo, const char *sha, bool *found, Timestamp *date,
                       GError **error)
{
    g_autoptr(Stmt) stmt = commit_stmt(store, SQL_READ_COMMIT_DATE, repo, sha);

    *found = stmt_next(stmt);
    if (date)
        *date = *found ? stmt_int64(stmt, 0) : 0;
    return stmt_finish(stmt, error);
}

bool store_is_on_a_branch(Store *store, RepoId repo, const char *sha, bool *found, GError **error)
{
    g_autoptr(Stmt) stmt = commit_stmt(store, SQL_IS_COMMIT_REACHABLE, repo, sha);

    *found = stmt_next(stmt);
    return stmt_finish(stmt, error);
}
