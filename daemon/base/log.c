#include "base/log.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define SD_JOURNAL_SUPPRESS_LOCATION
#include <systemd/sd-journal.h>

#include "base/array.h"
#include "base/text.h"
#include "base/word_list.h"

/* Public, like the fields: filters are written against them. */
static const char *const MESSAGE_IDS[EVENT_COUNT] = {
    [EVENT_MISSING] = "114e5eef06424ee0bfe5b609458a5321",
    [EVENT_LIKELY] = "ce6fbdee54284d33ad017ea595727f25",
    [EVENT_STALLED] = "dfc09def80de4ac8af823766ac55a1b1",
    [EVENT_REVERTED] = "4c2ab0e04e8e4537b02211420d70a642",
    [EVENT_CONTRADICTED] = "5bd27a128a1f4648a0b95a18cfd762a1",
    [EVENT_SOURCE_UNMERGED] = "e9a1e0bc2f0a4f2d8c41c5a5fe2bfc1f",
    [EVENT_SYNC] = "f418cf6c33354b398c5f5c0cb304a83e",
    [EVENT_PARTIAL] = "7805404e91ae480d83699366b82d9bd4",
    [EVENT_UNMERGED] = "fb452aa1428b403496a6db01fd2cd460",
    [EVENT_PUBLISH] = "ef7850682a1d45ddac7625ffbd14ada9",
    [EVENT_ADVISORY] = "5c0f3b7e9a4d4e61b2c8d17a6f30e945",
    [EVENT_RESOLVED] = "75216da578dc4359a87931e3ef303aef",
    [EVENT_FIRST_SYNC] = "68b067240b9640b792ca6e8ca526d67d",
    [EVENT_BRANCH] = "1ef3b5ffb3ea4cd49837ffdc2bdcedf5",
    [EVENT_BAD_CONFIG] = "f2c19a2a07a14bdbbfe9a117a880d5d6",
    [EVENT_NO_REPOSITORY] = "837530e485f74ccb8d1fa7c7dfb2e05c",
    [EVENT_DATABASE] = "6328520116044205ac3cee98c2b0d788",
    [EVENT_TOKEN] = "664abcc1270240c18a395a6a4ed1e942",
    [EVENT_MIRROR] = "2860c4170f3a43cb9261466d223a785c",
};

static const char *const LEVEL_NAMES[] = {
    [LEVEL_ERROR] = "error",
    [LEVEL_WARNING] = "warning",
    [LEVEL_NOTICE] = "notice",
    [LEVEL_INFO] = "info",
};

static bool progress_is_shown;

static void add_field(GPtrArray *entry, const char *name, const char *value)
{
    if (!value)
        return;
    g_autofree char *printable = text_printable(value);
    g_ptr_array_add(entry, g_strconcat(name, "=", printable, NULL));
}

static void write_to_journal(LogLevel level, const char *id, const LogFields *fields,
                             const char *message)
{
    g_autoptr(GPtrArray) entry = g_ptr_array_new_with_free_func(g_free);

    add_field(entry, "MESSAGE", message);
    add_field(entry, "MESSAGE_ID", id);
    add_field(entry, "SYSLOG_IDENTIFIER", "backportd");
    g_ptr_array_add(entry, g_strdup_printf("PRIORITY=%d", level));
    if (fields) {
        g_auto(GStrv) ids = word_list_split(fields->advisories);

        for (char **advisory = ids; *advisory; advisory++)
            add_field(entry, "BACKPORTD_ADVISORY", *advisory);
        add_field(entry, "BACKPORTD_REPO", fields->repo);
        add_field(entry, "BACKPORTD_BRANCH", fields->branch);
        add_field(entry, "BACKPORTD_KIND", fields->kind);
        add_field(entry, "BACKPORTD_URL", fields->url);
        add_field(entry, "BACKPORTD_SHA", fields->sha);
        add_field(entry, "BACKPORTD_CHANGE", fields->change);
        if (fields->pr)
            g_ptr_array_add(entry, g_strdup_printf("BACKPORTD_PR=%d", fields->pr));
    }

    g_autofree struct iovec *vector = g_new(struct iovec, entry->len);
    for (guint i = 0; i < array_length(entry); i++) {
        char *field = array_at(entry, i);

        vector[i] = (struct iovec){field, strlen(field)};
    }
    sd_journal_sendv(vector, (int)entry->len);
}

G_GNUC_PRINTF(4, 0)
static void write_entry(LogLevel level, const char *id, const LogFields *fields, const char *format,
                        va_list arguments)
{
    g_autofree char *message = g_strdup_vprintf(format, arguments);

    if (g_log_writer_is_journald(STDERR_FILENO)) {
        write_to_journal(level, id, fields, message);
        return;
    }
    g_autofree char *line = text_printable(message);
    log_progress(NULL);
    (void)fprintf(stderr, "%s: %s\n", LEVEL_NAMES[level], line);
}

void log_message(LogLevel level, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    write_entry(level, NULL, NULL, format, arguments);
    va_end(arguments);
}

void log_event(LogLevel level, LogEvent event, const LogFields *fields, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    write_entry(level, MESSAGE_IDS[event], fields, format, arguments);
    va_end(arguments);
}

void log_progress(const char *line)
{
    struct winsize window;

    if ((!line && !progress_is_shown) || ioctl(STDERR_FILENO, TIOCGWINSZ, &window) != 0)
        return;
    g_autofree char *printable = text_printable(line);
    g_autofree char *fitted = text_first_line(printable, window.ws_col ? window.ws_col - 1U : 79);
    (void)fprintf(stderr, "\r\033[K%s", fitted);
    progress_is_shown = line != NULL;
}
