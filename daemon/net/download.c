#include "net/download.h"

#include <string.h>

/* A server that sends a byte now and then makes progress, and must not hold us for ever. */
#define LONGEST_TRANSFER (6 * HOUR)

enum {
    STOP_CHECK_MS = 100,
    HTTP_OK = 200
};

struct Download {
    const atomic_bool *stop;
    CURLM *multi;
    CURL *easy;
    struct curl_slist *headers;
    GByteArray *received;
    size_t taken; /* of those */
    bool has_ended;
    CURLcode result;
    char problem[CURL_ERROR_SIZE];
};

Download *download_new(const atomic_bool *stop)
{
    Download *download = g_new(Download, 1);

    *download =
        (Download){.stop = stop, .multi = curl_multi_init(), .received = g_byte_array_new()};
    if (!download->multi)
        g_error("out of memory");
    return download;
}

static void drop_request(Download *download)
{
    if (download->easy)
        curl_multi_remove_handle(download->multi, download->easy);
    g_clear_pointer(&download->easy, curl_easy_cleanup);
    g_clear_pointer(&download->headers, curl_slist_free_all);
    g_byte_array_set_size(download->received, 0);
    download->taken = 0;
    download->has_ended = false;
    download->result = CURLE_OK;
}

void download_free(Download *download)
{
    if (!download)
        return;
    drop_request(download);
    curl_multi_cleanup(download->multi);
    g_byte_array_unref(download->received);
    g_free(download);
}

static size_t receive(char *bytes, G_GNUC_UNUSED size_t size, size_t count, void *context)
{
    g_byte_array_append(context, (const guint8 *)bytes, (guint)count);
    return count;
}

void download_begin(Download *download, const HttpRequest *request)
{
    drop_request(download);

    CURL *easy = download->easy = http_new_handle(request, &download->headers, download->problem);
    curl_easy_setopt(easy, CURLOPT_TIMEOUT, (long)LONGEST_TRANSFER);
    curl_easy_setopt(easy, CURLOPT_WRITEFUNCTION, receive);
    curl_easy_setopt(easy, CURLOPT_WRITEDATA, download->received);
    if (request->body)
        curl_easy_setopt(easy, CURLOPT_COPYPOSTFIELDS, request->body);
    curl_multi_add_handle(download->multi, easy);
}

static void receive_more(Download *download)
{
    int running = 0, left = 0;

    g_byte_array_set_size(download->received, 0);
    download->taken = 0;
    curl_multi_perform(download->multi, &running);

    const CURLMsg *message = curl_multi_info_read(download->multi, &left);
    download->has_ended = !running;
    if (message)
        download->result = message->data.result;
    if (running && !download->received->len)
        curl_multi_poll(download->multi, NULL, 0, STOP_CHECK_MS, NULL);
}

bool download_read(Download *download, char *bytes, size_t size, size_t *count, GError **error)
{
    long status = 0;

    while (download->taken == download->received->len && !download->has_ended && !*download->stop)
        receive_more(download);
    if (*download->stop)
        return error_set(error, ERROR_FAILED, "stopped");
    if (download->result != CURLE_OK)
        return error_set(error, ERROR_FAILED, "%s",
                         download->problem[0] ? download->problem
                                              : curl_easy_strerror(download->result));
    curl_easy_getinfo(download->easy, CURLINFO_RESPONSE_CODE, &status);
    if (status != HTTP_OK)
        return error_set(error, ERROR_FAILED, "the server answered %ld", status);

    *count = MIN(size, download->received->len - download->taken);
    if (*count)
        memcpy(bytes, download->received->data + download->taken, *count);
    download->taken += *count;
    return true;
}
