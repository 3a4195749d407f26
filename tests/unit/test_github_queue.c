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
} Bench;

typedef struct {
    Bench *bench;
    char letter;
} Caller;

static void on_reply(GitHubReply *reply, void *context)
{
    g_autofree Caller *caller = context;

    g_string_append_c(caller->bench->ended, caller->letter);
    if (reply->outcome == REPLY_CANCELLED)
        g_string_append_c(caller->bench->ended, '-');
    else
        assert_int_equal(reply->outcome, REPLY_REFUSED);
    if (caller->letter == 'Q')
        github_client_close(caller->bench->client);
    github_reply_free(reply);
}

/* A small letter is an import's request. The callback of `Q` closes the client. */
static GitHubCall *fetch(Bench *bench, const char *letters)
{
    GitHubCall *last = NULL;

    for (; *letters; letters++) {
        const GitHubRequest request = {.url = "http://other.invalid/",
                                       .priority = g_ascii_islower(*letters) ? PRIORITY_IMPORT
                                                                             : PRIORITY_POLL};
        Caller *caller = g_new(Caller, 1);

        *caller = (Caller){bench, *letters};
        last = github_fetch(bench->client, &request, on_reply, caller);
    }
    return last;
}

static void open_bench(Bench *bench)
{
    const GitHubSettings settings = {.api_url = "https://host.invalid", .concurrency = 1};

    assert_int_equal(uv_loop_init(&bench->loop), 0);
    bench->client = github_client_new(&bench->loop, &settings, NULL);
    bench->ended = g_string_new("");
}

static void assert_ends(Bench *bench, const char *expected)
{
    uv_run(&bench->loop, UV_RUN_DEFAULT);
    assert_string_equal(bench->ended->str, expected);
    assert_int_equal(uv_loop_close(&bench->loop), 0);
    g_string_free(bench->ended, TRUE);
}

static void polls_go_first_but_do_not_starve_imports(void **state G_GNUC_UNUSED)
{
    Bench bench;

    open_bench(&bench);
    fetch(&bench, "aABCDEFGHIJQ");
    assert_string_equal(bench.ended->str, "");
    assert_ends(&bench, "ABCDEFGHaIJQ");
}

static void each_call_ends_once_through_cancel_and_close(void **state G_GNUC_UNUSED)
{
    Bench bench;

    open_bench(&bench);
    github_cancel(fetch(&bench, "aAQBC"));
    assert_string_equal(bench.ended->str, "C-");
    assert_ends(&bench, "C-AQB-a-");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(polls_go_first_but_do_not_starve_imports),
        cmocka_unit_test(each_call_ends_once_through_cancel_and_close),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
