#include "store/suggestions.h"

#include "store/records.h"

static const Field SUGGESTION_FIELDS[] = {
    FIELD(SuggestionRow, repo, FIELD_TEXT),      FIELD(SuggestionRow, branch, FIELD_TEXT),
    FIELD(SuggestionRow, pr, FIELD_PR),          FIELD(SuggestionRow, sha, FIELD_TEXT),
    FIELD(SuggestionRow, title, FIELD_TEXT),     FIELD(SuggestionRow, score, FIELD_REAL),
    FIELD(SuggestionRow, reasons, FIELD_TEXT),   FIELD(SuggestionRow, author, FIELD_TEXT),
    FIELD(SuggestionRow, url, FIELD_TEXT),       FIELD(SuggestionRow, merged_at, FIELD_TIME),
    FIELD(SuggestionRow, candidate, FIELD_FLAG), FIELD(SuggestionRow, applies, FIELD_TEXT),
    FIELD(SuggestionRow, change, FIELD_INTEGER),
};
const RecordType SUGGESTION_ROW = RECORD_TYPE(SuggestionRow, SUGGESTION_FIELDS, 1);

static const Field RANKING_FIELDS[] = {
    FIELD(RankingRow, examples, FIELD_INTEGER),
    FIELD(RankingRow, backported, FIELD_INTEGER),
    FIELD(RankingRow, tested, FIELD_INTEGER),
    FIELD(RankingRow, tested_backported, FIELD_INTEGER),
    FIELD(RankingRow, top, FIELD_INTEGER),
    FIELD(RankingRow, top_backported, FIELD_INTEGER),
    FIELD(RankingRow, average_precision, FIELD_REAL),
};
const RecordType RANKING_ROW = RECORD_TYPE(RankingRow, RANKING_FIELDS, 0);

Records *store_query_suggestions(Store *store, RepoId repo, const char *branch, int limit,
                                 double least_score, GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_QUERY_SUGGESTIONS, repo);

    stmt_bind_text(stmt, ":branch", branch);
    stmt_bind_int(stmt, ":limit", limit);
    stmt_bind_real(stmt, ":least_score", least_score);
    return stmt_read_records(stmt, &SUGGESTION_ROW, error);
}

Records *store_query_ranking(Store *store, RepoId repo, GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_QUERY_RANKING, repo);

    return stmt_read_records(stmt, &RANKING_ROW, error);
}
