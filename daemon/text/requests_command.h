/* text/requests_command.h: the commands that tell a bot to backport. */
#pragma once
#include <glib.h>

/* If `line` is a command, its rest, where the branches stand; else NULL. Borrows from `line`. */
const char *command_arguments(const char *line);
