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
} Reading;

/* Outside text, fit for a message. The token goes first, or a cut could leave half of it. */
static char *quote(const Reading *reading, const char *text)
{
    g_autoptr(GString) safe = g_string_new(text);

    if (reading->sent->token)
        g_string_replace(safe, reading->sent->token, "[token]", 0);
    g_autofree char *line = text_first_line(safe->str, MAX_QUOTED_CHARACTERS);
    return text_printable(line);
}

/* The message reads "GET url: what happened (detail); advice". The last two may be NULL. */
static void conclude(const Reading *reading, ReplyOutcome outcome, const char *what,
                     const char *detail, const char *advice)
{
    const char *url = reading->sent->url;
    g_autofree char *path = g_strndup(url, strcspn(url, "?"));
    g_autofree char *quoted_path = quote(reading, path);
    g_autofree char *quoted_detail = quote(reading, detail);
    GString *message = g_string_new(NULL);

    g_string_printf(message, "GET %s: %s", quoted_path, what);
    if (quoted_detail[0])
        g_string_append_printf(message, " (%s)", quoted_detail);
    if (advice)
        g_string_append_printf(message, "; %s", advice);
    reading->reply->outcome = outcome;
    reading->reply->message = g_string_free(message, FALSE);
}

static RetryAction read_failure(const Reading *reading)
{
    const char *problem = reading->response->problem;

    switch (reading->response->result) {
    case HTTP_UNTRUSTED:
        conclude(reading, REPLY_REFUSED, "the server's certificate cannot be verified", problem,
                 "for a private authority, name its certificate in github.ca_file");
        return RETRY_NONE;
    case HTTP_TOO_LARGE:
        conclude(reading, REPLY_REFUSED,
                 "the reply is larger than the limit of " G_STRINGIFY(HTTP_MAX_BODY_MIB) " MiB",
                 NULL, "check that github.api_url leads to GitHub");
        return RETRY_SHRINK;
    case HTTP_UNREACHABLE:
        conclude(reading, REPLY_FAILED, "cannot connect", problem,
                 "check github.api_url, the network and any proxy");
        return RETRY_AS_IS;
    default:
        conclude(reading, REPLY_FAILED, "the reply broke off or never came", problem,
                 "if it lasts, check GitHub's status, the network and any proxy");
        return RETRY_LIGHTEN;
    }
}

/* Where a Link or a Location leads; NULL, and a refusal, unless that is the same origin. */
static char *resolve(const Reading *reading, const char *reference)
{
    g_autofree char *url = url_resolve(reading->sent->url, reference);

    if (url && url_same_origin(url, reading->sent->url))
        return g_steal_pointer(&url);

    g_autofree char *origin = url ? url_origin(url) : NULL;
    conclude(reading, REPLY_REFUSED, "the reply points to another origin, which is not followed",
             origin ? origin : "not a valid URL", "if GitHub is there, set github.api_url to it");
    return NULL;
}

static RetryAction read_redirect(const Reading *reading, const char *location)
{
    reading->reply->next_url = resolve(reading, location);
    if (!reading->reply->next_url)
        return RETRY_NONE;
    conclude(reading, REPLY_REFUSED, "too many redirects", NULL,
             "check github.api_url and any proxy");
    return RETRY_FOLLOW;
}

static void read_link(const Reading *reading)
{
    const SentRequest *sent = reading->sent;
    const char *header = http_header(reading->response, "link");
    g_autofree char *link =
        header && sent->endpoint != ENDPOINT_MERGE_BASE ? paging_next_link(header) : NULL;
    g_autofree char *next = link ? resolve(reading, link) : NULL;
    g_autoptr(GError) error = NULL;

    reading->reply->trail = sent->trail;
    if (!next)
        return;
    if (paging_advance(&reading->reply->trail, sent->url, next, &error))
        reading->reply->next_url = paging_regrow(next, sent->page_size);
    else
        conclude(reading, REPLY_REFUSED, error->message, NULL,
                 "check github.api_url and any proxy, or read less with `since`");
}

/* It will be sent back in a header, and stored as text. */
static bool is_sendable(const char *etag)
{
    while (g_ascii_isprint(*etag))
        etag++;
    return !*etag;
}

