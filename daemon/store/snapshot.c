#include "store/snapshot.h"

#include <string.h>

#include "base/names.h"
#include "store/facts.h"
#include "store/statement.h"

enum {
    MAX_SUBJECT_CHARACTERS = 500,
};

typedef struct {
    Arena *arena;
    Snapshot *snapshot;
    Stmt *row;
    GStringChunk *strings;
    GHashTable *commits;        /* their hashes, by their starts */
    GHashTable *lookups;        /* by id */
    GHashTable *security_fixes; /* the numbers and hashes of what says it fixes an advisory */
} Loader;

static char *text(const Loader *from, int column)
{
    const char *value = stmt_text(from->row, column);

    return value ? g_string_chunk_insert(from->strings, value) : NULL;
}

/* For text that many rows repeat. */
static char *common_text(const Loader *from, int column)
{
    const char *value = stmt_text(from->row, column);

    return value ? g_string_chunk_insert_const(from->strings, value) : NULL;
}

static const char *subject(const Loader *from, int column)
{
    const char *message = stmt_text(from->row, column), *end = message;

    for (int i = 0; i < MAX_SUBJECT_CHARACTERS && *end && *end != '\n' && *end != '\r'; i++)
        end = g_utf8_next_char(end);
    return g_string_chunk_insert_len(from->strings, message, end - message);
}

/* The hash of a stored commit that starts as the column's text does, or NULL. */
static const char *find_commit(const Loader *from, int column)
{
    const char *sha = stmt_text(from->row, column);

    return sha ? g_hash_table_lookup(from->commits, sha) : NULL;
}

static int64_t number(const Loader *from, int column)
{
    return stmt_int64(from->row, column);
}

#define ADD(from, list, Type, ...)                                                                 \
    arena_append((from)->arena, &(list), ARENA_NEW((from)->arena, Type, __VA_ARGS__))

static void read_ref(const Loader *from)
{
    GPtrArray **list = number(from, 0) ? &from->snapshot->tags : &from->snapshot->branches;

    ADD(from, *list, Ref, text(from, 1), text(from, 2));
}

/* For a row that starts with its number or hash. */
static char *advisories(const Loader *from, int column)
{
    char *ids = text(from, column);

    if (ids)
        g_hash_table_add(from->security_fixes, text(from, 0));
    return ids;
}

static void read_commit(const Loader *from)
{
    char *sha = text(from, 0);

    g_hash_table_add(from->commits, sha);
    ADD(from, from->snapshot->commits, CommitFact, .sha = sha, .parents = text(from, 1),
        .author = common_text(from, 2), .subject = subject(from, 3),
        .lists_commits = strstr(stmt_text(from->row, 3), "\n\n* ") != NULL,
        .committed_at = number(from, 4), .title_key = text(from, 5),
        .request_text = common_text(from, 6), .advisories = advisories(from, 7));
}

static void read_pull(const Loader *from)
{
    ADD(from, from->snapshot->pulls, PullFact, .number = stmt_int(from->row, 0),
        .state = NAME_INDEX(PULL_STATE_NAMES, stmt_text(from->row, 1)), .title = text(from, 2),
        .base = common_text(from, 3), .head = text(from, 4), .head_sha = text(from, 5),
        .author = common_text(from, 6), .merge_sha = text(from, 7), .created_at = number(from, 8),
        .closed_at = number(from, 9), .merged_at = number(from, 10), .title_key = text(from, 11),
        .request_text = common_text(from, 12), .advisories = advisories(from, 13));
}

static void add_mark(const Loader *from, GPtrArray **list)
{
    ADD(from, *list, MarkFact, .number = stmt_int(from->row, 0), .is_milestone = number(from, 1),
        .name = common_text(from, 2), .added_at = number(from, 3), .removed_at = number(from, 4),
        .missed_at = number(from, 5));
}

static void read_mark(const Loader *from)
{
    add_mark(from, &from->snapshot->marks);
}

static void read_issue_mark(const Loader *from)
{
    add_mark(from, &from->snapshot->issue_marks);
}

static void read_issue(const Loader *from)
{
    ADD(from, from->snapshot->issues, IssueFact, stmt_int(from->row, 0), text(from, 1),
        text(from, 2), number(from, 3));
}

static void read_comment(const Loader *from)
{
    const Permission known = number(from, 7) ? PERMISSION_WRITE : PERMISSION_READ;

    ADD(from, from->snapshot->comments, CommentFact, .id = number(from, 0),
        .number = stmt_int(from->row, 1), .author = common_text(from, 2),
        .association = common_text(from, 3), .body = text(from, 4), .created_at = number(from, 5),
        .permission = number(from, 6) ? PERMISSION_UNKNOWN : known);
}

