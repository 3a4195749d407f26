/* How the texts of one PR bear on each other, and what a reference records. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <string.h>

#include "wordings.h"

static void assert_pull(PullText pull, const char *expected)
{
    g_autoptr(GPtrArray) references = read_pull(pull);
    g_autofree char *found = describe_references(references);

    assert_string_equal(found, expected);
}

static void a_stated_source_outweighs_guesses(void **state G_GNUC_UNUSED)
{
    assert_pull((PullText){.title = "Mend it (#22)", .body = "Backport of #31"}, "backport 31");
    assert_pull((PullText){.head = "backport-22", .body = "Backport of #31"}, "backport 31");
    assert_pull((PullText){.title = "Mend it (#22)", .body = "Also backports #31"},
                "backport? 22, backport 31");
    assert_pull((PullText){.title = "Mend it (#22)", .body = "Backport of " SHA},
                "backport? 22, backport 0a1b2c3");
    assert_pull((PullText){.title = "Backport #31", .body = "- #31\n- #32"},
                "backport 31, backport? 31, backport? 32");
}

static void a_denial_cancels_only_what_was_not_stated(void **state G_GNUC_UNUSED)
{
    assert_pull((PullText){.title = "Mend it (#31)", .body = "Not a backport of #31."}, "");
    assert_pull((PullText){.title = "Backport #31", .body = "We cannot backport #31 as it is."},
                "backport 31");
}

static void the_title_says_what_a_bare_list_is(void **state G_GNUC_UNUSED)
{
    const char *const body = "For Friday:\n- #31\n- Log retries (#32)";

    assert_pull((PullText){.title = "Backports", .body = body}, "backport? 31, backport? 32");
    assert_pull((PullText){.title = "Mend the build", .body = body}, "");
    assert_pull((PullText){.title = "Release 2.7.1", .body = "Includes:\n- #31"}, "");
    assert_pull((PullText){.title = "Write the changelog", .body = "Backports:\n- #31"}, "");
}

static void a_backport_that_names_one_thing_names_its_source(void **state G_GNUC_UNUSED)
{
    assert_pull((PullText){.title = "[Backport] Cap", .body = "See #31."}, "backport? 31");
    assert_pull((PullText){.title = "[Backport] Cap", .body = "Ref #31\nRef #32"},
                "backport? 31, backport? 32");
    assert_pull((PullText){.title = "[Backport] Cap", .body = "See #31. Unrelated: #32."}, "");
    assert_pull((PullText){.title = "[Backport] Cap", .body = "Depends on #31."}, "");
    assert_pull((PullText){.title = "Prepare for the TLS backport", .body = "See #31."}, "");
    assert_pull((PullText){.title = "Mend the backport label", .body = "See #31."}, "");
}

static void the_base_is_no_number(void **state G_GNUC_UNUSED)
{
    assert_pull((PullText){.base = "stable27", .title = "[Backport 27] Cap", .head = "bp-27"}, "");
}

static void a_log_of_the_branch_names_no_source(void **state G_GNUC_UNUSED)
{
    const char *const body = "- Part of #21 (#22)\n- Cap (#23)\n- Backport #31 (#40)";

    assert_pull((PullText){.title = "Backport a fix", .body = body}, "");
}

static void a_copied_description_claims_nothing(void **state G_GNUC_UNUSED)
{
    const char *const body = "Cherry-pick of #22<hr>Automatic backport of #31";

    assert_pull((PullText){.head = "bp/2.7/pr-31", .body = body}, "backport 31, backport 31");
    assert_pull((PullText){.head = "topic", .body = body}, "backport 22, backport 31");
}

static void a_chain_gives_its_origin(void **state G_GNUC_UNUSED)
{
    assert_pull((PullText){.head = "backport-40-to-2.7",
                           .body = "Backport of #40\n\n---\n\nBackport of #31"},
                "backport 31");
}

static void a_pr_to_the_default_branch_claims_nothing(void **state G_GNUC_UNUSED)
{
    assert_pull((PullText){.title = "Backport #31 (#32)",
                           .head = "backport-31-to-2.7",
                           .body = "Backports:\n- #33\n\nReverts #22. Follow-up to #23.",
                           .to_default_branch = true},
                "revert 22, followup 23");
}

static void each_text_gives_its_own_reference_once(void **state G_GNUC_UNUSED)
{
    g_autoptr(GPtrArray) references =
        read_pull((PullText){.head = "backport-31-to-2.7",
                             .title = "Backport #31",
                             .body = "See #31. Same as #31. A **minimal** backport of #31. Bye."});
    const ReferenceSite sites[] = {SITE_HEAD, SITE_TITLE, SITE_BODY};
    const char *const excerpts[] = {"backport-31-to-2.7", "Backport #31",
                                    "A minimal backport of #31."};

    assert_int_equal(references->len, G_N_ELEMENTS(sites));
    for (guint i = 0; i < G_N_ELEMENTS(sites); i++) {
        const Reference *reference = references->pdata[i];
        assert_int_equal(reference->site, sites[i]);
        assert_string_equal(reference->excerpt, excerpts[i]);
        assert_true(reference->partial && !reference->tentative);
    }
}

static void mentions_keep_their_repository_and_hash(void **state G_GNUC_UNUSED)
{
    g_autoptr(GPtrArray) references = as_body("Job 12345678 ran other/lib#31 at 0A1B2C3D.");
    const Reference *const *found = (const Reference *const *)references->pdata;

    assert_int_equal(references->len, 2);
    assert_int_equal(found[0]->kind, REFERENCE_MENTION);
    assert_string_equal(found[0]->repo, "other/lib");
    assert_int_equal(found[0]->number, 31);
    assert_null(found[1]->repo);
    assert_string_equal(found[1]->sha, "0a1b2c3d");
}

static void a_long_sentence_is_cut_around_its_target(void **state G_GNUC_UNUSED)
{
    g_autoptr(GString) body = g_string_new(NULL);

    for (int i = 0; i < 400; i++)
        g_string_append(body, i == 200 ? "see\x1b #31 " : "größe ");

    g_autoptr(GPtrArray) references = as_body(body->str);
    const char *excerpt = ((const Reference *)references->pdata[0])->excerpt;
    assert_non_null(strstr(excerpt, "see  #31"));
    assert_true(g_str_has_prefix(excerpt, "…") && g_str_has_suffix(excerpt, "…"));
    assert_in_range(strlen(excerpt), 100, 170);
}

static void a_text_gives_no_more_than_the_limit(void **state G_GNUC_UNUSED)
{
    g_autoptr(GString) body = g_string_new("Backports:\n");

    for (int i = 0; i < 2 * REFERENCES_MAX_PER_TEXT; i++)
        g_string_append_printf(body, "- #%d\n", 1000 + i);

    g_autoptr(GPtrArray) references = as_body(body->str);
    assert_int_equal(references->len, REFERENCES_MAX_PER_TEXT);
}

/* So long a fence overflows the stack of PCRE2's machine code, and so nothing is hidden. */
static void a_text_that_a_search_gave_up_on_claims_nothing(void **state G_GNUC_UNUSED)
{
    g_autofree char *fence = g_strnfill(20000, '`');
    g_autofree char *body =
        g_strconcat("Reverts #22.\n\n```\n\nBackport of #31\n\nPR-URL: #32\n\n", fence, NULL);
    g_autofree char *message = g_strconcat("Mend it\n\n", body, NULL);
    g_autoptr(GPtrArray) references = as_commit(message);
    g_autofree char *found = describe_references(references);

    assert_string_equal(found, "revert 22");
    assert_pull((PullText){.body = body}, "revert 22");
    assert_pull((PullText){.body = "Backport of #31"}, "backport 31");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stated_source_outweighs_guesses),
        cmocka_unit_test(a_denial_cancels_only_what_was_not_stated),
        cmocka_unit_test(the_title_says_what_a_bare_list_is),
        cmocka_unit_test(a_backport_that_names_one_thing_names_its_source),
        cmocka_unit_test(the_base_is_no_number),
        cmocka_unit_test(a_log_of_the_branch_names_no_source),
        cmocka_unit_test(a_copied_description_claims_nothing),
        cmocka_unit_test(a_chain_gives_its_origin),
        cmocka_unit_test(a_pr_to_the_default_branch_claims_nothing),
        cmocka_unit_test(each_text_gives_its_own_reference_once),
        cmocka_unit_test(mentions_keep_their_repository_and_hash),
        cmocka_unit_test(a_long_sentence_is_cut_around_its_target),
        cmocka_unit_test(a_text_gives_no_more_than_the_limit),
        cmocka_unit_test(a_text_that_a_search_gave_up_on_claims_nothing),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
