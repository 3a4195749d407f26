/* A fetch adds a pack, and only then replaces the refs. A pack holds all that its commits need and
 * the refs did not lead to, and nothing is ever pruned. So a commit that is there is there whole,
 * and any object that cannot be read is damage.
 *
 * What force pushes leave behind is dropped by making the mirror again, once it has doubled. */
#include "git/mirror.h"

#include <string.h>
#include <unistd.h>

#include "git/mirror_folder.h"
#include "git/transport.h"
#include "model/change.h"
#include "net/url.h"

/* So that a small mirror is not made again all the time. */
#define ROOM_TO_GROW ((int64_t)8 << 20)

struct Mirror {
    char *path;
    int64_t github_id;
    MirrorRemote remote;
    GStrv heads;
    atomic_bool stop;
    int lock;     /* -1 until it is taken */
    Clone *clone; /* NULL until it has every head */
    bool is_remade;
};

char *mirror_path(const char *database, RepoId repo)
{
    return g_strdup_printf("%s-mirrors/%" G_GINT64_FORMAT ".git", database, repo);
}

bool mirror_exists(const char *path)
{
    return folder_is_ours(path);
}

int64_t mirror_size(const char *path)
{
    return folder_size(path);
}

bool mirror_may_send_token(const char *api_url, const char *clone_url)
{
    g_autofree char *api = url_origin(api_url), *git = url_origin(clone_url);
    g_autoptr(GString) git_host = g_string_new(api);

    g_string_replace(git_host, "://api.", "://", 1);
    return api && git && (g_str_equal(git, api) || g_str_equal(git, git_host->str));
}

Mirror *mirror_new(const char *path, int64_t github_id, MirrorRemote remote, GStrv heads)
{
    Mirror *mirror = g_new(Mirror, 1);

    *mirror = (Mirror){.path = g_strdup(path),
                       .github_id = github_id,
                       .remote = remote,
                       .heads = heads,
                       .lock = -1};
    return mirror;
}

void mirror_free(Mirror *mirror)
{
    if (!mirror)
        return;
    clone_free(mirror->clone);
    if (mirror->lock >= 0)
        close(mirror->lock);
    g_free(mirror->remote.url);
    g_free(mirror->remote.token);
    g_free(mirror->remote.ca_file);
    g_strfreev(mirror->heads);
    g_free(mirror->path);
    g_free(mirror);
}

void mirror_stop(Mirror *mirror)
{
    mirror->stop = true;
}

static bool lock(Mirror *mirror, GError **error)
{
    if (mirror->lock < 0)
        mirror->lock = folder_lock(mirror->path, &mirror->stop, error);
    return mirror->lock >= 0;
}

static bool is_valid_ref(const char *name)
{
    int is_valid = false;

    return git_reference_name_is_valid(&is_valid, name) == 0 && is_valid;
}

/* Adds each that it accepts to the lines of a packed-refs file. */
static const char *accept_branch_or_tag(const git_remote_head *ref, void *lines)
{
    const bool is_branch = g_str_has_prefix(ref->name, "refs/heads/");

    if (!(is_branch || g_str_has_prefix(ref->name, "refs/tags/")) || !is_valid_ref(ref->name))
        return NULL;
    g_string_append_printf(lines, "%s %s\n", git_oid_tostr_s(&ref->oid), ref->name);
    return is_branch ? "refs/heads/*:refs/heads/*" : "refs/tags/*:refs/tags/*";
}

static const char *accept_pull(const git_remote_head *ref, void *hashes)
{
    return g_hash_table_contains(hashes, git_oid_tostr_s(&ref->oid)) && is_valid_ref(ref->name)
               ? ref->name
               : NULL;
}

static bool fetch(Mirror *mirror, RefFilter *filter, void *context, GError **error)
{
    g_autoptr(git_repository) repo = NULL;

    if (!mirror->remote.url)
        return error_set(error, ERROR_FAILED, "GitHub gives no clone_url");
    return libgit2_check(git_repository_open_bare(&repo, mirror->path), error) &&
           transport_fetch(repo, &mirror->remote, filter, context, &mirror->stop, error) &&
           folder_repack_if_due(repo, mirror->path, &mirror->stop, error);
}

