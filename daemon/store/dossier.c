#include "store/dossier.h"

#include <string.h>

#include "base/names.h"
#include "store/statement.h"

/* Adds the current row to the dossier. */
typedef void ReadRow(Dossier *dossier, Stmt *row);

static char *keep(Dossier *dossier, Stmt *row, int column)
{
    const char *text = stmt_text(row, column);

    return text ? g_string_chunk_insert(dossier->strings, text) : NULL;
}

/* For text that many rows repeat. */
static char *keep_once(Dossier *dossier, Stmt *row, int column)
{
    const char *text = stmt_text(row, column);

    return text ? g_string_chunk_insert_const(dossier->strings, text) : NULL;
}

static void read_branch(Dossier *dossier, Stmt *row)
{
    const Ref ref = {keep(dossier, row, 0), keep(dossier, row, 1)};

    g_array_append_val(dossier->branches, ref);
}

static void read_tag(Dossier *dossier, Stmt *row)
{
    const Ref ref = {keep(dossier, row, 0), keep(dossier, row, 1)};

    g_array_append_val(dossier->tags, ref);
}

static void read_commit(Dossier *dossier, Stmt *row)
{
    const CommitFact commit = {
        .sha = keep(dossier, row, 0),
        .parents = keep(dossier, row, 1),
        .author = keep_once(dossier, row, 2),
        .subject = keep(dossier, row, 3),
        .committed_at = stmt_int64(row, 4),
        .lists_commits = stmt_int(row, 5),
    };

    g_array_append_val(dossier->commits, commit);
}

static void read_pull(Dossier *dossier, Stmt *row)
{
    const PullFact pull = {
        .number = stmt_int(row, 0),
        .state = NAME_INDEX(PULL_STATE_NAMES, stmt_text(row, 1)),
        .title = keep(dossier, row, 2),
        .base = keep_once(dossier, row, 3),
        .head_sha = keep(dossier, row, 4),
        .url = keep(dossier, row, 5),
        .author = keep_once(dossier, row, 6),
        .merge_sha = keep(dossier, row, 7),
        .created_at = stmt_int64(row, 8),
        .closed_at = stmt_int64(row, 9),
        .merged_at = stmt_int64(row, 10),
    };

    g_array_append_val(dossier->pulls, pull);
}

static void read_mark(Dossier *dossier, Stmt *row)
{
    const MarkFact mark = {
        .pr = stmt_int(row, 0),
        .is_milestone = stmt_int(row, 1),
        .name = keep_once(dossier, row, 2),
        .added_at = stmt_int64(row, 3),
        .removed_at = stmt_int64(row, 4),
        .missed_at = stmt_int64(row, 5),
    };

    g_array_append_val(dossier->marks, mark);
}

static void read_comment(Dossier *dossier, Stmt *row)
{
    const CommentFact comment = {
        .number = stmt_int(row, 0),
        .author = keep_once(dossier, row, 1),
        .association = keep_once(dossier, row, 2),
        .body = keep(dossier, row, 3),
        .created_at = stmt_int64(row, 4),
    };

    g_array_append_val(dossier->comments, comment);
}

static void read_reference(Dossier *dossier, Stmt *row)
{
    const ReferenceFact fact = {
        .from_pr = stmt_int(row, 0),
        .from_sha = keep(dossier, row, 1),
        .reference.number = stmt_int(row, 2),
        .reference.sha = keep(dossier, row, 3),
        .reference.kind = NAME_INDEX(REFERENCE_KIND_NAMES, stmt_text(row, 4)),
        .reference.form = NAME_INDEX(REFERENCE_FORM_NAMES, stmt_text(row, 5)),
        .reference.site = NAME_INDEX(REFERENCE_SITE_NAMES, stmt_text(row, 6)),
        .reference.partial = stmt_int(row, 7),
        .reference.tentative = stmt_int(row, 8),
        .reference.excerpt = keep(dossier, row, 9),
    };

    g_array_append_val(dossier->references, fact);
}

