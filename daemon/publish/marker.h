/* publish/marker.h: the hidden first line by which we know our comments and issues again. Anyone
 * can copy one, so it counts only under our own login. */
#pragma once
#include <glib.h>
#include <string.h>

#include "store/posts.h"

/* The caller owns the result. `subject` may be NULL. */
static inline char *marker_new(PostKind kind, const char *subject)
{
    g_autofree char *escaped = subject ? g_uri_escape_string(subject, "/", FALSE) : NULL;

    return g_strconcat("<!-- backportd:", POST_KIND_NAMES[kind], escaped ? " " : "",
                       escaped ? escaped : "", " -->", NULL);
}

/* The marker that a post starts with. The caller owns the result. */
static inline char *marker_of(const Post *post)
{
    return g_strndup(post->body, strcspn(post->body, "\n"));
}
