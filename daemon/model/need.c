#include "model/need.h"

const char *const NEED_KIND_NAMES[] = {
    "pull",         "pull-files", "pull-commits", "merge-event",  "commit-files",
    "commit-pulls", "history",    "merge-base",   "label-events", "trial-pick"};
const char *const TRIAL_ANSWER_NAMES[] = {"clean", "conflict", "present", "empty"};

void need_free(Need *need)
{
    if (!need)
        return;
    g_free(need->subject);
    g_free(need->version);
    g_free(need);
}

Need *need_copy(const Need *need)
{
    const Need copy = {need->kind, g_strdup(need->subject), g_strdup(need->version)};

    return g_memdup2(&copy, sizeof copy);
}
