/* Finds the command, runs it, and turns its outcome into the exit status. */
#include <errno.h>
#include <locale.h>
#include <stdio.h>

#include "base/array.h"
#include "base/log.h"
#include "base/nearest.h"
#include "cli/command.h"

typedef enum {
    EXIT_OK,
    EXIT_BLOCKED,
    EXIT_USAGE,
    EXIT_STALE,
    EXIT_FAILED,
} ExitStatus;

/* In the order of --help. */
// clang-format off
static const Command *const COMMANDS[] = {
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
    &COMMAND_VERSIONS,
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

static void print_help(FILE *stream)
{
    (void)fputs("Usage: backportd COMMAND [OPTION...] [ARGUMENT...]\n\n"
                "Tracks which pull requests each release branch should have, and has.\n\n"
                "Commands:\n",
                stream);
    for (const Command *const *command = COMMANDS; *command; command++)
        (void)fprintf(stream, "  %-14s%s\n", (*command)->name, (*command)->summary);
    (void)fputs("\nTo start with no config: backportd sync OWNER/NAME, then backportd status.\n"
                "See `backportd COMMAND --help`, `backportd --version` and backportd(1).\n",
                stream);
}

static const Command *find_command(const char *name, GError **error)
{
    g_autoptr(GPtrArray) names = NULL;

    for (const Command *const *command = COMMANDS; *command; command++) {
        if (g_str_equal((*command)->name, name))
            return *command;
        array_add(&names, (*command)->name);
    }

    g_autofree char *hint = nearest_hint(name, names);
    if (name[0] == '-')
        error_set(error, ERROR_USAGE, "the command comes before %s; see `backportd --help`", name);
    else
        error_set(error, ERROR_USAGE, "there is no command '%s'%s", name,
                  *hint ? hint : "; see `backportd --help`");
    return NULL;
}

static bool run_command(const char *name, char *const *words, bool *blocked, GError **error)
{
    const Command *command = find_command(name, error);
    g_autoptr(Invocation) call = command ? invocation_parse(command, words, error) : NULL;

    if (!call || !command->run(call, error))
        return false;
    *blocked = call->blocked;
    return true;
}

/* `words` has at least one. */
static bool dispatch(char *const *words, bool *blocked, GError **error)
{
    static const char *const HELP[] = {"--help", "-h", "help", NULL};

    if (g_str_equal(words[0], "--version"))
        puts("backportd " BACKPORTD_VERSION);
    else if (!g_strv_contains(HELP, words[0]))
        return run_command(words[0], words + 1, blocked, error);
    else if (words[1])
        return run_command(words[1], (char *const[]){"--help", NULL}, blocked, error);
    else
        print_help(stdout);
    return true;
}

/* A listing that was cut short must not pass for a whole one. */
static bool flush_output(GError **error)
{
    return (fflush(stdout) == 0 && !ferror(stdout)) ||
           error_set(error, ERROR_FAILED, "cannot write to standard output: %s", g_strerror(errno));
}

static ExitStatus status_of(const GError *error)
{
    const ErrorKind kind = error_kind(error);

    if (kind == ERROR_USAGE || kind == ERROR_CONFIG)
        return EXIT_USAGE;
    return kind == ERROR_STALE ? EXIT_STALE : EXIT_FAILED;
}

int main(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    bool blocked = false;

    /* All that we print is UTF-8, and GLib's help would be converted to the locale's encoding. */
    (void)setlocale(LC_CTYPE, "C.UTF-8");
    if (argc < 2) {
        print_help(stderr);
        return EXIT_USAGE;
    }
    if (dispatch(argv + 1, &blocked, &error) && flush_output(&error))
        return blocked ? EXIT_BLOCKED : EXIT_OK;
    (void)fflush(stdout);
    if (error_kind(error) == ERROR_CONFIG)
        log_event(LEVEL_ERROR, EVENT_BAD_CONFIG, NULL, "%s", error->message);
    else
        log_message(LEVEL_ERROR, "%s", error->message);
    return (int)status_of(error);
}
