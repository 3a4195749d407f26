/* Rows gather in temporary tables, and SQL compares those with the stored ones. */
#include "store/results.h"

#include <string.h>
#include <xxhash.h>

#include "base/names.h"
#include "store/statement.h"

typedef struct {
    Store *store;
    RepoId repo;
    GHashTable *pull_ids, *commit_ids; /* by number and by hash */
    const char *only_branch;           /* NULL for all */
    GHashTable *only_changes;          /* likewise */
    GError *failure;                   /* the first one */
} Saver;

static void saver_clear(Saver *saver)
{
    g_clear_pointer(&saver->pull_ids, g_hash_table_unref);
    g_clear_pointer(&saver->commit_ids, g_hash_table_unref);
    g_clear_pointer(&saver->only_changes, g_hash_table_unref);
    g_clear_error(&saver->failure);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Saver, saver_clear)

static Stmt *start(const Saver *saver, EmbeddedStatements id)
{
    return store_repo_stmt(saver->store, id, saver->repo);
}

static void finish(Saver *saver, Stmt *stmt)
{
    if (!saver->failure && !stmt_finish(stmt, &saver->failure))
        error_wrap(&saver->failure, "saving the conclusions");
}

static void run(Saver *saver, EmbeddedStatements script)
{
    if (!saver->failure && !store_run_script(saver->store, script, saver->repo, &saver->failure))
        error_wrap(&saver->failure, "saving the conclusions");
}

static void read_change_ids(Saver *saver)
{
    g_autoptr(Stmt) stmt = start(saver, SQL_LIST_CHANGE_IDS);

    saver->pull_ids = g_hash_table_new(NULL, NULL);
    saver->commit_ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    while (stmt_next(stmt)) {
        void *id = GSIZE_TO_POINTER(stmt_int64(stmt, 0));

        if (stmt_int(stmt, 1))
            g_hash_table_insert(saver->pull_ids, GINT_TO_POINTER(stmt_int(stmt, 1)), id);
        else
            g_hash_table_insert(saver->commit_ids, g_strdup(stmt_text(stmt, 2)), id);
    }
    finish(saver, stmt);
}

/* A commit gets its id when a row first names it. 0 for no change. */
static ChangeId id_of(Saver *saver, ChangeKey key)
{
    if (!key.sha)
        return (ChangeId)GPOINTER_TO_SIZE(
            g_hash_table_lookup(saver->pull_ids, GINT_TO_POINTER(key.pr)));
    if (!saver->failure && !g_hash_table_contains(saver->commit_ids, key.sha)) {
        g_autoptr(Stmt) stmt = start(saver, SQL_ADD_COMMIT_CHANGE);

        stmt_bind_text(stmt, ":sha", key.sha);
        if (stmt_next(stmt))
            g_hash_table_insert(saver->commit_ids, g_strdup(key.sha),
                                GSIZE_TO_POINTER(stmt_int64(stmt, 0)));
        finish(saver, stmt);
    }
    return (ChangeId)GPOINTER_TO_SIZE(g_hash_table_lookup(saver->commit_ids, key.sha));
}

static bool is_in_scope(Saver *saver, ChangeKey change, const char *branch)
{
    return !saver->only_branch ||
           (g_str_equal(branch, saver->only_branch) &&
            g_hash_table_contains(saver->only_changes, GSIZE_TO_POINTER(id_of(saver, change))));
}

/* For a row about one change on one branch. */
static Stmt *start_row(Saver *saver, EmbeddedStatements id, ChangeKey change, const char *branch)
{
    Stmt *stmt = start(saver, id);

    stmt_bind_int(stmt, id == SQL_ADD_NEW_LINK ? ":source_id" : ":change_id", id_of(saver, change));
    stmt_bind_text(stmt, ":branch", branch);
    return stmt;
}

