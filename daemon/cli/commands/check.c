/* `backportd check`: prints the gate's answer. */
#include <inttypes.h>

#include "base/array.h"
#include "base/log.h"
#include "base/text.h"
#include "cli/commands/check_all.h"
#include "cli/commands/scope.h"
#include "cli/commands/words.h"
#include "cli/output/data.h"
#include "cli/output/table.h"
#include "service/gate.h"

enum {
    MOST_SUGGESTIONS = 3,
    MOST_UNCLEAR_REQUESTS = 3,
};

static struct {
    gboolean strict;
    char *max_age;
} options;

static const char *choose_noun(const GPtrArray *rows)
{
    FOR_EACH (const BackportRow, row, rows)
        if (!row->pr && (row->wanted || row->blocking || row->state == STATE_CANDIDATE))
            return "change";
    return "PR";
}

static void add_count(GString *counts, guint count, const char *one, const char *many)
{
    if (count)
        g_string_append_printf(counts, "%s%u %s", counts->len ? ", " : "", count,
                               text_plural(count, one, many));
}

/* What only a strict check lists, and blocks on. */
static void print_doubt_counts(Page *page, const Gate *gate)
{
    g_autoptr(GString) counts = g_string_new(NULL);

    add_count(counts, array_length(gate->open_reverts), "fix that an open PR would revert",
              "fixes that open PRs would revert");
    add_count(counts, gate->unseen->items->len, "change with no patch to compare",
              "changes with no patch to compare");
    add_count(counts, array_length(gate->partials), "partial backport", "partial backports");
    add_count(counts, gate->unmerged->items->len, "requested PR that is still open",
              "requested PRs that are still open");
    add_count(counts, array_length(gate->candidates), "candidate", "candidates");
    if (counts->len)
        page_field(page, "Not blocking", "%s: see --strict", counts->str);
}

/* Someone may have asked for these, in a way that was not understood. */
static void print_written_candidates(Page *page, const GPtrArray *candidates, unsigned most)
{
    FOR_EACH (const BackportRow, row, candidates)
        if (row->wanted_by <= WANTED_BY_ISSUE && most > 0) {
            page_field(page, change_key_format(row_change(row)).text, "%s", row->wanted_because);
            most--;
        }
}

static void print_summary(Page *page, const Scope *scope, const Gate *gate,
                          const Records *suggestions)
{
    const BranchRow *branch = gate->branch;
    g_autoptr(GString) best = g_string_new(NULL);
    g_autofree char *freshness = words_freshness(gate->repo);
    /* Or the answer gives it. */
    g_autofree char *basis =
        gate_count_obstacles(gate) || !basis_is_thin(branch) ? explain_basis(branch) : NULL;

    page_heading(page, TONE_STRONG, "%s, branch %s", gate->repo->repo, branch->branch);
    page_field(page, "Head", "%s", branch->head_sha);
    page_field(page, "Data", "%s", freshness);
    page_literal_field(page, "Database", store_path(scope->store));
    page_field(page, "Wanted", "%" PRId64 " %s%s%s%s", branch->wanted,
               choose_noun(gate->backports->items), text_plural(branch->wanted, "", "s"),
               basis ? "; " : "", basis ? basis : "");
    if (!gate->strict) {
        print_doubt_counts(page, gate);
        print_written_candidates(page, gate->candidates, MOST_UNCLEAR_REQUESTS);
    }
    FOR_EACH (const SuggestionRow, row, suggestions->items)
        g_string_append_printf(best, "%s, ",
                               change_key_format((ChangeKey){row->pr, row->sha}).text);
    if (best->len)
        page_field(page, "Worth a look", "%sthough nobody asked: see `backportd suggest`",
                   best->str);
}

static void print_rows(Page *page, const char *heading, const GPtrArray *rows)
{
    if (!rows)
        return;
    page_heading(page, TONE_BAD, "%s", heading);
    backport_table_print(page, rows, false, false);
}

