#include "cli/command.h"

// clang-format off
const Command *const COMMANDS[] = {
    &COMMAND_RUN,
    &COMMAND_SYNC,
    &COMMAND_STATUS,
    &COMMAND_MISSING,
    &COMMAND_LIST,
    &COMMAND_ALERTS,
    &COMMAND_SHOW,
    &COMMAND_CHECK,
    &COMMAND_SUGGEST,
    &COMMAND_PLAN,
    &COMMAND_NOTES,
    &COMMAND_WANT,
    &COMMAND_WAIVE,
    &COMMAND_DEFER,
    &COMMAND_LINK,
    &COMMAND_UNLINK,
    &COMMAND_FORGET,
    &COMMAND_CHECK_CONFIG,
    &COMMAND_REPORT,
    &COMMAND_METRICS,
    NULL,
};
// clang-format on
