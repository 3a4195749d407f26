#include "app/command.h"

// clang-format off
const Command *const COMMANDS[] = {
    &COMMAND_CHECK_CONFIG,
    NULL,
};
// clang-format on
