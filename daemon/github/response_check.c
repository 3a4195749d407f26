#include "github/response_check.h"

#include <string.h>

#include "base/text.h"
#include "github/decode.h"
#include "github/paging.h"
#include "github/waits.h"
#include "net/url.h"

#define MAX_QUOTED_CHARACTERS 200

typedef struct {
    const SentRequest *sent;
    const HttpResponse *response;
    GitHubReply *reply;
} ResponseCheck;

/* Outside text, fit for a message. The token goes first, or a cut could leave half of it. */
static char *quote(const ResponseCheck *check, const char *text)
{
    g_autoptr(GString) safe = g_string_new(text);

    if (check->sent->token)
        g_string_replace(safe, check->sent->token, "[token]", 0);
    g_autofree char *line = text_first_line(safe->str, MAX_QUOTED_CHARACTERS);
    return text_printable(line);
}

/* The message reads "GET url: what happened (detail); advice". The last two may be NULL. */
static void conclude(const ResponseCheck *check, ReplyOutcome outcome, const char *what,
                     const char *detail, const char *advice)
{
    const char *url = check->sent->url;
    g_autofree char *path = g_strndup(url, strcspn(url, "?"));
    g_autofree char *quoted_path = quote(check, path);
    g_autofree char *quoted_detail = quote(check, detail);
    GString *message = g_string_new(NULL);

    g_string_printf(message, "%s %s: %s", endpoint_method(check->sent->endpoint), quoted_path,
                    what);
    if (quoted_detail[0])
        g_string_append_printf(message, " (%s)", quoted_detail);
    if (advice)
        g_string_append_printf(message, "; %s", advice);
    check->reply->outcome = outcome;
    check->reply->message = g_string_free(message, FALSE);
}

static RetryAction read_failure(const ResponseCheck *check)
{
    const char *problem = check->response->problem;

    switch (check->response->result) {
    case HTTP_UNTRUSTED:
        conclude(check, REPLY_REFUSED, "the server's certificate cannot be verified", problem,
                 "for a private authority, name its certificate in github.ca_file");
        return RETRY_NONE;
    case HTTP_TOO_LARGE:
        conclude(check, REPLY_REFUSED,
                 "the reply is larger than the limit of " G_STRINGIFY(HTTP_MAX_BODY_MIB) " MiB",
                 NULL, "check that github.api_url leads to GitHub");
        return RETRY_SHRINK;
    case HTTP_UNREACHABLE:
        conclude(check, REPLY_FAILED, "cannot connect", problem,
                 "check github.api_url, the network and any proxy");
        return RETRY_AS_IS;
    default:
        conclude(check, REPLY_FAILED, "the reply broke off or never came", problem,
                 "if it lasts, check GitHub's status, the network and any proxy");
        return RETRY_LIGHTEN;
    }
}

/* Where a Link or a Location leads; NULL, and a refusal, unless that is the same origin. */
static char *resolve(const ResponseCheck *check, const char *reference)
{
    g_autofree char *url = url_resolve(check->sent->url, reference);

    if (url && url_same_origin(url, check->sent->url))
        return g_steal_pointer(&url);

    g_autofree char *origin = url ? url_origin(url) : NULL;
    conclude(check, REPLY_REFUSED, "the reply points to another origin, which is not followed",
             origin ? origin : "not a valid URL", "if GitHub is there, set github.api_url to it");
    return NULL;
}

static RetryAction read_redirect(const ResponseCheck *check, const char *location)
{
    check->reply->next_url = resolve(check, location);
    if (!check->reply->next_url)
        return RETRY_NONE;
    conclude(check, REPLY_REFUSED, "too many redirects", NULL,
             "check github.api_url and any proxy");
    return RETRY_FOLLOW;
}

static void read_link(const ResponseCheck *check)
{
    const SentRequest *sent = check->sent;
    const char *header = http_header(check->response, "link");
    g_autofree char *link =
        header && sent->endpoint != ENDPOINT_MERGE_BASE ? paging_next_link(header) : NULL;
    g_autofree char *next = link ? resolve(check, link) : NULL;
    g_autoptr(GError) error = NULL;

    check->reply->trail = sent->trail;
    if (!next)
        return;
    if (paging_advance(&check->reply->trail, sent->url, next, &error))
        check->reply->next_url = paging_regrow(next, sent->page_size);
    else
        conclude(check, REPLY_REFUSED, error->message, NULL,
                 "check github.api_url and any proxy, or read less with `since`");
}

