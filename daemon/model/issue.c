#include "model/issue.h"

void issue_free(Issue *issue)
{
    if (!issue)
        return;
    g_free(issue->title);
    g_free(issue->body);
    g_free(issue->author);
    g_free(issue->url);
    g_free(issue->milestone);
    g_strfreev(issue->labels);
    g_free(issue);
}

void commit_status_free(CommitStatus *status)
{
    if (!status)
        return;
    g_free(status->context);
    g_free(status->state);
    g_free(status->description);
    g_free(status->target_url);
    g_free(status->author);
    g_free(status);
}

void label_removal_free(LabelRemoval *removal)
{
    g_free(removal->name);
    g_free(removal);
}
