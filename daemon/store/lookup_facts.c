#include "store/lookup_facts.h"

#include "base/array.h"
#include "base/names.h"
#include "model/fingerprint.h"
#include "store/registry.h"
#include "store/statement.h"

static const char *const OUTCOME_NAMES[OUTCOME_COUNT] = {"found", "truncated", "absent", "failing"};

static Stmt *need_stmt(Store *store, EmbeddedStatements id, RepoId repo, const Need *need)
{
    Stmt *stmt = store_repo_stmt(store, id, repo);

    stmt_bind_text(stmt, ":kind", NEED_KIND_NAMES[need->kind]);
    stmt_bind_text(stmt, ":subject", need->subject);
    return stmt;
}

static Stmt *record_stmt(Store *store, EmbeddedStatements id, RepoId repo,
                         const LookupRecord *record)
{
    Stmt *stmt = need_stmt(store, id, repo, record->need);

    stmt_bind_text(stmt, ":version", record->need->version);
    stmt_bind_text(stmt, ":outcome", OUTCOME_NAMES[record->outcome]);
    stmt_bind_text(stmt, ":answer", record->answer);
    stmt_bind_int(stmt, ":tries", record->tries);
    stmt_bind_int_or_null(stmt, ":retry_at", record->retry_at);
    return stmt;
}

static bool save_fingerprint(Store *store, int64_t lookup, const Fingerprint *file, GError **error)
{
    g_autoptr(Stmt) stmt = store_stmt(store, SQL_SAVE_FINGERPRINT);
    g_autofree LineHash *lines = g_new(LineHash, file->n_lines);
    g_autofree uint32_t *places = g_new(uint32_t, file->n_places);

    for (size_t i = 0; i < file->n_lines; i++)
        lines[i] = GUINT64_TO_LE(file->lines[i]);
    for (size_t i = 0; i < file->n_places; i++)
        places[i] = GUINT32_TO_LE(file->places[i]);
    stmt_bind_int(stmt, ":lookup", lookup);
    stmt_bind_text(stmt, ":path", file->path);
    stmt_bind_text(stmt, ":previous_path", file->previous_path);
    stmt_bind_int(stmt, ":visible", file->visible);
    stmt_bind_int(stmt, ":is_new", file->is_new);
    stmt_bind_int(stmt, ":is_deleted", file->is_deleted);
    stmt_bind_blob(stmt, ":lines", lines, file->n_lines * sizeof *lines);
    stmt_bind_blob(stmt, ":places", places, file->n_places * sizeof *places);
    return stmt_finish(stmt, error);
}

static bool save_pull_commit(Store *store, int64_t lookup, guint position, const Commit *commit,
                             GError **error)
{
    g_autoptr(Stmt) stmt = store_stmt(store, SQL_SAVE_PULL_COMMIT);

    stmt_bind_int(stmt, ":lookup", lookup);
    stmt_bind_int(stmt, ":position", position);
    stmt_bind_text(stmt, ":sha", commit->sha);
    stmt_bind_int(stmt, ":is_merge", g_strv_length(commit->parents) > 1);
    stmt_bind_text(stmt, ":message", commit->message);
    return stmt_finish(stmt, error);
}

static bool replace_lookup(Store *store, RepoId repo, const LookupRecord *record, GError **error)
{
    g_autoptr(Stmt) removal = need_stmt(store, SQL_DELETE_LOOKUP, repo, record->need);
    if (!stmt_finish(removal, error))
        return false;

    g_autoptr(Stmt) stmt = record_stmt(store, SQL_SAVE_LOOKUP, repo, record);
    stmt_bind_int_or_null(stmt, ":answer_at", record->answer_at);
    if (!stmt_finish(stmt, error))
        return false;

    const int64_t lookup = sqlite3_last_insert_rowid(sqlite3_db_handle(stmt_handle(stmt)));
    FOR_EACH (const Fingerprint, file, record->fingerprints)
        if (!save_fingerprint(store, lookup, file, error))
            return false;
    for (guint i = 0; i < array_length(record->commits); i++) {
        const Commit *commit = array_at(record->commits, i);

        if (!save_pull_commit(store, lookup, i, commit, error))
            return false;
    }
    return true;
}

bool store_save_lookup(Store *store, RepoId repo, const LookupRecord *record, GError **error)
{
    if (!array_length(record->fingerprints) && !array_length(record->commits)) {
        g_autoptr(Stmt) stmt = record_stmt(store, SQL_POSTPONE_LOOKUP, repo, record);

        if (!stmt_finish(stmt, error))
            return false;
        if (stmt_changes(stmt))
            return true;
    }
    return replace_lookup(store, repo, record, error) && store_bump_revision(store, repo, error);
}

bool store_count_tries(Store *store, RepoId repo, const Need *need, int *tries, GError **error)
{
    g_autoptr(Stmt) stmt = need_stmt(store, SQL_READ_LOOKUP_TRIES, repo, need);

    stmt_bind_text(stmt, ":version", need->version);
    *tries = stmt_next(stmt) ? stmt_int(stmt, 0) : 0;
    return stmt_finish(stmt, error);
}

GPtrArray *store_list_due_lookups(Store *store, RepoId repo, Timestamp now, int most,
                                  GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_LIST_DUE_LOOKUPS, repo);
    g_autoptr(GPtrArray) needs = g_ptr_array_new_with_free_func((GDestroyNotify)need_free);

    stmt_bind_int(stmt, ":now", now);
    stmt_bind_int(stmt, ":most", most);
    while (stmt_next(stmt)) {
        const NeedKind kind = NAME_INDEX(NEED_KIND_NAMES, stmt_text(stmt, 0));

        if (kind == NEED_KIND_COUNT)
            continue;
        Need *need = g_new(Need, 1);
        *need = (Need){kind, g_strdup(stmt_text(stmt, 1)), g_strdup(stmt_text(stmt, 2))};
        g_ptr_array_add(needs, need);
    }
    return stmt_finish(stmt, error) ? g_steal_pointer(&needs) : NULL;
}
