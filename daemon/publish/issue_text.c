#include "publish/issue_text.h"

#include <inttypes.h>

#include "base/array.h"
#include "base/text.h"
#include "publish/marker.h"
#include "publish/phrases.h"
#include "store/queries.h"

enum {
    LONGEST_ISSUE_TITLE = 250,
    LONGEST_TITLE = 80,
    MOST_BLOCKERS = 50,
    /* Their rows and picks end here, which leaves room for the rest in GitHub's 65,536. */
    BYTES_FOR_BLOCKERS = 30000,
    MOST_NAMES = 1000,
    MOST_UNSEEN = 20,
    MOST_UNFOLDED_PICKS = 8,
};

char *issue_text_title(const char *branch)
{
    g_autofree char *name = markdown_without_mentions(branch);
    g_autofree char *title = g_strconcat("Backports to ", name, NULL);

    return text_first_line(title, LONGEST_ISSUE_TITLE);
}

static ChangeText name_of(const BackportRow *row)
{
    return change_key_format(row_change(row));
}

static GString *start_body(const char *branch)
{
    g_autofree char *marker = marker_new(POST_ISSUE, branch);

    return g_string_append_c(g_string_new(marker), '\n');
}

static void add_verdict(GString *out, const BranchReport *report)
{
    const unsigned count = array_length(report->blockers);
    const bool is_in_doubt = unseen_find_awaited(report->unseen) != NULL;
    unsigned in_state[STATE_COUNT + 1] = {0};
    const char *joint = "";

    g_string_append(out, count ? "### ❌ " : is_in_doubt ? "### ⏳ " : "### ✅ ");
    phrase_add_branch(out, report->branch->branch);
    if (count)
        g_string_append_printf(out, " is not ready: %u %s it\n\n", count,
                               text_plural(count, "change blocks", "changes block"));
    else if (is_in_doubt)
        g_string_append(out, " cannot be judged yet: a patch is lacking\n\n");
    else
        g_string_append(out, " is ready: nothing blocks a release\n\n");

    FOR_EACH (const BackportRow, row, report->blockers)
        in_state[row->state]++;

    /* What is there blocks only as a part. */
    const int64_t whole = report->branch->in_state[STATE_DONE] - in_state[STATE_DONE];
    in_state[STATE_DONE] += in_state[STATE_INHERITED];
    in_state[STATE_INHERITED] = 0;
    for (State state = STATE_COUNT; state-- > 0;) {
        if (!in_state[state])
            continue;
        g_string_append_printf(out, "%s%u %s", joint, in_state[state],
                               state == STATE_DONE ? "partial" : STATE_NAMES[state]);
        joint = ", ";
    }
    g_string_append_printf(out, "%s%" PRId64 " done.\n", count ? "; " : "", whole);
}

static void add_blocker(GString *out, const BackportRow *row)
{
    g_autoptr(GString) change = g_string_new(NULL);
    g_autoptr(GString) title = g_string_new(NULL);
    g_autoptr(GString) state = g_string_new(NULL);
    g_autoptr(GString) details = g_string_new(NULL);
    g_autoptr(Explanation) explanation = explain_row(row, NULL);

    markdown_add_change(change, row_change(row), row->url);
    markdown_add_code(title, row->title, LONGEST_TITLE);
    phrase_add_state(state, explanation);
    phrase_add_summary(details, explanation, REFERENCES_QUIET);
    markdown_add_row(out, (GString *[]){change, title, state, details}, 4);
}

static void add_git_lines(GString *out, const GPtrArray *lines, const char *branch)
{
    const bool is_folded = lines->len > MOST_UNFOLDED_PICKS;

    if (!lines->len)
        return;
    g_string_append(out, is_folded ? "\n<details><summary>The git commands</summary>\n" : "");
    g_string_append(out, "\nTo bring what is absent, on a checkout of ");
    phrase_add_branch(out, branch);
    g_string_append(out, ":\n\n");
    markdown_add_commands(out, lines);
    g_string_append(out, is_folded ? "\n</details>\n" : "");
}

/* The first blocker that has such a remedy is the example. `more` ends its line. */
static void add_example(GString *out, const GPtrArray *blockers, RemedyKind kind, const char *more)
{
    FOR_EACH (const BackportRow, row, blockers) {
        g_autoptr(Explanation) explanation = explain_row(row, NULL);
        const Remedy *remedy = explanation_remedy(explanation, kind);

        if (!remedy)
            continue;
        phrase_add_remedy(out, remedy, name_of(row).text, row->branch);
        g_string_append_printf(out, "%s\n", more);
        return;
    }
}

