#include "store/commands.h"

#include "store/records.h"

static const Field FIELDS[] = {
    FIELD(CommandComment, id, FIELD_INTEGER),
    FIELD(CommandComment, lines, FIELD_TEXT),
    FIELD(CommandComment, refused, FIELD_INTEGER),
    FIELD(CommandComment, body, FIELD_TEXT),
    FIELD(CommandComment, author, FIELD_TEXT),
    FIELD(CommandComment, created_at, FIELD_TIME),
    FIELD(CommandComment, number, FIELD_PR),
    FIELD(CommandComment, may_decide, FIELD_FLAG),
    FIELD(CommandComment, is_on_pull, FIELD_FLAG),
    FIELD(CommandComment, is_on_our_issue, FIELD_FLAG),
};
static const RecordType COMMAND_COMMENT = {
    .size = sizeof(CommandComment), .fields = FIELDS, .n_fields = G_N_ELEMENTS(FIELDS)};

Records *store_list_unread_commands(Store *store, RepoId repo, GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_LIST_UNREAD_COMMANDS, repo);

    return stmt_read_records(stmt, &COMMAND_COMMENT, error);
}

static Stmt *comment_stmt(Store *store, EmbeddedStatements id, RepoId repo, int64_t comment)
{
    Stmt *stmt = store_repo_stmt(store, id, repo);

    stmt_bind_int(stmt, ":comment", comment);
    return stmt;
}

bool store_begin_commands(Store *store, GError **error)
{
    return store_exec(store, embedded_statements[SQL_BEGIN_COMMANDS], error);
}

bool store_end_commands(Store *store, RepoId repo, const CommandComment *read, bool keep,
                        GError **error)
{
    g_autoptr(Stmt) stmt = comment_stmt(store, SQL_MARK_COMMANDS_READ, repo, read->id);

    stmt_bind_text(stmt, ":lines", read->lines);
    stmt_bind_int(stmt, ":refused", read->refused);
    return store_run_script(store, keep ? SQL_KEEP_COMMANDS : SQL_DROP_COMMANDS, repo, error) &&
           stmt_finish(stmt, error);
}

bool store_undo_commands(Store *store, RepoId repo, int64_t comment, Timestamp now, GError **error)
{
    g_autoptr(Stmt) forgets = comment_stmt(store, SQL_UNDO_FORGETS, repo, comment);
    g_autoptr(Stmt) decisions = comment_stmt(store, SQL_UNDO_DECISIONS, repo, comment);

    stmt_bind_int(decisions, ":now", now);
    return stmt_finish(decisions, error) && stmt_finish(forgets, error);
}

bool store_overrule_commands(Store *store, RepoId repo, int64_t comment, GError **error)
{
    g_autoptr(Stmt) stmt = comment_stmt(store, SQL_OVERRULE_COMMANDS, repo, comment);

    return stmt_finish(stmt, error);
}
