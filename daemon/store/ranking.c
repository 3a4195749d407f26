#include "store/ranking.h"

#include <jansson.h>

#include "base/json_list.h"
#include "store/statement.h"

static const Field STATUS_FIELDS[] = {
    FIELD(RankingStatus, rules, FIELD_NUMBER),
    FIELD(RankingStatus, revision, FIELD_NUMBER),
    FIELD(RankingStatus, default_branch, FIELD_TEXT),
    FIELD(RankingStatus, policy, FIELD_TEXT),
    FIELD(RankingStatus, basis, FIELD_TEXT),
    FIELD(RankingStatus, has_same_basis, FIELD_FLAG),
    FIELD(RankingStatus, has_mirror, FIELD_FLAG),
    FIELD(RankingStatus, has_unscored, FIELD_FLAG),
    FIELD(RankingStatus, changes, FIELD_NUMBER),
    FIELD(RankingStatus, trained_changes, FIELD_NUMBER),
    FIELD(RankingStatus, links, FIELD_NUMBER),
    FIELD(RankingStatus, trained_links, FIELD_NUMBER),
};
static const RecordType STATUS = RECORD_TYPE(RankingStatus, STATUS_FIELDS, 0);

static const Field WEIGHT_FIELDS[] = {
    FIELD(Weight, feature, FIELD_TEXT),
    FIELD(Weight, weight, FIELD_REAL),
    FIELD(Weight, examples, FIELD_NUMBER),
    FIELD(Weight, backported, FIELD_NUMBER),
};
static const RecordType WEIGHT = RECORD_TYPE(Weight, WEIGHT_FIELDS, 0);

static const Field TRAINING_FIELDS[] = {
    FIELD(Training, examples, FIELD_NUMBER),
    FIELD(Training, backported, FIELD_NUMBER),
    NAMED_FIELD("tested", Training, backtest.examples, FIELD_NUMBER),
    NAMED_FIELD("tested_backported", Training, backtest.backported, FIELD_NUMBER),
    NAMED_FIELD("top", Training, backtest.top, FIELD_NUMBER),
    NAMED_FIELD("top_backported", Training, backtest.top_backported, FIELD_NUMBER),
    NAMED_FIELD("average_precision", Training, backtest.average_precision, FIELD_REAL),
};
static const RecordType TRAINING = RECORD_TYPE(Training, TRAINING_FIELDS, 0);

void ranking_status_free(RankingStatus *status)
{
    if (!status)
        return;
    g_free(status->default_branch);
    g_free(status->policy);
    g_free(status->basis);
    g_free(status);
}

bool store_is_ranking_due(Store *store, RepoId repo, int rules, bool *due, GError **error)
{
    return store_has_row(store, SQL_RANK_IS_DUE, repo, ARGS(arg_int(":rules", rules)), due, error);
}

RankingStatus *store_read_ranking_status(Store *store, RepoId repo, int rules, GError **error)
{
    g_autoptr(RankingStatus) status = g_new(RankingStatus, 1);

    *status = (RankingStatus){.repo = repo, .rules = rules};
    return store_read_row(store, SQL_RANK_STATUS, repo, ARGS(arg_int(":rules", rules)), &STATUS,
                          status, error)
               ? g_steal_pointer(&status)
               : NULL;
}

static GStrv read_names(const char *json)
{
    json_auto_t *array = json_loads(json ? json : "[]", 0, NULL);
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();

    for (size_t i = 0; i < json_array_size(array); i++)
        g_strv_builder_add(names, json_string_value(json_array_get(array, i)));
    return g_strv_builder_end(names);
}

/* A Past under construction. */
typedef struct {
    Past *past;
    GHashTable *indexes; /* from a change's id to 1 + its place */
    GHashTable *sets;    /* from a JSON array of branches to its BranchSet, as few of them differ */
} PastReading;

static BranchSet set_of_branch(const Past *past, const char *name)
{
    for (guint i = 0; i < past->branches->len; i++)
        if (g_str_equal(past_branch(past, i)->name, name))
            return BRANCH_BIT(i);
    return 0;
}