static void add_branch(Saver *saver, const BranchResult *row)
{
    g_autoptr(Stmt) stmt = start(saver, SQL_ADD_NEW_BRANCH);

    stmt_bind_text(stmt, ":name", row->name);
    stmt_bind_text(stmt, ":status", BRANCH_STATUS_NAMES[row->status]);
    stmt_bind_int(stmt, ":rank", row->rank);
    stmt_bind_text(stmt, ":rule", row->rule);
    stmt_bind_text(stmt, ":cut_sha", row->cut_sha);
    stmt_bind_int_or_null(stmt, ":cut_at", row->cut_at);
    stmt_bind_text(stmt, ":head_sha", row->head_sha);
    stmt_bind_int_or_null(stmt, ":head_at", row->head_at);
    stmt_bind_int(stmt, ":is_default", row->is_default);
    stmt_bind_text(stmt, ":flows_into", row->flows_into);
    finish(saver, stmt);
}

static void add_branch_commit(Saver *saver, const BranchCommitResult *row)
{
    g_autoptr(Stmt) stmt = start(saver, SQL_ADD_NEW_BRANCH_COMMIT);

    stmt_bind_text(stmt, ":sha", row->sha);
    stmt_bind_text(stmt, ":branch", row->branch);
    stmt_bind_int_or_null(stmt, ":change_id", id_of(saver, row->change));
    stmt_bind_int(stmt, ":is_last", row->is_last);
    stmt_bind_text(stmt, ":role", NAME_AT(CHANGE_ROLE_NAMES, row->role));
    stmt_bind_int(stmt, ":unexplained", row->unexplained);
    stmt_bind_text(stmt, ":released_in", row->released_in);
    finish(saver, stmt);
}

static gsize digest_of(const LandingResult *row)
{
    const int64_t numbers[] = {row->role, row->merged_at, row->position, row->compared,
                               row->reverted};
    const char *const texts[] = {row->branch,       row->sha,     row->pick, row->released_in,
                                 row->inherited_by, row->lost_in, row->title};
    XXH64_hash_t digest = XXH3_64bits(numbers, sizeof numbers);

    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        digest = XXH3_64bits_withSeed(texts[i], texts[i] ? strlen(texts[i]) + 1 : 0, digest);
    return (gsize)digest;
}

static void save_landing(Saver *saver, const LandingResult *row)
{
    g_autoptr(Stmt) stmt = start_row(saver, SQL_SAVE_LANDING, row->change, row->branch);

    stmt_bind_text(stmt, ":role", CHANGE_ROLE_NAMES[row->role]);
    stmt_bind_text(stmt, ":sha", row->sha);
    stmt_bind_int(stmt, ":merged_at", row->merged_at);
    stmt_bind_int(stmt, ":position", row->position);
    stmt_bind_text(stmt, ":pick", row->pick);
    stmt_bind_text(stmt, ":released_in", row->released_in);
    stmt_bind_text(stmt, ":inherited_by", row->inherited_by);
    stmt_bind_text(stmt, ":lost_in", row->lost_in);
    stmt_bind_text(stmt, ":title", row->title);
    stmt_bind_int(stmt, ":compared", row->compared);
    stmt_bind_int(stmt, ":reverted", row->reverted);
    stmt_bind_int(stmt, ":digest", (int64_t)digest_of(row));
    finish(saver, stmt);
}

/* Every change has one, which makes them too many to gather in a temporary table. */
static void replace_landings(Saver *saver, const GPtrArray *rows)
{
    g_autoptr(GHashTable) stored = g_hash_table_new(NULL, NULL); /* digests, by change */
    g_autoptr(Stmt) list = start(saver, SQL_LIST_LANDING_DIGESTS);
    GHashTableIter gone;
    void *id, *digest;

    while (stmt_next(list))
        g_hash_table_insert(stored, GSIZE_TO_POINTER(stmt_int64(list, 0)),
                            GSIZE_TO_POINTER(stmt_int64(list, 1)));
    finish(saver, list);
    FOR_EACH (const LandingResult, row, rows) {
        id = GSIZE_TO_POINTER(id_of(saver, row->change));
        if (!g_hash_table_steal_extended(stored, id, NULL, &digest) ||
            GPOINTER_TO_SIZE(digest) != digest_of(row))
            save_landing(saver, row);
    }
    for (g_hash_table_iter_init(&gone, stored); g_hash_table_iter_next(&gone, &id, NULL);) {
        g_autoptr(Stmt) drop = store_stmt(saver->store, SQL_DROP_LANDING);

        stmt_bind_int(drop, ":change_id", (ChangeId)GPOINTER_TO_SIZE(id));
        finish(saver, drop);
    }
}