static void read_lookup(Dossier *dossier, Stmt *row)
{
    const LookupFact lookup = {
        .id = stmt_int64(row, 0),
        .kind = NAME_INDEX(NEED_KIND_NAMES, stmt_text(row, 1)),
        .subject = keep(dossier, row, 2),
        .version = keep(dossier, row, 3),
        .absent = stmt_int(row, 4),
        .truncated = stmt_int(row, 5),
        .answer = keep(dossier, row, 6),
        .answer_at = stmt_int64(row, 7),
    };

    g_array_append_val(dossier->lookups, lookup);
}

static int compare_lookup_ids(const void *a, const void *b)
{
    const int64_t left = ((const LookupFact *)a)->id, right = ((const LookupFact *)b)->id;

    return (left > right) - (left < right);
}

/* Counts the next element of `parts` towards the lookup in the row's first column. */
static void extend_lookup(Dossier *dossier, Stmt *row, const GArray *parts)
{
    const LookupFact key = {.id = stmt_int64(row, 0)};
    guint index;

    if (!g_array_binary_search(dossier->lookups, &key, compare_lookup_ids, &index))
        return;

    LookupFact *lookup = &g_array_index(dossier->lookups, LookupFact, index);
    if (lookup->count++ == 0)
        lookup->first = parts->len;
}

static void read_fingerprint(Dossier *dossier, Stmt *row)
{
    size_t size;
    const void *bytes = stmt_blob(row, 4, &size);
    const Fingerprint print = {
        .path = keep_once(dossier, row, 1),
        .previous_path = keep_once(dossier, row, 2),
        .visible = stmt_int(row, 3),
        .n_lines = size / sizeof(LineHash),
        .lines = g_memdup2(bytes, size),
    };

    for (size_t i = 0; i < print.n_lines; i++)
        print.lines[i] = GUINT64_FROM_LE(print.lines[i]);
    extend_lookup(dossier, row, dossier->fingerprints);
    g_array_append_val(dossier->fingerprints, print);
}

static void read_pull_commit(Dossier *dossier, Stmt *row)
{
    const PullCommitFact commit = {keep(dossier, row, 1), keep(dossier, row, 2), stmt_int(row, 3)};

    extend_lookup(dossier, row, dossier->pull_commits);
    g_array_append_val(dossier->pull_commits, commit);
}

static void read_decision(Dossier *dossier, Stmt *row)
{
    const DecisionFact decision = {
        .pr = stmt_int(row, 0),
        .branch = keep_once(dossier, row, 1),
        .kind = NAME_INDEX(DECISION_KIND_NAMES, stmt_text(row, 2)),
        .target = keep(dossier, row, 3),
        .reason = keep_once(dossier, row, 4),
        .decided_by = keep_once(dossier, row, 5),
    };

    g_array_append_val(dossier->decisions, decision);
}

static void read_former_want(Dossier *dossier, Stmt *row)
{
    const FormerWant want = {
        .pr = stmt_int(row, 0),
        .branch = keep_once(dossier, row, 1),
        .in_force = stmt_int(row, 2),
        .by = NAME_INDEX(WANTED_BY_NAMES, stmt_text(row, 3)),
        .at = stmt_int64(row, 4),
        .because = keep_once(dossier, row, 5),
        .branch_is_deleted = stmt_int(row, 6),
    };

    g_array_append_val(dossier->former_wants, want);
}

