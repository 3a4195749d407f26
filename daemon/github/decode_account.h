/* github/decode_account.h: the decoders of who somebody is, and what they may do.
 * Each fills the fields of `reply` that its endpoint names. */
#pragma once
#include <jansson.h>

#include "github/reply.h"

bool decode_permission(const json_t *object, GitHubReply *reply, GError **error);
bool decode_identity(const json_t *object, GitHubReply *reply, GError **error);
bool decode_installation(const json_t *object, GitHubReply *reply, GError **error);
bool decode_access_token(const json_t *object, GitHubReply *reply, GError **error);
