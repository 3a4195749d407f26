/* github/document.h: a reply's bytes as a jansson tree, within a bound on memory. */
#pragma once
#include <jansson.h>

#include "base/error.h"

#define DOCUMENT_MAX_MEMORY_MIB 192

typedef struct Document Document;

/* Repairs `bytes` in place first, because jansson refuses a whole page for one bad character: an
 * escaped NUL or lone surrogate becomes U+FFFD, and a byte that is not UTF-8 becomes '?'.
 * NULL sets `error`: to ERROR_USAGE if the text is past a limit, else to ERROR_FAILED. */
MUST_USE Document *document_parse(char *bytes, size_t length, GError **error);
/* Borrowed from the document, and not to be changed. Its strings are valid UTF-8 with no NUL. */
const json_t *document_root(const Document *document);
void document_free(Document *document);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Document, document_free)
