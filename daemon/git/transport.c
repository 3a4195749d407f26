#include "git/transport.h"

#include <git2/sys/transport.h>
#include <string.h>

#include "net/download.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_remote, git_remote_free)

/* Lives on transport_fetch()'s stack, so libgit2 has nothing to free. */
typedef struct {
    git_smart_subtransport subtransport; /* first, so that its pointer leads back here */
    git_smart_subtransport_stream stream;
    const MirrorRemote *remote;
    const atomic_bool *stop;
    Download *download;
    GError *failure;
} Connection;

/* A NULL `body` asks for the refs. */
static void send_request(Connection *connection, const char *path, const char *body)
{
    const MirrorRemote *remote = connection->remote;
    g_autofree char *url = g_strconcat(remote->url, path, NULL);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();

    g_strv_builder_add(builder, "User-Agent: git/2.0 (backportd " BACKPORTD_VERSION ")");
    if (body)
        g_strv_builder_add_many(builder, "Content-Type: application/x-git-upload-pack-request",
                                "Accept: application/x-git-upload-pack-result", NULL);
    if (remote->token) {
        g_autofree char *pair = g_strconcat("x-access-token:", remote->token, NULL);
        g_autofree char *encoded = g_base64_encode((const guchar *)pair, strlen(pair));
        g_autofree char *header = g_strconcat("Authorization: Basic ", encoded, NULL);

        g_strv_builder_add(builder, header);
    }

    g_auto(GStrv) headers = g_strv_builder_end(builder);
    download_begin(connection->download, &(HttpRequest){.url = url,
                                                        .headers = (const char *const *)headers,
                                                        .ca_file = remote->ca_file,
                                                        .timeout = remote->timeout,
                                                        .body = body});
}

static int on_read(git_smart_subtransport_stream *stream, char *bytes, size_t size, size_t *count)
{
    Connection *connection = (Connection *)stream->subtransport;

    return !connection->failure &&
                   download_read(connection->download, bytes, size, count, &connection->failure)
               ? 0
               : GIT_ERROR;
}

/* Each request comes whole, and is text. */
static int on_write(git_smart_subtransport_stream *stream, const char *bytes, size_t size)
{
    g_autofree char *body = g_strndup(bytes, size);

    send_request((Connection *)stream->subtransport, "/git-upload-pack", body);
    return 0;
}

static int on_action(git_smart_subtransport_stream **stream, git_smart_subtransport *subtransport,
                     G_GNUC_UNUSED const char *url, git_smart_service_t service)
{
    Connection *connection = (Connection *)subtransport;

    if (service == GIT_SERVICE_UPLOADPACK_LS)
        send_request(connection, "/info/refs?service=git-upload-pack", NULL);
    *stream = &connection->stream;
    return 0;
}

static int on_close(G_GNUC_UNUSED git_smart_subtransport *subtransport)
{
    return 0;
}

static void on_free(G_GNUC_UNUSED git_smart_subtransport *subtransport)
{
}

static void on_free_stream(G_GNUC_UNUSED git_smart_subtransport_stream *stream)
{
}

static int give_subtransport(git_smart_subtransport **out, G_GNUC_UNUSED git_transport *owner,
                             void *connection)
{
    *out = connection;
    return 0;
}

static int make_transport(git_transport **out, git_remote *owner, void *connection)
{
    git_smart_subtransport_definition definition = {give_subtransport, true, connection};

    return git_transport_smart(out, owner, &definition);
}

/* Indexing goes on long after the last byte has come. */
static int on_progress(G_GNUC_UNUSED const git_indexer_progress *progress, void *connection)
{
    return *((const Connection *)connection)->stop ? GIT_EUSER : 0;
}

static int fetch_chosen(git_remote *origin, const git_fetch_options *options, RefFilter *filter,
                        void *context)
{
    g_autoptr(GHashTable) chosen = g_hash_table_new(g_str_hash, g_str_equal);
    const git_remote_head **refs = NULL;
    size_t count = 0;
    guint size = 0;
    const int status = git_remote_ls(&refs, &count, origin);

    if (status < 0)
        return status;
    for (size_t i = 0; i < count; i++) {
        const char *refspec = filter(refs[i], context);

        if (refspec)
            g_hash_table_add(chosen, (void *)refspec);
    }

    g_autofree char **refspecs = (char **)g_hash_table_get_keys_as_array(chosen, &size);
    /* Given none, libgit2 would fetch HEAD. */
    return size ? git_remote_download(origin, &(git_strarray){refspecs, size}, options) : 0;
}

static bool report(Connection *connection, GError **error)
{
    const git_error *last = *connection->stop ? NULL : git_error_last();
    const int class = last ? last->klass : GIT_ERROR_NONE;

    if (connection->failure)
        g_propagate_error(error, g_steal_pointer(&connection->failure));
    else
        error_set(error,
                  class == GIT_ERROR_NONE || class == GIT_ERROR_NET || class == GIT_ERROR_OS
                      ? ERROR_FAILED
                      : ERROR_STALE,
                  "%s", last ? last->message : "stopped");
    return error_wrap(error, "fetching %s", connection->remote->url);
}

bool transport_fetch(git_repository *repo, const MirrorRemote *remote, RefFilter *filter,
                     void *context, const atomic_bool *stop, GError **error)
{
    g_autoptr(Download) download = download_new(stop);
    Connection connection = {
        .subtransport = {on_action, on_close, on_free},
        .stream = {&connection.subtransport, on_read, on_write, on_free_stream},
        .remote = remote,
        .stop = stop,
        .download = download,
    };
    git_fetch_options options;
    g_autoptr(git_remote) origin = NULL;

    git_fetch_options_init(&options, GIT_FETCH_OPTIONS_VERSION);
    options.callbacks.transfer_progress = on_progress;
    options.callbacks.transport = make_transport;
    options.callbacks.payload = &connection;

    /* libgit2 1.5 leaks 20 KB for each key of the config that it searches for `insteadOf`. */
    const git_remote_create_options anonymous = {.version = GIT_REMOTE_CREATE_OPTIONS_VERSION,
                                                 .repository = repo,
                                                 .flags = GIT_REMOTE_CREATE_SKIP_INSTEADOF};
    if (git_remote_create_with_opts(&origin, remote->url, &anonymous) < 0 ||
        git_remote_connect(origin, GIT_DIRECTION_FETCH, &options.callbacks, NULL, NULL) < 0) {
        if (!connection.failure)
            error_set(&connection.failure, ERROR_FAILED, "the answer is not a list of git refs");
        return report(&connection, error);
    }
    return fetch_chosen(origin, &options, filter, context) >= 0 || report(&connection, error);
}
