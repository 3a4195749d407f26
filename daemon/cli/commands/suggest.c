/* `backportd suggest`. */
#include "base/array.h"
#include "cli/commands/scope.h"
#include "cli/commands/words.h"
#include "cli/output/data.h"
#include "rank/rank.h"
#include "service/gate.h"

enum {
    DEFAULT_LIMIT = 20
};

static struct {
    char *limit;
} options;

static void print_page(const Scope *scope, const char *branch, const Records *suggestions,
                       const RankingRow *ranking)
{
    const SuggestionRow *best = array_at(suggestions->items, 0);
    Page page = page_start(scope->call->format);

    if (!best) {
        page_paragraph(&page, TONE_PLAIN,
                       "%s lacks nothing that has not been asked for or decided on.", branch);
        return;
    }

    g_autofree char *basis = ranking_describe(ranking);
    g_autofree char *want =
        scope_suggest(scope, "want", (ChangeKey){best->pr, best->sha}, branch, NULL);
    suggestion_table_print(&page, suggestions);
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

    g_autoptr(Records) suggestions =
        store_query_suggestions(scope->store, repo->id, branch, (int)limit, 0, error);
    if (!suggestions)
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
            {0},
        },
    .run = run_suggest,
};
