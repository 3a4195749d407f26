#include "github/credentials.h"

#include <errno.h>
#include <fcntl.h>
#include <jansson.h>
#include <openssl/err.h>
#include <openssl/pem.h>
#include <string.h>
#include <unistd.h>

#include "text/pattern.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

#define MAX_KEY_FILE (16 << 10)
#define LEAST_BITS 2048
/* GitHub refuses a token that starts in its future, or ends more than ten minutes into it. */
#define BACKDATED MINUTE
#define LIFETIME (9 * MINUTE)

G_DEFINE_AUTOPTR_CLEANUP_FUNC(BIO, BIO_free_all)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EVP_PKEY, EVP_PKEY_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EVP_MD_CTX, EVP_MD_CTX_free)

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

/* At most so many bytes, in one read that cannot block, whatever the path turns out to be. */
static GString *secret_read(const char *path, size_t most, GError **error)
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

/* NULL if systemd has passed no such credential. */
static char *secret_credential_path(const char *name)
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

struct AppKey {
    EVP_PKEY *rsa;
};

static AppKey *read_key(const char *path, GError **error)
{
    g_autoptr(GString) text = secret_read(path, MAX_KEY_FILE, error);

    if (!text)
        return NULL;
    g_autoptr(BIO) source = BIO_new_mem_buf(text->str, (int)text->len);
    /* With no passphrase at all, OpenSSL would ask for one on the terminal. */
    g_autoptr(EVP_PKEY) rsa = PEM_read_bio_PrivateKey(source, NULL, NULL, "");
    ERR_clear_error(); /* libcurl reads the same queue */

    if (!rsa || !EVP_PKEY_is_a(rsa, "RSA") || EVP_PKEY_get_bits(rsa) < LEAST_BITS) {
        error_set(error, ERROR_USAGE,
                  "it holds no RSA private key of %d bits or more: give the .pem file as GitHub "
                  "generated it, with no passphrase",
                  LEAST_BITS);
        return NULL;
    }
    AppKey *key = g_new(AppKey, 1);
    key->rsa = g_steal_pointer(&rsa);
    return key;
}

AppKey *app_key_load(const char *file, GError **error)
{
    g_autofree char *credential = file ? NULL : secret_credential_path("github-app-key");

    if (!file && !credential) {
        error_set(error, ERROR_USAGE,
                  "github.app has no key: name it in github.app.private_key_file, or give it as "
                  "the systemd credential github-app-key");
        return NULL;
    }
    AppKey *key = read_key(file ? file : credential, error);
    if (key)
        return key;
    if (!file)
        error_wrap(error, "cannot use the systemd credential github-app-key");
    else if (strstr(file, "PRIVATE KEY") || strstr(file, "MII"))
        error_wrap(error, "cannot use github.app.private_key_file, which must name a file and "
                          "not be the key");
    else
        error_wrap(error, "cannot use github.app.private_key_file %s", file);
    return NULL;
}

void app_key_free(AppKey *key)
{
    if (key)
        EVP_PKEY_free(key->rsa);
    g_free(key);
}

bool app_key_equal(const AppKey *one, const AppKey *other)
{
    return one && other && EVP_PKEY_eq(one->rsa, other->rsa) == 1;
}

static void append_base64url(GString *text, const void *bytes, size_t size)
{
    g_autofree char *base64 = g_base64_encode(bytes, size);

    g_strdelimit(g_strdelimit(base64, "+", '-'), "/", '_');
    g_string_append_len(text, base64, (gssize)strcspn(base64, "="));
}

static char *claims_of(const char *app_id, Timestamp now)
{
    gint64 number = 0;
    /* Older servers take an app's number only as a number. */
    const bool is_number = g_ascii_string_to_signed(app_id, 10, 1, G_MAXINT64, &number, NULL);
    json_auto_t *claims = json_pack("{sIsIso}", "iat", (json_int_t)(now - BACKDATED), "exp",
                                    (json_int_t)(now + LIFETIME), "iss",
                                    is_number ? json_integer(number) : json_string(app_id));

    return json_dumps(claims, JSON_COMPACT);
}

char *app_key_sign(const AppKey *key, const char *app_id, Timestamp now)
{
    static const char HEADER[] = "{\"alg\":\"RS256\",\"typ\":\"JWT\"}";
    g_autofree char *claims = claims_of(app_id, now);
    g_autoptr(EVP_MD_CTX) signer = EVP_MD_CTX_new();
    size_t size = (size_t)EVP_PKEY_get_size(key->rsa);
    g_autofree unsigned char *signature = g_malloc(size);
    GString *token = g_string_new(NULL);

    append_base64url(token, HEADER, strlen(HEADER));
    g_string_append_c(token, '.');
    append_base64url(token, claims, strlen(claims));
    /* A key that loads and cannot sign leaves the signature empty, and GitHub says that it is bad.
     */
    if (EVP_DigestSignInit(signer, NULL, EVP_sha256(), NULL, key->rsa) != 1 ||
        EVP_DigestSign(signer, signature, &size, (unsigned char *)token->str, token->len) != 1)
        size = 0;
    ERR_clear_error();
    g_string_append_c(token, '.');
    append_base64url(token, signature, size);
    return g_string_free(token, FALSE);
}
