/* github/token.h: where the token comes from. No error shows any of it. */
#pragma once
#include "base/error.h"

#define TOKEN_MAX_LENGTH 4096

/* The first that is not blank of `token_file` (which may be NULL), the systemd credential
 * github-token, $GH_TOKEN and $GITHUB_TOKEN. The caller owns `*token`, which is NULL for none. */
MUST_USE bool token_find(const char *token_file, char **token, GError **error);

/* `text` without a byte order mark and the space around it; NULL if that leaves nothing. */
MUST_USE bool token_parse(const char *text, size_t length, char **token, GError **error);

/* For the app's key too. The caller owns each result. */
/* At most so many bytes, in one read that cannot block, whatever the path turns out to be. */
MUST_USE GString *secret_read(const char *path, size_t most, GError **error);
/* NULL if systemd has passed no such credential. */
char *secret_credential_path(const char *name);
