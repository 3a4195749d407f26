#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "request_cases.h"

static Request *from_member(const RequestScope *scope, const char *body)
{
    Request *request = request_from_comment(scope, body);

    for (size_t i = 0; i < scope->n_lines; i++)
        assert_true(request->effects[i] == EFFECT_NOTHING || request_may_be_in_comment(body));
    return request;
}

static void commands_name_branches(void **state G_GNUC_UNUSED)
{
    check_alike(
        from_member,
        "/backport to 1.4.x|/backport 1.4|/Backport To `1.4.x`.|/backport! to 1.4.x|"
        "/backport 0a1b2c3 4d5e6f7a to 1.4.x|/backport :1.4.x|/cherry-pick 1.4.x|"
        "/cherrypick origin/1.4.x|/trop run backport-to 1.4.x|blathers backport 1.4|"
        "@Mergifyio backport 1.4.x|@meeseeksdev please backport to 1.4.x|"
        "@acmebot cherry-pick --onto 1.4.x -c regression|Thanks.\r\n\r\n  /backport 1.4.x \r\n|"
        "/backport to 1.4.x but not 1.10.x|```\ncode\n```\n/backport 1.4.x|"
        "> Should we?\n\n/backport 1.4.x|<!-- a note -->\n/backport 1.4.x|"
        "```a``` b\n/backport 1.4.x|/backport to the 1.4.x "
        "branch|/cherrypick-1.4|/backport-to-1.4.x|/backport to release 1.4|/backport to 1.4, 1.10 "
        "is fine as it is|`<!--` opens it\n/backport 1.4.x|\xef\xbb\xbf/backport\xc2\xa0"
        "1.4.x",
        "1.4.x");
    check_alike(from_member,
                "/backport 1.4.x 1.10.x|/backport to 1.4, 1.10|/backport to 1.4.x and 1.10.x|"
                "/cherry-pick 1.4.x\n/cherry-pick 1.10.x|/trop run backport-to 1.4.x,1.10.x",
                TWO);
    check_alike(from_member, "/backport to 1.5.x|/backport 1.5.x 1.5.x main", "stray:1.5.x");
    check_alike(from_member, "/backport to squid|/backport to staging", "unclear");
    check_alike(from_member, "/backport all|/backport to 1.4+", TWO);
    check_each(NULL, from_member,
               (Case[]){{"?squid ?reef", "/backport squid reef", "stray:squid stray:reef"}, {0}});
}

static void talk_of_a_command_asks_nothing(void **state G_GNUC_UNUSED)
{
    check_alike(
        from_member,
        "Use /backport to 1.4.x|`/backport to 1.4.x`|> /backport to 1.4.x|"
        "    /backport to 1.4.x|```\n/backport to 1.4.x\n```|~~~sh\n/backport 1.4.x|"
        "````\n```\n/backport to 1.4.x\n```\n````|```\n~~~\n/backport 1.4.x\n```|"
        "<!--\n/backport 1.4.x\n-->|<pre>\n/backport 1.4.x\n</pre>|please backport to 1.4.x|"
        "@dev1 backport to 1.4.x?|/backport|/backport cancel 1.4.x|/backported 1.4.x|"
        "/cherry-pick 0a1b2c3d|/cherry-pick #12|/backport\n1.4.x|/backport to "
        "main|/backport-status|<!-- backportd:comment -->\n/backport 1.4.x|\t/backport 1.4.x|",
        "");
}

static void only_maintainers_command(void **state G_GNUC_UNUSED)
{
    assert_true(association_may_ask("OWNER") && association_may_ask("MEMBER") &&
                association_may_ask("COLLABORATOR"));
    assert_false(association_may_ask("CONTRIBUTOR") || association_may_ask("NONE") ||
                 association_may_ask(NULL));
    assert_false(request_may_be_in_comment("Looks good to me."));
}

static Request *from_description(const RequestScope *scope, const char *text)
{
    g_autofree char *kept = request_text_of(text);

    return request_from_text(scope, kept);
}

static void trailers_and_commands_in_a_text_ask(void **state G_GNUC_UNUSED)
{
    check_alike(
        from_description,
        "Cap it\n\nBackport-to: 1.4|backport: 1.4.x|**Backport to:** `1.4.x`|Cherry-pick-to: v1.4|"
        "Pick-to: 1.4|Needs-backport: 1.4|Backport-branches: 1.4.x\r\nSigned-off-by: Dev One|"
        "Caps the retries, and\n/backport 1.4",
        "1.4.x");
    check_alike(
        from_description,
        "Backport-to: 1.4.x, 1.10.x|Backport-to: 1.4\nBackport-to: 1.10|Backpatch-through: 1.4|"
        "Cc: <stable@example.org> # 1.4+|Cc: stable@example.org # v1.4.x|Backport: all",
        TWO);
    check_alike(from_description,
                "Cap it\n\nCc: stable|CC: <stable@example.org>|Cc: "
                "widget-stable@example.org|Backport: yes|Backport needed? Yes",
                NEWEST);
    check_alike(from_description, "Cc: stable@example.org # 1.10", "1.10.x");
    check_each(NULL, from_description,
               (Case[]){
                   {TWO " ?stable", "Cc: stable", "stray:stable"},
                   {"?squid ?reef", "Backport: squid, reef", "stray:squid stray:reef"},
                   {0},
               });
}