static BranchSet set_of_branches(PastReading *reading, const char *json)
{
    BranchSet *set = g_hash_table_lookup(reading->sets, json);

    if (!set) {
        g_auto(GStrv) names = read_names(json);

        set = g_new0(BranchSet, 1);
        for (char **name = names; *name; name++)
            *set |= set_of_branch(reading->past, *name);
        g_hash_table_insert(reading->sets, g_strdup(json), set);
    }
    return *set;
}

/* 1 + the place of the change that the column names; 0 if it is not among them. */
static guint find_change(const PastReading *reading, Stmt *row, int column)
{
    return GPOINTER_TO_UINT(
        g_hash_table_lookup(reading->indexes, GSIZE_TO_POINTER(stmt_int64(row, column))));
}

static void read_branch(PastReading *reading, Stmt *row)
{
    if (reading->past->branches->len < MOST_RANKED_BRANCHES) {
        const PastBranch branch = {.name = g_strdup(stmt_text(row, 0))};

        g_array_append_val(reading->past->branches, branch);
    }
}

static void read_change(PastReading *reading, Stmt *row)
{
    GArray *changes = reading->past->changes;
    const PastChange change = {
        .id = stmt_int64(row, 0),
        .merged_at = stmt_int64(row, 1),
        .inherited_by = set_of_branches(reading, stmt_text(row, 2)) |
                        set_of_branch(reading->past, stmt_text(row, 3)),
        .is_on_default_branch = stmt_int(row, 4),
        .needs_score = stmt_int(row, 5),
    };

    g_array_append_val(changes, change);
    g_hash_table_insert(reading->indexes, GSIZE_TO_POINTER(change.id),
                        GUINT_TO_POINTER(changes->len));
}

static void read_backport(PastReading *reading, Stmt *row)
{
    const guint found = find_change(reading, row, 0);
    const BranchSet branch = set_of_branch(reading->past, stmt_text(row, 1));
    const Timestamp at = stmt_int64(row, 2);

    if (!found || !branch)
        return;

    PastChange *change = past_change(reading->past, found - 1);
    PastBranch *target = past_branch(reading->past, (guint)__builtin_ctzll(branch));
    change->backported_to |= branch;
    change->backported_at = change->backported_at ? MIN(change->backported_at, at) : at;
    target->last_backport_at = MAX(target->last_backport_at, at);
}

static void read_request(PastReading *reading, Stmt *row)
{
    const guint found = find_change(reading, row, 0);

    if (found)
        past_change(reading->past, found - 1)->is_asked_for = true;
}

static void read_target(PastReading *reading, Stmt *row)
{
    const guint change = find_change(reading, row, 0), target = find_change(reading, row, 1);
    const NamedTarget named = {change - 1, target - 1};

    if (target && target < change)
        g_array_append_val(reading->past->targets, named);
}

static int compare_targets(const void *a, const void *b)
{
    return (int)((const NamedTarget *)a)->change - (int)((const NamedTarget *)b)->change;
}

Past *store_read_past(Store *store, RepoId repo, bool rescoring, GError **error)
{
    static const struct {
        EmbeddedStatements rows;
        void (*read)(PastReading *reading, Stmt *row);
    } PARTS[] = {
        {SQL_RANK_BRANCHES, read_branch},    {SQL_RANK_CHANGES, read_change},
        {SQL_RANK_BACKPORTS, read_backport}, {SQL_RANK_REQUESTS, read_request},
        {SQL_RANK_TARGETS, read_target},
    };
    g_autoptr(Past) past = past_new();
    g_autoptr(GHashTable) indexes = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) sets = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    PastReading reading = {past, indexes, sets};

    for (size_t i = 0; i < G_N_ELEMENTS(PARTS); i++) {
        g_autoptr(Stmt) stmt = store_query(store, PARTS[i].rows, repo, NULL);

        while (stmt_next(stmt))
            PARTS[i].read(&reading, stmt);
        if (!stmt_finish(stmt, error))
            return NULL;
    }
    g_array_sort(past->targets, compare_targets);
    for (guint i = 0; rescoring && i < past->changes->len; i++)
        past_change(past, i)->needs_score = true;
    return g_steal_pointer(&past);
}

