#include "cli/commands/loose_requests.h"

#include "base/array.h"
#include "base/text.h"

enum {
    CHANGES_NAMED = 5 /* in each sentence; JSON has them all */
};

static bool belong_together(const RequestRow *one, const RequestRow *other)
{
    return one->kind == other->kind && g_strcmp0(one->branch, other->branch) == 0 &&
           (one->kind != LOOSE_UNCLEAR || g_str_equal(one->because, other->because));
}

static char *describe(const RequestRow *request, const char *changes, unsigned count)
{
    const char *ask = text_plural(count, "asks", "ask");

    switch (request->kind) {
    case LOOSE_STRAY:
        return g_strdup_printf("%s %s for %s, which is not a tracked branch (%s)", changes, ask,
                               request->branch, request->because);
    case LOOSE_IGNORED:
        return g_strdup_printf("%s %s for %s by a label that does not count, since the config's "
                               "`labels` leave it out (%s)",
                               changes, ask, request->branch, request->because);
    case LOOSE_UNCLEAR:
        return g_strdup_printf("%s may ask for a backport, in a way that is not understood (%s)",
                               changes, request->because);
    default:
        return g_strdup_printf("%s %s for %s, once it merges (%s)", changes, ask, request->branch,
                               request->because);
    }
}

GPtrArray *loose_requests_describe(const Records *requests)
{
    GPtrArray *sentences = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) changes = g_string_new(NULL);
    unsigned count = 0;

    for (guint i = 0; i < requests->items->len; i++) {
        const RequestRow *request = array_at(requests->items, i);
        const RequestRow *next = array_at(requests->items, i + 1);

        if (count++ < CHANGES_NAMED)
            g_string_append_printf(changes, "%s%s", changes->len ? ", " : "",
                                   change_key_format((ChangeKey){request->pr, request->sha}).text);
        if (next && belong_together(request, next))
            continue;
        if (count > CHANGES_NAMED)
            g_string_append_printf(changes, " and %u more", count - CHANGES_NAMED);
        g_ptr_array_add(sentences, describe(request, changes->str, count));
        g_string_truncate(changes, 0);
        count = 0;
    }
    return sentences;
}
