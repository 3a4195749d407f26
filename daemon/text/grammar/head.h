/* text/grammar/head.h: reads the name of a PR's head branch. */
#pragma once
#include "text/grammar/finding.h"

/* `head` must outlive the reading. */
void head_read(Reading *reading, const char *head);
