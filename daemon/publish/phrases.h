/* publish/phrases.h: the pieces of Markdown that the comment and the issue share. */
#pragma once
#include "publish/markdown.h"
#include "store/rows.h"

void phrase_add_branch(GString *out, const char *branch);
/* "❌ missing", "✅ done, partial"... */
void phrase_add_state(GString *out, const BackportRow *row);
/* What carries it, or else who asked for it, and what else a person needs to know. */
void phrase_add_details(GString *out, const BackportRow *row, References references);
/* "`/backportd VERB CHANGE BRANCH REST`". `change` and `rest` may be NULL. */
void phrase_add_command(GString *out, const char *verb, const char *change, const char *branch,
                        const char *rest);
/* The backport that a `link` would accept as the whole of the row; "" if there is none. */
ChangeText phrase_backport_to_accept(const BackportRow *row);
