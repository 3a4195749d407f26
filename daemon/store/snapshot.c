#include "store/snapshot.h"

#include <string.h>

#include "base/names.h"
#include "store/statement.h"

/* Adds the current row to the snapshot. */
typedef void ReadRow(Snapshot *snapshot, Stmt *row);

static char *keep(Snapshot *snapshot, Stmt *row, int column)
{
    const char *text = stmt_text(row, column);

    return text ? g_string_chunk_insert(snapshot->strings, text) : NULL;
}

/* For text that many rows repeat. */
static char *keep_once(Snapshot *snapshot, Stmt *row, int column)
{
    const char *text = stmt_text(row, column);

    return text ? g_string_chunk_insert_const(snapshot->strings, text) : NULL;
}

static void read_branch(Snapshot *snapshot, Stmt *row)
{
    const Ref ref = {keep(snapshot, row, 0), keep(snapshot, row, 1)};

    g_array_append_val(snapshot->branches, ref);
}

static void read_tag(Snapshot *snapshot, Stmt *row)
{
    const Ref ref = {keep(snapshot, row, 0), keep(snapshot, row, 1)};

    g_array_append_val(snapshot->tags, ref);
}

static void read_commit(Snapshot *snapshot, Stmt *row)
{
    const CommitFact commit = {
        .sha = keep(snapshot, row, 0),
        .parents = keep(snapshot, row, 1),
        .author = keep_once(snapshot, row, 2),
        .subject = keep(snapshot, row, 3),
        .committed_at = stmt_int64(row, 4),
        .lists_commits = stmt_int(row, 5),
    };

    g_array_append_val(snapshot->commits, commit);
}

static void read_pull(Snapshot *snapshot, Stmt *row)
{
    const PullFact pull = {
        .number = stmt_int(row, 0),
        .state = NAME_INDEX(PULL_STATE_NAMES, stmt_text(row, 1)),
        .title = keep(snapshot, row, 2),
        .base = keep_once(snapshot, row, 3),
        .head_sha = keep(snapshot, row, 4),
        .url = keep(snapshot, row, 5),
        .author = keep_once(snapshot, row, 6),
        .merge_sha = keep(snapshot, row, 7),
        .created_at = stmt_int64(row, 8),
        .closed_at = stmt_int64(row, 9),
        .merged_at = stmt_int64(row, 10),
    };

    g_array_append_val(snapshot->pulls, pull);
}

static void read_mark(Snapshot *snapshot, Stmt *row)
{
    const MarkFact mark = {
        .pr = stmt_int(row, 0),
        .is_milestone = stmt_int(row, 1),
        .name = keep_once(snapshot, row, 2),
        .added_at = stmt_int64(row, 3),
        .removed_at = stmt_int64(row, 4),
        .missed_at = stmt_int64(row, 5),
    };

    g_array_append_val(snapshot->marks, mark);
}

static void read_comment(Snapshot *snapshot, Stmt *row)
{
    const CommentFact comment = {
        .number = stmt_int(row, 0),
        .author = keep_once(snapshot, row, 1),
        .association = keep_once(snapshot, row, 2),
        .body = keep(snapshot, row, 3),
        .created_at = stmt_int64(row, 4),
    };

    g_array_append_val(snapshot->comments, comment);
}

static void read_reference(Snapshot *snapshot, Stmt *row)
{
    const ReferenceFact fact = {
        .from_pr = stmt_int(row, 0),
        .from_sha = keep(snapshot, row, 1),
        .reference.number = stmt_int(row, 2),
        .reference.sha = keep(snapshot, row, 3),
        .reference.kind = NAME_INDEX(REFERENCE_KIND_NAMES, stmt_text(row, 4)),
        .reference.form = NAME_INDEX(REFERENCE_FORM_NAMES, stmt_text(row, 5)),
        .reference.site = NAME_INDEX(REFERENCE_SITE_NAMES, stmt_text(row, 6)),
        .reference.partial = stmt_int(row, 7),
        .reference.tentative = stmt_int(row, 8),
        .reference.excerpt = keep(snapshot, row, 9),
    };

    g_array_append_val(snapshot->references, fact);
}

