/* net/http.h: request in, response out, without blocking. It verifies TLS, takes proxies from
 * the environment, and never follows a redirect. */
#pragma once
#include <curl/curl.h>
#include <uv.h>

#include "base/error.h"
#include "base/timestamp.h"

#define HTTP_MAX_BODY_MIB 64 /* after decompression */

typedef struct Http Http;
typedef struct HttpTransfer HttpTransfer;

/* Borrows its strings. */
typedef struct {
    const char *url;
    const char *const *headers; /* "Name: value", ending in NULL */
    const char *ca_file;        /* NULL for the system's authorities */
    Duration timeout;           /* how long it may make no progress */
    const char *method;         /* with `body`; a request without one is a GET */
    const char *body;
    bool at_most_once; /* it would do harm if it arrived twice */
} HttpRequest;

typedef enum {
    HTTP_ANSWERED,    /* a whole response came, of any status */
    HTTP_UNREACHABLE, /* no connection was made, so nothing was sent */
    HTTP_BROKEN,      /* the server hung up, stalled or stopped short */
    HTTP_UNTRUSTED,   /* its certificate could not be verified */
    HTTP_TOO_LARGE,
} HttpResult;

typedef struct {
    HttpResult result;
    const char *problem; /* libcurl's words, unless answered */
    int status;          /* 0 unless answered */
    GHashTable *headers; /* by lowercase name, repeats joined by commas; empty unless answered */
    GByteArray *body;    /* the callback may alter it */
} HttpResponse;

/* Borrows `response` for the call. The transfer is gone by now. It may send, abort and close. */
typedef void (*HttpCallback)(const HttpResponse *response, void *context);

MUST_USE Http *http_new(uv_loop_t *loop, GError **error);
/* Every transfer has ended or been aborted. The memory goes as the loop runs on. */
void http_close(Http *http);

/* Calls back once, never before it returns, unless the transfer is aborted. The result is
 * borrowed until then. */
HttpTransfer *http_send(Http *http, const HttpRequest *request, HttpCallback callback,
                        void *context);
void http_abort(HttpTransfer *transfer);

/* NULL if there is no such header. */
const char *http_header(const HttpResponse *response, const char *lowercase_name);
/* -1 unless the header is a whole number. */
int64_t http_header_number(const HttpResponse *response, const char *lowercase_name);
/* 0 unless the header is a date as HTTP writes them. */
Timestamp http_header_date(const HttpResponse *response, const char *lowercase_name);

/* For this folder only: what every transfer is set up with. Sets all of `request` but its body. The
 * caller owns the result and `*headers`, and keeps those and `problem`, which has CURL_ERROR_SIZE
 * bytes, for as long as the handle. */
CURL *http_new_handle(const HttpRequest *request, struct curl_slist **headers, char *problem);
/* The request's timeout, in a range that libcurl takes. */
long http_timeout_seconds(const HttpRequest *request);
