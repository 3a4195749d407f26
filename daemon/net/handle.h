/* net/handle.h: what every transfer is set up with. For this folder only. */
#pragma once
#include <curl/curl.h>

#include "net/http.h"

/* Sets all of `request` but its body. The caller owns the result and `*headers`, and keeps those
 * and `problem`, which has CURL_ERROR_SIZE bytes, for as long as the handle. */
CURL *http_new_handle(const HttpRequest *request, struct curl_slist **headers, char *problem);
/* The request's timeout, in a range that libcurl takes. */
long http_timeout_seconds(const HttpRequest *request);
