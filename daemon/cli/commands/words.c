#include "cli/commands/words.h"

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

ChangeText words_change(const BackportRow *row)
{
    return change_key_format((ChangeKey){row->pr, row->sha});
}

ChangeText words_backport(const BackportRow *row)
{
    return change_key_format((ChangeKey){row->backport_pr, row->backport_sha});
}

char *words_state(const BackportRow *row)
{
    if (row->state == STATE_COUNT)
        return g_strdup(row->compared ? "absent and not wanted" : "not compared and not wanted");
    return g_strconcat(STATE_NAMES[row->state], backport_row_is_partial(row) ? ", partial" : "",
                       NULL);
}

Tone words_tone(const BackportRow *row)
{
    const bool is_absent = row->state == STATE_MISSING || row->state == STATE_REVERTED;

    if (row->blocking)
        return is_absent ? TONE_BAD : TONE_DOUBTFUL;
    return row->state == STATE_DONE || row->state == STATE_INHERITED ? TONE_GOOD : TONE_FAINT;
}
