#include "github/reply.h"

#include "base/array.h"

void github_reply_free(GitHubReply *reply)
{
    if (!reply)
        return;
    g_free(reply->message);
    g_free(reply->url);
    g_free(reply->etag);
    g_free(reply->next_url);
    repository_free(reply->repository);
    array_clear(&reply->repositories);
    array_clear(&reply->pulls);
    array_clear(&reply->comments);
    array_clear(&reply->refs);
    array_clear(&reply->commits);
    array_clear(&reply->files);
    array_clear(&reply->issues);
    array_clear(&reply->statuses);
    array_clear(&reply->removals);
    array_clear(&reply->advisories);
    g_free(reply->merge_sha);
    g_free(reply->login);
    g_free(reply->token);
    g_free(reply);
}
