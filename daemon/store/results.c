#include "store/results.h"

#include "store/statement.h"

struct Draft {
    Store *store;
    RepoId repo;
    GError *failure; /* the first one */
};

Draft *draft_new(Store *store, RepoId repo)
{
    Draft *draft = g_new0(Draft, 1);

    draft->store = store;
    draft->repo = repo;
    if (!store_run_script(store, SQL_DRAFT_START, repo, &draft->failure))
        error_wrap(&draft->failure, "drafting the conclusions");
    return draft;
}

void draft_free(Draft *draft)
{
    if (!draft)
        return;
    g_clear_error(&draft->failure);
    g_free(draft);
}

static Stmt *start_row(const Draft *draft, EmbeddedStatements id)
{
    return store_repo_stmt(draft->store, id, draft->repo);
}

static void finish_row(Draft *draft, Stmt *stmt)
{
    if (!draft->failure && !stmt_finish(stmt, &draft->failure))
        error_wrap(&draft->failure, "drafting the conclusions");
}

void draft_add_branch(Draft *draft, const DraftBranch *row)
{
    g_autoptr(Stmt) stmt = start_row(draft, SQL_DRAFT_BRANCH);

    stmt_bind_text(stmt, ":name", row->name);
    stmt_bind_text(stmt, ":status", BRANCH_STATUS_NAMES[row->status]);
    stmt_bind_int(stmt, ":rank", row->rank);
    stmt_bind_text(stmt, ":rule", row->rule);
    stmt_bind_text(stmt, ":cut_sha", row->cut_sha);
    stmt_bind_int_or_null(stmt, ":cut_at", row->cut_at);
    stmt_bind_text(stmt, ":head_sha", row->head_sha);
    stmt_bind_int_or_null(stmt, ":head_at", row->head_at);
    finish_row(draft, stmt);
}

void draft_add_branch_commit(Draft *draft, const DraftBranchCommit *row)
{
    g_autoptr(Stmt) stmt = start_row(draft, SQL_DRAFT_BRANCH_COMMIT);

    stmt_bind_text(stmt, ":sha", row->sha);
    stmt_bind_text(stmt, ":branch", row->branch);
    stmt_bind_int_or_null(stmt, ":pr", row->pr);
    stmt_bind_int(stmt, ":unexplained", row->unexplained);
    finish_row(draft, stmt);
}

void draft_add_landing(Draft *draft, const DraftLanding *row)
{
    g_autoptr(Stmt) stmt = start_row(draft, SQL_DRAFT_LANDING);

    stmt_bind_int(stmt, ":pr", row->pr);
    stmt_bind_text(stmt, ":sha", row->sha);
    stmt_bind_int(stmt, ":merged_at", row->merged_at);
    stmt_bind_int(stmt, ":position", row->position);
    stmt_bind_text(stmt, ":pick", row->pick);
    stmt_bind_text(stmt, ":released_in", row->released_in);
    stmt_bind_text(stmt, ":inherited_by", row->inherited_by);
    finish_row(draft, stmt);
}

static void bind_carrier(Stmt *stmt, const CarrierColumns *carrier)
{
    const bool exists = carrier->evidence != EVIDENCE_COUNT;

    stmt_bind_int_or_null(stmt, ":backport_pr", carrier->pr);
    stmt_bind_text(stmt, ":backport_sha", carrier->sha);
    stmt_bind_int_or_null(stmt, ":backported_at", carrier->landed_at);
    stmt_bind_text(stmt, ":evidence", exists ? EVIDENCE_NAMES[carrier->evidence] : NULL);
    stmt_bind_int(stmt, ":partial", carrier->partial);
}

void draft_add_link(Draft *draft, const DraftLink *row)
{
    g_autoptr(Stmt) stmt = start_row(draft, SQL_DRAFT_LINK);

    stmt_bind_int(stmt, ":pr", row->pr);
    stmt_bind_text(stmt, ":branch", row->branch);
    stmt_bind_text(stmt, ":status", LINK_STATUS_NAMES[row->status]);
    stmt_bind_text(stmt, ":detail", row->detail);
    bind_carrier(stmt, &row->carrier);
    finish_row(draft, stmt);
}

