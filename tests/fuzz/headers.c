/* One header's value, read as a Link, as an address to page by, as a date and as a token. */
#include <string.h>

#include "fuzz.h"
#include "github/credentials.h"
#include "github/expiry.h"
#include "github/paging.h"
#include "net/url.h"

static void follow(const char *link)
{
    g_autofree char *url = url_resolve("http://127.0.0.1/repos/acme/widgets/pulls", link);

    if (!url)
        return;
    g_assert_true(url_number(url, "page", 1) > 0);
    g_free(url_origin(url));
    g_free(paging_shrink(url, 100));
    g_free(paging_regrow(url, 100));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *value = g_strndup((const char *)data, size);
    g_autofree char *next = paging_next_link(value);
    g_autofree char *token = NULL;

    if (next)
        follow(next);
    expiry_parse(value);
    /* A token goes into a header, where a line break would start another. */
    if (token_parse((const char *)data, size, &token, NULL) && token)
        g_assert_null(strpbrk(token, "\r\n"));
    return 0;
}
