/* github/accounts.h: as whom each request is sent.
 *
 * With a token, one account serves every repository. With a GitHub App, that account is the app,
 * which only asks which installation covers a repository, and for that installation's token. Each
 * installation is an account of its own. Times are milliseconds on the loop's monotonic clock. */
#pragma once
#include "github/expiry.h"
#include "github/throttle.h"
#include "model/settings.h"

/* Whom GitHub's limits count against. */
typedef struct {
    int64_t installation; /* 0 unless it is one */
    char *token;          /* may be NULL */
    uint64_t renew_at;    /* of an installation's token */
    Throttle throttle;
    WritePace write_pace;
    ExpiryWarnings warnings;
    bool pause_is_announced;
} Account;

typedef struct Accounts Accounts;

/* Borrows `settings` while it lives. They may change, but for the server and the app. */
Accounts *accounts_new(const GitHubSettings *settings);
void accounts_free(Accounts *accounts);
/* Reads the token, or the app's key, anew. After a failure the earlier one stays. */
MUST_USE bool accounts_load(Accounts *accounts, GError **error);

/* Of Account; borrowed, and each lives as long as `accounts`. */
const GPtrArray *accounts_list(const Accounts *accounts);
/* NULL while the repository's installation is not known. */
Account *accounts_find(const Accounts *accounts, Endpoint endpoint, const char *repo);
/* The app's, once an installation has been found; else NULL. Borrowed. */
const char *accounts_app_login(const Accounts *accounts);

/* False if something must be asked before that endpoint can be; `*first` then borrows `repo`. */
bool accounts_are_ready(const Accounts *accounts, Endpoint endpoint, const char *repo, uint64_t now,
                        GitHubRequest *first);
/* What to send as the account's token; NULL for none. The caller owns it. */
char *accounts_bearer(const Accounts *accounts, const Account *account);
/* Learns from a reply: the time, an installation, a token, or that one of them is out of date. */
void accounts_observe(Accounts *accounts, Endpoint endpoint, const char *repo,
                      const GitHubReply *reply, uint64_t now);
/* After GitHub has rejected `sent`. True if the account's next request will carry another token. */
bool accounts_replace_token(Accounts *accounts, Account *account, const char *sent);

/* As github_client_status(). */
GitHubStatus accounts_status(const Accounts *accounts, const char *repo, uint64_t now);
void accounts_log_pause(const Accounts *accounts, const Account *account, uint64_t now);
