#include "github/paging.h"

#include <string.h>
#include <xxhash.h>

#include "net/url.h"

#define LARGEST_PER_PAGE 100

static const int SMALLER_SIZES[] = {LARGEST_PER_PAGE, 50, 25, 5, 1};

/* `parameters` is what follows a link's target, such as `; rel="next last", `. */
static bool is_next(const char *parameters, size_t length)
{
    g_autofree char *lower = g_ascii_strdown(parameters, (gssize)length);
    g_auto(GStrv) words = g_strsplit_set(lower, " \t\"=,", -1);
    bool in_rel = false;

    for (char **word = words; *word; word++) {
        const char *semicolon = strchr(*word, ';');
        const size_t size = semicolon ? (size_t)(semicolon - *word) : strlen(*word);

        if (in_rel && size == strlen("next") && g_str_has_prefix(*word, "next"))
            return true;
        if (semicolon)
            in_rel = false;
        in_rel = in_rel || g_str_equal(semicolon ? semicolon + 1 : *word, "rel");
    }
    return false;
}

char *paging_next_link(const char *header)
{
    const char *open = strchr(header, '<');
    const char *close = NULL;

    while (open && (close = strchr(open, '>'))) {
        const size_t length = strcspn(close + 1, "<");

        if (is_next(close + 1, length))
            return g_strndup(open + 1, (size_t)(close - open - 1));
        open = strchr(close, '<');
    }
    return NULL;
}

/* How many items come before this page; -1 if its place is not given by a page number alone. */
static int64_t offset_of(const char *url, int full_size)
{
    if (full_size == 0 || strstr(url, "after=") || strstr(url, "before="))
        return -1;
    return (int64_t)(url_number(url, "page", 1) - 1) * url_number(url, "per_page", full_size);
}

static char *resize(const char *url, int64_t offset, int size)
{
    if (offset < 0 || offset % size != 0 || offset / size >= G_MAXINT)
        return NULL;

    g_autofree char *sized = url_with_number(url, "per_page", size);
    return url_with_number(sized, "page", (int)(offset / size) + 1);
}

char *paging_shrink(const char *url, int full_size)
{
    const int size = url_number(url, "per_page", full_size);
    char *smaller = NULL;

    for (size_t i = 0; i < G_N_ELEMENTS(SMALLER_SIZES) && !smaller; i++)
        if (SMALLER_SIZES[i] < size)
            smaller = resize(url, offset_of(url, full_size), SMALLER_SIZES[i]);
    return smaller;
}

char *paging_regrow(const char *url, int full_size)
{
    const int size = MIN(full_size, LARGEST_PER_PAGE);
    const int64_t offset = offset_of(url, full_size);
    const bool shrunk = url_number(url, "per_page", size) < size;
    char *full = shrunk && offset > 0 ? resize(url, offset, size) : NULL;

    return full ? full : g_strdup(url);
}

/* Brent's method: the landmark moves to pages 1, 2, 4, 8..., so a circle soon comes back to it. */
bool paging_advance(PageTrail *trail, const char *url, const char *next_url, GError **error)
{
    const uint64_t hash = XXH3_64bits(next_url, strlen(next_url));

    if (g_str_equal(url, next_url) || (trail->pages > 0 && hash == trail->landmark))
        return error_set(error, ERROR_FAILED, "its Link headers lead round in a cycle of pages");
    if (++trail->pages >= PAGING_MAX_PAGES)
        return error_set(error, ERROR_FAILED, "the list goes on past the limit of %d pages",
                         PAGING_MAX_PAGES);
    if ((trail->pages & (trail->pages - 1)) == 0)
        trail->landmark = hash;
    return true;
}
