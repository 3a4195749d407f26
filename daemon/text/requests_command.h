/* text/requests_command.h: the commands in a comment that tell a bot to backport. */
#pragma once
#include <glib.h>

/* For each command, the rest of its line, where the branches stand. A command in code, a quote or
 * an HTML comment is only talked about. The caller owns the array. */
GPtrArray *command_arguments(const char *body);
