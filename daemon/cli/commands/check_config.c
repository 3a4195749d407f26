/* `backportd check-config`. */
#include <stdio.h>

#include "base/text.h"
#include "cli/command.h"
#include "cli/commands/words.h"

static bool run_check_config(Invocation *call, GError **error)
{
    const char *path = call->config_path ? call->config_path : SYSTEM_CONFIG_PATH;
    g_autoptr(Config) config = config_load(path, error);

    if (!config)
        return false;

    g_autofree char *repos = words_for_repos(&config->poll);
    g_autofree char *shown = text_printable(path);
    if (*repos)
        printf("%s is valid, and lists %s.\n", shown, repos);
    else
        printf("%s is valid, but lists no repository yet.\n", shown);
    return true;
}

const Command COMMAND_CHECK_CONFIG = {
    .name = "check-config",
    .summary = "Test a config, before a start or a reload",
    .description = "Reads the file of --config, or " SYSTEM_CONFIG_PATH ", and nothing else.",
    .run = run_check_config,
};