static void add_pull_landing(Saver *saver, const PullLandingResult *row)
{
    g_autoptr(Stmt) stmt = start(saver, SQL_ADD_NEW_PULL_LANDING);

    stmt_bind_text(stmt, ":sha", row->sha);
    stmt_bind_int(stmt, ":change_id", id_of(saver, row->change));
    finish(saver, stmt);
}

static void add_release(Saver *saver, const ReleaseResult *row)
{
    g_autoptr(Stmt) stmt = start(saver, SQL_ADD_NEW_RELEASE);

    stmt_bind_text(stmt, ":tag", row->tag);
    stmt_bind_text(stmt, ":branch", row->branch);
    stmt_bind_text(stmt, ":sha", row->sha);
    stmt_bind_int(stmt, ":released_at", row->released_at);
    stmt_bind_int(stmt, ":is_final", row->is_final);
    stmt_bind_int(stmt, ":position", row->position);
    finish(saver, stmt);
}

static void add_loose_request(Saver *saver, const LooseRequestResult *row)
{
    g_autoptr(Stmt) stmt = start_row(saver, SQL_ADD_NEW_LOOSE_REQUEST, row->change, row->branch);

    stmt_bind_text(stmt, ":kind", LOOSE_KIND_NAMES[row->kind]);
    stmt_bind_text(stmt, ":because", row->because);
    finish(saver, stmt);
}

static void mark_lapsed(Saver *saver, const LapseResult *row)
{
    g_autoptr(Stmt) stmt = start(saver, SQL_SET_DECISION_LAPSED);

    stmt_bind_int(stmt, ":id", row->decision);
    stmt_bind_text(stmt, ":tag", row->tag);
    finish(saver, stmt);
}

static void bind_backport(Saver *saver, Stmt *stmt, const BackportResult *backport)
{
    stmt_bind_int_or_null(stmt, ":backport_id", id_of(saver, backport->change));
    stmt_bind_text(stmt, ":backport_sha", backport->sha);
    stmt_bind_int_or_null(stmt, ":backported_at", backport->landed_at);
    stmt_bind_text(stmt, ":evidence", NAME_AT(EVIDENCE_NAMES, backport->evidence));
    stmt_bind_int(stmt, ":partial", backport->partial);
    stmt_bind_text(stmt, ":left_out", backport->left_out);
    stmt_bind_text(stmt, ":fidelity", NAME_AT(FIDELITY_NAMES, backport->fidelity));
    stmt_bind_text(stmt, ":difference", backport->difference);
}

static void add_link(Saver *saver, const LinkResult *row)
{
    g_autoptr(Stmt) stmt = start_row(saver, SQL_ADD_NEW_LINK, row->source, row->branch);

    stmt_bind_text(stmt, ":status", LINK_STATUS_NAMES[row->status]);
    stmt_bind_text(stmt, ":rule", LINK_RULES[row->rule].name);
    stmt_bind_int_or_null(stmt, ":reverted_at", row->reverted_at);
    stmt_bind_text(stmt, ":review", NAME_AT(REVIEW_NAMES, row->review));
    stmt_bind_text(stmt, ":detail", row->detail);
    bind_backport(saver, stmt, &row->backport);
    finish(saver, stmt);
}

