#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "publish/markdown.h"
#include "publish/texts.h"
#include "store/queries.h"

#define JOINER "\xe2\x81\xa0"

enum {
    GITHUB_LONGEST_BODY = 65536
};

static void expect_words(const char *text, References references, const char *expected)
{
    g_autoptr(GString) out = g_string_new(NULL);

    markdown_add_words(out, text, references);
    assert_string_equal(out->str, expected);
}

static void words_that_github_acts_on_become_code(void **state G_GNUC_UNUSED)
{
    expect_words("trop tôt (since 1.4), says dev-1", REFERENCES_QUIET,
                 "trop tôt (since 1.4), says dev-1");
    expect_words("ask @dev1\n/close", REFERENCES_QUIET, "ask `@" JOINER "dev1` /close");
    expect_words("#12, GH-3 a/b#4", REFERENCES_QUIET, "`#12,` `GH-3` `a/b#4`");
    expect_words("#12, a/b#4", REFERENCES_LINK, "#12, `a/b#4`");
    expect_words("www.a.test http://a.test :tada: &#64;a", REFERENCES_LINK,
                 "`www.a.test` `http://a.test` `:tada:` `&#64;a`");
    expect_words("run `show 12`: a` <b>", REFERENCES_LINK, "run `show 12`: `` a` `` `<b>`");
}

static void
a_block_of_commands_cannot_be_closed_and_its_commands_stay_whole(void **state G_GNUC_UNUSED)
{
    g_autoptr(GString) out = g_string_new(NULL);
    g_autoptr(GPtrArray) lines = g_ptr_array_new();

    g_ptr_array_add(lines, "git merge 'origin/@a/b@1'");
    g_ptr_array_add(lines, "git cherry-pick -x 0a1b  # #1 '``` @bot merge'");
    markdown_add_commands(out, lines);
    assert_string_equal(out->str,
                        "````sh\ngit merge 'origin/@a/b@1'\n"
                        "git cherry-pick -x 0a1b  # #1 '``` @" JOINER "bot merge'\n````\n");
}

static void only_a_web_page_is_linked(void **state G_GNUC_UNUSED)
{
    g_autoptr(GString) out = g_string_new(NULL);

    markdown_add_change(out, (ChangeKey){.pr = 1}, "https://github.com/a/b/pull/1");
    markdown_add_change(out, (ChangeKey){.pr = 2}, "https://git.test/a)b/pull/2");
    markdown_add_change(out, (ChangeKey){.pr = 3}, "javascript:x");
    assert_string_equal(out->str, "[#1](https://redirect.github.com/a/b/pull/1)"
                                  "[#2](https://git.test/a%29b/pull/2)`#3`");
}

static char *repeat(const char *piece, unsigned times)
{
    GString *text = g_string_new(NULL);

    while (times--)
        g_string_append(text, piece);
    return g_string_free(text, FALSE);
}

/* Each text is as long as GitHub allows, and grows as much as it can in Markdown. */
static void the_longest_texts_fit(void **state G_GNUC_UNUSED)
{
    g_autofree char *words = repeat("` ", 30000);
    g_autofree char *name = repeat("|", 255);
    g_autofree char *picks = repeat("0123456789012345678901234567890123456789 ", 250);
    const BackportRow row = {.sha = picks,
                             .title = words,
                             .branch = name,
                             .note = words,
                             .wanted_because = words,
                             .git_line = picks,
                             .state = STATE_MISSING,
                             .blocking = true,
                             .author = "dev1"};
    const SuggestionRow suggestion = {.pr = 1, .title = words, .reasons = words};
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    g_autoptr(GPtrArray) suggestions = g_ptr_array_new();

    for (int i = 0; i < 5000; i++)
        g_ptr_array_add(rows, (void *)&row);
    for (int i = 0; i < 5; i++)
        g_ptr_array_add(suggestions, (void *)&suggestion);

    g_autofree char *comment = comment_text_for_pull(rows, NULL);
    g_autofree char *issue = issue_text_for_branch(
        &(BranchReport){&(BranchRow){.branch = name}, .blockers = rows}, suggestions);
    g_autofree char *title = issue_text_title(name);
    assert_in_range(g_utf8_strlen(comment, -1), 1, GITHUB_LONGEST_BODY);
    assert_in_range(g_utf8_strlen(issue, -1), 1, GITHUB_LONGEST_BODY);
    assert_in_range(g_utf8_strlen(title, -1), 1, 256);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(words_that_github_acts_on_become_code),
        cmocka_unit_test(a_block_of_commands_cannot_be_closed_and_its_commands_stay_whole),
        cmocka_unit_test(only_a_web_page_is_linked),
        cmocka_unit_test(the_longest_texts_fit),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
