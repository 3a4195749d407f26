#include "publish/phrases.h"

#include "base/array.h"

enum {
    LONGEST_NAME = 255 /* of a branch or a tag, on GitHub */
};

void phrase_add_branch(GString *out, const char *branch)
{
    markdown_add_code(out, branch, LONGEST_NAME);
}

void phrase_add_state(GString *out, const Explanation *explanation)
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

void phrase_add_summary(GString *out, const Explanation *explanation, References references)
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

void phrase_add_command(GString *out, const char *verb, const char *change, const char *branch,
                        const char *rest)
{
    g_autofree char *command =
        g_strconcat("/backportd ", verb, " ", change ? change : "", change ? " " : "", branch,
                    rest ? " " : NULL, rest, NULL);

    markdown_add_code(out, command, 2 * (size_t)LONGEST_NAME);
}

void phrase_add_remedy(GString *out, const Remedy *remedy, const char *change, const char *branch)
{
    g_string_append(out, "- ");
    phrase_add_command(out, remedy->verb, change, branch, remedy->argument.text);
    g_string_append_printf(out, " %s", remedy->condition);
}
