/* config/document.h: a YAML file as libyaml's nodes, each with the place that a message names.
 * Every value is text, so that `flase` is no switch and `3.10` no number. */
#pragma once
#include <glib.h>
#include <yaml.h>

#include "base/error.h"

enum {
    DOCUMENT_MAX_BYTES = 1 << 20
};

typedef yaml_document_t Document;

/* Borrows from its document. */
typedef struct {
    Document *document;
    const yaml_node_t *yaml; /* NULL for a key that is left out, or left blank */
    char path[96];           /* repos[0].branches */
} Node;

typedef bool ShapeCheck(Node root, GError **error);

/* A fault is an ERROR_USAGE that names the line, but not the file. */
MUST_USE Document *document_read(const char *path, ShapeCheck *check, GError **error);
void document_free(Document *document);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Document, document_free)

Node document_root(Document *document);
Node node_key(Node mapping, const char *key);
/* 0 for anything but a list. */
size_t node_length(Node list);
Node node_item(Node list, size_t index);
/* NULL for anything but a single value. */
const char *node_text(Node node);

/* Sets an ERROR_USAGE that starts with the node's line and path. Returns false. */
bool node_fail(Node node, GError **error, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* Puts them before the message of `error`. Returns false. */
bool node_wrap(Node node, GError **error);