static bool fetch_branches(Mirror *mirror, GError **error)
{
    g_autoptr(GString) refs = g_string_new(NULL);
    Marker marker = folder_read_marker(mirror->path);

    if (marker.github_id != mirror->github_id ||
        mirror_size(mirror->path) > 2 * marker.fresh_size + ROOM_TO_GROW) {
        folder_empty(mirror->path);
        marker = (Marker){mirror->github_id, 0};
    }
    if (!fetch(mirror, accept_branch_or_tag, refs, error) ||
        !folder_write_refs(mirror->path, refs->str, error))
        return false;
    if (!marker.fresh_size)
        marker.fresh_size = mirror_size(mirror->path);
    return folder_write_marker(mirror->path, marker, error);
}

/* NULL if it has them all. */
static const char *find_lacking_head(const Mirror *mirror, Clone *clone)
{
    for (char *const *head = mirror->heads; *head; head++)
        if (!clone_has(clone, *head))
            return *head;
    return NULL;
}

static bool open_with_heads(Mirror *mirror, GError **error)
{
    if (!lock(mirror, error) || !folder_prepare(mirror->path, error))
        return false;
    for (char *const *head = mirror->heads; *head; head++)
        if (strlen(*head) != GIT_OID_HEXSZ)
            return error_set(error, ERROR_FAILED,
                             "the repository uses SHA-256, and backportd mirrors only SHA-1");

    g_autoptr(Clone) clone = clone_open(mirror->path, error);
    if (!clone)
        return false;
    if (folder_read_marker(mirror->path).github_id != mirror->github_id ||
        find_lacking_head(mirror, clone)) {
        g_clear_pointer(&clone, clone_free);
        if (!fetch_branches(mirror, error) || !(clone = clone_open(mirror->path, error)))
            return false;
    }

    const char *lacking = find_lacking_head(mirror, clone);
    if (lacking)
        return error_set(error, ERROR_FAILED,
                         "%s does not have %.*s, which the API gives as the head of a branch",
                         mirror->remote.url, SHORT_SHA_LENGTH, lacking);
    clone_stop_on(clone, &mirror->stop);
    mirror->clone = g_steal_pointer(&clone);
    return true;
}

/* Damage is an ERROR_STALE. */
static bool try_reading(Mirror *mirror, MirrorReader *reader, void *context, GError **error)
{
    g_autoptr(GError) cause = NULL;

    if (!mirror->clone && !open_with_heads(mirror, error))
        return false;
    if (reader)
        reader(mirror->clone, context);
    if (!clone_check(mirror->clone, &cause))
        return error_set(error, ERROR_STALE, "%s", cause->message);
    return !clone_count_absent_files(mirror->clone) ||
           error_set(error, ERROR_STALE, "the content of a file is missing");
}

bool mirror_read(Mirror *mirror, MirrorReader *reader, void *context, GError **error)
{
    g_autoptr(GError) cause = NULL;

    if (try_reading(mirror, reader, context, &cause))
        return true;
    if (error_kind(cause) != ERROR_STALE || mirror->is_remade || mirror->stop) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return false;
    }
    mirror->is_remade = true;
    g_clear_pointer(&mirror->clone, clone_free);
    folder_empty(mirror->path);
    return try_reading(mirror, reader, context, error);
}

bool mirror_fetch_pulls(Mirror *mirror, GHashTable *hashes, GError **error)
{
    if (!mirror_read(mirror, NULL, NULL, error))
        return false;
    g_clear_pointer(&mirror->clone, clone_free);
    return fetch(mirror, accept_pull, hashes, error);
}

void mirror_remove(Mirror *mirror)
{
    if (mirror_exists(mirror->path) && lock(mirror, NULL))
        folder_remove(mirror->path);
}
