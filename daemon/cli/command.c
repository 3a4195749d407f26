#include "cli/command.h"

#include <errno.h>
#include <unistd.h>

#define LOCAL_DATABASE_PATH "backports.db"
#define SYSTEM_DATABASE_PATH "/var/lib/backportd/backports.db"

static const char *const FORMAT_NAMES[FORMAT_COUNT] = {"table",    "json", "csv",
                                                       "markdown", "sh",   "osv"};

static const char *list_formats(const Command *command)
{
    static const char *const LISTS[FORMAT_COUNT] = {
        [FORMAT_TABLE] = "table, json, csv or markdown",
        [FORMAT_SH] = "table, json, csv, markdown or sh",
        [FORMAT_OSV] = "table, json, csv, markdown or osv",
    };

    return LISTS[command->own_format];
}

static bool parse_format(const char *name, Invocation *call, GError **error)
{
    for (call->format = 0; call->format < FORMAT_COUNT; call->format++)
        if ((call->format <= FORMAT_MARKDOWN || call->format == call->command->own_format) &&
            (!name || g_ascii_strcasecmp(name, FORMAT_NAMES[call->format]) == 0))
            return true;
    return error_set(error, ERROR_USAGE, "'%s' is not a format: use %s", name,
                     list_formats(call->command));
}

static void add_option(GOptionContext *context, const char *name, char **value,
                       const char *placeholder, const char *help)
{
    const GOptionEntry entries[] = {
        TEXT_OPTION(name, value, placeholder, help),
        {0},
    };

    g_option_context_add_main_entries(context, entries, NULL);
}

static GOptionContext *describe_options(Invocation *call, char **format)
{
    const Command *command = call->command;
    const GOptionEntry arguments[] = {
        LIST_OPTION(G_OPTION_REMAINING, &call->arguments, NULL, NULL),
        {0},
    };
    GOptionContext *context = g_option_context_new(command->arguments);

    g_option_context_set_summary(context, command->summary);
    g_option_context_set_description(context, command->description);
    g_option_context_add_main_entries(context, arguments, NULL);
    if (command->options)
        g_option_context_add_main_entries(context, command->options, NULL);
    if (command->takes_repo)
        add_option(context, "repo", &call->repo_name, "OWNER/NAME", "Only this repository");
    if (command->takes_format)
        add_option(context, "format", format, "FORMAT", list_formats(command));
    add_option(context, "config", &call->config_path, "FILE", "Read this config");
    add_option(context, "database", &call->database_path, "FILE", "Use this database");
    return context;
}

static bool check_arguments(const Invocation *call, GError **error)
{
    const Command *command = call->command;

    if (call->n_arguments > command->max_arguments)
        return error_set(error, ERROR_USAGE, "unexpected argument '%s'; see `backportd %s --help`",
                         call->arguments[command->max_arguments], command->name);
    if (call->n_arguments < command->min_arguments)
        return error_set(error, ERROR_USAGE, "too few arguments: write `backportd %s %s`%s",
                         command->name, command->arguments,
                         g_str_has_prefix(command->arguments, "PR")
                             ? ", with the bare number, since a shell drops all that follows a #"
                             : "");
    return true;
}

Invocation *invocation_parse(const Command *command, char *const *words, GError **error)
{
    g_autoptr(Invocation) call = g_new0(Invocation, 1);
    g_autofree char *format = NULL;
    g_autofree char *program = g_strconcat("backportd ", command->name, NULL);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_autoptr(GError) cause = NULL;

    call->command = command;
    g_set_prgname(program);
    g_strv_builder_add(builder, program);
    g_strv_builder_addv(builder, (const char **)words);

    g_auto(GStrv) line = g_strv_builder_end(builder);
    g_autoptr(GOptionContext) context = describe_options(call, &format);
    if (!g_option_context_parse_strv(context, &line, &cause)) {
        error_set(error, ERROR_USAGE, "%s; see `%s --help`", cause->message, program);
        return NULL;
    }
    if (!call->arguments)
        call->arguments = g_new0(char *, 1);
    call->n_arguments = (int)g_strv_length(call->arguments);
    if (!check_arguments(call, error) || !parse_format(format, call, error))
        return NULL;
    return g_steal_pointer(&call);
}

void invocation_free(Invocation *call)
{
    if (!call)
        return;
    g_strfreev(call->arguments);
    g_free(call->config_path);
    g_free(call->database_path);
    g_free(call->repo_name);
    g_free(call);
}

Config *invocation_load_config(const Invocation *call, GError **error)
{
    if (call->config_path)
        return config_load(call->config_path, error);
    if (access(SYSTEM_CONFIG_PATH, F_OK) != 0 && errno == ENOENT)
        return config_defaults();

    g_autoptr(Config) system = config_load(SYSTEM_CONFIG_PATH, error);
    return system && !system->poll.repos->len ? config_defaults() : g_steal_pointer(&system);
}

const char *invocation_database(const Invocation *call, const Config *config)
{
    if (call->database_path)
        return call->database_path;
    if (config->database)
        return config->database;
    /* The service and its users must meet at one file, wherever each of them stands. */
    return g_strcmp0(config->path, SYSTEM_CONFIG_PATH) == 0 ? SYSTEM_DATABASE_PATH
                                                            : LOCAL_DATABASE_PATH;
}

Store *invocation_open_store(const Invocation *call, StoreAccess access, GError **error)
{
    if (call->database_path && !call->config_path)
        return store_open_patiently(call->database_path, access, error);

    g_autoptr(Config) config = invocation_load_config(call, error);
    return config ? store_open_patiently(invocation_database(call, config), access, error) : NULL;
}
