/* git/mirror.h: the bare clone that the daemon keeps of a repository.
 *
 * It is a cache. Whatever is wrong with it is mended by making it again, and a kill at any moment
 * leaves it as it was before the fetch, or as it would be after. */
#pragma once
#include "git/clone.h"
#include "model/git.h"

/* Beside the database. The caller owns the result. */
char *mirror_path(const char *database, RepoId repo);
/* Whether a mirror that we made is there. It may be behind, or damaged. */
bool mirror_exists(const char *path);
/* In bytes; 0 if there is none. */
int64_t mirror_size(const char *path);

/* The token goes only to the API's own origin, or to its git host: github.com for api.github.com.
 */
bool mirror_may_send_token(const char *api_url, const char *clone_url);

typedef struct Mirror Mirror;

/* Touches nothing yet. `heads` are the hashes that it must have. It takes them, and the strings of
 * `remote`. The calls below block, and end soon after another thread has called mirror_stop(). */
Mirror *mirror_new(const char *path, int64_t github_id, MirrorRemote remote, GStrv heads);
void mirror_free(Mirror *mirror);
void mirror_stop(Mirror *mirror);

/* It may be called again after it has failed halfway, and must then start afresh. */
typedef void MirrorReader(Clone *clone, void *context);

/* Fetches if a head is lacking, and then calls `reader`, which may be NULL. If the mirror proves
 * damaged, it is made again, once. */
MUST_USE bool mirror_read(Mirror *mirror, MirrorReader *reader, void *context, GError **error);
/* Fetches those of these commits that are the head of a PR. `hashes` is a set of them. */
MUST_USE bool mirror_fetch_pulls(Mirror *mirror, GHashTable *hashes, GError **error);
/* Removes what we made of it, as far as it can. */
void mirror_remove(Mirror *mirror);
