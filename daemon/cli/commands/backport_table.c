#include "cli/commands/backport_table.h"

#include "base/array.h"
#include "cli/commands/words.h"
#include "cli/output/table.h"

void backport_table_print(Page *page, const GPtrArray *rows, bool with_repo, bool with_branch)
{
    static const Column COLUMNS[] = {
        {"Repository", FIT_KEEP, 0}, {"Branch", FIT_KEEP, 0},    {"PR", FIT_NUMBER, 0},
        {"State", FIT_KEEP, 0},      {"Wanted by", FIT_KEEP, 3}, {"Backport", FIT_KEEP, 1},
        {"Applies", FIT_KEEP, 1},    {"Evidence", FIT_KEEP, 5},  {"Released", FIT_KEEP, 2},
        {"Merged", FIT_KEEP, 4},     {"Author", FIT_KEEP, 6},    {"Title", FIT_CUT, 0},
    };
    g_autoptr(Table) table = table_new(COLUMNS, G_N_ELEMENTS(COLUMNS));

    FOR_EACH (const BackportRow, row, rows) {
        g_autofree char *state = words_state(row);
        const TimeText merged = timestamp_format_date(row->merged_at);

        table_add(table, TONE_PLAIN, with_repo ? row->repo : NULL);
        table_add(table, TONE_PLAIN, with_branch ? row->branch : NULL);
        table_add_change(table, (ChangeKey){row->pr, row->sha}, row->url);
        table_add(table, words_tone(row), state);
        table_add(table, TONE_PLAIN,
                  row->wanted_by < WANTED_BY_COUNT ? WANTED_BY_NAMES[row->wanted_by] : NULL);
        table_add(table, TONE_PLAIN, change_key_format(row_backport(row)).text);
        table_add(table, TONE_PLAIN,
                  row->applies < APPLIES_COUNT ? APPLIES_NAMES[row->applies] : NULL);
        table_add(table, TONE_PLAIN,
                  row->evidence < EVIDENCE_COUNT ? EVIDENCE_NAMES[row->evidence] : NULL);
        table_add(table, TONE_PLAIN, row->released_in);
        table_add(table, TONE_PLAIN, row->merged_at ? merged.text : NULL);
        table_add(table, TONE_PLAIN, row->author);
        table_add(table, TONE_PLAIN, row->title);
    }
    table_print(table, page);
}
