#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "github/response_check.h"
#include "github/throttle.h"

typedef struct {
    ReplyOutcome outcome;
    RetryAction action;
    Refusal refusal;
} Ending;

static Ending end_of(Endpoint endpoint, HttpResult result, int status, const char *message)
{
    g_autoptr(GHashTable) headers = g_hash_table_new(g_str_hash, g_str_equal);
    char *json = g_strdup_printf("{\"message\": \"%s\"}", message);
    g_autoptr(GByteArray) body = g_byte_array_new_take((guint8 *)json, strlen(json));
    const HttpResponse response = {result, "a problem", status, headers, body};
    const SentRequest sent = {.endpoint = endpoint, .url = "https://host.invalid/"};
    RetryAction action = RETRY_NONE;
    g_autoptr(GitHubReply) reply = response_check(&sent, &response, &action);

    return (Ending){reply->outcome, action, reply->refusal};
}

static void a_create_that_may_have_arrived_is_not_sent_again(void **state G_GNUC_UNUSED)
{
    /* The 201 has no comment in it. */
    static const int STATUSES[] = {0, 201, 303, 408, 500, 502};

    for (size_t i = 0; i < G_N_ELEMENTS(STATUSES); i++) {
        const HttpResult result = STATUSES[i] ? HTTP_ANSWERED : HTTP_BROKEN;
        const Ending create = end_of(ENDPOINT_CREATE_COMMENT, result, STATUSES[i], "");

        assert_int_equal(create.outcome, REPLY_UNKNOWN);
        assert_int_equal(create.action, RETRY_NONE);
        assert_int_not_equal(end_of(ENDPOINT_EDIT_COMMENT, result, STATUSES[i], "").action,
                             RETRY_NONE);
    }
}

static void a_create_that_did_nothing_is_sent_again(void **state G_GNUC_UNUSED)
{
    const Endpoint create = ENDPOINT_CREATE_ISSUE;

    assert_int_equal(end_of(create, HTTP_UNREACHABLE, 0, "").action, RETRY_AS_IS);
    assert_int_equal(end_of(create, HTTP_ANSWERED, 403, "secondary rate limit").action, RETRY_WAIT);
    assert_int_equal(end_of(create, HTTP_ANSWERED, 422, "was submitted too quickly").action,
                     RETRY_WAIT);
}

static void a_refusal_has_its_cause_and_spares_the_token(void **state G_GNUC_UNUSED)
{
    static const struct {
        int status;
        Refusal refusal;
        const char *message;
    } CASES[] = {
        {403, REFUSAL_PERMISSION, "Resource not accessible by integration"},
        {403, REFUSAL_LOCKED, "Unable to create comment because issue is locked."},
        {403, REFUSAL_LOCKED, "Commenting is disabled on issues with more than 2500 comments"},
        {403, REFUSAL_ARCHIVED, "Repository was archived so is read-only."},
        {410, REFUSAL_ISSUES_OFF, "Issues are disabled for this repo"},
        {410, REFUSAL_GONE, "This issue was deleted"},
        {404, REFUSAL_GONE, "Not Found"},
        {422, REFUSAL_OTHER, "Validation Failed"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        const Ending ending =
            end_of(ENDPOINT_CREATE_COMMENT, HTTP_ANSWERED, CASES[i].status, CASES[i].message);

        assert_true(ending.outcome == REPLY_REFUSED || ending.outcome == REPLY_ABSENT);
        assert_int_equal(ending.refusal, CASES[i].refusal);
        assert_int_equal(ending.action, RETRY_NONE);
    }
}

static void a_body_holds_the_fields_that_are_set(void **state G_GNUC_UNUSED)
{
    g_autofree char *body = github_request_body(
        &(GitHubRequest){ENDPOINT_EDIT_ISSUE, .fields = {.title = "\"a\"\n\xff", .state = "open"}});

    assert_string_equal(body, "{\"title\":\"\\\"a\\\"\\n\uFFFD\",\"state\":\"open\"}");
    assert_null(github_request_body(&(GitHubRequest){.endpoint = ENDPOINT_ISSUE}));
}

static void writes_slow_to_one_a_second_and_stop_for_the_hour(void **state G_GNUC_UNUSED)
{
    const uint64_t start = 7000;
    WritePace pace = {0};
    uint64_t now = start;

    for (int written = 0; written < WRITES_PER_HOUR; written++) {
        now = MAX(now, write_pace_opens_at(&pace));
        assert_int_equal(now - start, MAX(written + 1 - WRITE_BURST, 0) * 1000);
        assert_true(write_pace_take(&pace, false, now));
    }
    assert_false(write_pace_take(&pace, false, start + HOUR * 1000 - 1));
    assert_true(write_pace_take(&pace, false, start + HOUR * 1000));
    assert_true(write_pace_take(&pace, true, start + HOUR * 1000));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_create_that_may_have_arrived_is_not_sent_again),
        cmocka_unit_test(a_create_that_did_nothing_is_sent_again),
        cmocka_unit_test(a_refusal_has_its_cause_and_spares_the_token),
        cmocka_unit_test(a_body_holds_the_fields_that_are_set),
        cmocka_unit_test(writes_slow_to_one_a_second_and_stop_for_the_hour),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
