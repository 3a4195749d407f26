#include "store/notes.h"

#include "store/records.h"

static const Field NOTE_FIELDS[] = {
    FIELD(NoteRow, pr, FIELD_PR),
    FIELD(NoteRow, sha, FIELD_TEXT),
    FIELD(NoteRow, title, FIELD_TEXT),
    FIELD(NoteRow, author, FIELD_TEXT),
    FIELD(NoteRow, url, FIELD_TEXT),
    FIELD(NoteRow, labels, FIELD_LIST),
    FIELD(NoteRow, source_branch, FIELD_TEXT),
    ENUM_FIELD(NoteRow, kind, CHANGE_KIND_NAMES),
};
static const RecordType NOTE_ROW = {sizeof(NoteRow), NOTE_FIELDS, G_N_ELEMENTS(NOTE_FIELDS), 0};

Records *store_query_notes(Store *store, RepoId repo, const char *branch, const char *tag,
                           GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_QUERY_NOTES, repo);

    stmt_bind_text(stmt, ":branch", branch);
    stmt_bind_text(stmt, ":tag", tag);
    return stmt_read_records(stmt, &NOTE_ROW, error);
}
