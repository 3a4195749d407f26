#include "store/results.h"

#include "base/names.h"
#include "base/record_json.h"
#include "store/replace.h"
#include "store/rows.h"

typedef struct {
    Store *store;
    RepoId repo;
    Arena *arena;
    GHashTable *pull_ids, *commit_ids; /* by number and by hash */
    GHashTable *branches;              /* those whose rows are replaced */
    GHashTable *only_changes;          /* likewise, by id; NULL for all */
    GError *failure;                   /* the first one */
} Saver;

static void fail(Saver *saver, const GError *failure)
{
    if (!saver->failure)
        saver->failure = g_error_copy(failure);
}

static void run(Saver *saver, EmbeddedStatements id, const Arg *args)
{
    g_autoptr(GError) failure = NULL;

    if (!saver->failure && !store_run(saver->store, id, saver->repo, args, &failure))
        fail(saver, failure);
}

static void replace(Saver *saver, const RowTable *table, const GPtrArray *rows)
{
    g_autoptr(GError) failure = NULL;

    if (!saver->failure && !store_replace(saver->store, table, saver->repo, rows, saver, &failure))
        fail(saver, failure);
}

static bool read_change_ids(Saver *saver, GError **error)
{
    g_autoptr(Stmt) stmt = store_query(saver->store, SQL_LIST_CHANGE_IDS, saver->repo, NULL);

    saver->pull_ids = arena_table(saver->arena, NULL, NULL);
    saver->commit_ids = arena_table(saver->arena, g_str_hash, g_str_equal);
    while (stmt_next(stmt)) {
        void *id = GSIZE_TO_POINTER(stmt_int64(stmt, 0));
        const int pr = stmt_int(stmt, 1);

        if (pr)
            g_hash_table_insert(saver->pull_ids, GINT_TO_POINTER(pr), id);
        else
            g_hash_table_insert(saver->commit_ids,
                                (void *)arena_text(saver->arena, stmt_text(stmt, 2)), id);
    }
    return stmt_finish(stmt, error);
}

/* A commit gets its id when a row first names it. 0 for no change. */
static ChangeId id_of(Saver *saver, const ChangeKey *key)
{
    ChangeId id = (ChangeId)GPOINTER_TO_SIZE(
        key->sha ? g_hash_table_lookup(saver->commit_ids, key->sha)
                 : g_hash_table_lookup(saver->pull_ids, GINT_TO_POINTER(key->pr)));

    if (!id && key->sha && !saver->failure &&
        store_read_int(saver->store, SQL_ADD_COMMIT_CHANGE, saver->repo,
                       ARGS(arg_text(":sha", key->sha)), &id, &saver->failure))
        g_hash_table_insert(saver->commit_ids, (void *)key->sha, GSIZE_TO_POINTER(id));
    return id;
}

static Value change_id(const void *key, void *saver)
{
    return value_of_id(id_of(saver, key));
}

static Value change_id_or_zero(const void *key, void *saver)
{
    return value_of_integer(id_of(saver, key));
}

#define CHANGE_FIELD(name, Struct, member) DERIVED_FIELD(name, Struct, member, FIELD_ID, change_id)

static Value always_true(G_GNUC_UNUSED const void *member, G_GNUC_UNUSED void *saver)
{
    return value_of_integer(true);
}

static Value rule_name(const void *rule, G_GNUC_UNUSED void *saver)
{
    return value_of_text(LINK_RULES[*(const LinkRule *)rule].name);
}

static bool keeps_all(G_GNUC_UNUSED void *saver, G_GNUC_UNUSED const Value *key)
{
    return true;
}

/* For a key whose second column is a branch, and whose first is a change if the scope is narrow. */
static bool is_out_of_scope(void *context, const Value *key)
{
    const Saver *saver = context;

    return !g_hash_table_contains(saver->branches, key[1].text) ||
           (saver->only_changes &&
            !g_hash_table_contains(saver->only_changes, GSIZE_TO_POINTER(key[0].integer)));
}

/* A request is a record: one that has gone away stays, as no longer in force. */
static bool keep_as_ended(void *saver, const Value *key)
{
    if (!is_out_of_scope(saver, key))
        run(saver, SQL_END_REQUEST,
            ARGS(arg_int(":change_id", key[0].integer), arg_text(":branch", key[1].text)));
    return true;
}

