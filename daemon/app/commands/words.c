#include "app/commands/words.h"

#include "app/output/table.h"
#include "base/array.h"
#include "base/nearest.h"

char *words_hint(const char *typed, const GPtrArray *names)
{
    const char *nearest = nearest_name(typed, (const char *const *)names->pdata, names->len);

    return nearest ? g_strdup_printf("; did you mean '%s'?", nearest) : g_strdup("");
}

char *words_freshness(const RepoRow *repo)
{
    const Duration age = timestamp_now() - repo->last_success_at;
    const char *remark = repo->complete ? "" : ", and a later poll is incomplete";

    if (!repo->last_success_at)
        return g_strdup("never synced: the first sync is incomplete");
    if (age < 0)
        return g_strdup_printf("synced at %s, which is in the future%s",
                               timestamp_format(repo->last_success_at).text, remark);
    return g_strdup_printf("synced %s ago%s", duration_format(age).text, remark);
}

char *words_carrier(int pr, const char *sha)
{
    return pr ? g_strdup_printf("#%d", pr) : g_strndup(sha, SHORT_SHA_LENGTH);
}

char *words_state(const BackportRow *row)
{
    const bool is_partial =
        row->partial && (row->state == STATE_DONE || row->state == STATE_PENDING);

    if (row->state == STATE_COUNT)
        return g_strdup("absent and not wanted");
    return g_strconcat(STATE_NAMES[row->state], is_partial ? ", partial" : "", NULL);
}

Tone words_tone(const BackportRow *row)
{
    const bool is_absent = row->state == STATE_MISSING || row->state == STATE_REVERTED;

    if (row->blocking)
        return is_absent ? TONE_BAD : TONE_DOUBTFUL;
    return row->state == STATE_DONE || row->state == STATE_INHERITED ? TONE_GOOD : TONE_FAINT;
}

const char *words_plural(size_t count, const char *one, const char *many)
{
    return count == 1 ? one : many;
}

void print_backports(Page *page, const GPtrArray *rows, bool with_repo, bool with_branch)
{
    static const Column COLUMNS[] = {
        {"Repository", FIT_KEEP, 0}, {"Branch", FIT_KEEP, 0},    {"PR", FIT_NUMBER, 0},
        {"State", FIT_KEEP, 0},      {"Wanted by", FIT_KEEP, 3}, {"Backport", FIT_KEEP, 1},
        {"Evidence", FIT_KEEP, 5},   {"Released", FIT_KEEP, 2},  {"Merged", FIT_KEEP, 4},
        {"Author", FIT_KEEP, 6},     {"Title", FIT_CUT, 0},
    };
    g_autoptr(Table) table = table_new(COLUMNS, G_N_ELEMENTS(COLUMNS));

    FOR_EACH (const BackportRow, row, rows) {
        g_autofree char *state = words_state(row);
        g_autofree char *carrier = words_carrier(row->backport_pr, row->backport_sha);
        const TimeText merged = timestamp_format_date(row->merged_at);

        table_add(table, TONE_PLAIN, with_repo ? row->repo : NULL);
        table_add(table, TONE_PLAIN, with_branch ? row->branch : NULL);
        table_add_pull(table, row->pr, row->url);
        table_add(table, words_tone(row), state);
        table_add(table, TONE_PLAIN,
                  row->wanted_by < WANTED_BY_COUNT ? WANTED_BY_NAMES[row->wanted_by] : NULL);
        table_add(table, TONE_PLAIN, carrier);
        table_add(table, TONE_PLAIN,
                  row->evidence < EVIDENCE_COUNT ? EVIDENCE_NAMES[row->evidence] : NULL);
        table_add(table, TONE_PLAIN, row->released_in);
        table_add(table, TONE_PLAIN, row->merged_at ? merged.text : NULL);
        table_add(table, TONE_PLAIN, row->author);
        table_add(table, TONE_PLAIN, row->title);
    }
    table_print(table, page);
}
