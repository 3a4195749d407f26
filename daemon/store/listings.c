#include "store/listings.h"

#include "store/statement.h"

static const char *const LIST_NAMES[LIST_COUNT] = {"repository", "pulls",  "comments", "branches",
                                                   "tags",       "issues", "decisions"};

Listing *store_read_listing(Store *store, RepoId repo, ListName name, GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_READ_LISTING, repo);
    g_autoptr(Listing) listing = g_new0(Listing, 1);

    listing->repo = repo;
    listing->name = name;
    stmt_bind_text(stmt, ":name", LIST_NAMES[name]);
    if (stmt_next(stmt)) {
        listing->url = g_strdup(stmt_text(stmt, 0));
        listing->etag = g_strdup(stmt_text(stmt, 1));
        listing->newest = stmt_int64(stmt, 2);
        listing->oldest = stmt_int64(stmt, 3);
        listing->next_url = g_strdup(stmt_text(stmt, 4));
        listing->walk_newest = stmt_int64(stmt, 5);
        listing->walk_oldest = stmt_int64(stmt, 6);
        listing->reconciled_at = stmt_int64(stmt, 7);
    }
    return stmt_finish(stmt, error) ? g_steal_pointer(&listing) : NULL;
}

bool store_save_listing(Store *store, const Listing *listing, GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_SAVE_LISTING, listing->repo);

    stmt_bind_text(stmt, ":name", LIST_NAMES[listing->name]);
    stmt_bind_text(stmt, ":url", listing->url);
    stmt_bind_text(stmt, ":etag", listing->etag);
    stmt_bind_text(stmt, ":next_url", listing->next_url);
    stmt_bind_int_or_null(stmt, ":newest", listing->newest);
    stmt_bind_int_or_null(stmt, ":oldest", listing->oldest);
    stmt_bind_int_or_null(stmt, ":walk_newest", listing->walk_newest);
    stmt_bind_int_or_null(stmt, ":walk_oldest", listing->walk_oldest);
    stmt_bind_int_or_null(stmt, ":reconciled_at", listing->reconciled_at);
    return stmt_finish(stmt, error);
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
