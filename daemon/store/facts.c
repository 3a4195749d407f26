#include "store/facts.h"

#include "base/array.h"
#include "base/json_list.h"
#include "model/fingerprint.h"
#include "store/registry.h"
#include "store/replace.h"

static bool bump_if_changed(Store *store, RepoId repo, GError **error)
{
    return !store_changes(store) || store_bump_revision(store, repo, error);
}

/* Pull requests and issues --------------------------------------------------------------------- */

static const Field PULL_FIELDS[] = {
    FIELD(Pull, number, FIELD_PR),         ENUM_FIELD(Pull, state, PULL_STATE_NAMES),
    FIELD(Pull, title, FIELD_TEXT),        FIELD(Pull, body, FIELD_TEXT),
    FIELD(Pull, author, FIELD_TEXT),       FIELD(Pull, base, FIELD_TEXT),
    FIELD(Pull, head, FIELD_TEXT),         FIELD(Pull, head_sha, FIELD_TEXT),
    FIELD(Pull, merge_sha, FIELD_TEXT),    FIELD(Pull, url, FIELD_TEXT),
    FIELD(Pull, milestone, FIELD_TEXT),    FIELD(Pull, created_at, FIELD_NUMBER),
    FIELD(Pull, updated_at, FIELD_NUMBER), FIELD(Pull, closed_at, FIELD_TIME),
    FIELD(Pull, merged_at, FIELD_TIME),
};
static const RecordType PULL = RECORD_TYPE(Pull, PULL_FIELDS, 0);

typedef struct {
    bool is_stored;
    bool has_other_marks;
    bool has_moved; /* to another state or base */
    Timestamp updated_at;
} StoredPull;

static const Field STORED_PULL_FIELDS[] = {
    FIELD(StoredPull, is_stored, FIELD_FLAG),
    FIELD(StoredPull, has_other_marks, FIELD_FLAG),
    FIELD(StoredPull, has_moved, FIELD_FLAG),
    FIELD(StoredPull, updated_at, FIELD_TIME),
};
static const RecordType STORED_PULL = RECORD_TYPE(StoredPull, STORED_PULL_FIELDS, 0);

static bool save_marks(Store *store, RepoId repo, const Pull *pull, const char *labels,
                       const StoredPull *stored, const Sighting *sighting, GError **error)
{
    const bool is_news = stored->is_stored ||
                         (sighting->watched_since && pull->updated_at > sighting->watched_since);
    const Arg *args = ARGS(arg_fields(&PULL, pull), arg_text(":labels", labels),
                           arg_int_or_null(":added_at", is_news ? pull->updated_at : 0),
                           arg_int(":missed_at", MAX(sighting->newest_update, pull->updated_at)));

    if (stored->is_stored ? !stored->has_other_marks
                          : !pull->milestone && !(pull->labels && pull->labels[0]))
        return true;
    return store_run(store, SQL_END_PULL_MARKS, repo, args, error) &&
           store_run(store, SQL_ADD_PULL_MARKS, repo, args, error);
}

bool store_save_pull(Store *store, RepoId repo, const Pull *pull, const Sighting *sighting,
                     GError **error)
{
    g_autofree char *labels = json_list_of(pull->labels);
    g_autofree char *assignees = json_list_of(pull->assignees);
    const Arg *args = ARGS(arg_fields(&PULL, pull), arg_text(":labels", labels),
                           arg_text(":assignees", assignees));
    StoredPull stored = {0};
    bool is_bystander = false;

    if (!store_read_row(store, SQL_COMPARE_STORED_PULL, repo, args, &STORED_PULL, &stored, error))
        return false;
    if ((stored.is_stored ? sighting->only_if_unknown : sighting->only_if_known) ||
        pull->updated_at < stored.updated_at)
        return true;
    if (!store_run(store, SQL_SAVE_PULL, repo, args, error))
        return false;
    if (!store_changes(store))
        return pull->updated_at == stored.updated_at ||
               store_run(store, SQL_TOUCH_PULL, repo, args, error);
    if (!save_marks(store, repo, pull, labels, &stored, sighting, error) ||
        !store_has_row(store, SQL_IS_PULL_BYSTANDER, repo, args, &is_bystander, error))
        return false;
    return (is_bystander && !stored.has_moved && !stored.has_other_marks) ||
           store_bump_revision(store, repo, error);
}

