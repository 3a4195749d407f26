/* Reads the branches, and then the tags. A set replaces the stored one only once it is whole.
 *
 * git/matching-refs gives all of a kind in one reply, so one ETag covers them however many there
 * are. The paged lists serve where it fails, and to learn the commit behind an annotated tag. */
#include "base/array.h"
#include "github/steps/step.h"
#include "store/commit_facts.h"
#include "store/ref_facts.h"

enum {
    /* Commits can be pushed long after their date, so a head that has moved is read until it meets
     * the stored graph. The bound is for one that was replaced by an unrelated history. */
    PAGES_TO_REJOIN = 20,
};

typedef struct {
    RefKind kind;
    Listing *listing;
    GHashTable *stored;  /* name to StoredRef; NULL until something has changed */
    GHashTable *objects; /* name to what it points at, from matching-refs; NULL if that failed */
    GHashTable *commits; /* name to commit, as far as is known */
    bool is_paging;
    bool at_top;
} RefWalk;

static GHashTable *string_map_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

static void string_map_put(GHashTable *map, const char *key, const char *value)
{
    g_hash_table_insert(map, g_strdup(key), g_strdup(value));
}

static void clear_walk(void *pointer)
{
    RefWalk *walk = pointer;

    listing_free(walk->listing);
    g_clear_pointer(&walk->stored, g_hash_table_unref);
    g_clear_pointer(&walk->objects, g_hash_table_unref);
    g_hash_table_unref(walk->commits);
}

static bool save_ref(PollState *poll, const RefWalk *walk, const Ref *ref, bool *matters,
                     GError **error)
{
    const StoredRef *old = g_hash_table_lookup(walk->stored, ref->name);
    const char *object = walk->objects ? g_hash_table_lookup(walk->objects, ref->name) : ref->sha;
    const bool has_moved = !old || !g_str_equal(old->sha, ref->sha);

    if (!has_moved && g_str_equal(old->object_sha, object))
        return true;
    if (!store_save_ref(poll->store, poll->repo->id, walk->kind, ref, object, error))
        return false;
    /* A request may be waiting for a branch of any name. */
    if (walk->kind == REF_TAG || !old) {
        *matters |= has_moved;
        return true;
    }
    if (!poll_follows_branch(poll, old))
        return true;
    *matters = true;
    return store_want_commit(poll->store, poll->repo->id, ref->sha, PAGES_TO_REJOIN, error);
}

static bool replace_refs(PollState *poll, const RefWalk *walk, GError **error)
{
    GHashTableIter iterator;
    Ref ref;
    const StoredRef *old = NULL;
    bool matters = false;

    g_hash_table_iter_init(&iterator, walk->commits);
    while (g_hash_table_iter_next(&iterator, (void **)&ref.name, (void **)&ref.sha))
        if (!save_ref(poll, walk, &ref, &matters, error))
            return false;

    g_hash_table_iter_init(&iterator, walk->stored);
    while (g_hash_table_iter_next(&iterator, NULL, (void **)&old)) {
        if (g_hash_table_contains(walk->objects ? walk->objects : walk->commits, old->name))
            continue;
        if (!store_delete_ref(poll->store, poll->repo->id, walk->kind, old->name, error))
            return false;
        matters |= walk->kind == REF_TAG || old->was_tracked || poll_follows_branch(poll, old);
    }
    return !matters || store_bump_revision(poll->store, poll->repo->id, error);
}

static bool read_stored(PollState *poll, RefWalk *walk, GError **error)
{
    if (!walk->stored)
        walk->stored = store_read_refs(poll->store, poll->repo->id, walk->kind, error);
    return walk->stored != NULL;
}

/* The clock by which alerts fall due moves only with the branches that could have met them. */
static StepResult finish_unchanged(PollState *poll, const RefWalk *walk, GError **error)
{
    return step_done_if(walk->kind == REF_TAG || store_save_github_time(poll->store, poll->repo->id,
                                                                        poll->github_time, error));
}

static StepResult finish(PollState *poll, RefWalk *walk, GError **error)
{
    const char *trunk = poll->repo->default_branch;

    if (!read_stored(poll, walk, error))
        return STEP_FAILED;
    if (walk->kind == REF_BRANCH && !g_hash_table_contains(walk->commits, trunk) &&
        g_hash_table_size(walk->commits) + g_hash_table_size(walk->stored) > 0)
        return step_done_if(error_set(error, ERROR_FAILED,
                                      "GitHub does not list the default branch, %s. If it was just "
                                      "renamed, the next poll will follow",
                                      trunk));
    if (!replace_refs(poll, walk, error) || !store_save_listing(poll->store, walk->listing, error))
        return STEP_FAILED;
    return finish_unchanged(poll, walk, error);
}

