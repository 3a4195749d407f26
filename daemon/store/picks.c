#include "store/picks.h"

#include "store/records.h"

static const Field LANDED_CHANGE_FIELDS[] = {
    FIELD(LandedChange, id, FIELD_INTEGER),       FIELD(LandedChange, pr, FIELD_PR),
    FIELD(LandedChange, sha, FIELD_TEXT),         FIELD(LandedChange, title, FIELD_TEXT),
    FIELD(LandedChange, url, FIELD_TEXT),         FIELD(LandedChange, pick, FIELD_TEXT),
    FIELD(LandedChange, may_be_part, FIELD_FLAG), FIELD(LandedChange, origin, FIELD_TEXT),
    FIELD(LandedChange, position, FIELD_INTEGER), FIELD(LandedChange, is_reverted, FIELD_FLAG),
    ENUM_FIELD(LandedChange, state, STATE_NAMES),
};
static const RecordType LANDED_CHANGE = {sizeof(LandedChange), LANDED_CHANGE_FIELDS,
                                         G_N_ELEMENTS(LANDED_CHANGE_FIELDS), 0};

Records *store_query_landed_changes(Store *store, RepoId repo, const char *branch, GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_QUERY_LANDED_CHANGES, repo);

    stmt_bind_text(stmt, ":branch", branch);
    return stmt_read_records(stmt, &LANDED_CHANGE, error);
}
