/* net/download.h: HTTP for a thread of its own, where it may block, and for bodies of any size.
 * Like net/http.h it verifies TLS, takes proxies from the environment, and follows no redirect. */
#pragma once
#include <stdatomic.h>

#include "net/http.h"

/* One request at a time, over one connection. */
typedef struct Download Download;

/* Once another thread sets `*stop`, reading fails within a moment. Borrows it. */
Download *download_new(const atomic_bool *stop);
void download_free(Download *download);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Download, download_free)

/* Drops the previous request. With a body, it is a POST. Copies what it needs. */
void download_begin(Download *download, const HttpRequest *request);
/* Waits for the next bytes of the body; `*count` is 0 at its end. Any status but 200 fails. */
MUST_USE bool download_read(Download *download, char *bytes, size_t size, size_t *count,
                            GError **error);