void draft_add_verdict(Draft *draft, const DraftVerdict *row)
{
    g_autoptr(Stmt) stmt = start_row(draft, SQL_DRAFT_VERDICT);
    const bool was_wanted = row->wanted_by != WANTED_BY_COUNT;

    stmt_bind_int(stmt, ":pr", row->pr);
    stmt_bind_text(stmt, ":branch", row->branch);
    stmt_bind_text(stmt, ":state", STATE_NAMES[row->state]);
    stmt_bind_int(stmt, ":blocking", row->blocking);
    stmt_bind_int(stmt, ":wanted", row->wanted);
    stmt_bind_text(stmt, ":wanted_by", was_wanted ? WANTED_BY_NAMES[row->wanted_by] : NULL);
    stmt_bind_int_or_null(stmt, ":wanted_at", row->wanted_at);
    stmt_bind_text(stmt, ":wanted_because", row->wanted_because);
    stmt_bind_text(stmt, ":released_in", row->released_in);
    stmt_bind_text(stmt, ":note", row->note);
    bind_carrier(stmt, &row->carrier);
    finish_row(draft, stmt);
}

void draft_add_loose_request(Draft *draft, const DraftLooseRequest *row)
{
    g_autoptr(Stmt) stmt = start_row(draft, SQL_DRAFT_LOOSE_REQUEST);

    stmt_bind_text(stmt, ":kind", row->is_stray ? "stray" : "unmerged");
    stmt_bind_text(stmt, ":branch", row->branch);
    stmt_bind_int(stmt, ":pr", row->pr);
    stmt_bind_text(stmt, ":because", row->because);
    finish_row(draft, stmt);
}

void draft_add_concern(Draft *draft, const DraftConcern *row)
{
    g_autoptr(Stmt) stmt = start_row(draft, SQL_DRAFT_CONCERN);

    stmt_bind_int(stmt, ":pr", row->pr);
    stmt_bind_text(stmt, ":branch", row->branch);
    stmt_bind_text(stmt, ":kind", ALERT_KIND_NAMES[row->kind]);
    stmt_bind_int(stmt, ":due_at", row->due_at);
    stmt_bind_text(stmt, ":message", row->message);
    finish_row(draft, stmt);
}

/* Ends by emptying the draft, which would otherwise stay in memory until the next one. */
static bool publish(Draft *draft, EmbeddedStatements first, GError **error)
{
    if (draft->failure) {
        g_propagate_error(error, g_steal_pointer(&draft->failure));
        return false;
    }
    return store_run_script(draft->store, first, draft->repo, error) &&
           store_run_script(draft->store, SQL_DRAFT_PUBLISH_VERDICTS, draft->repo, error) &&
           store_run_script(draft->store, SQL_DRAFT_START, draft->repo, error);
}

bool draft_publish(Draft *draft, GError **error)
{
    return publish(draft, SQL_DRAFT_PUBLISH_HISTORY, error);
}

bool draft_publish_pulls(Draft *draft, const int *pulls, size_t n_pulls, GError **error)
{
    for (size_t i = 0; i < n_pulls; i++) {
        g_autoptr(Stmt) stmt = start_row(draft, SQL_DRAFT_SCOPE);

        stmt_bind_int(stmt, ":pr", pulls[i]);
        finish_row(draft, stmt);
    }
    return publish(draft, SQL_DRAFT_NARROW, error);
}

bool store_set_judged(Store *store, RepoId repo, int64_t revision, int rules, Timestamp again_at,
                      GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_DRAFT_SET_JUDGED, repo);

    stmt_bind_int_or_null(stmt, ":revision", revision);
    stmt_bind_int_or_null(stmt, ":rules", rules);
    stmt_bind_int_or_null(stmt, ":again_at", again_at);
    return stmt_finish(stmt, error);
}

bool store_set_read_since(Store *store, RepoId repo, Timestamp read_since, GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_DRAFT_SET_READ_SINCE, repo);

    stmt_bind_int(stmt, ":read_since", read_since);
    return stmt_finish(stmt, error);
}
