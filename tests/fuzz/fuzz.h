/* What the fuzzers share. Each asserts what the parser's header promises, beyond not crashing. */
#pragma once
#include <glib.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* The input as the decoder would have stored it: valid UTF-8, with no NUL. The caller owns it. */
static inline char *fuzz_text(const uint8_t *data, size_t size)
{
    return g_utf8_make_valid(size ? (const char *)data : "", (gssize)size);
}

/* The first `count - 1` lines, then the rest; "" for those that are lacking. The caller owns it. */
static inline GStrv fuzz_fields(const uint8_t *data, size_t size, int count)
{
    g_autofree char *text = fuzz_text(data, size);
    g_auto(GStrv) found = g_strsplit(text, "\n", count);
    const int n_found = (int)g_strv_length(found);
    GStrv fields = g_new0(char *, (size_t)count + 1);

    for (int i = 0; i < count; i++)
        fields[i] = g_strdup(i < n_found ? found[i] : "");
    return fields;
}
