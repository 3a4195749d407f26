/* github/decode_issue.h: the decoders of what people and bots write on GitHub itself.
 * Each returns a new item, or NULL with `error` set. */
#pragma once
#include <glib.h>
#include <jansson.h>

void *decode_comment(const json_t *object, GError **error);
void *decode_issue(const json_t *object, GError **error);
void *decode_status(const json_t *object, GError **error);