static bool is_security_fix(const Loader *from, int column)
{
    const char *name = stmt_text(from->row, column);

    return name && g_hash_table_contains(from->security_fixes, name);
}

static void read_reference(const Loader *from)
{
    const ReferenceKind kind = NAME_INDEX(REFERENCE_KIND_NAMES, stmt_text(from->row, 4));

    /* An unknown hash matters only as what is carried, reverted, or blamed by a security fix. */
    if (kind != REFERENCE_BACKPORT && kind != REFERENCE_REVERT &&
        !(kind == REFERENCE_FIXES && (is_security_fix(from, 0) || is_security_fix(from, 1))) &&
        stmt_text(from->row, 3) && !find_commit(from, 3))
        return;
    ADD(from, from->snapshot->references, ReferenceFact, .from_pr = stmt_int(from->row, 0),
        .from_sha = text(from, 1),
        .reference = {
            .number = stmt_int(from->row, 2),
            .sha = text(from, 3),
            .kind = kind,
            .form = NAME_INDEX(REFERENCE_FORM_NAMES, stmt_text(from->row, 5)),
            .site = NAME_INDEX(REFERENCE_SITE_NAMES, stmt_text(from->row, 6)),
            .partial = number(from, 7),
            .tentative = number(from, 8),
            .excerpt = text(from, 9),
        });
}

static void read_lookup(const Loader *from)
{
    ADD(from, from->snapshot->lookups, LookupFact,
        .kind = NAME_INDEX(NEED_KIND_NAMES, stmt_text(from->row, 1)), .subject = text(from, 2),
        .version = text(from, 3), .absent = number(from, 4), .truncated = number(from, 5),
        .answer = text(from, 6), .answer_at = number(from, 7), .is_outdated = number(from, 8));
    g_hash_table_insert(from->lookups, GSIZE_TO_POINTER(number(from, 0)),
                        array_last(from->snapshot->lookups));
}

/* The one that the row's first column names; NULL while it is failing. */
static LookupFact *lookup_of_row(const Loader *from)
{
    return g_hash_table_lookup(from->lookups, GSIZE_TO_POINTER(number(from, 0)));
}

static void *words(const Loader *from, int column, size_t word_size, size_t *count)
{
    size_t size;
    const void *bytes = stmt_blob(from->row, column, &size);

    *count = size / word_size;
    return size ? arena_copy(from->arena, bytes, size) : NULL;
}

static void read_fingerprint(const Loader *from)
{
    LookupFact *lookup = lookup_of_row(from);
    Fingerprint *file = ARENA_NEW(from->arena, Fingerprint, .path = common_text(from, 1),
                                  .previous_path = common_text(from, 2), .visible = number(from, 3),
                                  .is_new = number(from, 4), .is_deleted = number(from, 7));

    file->lines = words(from, 5, sizeof *file->lines, &file->n_lines);
    file->places = words(from, 6, sizeof *file->places, &file->n_places);
    for (size_t i = 0; i < file->n_lines; i++)
        file->lines[i] = GUINT64_FROM_LE(file->lines[i]);
    for (size_t i = 0; i < file->n_places; i++)
        file->places[i] = GUINT32_FROM_LE(file->places[i]);
    if (lookup)
        arena_append(from->arena, &lookup->files, file);
}

static void read_pull_commit(const Loader *from)
{
    LookupFact *lookup = lookup_of_row(from);

    if (lookup)
        ADD(from, lookup->commits, PullCommitFact, text(from, 1), subject(from, 2),
            number(from, 3));
}

static void read_decision(const Loader *from)
{
    ADD(from, from->snapshot->decisions, DecisionFact,
        .change = {stmt_int(from->row, 0), text(from, 1)}, .id = number(from, 2),
        .branch = common_text(from, 3),
        .kind = NAME_INDEX(DECISION_KIND_NAMES, stmt_text(from->row, 4)), .target = text(from, 5),
        .after_tag = common_text(from, 6), .reason = common_text(from, 7),
        .decided_by = common_text(from, 8), .decided_at = number(from, 9));
}

