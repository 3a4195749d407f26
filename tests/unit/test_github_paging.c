#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "github/paging.h"
#include "net/url.h"

#define LIST "https://host.invalid/list"

/* Takes `actual`. */
static void assert_text(char *actual, const char *expected)
{
    g_autofree char *owned = actual;

    assert_string_equal(owned ? owned : "(none)", expected ? expected : "(none)");
}

static void the_next_link_is_found_in_any_place_and_spelling(void **state G_GNUC_UNUSED)
{
    assert_text(paging_next_link("<a>; rel=\"prev\", <b?x=1,2>; rel=\"next\", <c>; rel=\"last\""),
                "b?x=1,2");
    assert_text(paging_next_link("<b>;REL=Next"), "b");
    assert_text(paging_next_link("<b>; type=\"x\"; rel=\"last next\"; title=y"), "b");
    assert_text(paging_next_link("<a?rel=next>; rel=\"first\"; title=\"next\""), NULL);
    assert_text(paging_next_link("<a>; rel=\"nextish\""), NULL);
    assert_text(paging_next_link("<a; rel=\"next\""), NULL);
    assert_text(paging_next_link(""), NULL);
}

static void a_smaller_page_starts_at_the_same_item(void **state G_GNUC_UNUSED)
{
    assert_text(paging_shrink(LIST "?per_page=100", 100), LIST "?per_page=50&page=1");
    assert_text(paging_shrink(LIST "?page=3&per_page=100&x=y", 100),
                LIST "?page=5&per_page=50&x=y");
    assert_text(paging_shrink(LIST "?per_page=25&page=2", 100), LIST "?per_page=5&page=6");
    assert_text(paging_shrink(LIST "?per_page=30&page=2", 30), LIST "?per_page=5&page=7");
    assert_text(paging_shrink(LIST "?page=2", 300), LIST "?page=4&per_page=100");
    assert_text(paging_shrink(LIST "?per_page=1&page=9", 100), NULL);
    assert_text(paging_shrink(LIST "?per_page=100&page=2&after=Y3Vy", 100), NULL);
    assert_text(paging_shrink(LIST "?per_page=100&page=2147483647", 100), NULL);
    assert_text(paging_shrink(LIST, 0), NULL);
}

static void a_page_grows_back_where_a_full_one_starts(void **state G_GNUC_UNUSED)
{
    assert_text(paging_regrow(LIST "?per_page=25&page=4", 100), LIST "?per_page=25&page=4");
    assert_text(paging_regrow(LIST "?per_page=25&page=5", 100), LIST "?per_page=100&page=2");
    assert_text(paging_regrow(LIST "?per_page=25&page=5", 25), LIST "?per_page=25&page=5");
    assert_text(paging_regrow(LIST "?page=2", 300), LIST "?page=2");
}

/* How many pages are read of a list whose links go back to page `first` after page `last`. */
static int pages_read(int first, int last, const char *refusal)
{
    g_autoptr(GError) error = NULL;
    PageTrail trail = {0};
    int count = 0;

    for (int page = 1; !error; count++) {
        g_autofree char *url = url_with_number(LIST, "page", page);
        page = page == last ? first : page + 1;
        g_autofree char *next = url_with_number(LIST, "page", page);
        const bool advanced = paging_advance(&trail, url, next, &error);
        assert_int_equal(advanced, !error);
    }
    assert_non_null(strstr(error->message, refusal));
    return count;
}

static void every_walk_ends(void **state G_GNUC_UNUSED)
{
    assert_int_equal(pages_read(1, 1, "cycle"), 1);
    assert_in_range(pages_read(1, 2, "cycle"), 2, 6);
    assert_in_range(pages_read(10, 40, "cycle"), 40, 120);
    assert_int_equal(pages_read(1, G_MAXINT, "10000 pages"), PAGING_MAX_PAGES);
}

static void an_origin_is_scheme_host_and_port(void **state G_GNUC_UNUSED)
{
    assert_true(url_same_origin(LIST, "HTTPS://Host.Invalid:443/other"));
    assert_false(url_same_origin(LIST, "http://host.invalid/list"));
    assert_false(url_same_origin(LIST, "https://host.invalid:8443/list"));
    assert_false(url_same_origin(LIST, "https://host.invalid.other.invalid/list"));
    assert_false(url_same_origin(LIST, "https://host.invalid@other.invalid/list"));
    assert_false(url_same_origin("no url", "no url"));
    assert_text(url_resolve(LIST "?page=1", "/moved?page=2"), "https://host.invalid/moved?page=2");
    assert_text(url_resolve(LIST, "https://user:secret@host.invalid/list#part"), LIST);
}

static void a_request_escapes_its_parameters(void **state G_GNUC_UNUSED)
{
    const GitHubRequest commits = {ENDPOINT_COMMITS, .repo = "a/b", .ref = "x&y"};
    const GitHubRequest comments = {ENDPOINT_COMMENTS, .repo = "a/b", .since = 60};
    const GitHubRequest base = {ENDPOINT_MERGE_BASE, .repo = "a/b", .base = "main", .ref = "r/#1"};

    assert_text(github_request_url(&commits, "/v3"),
                "/v3/repos/a/b/commits?sha=x%26y&per_page=100");
    assert_text(github_request_url(&comments, ""),
                "/repos/a/b/issues/comments?sort=updated&direction=asc&per_page=100"
                "&since=1970-01-01T00:01:00Z");
    assert_text(github_request_url(&base, ""),
                "/repos/a/b/compare/main...r%2F%231?per_page=1&page=2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_next_link_is_found_in_any_place_and_spelling),
        cmocka_unit_test(a_smaller_page_starts_at_the_same_item),
        cmocka_unit_test(a_page_grows_back_where_a_full_one_starts),
        cmocka_unit_test(every_walk_ends),
        cmocka_unit_test(an_origin_is_scheme_host_and_port),
        cmocka_unit_test(a_request_escapes_its_parameters),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
