#include "model/ranking.h"

static void past_branch_clear(void *branch)
{
    g_free(((PastBranch *)branch)->name);
}

Past *past_new(void)
{
    Past *past = g_new(Past, 1);

    past->branches = g_array_new(FALSE, FALSE, sizeof(PastBranch));
    past->changes = g_array_new(FALSE, FALSE, sizeof(PastChange));
    past->targets = g_array_new(FALSE, FALSE, sizeof(NamedTarget));
    g_array_set_clear_func(past->branches, past_branch_clear);
    return past;
}

void past_free(Past *past)
{
    if (!past)
        return;
    g_array_unref(past->branches);
    g_array_unref(past->changes);
    g_array_unref(past->targets);
    g_free(past);
}

void description_free(Description *text)
{
    if (!text)
        return;
    g_free(text->title);
    g_free(text->body);
    g_free(text->author);
    g_free(text->head);
    g_strfreev(text->labels);
    g_free(text->issue_labels);
    g_free(text);
}
