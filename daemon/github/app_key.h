/* github/app_key.h: a GitHub App's private key, and the JSON web tokens that it signs.
 * No error shows any of the key. */
#pragma once
#include "base/error.h"
#include "base/timestamp.h"

typedef struct AppKey AppKey;

/* From `file`, or if that is NULL from the systemd credential github-app-key. */
MUST_USE AppKey *app_key_load(const char *file, GError **error);
/* Accepts NULL. */
void app_key_free(AppKey *key);
bool app_key_equal(const AppKey *one, const AppKey *other);

/* Good for some minutes around `now`, which is by GitHub's clock. The caller owns the result. */
char *app_key_sign(const AppKey *key, const char *app_id, Timestamp now);