static void read_request(const Loader *from)
{
    ADD(from, from->snapshot->past_requests, RequestRecord,
        .change = {stmt_int(from->row, 0), text(from, 1)}, .branch = common_text(from, 2),
        .by = NAME_INDEX(WANTED_BY_NAMES, stmt_text(from->row, 3)), .origin = common_text(from, 4),
        .is_candidate = number(from, 5), .in_force = number(from, 6), .at = number(from, 7),
        .because = common_text(from, 8));
}

/* Commits come before what names them, and lookups before their parts. */
static const struct {
    EmbeddedStatements statement;
    void (*read_row)(const Loader *from);
} PARTS[] = {
    {SQL_SNAPSHOT_REFS, read_ref},
    {SQL_SNAPSHOT_COMMITS, read_commit},
    {SQL_SNAPSHOT_PULLS, read_pull},
    {SQL_SNAPSHOT_MARKS, read_mark},
    {SQL_SNAPSHOT_ISSUE_MARKS, read_issue_mark},
    {SQL_SNAPSHOT_ISSUES, read_issue},
    {SQL_SNAPSHOT_COMMENTS, read_comment},
    {SQL_SNAPSHOT_REFERENCES, read_reference},
    {SQL_SNAPSHOT_LOOKUPS, read_lookup},
    {SQL_SNAPSHOT_FINGERPRINTS, read_fingerprint},
    {SQL_SNAPSHOT_PULL_COMMITS, read_pull_commit},
    {SQL_SNAPSHOT_DECISIONS, read_decision},
    {SQL_SNAPSHOT_REQUESTS, read_request},
};

bool store_read_analysis_status(Store *store, RepoId repo, AnalysisStatus *status, GError **error)
{
    g_autoptr(Stmt) stmt = store_query(store, SQL_SNAPSHOT_STATUS, repo, NULL);

    *status = (AnalysisStatus){0};
    if (stmt_next(stmt))
        *status = (AnalysisStatus){
            .revision = stmt_int64(stmt, 0),
            .analysed_revision = stmt_int64(stmt, 1),
            .analysed_rules = stmt_int64(stmt, 2),
            .parsed_rules = stmt_int64(stmt, 3),
            .decisions = stmt_int64(stmt, 4),
            .analyse_again_at = stmt_int64(stmt, 5),
            .now = stmt_int64(stmt, 6),
            .has_unparsed_pull = stmt_int(stmt, 7),
        };
    return stmt_finish(stmt, error);
}

static bool read_repo(Store *store, RepoId repo, Loader *from, GError **error)
{
    g_autoptr(Stmt) stmt = from->row = store_query(store, SQL_SNAPSHOT_REPO, repo, NULL);
    const char *json = "";

    if (stmt_next(stmt)) {
        *from->snapshot = (Snapshot){.name = text(from, 0),
                                     .url = text(from, 1),
                                     .default_branch = text(from, 2),
                                     .now = number(from, 4),
                                     .read_since = number(from, 5),
                                     .has_mirror = number(from, 6),
                                     .is_private = number(from, 7)};
        json = text(from, 3);
    }

    Policy *policy = stmt_finish(stmt, error) ? policy_from_json(json, error) : NULL;
    from->snapshot->policy = arena_own(from->arena, policy, (GDestroyNotify)policy_free);
    return policy != NULL;
}

const Snapshot *store_load_snapshot(Store *store, RepoId repo, Heads heads, Arena *arena,
                                    GError **error)
{
    g_autoptr(GHashTable) commits = g_hash_table_new(sha_start_hash, shas_start_alike);
    g_autoptr(GHashTable) lookups = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) security_fixes = g_hash_table_new(g_str_hash, g_str_equal);
    Loader from = {.arena = arena,
                   .snapshot = arena_alloc(arena, sizeof(Snapshot)),
                   .strings = arena_own(arena, g_string_chunk_new(1 << 16),
                                        (GDestroyNotify)g_string_chunk_free),
                   .commits = commits,
                   .lookups = lookups,
                   .security_fixes = security_fixes};

    if (!read_repo(store, repo, &from, error))
        return NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(PARTS); i++) {
        g_autoptr(Stmt) stmt = from.row =
            store_query(store, PARTS[i].statement, repo,
                        ARGS(arg_int(":at_concluded_heads", heads == HEADS_CONCLUDED)));

        while (stmt_next(stmt))
            PARTS[i].read_row(&from);
        if (!stmt_finish(stmt, error))
            return NULL;
    }

    Records *advisories = store_list_advisories(store, repo, error);
    if (!advisories)
        return NULL;
    from.snapshot->advisories = advisories->items;
    arena_own(arena, advisories, (GDestroyNotify)records_free);
    return from.snapshot;
}
