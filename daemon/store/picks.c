#include "store/picks.h"

#include "base/array.h"
#include "base/json_list.h"
#include "store/statement.h"

static const Field LANDED_CHANGE_FIELDS[] = {
    FIELD(LandedChange, id, FIELD_INTEGER),       FIELD(LandedChange, pr, FIELD_PR),
    FIELD(LandedChange, sha, FIELD_TEXT),         FIELD(LandedChange, title, FIELD_TEXT),
    FIELD(LandedChange, url, FIELD_TEXT),         FIELD(LandedChange, pick, FIELD_TEXT),
    FIELD(LandedChange, may_be_part, FIELD_FLAG), FIELD(LandedChange, origin, FIELD_TEXT),
    FIELD(LandedChange, position, FIELD_INTEGER), FIELD(LandedChange, is_reverted, FIELD_FLAG),
    ENUM_FIELD(LandedChange, state, STATE_NAMES),
};
static const RecordType LANDED_CHANGE = RECORD_TYPE(LandedChange, LANDED_CHANGE_FIELDS, 0);

static const Field CONFLICT_FIELDS[] = {
    FIELD(UnexploredConflict, change, FIELD_ID),
    FIELD(UnexploredConflict, branch, FIELD_TEXT),
    FIELD(UnexploredConflict, head, FIELD_TEXT),
    FIELD(UnexploredConflict, basis, FIELD_TEXT),
};
static const RecordType CONFLICT = RECORD_TYPE(UnexploredConflict, CONFLICT_FIELDS, 0);

Records *store_query_landed_changes(Store *store, RepoId repo, const char *branch, GError **error)
{
    return store_read_rows(store, SQL_QUERY_LANDED_CHANGES, repo, ARGS(arg_text(":branch", branch)),
                           &LANDED_CHANGE, error);
}

Records *store_list_unexplored_conflicts(Store *store, RepoId repo, const char *after, int most,
                                         GError **error)
{
    return store_read_rows(store, SQL_LIST_UNEXPLORED_CONFLICTS, repo,
                           ARGS(arg_text(":after", after), arg_int(":most", most)), &CONFLICT,
                           error);
}

bool store_save_prerequisites(Store *store, RepoId repo, const UnexploredConflict *conflict,
                              const GPtrArray *needs, GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();

    FOR_EACH (const LandedChange, need, needs)
        g_strv_builder_add(builder, change_key_format(landed_change_key(need)).text);

    g_auto(GStrv) names = g_strv_builder_end(builder);
    g_autofree char *list = json_list_of(names);
    return store_run(store, SQL_SAVE_PREREQUISITES, repo,
                     ARGS(arg_fields(&CONFLICT, conflict), arg_text(":changes", list)), error);
}

bool store_keep_prerequisites(Store *store, RepoId repo, const UnexploredConflict *conflict,
                              GError **error)
{
    return store_run(store, SQL_KEEP_PREREQUISITES, repo, ARGS(arg_fields(&CONFLICT, conflict)),
                     error);
}

bool store_void_prerequisites(Store *store, RepoId repo, const Need *trial, GError **error)
{
    return store_run(
        store, SQL_VOID_PREREQUISITES, repo,
        ARGS(arg_text(":subject", trial->subject), arg_text(":version", trial->version)), error);
}
