#include "text/pattern.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <string.h>

#include "base/error.h"

struct Pattern {
    pcre2_code *code;
    pcre2_match_context *limits;
};

static _Thread_local unsigned failures;

static void free_match_data(void *data)
{
    pcre2_match_data_free(data);
}

/* One for each thread, so that a search allocates nothing. */
static pcre2_match_data *thread_match_data(void)
{
    static GPrivate key = G_PRIVATE_INIT(free_match_data);
    pcre2_match_data *data = g_private_get(&key);

    if (!data) {
        data = pcre2_match_data_create(PATTERN_MAX_GROUPS, NULL);
        g_private_set(&key, data);
    }
    return data;
}

Pattern *pattern_new(const char *source, GError **error)
{
    int failure;
    PCRE2_SIZE offset;
    pcre2_code *code = pcre2_compile((PCRE2_SPTR)source, PCRE2_ZERO_TERMINATED, PCRE2_NEVER_UTF,
                                     &failure, &offset, NULL);

    if (!code) {
        PCRE2_UCHAR message[256];
        pcre2_get_error_message(failure, message, sizeof message);
        error_set(error, ERROR_USAGE, "%s at offset %zu", (const char *)message, offset);
        return NULL;
    }
    /* Where executable memory is forbidden this fails, and PCRE2 interprets the pattern. */
    pcre2_jit_compile(code, PCRE2_JIT_COMPLETE);

    Pattern *pattern = g_new(Pattern, 1);
    pattern->code = code;
    pattern->limits = pcre2_match_context_create(NULL);
    pcre2_set_match_limit(pattern->limits, PATTERN_MAX_STEPS);
    return pattern;
}

void pattern_free(Pattern *pattern)
{
    if (!pattern)
        return;
    pcre2_code_free(pattern->code);
    pcre2_match_context_free(pattern->limits);
    g_free(pattern);
}

const Pattern *pattern_fixed(FixedPattern *fixed)
{
    if (g_once_init_enter(&fixed->compiled)) {
        GError *error = NULL;
        Pattern *pattern = pattern_new(fixed->source, &error);
        if (!pattern)
            g_error("%s: %s", error->message, fixed->source);
        g_once_init_leave(&fixed->compiled, pattern);
    }
    return fixed->compiled;
}

bool pattern_find(const Pattern *pattern, Span text, size_t from, PatternMatch *match)
{
    pcre2_match_data *data = thread_match_data();
    const int found = pcre2_match(pattern->code, (PCRE2_SPTR)text.start, text.length, from, 0, data,
                                  pattern->limits);

    failures += found < 0 && found != PCRE2_ERROR_NOMATCH;
    if (found < 0 || !match)
        return found >= 0;

    const PCRE2_SIZE *offsets = pcre2_get_ovector_pointer(data);
    const size_t count = found == 0 ? PATTERN_MAX_GROUPS : (size_t)found;
    *match = (PatternMatch){0};
    for (size_t i = 0; i < count; i++)
        if (offsets[2 * i] != PCRE2_UNSET)
            match->groups[i] =
                span_between(text.start + offsets[2 * i], text.start + offsets[2 * i + 1]);
    return true;
}

static int substitute(const Pattern *pattern, const GString *text, const char *replacement,
                      char *out, size_t *size)
{
    const uint32_t options = PCRE2_SUBSTITUTE_GLOBAL | PCRE2_SUBSTITUTE_EXTENDED |
                             PCRE2_SUBSTITUTE_UNSET_EMPTY | PCRE2_SUBSTITUTE_OVERFLOW_LENGTH;

    return pcre2_substitute(pattern->code, (PCRE2_SPTR)text->str, text->len, 0, options,
                            thread_match_data(), pattern->limits, (PCRE2_SPTR)replacement,
                            PCRE2_ZERO_TERMINATED, (PCRE2_UCHAR *)out, size);
}

void pattern_replace(const Pattern *pattern, GString *text, const char *replacement)
{
    size_t size = text->len + 1;
    g_autofree char *out = g_malloc(size);
    int replaced = substitute(pattern, text, replacement, out, &size);

    if (replaced == PCRE2_ERROR_NOMEMORY) { /* `size` now holds what it takes */
        out = g_realloc(out, size);
        replaced = substitute(pattern, text, replacement, out, &size);
    }
    failures += replaced < 0;
    if (replaced > 0)
        g_string_assign(text, out);
}

unsigned pattern_failures(void)
{
    return failures;
}

Span span_of(const char *text)
{
    return (Span){text, strlen(text)};
}

Span span_of_start(const char *text, size_t limit)
{
    return text ? (Span){text, strnlen(text, limit)} : span_of("");
}

char *span_dup(Span span)
{
    return g_strndup(span.start, span.length);
}