static void read_lookup(Snapshot *snapshot, Stmt *row)
{
    const LookupFact lookup = {
        .id = stmt_int64(row, 0),
        .kind = NAME_INDEX(NEED_KIND_NAMES, stmt_text(row, 1)),
        .subject = keep(snapshot, row, 2),
        .version = keep(snapshot, row, 3),
        .absent = stmt_int(row, 4),
        .truncated = stmt_int(row, 5),
        .answer = keep(snapshot, row, 6),
        .answer_at = stmt_int64(row, 7),
    };

    g_array_append_val(snapshot->lookups, lookup);
}

static int compare_lookup_ids(const void *a, const void *b)
{
    const int64_t left = ((const LookupFact *)a)->id, right = ((const LookupFact *)b)->id;

    return (left > right) - (left < right);
}

/* Counts the next element of `parts` towards the lookup in the row's first column. */
static void extend_lookup(Snapshot *snapshot, Stmt *row, const GArray *parts)
{
    const LookupFact key = {.id = stmt_int64(row, 0)};
    guint index;

    if (!g_array_binary_search(snapshot->lookups, &key, compare_lookup_ids, &index))
        return;

    LookupFact *lookup = &g_array_index(snapshot->lookups, LookupFact, index);
    if (lookup->count++ == 0)
        lookup->first = parts->len;
}

static void read_fingerprint(Snapshot *snapshot, Stmt *row)
{
    size_t size;
    const void *bytes = stmt_blob(row, 4, &size);
    const Fingerprint print = {
        .path = keep_once(snapshot, row, 1),
        .previous_path = keep_once(snapshot, row, 2),
        .visible = stmt_int(row, 3),
        .n_lines = size / sizeof(LineHash),
        .lines = g_memdup2(bytes, size),
    };

    for (size_t i = 0; i < print.n_lines; i++)
        print.lines[i] = GUINT64_FROM_LE(print.lines[i]);
    extend_lookup(snapshot, row, snapshot->fingerprints);
    g_array_append_val(snapshot->fingerprints, print);
}

static void read_pull_commit(Snapshot *snapshot, Stmt *row)
{
    const PullCommitFact commit = {keep(snapshot, row, 1), keep(snapshot, row, 2),
                                   stmt_int(row, 3)};

    extend_lookup(snapshot, row, snapshot->pull_commits);
    g_array_append_val(snapshot->pull_commits, commit);
}

static void read_decision(Snapshot *snapshot, Stmt *row)
{
    const DecisionFact decision = {
        .pr = stmt_int(row, 0),
        .branch = keep_once(snapshot, row, 1),
        .kind = NAME_INDEX(DECISION_KIND_NAMES, stmt_text(row, 2)),
        .target = keep(snapshot, row, 3),
        .reason = keep_once(snapshot, row, 4),
        .decided_by = keep_once(snapshot, row, 5),
    };

    g_array_append_val(snapshot->decisions, decision);
}

static void read_former_want(Snapshot *snapshot, Stmt *row)
{
    const FormerWant want = {
        .pr = stmt_int(row, 0),
        .branch = keep_once(snapshot, row, 1),
        .in_force = stmt_int(row, 2),
        .by = NAME_INDEX(WANTED_BY_NAMES, stmt_text(row, 3)),
        .at = stmt_int64(row, 4),
        .because = keep_once(snapshot, row, 5),
        .branch_is_deleted = stmt_int(row, 6),
    };

    g_array_append_val(snapshot->former_wants, want);
}

static void read_former_branch(Snapshot *snapshot, Stmt *row)
{
    const FormerBranch branch = {
        .name = keep(snapshot, row, 0),
        .status = NAME_INDEX(BRANCH_STATUS_NAMES, stmt_text(row, 1)),
        .tracked = stmt_int(row, 2),
        .missing = keep(snapshot, row, 3),
    };

    g_array_append_val(snapshot->former_branches, branch);
}

