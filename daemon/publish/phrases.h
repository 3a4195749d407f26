/* publish/phrases.h: the pieces of Markdown that the comment and the issue share. */
#pragma once
#include "publish/markdown.h"
#include "store/explanation.h"

void phrase_add_branch(GString *out, const char *branch);
/* "❌ missing", "✅ done, partial"... */
void phrase_add_state(GString *out, const Explanation *explanation);
void phrase_add_summary(GString *out, const Explanation *explanation, References references);
/* "`/backportd VERB CHANGE BRANCH REST`". `change` and `rest` may be NULL. */
void phrase_add_command(GString *out, const char *verb, const char *change, const char *branch,
                        const char *rest);
/* An item of a list, with no line break: a decision's command, and when to give it. */
void phrase_add_remedy(GString *out, const Remedy *remedy, const char *change, const char *branch);
