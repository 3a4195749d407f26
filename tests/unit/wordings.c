#include "wordings.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <string.h>

#include "base/array.h"

static const char *const NAMES[] = {"acme/widgets", "acme/gadgets", NULL};

GPtrArray *read_pull(PullText pull)
{
    pull.repo_names = NAMES;
    pull.number = OWN_NUMBER;
    pull.base = pull.base ? pull.base : "release-2.7";
    pull.title = pull.title ? pull.title : "Cap the retries";
    pull.head = pull.head ? pull.head : "topic";
    return references_in_pull(&pull);
}

GPtrArray *as_title(const char *text)
{
    return read_pull((PullText){.title = text});
}

GPtrArray *as_body(const char *text)
{
    return read_pull((PullText){.body = text});
}

GPtrArray *in_a_backport(const char *body)
{
    return read_pull((PullText){.title = "[Backport] Cap the retries", .body = body});
}

GPtrArray *as_head(const char *text)
{
    return read_pull((PullText){.head = text});
}

GPtrArray *as_commit(const char *text)
{
    return references_in_commit(NAMES, text);
}

char *describe_references(const GPtrArray *references)
{
    GString *text = g_string_new(NULL);

    FOR_EACH (const Reference, reference, references) {
        const bool plain = reference->form == FORM_PLAIN;
        if (plain && reference->kind == REFERENCE_MENTION)
            continue;
        g_string_append_printf(text, "%s%s%s%s ", text->len ? ", " : "",
                               plain ? REFERENCE_KIND_NAMES[reference->kind]
                                     : REFERENCE_FORM_NAMES[reference->form],
                               reference->tentative ? "?" : "", reference->partial ? "~" : "");
        if (reference->sha)
            g_string_append_printf(text, "%.7s", reference->sha);
        else
            g_string_append_printf(text, "%d", reference->number);
    }
    return g_string_free(text, FALSE);
}

/* Prints each text that `one` stands for and that is read otherwise, and counts them. */
// NOLINTNEXTLINE(misc-no-recursion): once for each pair of braces
static int count_wrong(GPtrArray *(*reader)(const char *), Wording one)
{
    const char *open = strchr(one.text, '{');
    int wrong = 0;

    if (!open) {
        g_autoptr(GPtrArray) references = reader(one.text);
        g_autofree char *found = describe_references(references);
        if (g_str_equal(found, one.expected))
            return 0;
        print_error("%s\n    expected \"%s\", found \"%s\"\n", one.text, one.expected, found);
        return 1;
    }

    const char *close = strchr(open, '}');
    g_autofree char *choices = g_strndup(open + 1, (size_t)(close - open - 1));
    g_auto(GStrv) each = g_strsplit(choices, "|", -1);
    for (char **choice = each; *choice; choice++) {
        g_autofree char *text =
            g_strdup_printf("%.*s%s%s", (int)(open - one.text), one.text, *choice, close + 1);
        wrong += count_wrong(reader, (Wording){text, one.expected});
    }
    return wrong;
}

void assert_wordings(GPtrArray *(*reader)(const char *), const Wording *cases, size_t count)
{
    int wrong = 0;

    for (size_t i = 0; i < count; i++)
        wrong += count_wrong(reader, cases[i]);
    assert_int_equal(wrong, 0);
}
