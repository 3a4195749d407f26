/* `backportd list` and `backportd missing`. */
#include <string.h>

#include "base/array.h"
#include "cli/commands/scope.h"
#include "cli/commands/words.h"
#include "cli/output/data.h"

static struct {
    char *branch, *author, *released_in, *title, *merged_since, *merged_before;
    GStrv states, wanted_by, evidence, labels;
    gboolean blocking, unreleased;
} options;

/* Each of `values` is one name, or several with commas between them. */
static bool parse_choice(const char *option, GStrv values, const char *const *names, unsigned count,
                         unsigned *mask, GError **error)
{
    g_autoptr(GString) known = g_string_new(NULL);
    g_autofree char *joined = values ? g_strjoinv(",", values) : g_strdup("");
    g_auto(GStrv) items = g_strsplit(joined, ",", -1);

    for (unsigned i = 0; i < count; i++)
        g_string_append_printf(known, "%s%s", i ? ", " : "", names[i]);
    for (char **item = items; *item; item++) {
        unsigned i = 0;
        while (i < count && g_ascii_strcasecmp(g_strstrip(*item), names[i]) != 0)
            i++;
        if (i == count)
            return error_set(error, ERROR_USAGE, "%s: '%s' is none of %s", option, *item,
                             known->str);
        *mask |= 1U << i;
    }
    return !values || *mask ||
           error_set(error, ERROR_USAGE, "%s needs one of %s", option, known->str);
}

static char *fold(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
    g_autofree char *folded = g_utf8_casefold(valid, -1);

    return g_utf8_normalize(folded, -1, G_NORMALIZE_ALL_COMPOSE);
}

/* Here, since SQLite knows the letter case of ASCII alone. */
static void keep_titles_with(Records *rows, const char *words)
{
    g_autofree char *needle = fold(words);

    for (guint i = rows->items->len; i-- > 0;) {
        const BackportRow *row = array_at(rows->items, i);
        g_autofree char *title = fold(row->title);

        if (!strstr(title, needle))
            g_ptr_array_remove_index(rows->items, i);
    }
}

static guint drop_quiet(Records *rows)
{
    const guint count = rows->items->len;

    for (guint i = count; i-- > 0;)
        if (((const BackportRow *)array_at(rows->items, i))->is_quiet)
            g_ptr_array_remove_index(rows->items, i);
    return count - rows->items->len;
}

static bool parse_date(const char *option, const char *text, Timestamp *moment, GError **error)
{
    return !text || timestamp_parse(text, moment, error) || error_wrap(error, "%s", option);
}

static bool print_listing(const Invocation *call, const BackportFilter *filter,
                          const char *when_empty, GError **error)
{
    g_autoptr(Scope) scope = scope_open(call, STORE_READ, error);
    g_autoptr(Records) rows = records_new(&BACKPORT_ROW);
    Page page = page_start(call->format);

    if (!scope || (filter->branch && !scope_require_branch(scope, filter->branch, error)) ||
        (filter->released_in && !scope_require_tag(scope, filter->released_in, error)))
        return false;
    FOR_EACH (const RepoRow, repo, scope->repos)
        if (!store_query_backports(scope->store, repo->id, filter, rows, error))
            return false;
    if (call->command == &COMMAND_MISSING)
        rows_put_security_first(rows->items);
    if (options.title)
        keep_titles_with(rows, options.title);
    if (!filter->blocking &&
        !scope_check_coverage(scope, filter->branch, filter->released_in, !rows->items->len, error))
        return false;

    scope_warn_of_doubts(scope);
    if (output_is_public() && drop_quiet(rows))
        when_empty = "What there is, is listed only outside GitHub Actions.";
    if (format_is_data(call->format))
        data_print(call->format, rows);
    else if (rows->items->len)
        backport_table_print(&page, rows->items, scope->repos->len > 1, !filter->branch);
    else
        page_paragraph(&page, TONE_PLAIN, "%s", when_empty);
    return true;
}

static bool run_list(Invocation *call, GError **error)
{
    BackportFilter filter = {
        .branch = options.branch,
        .author = options.author,
        .released_in = options.released_in,
        .labels = (const char *const *)options.labels,
        .blocking = options.blocking,
        .unreleased = options.unreleased,
    };

    if (filter.unreleased && filter.released_in)
        return error_set(error, ERROR_USAGE, "--unreleased and --released-in exclude each other");
    return parse_date("--merged-since", options.merged_since, &filter.merged_since, error) &&
           parse_date("--merged-before", options.merged_before, &filter.merged_before, error) &&
           parse_choice("--state", options.states, STATE_NAMES, STATE_COUNT, &filter.states,
                        error) &&
           parse_choice("--wanted-by", options.wanted_by, WANTED_BY_NAMES, WANTED_BY_COUNT,
                        &filter.wanted_by, error) &&
           parse_choice("--evidence", options.evidence, EVIDENCE_NAMES, EVIDENCE_COUNT,
                        &filter.evidence, error) &&
           print_listing(call, &filter, "Nothing matches.", error);
}

static bool run_missing(Invocation *call, GError **error)
{
    const BackportFilter filter = {
        .branch = options.branch,
        .blocking = true,
        .states = ((1U << STATE_COUNT) - 1) & ~(1U << STATE_PENDING),
    };

    return print_listing(call, &filter, "Nothing is missing.", error);
}

const Command COMMAND_LIST = {
    .name = "list",
    .summary = "List PRs and where they stand on each branch",
    .description =
        "States: done, inherited, waived, pending, reverted, likely, missing, withdrawn\n"
        "and candidate. A row must pass every filter.",
    .needs = NEEDS_CONCLUSIONS,
    .takes_repo = true,
    .takes_format = true,
    .options =
        (const GOptionEntry[]){
            TEXT_OPTION("branch", &options.branch, "BRANCH", "Only on this branch"),
            LIST_OPTION("state", &options.states, "STATE,...", "Only in these states"),
            LIST_OPTION("wanted-by", &options.wanted_by, "RULE,...", "Only what these rules ask"),
            LIST_OPTION("evidence", &options.evidence, "KIND,...", "Only on this evidence"),
            TEXT_OPTION("author", &options.author, "LOGIN", "Only this author's changes"),
            LIST_OPTION("label", &options.labels, "LABEL", "Only PRs with this label"),
            TEXT_OPTION("title", &options.title, "TEXT", "Only titles that hold this text"),
            TEXT_OPTION("merged-since", &options.merged_since, "DATE",
                        "Only what merged from then on"),
            TEXT_OPTION("merged-before", &options.merged_before, "DATE",
                        "Only what merged before then"),
            FLAG_OPTION("blocking", &options.blocking, "Only what blocks a release"),
            FLAG_OPTION("unreleased", &options.unreleased, "Only backports that no tag holds"),
            TEXT_OPTION("released-in", &options.released_in, "TAG",
                        "Only backports that this tag released"),
            {0},
        },
    .run = run_list,
};

const Command COMMAND_MISSING = {
    .name = "missing",
    .summary = "List what blocks a release and has no open backport",
    .description = "`backportd show PR` says why each is wanted, and how to bring it.",
    .needs = NEEDS_CONCLUSIONS,
    .takes_repo = true,
    .takes_format = true,
    .options =
        (const GOptionEntry[]){
            TEXT_OPTION("branch", &options.branch, "BRANCH", "Only on this branch"),
            {0},
        },
    .run = run_missing,
};
