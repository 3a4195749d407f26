#include "cli/commands/notes_output.h"

#include <jansson.h>
#include <stdio.h>

#include "base/array.h"
#include "base/escape.h"
#include "patch/paths.h"
#include "text/advisories.h"
#include "text/change_kind.h"
#include "text/pattern.h"
#include "text/subject.h"

typedef struct {
    bool has_code, has_pins, has_docs;
} Reach;

/* A news fragment such as 123.bugfix.rst says as much as a label, and is added to `labels`. */
static Reach read_paths(const char *text, GString *labels)
{
    static FixedPattern fragment = {.source =
                                        "/[^/.]+\\.([a-z]+)(?:\\.\\d+)?(?:\\.(?:rst|md|txt))?$"};
    static FixedPattern tooling = {.source = "(?:^|/)(?:\\.[^/]+|tox\\.ini|noxfile\\.py)$"};
    /* numpy/testing/utils.py is a library for its users' tests. */
    static FixedPattern shipped = {
        .source = "^(?!tests?/|testing/).+/(?:testing|test|spec)/(?!.*(?:[Tt]est[s_.]|spec\\.))"};
    g_auto(GStrv) paths = g_strsplit(text, "\n", -1);
    Reach reach = {0};
    PatternMatch match;

    for (char **path = paths; *path; path++) {
        const PathKind kind = path_kind(*path);

        reach.has_code |= kind == PATH_TEST ? pattern_in(&shipped, span_of(*path), NULL)
                                            : (kind == PATH_CODE || kind == PATH_VERSION) &&
                                                  !pattern_in(&tooling, span_of(*path), NULL);
        reach.has_pins |= kind == PATH_MANIFEST;
        reach.has_docs |= kind == PATH_DOC;
        if (kind == PATH_NOTES && pattern_in(&fragment, span_of(*path), &match))
            g_string_append_printf(labels, "%.*s\n", (int)match.groups[1].length,
                                   match.groups[1].start);
    }
    return reach;
}

static bool is_by_a_bot(const NoteRow *row)
{
    return row->author && g_str_has_suffix(row->author, "[bot]");
}

/* "Fix a flaky test" and "Fix the example" are no fixes, which only their files show. */
static void sort_out(NoteRow *row)
{
    /* "build: require Python 3.10" */
    static FixedPattern support = {.source = "\\b(?:requir|drop|support)"};
    json_auto_t *list = row->labels ? json_loads(row->labels, 0, NULL) : NULL;
    g_autoptr(GString) labels = g_string_new(NULL);
    const Reach reach = row->paths ? read_paths(row->paths, labels) : (Reach){.has_code = true};

    for (size_t i = 0; i < json_array_size(list); i++)
        g_string_append_printf(labels, "%s\n", json_string_value(json_array_get(list, i)));

    /* A release's chore deletes the fragments of all that it releases. */
    g_autofree char *key = subject_key(row->title ? row->title : "");
    row->kind = row->advisories
                    ? KIND_SECURITY
                    : change_kind_read(row->title ? row->title : "",
                                       subject_is_release_chore(key) ? "" : labels->str);
    if (row->kind < KIND_FIX)
        return;
    if (!reach.has_code && !reach.has_pins && row->kind != KIND_MAINTENANCE)
        row->kind = reach.has_docs ? KIND_DOCS : KIND_MAINTENANCE;
    row->is_unseen = is_by_a_bot(row)
                         ? row->kind >= KIND_DOCS
                         : row->kind == KIND_MAINTENANCE && !reach.has_code &&
                               !(reach.has_pins && pattern_in(&support, span_of(key), NULL));
}

void notes_sort_out(const GPtrArray *notes)
{
    FOR_EACH (NoteRow, row, notes)
        sort_out(row);
}

/* GitHub makes links of the number, the hash and the login. A commit's author may be only a name.
 */
static void print_entry(const NoteRow *row)
{
    g_autofree char *words = title_with_advisories(
        change_title_past_branch(row->title ? row->title : ""), row->advisories_in_words);
    g_autofree char *title = escape_markdown(words);
    g_autofree char *author = escape_markdown(is_by_a_bot(row) ? NULL : row->author);
    const char *by = row->pr ? ", by @" : ", by ";

    printf("- %s (%s%s%s)\n", title, change_key_format((ChangeKey){row->pr, row->sha}).text,
           *author ? by : "", author);
}

/* "Reland X" and "Redo of #12" say all that the first try did. Of NoteRow; the caller owns it. */
static GPtrArray *drop_redone(const GPtrArray *notes)
{
    static FixedPattern redo = {.source = "(?i)^\\W*re-?(?:do|land|apply)\\b.*?(#\\d+)"};
    g_autoptr(GHashTable) redone = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GPtrArray *kept = g_ptr_array_new();

    for (guint i = notes->len; i > 0; i--) {
        NoteRow *row = array_at(notes, i - 1);
        g_autofree char *key = subject_key(row->title ? row->title : "");
        char *original = subject_relanded_key(key);
        g_autofree char *number = g_strdup_printf("#%d", row->pr);
        PatternMatch match;

        if (!(g_hash_table_contains(redone, key) || g_hash_table_contains(redone, number)) ||
            row->kind == KIND_SECURITY)
            g_ptr_array_insert(kept, 0, row);
        if (original)
            g_hash_table_add(redone, original);
        if (row->title && pattern_in(&redo, span_of(row->title), &match))
            g_hash_table_add(redone, span_dup(match.groups[1]));
    }
    return kept;
}

unsigned notes_print(const GPtrArray *notes, bool with_unseen)
{
    static const char *const HEADINGS[CHANGE_KIND_COUNT] = {
        [KIND_SECURITY] = "Security",        [KIND_BREAKING] = "Breaking changes",
        [KIND_DEPRECATION] = "Deprecations", [KIND_FIX] = "Fixes",
        [KIND_FEATURE] = "Features",         [KIND_PERFORMANCE] = "Performance",
        [KIND_REVERT] = "Reverts",           [KIND_OTHER] = "Other changes",
        [KIND_DOCS] = "Documentation",       [KIND_DEPENDENCIES] = "Dependencies",
        [KIND_MAINTENANCE] = "Maintenance",
    };
    g_autoptr(GPtrArray) rows = drop_redone(notes);
    const char *gap = "";
    unsigned left_out = 0;

    for (ChangeKind kind = 0; kind < CHANGE_KIND_COUNT; kind++) {
        bool has_heading = false;

        FOR_EACH (const NoteRow, row, rows) {
            left_out += row->kind == kind && row->is_unseen && !with_unseen;
            if (row->kind != kind || (row->is_unseen && !with_unseen))
                continue;
            if (!has_heading)
                printf("%s### %s\n\n", gap, HEADINGS[kind]);
            has_heading = true;
            gap = "\n";
            print_entry(row);
        }
    }
    return left_out;
}