static void note_state(void *saver, const Value *key, const void *row)
{
    const VerdictResult *verdict = row;

    run(saver, SQL_ADD_STATE_NEWS,
        ARGS(arg_int(":change_id", key[0].integer), arg_text(":branch", key[1].text),
             arg_text(":state", verdict ? STATE_NAMES[verdict->state] : NULL)));
}

static const Field BRANCH_COLUMNS[] = {
    FIELD(BranchResult, name, FIELD_TEXT),
    ENUM_FIELD(BranchResult, status, BRANCH_STATUS_NAMES),
    DERIVED_FIELD("tracked", BranchResult, name, FIELD_FLAG, always_true),
    FIELD(BranchResult, rank, FIELD_NUMBER),
    FIELD(BranchResult, rule, FIELD_TEXT),
    FIELD(BranchResult, cut_sha, FIELD_TEXT),
    FIELD(BranchResult, cut_at, FIELD_TIME),
    FIELD(BranchResult, head_sha, FIELD_TEXT),
    FIELD(BranchResult, head_at, FIELD_TIME),
    FIELD(BranchResult, is_default, FIELD_FLAG),
    FIELD(BranchResult, flows_into, FIELD_TEXT),
    FIELD(BranchResult, backports, FIELD_NUMBER),
    FIELD(BranchResult, requested, FIELD_NUMBER),
    FIELD(BranchResult, only_security, FIELD_FLAG),
};
static const RowTable BRANCHES = {"branch", RECORD_TYPE(BranchResult, BRANCH_COLUMNS, 0),
                                  .n_keys = 1, .keeps = keeps_all};

static const Field BRANCH_COMMIT_COLUMNS[] = {
    FIELD(BranchCommitResult, sha, FIELD_TEXT),
    FIELD(BranchCommitResult, branch, FIELD_TEXT),
    CHANGE_FIELD("change_id", BranchCommitResult, change),
    FIELD(BranchCommitResult, is_last, FIELD_FLAG),
    ENUM_FIELD(BranchCommitResult, role, CHANGE_ROLE_NAMES),
    FIELD(BranchCommitResult, unexplained, FIELD_FLAG),
    FIELD(BranchCommitResult, released_in, FIELD_TEXT),
};
static const RowTable BRANCH_COMMITS = {"branch_commit",
                                        RECORD_TYPE(BranchCommitResult, BRANCH_COMMIT_COLUMNS, 0),
                                        .n_keys = 2, .keeps = is_out_of_scope};

static const Field LANDING_COLUMNS[] = {
    DERIVED_FIELD("change_id", LandingResult, change, FIELD_NUMBER, change_id_or_zero),
    FIELD(LandingResult, branch, FIELD_TEXT),
    ENUM_FIELD(LandingResult, role, CHANGE_ROLE_NAMES),
    FIELD(LandingResult, sha, FIELD_TEXT),
    FIELD(LandingResult, merged_at, FIELD_NUMBER),
    FIELD(LandingResult, position, FIELD_NUMBER),
    FIELD(LandingResult, pick, FIELD_TEXT),
    FIELD(LandingResult, released_in, FIELD_TEXT),
    FIELD(LandingResult, inherited_by, FIELD_LIST),
    FIELD(LandingResult, lost_in, FIELD_TEXT),
    FIELD(LandingResult, title, FIELD_TEXT),
    FIELD(LandingResult, compared, FIELD_FLAG),
    FIELD(LandingResult, reverted, FIELD_FLAG),
};
/* Every change has one, which makes them too many to read back whole. */
static const RowTable LANDINGS = {"landing", RECORD_TYPE(LandingResult, LANDING_COLUMNS, 0),
                                  .n_keys = 1, .has_digest = true};

static const Field PULL_LANDING_COLUMNS[] = {
    FIELD(PullLandingResult, sha, FIELD_TEXT),
    CHANGE_FIELD("change_id", PullLandingResult, change),
};
static const RowTable PULL_LANDINGS = {
    "pull_landing", RECORD_TYPE(PullLandingResult, PULL_LANDING_COLUMNS, 0), .n_keys = 1};

static const Field RELEASE_COLUMNS[] = {
    FIELD(ReleaseResult, tag, FIELD_TEXT),      FIELD(ReleaseResult, branch, FIELD_TEXT),
    FIELD(ReleaseResult, sha, FIELD_TEXT),      FIELD(ReleaseResult, released_at, FIELD_NUMBER),
    FIELD(ReleaseResult, is_final, FIELD_FLAG), FIELD(ReleaseResult, position, FIELD_NUMBER),
};
static const RowTable RELEASES = {"release", RECORD_TYPE(ReleaseResult, RELEASE_COLUMNS, 0),
                                  .n_keys = 1};

