#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include "git/mirror.h"

static void test_it_goes_to_the_apis_origin_and_its_git_host(G_GNUC_UNUSED void **state)
{
    assert_true(mirror_may_send_token("https://api.github.com", "https://github.com/a/b.git"));
    assert_true(
        mirror_may_send_token("https://api.acme.example", "https://ACME.example:443/a.git"));
    assert_true(mirror_may_send_token("https://git.example/api/v3", "https://git.example/a/b.git"));
}

static void test_it_goes_nowhere_else(G_GNUC_UNUSED void **state)
{
    static const char *const URLS[] = {
        "http://acme.example/a/b.git",
        "https://acme.example:8443/a/b.git",
        "https://git.acme.example/a/b.git",
        "https://acme.example.other.example/a/b.git",
        "https://acme.example@other.example/a/b.git",
        "",
    };

    for (size_t i = 0; i < G_N_ELEMENTS(URLS); i++)
        assert_false(mirror_may_send_token("https://api.acme.example", URLS[i]));
    assert_false(mirror_may_send_token("https://git.acme.example", "https://acme.example/a.git"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_it_goes_to_the_apis_origin_and_its_git_host),
        cmocka_unit_test(test_it_goes_nowhere_else),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
