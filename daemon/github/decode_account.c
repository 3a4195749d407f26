#include "github/decode_account.h"

#include <string.h>

#include "github/fields.h"
#include "github/token.h"

/* A stranger has a permission too: `read`, or `none`. */
bool decode_permission(const json_t *object, GitHubReply *reply, GError **error)
{
    static const char *const WRITING[] = {"admin", "maintain", "write", NULL};
    const char *permission = field_text(object, "permission");

    reply->may_write = permission && g_strv_contains(WRITING, permission);
    return permission || field_lacking(error, "the answer", "permission");
}

bool decode_identity(const json_t *object, GitHubReply *reply, GError **error)
{
    reply->login = field_copy(object, "login", NULL);
    return reply->login || field_lacking(error, "the account", "login");
}

bool decode_installation(const json_t *object, GitHubReply *reply, GError **error)
{
    const char *slug = field_text(object, "app_slug");

    reply->installation = json_integer_value(json_object_get(object, "id"));
    if (reply->installation <= 0 || !slug) {
        field_lacking(error, "the installation", slug ? "id" : "app_slug");
        return false;
    }
    reply->login = g_strconcat(slug, "[bot]", NULL);
    return true;
}

bool decode_access_token(const json_t *object, GitHubReply *reply, GError **error)
{
    const char *token = field_text(object, "token");

    if (!token || !token_parse(token, strlen(token), &reply->token, NULL) || !reply->token) {
        field_lacking(error, "the answer", "token");
        return false;
    }
    reply->token_expires_at = field_time(object, "expires_at");
    return reply->token_expires_at || field_lacking(error, "the token", "expires_at");
}
