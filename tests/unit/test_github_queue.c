/* Every request here is for another origin than the client's, so it is refused when its turn comes
 * and nothing is sent. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "github/client.h"

typedef struct {
    uv_loop_t loop;
    GitHubClient *client;
    GString *ended; /* a letter for each call; `-` follows one that was cancelled */
} Fixture;

typedef struct {
    Fixture *fixture;
    char letter;
} Caller;

static void on_reply(GitHubReply *reply, void *context)
{
    g_autofree Caller *caller = context;

    g_string_append_c(caller->fixture->ended, caller->letter);
    if (reply->outcome == REPLY_CANCELLED)
        g_string_append_c(caller->fixture->ended, '-');
    else
        assert_int_equal(reply->outcome, REPLY_REFUSED);
    if (caller->letter == 'Q')
        github_client_close(caller->fixture->client);
    github_reply_free(reply);
}

/* A small letter is an import's request. The callback of `Q` closes the client. */
static GitHubCall *fetch(Fixture *fixture, const char *letters)
{
    GitHubCall *last = NULL;

    for (; *letters; letters++) {
        const GitHubRequest request = {.url = "http://other.invalid/",
                                       .priority = g_ascii_islower(*letters) ? PRIORITY_IMPORT
                                                                             : PRIORITY_POLL};
        Caller *caller = g_new(Caller, 1);

        *caller = (Caller){fixture, *letters};
        last = github_fetch(fixture->client, &request, on_reply, caller);
    }
    return last;
}

static void open_fixture(Fixture *fixture)
{
    const GitHubSettings settings = {.api_url = "https://host.invalid", .concurrency = 1};

    assert_int_equal(uv_loop_init(&fixture->loop), 0);
    fixture->client = github_client_new(&fixture->loop, &settings, NULL);
    fixture->ended = g_string_new("");
}

static void assert_ends(Fixture *fixture, const char *expected)
{
    uv_run(&fixture->loop, UV_RUN_DEFAULT);
    assert_string_equal(fixture->ended->str, expected);
    assert_int_equal(uv_loop_close(&fixture->loop), 0);
    g_string_free(fixture->ended, TRUE);
}

static void polls_go_first_but_do_not_starve_imports(void **state G_GNUC_UNUSED)
{
    Fixture fixture;

    open_fixture(&fixture);
    fetch(&fixture, "aABCDEFGHIJQ");
    assert_string_equal(fixture.ended->str, "");
    assert_ends(&fixture, "ABCDEFGHaIJQ");
}

static void each_call_ends_once_through_cancel_and_close(void **state G_GNUC_UNUSED)
{
    Fixture fixture;

    open_fixture(&fixture);
    github_cancel(fetch(&fixture, "aAQBC"));
    assert_string_equal(fixture.ended->str, "C-");
    assert_ends(&fixture, "C-AQB-a-");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(polls_go_first_but_do_not_starve_imports),
        cmocka_unit_test(each_call_ends_once_through_cancel_and_close),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
