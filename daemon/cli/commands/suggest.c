/* `backportd suggest`. */
#include "base/array.h"
#include "base/log.h"
#include "cli/commands/scope.h"
#include "cli/output/data.h"
#include "cli/output/table.h"
#include "rank/rank.h"
#include "service/gate.h"
#include "store/ranking.h"
#include "text/rules.h"

enum {
    DEFAULT_LIMIT = 20
};

static struct {
    char *limit, *merged_since, *merged_before;
    GStrv paths;
} options;

static bool is_filtered(void)
{
    return options.paths || options.merged_since || options.merged_before;
}

static bool read_date(const char *option, const char *text, Timestamp *date, GError **error)
{
    return !text || timestamp_parse(text, date, error) || error_wrap(error, "%s", option);
}

/* Leaves the best `limit` of those that pass. */
static bool filter(Store *store, GPtrArray *rows, guint limit, GError **error)
{
    Timestamp since = 0, before = G_MAXINT64;
    guint kept = 0, unknown = 0;

    if (!read_date("--merged-since", options.merged_since, &since, error) ||
        !read_date("--merged-before", options.merged_before, &before, error))
        return false;
    while (kept < MIN(rows->len, limit)) {
        const SuggestionRow *row = array_at(rows, kept);
        const bool is_timely = row->merged_at >= since && row->merged_at < before;
        g_auto(GStrv) paths = store_list_touched_paths(store, row->change, error);
        bool matches = !options.paths;

        if (!paths)
            return false;
        for (char **path = paths; *path; path++)
            matches |= globs_match(options.paths, *path);
        unknown += is_timely && !matches && !*paths;
        if (is_timely && matches)
            kept++;
        else
            g_ptr_array_remove_index(rows, kept);
    }
    g_ptr_array_set_size(rows, (int)kept);
    if (unknown)
        log_message(LEVEL_NOTICE,
                    "--path leaves out %u whose files are not known; `mirror: true` reads them all",
                    unknown);
    return true;
}

static void add_score(Table *table, const void *row)
{
    const SuggestionRow *suggestion = row;
    g_autofree char *score = g_strdup_printf("%.0f%%", 100 * suggestion->score);

    table_add(table, TONE_PLAIN, score);
}

static void print_table(Page *page, const Records *suggestions)
{
    static const Column COLUMNS[] = {
        {"PR", FIT_NUMBER, .field = "pr", .sha = "sha", .url = "url"},
        {"Score", FIT_NUMBER, .add = add_score},
        {"Merged", FIT_KEEP, .expendable = 2, .field = "merged_at"},
        {"Applies", FIT_KEEP, .expendable = 1, .field = "applies"},
        {"Title", FIT_WRAP, .field = "title"},
        {"Why", FIT_WRAP, .field = "reasons", .tone = TONE_FAINT},
    };

    table_print_rows(page, COLUMNS, G_N_ELEMENTS(COLUMNS), &SUGGESTION_ROW, suggestions->items);
}

static void print_page(const Scope *scope, const char *branch, const Records *suggestions,
                       const RankingRow *ranking)
{
    const SuggestionRow *best = array_at(suggestions->items, 0);
    Page page = page_start(scope->call->format);

    if (!best) {
        page_paragraph(&page, TONE_PLAIN, "There is nothing to suggest for %s%s.", branch,
                       is_filtered() ? " that passes the filter" : "");
        return;
    }

    g_autofree char *basis = ranking_describe(ranking);
    g_autofree char *want =
        scope_suggest(scope, "want", (ChangeKey){best->pr, best->sha}, branch, NULL);
    print_table(&page, suggestions);
    page_paragraph(&page, TONE_PLAIN, "%s", basis);
    page_literal_field(&page, "To take one", want);
}

static bool run_suggest(Invocation *call, GError **error)
{
    const char *branch = call->arguments[0];
    guint64 limit = DEFAULT_LIMIT;

    if (options.limit && !g_ascii_string_to_unsigned(options.limit, 10, 1, G_MAXINT, &limit, NULL))
        return error_set(error, ERROR_USAGE, "--limit: '%s' is not a whole number from 1 to %d",
                         options.limit, G_MAXINT);

    g_autoptr(Scope) scope = scope_open(call, STORE_READ, error);
    const RepoRow *repo = scope ? array_at(scope->repos, 0) : NULL;
    g_autoptr(Records) active =
        repo ? gate_read_branch(scope->store, repo->id, branch, error) : NULL;
    g_autoptr(Records) rankings =
        active ? store_query_ranking(scope->store, repo->id, error) : NULL;
    if (!rankings)
        return false;
    if (!rankings->items->len)
        return error_set(error, ERROR_STALE,
                         "the changes of %s are not ranked yet: the next poll does that",
                         repo->repo);

    g_autoptr(Records) suggestions = store_query_suggestions(
        scope->store, repo->id, branch, is_filtered() ? G_MAXINT : (int)limit, 0, error);
    if (!suggestions || !filter(scope->store, suggestions->items, (guint)limit, error))
        return false;
    scope_warn_of_doubts(scope);
    if (format_is_data(call->format))
        data_print(call->format, suggestions);
    else
        print_page(scope, branch, suggestions, array_at(rankings->items, 0));
    return true;
}

const Command COMMAND_SUGGEST = {
    .name = "suggest",
    .arguments = "BRANCH",
    .summary = "Rank the changes that a branch lacks and nobody asked for",
    .description =
        "The score estimates how likely this project is to backport a change, by what it\n"
        "has backported and passed over. Take one with `want`; turn it down with `waive`.",
    .min_arguments = 1,
    .max_arguments = 1,
    .needs = NEEDS_ONE_REPO,
    .takes_repo = true,
    .takes_format = true,
    .options =
        (const GOptionEntry[]){
            TEXT_OPTION("limit", &options.limit, "N", "Show the best N; 20 by default"),
            LIST_OPTION("path", &options.paths, "GLOB", "Only changes to such a file"),
            TEXT_OPTION("merged-since", &options.merged_since, "DATE",
                        "Only what merged from then on"),
            TEXT_OPTION("merged-before", &options.merged_before, "DATE",
                        "Only what merged before then"),
            {0},
        },
    .run = run_suggest,
};
