/* git/transport.h: git's smart HTTP, over libcurl. For this folder only.
 *
 * libgit2's own HTTP has no timeout, cannot be stopped while it waits, and has other rules than the
 * REST client for proxies and certificates. */
#pragma once
#include "git/objects.h"
#include "model/git.h"

/* A refspec that covers `ref` and lives as long, or NULL if it is not wanted. libgit2 holds each
 * refspec against each ref, and there may be thousands of both, so give a glob where one serves. */
typedef const char *RefFilter(const git_remote_head *ref, void *context);

/* Shows `filter` each of the remote's refs, and fetches what `repo` lacks of those that it accepts.
 * It adds one whole pack or none, and changes no ref. A fault of the network or the disk is an
 * ERROR_FAILED; objects that do not fit together are an ERROR_STALE. */
MUST_USE bool transport_fetch(git_repository *repo, const MirrorRemote *remote, RefFilter *filter,
                              void *context, const atomic_bool *stop, GError **error);
