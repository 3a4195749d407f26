#include "net/reactor.h"

#include <glib.h>

struct Reactor {
    CURLM *multi; /* NULL once closed */
    uv_timer_t timer;
    bool in_timer;
    ReactorDone done;
};

typedef struct {
    uv_poll_t poll;
    curl_socket_t fd;
    Reactor *reactor;
} Socket;

static void free_owner(uv_handle_t *handle)
{
    g_free(handle->data);
}

static void advance(Reactor *reactor, curl_socket_t fd, int events)
{
    const CURLMsg *message = NULL;
    int count = 0;

    curl_multi_socket_action(reactor->multi, fd, events, &count);
    while (reactor->multi && (message = curl_multi_info_read(reactor->multi, &count)))
        if (message->msg == CURLMSG_DONE)
            reactor->done(message->easy_handle, message->data.result);
}

static void on_ready(uv_poll_t *poll, int status, int events)
{
    const Socket *socket = poll->data;

    /* libuv reports a refused connection as an error with no events. Unless libcurl hears of it,
     * the transfer hangs until its timeout. */
    advance(socket->reactor, socket->fd,
            (status < 0 ? CURL_CSELECT_ERR : 0) | (events & UV_READABLE ? CURL_CSELECT_IN : 0) |
                (events & UV_WRITABLE ? CURL_CSELECT_OUT : 0));
}

static void on_timer(uv_timer_t *timer)
{
    Reactor *reactor = timer->data;

    reactor->in_timer = true;
    advance(reactor, CURL_SOCKET_TIMEOUT, 0);
    reactor->in_timer = false;
}

static Socket *socket_new(Reactor *reactor, curl_socket_t fd)
{
    Socket *socket = g_new(Socket, 1);

    *socket = (Socket){.fd = fd, .reactor = reactor};
    if (uv_poll_init_socket(reactor->timer.loop, &socket->poll, fd) != 0) {
        g_free(socket);
        return NULL;
    }
    socket->poll.data = socket;
    curl_multi_assign(reactor->multi, fd, socket);
    return socket;
}

/* Returning a failure would abort every transfer. One whose socket cannot be watched times out. */
static int watch_socket(CURL *easy G_GNUC_UNUSED, curl_socket_t fd, int what, void *reactor,
                        void *assigned)
{
    Socket *socket = assigned;

    if (what == CURL_POLL_REMOVE) {
        /* At once: libcurl may close the descriptor, and add another with the same number. */
        if (socket)
            uv_close((uv_handle_t *)&socket->poll, free_owner);
        return 0;
    }
    if (!socket)
        socket = socket_new(reactor, fd);
    if (socket)
        uv_poll_start(&socket->poll,
                      (what & CURL_POLL_IN ? UV_READABLE : 0) |
                          (what & CURL_POLL_OUT ? UV_WRITABLE : 0),
                      on_ready);
    return 0;
}

static int set_timer(CURLM *multi G_GNUC_UNUSED, long milliseconds, void *context)
{
    Reactor *reactor = context;

    /* A timer that is set to 0 from its own callback runs again with no I/O in between. */
    const long soonest = reactor->in_timer ? 1 : 0;

    uv_update_time(reactor->timer.loop);
    if (milliseconds < 0)
        uv_timer_stop(&reactor->timer);
    else
        uv_timer_start(&reactor->timer, on_timer, (uint64_t)MAX(milliseconds, soonest), 0);
    return 0;
}

Reactor *reactor_new(uv_loop_t *loop, ReactorDone done)
{
    if (curl_global_init(CURL_GLOBAL_DEFAULT) != CURLE_OK)
        return NULL;
    CURLM *multi = curl_multi_init();
    if (!multi) {
        curl_global_cleanup();
        return NULL;
    }

    Reactor *reactor = g_new(Reactor, 1);
    *reactor = (Reactor){.multi = multi, .done = done};
    uv_timer_init(loop, &reactor->timer);
    reactor->timer.data = reactor;
    curl_multi_setopt(multi, CURLMOPT_SOCKETFUNCTION, watch_socket);
    curl_multi_setopt(multi, CURLMOPT_SOCKETDATA, reactor);
    curl_multi_setopt(multi, CURLMOPT_TIMERFUNCTION, set_timer);
    curl_multi_setopt(multi, CURLMOPT_TIMERDATA, reactor);
    return reactor;
}

void reactor_close(Reactor *reactor)
{
    curl_multi_cleanup(reactor->multi);
    reactor->multi = NULL;
    curl_global_cleanup();
    uv_close((uv_handle_t *)&reactor->timer, free_owner);
}

void reactor_add(Reactor *reactor, CURL *easy)
{
    const CURLMcode code = curl_multi_add_handle(reactor->multi, easy);

    if (code != CURLM_OK) /* only exhausted memory or a bug */
        g_error("cannot start a transfer: %s", curl_multi_strerror(code));
}

void reactor_remove(Reactor *reactor, CURL *easy)
{
    curl_multi_remove_handle(reactor->multi, easy);
}
