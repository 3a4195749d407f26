/* `backportd notes`. */
#include <stdio.h>

#include "base/array.h"
#include "base/escape.h"
#include "base/log.h"
#include "base/text.h"
#include "cli/commands/notes_output.h"
#include "cli/commands/scope.h"
#include "cli/output/data.h"
#include "store/queries.h"
#include "text/version.h"

static struct {
    char *tag, *since;
    gboolean all;
} options;

/* A line's first release may be tagged on the default branch, so `--since` takes those too. */
static bool require_release(const Scope *scope, const char *branch, const char *name,
                            GError **error)
{
    const RepoRow *repo = array_at(scope->repos, 0);
    const Version version = version_of_tag(name), line = version_of_branch(branch);

    if (!scope_require_tag(scope, name, error))
        return false;

    g_autoptr(Records) tags = store_query_tag(scope->store, repo->id, name, error);
    if (!tags)
        return false;

    const TagRow *tag = array_at(tags->items, 0);
    if (!tag->branch)
        return scope_check_coverage(scope, NULL, name, true, error) &&
               error_set(error, ERROR_USAGE, "%s is no release of a tracked branch", name);
    if (options.since && version_tag_is_prerelease(name))
        return error_set(error, ERROR_USAGE, "--since takes a final release, and %s is none", name);
    return g_str_equal(tag->branch, branch) ||
           (options.since && version_is_on_line(&version, &line)) ||
           error_set(error, ERROR_USAGE, "%s is a release of %s, not of %s", name, tag->branch,
                     branch);
}

/* `tag` is NULL for the next release. */
static bool read_release(const Scope *scope, const char *branch, const char *tag, Records *notes,
                         GError **error)
{
    const RepoRow *repo = array_at(scope->repos, 0);
    const guint before = notes->items->len;

    return store_query_notes(scope->store, repo->id, branch, tag, notes, error) &&
           ((options.since && !tag) ||
            scope_check_coverage(scope, branch, tag, notes->items->len == before, error));
}

static bool read_notes(const Scope *scope, const char *branch, Records *notes, GError **error)
{
    const RepoRow *repo = array_at(scope->repos, 0);
    g_autoptr(GPtrArray) later = g_ptr_array_new_with_free_func(g_free);

    if (!read_release(scope, branch, options.tag, notes, error) ||
        (options.since &&
         !store_query_later_releases(scope->store, repo->id, branch, options.since, later, error)))
        return false;
    FOR_EACH (const char, tag, later)
        if (!read_release(scope, branch, tag, notes, error))
            return false;
    return true;
}

static void print_markdown(const GPtrArray *notes)
{
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    unsigned left_out = 0;

    for (guint i = 0; i < notes->len; i++) {
        NoteRow *row = array_at(notes, i);
        const NoteRow *next = array_at(notes, i + 1);

        g_ptr_array_add(rows, row);
        if (next && g_strcmp0(next->release, row->release) == 0)
            continue;

        g_autofree char *name = escape_markdown(row->release ? row->release : "Not released yet");
        if (options.since)
            printf("%s## %s\n\n", i + 1 > rows->len ? "\n" : "", name);
        left_out += notes_print(rows, options.all);
        g_ptr_array_set_size(rows, 0);
    }
    if (left_out)
        log_message(LEVEL_INFO, "--all adds %u %s to tests or CI, or by bots", left_out,
                    text_plural(left_out, "change", "changes"));
}

static bool run_notes(Invocation *call, GError **error)
{
    const char *branch = call->arguments[0], *tag = options.since ? options.since : options.tag;
    g_autoptr(Records) notes = records_new(&NOTE_ROW);

    if (options.since && options.tag)
        return error_set(error, ERROR_USAGE, "give either --tag or --since");

    g_autoptr(Scope) scope = scope_open(call, STORE_READ, error);
    if (!scope || !scope_require_branch(scope, branch, error) ||
        (tag && !require_release(scope, branch, tag, error)) ||
        !read_notes(scope, branch, notes, error))
        return false;
    notes_sort_out(notes->items);

    scope_warn_of_doubts(scope);
    if (format_is_data(call->format))
        data_print(call->format, notes);
    else if (notes->items->len)
        print_markdown(notes->items);
    else if (options.tag)
        log_message(LEVEL_NOTICE, "no change is new in %s, release chores aside", options.tag);
    else
        log_message(LEVEL_NOTICE, "%s has gained nothing since %s", branch,
                    tag ? tag : "its last release");
    return true;
}

const Command COMMAND_NOTES = {
    .name = "notes",
    .arguments = "BRANCH",
    .summary = "Print the notes of a branch's next release, in Markdown",
    .description =
        "Each source of a backport comes once, and so do the branch's own changes. They\n"
        "are grouped by their labels, files and titles.",
    .min_arguments = 1,
    .max_arguments = 1,
    .needs = NEEDS_ONE_REPO,
    .takes_repo = true,
    .takes_format = true,
    .options =
        (const GOptionEntry[]){
            TEXT_OPTION("tag", &options.tag, "TAG", "Those of this release instead"),
            TEXT_OPTION("since", &options.since, "TAG", "Those of each later release too"),
            FLAG_OPTION("all", &options.all, "Also changes to tests and CI, and bots' chores"),
            {0},
        },
    .run = run_notes,
};