/* It will be sent back in a header, and stored as text. */
static bool is_sendable(const char *etag)
{
    while (g_ascii_isprint(*etag))
        etag++;
    return !*etag;
}

static RetryAction read_page(const ResponseCheck *check)
{
    const GByteArray *body = check->response->body;
    const char *etag = http_header(check->response, "etag");
    GitHubReply *reply = check->reply;
    g_autoptr(GError) error = NULL;

    if (!github_decode(check->sent->endpoint, (char *)body->data, body->len, reply, &error)) {
        const bool past_limit = error_kind(error) == ERROR_USAGE;

        conclude(check, past_limit ? REPLY_REFUSED : REPLY_FAILED, "the reply cannot be read",
                 error->message, "check github.api_url, and that no proxy answers in its place");
        return past_limit ? RETRY_SHRINK : RETRY_AS_IS;
    }
    reply->url = g_strdup(check->sent->url);
    reply->etag = etag && etag[0] && is_sendable(etag) ? g_strdup(etag) : NULL;
    read_link(check);
    return RETRY_NONE;
}

static const char *advice_when_forbidden(const ResponseCheck *check, const char *complaint)
{
    if (http_header(check->response, "x-github-sso"))
        return "authorise the token for the organisation's single sign-on";
    if (strcasestr(complaint, "access blocked"))
        return "GitHub has blocked the repository: take it out of the config";
    if (strcasestr(complaint, "login attempts"))
        return "GitHub locks an account for a while after bad tokens: check the token, and wait";
    if (endpoint_is_the_apps(check->sent->endpoint))
        return "check the app's installation, in the settings of the repository's owner";
    if (!check->sent->token)
        return "give a token, in github.token_file or $GH_TOKEN";
    return "let the token read this repository's metadata, contents, issues and pull requests";
}

static const char *advice_when_absent(const ResponseCheck *check)
{
    if (check->response->status != 404)
        return NULL;
    if (endpoint_is_the_apps(check->sent->endpoint))
        return "check the repository's name, and install the app on it";
    return check->sent->token ? "check the repository's name, and that the token may read it"
                              : "check the repository's name; a private one needs a token, in "
                                "github.token_file or $GH_TOKEN";
}

static const char *advice_when_rejected(const ResponseCheck *check)
{
    if (endpoint_is_the_apps(check->sent->endpoint))
        return "check github.app.id, and that the key is one of that app's";
    return check->sent->token ? "the token is wrong, expired or revoked: replace it"
                              : "this server needs a token, in github.token_file or $GH_TOKEN";
}

static Refusal refusal_of(int status, const char *complaint)
{
    if (strcasestr(complaint, "archived"))
        return REFUSAL_ARCHIVED;
    if (status == 410 && strcasestr(complaint, "disabled"))
        return REFUSAL_ISSUES_OFF;
    if (status == 404 || status == 410)
        return REFUSAL_GONE;
    if (strcasestr(complaint, " locked") || strcasestr(complaint, "commenting is disabled"))
        return REFUSAL_LOCKED;
    return status == 403 ? REFUSAL_PERMISSION : REFUSAL_OTHER;
}

static const char *advice_on_write(const ResponseCheck *check)
{
    if (check->reply->refusal != REFUSAL_PERMISSION)
        return NULL;
    return check->sent->endpoint == ENDPOINT_CREATE_STATUS
               ? "let the token write this repository's commit statuses"
               : "let the token write this repository's issues and pull requests";
}

static void read_write_refusal(const ResponseCheck *check, const char *what, const char *complaint)
{
    const Refusal refusal = refusal_of(check->response->status, complaint);
    const bool is_absent = refusal == REFUSAL_GONE || refusal == REFUSAL_ISSUES_OFF;

    check->reply->refusal = refusal;
    conclude(check, is_absent ? REPLY_ABSENT : REPLY_REFUSED, what, complaint,
             advice_on_write(check));
}