static void add_verdict(Saver *saver, const VerdictResult *row)
{
    g_autoptr(Stmt) stmt = start_row(saver, SQL_ADD_NEW_VERDICT, row->change, row->branch);

    stmt_bind_text(stmt, ":state", STATE_NAMES[row->state]);
    stmt_bind_int(stmt, ":blocking", row->blocking);
    stmt_bind_int(stmt, ":wanted", row->wanted);
    stmt_bind_text(stmt, ":wanted_by", NAME_AT(WANTED_BY_NAMES, row->wanted_by));
    stmt_bind_int_or_null(stmt, ":wanted_at", row->wanted_at);
    stmt_bind_text(stmt, ":wanted_because", row->wanted_because);
    stmt_bind_text(stmt, ":released_in", row->released_in);
    stmt_bind_text(stmt, ":merge_from", row->merge_from);
    stmt_bind_int_or_null(stmt, ":open_revert", row->open_revert);
    stmt_bind_text(stmt, ":applies", NAME_AT(APPLIES_NAMES, row->applies));
    stmt_bind_text(stmt, ":note", row->note);
    stmt_bind_int_or_null(stmt, ":arrived_at", row->arrived_at);
    stmt_bind_int(stmt, ":is_rewritten", row->is_rewritten);
    stmt_bind_text(stmt, ":lacking_lines", row->backport.lacking_lines);
    bind_backport(saver, stmt, &row->backport);
    finish(saver, stmt);
}

static void add_request(Saver *saver, const RequestRecord *row)
{
    g_autoptr(Stmt) stmt = start_row(saver, SQL_ADD_NEW_REQUEST, row->change, row->branch);

    stmt_bind_text(stmt, ":wanted_by", WANTED_BY_NAMES[row->by]);
    stmt_bind_text(stmt, ":origin", row->origin);
    stmt_bind_int(stmt, ":is_candidate", row->is_candidate);
    stmt_bind_int_or_null(stmt, ":wanted_at", row->at);
    stmt_bind_text(stmt, ":because", row->because);
    finish(saver, stmt);
}

static void add_pending_alert(Saver *saver, const PendingAlert *row)
{
    g_autoptr(Stmt) stmt = start_row(saver, SQL_ADD_NEW_PENDING_ALERT, row->change, row->branch);

    stmt_bind_text(stmt, ":kind", ALERT_KIND_NAMES[row->kind]);
    stmt_bind_int(stmt, ":due_at", row->due_at);
    stmt_bind_text(stmt, ":message", row->message);
    finish(saver, stmt);
}

static void save_history(Saver *saver, const Results *results)
{
    FOR_EACH (const BranchResult, row, results->branches)
        add_branch(saver, row);
    FOR_EACH (const BranchCommitResult, row, results->branch_commits)
        add_branch_commit(saver, row);
    replace_landings(saver, results->landings);
    FOR_EACH (const PullLandingResult, row, results->pull_landings)
        add_pull_landing(saver, row);
    FOR_EACH (const ReleaseResult, row, results->releases)
        add_release(saver, row);
    FOR_EACH (const LooseRequestResult, row, results->loose_requests)
        add_loose_request(saver, row);
    FOR_EACH (const LapseResult, row, results->lapses)
        mark_lapsed(saver, row);
    run(saver, SQL_REPLACE_HISTORY);
    run(saver, SQL_HAND_OVER_COMMITS);
}

/* The words of the change's latest waiver. The caller owns the result. */
static char *read_waiver(Saver *saver, ChangeId change)
{
    g_autoptr(Stmt) stmt = start(saver, SQL_READ_WAIVER);

    stmt_bind_int(stmt, ":change_id", change);
    stmt_bind_text(stmt, ":branch", saver->only_branch);

    char *words = stmt_next(stmt)
                      ? decision_in_words(NAME_INDEX(DECISION_KIND_NAMES, stmt_text(stmt, 0)),
                                          stmt_text(stmt, 1), stmt_text(stmt, 2))
                      : NULL;
    finish(saver, stmt);
    return words;
}