bool store_save_removed_label(Store *store, RepoId repo, int number, const LabelRemoval *removal,
                              GError **error)
{
    return store_run(store, SQL_SAVE_REMOVED_LABEL, repo,
                     ARGS(arg_int(":number", number), arg_text(":name", removal->name),
                          arg_int(":removed_at", removal->at)),
                     error);
}

bool store_save_issue(Store *store, RepoId repo, const Issue *issue, const IssueFact *text,
                      const Sighting *sighting, GError **error)
{
    const bool may_ask = issue->milestone || issue->labels[0] || text->requested;
    g_autofree char *labels = json_list_of(issue->labels);

    return store_run(store, may_ask ? SQL_SAVE_ISSUE : SQL_DELETE_ISSUE, repo,
                     ARGS(arg_int(":number", issue->number), arg_text(":labels", labels),
                          arg_text(":milestone", issue->milestone),
                          arg_int(":updated_at", issue->updated_at),
                          arg_text(":requested", text->requested),
                          arg_text(":mentioned", text->mentioned),
                          arg_int(":is_declined", text->is_declined),
                          arg_int_or_null(":watched_since", sighting->watched_since)),
                     error) &&
           bump_if_changed(store, repo, error);
}

/* Comments ------------------------------------------------------------------------------------- */

static const Field COMMENT_FIELDS[] = {
    FIELD(Comment, id, FIELD_NUMBER),   FIELD(Comment, number, FIELD_NUMBER),
    FIELD(Comment, author, FIELD_TEXT), FIELD(Comment, association, FIELD_TEXT),
    FIELD(Comment, body, FIELD_TEXT),   FIELD(Comment, created_at, FIELD_NUMBER),
};
static const RecordType COMMENT = RECORD_TYPE(Comment, COMMENT_FIELDS, 0);

bool store_save_comment(Store *store, RepoId repo, const Comment *comment, bool is_command,
                        Permission permission, GError **error)
{
    const Arg may_write = permission == PERMISSION_UNKNOWN
                              ? arg_text(":may_write", NULL)
                              : arg_int(":may_write", permission == PERMISSION_WRITE);

    return store_run(
        store, SQL_SAVE_COMMENT, repo,
        ARGS(arg_fields(&COMMENT, comment), arg_int(":is_command", is_command), may_write), error);
}

bool store_delete_comment(Store *store, RepoId repo, int64_t id, GError **error)
{
    return store_run(store, SQL_DELETE_COMMENT, repo, ARGS(arg_int(":id", id)), error) &&
           bump_if_changed(store, repo, error);
}

bool store_read_comment_body(Store *store, RepoId repo, int64_t id, char **body, GError **error)
{
    return store_read_text(store, SQL_READ_COMMENT_BODY, repo, ARGS(arg_int(":id", id)), body,
                           error);
}

GPtrArray *store_list_comments_to_confirm(Store *store, RepoId repo, bool only_deciding,
                                          bool (*test)(const char *body), GError **error)
{
    g_autoptr(Stmt) stmt = store_query(store, SQL_LIST_COMMENTS_TO_CONFIRM, repo,
                                       ARGS(arg_int(":only_deciding", only_deciding)));
    g_autoptr(GPtrArray) comments = g_ptr_array_new_with_free_func(g_free);

    for (Comment row; stmt_next_row(stmt, &COMMENT, &row);)
        if (test(row.body))
            g_ptr_array_add(
                comments,
                g_memdup2(&(Comment){.id = row.id, .created_at = row.created_at}, sizeof row));
    return stmt_finish(stmt, error) ? g_steal_pointer(&comments) : NULL;
}

/* Security advisories -------------------------------------------------------------------------- */

static void note_news(void *has_news, G_GNUC_UNUSED const Value *key, G_GNUC_UNUSED const void *row)
{
    *(bool *)has_news = true;
}