/* In the order of reading: lookups come before their parts. */
static const struct {
    EmbeddedStatements statement;
    ReadRow *read_row;
    size_t member;
    guint element_size;
} PARTS[] = {
#define PART(statement, read_row, member, Type)                                                    \
    {                                                                                              \
        statement, read_row, offsetof(Snapshot, member), sizeof(Type)                              \
    }
    PART(SQL_SNAPSHOT_BRANCHES, read_branch, branches, Ref),
    PART(SQL_SNAPSHOT_TAGS, read_tag, tags, Ref),
    PART(SQL_SNAPSHOT_COMMITS, read_commit, commits, CommitFact),
    PART(SQL_SNAPSHOT_PULLS, read_pull, pulls, PullFact),
    PART(SQL_SNAPSHOT_MARKS, read_mark, marks, MarkFact),
    PART(SQL_SNAPSHOT_COMMENTS, read_comment, comments, CommentFact),
    PART(SQL_SNAPSHOT_REFERENCES, read_reference, references, ReferenceFact),
    PART(SQL_SNAPSHOT_LOOKUPS, read_lookup, lookups, LookupFact),
    PART(SQL_SNAPSHOT_FINGERPRINTS, read_fingerprint, fingerprints, Fingerprint),
    PART(SQL_SNAPSHOT_PULL_COMMITS, read_pull_commit, pull_commits, PullCommitFact),
    PART(SQL_SNAPSHOT_DECISIONS, read_decision, decisions, DecisionFact),
    PART(SQL_SNAPSHOT_FORMER_WANTS, read_former_want, former_wants, FormerWant),
    PART(SQL_SNAPSHOT_FORMER_BRANCHES, read_former_branch, former_branches, FormerBranch),
#undef PART
};

bool store_read_analysis_status(Store *store, RepoId repo, AnalysisStatus *status, GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_SNAPSHOT_STATUS, repo);

    *status = (AnalysisStatus){0};
    if (stmt_next(stmt))
        *status = (AnalysisStatus){
            .revision = stmt_int64(stmt, 0),
            .judged_revision = stmt_int64(stmt, 1),
            .judged_rules = stmt_int(stmt, 2),
            .parsed_rules = stmt_int(stmt, 3),
            .decisions = stmt_int64(stmt, 4),
            .read_since = stmt_int64(stmt, 5),
            .judge_again_at = stmt_int64(stmt, 6),
            .now = stmt_int64(stmt, 7),
        };
    return stmt_finish(stmt, error);
}

static bool read_repo(Store *store, Snapshot *snapshot, GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_SNAPSHOT_REPO, snapshot->id);
    const char *policy = "";

    if (stmt_next(stmt)) {
        snapshot->name = keep(snapshot, stmt, 0);
        snapshot->default_branch = keep(snapshot, stmt, 1);
        policy = keep(snapshot, stmt, 2);
    }
    if (!stmt_finish(stmt, error))
        return false;
    snapshot->policy = policy_from_json(policy, error);
    return snapshot->policy != NULL;
}

Snapshot *store_read_snapshot(Store *store, RepoId repo, GError **error)
{
    g_autoptr(Snapshot) snapshot = g_new0(Snapshot, 1);

    snapshot->id = repo;
    snapshot->strings = g_string_chunk_new(1 << 14);
    if (!store_read_analysis_status(store, repo, &snapshot->status, error) ||
        !read_repo(store, snapshot, error))
        return NULL;

    for (size_t i = 0; i < G_N_ELEMENTS(PARTS); i++) {
        g_autoptr(Stmt) stmt = store_repo_stmt(store, PARTS[i].statement, repo);

        G_STRUCT_MEMBER(GArray *, snapshot, PARTS[i].member) =
            g_array_new(FALSE, FALSE, PARTS[i].element_size);
        while (stmt_next(stmt))
            PARTS[i].read_row(snapshot, stmt);
        if (!stmt_finish(stmt, error))
            return NULL;
    }
    return g_steal_pointer(&snapshot);
}

void snapshot_free(Snapshot *snapshot)
{
    if (!snapshot)
        return;
    for (guint i = 0; snapshot->fingerprints && i < snapshot->fingerprints->len; i++)
        g_free(g_array_index(snapshot->fingerprints, Fingerprint, i).lines);
    for (size_t i = 0; i < G_N_ELEMENTS(PARTS); i++)
        g_clear_pointer(&G_STRUCT_MEMBER(GArray *, snapshot, PARTS[i].member), g_array_unref);
    policy_free(snapshot->policy);
    g_string_chunk_free(snapshot->strings);
    g_free(snapshot);
}
