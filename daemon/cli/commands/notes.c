/* `backportd notes`. */
#include <stdio.h>

#include "base/array.h"
#include "base/escape.h"
#include "base/log.h"
#include "cli/commands/scope.h"
#include "cli/output/data.h"
#include "store/queries.h"
#include "text/advisories.h"
#include "text/change_kind.h"
#include "text/pattern.h"

static struct {
    char *tag;
} options;

static void tell_kind(NoteRow *row)
{
    json_auto_t *labels = row->labels ? json_loads(row->labels, 0, NULL) : NULL;
    g_autoptr(GString) lines = g_string_new(NULL);

    for (size_t i = 0; i < json_array_size(labels); i++)
        g_string_append_printf(lines, "%s\n", json_string_value(json_array_get(labels, i)));
    row->kind = row->advisories ? KIND_SECURITY
                                : change_kind_read(row->title ? row->title : "", lines->str);
}

/* Pasted into a release, "@someone" in a title would notify them; as code it does not. */
static char *escape_title(const char *title)
{
    static FixedPattern mention = {.source = "(?<!\\w)@\\w[A-Za-z0-9/-]*"};
    g_autofree char *escaped = escape_markdown(title);
    GString *text = g_string_new(escaped);

    pattern_replace(pattern_fixed(&mention), text, "<code>$0</code>");
    return g_string_free(text, FALSE);
}

/* GitHub makes links of the number, the hash and the login. A commit's author may be only a name.
 */
static void print_entry(const NoteRow *row)
{
    g_autofree char *words = title_with_advisories(
        change_title_past_branch(row->title ? row->title : ""), row->advisories_in_words);
    g_autofree char *title = escape_title(words);
    g_autofree char *author = row->pr ? escape_markdown(row->author) : escape_title(row->author);
    const char *by = row->pr ? ", by @" : ", by ";

    printf("- %s (%s%s%s)\n", title, change_key_format((ChangeKey){row->pr, row->sha}).text,
           *author ? by : "", author);
}

static void print_markdown(const Records *notes)
{
    static const char *const HEADINGS[CHANGE_KIND_COUNT] = {
        [KIND_SECURITY] = "Security",       [KIND_FIX] = "Fixes",
        [KIND_FEATURE] = "Features",        [KIND_PERFORMANCE] = "Performance",
        [KIND_REVERT] = "Reverts",          [KIND_OTHER] = "Other changes",
        [KIND_DOCS] = "Documentation",      [KIND_DEPENDENCIES] = "Dependencies",
        [KIND_MAINTENANCE] = "Maintenance",
    };
    const char *gap = "";

    for (ChangeKind kind = 0; kind < CHANGE_KIND_COUNT; kind++) {
        bool has_heading = false;

        FOR_EACH (const NoteRow, row, notes->items) {
            if (row->kind != kind)
                continue;
            if (!has_heading)
                printf("%s### %s\n\n", gap, HEADINGS[kind]);
            has_heading = true;
            gap = "\n";
            print_entry(row);
        }
    }
}

static bool require_release(const Scope *scope, const RepoRow *repo, const char *branch,
                            GError **error)
{
    if (!scope_require_tag(scope, options.tag, error))
        return false;

    g_autoptr(Records) tags = store_query_tag(scope->store, repo->id, options.tag, error);
    if (!tags)
        return false;

    const TagRow *tag = array_at(tags->items, 0);
    if (!tag->branch)
        return scope_check_coverage(scope, NULL, options.tag, true, error) &&
               error_set(error, ERROR_USAGE, "%s is no release of a tracked branch", options.tag);
    return g_str_equal(tag->branch, branch) ||
           error_set(error, ERROR_USAGE, "%s is a release of %s, not of %s", options.tag,
                     tag->branch, branch);
}

static bool run_notes(Invocation *call, GError **error)
{
    const char *branch = call->arguments[0];
    g_autoptr(Scope) scope = scope_open(call, STORE_READ, error);
    const RepoRow *repo = scope ? array_at(scope->repos, 0) : NULL;

    if (!repo || !scope_require_branch(scope, branch, error) ||
        (options.tag && !require_release(scope, repo, branch, error)))
        return false;

    g_autoptr(Records) notes =
        store_query_notes(scope->store, repo->id, branch, options.tag, error);
    if (!notes || !scope_check_coverage(scope, branch, options.tag, !notes->items->len, error))
        return false;
    FOR_EACH (NoteRow, row, notes->items)
        tell_kind(row);

    scope_warn_of_doubts(scope);
    if (format_is_data(call->format))
        data_print(call->format, notes);
    else if (notes->items->len)
        print_markdown(notes);
    else if (options.tag)
        log_message(LEVEL_NOTICE, "no change is new in %s, release chores aside", options.tag);
    else
        log_message(LEVEL_NOTICE, "%s has gained nothing since its last release", branch);
    return true;
}

const Command COMMAND_NOTES = {
    .name = "notes",
    .arguments = "BRANCH",
    .summary = "Print the notes of a branch's next release, in Markdown",
    .description =
        "Each source of a backport comes once, and so do the branch's own changes. They\n"
        "are grouped by their labels, or else by how their titles start.",
    .min_arguments = 1,
    .max_arguments = 1,
    .needs = NEEDS_ONE_REPO,
    .takes_repo = true,
    .takes_format = true,
    .options =
        (const GOptionEntry[]){
            TEXT_OPTION("tag", &options.tag, "TAG", "Those of this release instead"),
            {0},
        },
    .run = run_notes,
};
