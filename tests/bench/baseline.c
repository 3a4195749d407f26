/* The least that a poller must do: fetch each URL on standard input, and parse the reply. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <curl/curl.h>
#include <jansson.h>

static bool fetch_and_parse(CURL *curl, const char *url)
{
    char *body = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&body, &size);

    if (!stream)
        return false;
    curl_easy_setopt(curl, CURLOPT_URL, url);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, stream);
    bool fetched = curl_easy_perform(curl) == CURLE_OK;
    fclose(stream);

    json_auto_t *document = fetched ? json_loadb(body, size, JSON_ALLOW_NUL, NULL) : NULL;
    free(body);
    return document != NULL;
}

int main(void)
{
    char url[4096];
    bool ok = true;
    CURL *curl = curl_easy_init();

    curl_easy_setopt(curl, CURLOPT_USERAGENT, "baseline");
    curl_easy_setopt(curl, CURLOPT_ACCEPT_ENCODING, "gzip");
    curl_easy_setopt(curl, CURLOPT_FAILONERROR, 1L);
    while (ok && fgets(url, sizeof url, stdin)) {
        url[strcspn(url, "\n")] = '\0';
        ok = fetch_and_parse(curl, url);
    }
    if (!ok)
        fprintf(stderr, "cannot fetch and parse %s\n", url);
    curl_easy_cleanup(curl);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