static const Field LOOSE_REQUEST_COLUMNS[] = {
    CHANGE_FIELD("change_id", LooseRequestResult, change),
    FIELD(LooseRequestResult, branch, FIELD_TEXT),
    ENUM_FIELD(LooseRequestResult, kind, LOOSE_KIND_NAMES),
    FIELD(LooseRequestResult, because, FIELD_TEXT),
};
static const RowTable LOOSE_REQUESTS = {
    "loose_request", RECORD_TYPE(LooseRequestResult, LOOSE_REQUEST_COLUMNS, 0), .n_keys = 3};

static const Field SECURITY_FIX_COLUMNS[] = {
    CHANGE_FIELD("change_id", SecurityFixResult, change),
    FIELD(SecurityFixResult, advisories, FIELD_LIST),
    FIELD(SecurityFixResult, in_words, FIELD_TEXT),
    FIELD(SecurityFixResult, is_candidate, FIELD_FLAG),
    FIELD(SecurityFixResult, is_quiet, FIELD_FLAG),
};
static const RowTable SECURITY_FIXES = {
    "security_fix", RECORD_TYPE(SecurityFixResult, SECURITY_FIX_COLUMNS, 0), .n_keys = 1};

static const Field FIXED_VERSION_COLUMNS[] = {
    CHANGE_FIELD("change_id", FixedVersionResult, change),
    FIELD(FixedVersionResult, advisory, FIELD_TEXT),
    NAMED_FIELD("branch", FixedVersionResult, line.branch, FIELD_TEXT),
    NAMED_ENUM_FIELD("status", FixedVersionResult, line.status, FIX_STATUS_NAMES),
    NAMED_FIELD("fixed_in", FixedVersionResult, line.fixed_in, FIELD_TEXT),
    NAMED_FIELD("affected", FixedVersionResult, line.affected, FIELD_LIST),
};
static const RowTable FIXED_VERSIONS = {
    "fixed_version", RECORD_TYPE(FixedVersionResult, FIXED_VERSION_COLUMNS, 0), .n_keys = 3};

/* Of the BackportResult in a link or a verdict. */
#define BACKPORT_COLUMNS(Struct)                                                                   \
    CHANGE_FIELD("backport_id", Struct, backport.change),                                          \
        NAMED_FIELD("backport_sha", Struct, backport.sha, FIELD_TEXT),                             \
        NAMED_FIELD("backported_at", Struct, backport.landed_at, FIELD_TIME),                      \
        NAMED_ENUM_FIELD("evidence", Struct, backport.evidence, EVIDENCE_NAMES),                   \
        NAMED_FIELD("partial", Struct, backport.partial, FIELD_FLAG),                              \
        NAMED_FIELD("left_out", Struct, backport.left_out, FIELD_LIST),                            \
        NAMED_ENUM_FIELD("fidelity", Struct, backport.fidelity, FIDELITY_NAMES),                   \
        NAMED_FIELD("difference", Struct, backport.difference, FIELD_TEXT)

static const Field LINK_COLUMNS[] = {
    CHANGE_FIELD("source_id", LinkResult, source),
    FIELD(LinkResult, branch, FIELD_TEXT),
    BACKPORT_COLUMNS(LinkResult),
    ENUM_FIELD(LinkResult, status, LINK_STATUS_NAMES),
    DERIVED_FIELD("rule", LinkResult, rule, FIELD_TEXT, rule_name),
    FIELD(LinkResult, reverted_at, FIELD_TIME),
    ENUM_FIELD(LinkResult, review, REVIEW_NAMES),
    FIELD(LinkResult, detail, FIELD_TEXT),
};
static const RowTable LINKS = {"link", RECORD_TYPE(LinkResult, LINK_COLUMNS, 0), .n_keys = 3,
                               .keeps = is_out_of_scope};

