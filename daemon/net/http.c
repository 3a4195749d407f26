#include "net/http.h"

#include "net/reactor.h"

#define LONGEST_TIMEOUT DAY

#define MAX_BODY ((size_t)HTTP_MAX_BODY_MIB << 20)
/* Over all transfers, so that memory does not grow with their number. One that finds no room
 * counts as broken, and can be sent again. */
#define MAX_BUFFERED (MAX_BODY + MAX_BODY / 2)
/* A server that sends a byte now and then makes progress, and must not hold us for ever. */
#define TIMEOUTS_PER_TRANSFER 20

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

struct Http {
    Reactor *reactor;
    size_t buffered;
};

struct HttpTransfer {
    Http *http;
    CURL *easy;
    struct curl_slist *headers;
    GByteArray *body;
    bool too_large;
    bool at_most_once, has_connected;
    char problem[CURL_ERROR_SIZE];
    HttpCallback callback;
    void *context;
};

/* CURLOPT_MAXFILESIZE sees only the announced length, which says nothing of a compressed body. */
static size_t receive(char *bytes, size_t size G_GNUC_UNUSED, size_t count, void *context)
{
    HttpTransfer *transfer = context;

    transfer->too_large = transfer->body->len + count > MAX_BODY;
    if (transfer->too_large || transfer->http->buffered + count > MAX_BUFFERED)
        return 0;
    g_byte_array_append(transfer->body, (const guint8 *)bytes, (guint)count);
    transfer->http->buffered += count;
    return count;
}

/* libcurl calls this before it sends, and again before it repeats a request of its own accord. */
// NOLINTNEXTLINE(readability-non-const-parameter): libcurl's signature
static int before_sending(void *context, char *peer G_GNUC_UNUSED, char *local G_GNUC_UNUSED,
                          int peer_port G_GNUC_UNUSED, int local_port G_GNUC_UNUSED)
{
    HttpTransfer *transfer = context;

    if (transfer->has_connected && transfer->at_most_once)
        return CURL_PREREQFUNC_ABORT;
    transfer->has_connected = true;
    return CURL_PREREQFUNC_OK;
}

static void add_headers(GHashTable *headers, CURL *easy)
{
    struct curl_header *header = NULL;

    while ((header = curl_easy_nextheader(easy, CURLH_HEADER, -1, header))) {
        char *name = g_ascii_strdown(header->name, -1);
        const char *earlier = g_hash_table_lookup(headers, name);

        g_hash_table_insert(headers, name,
                            earlier ? g_strconcat(earlier, ", ", header->value, NULL)
                                    : g_strdup(header->value));
    }
}

static HttpResult result_of(const HttpTransfer *transfer, CURLcode code)
{
    if (code == CURLE_OK)
        return HTTP_ANSWERED;
    if (transfer->too_large || code == CURLE_FILESIZE_EXCEEDED)
        return HTTP_TOO_LARGE;
    if (code == CURLE_PEER_FAILED_VERIFICATION || code == CURLE_SSL_CACERT_BADFILE)
        return HTTP_UNTRUSTED;
    return transfer->has_connected ? HTTP_BROKEN : HTTP_UNREACHABLE;
}

static void on_done(CURL *easy, CURLcode code)
{
    char *owner = NULL;
    long status = 0;

    curl_easy_getinfo(easy, CURLINFO_PRIVATE, &owner);
    HttpTransfer *transfer = (HttpTransfer *)(void *)owner;
    const HttpCallback callback = transfer->callback;
    void *context = transfer->context;
    g_autoptr(GHashTable) headers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GByteArray) body = g_byte_array_ref(transfer->body);
    g_autofree char *problem = NULL;

    if (code == CURLE_OK) {
        curl_easy_getinfo(easy, CURLINFO_RESPONSE_CODE, &status);
        add_headers(headers, easy);
    } else {
        problem = g_strdup(transfer->problem[0] ? transfer->problem : curl_easy_strerror(code));
    }
    const HttpResponse response = {result_of(transfer, code), problem, (int)status, headers, body};

    http_abort(transfer);
    callback(&response, context);
}

Http *http_new(uv_loop_t *loop, GError **error)
{
    Reactor *reactor = reactor_new(loop, on_done);

    if (!reactor) {
        error_set(error, ERROR_FAILED, "libcurl cannot be initialised");
        return NULL;
    }
    Http *http = g_new0(Http, 1);
    http->reactor = reactor;
    return http;
}

void http_close(Http *http)
{
    reactor_close(http->reactor);
    g_free(http);
}

static void set_body(HttpTransfer *transfer, const HttpRequest *request)
{
    curl_easy_setopt(transfer->easy, CURLOPT_COPYPOSTFIELDS, request->body);
    curl_easy_setopt(transfer->easy, CURLOPT_CUSTOMREQUEST, request->method);
    /* A connection that has been idle may be dead, and nobody could tell if the request arrived. */
    curl_easy_setopt(transfer->easy, CURLOPT_FRESH_CONNECT, (long)request->at_most_once);
    curl_easy_setopt(transfer->easy, CURLOPT_FORBID_REUSE, (long)request->at_most_once);
}

HttpTransfer *http_send(Http *http, const HttpRequest *request, HttpCallback callback,
                        void *context)
{
    HttpTransfer *transfer = g_new(HttpTransfer, 1);

    *transfer = (HttpTransfer){.http = http,
                               .body = g_byte_array_new(),
                               .at_most_once = request->at_most_once,
                               .callback = callback,
                               .context = context};

    CURL *easy = transfer->easy = http_new_handle(request, &transfer->headers, transfer->problem);
    if (request->body)
        set_body(transfer, request);

    curl_easy_setopt(easy, CURLOPT_MAXFILESIZE, (long)MAX_BODY);
    curl_easy_setopt(easy, CURLOPT_TIMEOUT, http_timeout_seconds(request) * TIMEOUTS_PER_TRANSFER);
    curl_easy_setopt(easy, CURLOPT_WRITEFUNCTION, receive);
    curl_easy_setopt(easy, CURLOPT_WRITEDATA, transfer);
    curl_easy_setopt(easy, CURLOPT_PREREQFUNCTION, before_sending);
    curl_easy_setopt(easy, CURLOPT_PREREQDATA, transfer);
    curl_easy_setopt(easy, CURLOPT_PRIVATE, transfer);
    reactor_add(http->reactor, easy);
    return transfer;
}

void http_abort(HttpTransfer *transfer)
{
    reactor_remove(transfer->http->reactor, transfer->easy);
    curl_easy_cleanup(transfer->easy);
    curl_slist_free_all(transfer->headers);
    transfer->http->buffered -= transfer->body->len;
    g_byte_array_unref(transfer->body);
    g_free(transfer);
}

const char *http_header(const HttpResponse *response, const char *lowercase_name)
{
    return g_hash_table_lookup(response->headers, lowercase_name);
}

int64_t http_header_number(const HttpResponse *response, const char *lowercase_name)
{
    const char *text = http_header(response, lowercase_name);
    gint64 number = 0;

    return text && g_ascii_string_to_signed(text, 10, 0, G_MAXINT64, &number, NULL) ? number : -1;
}

Timestamp http_header_date(const HttpResponse *response, const char *lowercase_name)
{
    const char *text = http_header(response, lowercase_name);
    const time_t moment = text ? curl_getdate(text, NULL) : 0;

    return MAX(moment, 0);
}