static void print_unmerged(Page *page, const Gate *gate)
{
    static const Column COLUMNS[] = {
        {"PR", FIT_NUMBER, .field = "pr", .sha = "sha", .url = "url"},
        {"Request", FIT_WRAP, .expendable = 1, .field = "because"},
        {"Title", FIT_CUT, .field = "title"},
    };

    if (!gate->unmerged->items->len)
        return;
    page_heading(page, TONE_BAD, "Requested, and still open on %s", gate->repo->default_branch);
    table_print_rows(page, COLUMNS, G_N_ELEMENTS(COLUMNS), &REQUEST_ROW, gate->unmerged->items);
}

static void print_unseen(Page *page, const Scope *scope, const Gate *gate)
{
    g_autoptr(GPtrArray) waivers = g_ptr_array_new_with_free_func(g_free);

    if (!gate->unseen->items->len)
        return;
    page_heading(page, TONE_BAD, "Not compared, since GitHub does not give their patches");
    FOR_EACH (const UnseenRow, row, gate->unseen->items) {
        const ChangeKey key = {row->pr, row->sha};

        page_field(page, change_key_format(key).text, "%s", row->title ? row->title : "");
        g_ptr_array_add(waivers,
                        scope_suggest(scope, "waive", key, gate->branch->branch, "--reason WHY"));
    }
    page_paragraph(page, TONE_PLAIN, "Once you have seen that one takes no fix out:");
    page_commands(page, waivers);
}

/* For changes that are there. */
static void print_doubts(Page *page, const char *heading, const GPtrArray *rows)
{
    static const Column COLUMNS[] = {
        {"PR", FIT_NUMBER, .field = "pr", .sha = "sha", .url = "url"},
        {"Backport", FIT_KEEP, .field = "backport_pr", .sha = "backport_sha"},
        {"Open revert", FIT_KEEP, .field = "open_revert"},
        {"Code", FIT_CUT, .field = "difference"},
        {"Title", FIT_CUT, .field = "title"},
    };

    if (!rows)
        return;
    page_heading(page, TONE_BAD, "%s", heading);
    table_print_rows(page, COLUMNS, G_N_ELEMENTS(COLUMNS), &BACKPORT_ROW, rows);
}

/* What the table of blockers has no column for. */
static void print_notes(Page *page, const GPtrArray *rows)
{
    FOR_EACH (const BackportRow, row, rows) {
        const unsigned in_table = 1U << DETAIL_WANTED | 1U << DETAIL_BACKPORT |
                                  1U << DETAIL_RELEASE |
                                  (row->prerequisites ? 0 : 1U << DETAIL_TRIAL_PICK);
        g_autoptr(Explanation) explanation = explain_row(row, NULL);
        g_autofree char *summary = explanation_summary(explanation, in_table);
        const ChangeText name = change_key_format(row_change(row));

        /* The merge line says it once for all that wait for it. */
        if (*summary && !row->merge_from)
            page_field(page, name.text, "%s", summary);
        if (row->merged_at && !row->git_line && row->state != STATE_PENDING &&
            row->state != STATE_DONE)
            page_field(page, name.text, "its commits are not known, so it has no line below");
    }
}

/* The caller owns the result. */
static GPtrArray *list_remedies(const Scope *scope, const Gate *gate, RemedyKind kind)
{
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);

    FOR_EACH (const BackportRow, row, gate->obstacles) {
        g_autoptr(Explanation) explanation = explain_row(row, NULL);
        const Remedy *remedy = explanation_remedy(explanation, kind);

        /* One merge brings many changes. */
        if (remedy && (!remedy->git_line || g_hash_table_add(listed, (void *)remedy->git_line)))
            g_ptr_array_add(lines, scope_suggest_remedy(scope, row, remedy));
    }
    return lines;
}

static void print_remedies(Page *page, const Scope *scope, const Gate *gate)
{
    g_autoptr(GPtrArray) acceptances = list_remedies(scope, gate, REMEDY_ACCEPT);
    g_autoptr(GPtrArray) merges = list_remedies(scope, gate, REMEDY_MERGE);
    g_autoptr(GPtrArray) picks = list_remedies(scope, gate, REMEDY_PICK);

    if (acceptances->len) {
        page_paragraph(page, TONE_PLAIN, "To accept what has arrived, once you have looked at it:");
        page_commands(page, acceptances);
    }
    if (merges->len) {
        page_paragraph(
            page, TONE_PLAIN,
            "To bring what waits to be merged up, on a checkout of %s:", gate->branch->branch);
        page_commands(page, merges);
    }
    if (picks->len) {
        page_paragraph(page, TONE_PLAIN,
                       "To bring %s, on a checkout of %s (`backportd plan` tries them first):",
                       acceptances->len ? "what you do not accept" : "what is absent",
                       gate->branch->branch);
        page_commands(page, picks);
    }
}

