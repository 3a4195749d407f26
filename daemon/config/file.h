/* config/file.h: a YAML file as libyaml's nodes, each with the place that a message names.
 * Every value is text, so that `flase` is no switch and `3.10` no number. */
#pragma once
#include <glib.h>
#include <yaml.h>

#include "base/error.h"

enum {
    CONFIG_MAX_BYTES = 1 << 20
};

typedef yaml_document_t ConfigFile;

/* Borrows from its document. */
typedef struct {
    ConfigFile *document;
    const yaml_node_t *yaml; /* NULL for a key that is left out, or left blank */
    char path[96];           /* repos[0].branches */
} ConfigNode;

typedef bool ShapeCheck(ConfigNode root, GError **error);

/* A fault is an ERROR_USAGE that names the line, but not the file. */
MUST_USE ConfigFile *config_file_read(const char *path, ShapeCheck *check, GError **error);
void config_file_free(ConfigFile *document);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ConfigFile, config_file_free)

ConfigNode config_file_root(ConfigFile *document);
ConfigNode node_key(ConfigNode mapping, const char *key);
/* 0 for anything but a list. */
size_t node_length(ConfigNode list);
ConfigNode node_item(ConfigNode list, size_t index);
/* NULL for anything but a single value. */
const char *node_text(ConfigNode node);

/* Sets an ERROR_USAGE that starts with the node's line and path. Returns false. */
bool node_fail(ConfigNode node, GError **error, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* Puts them before the message of `error`. Returns false. */
bool node_wrap(ConfigNode node, GError **error);
