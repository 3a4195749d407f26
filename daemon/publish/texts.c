#include "publish/texts.h"

#include <inttypes.h>

#include "base/array.h"
#include "base/text.h"
#include "publish/markdown.h"
#include "publish/marker.h"
#include "store/explanation.h"
#include "text/pattern.h"

/* ---- What comments and issues share ---- */

enum {
    LONGEST_NAME = 255 /* of a branch or a tag, on GitHub */
};

static void add_branch(GString *out, const char *branch)
{
    markdown_add_code(out, branch, LONGEST_NAME);
}

static void add_state(GString *out, const Explanation *explanation)
{
    static const char *const SIGNS[] = {[STANDING_THERE] = "✅",
                                        [STANDING_IDLE] = "➖",
                                        [STANDING_ON_ITS_WAY] = "⏳",
                                        [STANDING_IN_DOUBT] = "⚠️",
                                        [STANDING_ABSENT] = "❌"};

    g_string_append_printf(out, "%s&nbsp;%s", SIGNS[row_standing(explanation->row)],
                           explanation->state);
}

/* Another change of the row's repository. */
static void add_change(GString *out, ChangeKey change, const BackportRow *row,
                       References references)
{
    const char *own_page = row->url ? g_strrstr(row->url, row->pr ? "/pull/" : "/commit/") : NULL;

    if (references == REFERENCES_LINK || !change.pr || !own_page) {
        markdown_add_words(out, change_key_format(change).text, references);
        return;
    }

    g_autofree char *url =
        g_strdup_printf("%.*s/pull/%d", (int)(own_page - row->url), row->url, change.pr);
    markdown_add_change(out, change, url);
}

static void add_summary(GString *out, const Explanation *explanation, References references)
{
    const char *joint = "";

    FOR_EACH (const Detail, detail, explanation->details) {
        if (!detail->lead)
            continue;
        g_string_append_printf(out, "%s%s", joint, detail->lead);
        add_change(out, detail->change, explanation->row, references);
        if (detail->kind == DETAIL_RELEASE)
            markdown_add_code(out, detail->text, LONGEST_NAME);
        else
            markdown_add_words(out, detail->text, references);
        joint = "; ";
    }
}

/* "`/backportd VERB CHANGE BRANCH REST`". `change` and `rest` may be NULL. */
static void add_command(GString *out, const char *verb, const char *change, const char *branch,
                        const char *rest)
{
    g_autofree char *command =
        g_strconcat("/backportd ", verb, " ", change ? change : "", change ? " " : "", branch,
                    rest ? " " : NULL, rest, NULL);

    markdown_add_code(out, command, 2 * (size_t)LONGEST_NAME);
}

/* An item of a list, with no line break: a decision's command, and when to give it. */
static void add_remedy(GString *out, const Remedy *remedy, const char *change, const char *branch)
{
    g_string_append(out, "- ");
    add_command(out, remedy->verb, change, branch, remedy->argument.text);
    g_string_append_printf(out, " %s", remedy->condition);
}

/* ---- Comments ---- */

/* With these, a comment stays far below GitHub's 65,536 characters. */
enum {
    MOST_BRANCHES = 16,
    MOST_REFUSALS = 10,
    LONGEST_COMMAND = 100,
};

static bool is_worth_a_line(const Explanation *explanation)
{
    const BackportRow *row = explanation->row;

    if (row->is_quiet)
        return false;
    if (row->state == STATE_DONE || explanation->is_questioned)
        return true;
    if (row->branch_status != BRANCH_ACTIVE || row->state == STATE_CANDIDATE)
        return false;
    return row->state == STATE_INHERITED ? row->wanted_by != WANTED_BY_COUNT
                                         : row->state != STATE_COUNT;
}

/* "`a`, `b` and `c`" */
static void add_branches(GString *out, const GPtrArray *rows, const char *last_joint)
{
    for (guint i = 0; i < rows->len; i++) {
        const BackportRow *row = rows->pdata[i];

        if (i)
            g_string_append(out, i + 1 == rows->len ? last_joint : ", ");
        add_branch(out, row->branch);
    }
}

