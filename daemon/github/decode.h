/* github/decode.h: from GitHub's JSON to the plain structs of model/.
 *
 * Unknown fields are ignored, and whatever GitHub may leave out or null has a default. An item
 * that lacks what identifies it fails its whole page: skipping it would lose it in silence. */
#pragma once
#include "base/error.h"
#include "github/reply.h"

/* Repairs `body` in place, and fills the fields of `reply` that `endpoint` names. After a failure
 * some may be filled in part; the error is ERROR_USAGE if the body is past a limit. */
MUST_USE bool github_decode(Endpoint endpoint, char *body, size_t length, GitHubReply *reply,
                            GError **error);

/* The message in an error's body, as it came; "" if there is none. The caller owns it. */
char *github_decode_complaint(char *body, size_t length);