static RetryAction read_refusal(const ResponseCheck *check)
{
    const HttpResponse *response = check->response;
    const int status = response->status;
    g_autofree char *what = g_strdup_printf("HTTP %d", status);
    g_autofree char *complaint =
        github_decode_complaint((char *)response->body->data, response->body->len);

    if (waits_is_limited(check->sent->endpoint, response, complaint)) {
        conclude(check, REPLY_FAILED, what, complaint,
                 "the rate limit does not lift: see what else uses this account's tokens");
        return RETRY_WAIT;
    }
    if (status == 401) {
        conclude(check, REPLY_REFUSED, what, complaint, advice_when_rejected(check));
        return RETRY_NEW_TOKEN;
    }
    if (status >= 500 || status == 408 || status == HTTP_TOO_MANY_REQUESTS || status < 400) {
        conclude(check, REPLY_FAILED, what, complaint,
                 "if it lasts, check GitHub's status and any proxy");
        return status < 400 ? RETRY_AS_IS : RETRY_LIGHTEN;
    }
    if (status == 422 && (check->sent->endpoint == ENDPOINT_PULL_FILES ||
                          (check->sent->endpoint == ENDPOINT_COMMIT_FILES &&
                           !strcasestr(complaint, "no commit found")))) {
        conclude(check, REPLY_ABSENT, what, complaint, NULL);
        check->reply->refusal = REFUSAL_SLOW_DIFF;
        return RETRY_ONCE;
    }

    if ((status == 400 || status == 410) && strcasestr(complaint, "version"))
        conclude(check, REPLY_REFUSED, what, complaint,
                 "set github.api_version to one that this server supports");
    else if (endpoint_operation(check->sent->endpoint) != OPERATION_READ)
        read_write_refusal(check, what, complaint);
    else if (status == 403 && check->sent->endpoint == ENDPOINT_IDENTITY &&
             strcasestr(complaint, "integration"))
        check->reply->login = g_strdup(ACTIONS_LOGIN); /* a workflow's token may not ask */
    else if (status == 404 || status == 409 || status == 410 || status == 422)
        conclude(check, REPLY_ABSENT, what, complaint, advice_when_absent(check));
    else if (status == 403)
        conclude(check, REPLY_REFUSED, what, complaint, advice_when_forbidden(check, complaint));
    else if (status == 451)
        conclude(check, REPLY_REFUSED, what, complaint,
                 "the repository is blocked for legal reasons: take it out of the config");
    else
        conclude(check, REPLY_REFUSED, what, complaint, "check github.api_url and any proxy");
    return RETRY_NONE;
}

static RetryAction read_response(const ResponseCheck *check)
{
    const int status = check->response->status;
    const char *location = http_header(check->response, "location");

    if (check->response->result != HTTP_ANSWERED)
        return read_failure(check);
    if (status == 200 || status == 201)
        return read_page(check);
    if (status == 304 && check->sent->conditional) {
        check->reply->outcome = REPLY_NOT_MODIFIED;
        return RETRY_NONE;
    }
    if (status / 100 == 3 && location)
        return read_redirect(check, location);
    return read_refusal(check);
}

/* Only an answer that turns a request down, or sends it elsewhere, shows that nothing was done. A
 * create can end in a 500 and have succeeded. */
static bool may_have_acted(const HttpResponse *response)
{
    const int status = response->status;

    if (response->result != HTTP_ANSWERED)
        return response->result != HTTP_UNREACHABLE && response->result != HTTP_UNTRUSTED;
    return status == 408 || !(status / 100 == 4 || status == 301 || status == 307 || status == 308);
}

GitHubReply *response_check(const SentRequest *sent, const HttpResponse *response,
                            RetryAction *action)
{
    GitHubReply *reply = g_new(GitHubReply, 1);

    *reply = (GitHubReply){.status = response->status, .rate = waits_rate_limit(response)};
    *action = read_response(&(ResponseCheck){sent, response, reply});
    /* What failed may have come from a proxy, whose clock is not GitHub's. */
    if (reply->outcome != REPLY_FAILED)
        reply->date = http_header_date(response, "date");
    if (endpoint_operation(sent->endpoint) == OPERATION_CREATE && reply->outcome != REPLY_OK &&
        may_have_acted(response)) {
        reply->outcome = REPLY_UNKNOWN;
        *action = RETRY_NONE;
    }
    return reply;
}
