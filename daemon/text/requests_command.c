#include "text/requests_command.h"

#include "text/pattern.h"

#define VERB "(?:backport|cherry-?pick)"
#define BOT "(?:mergify(?:io)?|meeseeks(?:dev|box)|[\\w-]*(?:bot|machine)[\\w-]*)(?:\\[bot\\])?"
#define TO "(?:[ \\t]+(?:to|onto|into)\\b)?:?[ \\t]+"
/* Four spaces would make the line code. */
#define COMMAND(words)                                                                             \
    {                                                                                              \
        .source = "(?i)^ {0,3}" words                                                              \
    }

static FixedPattern COMMANDS[] = {
    /* /backport to 1.4, /backport 0a1b2c3 to 1.4, /cherry-pick 1.4 */
    COMMAND("/" VERB "(?:-to)?!?(?:(?: +[0-9a-f]{7,40})+(?= to ))?" TO),
    COMMAND("/forward-?port" TO),
    /* /cherrypick-1.4 */
    COMMAND("/" VERB "(?:-to)?-(?=\\S*\\d)"),
    COMMAND("/trop +run +backport-to" TO),
    COMMAND("blathers +backport" TO),
    /* @acmebot cherry-pick --onto 1.4, @meeseeksdev please backport to 1.4 */
    COMMAND("@" BOT ",? +(?:please +)?" VERB "(?: +--onto)?" TO),
};

const char *command_arguments(const char *line)
{
    PatternMatch match;

    for (size_t i = 0; i < G_N_ELEMENTS(COMMANDS); i++)
        if (pattern_in(&COMMANDS[i], span_of(line), &match))
            return span_end(match.groups[0]);
    return NULL;
}