static void add_decisions(GString *out, const GPtrArray *blockers)
{
    g_string_append(out, "\nAnyone with write access can settle one in a comment here:\n\n");
    add_example(out, blockers, REMEDY_WAIVE, ", or `defer` if it can wait a release");
    add_example(out, blockers, REMEDY_ACCEPT, "");
}

/* Only their names, the latest first: without a shell, this is the only list that people have. */
static void add_the_rest(GString *out, const GPtrArray *blockers, guint n_shown)
{
    const guint rest = blockers->len - n_shown;

    g_string_append_printf(out,
                           "\nThese are the first %u in merge order.\n\n"
                           "<details><summary>The other %u, the latest first</summary>\n\n",
                           n_shown, rest);
    for (guint i = 1; i <= MIN(rest, MOST_NAMES); i++)
        g_string_append_printf(out, "`%s` ", name_of(blockers->pdata[blockers->len - i]).text);
    g_string_append_printf(out, "%s\n\n</details>\n", rest > MOST_NAMES ? "…" : "");
}

static void add_blockers(GString *out, const BranchReport *report)
{
    const GPtrArray *blockers = report->blockers;
    g_autoptr(GPtrArray) lines = g_ptr_array_new();
    size_t line_bytes = 0;
    guint shown = 0;

    add_decisions(out, blockers);
    g_string_append(out, "\n| Change | Title | State | Details |\n|---|---|---|---|\n");
    while (shown < MIN(blockers->len, MOST_BLOCKERS) &&
           out->len + line_bytes < BYTES_FOR_BLOCKERS) {
        const BackportRow *row = blockers->pdata[shown++];

        add_blocker(out, row);
        /* One merge brings many changes. */
        if (row->git_line &&
            !g_ptr_array_find_with_equal_func(lines, row->git_line, g_str_equal, NULL)) {
            g_ptr_array_add(lines, (void *)row->git_line);
            line_bytes += strlen(row->git_line);
        }
    }
    if (shown < blockers->len)
        add_the_rest(out, blockers, shown);
    add_git_lines(out, lines, report->branch->branch);
}

static void add_unseen(GString *out, const char *branch, const GPtrArray *unseen)
{
    const UnseenRow *first = unseen->pdata[0];

    g_string_append(out, "\n### Not compared\n\nGitHub does not give the patch of ");
    for (guint i = 0; i < MIN(unseen->len, MOST_UNSEEN); i++) {
        const UnseenRow *row = unseen->pdata[i];

        g_string_append(out, i ? ", " : "");
        markdown_add_change(out, (ChangeKey){row->pr, row->sha}, row->url);
    }
    g_string_append(out, unseen->len > MOST_UNSEEN ? " and more. " : ". ");
    phrase_add_command(out, "waive", change_key_format((ChangeKey){first->pr, first->sha}).text,
                       branch, "REASON");
    g_string_append(out, " says that you have read one, and that it takes no fix out.\n");
}

static void add_suggestions(GString *out, const char *branch, const GPtrArray *suggestions)
{
    const SuggestionRow *best = suggestions->pdata[0];

    g_string_append(out, "\n### Worth a look\n\nNobody has asked for these, and they block "
                         "nothing. ");
    phrase_add_command(out, "want", change_key_format((ChangeKey){best->pr, best->sha}).text,
                       branch, NULL);
    g_string_append(out, " takes one.\n\n| Change | Title | Why |\n|---|---|---|\n");
    FOR_EACH (const SuggestionRow, row, suggestions) {
        g_autoptr(GString) change = g_string_new(NULL);
        g_autoptr(GString) title = g_string_new(NULL);
        g_autoptr(GString) reasons = g_string_new(NULL);

        markdown_add_change(change, (ChangeKey){row->pr, row->sha}, row->url);
        markdown_add_code(title, row->title, LONGEST_TITLE);
        markdown_add_words(reasons, row->reasons, REFERENCES_QUIET);
        markdown_add_row(out, (GString *[]){change, title, reasons}, 3);
    }
}

char *issue_text_for_branch(const BranchReport *report, const GPtrArray *suggestions)
{
    GString *out = start_body(report->branch->branch);

    add_verdict(out, report);
    if (array_length(report->blockers))
        add_blockers(out, report);
    if (array_length(report->unseen))
        add_unseen(out, report->branch->branch, report->unseen);
    if (array_length(suggestions))
        add_suggestions(out, report->branch->branch, suggestions);
    g_string_append(out, "\n<sub>backportd rewrites this description as things change. Close the "
                         "issue to stop that.</sub>");
    return g_string_free(out, FALSE);
}

char *issue_text_for_ended_branch(const char *branch)
{
    GString *out = start_body(branch);

    phrase_add_branch(out, branch);
    g_string_append(out, " is no longer an active branch, so this issue can be closed.");
    return g_string_free(out, FALSE);
}
