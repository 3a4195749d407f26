/* The bodies of GitHub's replies. Each input is decoded as the answer of every endpoint. */
#include "base/array.h"
#include "fuzz.h"
#include "github/decode.h"

static void check_text(const char *text)
{
    g_assert_true(text && g_utf8_validate(text, -1, NULL));
}

static void check_reply(const GitHubReply *reply)
{
    FOR_EACH (const Pull, pull, reply->pulls) {
        g_assert_true(pull->number > 0);
        check_text(pull->title);
        check_text(pull->base);
        check_text(pull->head);
    }
    FOR_EACH (const Comment, comment, reply->comments)
        check_text(comment->body);
    FOR_EACH (const Commit, commit, reply->commits)
        check_text(commit->message);
    FOR_EACH (const ChangedFile, file, reply->files)
        check_text(file->path);
    FOR_EACH (const Ref, ref, reply->refs)
        check_text(ref->name);
}

/* The decoder repairs a body in place, so each call gets its own. */
static char *copy_body(const uint8_t *data, size_t size)
{
    return g_string_free(g_string_new_len((const char *)data, (gssize)size), FALSE);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    for (Endpoint endpoint = 0; endpoint < ENDPOINT_COUNT; endpoint++) {
        g_autofree char *body = copy_body(data, size);
        g_autoptr(GitHubReply) reply = g_new0(GitHubReply, 1);
        g_autoptr(GError) error = NULL;

        if (github_decode(endpoint, body, size, reply, &error))
            check_reply(reply);
        else
            g_assert_nonnull(error);
    }

    g_autofree char *body = copy_body(data, size);
    g_autofree char *complaint = github_decode_complaint(body, size);
    check_text(complaint);
    return 0;
}
