/* github/attempts.h: whether, where and when a request that did not succeed is sent again. */
#pragma once
#include "github/response_check.h"

#define ATTEMPTS_MAX_FAILURES 8
#define ATTEMPTS_MAX_REDIRECTS 5

/* Zeroed at first, but for `url`. */
typedef struct {
    char *url; /* owned; it changes with a redirect and with the page's size */
    unsigned failures, redirects, limited;
    uint64_t delay_ms; /* before the next attempt */
} Attempts;

/* True if there is to be another attempt; else `reply` stands, and may be told how many there
 * were. `page_size` is github_request_page_size(). */
bool attempts_continue(Attempts *attempts, RetryAction action, GitHubReply *reply, int page_size);