Description *store_read_description(Store *store, ChangeId change, GError **error)
{
    g_autoptr(Stmt) stmt = store_query(store, SQL_RANK_TEXT, 0, ARGS(arg_int(":change", change)));
    g_autoptr(Description) text = g_new0(Description, 1);

    if (stmt_next(stmt))
        *text = (Description){g_strdup(stmt_text(stmt, 0)),   g_strdup(stmt_text(stmt, 1)),
                              g_strdup(stmt_text(stmt, 2)),   g_strdup(stmt_text(stmt, 3)),
                              read_names(stmt_text(stmt, 4)), g_strdup(stmt_text(stmt, 5))};
    return stmt_finish(stmt, error) ? g_steal_pointer(&text) : NULL;
}

bool store_visit_patch(Store *store, ChangeId change, FileVisitor *visit, void *context,
                       GError **error)
{
    g_autoptr(Stmt) stmt = store_query(store, SQL_RANK_PATCH, 0, ARGS(arg_int(":change", change)));

    while (stmt_next(stmt)) {
        size_t size;
        const void *bytes = stmt_blob(stmt, 1, &size);
        g_autofree uint64_t *lines = g_memdup2(bytes, size);
        PatchedFile file = {stmt_text(stmt, 0), lines, 0, stmt_int(stmt, 2)};

        for (size_t i = 0; i < size / sizeof *lines; i++)
            if (!file.n_lines || lines[file.n_lines - 1] != GUINT64_FROM_LE(lines[i]))
                lines[file.n_lines++] = GUINT64_FROM_LE(lines[i]);
        visit(&file, context);
    }
    return stmt_finish(stmt, error);
}

GStrv store_list_touched_paths(Store *store, ChangeId change, GError **error)
{
    g_autoptr(Stmt) stmt = store_query(store, SQL_RANK_PATHS, 0, ARGS(arg_int(":change", change)));
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();

    while (stmt_next(stmt)) {
        g_strv_builder_add(paths, stmt_text(stmt, 0));
        g_strv_builder_add(paths, stmt_text(stmt, 1));
    }
    return stmt_finish(stmt, error) ? g_strv_builder_end(paths) : NULL;
}

bool store_read_weights(Store *store, RepoId repo, void (*visit)(const Weight *, void *),
                        void *context, GError **error)
{
    g_autoptr(Stmt) stmt = store_query(store, SQL_RANK_WEIGHTS, repo, NULL);
    Weight weight = {0};

    while (stmt_next_row(stmt, &WEIGHT, &weight))
        visit(&weight, context);
    return stmt_finish(stmt, error);
}

bool store_save_training(Store *store, const RankingStatus *status, const Training *training,
                         const GArray *weights, GError **error)
{
    if (!store_run(store, SQL_RANK_SAVE_TRAINING, status->repo,
                   ARGS(arg_fields(&STATUS, status), arg_fields(&TRAINING, training)), error))
        return false;
    for (guint i = 0; i < weights->len; i++)
        if (!store_run(store, SQL_RANK_SAVE_WEIGHT, status->repo,
                       ARGS(arg_fields(&WEIGHT, &g_array_index(weights, Weight, i))), error))
            return false;
    return true;
}

/* As a JSON array; NULL for an empty set. */
static char *list_branches(const Past *past, BranchSet set)
{
    if (!set)
        return NULL;

    char *names[MOST_RANKED_BRANCHES + 1] = {0};
    for (guint i = 0, count = 0; i < past->branches->len; i++)
        if (set & BRANCH_BIT(i))
            names[count++] = past_branch(past, i)->name;
    return json_list_of(names);
}

bool store_save_scores(Store *store, const Past *past, const GArray *scores, GError **error)
{
    for (guint i = 0; i < scores->len; i++) {
        const Score *score = &g_array_index(scores, Score, i);
        g_autofree char *lacking = list_branches(past, score->lacking);
        g_autofree char *skipped = list_branches(past, score->skipped);

        if (!store_run(store, SQL_RANK_SAVE_SCORE, 0,
                       ARGS(arg_int(":change", score->change), arg_real(":score", score->score),
                            arg_text(":reasons", score->reasons), arg_text(":lacking", lacking),
                            arg_real(":lacking_score", score->lacking_score),
                            arg_text(":skipped", skipped)),
                       error))
            return false;
    }
    return true;
}

bool store_set_ranked(Store *store, const RankingStatus *status, GError **error)
{
    return store_run(store, SQL_RANK_SET_RANKED, status->repo, ARGS(arg_fields(&STATUS, status)),
                     error);
}