static GitHubRequest paged_list(const RefWalk *walk)
{
    return (GitHubRequest){.endpoint = walk->kind == REF_TAG ? ENDPOINT_TAGS : ENDPOINT_BRANCHES};
}

static StepResult start_paging(PollState *poll, RefWalk *walk)
{
    GitHubRequest request = paged_list(walk);

    if (!walk->objects) {
        request.etag = walk->listing->etag;
        request.etag_url = walk->listing->url;
    }
    walk->is_paging = walk->at_top = true;
    return poll_fetch(poll, request);
}

static bool knows_every_commit(const RefWalk *walk)
{
    return walk->objects && g_hash_table_size(walk->commits) == g_hash_table_size(walk->objects);
}

static StepResult take_page(PollState *poll, RefWalk *walk, const GitHubReply *reply,
                            GError **error)
{
    GitHubRequest request = paged_list(walk);

    FOR_EACH (const Ref, ref, reply->refs)
        if (!walk->objects || g_hash_table_contains(walk->objects, ref->name))
            string_map_put(walk->commits, ref->name, ref->sha);
    poll->progress += reply->refs->len;
    if (!walk->objects) {
        /* A full page can stay the same while another appears behind it. */
        const bool is_all = walk->at_top && !reply->next_url &&
                            reply->refs->len < (guint)github_request_page_size(&request);

        listing_set_etag(walk->listing, reply->url, is_all ? reply->etag : NULL);
    }
    if (!reply->next_url || knows_every_commit(walk))
        return finish(poll, walk, error);

    walk->at_top = false;
    request.url = reply->next_url;
    request.trail = reply->trail;
    return poll_fetch(poll, request);
}

static bool note_object(PollState *poll, RefWalk *walk, const Ref *ref, GError **error)
{
    const StoredRef *old = g_hash_table_lookup(walk->stored, ref->name);
    bool is_commit = walk->kind == REF_BRANCH;

    string_map_put(walk->objects, ref->name, ref->sha);
    if (old && g_str_equal(old->object_sha, ref->sha)) {
        string_map_put(walk->commits, ref->name, old->sha);
        return true;
    }
    if (!is_commit &&
        !store_find_commit(poll->store, poll->repo->id, ref->sha, &is_commit, NULL, error))
        return false;
    if (is_commit)
        string_map_put(walk->commits, ref->name, ref->sha);
    return true;
}

static StepResult take_whole_set(PollState *poll, RefWalk *walk, const GitHubReply *reply,
                                 GError **error)
{
    if (!read_stored(poll, walk, error))
        return STEP_FAILED;
    walk->objects = string_map_new();
    FOR_EACH (const Ref, ref, reply->refs)
        if (!note_object(poll, walk, ref, error))
            return STEP_FAILED;
    listing_set_etag(walk->listing, reply->url, reply->etag);
    return knows_every_commit(walk) ? finish(poll, walk, error) : start_paging(poll, walk);
}

static StepResult resume(PollState *poll, const StepInput *input, GError **error)
{
    RefWalk *walk = poll_scratch(poll);
    const GitHubReply *reply = input->reply;

    if (reply->outcome == REPLY_NOT_MODIFIED)
        return finish_unchanged(poll, walk, error);
    if (walk->is_paging)
        return reply->outcome == REPLY_OK ? take_page(poll, walk, reply, error)
                                          : step_fail(reply, error);
    if (reply->outcome == REPLY_OK && !reply->next_url)
        return take_whole_set(poll, walk, reply, error);
    if (reply->outcome == REPLY_ABSENT && reply->status == HTTP_CONFLICT)
        return finish(poll, walk, error);
    return start_paging(poll, walk);
}

static StepResult start_walk(PollState *poll, RefKind kind, GError **error)
{
    RefWalk *walk = poll_new_scratch(poll, sizeof *walk, clear_walk);

    walk->kind = kind;
    walk->commits = string_map_new();
    walk->listing = store_read_listing(poll->store, poll->repo->id,
                                       kind == REF_TAG ? LIST_TAGS : LIST_BRANCHES, error);
    if (!walk->listing)
        return STEP_FAILED;
    return poll_fetch(poll, (GitHubRequest){.endpoint = ENDPOINT_MATCHING_REFS,
                                            .ref = kind == REF_TAG ? "tags/" : "heads/",
                                            .etag = walk->listing->etag,
                                            .etag_url = walk->listing->url});
}

static StepResult start_branches(PollState *poll, GError **error)
{
    return start_walk(poll, REF_BRANCH, error);
}

static StepResult start_tags(PollState *poll, GError **error)
{
    return start_walk(poll, REF_TAG, error);
}

const Step STEP_BRANCHES = {"reading branches", start_branches, resume};
const Step STEP_TAGS = {"reading tags", start_tags, resume};
