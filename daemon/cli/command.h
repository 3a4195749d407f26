/* cli/command.h: what a command is, and what it is handed.
 *
 * To add one, define a `const Command COMMAND_NAME` in a file of its own, declare it below and
 * list it in main.c. Then add it to the man page and the completion. */
#pragma once
#include <glib.h>

#include "base/error.h"
#include "cli/output/format.h"
#include "config/config.h"
#include "store/store.h"

/* Text is taken as a file name, since GLib passes those bytes on whatever the locale. */
// clang-format off
#define TEXT_OPTION(name, text, placeholder, help) \
    {name, 0, 0, G_OPTION_ARG_FILENAME, (void *)(text), help, placeholder}
#define LIST_OPTION(name, texts, placeholder, help) \
    {name, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, (void *)(texts), help, placeholder}
#define FLAG_OPTION(name, flag, help) {name, 0, 0, G_OPTION_ARG_NONE, flag, help, NULL}
// clang-format on

typedef struct Command Command;

/* What scope_open() asks of the data. A command that names changes leaves it to their names, since
 * a URL may choose the repository. */
typedef enum {
    NEEDS_NOTHING,
    NEEDS_CONCLUSIONS,   /* on some repository: before that, an empty answer would mislead */
    NEEDS_NO_HALF_POLL,  /* nothing, but polls that are half done get a few seconds to end */
    NEEDS_ONE_REPO,      /* which has conclusions */
    NEEDS_COMPLETE_REPO, /* one, with no poll half done after those seconds */
} DataNeeds;

/* One parsed command line. Owns its strings. */
typedef struct {
    const Command *command;
    GStrv arguments; /* the words that are not options; never NULL */
    int n_arguments;
    char *config_path;   /* --config, or NULL */
    char *database_path; /* --database, or NULL */
    char *repo_name;     /* --repo, or NULL */
    Format format;       /* --format */
    bool blocked;        /* set by a command that worked and whose answer is no: exit status 1 */
} Invocation;

struct Command {
    const char *name;
    const char *arguments;   /* for the usage line, such as "PR BRANCH"; NULL for none */
    const char *summary;     /* one short line, with no full stop */
    const char *description; /* the end of its --help, wrapped at 80 columns; may be NULL */
    int min_arguments, max_arguments;
    DataNeeds needs;
    bool takes_repo, takes_format; /* every command takes --config and --database */
    Format own_format;             /* one more that its --format may be; FORMAT_TABLE for none */
    /* Its own options, which point at static variables of its file; may be NULL. */
    const GOptionEntry *options;
    /* main() prints the error, turns its kind into the exit status, and fails if standard output
     * could not be written. */
    bool (*run)(Invocation *call, GError **error);
};

extern const Command COMMAND_RUN, COMMAND_SYNC;
extern const Command COMMAND_STATUS, COMMAND_MISSING, COMMAND_LIST, COMMAND_ALERTS, COMMAND_SHOW;
extern const Command COMMAND_CHECK, COMMAND_SUGGEST, COMMAND_PLAN, COMMAND_NOTES, COMMAND_VERSIONS;
extern const Command COMMAND_CHECK_CONFIG;
extern const Command COMMAND_WAIVE, COMMAND_DEFER, COMMAND_WANT;
extern const Command COMMAND_LINK, COMMAND_UNLINK, COMMAND_FORGET;
extern const Command COMMAND_REPORT, COMMAND_METRICS;

/* `words` follow the command's name, and end with NULL. Prints the help and exits on --help. */
MUST_USE Invocation *invocation_parse(const Command *command, char *const *words, GError **error);
void invocation_free(Invocation *call);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Invocation, invocation_free)

/* The file of --config; else the system's, if it lists a repository; else the defaults, which
 * list none. Reads the file afresh at each call. The caller owns the result. */
MUST_USE Config *invocation_load_config(const Invocation *call, GError **error);
/* --database; else the config's; else ./backports.db. Borrowed from `call` or `config`. */
const char *invocation_database(const Invocation *call, const Config *config);
/* Both steps, then store_open(). With --database alone, no config is read. */
MUST_USE Store *invocation_open_store(const Invocation *call, StoreAccess access, GError **error);
