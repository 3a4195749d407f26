/* Properties of the text and patch parsers, over random input from fixed seeds. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <string.h>

#include "patch/fingerprint.h"
#include "text/subject.h"
#include "wordings.h"

enum {
    ROUNDS = 500
};

#define PICK(dice, choices) (choices)[g_rand_int_range(dice, 0, G_N_ELEMENTS(choices))]

static const char *const WORDS[] = {"Backport",
                                    "of",
                                    "cherry-pick",
                                    "not",
                                    "Revert",
                                    "fixes",
                                    "and",
                                    "from",
                                    "to",
                                    "2.7",
                                    "#31",
                                    "#32",
                                    "(#33)",
                                    "GH-34",
                                    "PR 35",
                                    "other/lib#36",
                                    "#900",
                                    "0a1b2c3d",
                                    "partial",
                                    "retries",
                                    "é",
                                    "\"",
                                    ",",
                                    ".",
                                    ":",
                                    "\n",
                                    "\n\n",
                                    "\n- ",
                                    "\n- [x] ",
                                    "\n---\n",
                                    "https://github.com/acme/widgets/pull/37"};

static char *random_text(GRand *dice)
{
    GString *text = g_string_new(NULL);

    for (int n = g_rand_int_range(dice, 1, 25); n > 0; n--)
        g_string_append_printf(text, "%s ", PICK(dice, WORDS));
    return g_string_free(text, FALSE);
}

static char *replaced(const char *text, const char *from, const char *to)
{
    GString *copy = g_string_new(text);

    g_string_replace(copy, from, to, 0);
    return g_string_free(copy, FALSE);
}

static void assert_read_alike(const char *body, const char *other_body)
{
    g_autoptr(GPtrArray) references = as_body(body);
    g_autoptr(GPtrArray) others = as_body(other_body);
    g_autofree char *said = describe_references(references);
    g_autofree char *other_said = describe_references(others);

    if (strcmp(said, other_said) != 0 || references->len != others->len)
        fail_msg("%s\n=> %s\nbut\n%s\n=> %s", body, said, other_body, other_said);
}

static void line_ends_and_a_byte_order_mark_change_nothing(void **state G_GNUC_UNUSED)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);

    for (int round = 0; round < ROUNDS; round++) {
        g_autofree char *text = random_text(dice);
        g_autofree char *crlf = replaced(text, "\n", "\r\n");
        g_autofree char *marked = g_strconcat("\xef\xbb\xbf", crlf, NULL);
        assert_read_alike(text, marked);
    }
}

static void comments_code_and_quotations_say_nothing(void **state G_GNUC_UNUSED)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(2);

    for (int round = 0; round < ROUNDS; round++) {
        g_autofree char *text = random_text(dice);
        g_autofree char *quoted = replaced(text, "\n", "\n> ");
        g_autofree char *body = g_strdup_printf(
            "<!-- %s -->\nBackport of #77.\n\n```\n%s\n```\n\n> %s", text, text, quoted);
        assert_read_alike("Backport of #77.", body);
    }
}

static void references_are_well_formed(void **state G_GNUC_UNUSED)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(3);
    int claims = 0;

    for (int round = 0; round < ROUNDS; round++) {
        g_autofree char *title = random_text(dice);
        g_autofree char *body = random_text(dice);
        const PullText pull = {.title = title, .body = body, .to_default_branch = round % 2};
        g_autoptr(GPtrArray) references = read_pull(pull);

        for (guint i = 0; i < references->len; i++) {
            const Reference *reference = references->pdata[i];
            const bool claim = reference->kind == REFERENCE_BACKPORT;
            assert_true((reference->number > 0) != (reference->sha != NULL));
            assert_int_not_equal(reference->number, OWN_NUMBER);
            assert_false(claim && (pull.to_default_branch || reference->repo));
            assert_true(*reference->excerpt && !strchr(reference->excerpt, '\n'));
            claims += claim;
        }
    }
    assert_true(claims > 0);
}

static void every_item_of_a_claimed_list_is_found(void **state G_GNUC_UNUSED)
{
    static const char *const leads[] = {"Backport of", "Cherry-picks", "Original PRs:"};
    static const char *const joints[] = {", ", " and ", " & ", " ", " + "};
    static const char *const marks[] = {"#", "GH-", "PR #", "acme/widgets#",
                                        "https://github.com/acme/widgets/pull/"};
    g_autoptr(GRand) dice = g_rand_new_with_seed(4);

    for (int round = 0; round < ROUNDS; round++) {
        g_autoptr(GString) body = g_string_new(PICK(dice, leads));
        g_autoptr(GString) expected = g_string_new(NULL);

        for (int i = 0, count = g_rand_int_range(dice, 1, 9); i < count; i++) {
            const int number = 1000 * (i + 1) + g_rand_int_range(dice, 0, 1000);
            const char *joint = i ? PICK(dice, joints) : " ";
            g_string_append_printf(body, "%s%s%d", joint, PICK(dice, marks), number);
            g_string_append_printf(expected, "%sbackport %d", i ? ", " : "", number);
        }
        assert_wordings(as_body, &(Wording){body->str, expected->str}, 1);
    }
}

static void any_stack_of_tags_comes_off_a_title(void **state G_GNUC_UNUSED)
{
    static const char *const wrappers[] = {"[2.7] @",
                                           "@ (#31)",
                                           "release-2.7: @",
                                           "@ (backport #31)",
                                           "Backport PR #31: @",
                                           "Backport PR #31 on branch 2.7.x (@)"};
    g_autoptr(GRand) dice = g_rand_new_with_seed(5);

    for (int round = 0; round < ROUNDS; round++) {
        g_autofree char *title = g_strdup("Cap retries (for reads)");
        for (int n = g_rand_int_range(dice, 1, 6); n > 0; n--) {
            g_autofree char *inner = title;
            title = replaced(PICK(dice, wrappers), "@", inner);
        }
        g_autofree char *key = subject_key(title);
        if (strcmp(key, "cap retries (for reads)") != 0)
            fail_msg("%s => %s", title, key);
    }
}

static Fingerprint *fingerprint_of(GString *diff)
{
    return fingerprint_file(&(ChangedFile){.path = "a.c", .diff = diff->str});
}

static void order_indentation_and_context_leave_a_fingerprint_alone(void **state G_GNUC_UNUSED)
{
    static const char *const noise[] = {" context\n", "@@ -1,2 +1,2 @@ f()\n", "+\n", "-  });\n",
                                        "\\ No newline at end of file\n"};
    g_autoptr(GRand) dice = g_rand_new_with_seed(6);

    for (int round = 0; round < ROUNDS; round++) {
        g_autoptr(GString) plain = g_string_new(NULL);
        g_autoptr(GString) noisy = g_string_new(NULL);
        const int count = g_rand_int_range(dice, 1, 30);

        for (int i = 0; i < count; i++) {
            const char sign = g_rand_boolean(dice) ? '+' : '-';
            g_autofree char *line = g_strdup_printf("%c\t x%d++; \r\n", sign, i);
            g_string_append_printf(plain, "%cx%d++;\n", sign, i);
            g_string_prepend(noisy, line);
            g_string_prepend(noisy, PICK(dice, noise));
        }
        g_autoptr(Fingerprint) one = fingerprint_of(plain);
        g_autoptr(Fingerprint) other = fingerprint_of(noisy);
        assert_int_equal(one->n_lines, count);
        assert_int_equal(other->n_lines, count);
        assert_memory_equal(one->lines, other->lines, one->n_lines * sizeof(LineHash));
    }
}

static void the_opposite_patch_flips_one_bit_of_each_line(void **state G_GNUC_UNUSED)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(7);

    for (int round = 0; round < ROUNDS; round++) {
        g_autoptr(GString) diff = g_string_new(NULL);
        g_autoptr(GString) opposite = g_string_new(NULL);

        for (int i = g_rand_int_range(dice, 1, 30); i > 0; i--) {
            const bool added = g_rand_boolean(dice);
            g_string_append_printf(diff, "%c++line%d_%d\n", added ? '+' : '-', round, i);
            g_string_append_printf(opposite, "%c++line%d_%d\n", added ? '-' : '+', round, i);
        }
        g_autoptr(Fingerprint) one = fingerprint_of(diff);
        g_autoptr(Fingerprint) other = fingerprint_of(opposite);
        assert_true(one->visible && one->n_lines == other->n_lines);
        for (size_t i = 0; i < one->n_lines; i++) {
            assert_true((one->lines[i] ^ other->lines[i]) == LINE_ADDED);
            assert_true(i == 0 || one->lines[i - 1] < one->lines[i]);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(line_ends_and_a_byte_order_mark_change_nothing),
        cmocka_unit_test(comments_code_and_quotations_say_nothing),
        cmocka_unit_test(references_are_well_formed),
        cmocka_unit_test(every_item_of_a_claimed_list_is_found),
        cmocka_unit_test(any_stack_of_tags_comes_off_a_title),
        cmocka_unit_test(order_indentation_and_context_leave_a_fingerprint_alone),
        cmocka_unit_test(the_opposite_patch_flips_one_bit_of_each_line),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
