/* github/client.h: everything that is asked of GitHub, in one queue.
 *
 * The client waits out rate limits, repeats what fails in passing and follows redirects, so a
 * caller sees only how a request ended. Writes go one at a time, at GitHub's pace, and a create
 * is never repeated once it may have arrived. It logs its own pauses, and warns of a token or an
 * API version that is about to expire. It belongs to the loop's thread. */
#pragma once
#include <uv.h>

#include "base/error.h"
#include "github/reply.h"
#include "github/request.h"
#include "model/settings.h"

typedef struct GitHubClient GitHubClient;
typedef struct GitHubCall GitHubCall;

/* Borrows the strings of `settings` until it is closed or configured anew. There is no token until
 * github_client_load_token(). NULL sets `error`. An idle client does not keep the loop running. The
 * process must ignore SIGPIPE. */
MUST_USE GitHubClient *github_client_new(uv_loop_t *loop, const GitHubSettings *settings,
                                         GError **error);
/* Cancels every call before it returns. The memory goes as the loop runs on. Accepts NULL. */
void github_client_close(GitHubClient *client);

/* Borrows likewise. They hold from the next request on. */
void github_client_configure(GitHubClient *client, const GitHubSettings *settings);
/* Reads the token or the app's key anew; call it before each poll. Having none is no failure. After
 * a failure the earlier token stays. */
MUST_USE bool github_client_load_token(GitHubClient *client, GError **error);

/* The token that the requests for `repo` carry now; NULL for none. Just after such a request it is
 * good for some minutes. Borrowed until the loop runs on. */
const char *github_client_token(const GitHubClient *client, const char *repo);

/* Of the quota that `repo` draws on; with NULL, of the one that is worst off. */
GitHubStatus github_client_status(const GitHubClient *client, const char *repo);
/* An app has a quota for each owner of repositories, and a token one for all. */
bool github_client_shares_quota(const GitHubClient *client, const char *repo, const char *other);
/* `changed` is called when a rate limit begins to hold requests back, and when that ends. It must
 * not fetch, cancel or close. */
void github_client_watch_pauses(GitHubClient *client, void (*changed)(void *context),
                                void *context);
/* False for a URL that was stored under another `api_url`: that walk must start again. */
bool github_client_accepts_url(const GitHubClient *client, const char *url);

/* Copies `request`, and calls back exactly once, never before it returns. The result is borrowed
 * until then. Only a client that is closing returns NULL, and does not call back. */
GitHubCall *github_fetch(GitHubClient *client, const GitHubRequest *request,
                         GitHubCallback callback, void *context);
/* Calls back with REPLY_CANCELLED before it returns. Accepts NULL. */
void github_cancel(GitHubCall *call);
