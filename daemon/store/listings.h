/* store/listings.h: where the reading of each of GitHub's lists stands. A listing is saved in the
 * same transaction as the items that it speaks of. */
#pragma once
#include "model/git.h"
#include "store/store.h"

typedef enum {
    LIST_REPOSITORY,
    LIST_PULLS,
    LIST_COMMENTS,
    LIST_BRANCHES,
    LIST_TAGS,
    LIST_ISSUES,
    LIST_DECISIONS, /* the comments whose decisions are in force */
    LIST_ADVISORIES,
    LIST_COUNT
} ListName;

/* The table `listing` explains the members. Owns its strings. */
typedef struct {
    RepoId repo;
    ListName name;
    char *url;
    char *etag;
    char *next_url; /* of tags: their last page, while they must be read page by page */
    Timestamp newest, oldest;
    Timestamp walk_newest, walk_oldest;
    Timestamp reconciled_at;
} Listing;

/* A list that was never read gives an empty listing. The caller owns the result. */
MUST_USE Listing *store_read_listing(Store *store, RepoId repo, ListName name, GError **error);
MUST_USE bool store_save_listing(Store *store, const Listing *listing, GError **error);

/* Both copy their strings, and take NULL for none. */
void listing_set_etag(Listing *listing, const char *url, const char *etag);
void listing_set_next_url(Listing *listing, const char *next_url);
void listing_free(Listing *listing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Listing, listing_free)