static const Field VERDICT_COLUMNS[] = {
    CHANGE_FIELD("change_id", VerdictResult, change),
    FIELD(VerdictResult, branch, FIELD_TEXT),
    ENUM_FIELD(VerdictResult, state, STATE_NAMES),
    FIELD(VerdictResult, blocking, FIELD_FLAG),
    FIELD(VerdictResult, wanted, FIELD_FLAG),
    ENUM_FIELD(VerdictResult, wanted_by, WANTED_BY_NAMES),
    FIELD(VerdictResult, wanted_at, FIELD_TIME),
    FIELD(VerdictResult, wanted_because, FIELD_TEXT),
    FIELD(VerdictResult, released_in, FIELD_TEXT),
    FIELD(VerdictResult, merge_from, FIELD_TEXT),
    FIELD(VerdictResult, open_revert, FIELD_PR),
    ENUM_FIELD(VerdictResult, applies, APPLIES_NAMES),
    FIELD(VerdictResult, note, FIELD_TEXT),
    FIELD(VerdictResult, arrived_at, FIELD_TIME),
    FIELD(VerdictResult, is_rewritten, FIELD_FLAG),
    FIELD(VerdictResult, is_quiet, FIELD_FLAG),
    BACKPORT_COLUMNS(VerdictResult),
    NAMED_FIELD("lacking_lines", VerdictResult, backport.lacking_lines, FIELD_TEXT),
};
static const RowTable VERDICTS = {"verdict", RECORD_TYPE(VerdictResult, VERDICT_COLUMNS, 0),
                                  .n_keys = 2, .keeps = is_out_of_scope, .will_change = note_state};

static const Field REQUEST_COLUMNS[] = {
    CHANGE_FIELD("change_id", RequestRecord, change),
    FIELD(RequestRecord, branch, FIELD_TEXT),
    NAMED_ENUM_FIELD("wanted_by", RequestRecord, by, WANTED_BY_NAMES),
    FIELD(RequestRecord, origin, FIELD_TEXT),
    FIELD(RequestRecord, is_candidate, FIELD_FLAG),
    NAMED_FIELD("wanted_at", RequestRecord, at, FIELD_TIME),
    FIELD(RequestRecord, because, FIELD_TEXT),
    FIELD(RequestRecord, in_force, FIELD_FLAG),
};
static const RowTable REQUESTS = {"request", RECORD_TYPE(RequestRecord, REQUEST_COLUMNS, 0),
                                  .n_keys = 2, .keeps = keep_as_ended};

static const Field PENDING_ALERT_COLUMNS[] = {
    DERIVED_FIELD("change_id", PendingAlert, change, FIELD_NUMBER, change_id_or_zero),
    FIELD(PendingAlert, branch, FIELD_TEXT),
    ENUM_FIELD(PendingAlert, kind, ALERT_KIND_NAMES),
    FIELD(PendingAlert, due_at, FIELD_NUMBER),
    FIELD(PendingAlert, message, FIELD_TEXT),
    FIELD(PendingAlert, is_urgent, FIELD_FLAG),
};
static const RowTable PENDING_ALERTS = {"pending_alert",
                                        RECORD_TYPE(PendingAlert, PENDING_ALERT_COLUMNS, 0),
                                        .n_keys = 3, .keeps = is_out_of_scope};

static void save_history(Saver *saver, const Results *results)
{
    json_auto_t *names = json_array();

    FOR_EACH (const BranchResult, branch, results->branches) {
        g_hash_table_add(saver->branches, (void *)branch->name);
        json_array_append_new(names, json_from_text(branch->name));
    }

    g_autofree char *branches = json_dumps(names, JSON_COMPACT);
    run(saver, SQL_RETIRE_OTHER_BRANCHES, ARGS(arg_text(":branches", branches)));
    replace(saver, &BRANCHES, results->branches);
    replace(saver, &BRANCH_COMMITS, results->branch_commits);
    replace(saver, &LANDINGS, results->landings);
    replace(saver, &PULL_LANDINGS, results->pull_landings);
    replace(saver, &RELEASES, results->releases);
    replace(saver, &LOOSE_REQUESTS, results->loose_requests);
    replace(saver, &SECURITY_FIXES, results->security_fixes);
    replace(saver, &FIXED_VERSIONS, results->fixed_versions);
    replace(saver, &(RowTable){"habit", HABIT_ROW, .n_keys = 2}, results->habits);
    FOR_EACH (const LapseResult, lapse, results->lapses)
        run(saver, SQL_SET_DECISION_LAPSED,
            ARGS(arg_int(":id", lapse->decision), arg_text(":tag", lapse->tag)));
    run(saver, SQL_LAPSE_REPLACED_WAIVERS, NULL);
    run(saver, SQL_HAND_OVER_COMMITS, NULL);
}

