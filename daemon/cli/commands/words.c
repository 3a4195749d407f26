#include "cli/commands/words.h"

#include "service/gate.h"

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

ChangeText words_change(const BackportRow *row)
{
    return change_key_format(row_change(row));
}

char *words_state(const BackportRow *row)
{
    return explain_state(row);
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