bool store_save_advisories(Store *store, RepoId repo, const GPtrArray *advisories, bool *has_news,
                           GError **error)
{
    const RowTable table = {"advisory", ADVISORY_FACT, .n_keys = 1, .will_change = note_news};

    return store_replace(store, &table, repo, advisories, has_news, error) &&
           (!*has_news || store_bump_revision(store, repo, error));
}

Records *store_list_advisories(Store *store, RepoId repo, GError **error)
{
    return store_read_rows(store, SQL_LIST_ADVISORIES, repo, NULL, &ADVISORY_FACT, error);
}

/* Branches and tags ---------------------------------------------------------------------------- */

static Arg arg_kind(RefKind kind)
{
    return arg_text(":kind", kind == REF_BRANCH ? "branch" : "tag");
}

static void stored_ref_free(void *pointer)
{
    StoredRef *ref = pointer;

    g_free(ref->name);
    g_free(ref->sha);
    g_free(ref->object_sha);
    g_free(ref);
}

GHashTable *store_read_refs(Store *store, RepoId repo, RefKind kind, GError **error)
{
    g_autoptr(Stmt) stmt = store_query(store, SQL_LIST_STORED_REFS, repo, ARGS(arg_kind(kind)));
    g_autoptr(GHashTable) refs =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, stored_ref_free);

    while (stmt_next(stmt)) {
        StoredRef *ref = g_new(StoredRef, 1);

        *ref = (StoredRef){.name = g_strdup(stmt_text(stmt, 0)),
                           .sha = g_strdup(stmt_text(stmt, 1)),
                           .object_sha = g_strdup(stmt_text(stmt, 2)),
                           .is_tracked = stmt_int(stmt, 3)};
        g_hash_table_replace(refs, ref->name, ref);
    }
    return stmt_finish(stmt, error) ? g_steal_pointer(&refs) : NULL;
}

bool store_read_branch_head(Store *store, RepoId repo, const char *name, char **sha, GError **error)
{
    return store_read_text(store, SQL_READ_BRANCH_HEAD, repo, ARGS(arg_text(":name", name)), sha,
                           error);
}

bool store_is_branch_spoken_of(Store *store, RepoId repo, const char *name, bool *found,
                               GError **error)
{
    return store_has_row(store, SQL_IS_BRANCH_SPOKEN_OF, repo, ARGS(arg_text(":name", name)), found,
                         error);
}

bool store_save_ref(Store *store, RepoId repo, RefKind kind, const Ref *ref, const char *object_sha,
                    Timestamp now, GError **error)
{
    return store_run(store, SQL_SAVE_REF, repo,
                     ARGS(arg_kind(kind), arg_text(":name", ref->name), arg_text(":sha", ref->sha),
                          arg_text(":object_sha", object_sha), arg_int(":now", now)),
                     error);
}

bool store_delete_ref(Store *store, RepoId repo, RefKind kind, const char *name, GError **error)
{
    return store_run(store, SQL_DELETE_REF, repo, ARGS(arg_kind(kind), arg_text(":name", name)),
                     error);
}

/* The commit graph ----------------------------------------------------------------------------- */

/* A gap is dated by this many commits before it, so that one wrong clock cannot end a walk. */
enum {
    DATING_COMMITS = 5
};

static const Field COMMIT_FIELDS[] = {
    FIELD(Commit, sha, FIELD_TEXT),
    FIELD(Commit, author, FIELD_TEXT),
    FIELD(Commit, message, FIELD_TEXT),
    FIELD(Commit, committed_at, FIELD_NUMBER),
};
static const RecordType COMMIT = RECORD_TYPE(Commit, COMMIT_FIELDS, 0);

static bool open_gap(Store *store, RepoId repo, const char *sha, Timestamp child_at, int pages_owed,
                     GError **error)
{
    return store_run(store, SQL_OPEN_GAP, repo,
                     ARGS(arg_text(":sha", sha), arg_int(":child_at", child_at),
                          arg_int(":pages_owed", pages_owed)),
                     error);
}

bool store_want_commit(Store *store, RepoId repo, const char *sha, int pages_owed, GError **error)
{
    return open_gap(store, repo, sha, 0, pages_owed, error);
}

