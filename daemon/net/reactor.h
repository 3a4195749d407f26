/* net/reactor.h: runs libcurl's transfers on a libuv loop, through its multi-socket interface. */
#pragma once
#include <curl/curl.h>
#include <stdbool.h>
#include <uv.h>

typedef struct Reactor Reactor;

/* Called from the loop, outside libcurl, so it may add, remove and close. `easy` is still added. */
typedef void (*ReactorDone)(CURL *easy, CURLcode result);

/* NULL if libcurl cannot start. */
Reactor *reactor_new(uv_loop_t *loop, ReactorDone done);
/* Every transfer is removed first. The memory goes as the loop runs on. */
void reactor_close(Reactor *reactor);

/* Borrows `easy` until it is removed. */
void reactor_add(Reactor *reactor, CURL *easy);
void reactor_remove(Reactor *reactor, CURL *easy);
