#include "github/token.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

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

/* One bounded read that cannot block, whatever the path turns out to be. */
static bool read_file(const char *path, char **token, GError **error)
{
    char text[TOKEN_MAX_LENGTH + 1];
    const int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    const ssize_t length = fd < 0 ? -1 : read(fd, text, sizeof text);
    const int cause = errno;

    if (fd >= 0)
        close(fd);
    if (length < 0)
        return error_set(error, ERROR_USAGE, "%s", g_strerror(cause));
    return token_parse(text, (size_t)length, token, error);
}

static bool read_token_file(const char *path, char **token, GError **error)
{
    if (!path || read_file(path, token, error))
        return true;

    /* The token itself is sometimes pasted where its file's name belongs. */
    g_autofree char *name = g_path_get_basename(path);
    if (g_regex_match_simple("^(gh[pousr]_|github_pat_)\\w{20}", name, 0, 0))
        return error_wrap(error, "cannot use github.token_file, which must name a file and "
                                 "not be the token");
    return error_wrap(error, "cannot use the token in github.token_file %s", path);
}

static bool read_credential(char **token, GError **error)
{
    const char *folder = g_getenv("CREDENTIALS_DIRECTORY");
    g_autofree char *path = folder ? g_build_filename(folder, "github-token", NULL) : NULL;

    if (!path || !g_file_test(path, G_FILE_TEST_EXISTS))
        return true;
    return read_file(path, token, error) ||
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
