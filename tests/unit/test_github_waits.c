#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "github/expiry.h"
#include "github/throttle.h"
#include "github/waits.h"

#define DATE "date=Thu, 01 Jan 1970 01:00:00 GMT|" /* 3600 */
#define RATE(remaining, reset)                                                                     \
    DATE "x-ratelimit-limit=5000|x-ratelimit-remaining=" #remaining "|x-ratelimit-reset=" #reset

/* Shows the throttle a response, whose `headers` read "name=value|name=value". Returns how many
 * seconds a poll must then wait. */
static int64_t observe(Throttle *throttle, Duration now, int status, const char *headers,
                       const char *body)
{
    g_autoptr(GHashTable) table = g_hash_table_new(g_str_hash, g_str_equal);
    g_auto(GStrv) words = g_strsplit_set(headers, "=|", -1);
    g_autoptr(GByteArray) bytes = g_byte_array_new_take((guint8 *)g_strdup(body), strlen(body));
    const HttpResponse response = {.status = status, .headers = table, .body = bytes};
    const SentRequest sent = {.endpoint = ENDPOINT_PULLS, .url = "https://host.invalid/"};
    RetryAction action = RETRY_NONE;

    for (char **word = words; word[0] && word[1]; word += 2)
        g_hash_table_insert(table, word[0], word[1]);
    g_autoptr(GitHubReply) reply = response_check(&sent, &response, &action);
    throttle_observe(throttle, &response, reply, action, (uint64_t)now * 1000);
    return MAX((int64_t)throttle_opens_at(throttle, PRIORITY_POLL) / 1000 - now, 0);
}

static int64_t pause_after(int status, const char *headers, const char *body)
{
    return observe(&(Throttle){0}, 0, status, headers, body);
}

static void the_primary_limit_is_measured_by_githubs_clock(void **state G_GNUC_UNUSED)
{
    assert_int_equal(pause_after(403, RATE(0, 3700), ""), 100);
    assert_int_equal(pause_after(429, RATE(0, 3700), ""), 100);
    assert_int_equal(pause_after(200, RATE(0, 3700), "[]"), 100);
    assert_int_equal(pause_after(200, RATE(500, 3700), "[]"), 101);
    assert_int_equal(pause_after(200, RATE(501, 3700), "[]"), 0);
    assert_int_equal(pause_after(403, RATE(0, 3000), ""), 1);
    assert_int_equal(pause_after(403, RATE(0, 9223372036854775807), ""), HOUR + MINUTE);
    assert_int_equal(pause_after(403, RATE(900, 3700), "{\"message\":\"Not accessible\"}"), 0);
    assert_int_equal(pause_after(200, DATE, "[]"), 0);
}

static void retry_after_comes_first(void **state G_GNUC_UNUSED)
{
    assert_int_equal(pause_after(403, RATE(0, 3700) "|retry-after=7", ""), 7);
    assert_int_equal(pause_after(503, "retry-after=7", ""), 7);
    assert_int_equal(pause_after(429, DATE "retry-after=Thu, 01 Jan 1970 01:00:30 GMT", ""), 30);
    assert_int_equal(pause_after(429, "retry-after=0", ""), 1);
    assert_int_equal(pause_after(429, "retry-after=soon", ""), MINUTE);
}

static void a_limit_with_no_end_given_doubles_from_a_minute(void **state G_GNUC_UNUSED)
{
    const char *secondary = "{\"message\":\"You have exceeded a secondary rate limit\"}";
    Throttle throttle = {0};

    assert_int_equal(observe(&throttle, 0, 403, RATE(900, 3700), secondary), 60);
    assert_int_equal(observe(&throttle, 0, 403, "", secondary), 60); /* sent beside the first */
    assert_int_equal(observe(&throttle, 60, 403, "", "{\"message\":\"Abuse detection\"}"), 120);
    assert_int_equal(observe(&throttle, 180, 429, "", ""), 240);
    assert_int_equal(observe(&throttle, 420, 200, "", "[]"), 0);
    assert_int_equal(observe(&throttle, 420, 429, "", ""), 60);
}

static void an_import_leaves_the_last_requests_to_polls(void **state G_GNUC_UNUSED)
{
    Throttle throttle = {0};

    observe(&throttle, 0, 200, RATE(749, 3700), "[]");
    assert_int_equal(throttle_opens_at(&throttle, PRIORITY_IMPORT), 0);
    throttle_note_request(&throttle, PRIORITY_POLL, 0);
    assert_int_equal(throttle_opens_at(&throttle, PRIORITY_IMPORT), 101 * 1000);
    assert_int_equal(throttle_opens_at(&throttle, PRIORITY_POLL), 0);
    observe(&throttle, 0, 200, RATE(750, 3700), "[]");
    assert_int_equal(throttle_opens_at(&throttle, PRIORITY_IMPORT), 0);
}

static void a_rejected_token_rests_ever_longer(void **state G_GNUC_UNUSED)
{
    Throttle throttle = {0};

    observe(&throttle, 0, 401, "", "");
    assert_int_equal(throttle.rejected_until, 5 * 1000);
    observe(&throttle, 5, 401, "", "");
    assert_int_equal(throttle.rejected_until, 15 * 1000);
    assert_int_equal(waits_after_rejection(1000), 15 * MINUTE);
    throttle_clear(&throttle);
}

static void retries_wait_ever_longer(void **state G_GNUC_UNUSED)
{
    assert_int_equal(waits_retry_ms(1), 100);
    for (unsigned failures = 1; failures < 8; failures++)
        assert_true(waits_retry_ms(failures + 1) > waits_retry_ms(failures));
}

static void both_spellings_of_an_expiry(void **state G_GNUC_UNUSED)
{
    assert_int_equal(expiry_parse("1970-01-02 00:00:00 UTC"), DAY);
    assert_int_equal(expiry_parse("1970-01-02 02:00:00 +0200"), DAY);
    assert_int_equal(expiry_parse("never"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_primary_limit_is_measured_by_githubs_clock),
        cmocka_unit_test(retry_after_comes_first),
        cmocka_unit_test(a_limit_with_no_end_given_doubles_from_a_minute),
        cmocka_unit_test(an_import_leaves_the_last_requests_to_polls),
        cmocka_unit_test(a_rejected_token_rests_ever_longer),
        cmocka_unit_test(retries_wait_ever_longer),
        cmocka_unit_test(both_spellings_of_an_expiry),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
