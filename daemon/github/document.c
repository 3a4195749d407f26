/* A cap on a reply is no cap on memory: jansson needs some 230 bytes for each `{},`. So while a
 * document is parsed, jansson's allocations on that thread come from blocks that the document
 * owns. They are counted there and freed together, which is also faster than one by one. */
#include "github/document.h"

#include <setjmp.h>
#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

#define MAX_MEMORY ((size_t)DOCUMENT_MAX_MEMORY_MIB << 20)
#define BLOCK_SIZE ((size_t)64 << 10)
#define ESCAPE_LENGTH 6 /* \uXXXX */

struct Document {
    json_t *root;
    GPtrArray *blocks;
    size_t memory;
    char *unused; /* the rest of the current block */
    size_t n_unused;
    jmp_buf exhausted;
};

static _Thread_local Document *parsing;

static void *add_block(Document *document, size_t size)
{
    /* Returning NULL would not do: jansson's lexer ignores it, and reads past its buffer. */
    if (size > MAX_MEMORY - document->memory)
        longjmp(document->exhausted, 1);

    void *block = g_malloc(size);
    document->memory += size;
    g_ptr_array_add(document->blocks, block);
    return block;
}

static void *allocate(size_t size)
{
    Document *document = parsing;

    if (!document)
        return malloc(size);
    if (size > BLOCK_SIZE / 8)
        return add_block(document, size);

    size = (size + alignof(json_int_t) - 1) & ~(alignof(json_int_t) - 1);
    if (size > document->n_unused) {
        document->unused = add_block(document, BLOCK_SIZE);
        document->n_unused = BLOCK_SIZE;
    }
    document->unused += size;
    document->n_unused -= size;
    return document->unused - size;
}

static void release(void *memory)
{
    if (!parsing)
        free(memory);
}

/* Before main(), because jansson's allocator may not change once another thread uses it. */
__attribute__((constructor)) static void install_allocator(void)
{
    json_set_alloc_funcs(allocate, release);
}

/* The UTF-16 unit of the escape at `at`, or -1 if there is none. */
static int escaped_unit(const char *at, const char *end)
{
    int unit = 0;

    if (end - at < ESCAPE_LENGTH || at[0] != '\\' || at[1] != 'u')
        return -1;
    for (int i = 2; i < ESCAPE_LENGTH; i++) {
        if (!g_ascii_isxdigit(at[i]))
            return -1;
        unit = unit * 16 + g_ascii_xdigit_value(at[i]);
    }
    return unit;
}

static bool is_high_surrogate(int unit)
{
    return unit >= 0xd800 && unit < 0xdc00;
}

static bool is_low_surrogate(int unit)
{
    return unit >= 0xdc00 && unit < 0xe000;
}

static void repair_escapes(char *at, const char *end)
{
    static const char REPLACEMENT[ESCAPE_LENGTH] = {'\\', 'u', 'f', 'f', 'f', 'd'};

    while ((at = memchr(at, '\\', (size_t)(end - at))) && end - at >= ESCAPE_LENGTH) {
        const int unit = escaped_unit(at, end);

        if (is_high_surrogate(unit) && is_low_surrogate(escaped_unit(at + ESCAPE_LENGTH, end)))
            at += ESCAPE_LENGTH;
        else if (unit == 0 || is_high_surrogate(unit) || is_low_surrogate(unit))
            memcpy(at, REPLACEMENT, sizeof REPLACEMENT);
        at += 2; /* past what is escaped, which may be another backslash */
    }
}

static void repair_bytes(char *at, const char *end)
{
    const char *bad = NULL;

    while (!g_utf8_validate_len(at, (gsize)(end - at), &bad)) {
        at += bad - at;
        *at++ = '?';
    }
}

static bool load(Document *document, const char *bytes, size_t length, GError **error)
{
    json_error_t failure;

    if (setjmp(document->exhausted)) {
        parsing = NULL;
        return error_set(error, ERROR_USAGE, "it needs more than the limit of %d MiB to parse",
                         DOCUMENT_MAX_MEMORY_MIB);
    }
    parsing = document;
    document->root = json_loadb(bytes, length, 0, &failure);
    parsing = NULL;

    if (document->root)
        return true;
    if (json_error_code(&failure) == json_error_stack_overflow)
        return error_set(error, ERROR_USAGE, "it is nested deeper than the limit of %d levels",
                         JSON_PARSER_MAX_DEPTH);
    return error_set(error, ERROR_FAILED, "it is not JSON (at byte %d)", failure.position);
}

Document *document_parse(char *bytes, size_t length, GError **error)
{
    if (length == 0) {
        error_set(error, ERROR_FAILED, "it is empty, not JSON");
        return NULL;
    }
    repair_bytes(bytes, bytes + length);
    repair_escapes(bytes, bytes + length);

    g_autoptr(Document) document = g_new0(Document, 1);
    document->blocks = g_ptr_array_new_with_free_func(g_free);
    return load(document, bytes, length, error) ? g_steal_pointer(&document) : NULL;
}

const json_t *document_root(const Document *document)
{
    return document->root;
}

void document_free(Document *document)
{
    if (!document)
        return;
    g_ptr_array_unref(document->blocks);
    g_free(document);
}
