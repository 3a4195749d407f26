/* `backportd check`: prints the gate's answer. */
#include <inttypes.h>

#include "base/array.h"
#include "base/log.h"
#include "base/text.h"
#include "cli/commands/backport_table.h"
#include "cli/commands/freshness.h"
#include "cli/commands/words.h"
#include "cli/output/data.h"
#include "cli/output/table.h"
#include "service/gate.h"

static struct {
    gboolean strict;
    char *max_age;
} options;

static void print_summary(Page *page, const Scope *scope, const Gate *gate)
{
    const BranchRow *branch = gate->branch;
    g_autofree char *freshness = words_freshness(gate->repo);
    g_autoptr(GString) counts = g_string_new(NULL);

    for (State state = 0; state < STATE_COUNT; state++)
        if (branch->in_state[state])
            g_string_append_printf(counts, "%s%" PRId64 " %s", counts->len ? ", " : "",
                                   branch->in_state[state], STATE_NAMES[state]);
    page_heading(page, TONE_STRONG, "%s, branch %s", gate->repo->repo, branch->branch);
    page_field(page, "Head", "%s", branch->head_sha);
    page_field(page, "Data", "%s", freshness);
    page_literal_field(page, "Database", store_path(scope->store));
    page_field(page, "Wanted", "%" PRId64 " %s", branch->wanted,
               text_plural(branch->wanted, "PR", "PRs"));
    if (counts->len)
        page_field(page, "On record", "%s", counts->str);
}

static void print_rows(Page *page, Tone tone, const char *heading, const GPtrArray *rows)
{
    if (!rows)
        return;
    page_heading(page, tone, "%s", heading);
    backport_table_print(page, rows, false, false);
}

static void print_unmerged(Page *page, Tone tone, const Gate *gate)
{
    static const Column COLUMNS[] = {
        {"PR", FIT_NUMBER, 0},
        {"Request", FIT_WRAP, 1},
        {"Title", FIT_CUT, 0},
    };
    g_autoptr(Table) table = table_new(COLUMNS, G_N_ELEMENTS(COLUMNS));

    if (!gate->unmerged->items->len)
        return;
    FOR_EACH (const RequestRow, request, gate->unmerged->items) {
        table_add_change(table, (ChangeKey){request->pr, request->sha}, request->url);
        table_add(table, TONE_PLAIN, request->because);
        table_add(table, TONE_PLAIN, request->title);
    }
    page_heading(page, tone, "Requested, and still open on %s", gate->repo->default_branch);
    table_print(table, page);
}

static void print_notes(Page *page, const GPtrArray *rows)
{
    FOR_EACH (const BackportRow, row, rows) {
        g_autofree char *label = g_strdup_printf("#%d", row->pr);
        if (row->note)
            page_field(page, label, "%s", row->note);
        if (!row->cherry_pick && row->state != STATE_PENDING && row->state != STATE_DONE)
            page_field(page, label, "its commits are not known, so it has no line below");
    }
}

static void print_remedies(Page *page, const Scope *scope, const Gate *gate)
{
    g_autoptr(GPtrArray) links = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) picks = NULL;

    FOR_EACH (const BackportRow, row, gate->obstacles) {
        char *link = scope_suggest_link(scope, row);
        if (link)
            g_ptr_array_add(links, link);
        if (row->git_line)
            array_add(&picks, row->git_line);
    }
    if (links->len) {
        page_paragraph(page, TONE_PLAIN, "To accept what has arrived, once you have looked at it:");
        page_commands(page, links);
    }
    if (picks) {
        page_paragraph(page, TONE_PLAIN, "To bring %s, on a checkout of %s:",
                       links->len ? "what you do not accept" : "what is absent",
                       gate->branch->branch);
        page_commands(page, picks);
    }
}

static void print_page(const Scope *scope, const Gate *gate)
{
    const unsigned obstacles = gate_count_obstacles(gate);
    const Tone doubt = gate->strict ? TONE_BAD : TONE_DOUBTFUL;
    const bool has_doubts = gate->partials || gate->candidates || gate->unmerged->items->len;
    Page page = page_start(scope->call->format);

    print_summary(&page, scope, gate);
    print_rows(&page, doubt, "Partial backports that are not yet released", gate->partials);
    print_rows(&page, doubt, "Candidates that nobody asked for", gate->candidates);
    print_unmerged(&page, doubt, gate);
    /* Last, so that they are still on the screen when the answer is. */
    print_rows(&page, TONE_BAD, "Blocking, in merge order", gate->blockers);
    print_notes(&page, gate->blockers);
    print_remedies(&page, scope, gate);
    if (obstacles)
        page_paragraph(&page, TONE_BAD, "%s is not ready: %u %s it.", gate->branch->branch,
                       obstacles, text_plural(obstacles, "PR blocks", "PRs block"));
    else
        page_paragraph(&page, TONE_GOOD, "%s is ready%s.", gate->branch->branch,
                       has_doubts ? "; the PRs above block only with --strict" : "");
}

static void print_json(const Scope *scope, const Gate *gate)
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
}

static bool run_check(Invocation *call, GError **error)
{
    Duration max_age = DEFAULT_MAX_AGE;

    if (options.max_age && !duration_parse(options.max_age, &max_age, error))
        return error_wrap(error, "--max-age");

    g_autoptr(Scope) scope = scope_open(call, STORE_READ, error);
    const RepoRow *repo = scope ? freshness_await_complete(scope, error) : NULL;
    g_autoptr(Gate) gate =
        repo ? gate_read(scope->store, repo->id, call->arguments[0], options.strict, error) : NULL;
    if (!gate || !freshness_require(scope, repo, max_age, error))
        return scope && error_wrap(error, "%s", store_path(scope->store));

    if (gate->repo->last_error)
        log_message(LEVEL_WARNING, "the last poll failed: %s", gate->repo->last_error);
    if (!gate->branch->wanted)
        log_message(LEVEL_WARNING, "no PR is wanted on %s; is its rule right? It is: %s",
                    gate->branch->branch, gate->branch->rule);
    if (call->format == FORMAT_JSON)
        print_json(scope, gate);
    else if (call->format == FORMAT_CSV)
        print_csv(gate);
    else
        print_page(scope, gate);
    call->blocked = gate_count_obstacles(gate) > 0;
    return true;
}

const Command COMMAND_CHECK = {
    .name = "check",
    .arguments = "BRANCH",
    .summary = "Say whether a branch has all that it should: the release gate",
    .description = "Exit status: 0 ready; 1 something blocks; 2 bad usage, or a branch that is\n"
                   "not active; 3 the data is too old or incomplete; 4 any other failure.",
    .min_arguments = 1,
    .max_arguments = 1,
    .takes_repo = true,
    .takes_format = true,
    .options =
        (const GOptionEntry[]){
            FLAG_OPTION("strict", &options.strict, "Also block on partial, candidate and open PRs"),
            TEXT_OPTION("max-age", &options.max_age, "DURATION",
                        "Refuse older data; 1h by default"),
            {0},
        },
    .run = run_check,
};
