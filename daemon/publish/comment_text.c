#include "publish/comment_text.h"

#include "base/array.h"
#include "publish/marker.h"
#include "publish/phrases.h"
#include "text/pattern.h"

/* With these, a comment stays far below GitHub's 65,536 characters. */
enum {
    MOST_BRANCHES = 16,
    MOST_REFUSALS = 10,
    LONGEST_COMMAND = 100,
};

static bool is_worth_a_line(const Explanation *explanation)
{
    const BackportRow *row = explanation->row;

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
        phrase_add_branch(out, row->branch);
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

        phrase_add_branch(branch, explanation->row->branch);
        phrase_add_state(state, explanation);
        phrase_add_summary(details, explanation, REFERENCES_LINK);
        markdown_add_row(out, (GString *[]){branch, state, details}, 3);
    }
}

/* One block for each git command, with the branches that it serves. */
static void add_git_lines(GString *out, const GPtrArray *blockers)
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
            phrase_add_remedy(list, remedy, NULL, explanation->row->branch);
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
    add_git_lines(out, blockers);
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
