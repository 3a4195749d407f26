#include "publish/phrases.h"

#include <jansson.h>

enum {
    LONGEST_NAME = 255 /* of a branch or a tag, on GitHub */
};

void phrase_add_branch(GString *out, const char *branch)
{
    markdown_add_code(out, branch, LONGEST_NAME);
}

static const char *sign_of(const BackportRow *row)
{
    if (row->state == STATE_PENDING)
        return "⏳";
    if (row->blocking)
        return row->state == STATE_LIKELY || row->state <= STATE_INHERITED ? "⚠️" : "❌";
    return row->state == STATE_DONE || row->state == STATE_INHERITED ? "✅" : "➖";
}

void phrase_add_state(GString *out, const BackportRow *row)
{
    g_string_append_printf(out, "%s&nbsp;%s%s", sign_of(row),
                           row->state == STATE_COUNT ? "absent" : STATE_NAMES[row->state],
                           backport_row_is_partial(row) ? ", partial" : "");
}

static void separate(GString *out, size_t start)
{
    if (out->len > start)
        g_string_append(out, "; ");
}

static ChangeText backport_of(const BackportRow *row)
{
    return change_key_format((ChangeKey){row->backport_pr, row->backport_sha});
}

static void add_backport(GString *out, const BackportRow *row, References references)
{
    const char *own_page = row->url ? g_strrstr(row->url, row->pr ? "/pull/" : "/commit/") : NULL;

    if (references == REFERENCES_LINK || !row->backport_pr || !own_page) {
        markdown_add_words(out, backport_of(row).text, references);
        return;
    }

    g_autofree char *url =
        g_strdup_printf("%.*s/pull/%d", (int)(own_page - row->url), row->url, row->backport_pr);
    markdown_add_change(out, (ChangeKey){.pr = row->backport_pr}, url);
}

static void add_conflict(GString *out, const BackportRow *row, References references)
{
    json_auto_t *needs = row->prerequisites ? json_loads(row->prerequisites, 0, NULL) : NULL;

    g_string_append(out, "the pick conflicts");
    for (size_t i = 0; i < json_array_size(needs); i++) {
        g_string_append(out, i ? ", " : ", but applies after ");
        markdown_add_words(out, json_string_value(json_array_get(needs, i)), references);
    }
}

void phrase_add_details(GString *out, const BackportRow *row, References references)
{
    const size_t start = out->len;
    const ChangeText backport = backport_of(row);
    const bool is_absent = row->state == STATE_MISSING || row->state == STATE_REVERTED;

    if (*backport.text && !is_absent) {
        g_string_append(out, row->state == STATE_LIKELY ? "perhaps in " : "in ");
        add_backport(out, row, references);
    } else if (row->blocking && row->wanted_because) {
        g_string_append(out, "wanted: ");
        markdown_add_words(out, row->wanted_because, references);
    }
    if (row->state == STATE_DONE && row->released_in) {
        separate(out, start);
        g_string_append(out, "released in ");
        markdown_add_code(out, row->released_in, LONGEST_NAME);
    }
    if (backport_row_difference(row)) {
        separate(out, start);
        markdown_add_words(out, row->difference, references);
    }
    if (row->note) {
        separate(out, start);
        markdown_add_words(out, row->note, references);
    }
    if (row->applies == APPLIES_CONFLICT) {
        separate(out, start);
        add_conflict(out, row, references);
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

ChangeText phrase_backport_to_accept(const BackportRow *row)
{
    return row->state == STATE_LIKELY || row->state == STATE_DONE ? backport_of(row)
                                                                  : (ChangeText){""};
}
