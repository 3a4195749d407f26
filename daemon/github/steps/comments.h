/* github/steps/comments.h: what the two steps about comments share. */
#pragma once
#include <stdbool.h>

/* Whether it asks for a backport or makes a decision, rather than only speaking of one. */
bool comment_gives_command(const char *body);
