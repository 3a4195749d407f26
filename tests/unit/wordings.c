#include "wordings.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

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

void assert_wordings(GPtrArray *(*reader)(const char *), const Wording *cases, size_t count)
{
    int wrong = 0;

    for (size_t i = 0; i < count; i++) {
        g_autoptr(GPtrArray) references = reader(cases[i].text);
        g_autofree char *found = describe_references(references);
        if (g_str_equal(found, cases[i].expected))
            continue;
        print_error("%s\n    expected \"%s\", found \"%s\"\n", cases[i].text, cases[i].expected,
                    found);
        wrong++;
    }
    assert_int_equal(wrong, 0);
}
