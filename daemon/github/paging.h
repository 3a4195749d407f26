/* github/paging.h: from one page of a list to the next. The caller owns each string. */
#pragma once
#include "base/error.h"
#include "github/request.h"

#define PAGING_MAX_PAGES 10000

/* The target of rel="next" in a Link header, as it is written; NULL if there is none. */
char *paging_next_link(const char *header);

/* Notes a step from `url` to `next_url`. Fails if the walk goes in a circle, or on too long. */
MUST_USE bool paging_advance(PageTrail *trail, const char *url, const char *next_url,
                             GError **error);

/* In both, `full_size` is github_request_page_size(), and the result starts at the same item. */
/* A smaller page; NULL if there is none. */
char *paging_shrink(const char *url, int full_size);
/* A full page if one starts there, so that one heavy item does not slow a walk; else `url`. */
char *paging_regrow(const char *url, int full_size);
