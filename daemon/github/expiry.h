/* github/expiry.h: warnings that the token or the API version is about to stop working. */
#pragma once
#include "net/http.h"

/* What has been said already. Zeroed at first. */
typedef struct {
    Timestamp token_warned_at; /* by GitHub's clock */
    bool version_warned;
} ExpiryWarnings;

/* Logs what the response's headers announce: of the token once a day, of the version once. */
void expiry_warn(ExpiryWarnings *warnings, const HttpResponse *response, const char *token);

/* Reads "2025-09-22 17:03:22 UTC" and "2026-05-16 11:52:29 +0200"; anything else gives 0. */
Timestamp expiry_parse(const char *text);