static void sentences_that_name_the_line_ask(void **state G_GNUC_UNUSED)
{
    check_alike(
        from_description,
        "This must be backported to 1.4.|## Notes\n\nThe fix SHOULD BE BACKPORTED TO 1.4.x|"
        "Please backport this to 1.4.|It is old, so we should cherry-pick it into the 1.4 branch.|"
        "Needs a backport to 1.4|Needs backporting to `1.4.x`!|A backport is needed for 1.4.|"
        "This needs a 1.4 backport.|A good candidate for backporting to 1.4|I'd like to backport "
        "this to 1.4|We plan to backport it to 1.4|Let's backport it to 1.4|I think this is worth "
        "backporting to 1.4|- To be backported to "
        "1.4|"
        "It does not apply cleanly, but should be backported to 1.4.|I'll backport to 1.4 after "
        "the merge.|"
        "This should be backported to 1.4 but not to 1.10.|Is it slow? No. Backport to 1.4.|"
        "The hang is old and this must be backported\nto 1.4.|Backport to 1.4; 1.10 has it.",
        "1.4.x");
    check_alike(from_description,
                "Should be backported to 1.4 and 1.10.|Please backport to 1.4/1.10|Backport this "
                "to 1.4 and later.|"
                "This has to be backported to all supported branches.|Needs to be cherry-picked to "
                "both 1.10.x and 1.4.x",
                TWO);
    check_each(NULL, from_description,
               (Case[]){{"stable", "Please backport to stable.", "stable"}, {0}});
    check_alike(from_description,
                "@dev1 this should get backported to 1.4|It should be merged on main and "
                "backported to 1.4|## Backport\n\n1.4\n\n## Tested on\n\n1.10",
                "1.4.x");
    check_alike(from_description, "Please backport to 1.3.", "stray:1.3");
}

static void ticked_boxes_ask(void **state G_GNUC_UNUSED)
{
    check_alike(from_description,
                "## Backports\n\n- [ ] none\n- [x] 1.4.x\n- [ ] 1.10.x|"
                "### Backport\n<!-- Tick one -->\nTick those that apply.\n\n* [X] v1.4 "
                "(LTS)\n\n### Tested on\n* [x] 1.10|"
                "Cherry-pick to:\n- [x] `1.4.x`\n\nTested on:\n- [x] 1.10.x|"
                "- [x] Backport to 1.4\n- [ ] Backport to 1.10|"
                "- [x] I chose the lines that it is backported to\n  - [x] 1.4\n  - [ ] 1.10",
                "1.4.x");
    check_alike(from_description, "- [x] Needs backport|- [x] This PR should be backported",
                NEWEST);
}

static void other_talk_of_backports_asks_nothing(void **state G_GNUC_UNUSED)
{
    check_alike(
        from_description,
        "This should not be backported to 1.4.|Don't backport to 1.4|No need to backport this to "
        "1.4.|"
        "I don't think this should be backported to 1.4.|Backport to 1.4 is not needed.|"
        "Should this be backported to 1.4?|Backport to 1.4?|Backport to 1.4 and 1.10 is not "
        "needed|Backport: upstream|Backport to 1.4 where applicable|This "
        "could be backported to 1.4.|"
        "If it is safe, please backport to 1.4.|This should be backported.|"
        "#12 should be backported to 1.4.|Bug fixes must be backported to 1.4.|Backport #12 to 1.4|"
        "It was backported to 1.4 in #12.|Backport to 1.4: #12|Backport: #12|Backport: "
        "none|Backport to 1.4: no|"
        "Backport the helper to Python 1.4|Needs a backport to 3 places|Backport to the stable API|"
        "> Please backport to 1.4|```\nBackport-to: 1.4\n```|<!-- Backport-to: 1.4 -->|"
        "Write \"please backport to 1.4\" in a comment.|~~Backport to 1.4~~|    /backport 1.4|"
        "Backport-to: <branch>|Backport-to: e.g. 1.4|Backport to: 1.4 / 1.10 (delete one)|"
        "## Backports\n- [ ] 1.4.x\n- [ ] Backport to 1.10|## Backports\n- [x] none - not a fix|"
        "## Tested on\n- [x] 1.4.x|Already backported to:\n- [x] 1.4.x|- [x] Backport|"
        "- [x] No backport needed|- [x] I added the backport labels|Cc: Dev One <dev1@example.org>|"
        "Cc: stable-team-lead|- Needs a cherry-pick to the release branch|## Backport\n- 1.4\n- "
        "1.10|",
        "");
}

static void little_of_a_text_is_kept(void **state G_GNUC_UNUSED)
{
    g_autofree char *kept =
        request_text_of("Cap the retries\n\nThey never ended. Please backport to 1.4. Thanks.");

    assert_string_equal(kept, "Please backport to 1.4.");
    assert_null(request_text_of("Cap the retries\n\nBackport of #12."));
    assert_null(request_text_of(NULL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(commands_name_branches),
        cmocka_unit_test(talk_of_a_command_asks_nothing),
        cmocka_unit_test(only_maintainers_command),
        cmocka_unit_test(trailers_and_commands_in_a_text_ask),
        cmocka_unit_test(sentences_that_name_the_line_ask),
        cmocka_unit_test(ticked_boxes_ask),
        cmocka_unit_test(other_talk_of_backports_asks_nothing),
        cmocka_unit_test(little_of_a_text_is_kept),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