/* The mention stays when all is settled, as putting it back later might notify a second time. */
static void add_headline(GString *out, const char *author, const GPtrArray *blockers,
                         bool is_questioned)
{
    static FixedPattern person = {.source = "^[\\w-]++\\z"}; /* an App's login ends in [bot] */

    if (author && pattern_in(&person, span_of(author), NULL))
        g_string_append_printf(out, "@%s ", author);
    if (blockers->len) {
        g_string_append(out, "**This pull request blocks the next release of ");
        add_branches(out, blockers, " and ");
        g_string_append(out, ".**");
    } else {
        g_string_append(out, is_questioned ? "**A backport of this pull request needs a look.**"
                                           : "**Nothing is left to backport.**");
    }
    g_string_append(out, "\n\n");
}

static void add_table(GString *out, const GPtrArray *explanations)
{
    if (explanations->len)
        g_string_append(out, "| Branch | State | Details |\n|---|---|---|\n");
    FOR_EACH (const Explanation, explanation, explanations) {
        g_autoptr(GString) branch = g_string_new(NULL);
        g_autoptr(GString) state = g_string_new(NULL);
        g_autoptr(GString) details = g_string_new(NULL);

        add_branch(branch, explanation->row->branch);
        add_state(state, explanation);
        add_summary(details, explanation, REFERENCES_LINK);
        markdown_add_row(out, (GString *[]){branch, state, details}, 3);
    }
}

/* One block for each git command, with the branches that it serves. */
static void add_git_blocks(GString *out, const GPtrArray *blockers)
{
    g_autoptr(GHashTable) shown = g_hash_table_new(g_str_hash, g_str_equal);

    FOR_EACH (const BackportRow, row, blockers) {
        g_autoptr(GPtrArray) served = g_ptr_array_new();
        g_autoptr(GPtrArray) lines = NULL;

        if (!row->git_line || !g_hash_table_add(shown, (void *)row->git_line))
            continue;
        FOR_EACH (BackportRow, other, blockers)
            if (g_strcmp0(other->git_line, row->git_line) == 0)
                g_ptr_array_add(served, other);
        g_string_append(out, "\nTo bring it, on a checkout of ");
        add_branches(out, served, " or ");
        g_string_append(out, ":\n\n");
        array_add(&lines, row->git_line);
        markdown_add_commands(out, lines);
    }
}

static void add_decisions(GString *out, const GPtrArray *explanations)
{
    g_autoptr(GString) list = g_string_new(NULL);

    FOR_EACH (const Explanation, explanation, explanations) {
        if (!explanation->row->blocking && !explanation->is_questioned)
            continue;
        FOR_EACH (const Remedy, remedy, explanation->remedies) {
            if (!remedy->verb)
                continue;
            add_remedy(list, remedy, NULL, explanation->row->branch);
            g_string_append_c(list, '\n');
        }
    }
    if (list->len)
        g_string_append_printf(out, "\nAnyone with write access can settle it in a comment:\n\n%s",
                               list->str);
}

char *comment_text_for_pull(const GPtrArray *rows, const GPtrArray *alerts)
{
    g_autofree char *marker = marker_new(POST_COMMENT, NULL);
    g_autoptr(GPtrArray) shown = g_ptr_array_new_with_free_func((GDestroyNotify)explanation_free);
    g_autoptr(GPtrArray) blockers = g_ptr_array_new();
    GString *out = g_string_new(marker);
    bool is_questioned = false;
    unsigned left_out = 0;

    /* What blocks comes first, so that it is the last to be left out. */
    for (int blocking = 1; blocking >= 0; blocking--) {
        FOR_EACH (BackportRow, row, rows) {
            g_autoptr(Explanation) explanation = explain_row(row, &(Background){.alerts = alerts});

            if (row->blocking != blocking || !is_worth_a_line(explanation))
                continue;
            if (shown->len == MOST_BRANCHES) {
                left_out++;
                continue;
            }
            if (blocking)
                g_ptr_array_add(blockers, row);
            is_questioned |= explanation->is_questioned;
            g_ptr_array_add(shown, g_steal_pointer(&explanation));
        }
    }
    g_string_append_c(out, '\n');
    add_headline(out, ((const BackportRow *)rows->pdata[0])->author, blockers, is_questioned);
    add_table(out, shown);
    if (left_out)
        g_string_append_printf(out, "\n…and %u more.\n", left_out);
    add_git_blocks(out, blockers);
    add_decisions(out, shown);
    g_string_append(out, "\n<sub>backportd keeps this comment up to date. It also takes "
                         "`defer BRANCH REASON`, `link BRANCH #N`, `unlink BRANCH`, `want BRANCH` "
                         "and `forget BRANCH`.</sub>");
    return g_string_free(out, FALSE);
}

