#include "github/token.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "text/pattern.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

bool token_parse(const char *text, size_t length, char **token, GError **error)
{
    const size_t mark = strlen(BYTE_ORDER_MARK);
    size_t start = length >= mark && memcmp(text, BYTE_ORDER_MARK, mark) == 0 ? mark : 0;

    *token = NULL;
    if (length > TOKEN_MAX_LENGTH)
        return error_set(error, ERROR_USAGE, "it is longer than %d bytes, which no token is",
                         TOKEN_MAX_LENGTH);
    while (start < length && g_ascii_isspace(text[start]))
        start++;
    while (length > start && g_ascii_isspace(text[length - 1]))
        length--;
    for (size_t i = start; i < length; i++)
        if (!g_ascii_isgraph(text[i]))
            return error_set(error, ERROR_USAGE,
                             "it holds a space, a line break, a control character or one that is "
                             "not ASCII: give the token alone, on one line, saved as UTF-8");
    if (start < length)
        *token = g_strndup(text + start, length - start);
    return true;
}

GString *secret_read(const char *path, size_t most, GError **error)
{
    g_autofree char *text = g_malloc(most);
    const int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    const ssize_t length = fd < 0 ? -1 : read(fd, text, most);
    const int cause = errno;

    if (fd >= 0)
        close(fd);
    if (length >= 0)
        return g_string_new_len(text, length);
    error_set(error, ERROR_USAGE, "%s", g_strerror(cause));
    return NULL;
}

char *secret_credential_path(const char *name)
{
    const char *folder = g_getenv("CREDENTIALS_DIRECTORY");
    g_autofree char *path = folder ? g_build_filename(folder, name, NULL) : NULL;

    return path && g_file_test(path, G_FILE_TEST_EXISTS) ? g_steal_pointer(&path) : NULL;
}

static bool read_file(const char *path, char **token, GError **error)
{
    g_autoptr(GString) text = secret_read(path, TOKEN_MAX_LENGTH + 1, error);

    return text && token_parse(text->str, text->len, token, error);
}

static bool read_token_file(const char *path, char **token, GError **error)
{
    static FixedPattern token_start = {.source = "^(?:gh[pousr]_|github_pat_)\\w{20}"};

    if (!path || read_file(path, token, error))
        return true;

    /* The token itself is sometimes pasted where its file's name belongs. */
    g_autofree char *name = g_path_get_basename(path);
    if (pattern_in(&token_start, span_of(name), NULL))
        return error_wrap(error, "cannot use github.token_file, which must name a file and "
                                 "not be the token");
    return error_wrap(error, "cannot use the token in github.token_file %s", path);
}

static bool read_credential(char **token, GError **error)
{
    g_autofree char *path = secret_credential_path("github-token");

    return !path || read_file(path, token, error) ||
           error_wrap(error, "cannot use the systemd credential github-token");
}

static bool read_variable(const char *name, char **token, GError **error)
{
    const char *text = g_getenv(name);

    return !text || token_parse(text, strlen(text), token, error) ||
           error_wrap(error, "cannot use the token in $%s", name);
}

bool token_find(const char *token_file, char **token, GError **error)
{
    *token = NULL;
    return read_token_file(token_file, token, error) && (*token || read_credential(token, error)) &&
           (*token || read_variable("GH_TOKEN", token, error)) &&
           (*token || read_variable("GITHUB_TOKEN", token, error));
}