static void print_answer(Page *page, const Gate *gate)
{
    const unsigned obstacles = gate_count_obstacles(gate);
    g_autofree char *basis = explain_basis(gate->branch);

    if (obstacles)
        page_paragraph(
            page, TONE_BAD, "%s is not ready: %u %s%s it.", gate->branch->branch, obstacles,
            gate->strict && gate->unseen->items->len ? "change" : choose_noun(gate->obstacles),
            text_plural(obstacles, " blocks", "s block"));
    else if (basis_is_thin(gate->branch))
        page_paragraph(page, TONE_DOUBTFUL, "Nothing blocks %s. That shows little: %s.",
                       gate->branch->branch, basis);
    else
        page_paragraph(page, TONE_GOOD, "%s is ready.", gate->branch->branch);
}

static void print_page(const Scope *scope, const Gate *gate, const Records *suggestions)
{
    Page page = page_start(scope->call->format);

    print_summary(&page, scope, gate, suggestions);
    if (gate->strict) {
        print_rows(&page, "Candidates, which it may need", gate->candidates);
        print_written_candidates(&page, gate->candidates, G_MAXUINT);
        print_doubts(&page, "Partial or rewritten backports that are not yet released",
                     gate->partials);
        print_unmerged(&page, gate);
        print_unseen(&page, scope, gate);
        print_doubts(&page, "There, but an open PR would revert them", gate->open_reverts);
    }
    /* Last, so that they are still on the screen when the answer is. */
    print_rows(&page, "Blocking", gate->blockers);
    print_notes(&page, gate->blockers);
    if (gate->n_unnamed)
        page_paragraph(&page, TONE_BAD, "%u %s only outside GitHub Actions.", gate->n_unnamed,
                       text_plural(gate->n_unnamed, "change is listed", "changes are listed"));
    print_remedies(&page, scope, gate);
    print_answer(&page, gate);
}

static void print_json(const Scope *scope, const Gate *gate, const Records *suggestions)
{
    const RepoRow *repo = gate->repo;
    const struct {
        const char *name;
        json_t *value;
    } members[] = {
        {"repo", json_from_text(repo->repo)},
        {"branch", json_from_text(gate->branch->branch)},
        {"ready", json_boolean(!gate_count_obstacles(gate))},
        {"strict", json_boolean(gate->strict)},
        {"head_sha", json_from_text(gate->branch->head_sha)},
        {"last_success_at", json_from_text(timestamp_format(repo->last_success_at).text)},
        {"database", json_from_text(store_path(scope->store))},
        {"wanted", json_integer(gate->branch->wanted)},
        {"blocking", json_from_rows(&BACKPORT_ROW, gate->blockers)},
        {"partial", json_from_rows(&BACKPORT_ROW, gate->partials)},
        {"candidates", json_from_rows(&BACKPORT_ROW, gate->candidates)},
        {"unmerged", json_from_records(gate->unmerged)},
        {"open_reverts", json_from_rows(&BACKPORT_ROW, gate->open_reverts)},
        {"suggestions", json_from_records(suggestions)},
        {"unseen", json_from_records(gate->unseen)},
        {"basis", json_pack("{sisi}", "backports", gate->branch->backports, "requested",
                            gate->branch->requested)},
    };
    json_auto_t *document = json_object();

    for (size_t i = 0; i < G_N_ELEMENTS(members); i++)
        json_object_set_new(document, members[i].name, members[i].value);
    json_print(document);
}

static void print_csv(const Gate *gate)
{
    csv_print(&BACKPORT_ROW, gate->obstacles);
    FOR_EACH (const RequestRow, request, gate->unmerged->items)
        log_message(LEVEL_WARNING, "#%d is requested, and still open", request->pr);
    FOR_EACH (const UnseenRow, row, gate->unseen->items)
        log_message(LEVEL_WARNING, "GitHub does not give the patch of %s",
                    change_key_format((ChangeKey){row->pr, row->sha}).text);
}

