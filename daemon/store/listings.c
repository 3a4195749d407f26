#include "store/listings.h"

#include "store/statement.h"

static const char *const LIST_NAMES[LIST_COUNT] = {
    "repository", "pulls", "comments", "branches", "tags", "issues", "decisions", "advisories"};

static const Field FIELDS[] = {
    ENUM_FIELD(Listing, name, LIST_NAMES),     FIELD(Listing, url, FIELD_TEXT),
    FIELD(Listing, etag, FIELD_TEXT),          FIELD(Listing, next_url, FIELD_TEXT),
    FIELD(Listing, newest, FIELD_TIME),        FIELD(Listing, oldest, FIELD_TIME),
    FIELD(Listing, walk_newest, FIELD_TIME),   FIELD(Listing, walk_oldest, FIELD_TIME),
    FIELD(Listing, reconciled_at, FIELD_TIME),
};
static const RecordType LISTING = RECORD_TYPE(Listing, FIELDS, 0);

Listing *store_read_listing(Store *store, RepoId repo, ListName name, GError **error)
{
    g_autoptr(Listing) listing = g_memdup2(&(Listing){.repo = repo, .name = name}, sizeof(Listing));

    if (!store_read_row(store, SQL_READ_LISTING, repo, ARGS(arg_fields(&LISTING, listing)),
                        &LISTING, listing, error))
        return NULL;
    return g_steal_pointer(&listing);
}

bool store_save_listing(Store *store, const Listing *listing, GError **error)
{
    return store_run(store, SQL_SAVE_LISTING, listing->repo, ARGS(arg_fields(&LISTING, listing)),
                     error);
}

void listing_set_etag(Listing *listing, const char *url, const char *etag)
{
    g_free(listing->url);
    g_free(listing->etag);
    listing->url = g_strdup(url);
    listing->etag = g_strdup(etag);
}

void listing_set_next_url(Listing *listing, const char *next_url)
{
    g_free(listing->next_url);
    listing->next_url = g_strdup(next_url);
}

void listing_free(Listing *listing)
{
    if (!listing)
        return;
    g_free(listing->url);
    g_free(listing->etag);
    g_free(listing->next_url);
    g_free(listing);
}
