/* net/url.h: URLs, read by the parser that will fetch them, so that the two cannot disagree
 * about where one leads. The caller owns each string. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

/* "scheme://host:port" in lowercase; NULL if `url` is not one. */
char *url_origin(const char *url);
bool url_same_origin(const char *one, const char *other);
/* `reference`, which may be relative to `base`, without any user name or password. NULL if it is
 * not a URL. */
char *url_resolve(const char *base, const char *reference);

/* The query parameter's value if it is a positive number; else `fallback`. */
int url_number(const char *url, const char *name, int fallback);
/* `url` with that parameter set, in its old place if it had one. */
char *url_with_number(const char *url, const char *name, int value);
