/* github/credentials.h: where the token or a GitHub App's private key comes from, and the JSON web
 * tokens that the key signs. No error shows any of them. */
#pragma once
#include "base/error.h"
#include "base/timestamp.h"

#define TOKEN_MAX_LENGTH 4096

/* The first that is not blank of `token_file` (which may be NULL), the systemd credential
 * github-token, $GH_TOKEN and $GITHUB_TOKEN. The caller owns `*token`, which is NULL for none. */
MUST_USE bool token_find(const char *token_file, char **token, GError **error);

/* `text` without a byte order mark and the space around it; NULL if that leaves nothing. */
MUST_USE bool token_parse(const char *text, size_t length, char **token, GError **error);

typedef struct AppKey AppKey;

/* From `file`, or if that is NULL from the systemd credential github-app-key. */
MUST_USE AppKey *app_key_load(const char *file, GError **error);
/* Accepts NULL. */
void app_key_free(AppKey *key);
bool app_key_equal(const AppKey *one, const AppKey *other);

/* Good for some minutes around `now`, which is by GitHub's clock. The caller owns the result. */
char *app_key_sign(const AppKey *key, const char *app_id, Timestamp now);
