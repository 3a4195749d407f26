/* service/command_lines.h: the decisions that we suggest, as lines to paste into a shell. */
#pragma once
#include "store/rows.h"

/* The options that lead back to one repository of one database. Each may be NULL. */
typedef struct {
    const char *repo, *config, *database;
} CommandTarget;

/* "backportd COMMAND PR BRANCH REST OPTIONS". `rest` may be NULL. The caller owns the result. */
char *command_line(const CommandTarget *target, const char *command, ChangeKey change,
                   const char *branch, const char *rest);
