#include "github/expiry.h"

#include "base/log.h"

#define TOKEN_NOTICE (14 * DAY)
/* A version is deprecated years before it ends, and the next one costs more requests. */
#define VERSION_NOTICE (90 * DAY)

Timestamp expiry_parse(const char *text)
{
    g_auto(GStrv) parts = g_strsplit(text, " ", 3);
    Timestamp moment = 0;

    if (g_strv_length(parts) != 3)
        return 0;
    g_autofree char *iso =
        g_strconcat(parts[0], "T", parts[1], g_str_equal(parts[2], "UTC") ? "Z" : parts[2], NULL);
    return timestamp_parse(iso, &moment, NULL) ? moment : 0;
}

static void warn_of_token(ExpiryWarnings *warnings, const HttpResponse *response)
{
    const char *header = http_header(response, "github-authentication-token-expiration");

    if (!header)
        return;
    const Timestamp now = http_header_date(response, "date");
    const Timestamp end = expiry_parse(header);

    /* GitHub has been known to send the current time here, for tokens that went on working. */
    if (end - now < MINUTE || end - now > TOKEN_NOTICE || now - warnings->token_warned_at < DAY)
        return;
    warnings->token_warned_at = now;
    log_event(LEVEL_WARNING, EVENT_TOKEN, &(LogFields){0},
              "the GitHub token expires in %s, at %s: replace it before then",
              duration_format(end - now).text, timestamp_format(end).text);
}

static void warn_of_version(ExpiryWarnings *warnings, const HttpResponse *response)
{
    const Timestamp end = http_header_date(response, "sunset");

    if (warnings->version_warned || !end ||
        end - http_header_date(response, "date") > VERSION_NOTICE)
        return;
    warnings->version_warned = true;
    log_message(LEVEL_WARNING,
                "GitHub ends this API version on %s: set github.api_version to a later one by then",
                timestamp_format_date(end).text);
}

void expiry_warn(ExpiryWarnings *warnings, const HttpResponse *response, const char *token)
{
    /* An app's token lasts an hour by design, and whatever issued it replaces it. */
    if (token && !g_str_has_prefix(token, "ghs_"))
        warn_of_token(warnings, response);
    warn_of_version(warnings, response);
}
