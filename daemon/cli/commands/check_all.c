#include "cli/commands/check_all.h"

#include "base/arena.h"
#include "base/array.h"
#include "cli/commands/scope.h"
#include "cli/output/data.h"
#include "cli/output/table.h"
#include "store/registry.h"

/* The worst first. */
typedef enum {
    ANSWER_BLOCKED,
    ANSWER_UNKNOWN,
    ANSWER_READY,
    ANSWER_COUNT
} Answer;
static const char *const ANSWER_NAMES[ANSWER_COUNT] = {"blocked", "unknown", "ready"};

typedef struct {
    const char *repo;
    const char *branch; /* NULL for a repository whose branches are not known yet */
    Answer answer;
    int64_t blocking, security;
    const char *note; /* may be NULL */
} Line;

static const Field LINE_FIELDS[] = {
    FIELD(Line, repo, FIELD_TEXT),          FIELD(Line, branch, FIELD_TEXT),
    ENUM_FIELD(Line, answer, ANSWER_NAMES), FIELD(Line, blocking, FIELD_INTEGER),
    FIELD(Line, security, FIELD_INTEGER),   FIELD(Line, note, FIELD_TEXT),
};
static const RecordType LINE = RECORD_TYPE(Line, LINE_FIELDS, 0);

typedef struct {
    const Scope *scope;
    bool strict;
    const Duration *max_age;
    Arena *arena;
    GPtrArray *lines;
} Survey;

/* `doubt` is why the repository's data does not do, or NULL. */
static bool add_branch(Survey *survey, const RepoRow *repo, const char *branch, const char *doubt,
                       GError **error)
{
    Arena *arena = survey->arena;
    g_autoptr(Gate) gate = gate_read(survey->scope->store, repo->id, branch, survey->strict,
                                     output_is_public(), error);
    if (!gate)
        return false;

    Line line = {repo->repo, arena_text(arena, branch), .blocking = gate_count_obstacles(gate)};
    if (!doubt && unseen_find_awaited(gate->unseen->items))
        doubt = "GitHub has not given the patch of a change on it";
    line.answer = line.blocking ? ANSWER_BLOCKED : doubt ? ANSWER_UNKNOWN : ANSWER_READY;
    line.note = doubt ? doubt
                : !line.blocking && basis_is_thin(gate->branch)
                    ? arena_take_text(arena, explain_basis(gate->branch))
                    : NULL;
    FOR_EACH (const BackportRow, row, gate->blockers)
        line.security += row->security != NULL;
    if (!gate->branch->is_default || gate->branch->wanted || line.blocking)
        arena_append(arena, &survey->lines, arena_copy(arena, &line, sizeof line));
    return true;
}

static bool add_repo(Survey *survey, const RepoRow *repo, GError **error)
{
    g_autoptr(GError) lack = NULL;
    const bool is_fresh = scope_require_fresh(survey->scope, repo, survey->max_age, &lack);
    const char *doubt = is_fresh ? NULL : arena_text(survey->arena, lack->message);
    const guint before = array_length(survey->lines);
    g_autoptr(Records) branches = store_query_branches(survey->scope->store, repo->id, error);

    FOR_EACH (const BranchRow, branch, branches ? branches->items : NULL)
        if (branch->status == BRANCH_ACTIVE &&
            !add_branch(survey, repo, branch->branch, doubt, error))
            return false;
    if (doubt && array_length(survey->lines) == before)
        arena_append(
            survey->arena, &survey->lines,
            ARENA_NEW(survey->arena, Line, repo->repo, .answer = ANSWER_UNKNOWN, .note = doubt));
    return branches != NULL;
}

static bool add_patterns(Survey *survey, GError **error)
{
    g_autoptr(GHashTable) problems = store_list_pattern_problems(survey->scope->store, error);
    GHashTableIter iterator;
    const char *name = NULL, *problem = NULL;

    if (!problems)
        return false;
    g_hash_table_iter_init(&iterator, problems);
    while (g_hash_table_iter_next(&iterator, (void **)&name, (void **)&problem))
        arena_append(survey->arena, &survey->lines,
                     ARENA_NEW(survey->arena, Line, arena_text(survey->arena, name),
                               .answer = ANSWER_UNKNOWN,
                               .note = arena_text(survey->arena, problem)));
    return true;
}

static int compare_lines(const void *a, const void *b)
{
    const Line *one = *(Line *const *)a, *other = *(Line *const *)b;

    if (one->answer != other->answer)
        return (int)one->answer - (int)other->answer;
    return (int)(one->security != other->security ? other->security - one->security
                                                  : other->blocking - one->blocking);
}

static void add_answer(Table *table, const void *row)
{
    static const Tone TONES[ANSWER_COUNT] = {TONE_BAD, TONE_DOUBTFUL, TONE_GOOD};
    const Line *line = row;
    g_autoptr(GString) words = g_string_new(ANSWER_NAMES[line->answer]);

    if (line->blocking)
        g_string_append_printf(words, " by %" G_GINT64_FORMAT, line->blocking);
    if (line->security)
        g_string_append_printf(words, " (%" G_GINT64_FORMAT " for security)", line->security);
    if (line->answer == ANSWER_READY && line->note)
        table_add(table, TONE_DOUBTFUL, "no blocker");
    else
        table_add(table, TONES[line->answer], words->str);
}

static void print_lines(Format format, const GPtrArray *lines)
{
    static const Column COLUMNS[] = {
        {"Repository", FIT_KEEP, .field = "repo"},
        {"Branch", FIT_KEEP, .field = "branch"},
        {"Answer", FIT_KEEP, .add = add_answer},
        {"Note", FIT_CUT, .field = "note", .tone = TONE_FAINT},
    };
    json_auto_t *document = format == FORMAT_JSON ? json_from_rows(&LINE, lines) : NULL;
    Page page = page_start(format);

    if (document)
        json_print(document);
    else if (format == FORMAT_CSV)
        csv_print(&LINE, lines);
    else
        table_print_rows(&page, COLUMNS, G_N_ELEMENTS(COLUMNS), &LINE, lines);
}

bool check_all(Invocation *call, bool strict, const Duration *max_age, GError **error)
{
    g_autoptr(Scope) scope = scope_open_needing(call, NEEDS_NO_HALF_POLL, error);
    g_autoptr(Arena) arena = arena_new();
    Survey survey = {scope, strict, max_age, arena, NULL};

    if (!scope || (!call->repo_name && !max_age && !add_patterns(&survey, error)))
        return false;
    FOR_EACH (const RepoRow, repo, scope->repos)
        if (repo->tracked && !add_repo(&survey, repo, error))
            return false;
    if (!survey.lines)
        return error_set(error, ERROR_USAGE, "no tracked repository has an active release branch");

    g_ptr_array_sort(survey.lines, compare_lines);
    print_lines(call->format, survey.lines);

    const Line *worst = array_at(survey.lines, 0);
    call->blocked = worst->answer == ANSWER_BLOCKED;
    return worst->answer != ANSWER_UNKNOWN ||
           error_set(error, ERROR_STALE, "not all is known: %s", worst->note);
}
