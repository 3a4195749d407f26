#include "app/command.h"

// clang-format off
const Command *const COMMANDS[] = {
    &COMMAND_CHECK_CONFIG,
    &COMMAND_REPORT,
    &COMMAND_METRICS,
    NULL,
};
// clang-format on