static RetryAction read_page(const Reading *reading)
{
    const GByteArray *body = reading->response->body;
    const char *etag = http_header(reading->response, "etag");
    GitHubReply *reply = reading->reply;
    g_autoptr(GError) error = NULL;

    if (!github_decode(reading->sent->endpoint, (char *)body->data, body->len, reply, &error)) {
        const bool past_limit = error_kind(error) == ERROR_USAGE;

        conclude(reading, past_limit ? REPLY_REFUSED : REPLY_FAILED, "the reply cannot be read",
                 error->message, "check github.api_url, and that no proxy answers in its place");
        return past_limit ? RETRY_SHRINK : RETRY_AS_IS;
    }
    reply->url = g_strdup(reading->sent->url);
    reply->etag = etag && etag[0] && is_sendable(etag) ? g_strdup(etag) : NULL;
    read_link(reading);
    return RETRY_NONE;
}

static const char *advice_when_forbidden(const Reading *reading, const char *complaint)
{
    if (http_header(reading->response, "x-github-sso"))
        return "authorise the token for the organisation's single sign-on";
    if (strcasestr(complaint, "access blocked"))
        return "GitHub has blocked the repository: take it out of the config";
    if (strcasestr(complaint, "login attempts"))
        return "GitHub locks an account for a while after bad tokens: check the token, and wait";
    if (!reading->sent->token)
        return "give a token, in github.token_file or $GH_TOKEN";
    return "let the token read this repository's metadata, contents, issues and pull requests";
}

static const char *advice_when_absent(const Reading *reading)
{
    if (reading->response->status != 404)
        return NULL;
    return reading->sent->token ? "check the repository's name, and that the token may read it"
                                : "check the repository's name; a private one needs a token, in "
                                  "github.token_file or $GH_TOKEN";
}

static RetryAction read_refusal(const Reading *reading)
{
    const HttpResponse *response = reading->response;
    const int status = response->status;
    g_autofree char *what = g_strdup_printf("HTTP %d", status);
    g_autofree char *complaint =
        github_decode_complaint((char *)response->body->data, response->body->len);

    if (waits_is_limited(response, complaint)) {
        conclude(reading, REPLY_FAILED, what, complaint,
                 "the rate limit does not lift: see what else uses this account's tokens");
        return RETRY_WAIT;
    }
    if (status == 401) {
        conclude(reading, REPLY_REFUSED, what, complaint,
                 reading->sent->token
                     ? "the token is wrong, expired or revoked: replace it"
                     : "this server needs a token, in github.token_file or $GH_TOKEN");
        return RETRY_NEW_TOKEN;
    }
    if (status >= 500 || status == 408 || status < 400) {
        conclude(reading, REPLY_FAILED, what, complaint,
                 "if it lasts, check GitHub's status and any proxy");
        return status < 400 ? RETRY_AS_IS : RETRY_LIGHTEN;
    }

    if ((status == 400 || status == 410) && strcasestr(complaint, "version"))
        conclude(reading, REPLY_REFUSED, what, complaint,
                 "set github.api_version to one that this server supports");
    else if (status == 404 || status == 409 || status == 410 || status == 422)
        conclude(reading, REPLY_ABSENT, what, complaint, advice_when_absent(reading));
    else if (status == 403)
        conclude(reading, REPLY_REFUSED, what, complaint,
                 advice_when_forbidden(reading, complaint));
    else if (status == 451)
        conclude(reading, REPLY_REFUSED, what, complaint,
                 "the repository is blocked for legal reasons: take it out of the config");
    else
        conclude(reading, REPLY_REFUSED, what, complaint, "check github.api_url and any proxy");
    return RETRY_NONE;
}

static RetryAction read_response(const Reading *reading)
{
    const int status = reading->response->status;
    const char *location = http_header(reading->response, "location");

    if (reading->response->result != HTTP_ANSWERED)
        return read_failure(reading);
    if (status == 200)
        return read_page(reading);
    if (status == 304 && reading->sent->conditional) {
        reading->reply->outcome = REPLY_NOT_MODIFIED;
        return RETRY_NONE;
    }
    if (status / 100 == 3 && location)
        return read_redirect(reading, location);
    return read_refusal(reading);
}

GitHubReply *response_check(const SentRequest *sent, const HttpResponse *response,
                            RetryAction *action)
{
    GitHubReply *reply = g_new(GitHubReply, 1);

    *reply = (GitHubReply){.status = response->status, .rate = waits_rate_limit(response)};
    *action = read_response(&(Reading){sent, response, reply});
    /* What failed may have come from a proxy, whose clock is not GitHub's. */
    if (reply->outcome != REPLY_FAILED)
        reply->date = http_header_date(response, "date");
    return reply;
}