static bool require_patches(const Scope *scope, const Gate *gate, GError **error)
{
    const UnseenRow *row = unseen_find_awaited(gate->unseen->items);

    if (!row)
        return true;

    const ChangeKey key = {row->pr, row->sha};
    g_autofree char *waiver =
        scope_suggest(scope, "waive", key, gate->branch->branch, "--reason WHY");
    return error_set(
        error, ERROR_STALE,
        "GitHub has failed to give the patch of %s, which may take a fix out of %s. "
        "Polls ask again, and from %s it blocks only --strict. Or read it, and run `%s`",
        change_key_format(key).text, gate->branch->branch,
        timestamp_format(row->failing_since + PATCH_AWAITED_FOR).text, waiver);
}

static bool log_warnings(Store *store, const Gate *gate, GError **error)
{
    const RequestFilter filter = {.branch = gate->branch->branch, .kinds = 1U << LOOSE_IGNORED};
    g_autoptr(Records) ignored = store_query_requests(store, gate->repo->id, &filter, error);
    g_autofree char *lack = gate_find_lack(store, gate->repo);

    if (!ignored)
        return false;
    if (lack)
        log_message(LEVEL_WARNING, "%s", lack);
    if (!gate->branch->wanted && !gate->branch->is_default && !basis_is_thin(gate->branch))
        log_message(LEVEL_WARNING,
                    "no PR is wanted on %s. If you expected one, see `backportd status` for what "
                    "counts as a request",
                    gate->branch->branch);

    g_autoptr(GPtrArray) sentences = loose_requests_describe(ignored);
    FOR_EACH (const char, sentence, sentences)
        log_message(LEVEL_WARNING, "%s", sentence);
    return true;
}

static bool run_check(Invocation *call, GError **error)
{
    Duration max_age = 0;
    const Duration *allowed = options.max_age ? &max_age : NULL;

    if (options.max_age && !duration_parse(options.max_age, &max_age, error))
        return error_wrap(error, "--max-age");
    if (!call->n_arguments)
        return check_all(call, options.strict, allowed, error);

    g_autoptr(Scope) scope = scope_open(call, STORE_READ, error);
    if (!scope)
        return false;

    const RepoRow *repo = array_at(scope->repos, 0);
    g_autoptr(Gate) gate = gate_read(scope->store, repo->id, call->arguments[0], options.strict,
                                     output_is_public(), error);
    if (!gate || !scope_require_fresh(scope, repo, allowed, error) ||
        !require_patches(scope, gate, error))
        return error_wrap(error, "%s", store_path(scope->store));

    g_autoptr(Records) suggestions = store_query_suggestions(
        scope->store, repo->id, gate->branch->branch, MOST_SUGGESTIONS, NOTABLE_SCORE, error);
    if (!suggestions || !log_warnings(scope->store, gate, error))
        return false;
    if (gate->is_discreet)
        suggestions_drop_quiet(suggestions);
    if (call->format == FORMAT_JSON)
        print_json(scope, gate, suggestions);
    else if (call->format == FORMAT_CSV)
        print_csv(gate);
    else
        print_page(scope, gate, suggestions);
    call->blocked = gate_count_obstacles(gate) > 0;
    return true;
}

const Command COMMAND_CHECK = {
    .name = "check",
    .arguments = "[BRANCH]",
    .summary = "Say whether a branch has all that it should: the release gate",
    .description = "With no branch, it gives a line for each active one of each repository.\n"
                   "Exit status: 0 ready; 1 something blocks; 2 bad usage, or a branch that is\n"
                   "not active; 3 the data is too old or incomplete; 4 any other failure.",
    .max_arguments = 1,
    .needs = NEEDS_COMPLETE_REPO,
    .takes_repo = true,
    .takes_format = true,
    .options =
        (const GOptionEntry[]){
            FLAG_OPTION("strict", &options.strict,
                        "List what is otherwise only counted, and block on it"),
            TEXT_OPTION("max-age", &options.max_age, "DURATION",
                        "Refuse older data; 1h by default"),
            {0},
        },
    .run = run_check,
};