static void narrow(Saver *saver, const RowScope *scope)
{
    g_autoptr(Stmt) branch = start(saver, SQL_KEEP_ONE_BRANCH);

    saver->only_branch = scope->branch;
    saver->only_changes = g_hash_table_new(NULL, NULL);
    stmt_bind_text(branch, ":branch", scope->branch);
    finish(saver, branch);
    for (size_t i = 0; i < scope->n_changes; i++) {
        g_autofree char *waiver = read_waiver(saver, scope->changes[i]);
        g_autoptr(Stmt) stmt = store_stmt(saver->store, SQL_ADD_NEW_SCOPE);

        g_hash_table_add(saver->only_changes, GSIZE_TO_POINTER(scope->changes[i]));
        stmt_bind_int(stmt, ":change_id", scope->changes[i]);
        stmt_bind_text(stmt, ":waiver", waiver);
        finish(saver, stmt);
    }
}

/* Ends by emptying the temporary tables, which would otherwise stay in memory. */
static bool replace_verdicts(Saver *saver, GError **error)
{
    run(saver, SQL_REPLACE_VERDICTS);
    run(saver, SQL_CLEAR_NEW_ROWS);
    if (!saver->failure)
        return true;
    g_propagate_error(error, g_steal_pointer(&saver->failure));
    return false;
}

bool store_save_results(Store *store, RepoId repo, const Results *results, const RowScope *scope,
                        GError **error)
{
    g_auto(Saver) saver = {.store = store, .repo = repo};

    run(&saver, SQL_CLEAR_NEW_ROWS);
    read_change_ids(&saver);
    if (scope)
        narrow(&saver, scope);
    else
        save_history(&saver, results);
    FOR_EACH (const LinkResult, row, results->links)
        if (is_in_scope(&saver, row->source, row->branch))
            add_link(&saver, row);
    FOR_EACH (const VerdictResult, row, results->verdicts)
        if (is_in_scope(&saver, row->change, row->branch))
            add_verdict(&saver, row);
    FOR_EACH (const RequestRecord, row, results->requests)
        if (is_in_scope(&saver, row->change, row->branch))
            add_request(&saver, row);
    FOR_EACH (const PendingAlert, row, results->pending_alerts)
        if (is_in_scope(&saver, row->change, row->branch))
            add_pending_alert(&saver, row);
    return replace_verdicts(&saver, error);
}

bool store_apply_waivers(Store *store, RepoId repo, const RowScope *scope, GError **error)
{
    g_auto(Saver) saver = {.store = store, .repo = repo};

    run(&saver, SQL_CLEAR_NEW_ROWS);
    narrow(&saver, scope);
    run(&saver, SQL_WAIVE_NEW_ROWS);
    return replace_verdicts(&saver, error);
}

bool store_set_analysed(Store *store, RepoId repo, int64_t revision, int64_t rules,
                        Timestamp again_at, GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_SET_ANALYSED, repo);

    stmt_bind_int_or_null(stmt, ":revision", revision);
    stmt_bind_int_or_null(stmt, ":rules", rules);
    stmt_bind_int_or_null(stmt, ":again_at", again_at);
    return stmt_finish(stmt, error);
}

bool store_set_read_since(Store *store, RepoId repo, Timestamp read_since, GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_SET_READ_SINCE, repo);

    stmt_bind_int(stmt, ":read_since", read_since);
    return stmt_finish(stmt, error);
}

GHashTable *store_list_branches_with_missing(Store *store, RepoId repo, GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_LIST_BRANCHES_WITH_MISSING, repo);
    g_autoptr(GHashTable) branches = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);

    while (stmt_next(stmt))
        g_hash_table_insert(branches, g_strdup(stmt_text(stmt, 0)), g_strdup(stmt_text(stmt, 1)));
    return stmt_finish(stmt, error) ? g_steal_pointer(&branches) : NULL;
}