bool store_drop_gap(Store *store, RepoId repo, const char *sha, GError **error)
{
    return store_run(store, SQL_CLOSE_GAP, repo, ARGS(arg_text(":sha", sha)), error);
}

static bool save_commit(Store *store, RepoId repo, const Commit *commit, bool *is_new,
                        GError **error)
{
    g_autofree char *parents = g_strjoinv(" ", commit->parents);

    if (!store_run(store, SQL_SAVE_COMMIT, repo,
                   ARGS(arg_fields(&COMMIT, commit), arg_text(":parents", parents)), error))
        return false;
    *is_new = store_changes(store) > 0;
    return !*is_new || store_drop_gap(store, repo, commit->sha, error);
}

static Timestamp date_near(const GPtrArray *commits, guint index)
{
    Timestamp newest = 0;

    for (guint back = 0; back < DATING_COMMITS && back <= index; back++) {
        const Commit *commit = array_at(commits, index - back);

        newest = MAX(newest, commit->committed_at);
    }
    return newest;
}

bool store_save_commits(Store *store, RepoId repo, const GPtrArray *commits, int pages_owed,
                        PageFit *fit, GError **error)
{
    g_autoptr(GPtrArray) added = g_ptr_array_new();

    *fit = (PageFit){0};
    FOR_EACH (const Commit, commit, commits) {
        if (!save_commit(store, repo, commit, &fit->ends_in_new, error))
            return false;
        if (fit->ends_in_new)
            array_add(&added, commit);
        else
            fit->met_stored = true;
    }
    for (guint i = 0; i < array_length(added); i++) {
        const Commit *commit = array_at(added, i);

        for (char *const *parent = commit->parents; *parent; parent++)
            if (!open_gap(store, repo, *parent, date_near(added, i),
                          fit->met_stored ? 0 : pages_owed, error))
                return false;
    }
    return !added->len || store_bump_revision(store, repo, error);
}

bool store_find_gap(Store *store, RepoId repo, Timestamp read_since, Gap *gap, GError **error)
{
    g_autoptr(Stmt) stmt = store_query(store, SQL_FIND_NEXT_GAP, repo,
                                       ARGS(arg_int_or_null(":read_since", read_since)));

    *gap = stmt_next(stmt) ? (Gap){g_strdup(stmt_text(stmt, 0)), stmt_int(stmt, 1)} : (Gap){0};
    return stmt_finish(stmt, error);
}

bool store_find_commit(Store *store, RepoId repo, const char *sha, bool *found, Timestamp *date,
                       GError **error)
{
    g_autoptr(Stmt) stmt =
        store_query(store, SQL_READ_COMMIT_DATE, repo, ARGS(arg_text(":sha", sha)));

    *found = stmt_next(stmt);
    if (date)
        *date = *found ? stmt_int64(stmt, 0) : 0;
    return stmt_finish(stmt, error);
}

bool store_is_on_a_branch(Store *store, RepoId repo, const char *sha, bool *found, GError **error)
{
    return store_has_row(store, SQL_IS_COMMIT_REACHABLE, repo, ARGS(arg_text(":sha", sha)), found,
                         error);
}

/* Lookups -------------------------------------------------------------------------------------- */

static const char *const OUTCOME_NAMES[OUTCOME_COUNT] = {"found", "truncated", "absent", "failing"};

static const Field NEED_FIELDS[] = {
    ENUM_FIELD(Need, kind, NEED_KIND_NAMES),
    FIELD(Need, subject, FIELD_TEXT),
    FIELD(Need, version, FIELD_TEXT),
};
static const RecordType NEED = RECORD_TYPE(Need, NEED_FIELDS, 0);

static const Field LOOKUP_FIELDS[] = {
    ENUM_FIELD(LookupRecord, outcome, OUTCOME_NAMES), FIELD(LookupRecord, answer, FIELD_TEXT),
    FIELD(LookupRecord, answer_at, FIELD_TIME),       FIELD(LookupRecord, tries, FIELD_NUMBER),
    FIELD(LookupRecord, retry_at, FIELD_TIME),
};
static const RecordType LOOKUP = RECORD_TYPE(LookupRecord, LOOKUP_FIELDS, 0);

