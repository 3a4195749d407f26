#include "net/handle.h"

#define LONGEST_TIMEOUT DAY

long http_timeout_seconds(const HttpRequest *request)
{
    return (long)CLAMP(request->timeout, 1, LONGEST_TIMEOUT);
}

CURL *http_new_handle(const HttpRequest *request, struct curl_slist **headers, char *problem)
{
    CURL *easy = curl_easy_init();

    if (!easy)
        g_error("out of memory");
    for (const char *const *header = request->headers; *header; header++)
        *headers = curl_slist_append(*headers, *header);
    if (request->body)
        *headers = curl_slist_append(*headers, "Expect:");

    curl_easy_setopt(easy, CURLOPT_URL, request->url);
    curl_easy_setopt(easy, CURLOPT_HTTPHEADER, *headers);
    curl_easy_setopt(easy, CURLOPT_ACCEPT_ENCODING, "gzip");
    curl_easy_setopt(easy, CURLOPT_ERRORBUFFER, problem);
    if (request->ca_file)
        curl_easy_setopt(easy, CURLOPT_CAINFO, request->ca_file);
    curl_easy_setopt(easy, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(easy, CURLOPT_CONNECTTIMEOUT, http_timeout_seconds(request));
    curl_easy_setopt(easy, CURLOPT_LOW_SPEED_LIMIT, 1L);
    curl_easy_setopt(easy, CURLOPT_LOW_SPEED_TIME, http_timeout_seconds(request));
    curl_easy_setopt(easy, CURLOPT_NOSIGNAL, 1L);
    /* Else an abort waits for the thread that resolves the name. */
    curl_easy_setopt(easy, CURLOPT_QUICK_EXIT, 1L);
    return easy;
}