static void read_former_branch(Dossier *dossier, Stmt *row)
{
    const FormerBranch branch = {
        .name = keep(dossier, row, 0),
        .status = NAME_INDEX(BRANCH_STATUS_NAMES, stmt_text(row, 1)),
        .tracked = stmt_int(row, 2),
        .missing = keep(dossier, row, 3),
    };

    g_array_append_val(dossier->former_branches, branch);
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
        statement, read_row, offsetof(Dossier, member), sizeof(Type)                               \
    }
    PART(SQL_DOSSIER_BRANCHES, read_branch, branches, Ref),
    PART(SQL_DOSSIER_TAGS, read_tag, tags, Ref),
    PART(SQL_DOSSIER_COMMITS, read_commit, commits, CommitFact),
    PART(SQL_DOSSIER_PULLS, read_pull, pulls, PullFact),
    PART(SQL_DOSSIER_MARKS, read_mark, marks, MarkFact),
    PART(SQL_DOSSIER_COMMENTS, read_comment, comments, CommentFact),
    PART(SQL_DOSSIER_REFERENCES, read_reference, references, ReferenceFact),
    PART(SQL_DOSSIER_LOOKUPS, read_lookup, lookups, LookupFact),
    PART(SQL_DOSSIER_FINGERPRINTS, read_fingerprint, fingerprints, Fingerprint),
    PART(SQL_DOSSIER_PULL_COMMITS, read_pull_commit, pull_commits, PullCommitFact),
    PART(SQL_DOSSIER_DECISIONS, read_decision, decisions, DecisionFact),
    PART(SQL_DOSSIER_FORMER_WANTS, read_former_want, former_wants, FormerWant),
    PART(SQL_DOSSIER_FORMER_BRANCHES, read_former_branch, former_branches, FormerBranch),
#undef PART
};

bool store_read_docket(Store *store, RepoId repo, Docket *docket, GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_DOSSIER_DOCKET, repo);

    *docket = (Docket){0};
    if (stmt_next(stmt))
        *docket = (Docket){
            .revision = stmt_int64(stmt, 0),
            .judged_revision = stmt_int64(stmt, 1),
            .judged_rules = stmt_int(stmt, 2),
            .parsed_rules = stmt_int(stmt, 3),
            .decisions = stmt_int64(stmt, 4),
            .horizon = stmt_int64(stmt, 5),
            .judge_again_at = stmt_int64(stmt, 6),
            .now = stmt_int64(stmt, 7),
        };
    return stmt_finish(stmt, error);
}

static bool read_repo(Store *store, Dossier *dossier, GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_DOSSIER_REPO, dossier->id);
    const char *policy = "";

    if (stmt_next(stmt)) {
        dossier->name = keep(dossier, stmt, 0);
        dossier->default_branch = keep(dossier, stmt, 1);
        policy = keep(dossier, stmt, 2);
    }
    if (!stmt_finish(stmt, error))
        return false;
    dossier->policy = policy_from_json(policy, error);
    return dossier->policy != NULL;
}

Dossier *store_read_dossier(Store *store, RepoId repo, GError **error)
{
    g_autoptr(Dossier) dossier = g_new0(Dossier, 1);

    dossier->id = repo;
    dossier->strings = g_string_chunk_new(1 << 14);
    if (!store_read_docket(store, repo, &dossier->docket, error) ||
        !read_repo(store, dossier, error))
        return NULL;

    for (size_t i = 0; i < G_N_ELEMENTS(PARTS); i++) {
        g_autoptr(Stmt) stmt = store_repo_stmt(store, PARTS[i].statement, repo);

        G_STRUCT_MEMBER(GArray *, dossier, PARTS[i].member) =
            g_array_new(FALSE, FALSE, PARTS[i].element_size);
        while (stmt_next(stmt))
            PARTS[i].read_row(dossier, stmt);
        if (!stmt_finish(stmt, error))
            return NULL;
    }
    return g_steal_pointer(&dossier);
}

void dossier_free(Dossier *dossier)
{
    if (!dossier)
        return;
    for (guint i = 0; dossier->fingerprints && i < dossier->fingerprints->len; i++)
        g_free(g_array_index(dossier->fingerprints, Fingerprint, i).lines);
    for (size_t i = 0; i < G_N_ELEMENTS(PARTS); i++)
        g_clear_pointer(&G_STRUCT_MEMBER(GArray *, dossier, PARTS[i].member), g_array_unref);
    policy_free(dossier->policy);
    g_string_chunk_free(dossier->strings);
    g_free(dossier);
}
