#include "report/html.h"

#include "embedded/pages.h"
#include "report/page_data.h"

/* The page's Content-Security-Policy allows the texts with these hashes, and nothing else. */
static char *policy_hash(const char *text)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    guint8 digest[32];
    gsize size = sizeof digest;

    g_checksum_update(checksum, (const guchar *)text, -1);
    g_checksum_get_digest(checksum, digest, &size);
    return g_base64_encode(digest, size);
}

/* Only a "<" can end a script element or change how it is parsed. */
static char *escape_for_script(const char *json)
{
    g_auto(GStrv) pieces = g_strsplit(json, "<", -1);

    return g_strjoinv("\\u003c", pieces);
}

static char *join_scripts(void)
{
    static const EmbeddedPages SCRIPTS[] = {PAGE_ELEMENTS, PAGE_DATA,   PAGE_SEARCH,   PAGE_CHART,
                                            PAGE_EVIDENCE, PAGE_MATRIX, PAGE_BRANCHES, PAGE_START};
    GString *script = g_string_new(NULL);

    for (size_t i = 0; i < G_N_ELEMENTS(SCRIPTS); i++)
        g_string_append(script, embedded_pages[SCRIPTS[i]]);
    return g_string_free(script, FALSE);
}

char *html_render(Store *store, RepoId repo, GError **error)
{
    g_autofree char *json = page_data_read(store, repo, error);

    if (!json)
        return NULL;
    const char *style = embedded_pages[PAGE_STYLE];
    g_autofree char *script = join_scripts();
    g_autofree char *style_hash = policy_hash(style);
    g_autofree char *script_hash = policy_hash(script);
    g_autofree char *data = escape_for_script(json);

    GString *page = g_string_new(embedded_pages[PAGE_TEMPLATE]);
    g_string_replace(page, "{{version}}", BACKPORTD_VERSION, 1);
    g_string_replace(page, "{{style_hash}}", style_hash, 1);
    g_string_replace(page, "{{script_hash}}", script_hash, 1);
    g_string_replace(page, "{{style}}", style, 1);
    g_string_replace(page, "{{script}}", script, 1);
    /* Last, so that a title is never taken for a placeholder. */
    g_string_replace(page, "{{data}}", data, 1);
    return g_string_free(page, FALSE);
}