char *comment_text_for_reply(const char *subject, const GArray *refused, unsigned n_commands)
{
    g_autofree char *marker = marker_new(POST_REPLY, subject);
    GString *out = g_string_new(marker);

    if (!refused->len)
        return g_string_free(g_string_append(out,
                                             "\nThe comment has been edited, and nothing in it "
                                             "is refused now."),
                             FALSE);
    g_string_append(out, "\n**Not recorded:**\n\n");
    for (guint i = 0; i < MIN(refused->len, MOST_REFUSALS); i++) {
        const RefusedCommand *command = &g_array_index(refused, RefusedCommand, i);

        g_string_append(out, "- ");
        markdown_add_code(out, command->line, LONGEST_COMMAND);
        g_string_append(out, ": ");
        markdown_add_words(out, command->fault, REFERENCES_QUIET);
        g_string_append_c(out, '\n');
    }
    if (refused->len > MOST_REFUSALS)
        g_string_append_printf(out, "- …and %u more\n", refused->len - MOST_REFUSALS);
    if (refused->len < n_commands)
        g_string_append(out, "\nThe rest of the comment was recorded.\n");
    return g_string_free(g_string_truncate(out, out->len - 1), FALSE);
}

/* ---- A branch's issue ---- */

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
    const unsigned count = report_count_blockers(report);
    const bool is_in_doubt = report->lacks_issues || unseen_find_awaited(report->unseen);
    unsigned in_state[STATE_COUNT + 1] = {0};
    const char *joint = "";

    g_string_append(out, count ? "### ❌ " : is_in_doubt ? "### ⏳ " : "### ✅ ");
    add_branch(out, report->branch->branch);
    if (count)
        g_string_append_printf(out, " is not ready: %u %s it\n\n", count,
                               text_plural(count, "change blocks", "changes block"));
    else if (is_in_doubt)
        g_string_append_printf(out, " cannot be judged yet: %s\n\n",
                               report->lacks_issues ? "GitHub refuses the issues"
                                                    : "a patch is lacking");
    else if (basis_is_thin(report->branch))
        g_string_append(out, " has no blocker, which shows little\n\n");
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
    if (report->n_unnamed)
        g_string_append_printf(out, "%s%u that `backportd check` lists", joint, report->n_unnamed);
    g_string_append_printf(out, "%s%" PRId64 " done.\n", count ? "; " : "", whole);

    g_autofree char *basis = explain_basis(report->branch);
    if (basis)
        g_string_append_printf(out, "\nBasis: %s.\n", basis);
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
    add_state(state, explanation);
    add_summary(details, explanation, REFERENCES_QUIET);
    markdown_add_row(out, (GString *[]){change, title, state, details}, 4);
}

static void add_git_lines(GString *out, const GPtrArray *lines, const char *branch)
{
    const bool is_folded = lines->len > MOST_UNFOLDED_PICKS;

    if (!lines->len)
        return;
    g_string_append(out, is_folded ? "\n<details><summary>The git commands</summary>\n" : "");
    g_string_append(out, "\nTo bring what is absent, on a checkout of ");
    add_branch(out, branch);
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
        add_remedy(out, remedy, name_of(row).text, row->branch);
        g_string_append_printf(out, "%s\n", more);
        return;
    }
}

static void add_examples(GString *out, const GPtrArray *blockers)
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

static void add_blockers(GString *out, const char *branch, const GPtrArray *blockers)
{
    g_autoptr(GPtrArray) lines = g_ptr_array_new();
    size_t line_bytes = 0;
    guint shown = 0;

    add_examples(out, blockers);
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
    add_git_lines(out, lines, branch);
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
    add_command(out, "waive", change_key_format((ChangeKey){first->pr, first->sha}).text, branch,
                "REASON");
    g_string_append(out, " says that you have read one, and that it takes no fix out.\n");
}

static void add_suggestions(GString *out, const char *branch, const GPtrArray *suggestions)
{
    const SuggestionRow *best = suggestions->pdata[0];

    g_string_append(out, "\n### Worth a look\n\nNobody has asked for these, and they block "
                         "nothing. ");
    add_command(out, "want", change_key_format((ChangeKey){best->pr, best->sha}).text, branch,
                NULL);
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
        add_blockers(out, report->branch->branch, report->blockers);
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

    add_branch(out, branch);
    g_string_append(out, " is no longer an active branch, so this issue can be closed.");
    return g_string_free(out, FALSE);
}