static const Field FINGERPRINT_FIELDS[] = {
    FIELD(Fingerprint, path, FIELD_TEXT),       FIELD(Fingerprint, previous_path, FIELD_TEXT),
    FIELD(Fingerprint, visible, FIELD_FLAG),    FIELD(Fingerprint, is_new, FIELD_FLAG),
    FIELD(Fingerprint, is_deleted, FIELD_FLAG),
};
static const RecordType FINGERPRINT = RECORD_TYPE(Fingerprint, FINGERPRINT_FIELDS, 0);

static bool save_fingerprint(Store *store, int64_t lookup, const Fingerprint *file, GError **error)
{
    g_autofree LineHash *lines = g_new(LineHash, file->n_lines);
    g_autofree uint32_t *places = g_new(uint32_t, file->n_places);

    for (size_t i = 0; i < file->n_lines; i++)
        lines[i] = GUINT64_TO_LE(file->lines[i]);
    for (size_t i = 0; i < file->n_places; i++)
        places[i] = GUINT32_TO_LE(file->places[i]);
    return store_run(store, SQL_SAVE_FINGERPRINT, 0,
                     ARGS(arg_fields(&FINGERPRINT, file), arg_int(":lookup", lookup),
                          arg_blob(":lines", lines, file->n_lines * sizeof *lines),
                          arg_blob(":places", places, file->n_places * sizeof *places)),
                     error);
}

static bool save_parts(Store *store, int64_t lookup, const LookupRecord *record, GError **error)
{
    FOR_EACH (const Fingerprint, file, record->fingerprints)
        if (!save_fingerprint(store, lookup, file, error))
            return false;
    for (guint i = 0; i < array_length(record->commits); i++) {
        const Commit *commit = array_at(record->commits, i);

        if (!store_run(store, SQL_SAVE_PULL_COMMIT, 0,
                       ARGS(arg_fields(&COMMIT, commit), arg_int(":lookup", lookup),
                            arg_int(":position", i),
                            arg_int(":is_merge", g_strv_length(commit->parents) > 1)),
                       error))
            return false;
    }
    return true;
}

bool store_save_lookup(Store *store, RepoId repo, const LookupRecord *record, GError **error)
{
    const Arg *args = ARGS(arg_fields(&NEED, record->need), arg_fields(&LOOKUP, record));
    int64_t lookup = 0;

    if (!array_length(record->fingerprints) && !array_length(record->commits)) {
        if (!store_run(store, SQL_POSTPONE_LOOKUP, repo, args, error))
            return false;
        if (store_changes(store))
            return true;
    }
    return store_run(store, SQL_DELETE_LOOKUP, repo, args, error) &&
           store_read_int(store, SQL_SAVE_LOOKUP, repo, args, &lookup, error) &&
           save_parts(store, lookup, record, error) && store_bump_revision(store, repo, error);
}

bool store_count_tries(Store *store, RepoId repo, const Need *need, int *tries, GError **error)
{
    g_autoptr(Stmt) stmt =
        store_query(store, SQL_READ_LOOKUP_TRIES, repo, ARGS(arg_fields(&NEED, need)));

    *tries = stmt_next(stmt) ? stmt_int(stmt, 0) : 0;
    return stmt_finish(stmt, error);
}

GPtrArray *store_list_due_lookups(Store *store, RepoId repo, Timestamp now, int most,
                                  GError **error)
{
    g_autoptr(Stmt) stmt = store_query(store, SQL_LIST_DUE_LOOKUPS, repo,
                                       ARGS(arg_int(":now", now), arg_int(":most", most)));
    g_autoptr(GPtrArray) needs = g_ptr_array_new_with_free_func((GDestroyNotify)need_free);

    for (Need row; stmt_next_row(stmt, &NEED, &row);)
        if (row.kind != NEED_KIND_COUNT)
            g_ptr_array_add(needs, need_copy(&row));
    return stmt_finish(stmt, error) ? g_steal_pointer(&needs) : NULL;
}
