#include "model/pull.h"

const char *const PULL_STATE_NAMES[] = {"open", "merged", "closed"};

void pull_free(Pull *pull)
{
    if (!pull)
        return;
    g_free(pull->title);
    g_free(pull->body);
    g_free(pull->author);
    g_free(pull->base);
    g_free(pull->head);
    g_free(pull->head_sha);
    g_free(pull->merge_sha);
    g_free(pull->url);
    g_free(pull->milestone);
    g_strfreev(pull->labels);
    g_strfreev(pull->assignees);
    g_free(pull);
}

void comment_free(Comment *comment)
{
    if (!comment)
        return;
    g_free(comment->author);
    g_free(comment->association);
    g_free(comment->body);
    g_free(comment);
}