static void narrow(Saver *saver, const RowScope *scope)
{
    g_hash_table_add(saver->branches, (void *)scope->branch);
    saver->only_changes = arena_table(saver->arena, NULL, NULL);
    for (size_t i = 0; i < scope->n_changes; i++)
        g_hash_table_add(saver->only_changes, GSIZE_TO_POINTER(scope->changes[i]));
}

/* For a table whose key starts with a change and a branch. */
static void replace_in_scope(Saver *saver, const RowTable *table, const GPtrArray *rows)
{
    const Field *change = &table->columns.fields[0], *branch = &table->columns.fields[1];
    GPtrArray *chosen = NULL;

    FOR_EACH (const char, row, saver->only_changes ? rows : NULL)
        if (g_hash_table_contains(saver->branches, field_get(branch, row).text) &&
            g_hash_table_contains(
                saver->only_changes,
                GSIZE_TO_POINTER(id_of(saver, (const void *)(row + change->offset)))))
            arena_append(saver->arena, &chosen, row);
    replace(saver, table, saver->only_changes ? chosen : rows);
}

static bool finish(Saver *saver, GError **error)
{
    run(saver, SQL_RECORD_STATE_NEWS, NULL);
    run(saver, SQL_DROP_ENDED_UNMERGED_ALERTS, NULL);
    if (!saver->failure)
        return true;
    g_propagate_error(error, saver->failure);
    return error_wrap(error, "saving the conclusions");
}

bool store_save_results(Store *store, RepoId repo, const Results *results, const RowScope *scope,
                        GError **error)
{
    g_autoptr(Arena) arena = arena_new();
    Saver saver = {store, repo, arena, .branches = arena_table(arena, g_str_hash, g_str_equal)};

    if (!read_change_ids(&saver, error))
        return false;
    if (scope)
        narrow(&saver, scope);
    else
        save_history(&saver, results);
    run(&saver, SQL_START_STATE_NEWS, NULL);
    replace_in_scope(&saver, &LINKS, results->links);
    replace_in_scope(&saver, &VERDICTS, results->verdicts);
    replace_in_scope(&saver, &REQUESTS, results->requests);
    replace_in_scope(&saver, &PENDING_ALERTS, results->pending_alerts);
    return finish(&saver, error);
}

/* The words of the change's latest waiver. The caller owns the result. */
static char *read_waiver(Saver *saver, const Arg *row)
{
    g_autoptr(Stmt) stmt = store_query(saver->store, SQL_READ_WAIVER, saver->repo, row);
    char *words = stmt_next(stmt)
                      ? decision_in_words(NAME_INDEX(DECISION_KIND_NAMES, stmt_text(stmt, 0)),
                                          stmt_text(stmt, 1), stmt_text(stmt, 2))
                      : NULL;

    if (!saver->failure && !stmt_finish(stmt, &saver->failure))
        g_clear_pointer(&words, g_free);
    return words;
}

bool store_apply_waivers(Store *store, RepoId repo, const RowScope *scope, GError **error)
{
    Saver saver = {.store = store, .repo = repo};

    run(&saver, SQL_START_STATE_NEWS, NULL);
    for (size_t i = 0; i < scope->n_changes; i++) {
        const Arg change = arg_int(":change_id", scope->changes[i]);
        const Arg branch = arg_text(":branch", scope->branch);
        g_autofree char *waiver = read_waiver(&saver, ARGS(change, branch));

        run(&saver, SQL_ADD_STATE_NEWS, ARGS(change, branch, arg_text(":state", NULL)));
        run(&saver, SQL_WAIVE_NEW_ROWS, ARGS(change, branch, arg_text(":waiver", waiver)));
    }
    return finish(&saver, error);
}

bool store_set_analysed(Store *store, RepoId repo, int64_t revision, int64_t rules,
                        Timestamp again_at, GError **error)
{
    return store_run(store, SQL_SET_ANALYSED, repo,
                     ARGS(arg_int_or_null(":revision", revision), arg_int_or_null(":rules", rules),
                          arg_int_or_null(":again_at", again_at)),
                     error);
}

bool store_set_read_since(Store *store, RepoId repo, Timestamp read_since, GError **error)
{
    return store_run(store, SQL_SET_READ_SINCE, repo, ARGS(arg_int(":read_since", read_since)),
                     error);
}

GHashTable *store_list_branches_with_missing(Store *store, RepoId repo, GError **error)
{
    return store_read_map(store, SQL_LIST_BRANCHES_WITH_MISSING, repo, NULL, error);
}
