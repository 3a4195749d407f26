#include "cli/commands/words.h"

#include "base/array.h"
#include "base/text.h"
#include "cli/output/table.h"
#include "service/gate.h"

enum {
    CHANGES_NAMED = 5 /* in each sentence; JSON has them all */
};

char *words_freshness(const RepoRow *repo)
{
    const char *remark = repo->complete ? "" : ", and a later poll is incomplete";

    if (!repo->last_success_at)
        return g_strdup("never synced: the first sync is incomplete");
    if (gate_judge_age(repo, DEFAULT_MAX_AGE) == AGE_FUTURE)
        return g_strdup_printf("synced at %s, which is in the future%s",
                               timestamp_format(repo->last_success_at).text, remark);
    return g_strdup_printf("synced %s ago%s", duration_format(gate_data_age(repo)).text, remark);
}

Tone words_tone(const BackportRow *row)
{
    static const Tone TONES[] = {[STANDING_THERE] = TONE_GOOD,
                                 [STANDING_IDLE] = TONE_FAINT,
                                 [STANDING_ON_ITS_WAY] = TONE_DOUBTFUL,
                                 [STANDING_IN_DOUBT] = TONE_DOUBTFUL,
                                 [STANDING_ABSENT] = TONE_BAD};

    return TONES[row_standing(row)];
}

/* ---- Requests that ask for nothing ---- */

static bool belong_together(const RequestRow *one, const RequestRow *other)
{
    return one->kind == other->kind && g_strcmp0(one->branch, other->branch) == 0 &&
           (one->kind != LOOSE_UNCLEAR || g_str_equal(one->because, other->because));
}

static char *describe_requests(const RequestRow *request, const char *changes, unsigned count)
{
    const char *ask = text_plural(count, "asks", "ask");

    switch (request->kind) {
    case LOOSE_STRAY:
        return g_strdup_printf("%s %s for %s, which is not a tracked branch (%s)", changes, ask,
                               request->branch, request->because);
    case LOOSE_IGNORED:
        return g_strdup_printf("%s %s for %s by a label that does not count, since the config's "
                               "`labels` leave it out (%s)",
                               changes, ask, request->branch, request->because);
    case LOOSE_UNCLEAR:
        return g_strdup_printf("%s may ask for a backport, in a way that is not understood (%s)",
                               changes, request->because);
    default:
        return g_strdup_printf("%s %s for %s, once it merges (%s)", changes, ask, request->branch,
                               request->because);
    }
}

GPtrArray *loose_requests_describe(const Records *requests)
{
    GPtrArray *sentences = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) changes = g_string_new(NULL);
    unsigned count = 0;

    for (guint i = 0; i < requests->items->len; i++) {
        const RequestRow *request = array_at(requests->items, i);
        const RequestRow *next = array_at(requests->items, i + 1);

        if (count++ < CHANGES_NAMED)
            g_string_append_printf(changes, "%s%s", changes->len ? ", " : "",
                                   change_key_format((ChangeKey){request->pr, request->sha}).text);
        if (next && belong_together(request, next))
            continue;
        if (count > CHANGES_NAMED)
            g_string_append_printf(changes, " and %u more", count - CHANGES_NAMED);
        g_ptr_array_add(sentences, describe_requests(request, changes->str, count));
        g_string_truncate(changes, 0);
        count = 0;
    }
    return sentences;
}

/* ---- Tables ---- */

static void add_state(Table *table, const void *row)
{
    g_autofree char *state = explain_state(row);

    table_add(table, words_tone(row), state);
}

void backport_table_print(Page *page, const GPtrArray *rows, bool with_repo, bool with_branch)
{
    const Column columns[] = {
        {"Repository", FIT_KEEP, .field = with_repo ? "repo" : NULL},
        {"Branch", FIT_KEEP, .field = with_branch ? "branch" : NULL},
        {"PR", FIT_NUMBER, .field = "pr", .sha = "sha", .url = "url"},
        {"State", FIT_KEEP, .add = add_state},
        {"Security", FIT_WRAP, .field = "security"},
        {"Wanted by", FIT_KEEP, .expendable = 3, .field = "wanted_by"},
        {"Backport", FIT_KEEP, .expendable = 1, .field = "backport_pr", .sha = "backport_sha"},
        {"Applies", FIT_KEEP, .expendable = 1, .field = "applies"},
        {"Evidence", FIT_KEEP, .expendable = 5, .field = "evidence"},
        {"Released", FIT_KEEP, .expendable = 2, .field = "released_in"},
        {"Merged", FIT_KEEP, .expendable = 4, .field = "merged_at"},
        {"Author", FIT_KEEP, .expendable = 6, .field = "author"},
        {"Title", FIT_CUT, .field = "title"},
    };

    table_print_rows(page, columns, G_N_ELEMENTS(columns), &BACKPORT_ROW, rows);
}

char *words_for_repos(const PollSettings *settings)
{
    GString *words = g_string_new(NULL);
    guint count = 0;

    FOR_EACH (const RepoSettings, entry, settings->repos)
        if (repo_name_is_pattern(entry->name))
            g_string_append_printf(words, "%s%s", words->len ? ", " : "", entry->name);
        else
            count++;
    if (count)
        g_string_append_printf(words, "%s%u %s", words->len ? " and " : "", count,
                               text_plural(count, "repository", "repositories"));
    return g_string_free(words, FALSE);
}
