#include "cli/commands/words.h"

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
