/* Reads the branches, and then the tags. A set replaces the stored one only once it is whole.
 *
 * git/matching-refs gives all of a kind in one reply, so one ETag covers them however many there
 * are. The paged lists serve where it fails, and to learn the commit behind an annotated tag.
 *
 * It times out for good where tags are very many. A tag that comes or goes moves all those behind
 * it, so until the next full reading the last page stands for the rest. */
#include "base/array.h"
#include "github/steps/step.h"
#include "net/url.h"
#include "store/facts.h"
#include "text/rules.h"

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
    bool checks_last_page; /* the request that is out is for that alone */
    bool is_past_the_end;  /* it is for the empty page behind a full last one */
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

/* That a topic branch comes or goes changes no conclusion. A request can mean only a branch that it
 * spells out, or one with a version, and only those are named like a line. */
static bool weigh_presence(PollState *poll, const RefWalk *walk, const char *name, bool *matters,
                           GError **error)
{
    *matters = *matters || walk->kind == REF_TAG || branch_has_line_version(name) ||
               poll_follows_branch(poll, &(StoredRef){.name = (char *)name});
    return *matters || store_is_branch_spoken_of(poll->store, poll->repo->id, name, matters, error);
}

static bool save_ref(PollState *poll, const RefWalk *walk, const Ref *ref, bool *matters,
                     GError **error)
{
    const StoredRef *old = g_hash_table_lookup(walk->stored, ref->name);
    const char *object = walk->objects ? g_hash_table_lookup(walk->objects, ref->name) : ref->sha;
    const bool has_moved = !old || !g_str_equal(old->sha, ref->sha);

    if (!has_moved && g_str_equal(old->object_sha, object))
        return true;
    if (!store_save_ref(poll->store, poll->repo->id, walk->kind, ref, object, poll->github_time,
                        error))
        return false;
    if (walk->kind == REF_TAG || !old)
        return !has_moved || weigh_presence(poll, walk, ref->name, matters, error);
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
        if (!store_delete_ref(poll->store, poll->repo->id, walk->kind, old->name, error) ||
            !weigh_presence(poll, walk, old->name, &matters, error))
            return false;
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
    const char *default_branch = poll->repo->default_branch;

    if (!read_stored(poll, walk, error))
        return STEP_FAILED;
    if (walk->kind == REF_BRANCH && !g_hash_table_contains(walk->commits, default_branch) &&
        g_hash_table_size(walk->commits) + g_hash_table_size(walk->stored) > 0)
        return step_done_if(error_set(error, ERROR_FAILED,
                                      "GitHub does not list the default branch, %s. If it was just "
                                      "renamed, the next poll will follow",
                                      default_branch));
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

    if (!walk->objects && walk->kind == REF_BRANCH) {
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

static int page_size(const GitHubReply *reply)
{
    return url_number(reply->url, "per_page", 1);
}

/* A full page can stay the same while another appears behind it. */
static bool is_open_ended(const GitHubReply *reply)
{
    return !reply->next_url && (int)reply->refs->len < page_size(reply);
}

/* How many refs there are, if this is their last page. */
static guint count_refs(const GitHubReply *reply)
{
    return (guint)(url_number(reply->url, "page", 1) - 1) * (guint)page_size(reply) +
           reply->refs->len;
}

/* The ETag of a last page, if it speaks for all. A branch moves, and leaves later pages the same.
 */
static void keep_last_page(const RefWalk *walk, const GitHubReply *reply)
{
    const bool is_whole = is_open_ended(reply) && (walk->at_top || walk->kind == REF_TAG) &&
                          count_refs(reply) == g_hash_table_size(walk->commits);

    listing_set_etag(walk->listing, reply->url, is_whole ? reply->etag : NULL);
    listing_set_next_url(walk->listing, is_whole && walk->kind == REF_TAG ? reply->url : NULL);
}

static StepResult take_page(PollState *poll, RefWalk *walk, const GitHubReply *reply,
                            GError **error)
{
    GitHubRequest request = paged_list(walk);
    g_autofree char *beyond = NULL;

    FOR_EACH (const Ref, ref, reply->refs)
        if (!walk->objects || g_hash_table_contains(walk->objects, ref->name))
            string_map_put(walk->commits, ref->name, ref->sha);
    poll->progress += reply->refs->len;
    if (!walk->objects)
        keep_last_page(walk, reply);
    if (!walk->objects && walk->kind == REF_TAG && !reply->next_url && !is_open_ended(reply) &&
        !walk->is_past_the_end)
        beyond = url_with_number(reply->url, "page", url_number(reply->url, "page", 1) + 1);
    if ((!reply->next_url && !beyond) || knows_every_commit(walk))
        return finish(poll, walk, error);

    walk->at_top = false;
    walk->is_past_the_end |= beyond != NULL;
    request.url = beyond ? beyond : reply->next_url;
    request.trail = reply->trail;
    return poll_fetch(poll, request);
}

/* An ETag changes with the token too, and an app's token changes every hour. */
static StepResult check_last_page(PollState *poll, RefWalk *walk, const GitHubReply *reply,
                                  GError **error)
{
    walk->checks_last_page = false;
    if (!read_stored(poll, walk, error))
        return STEP_FAILED;

    bool is_same = reply->outcome == REPLY_OK && is_open_ended(reply) &&
                   count_refs(reply) == g_hash_table_size(walk->stored);
    FOR_EACH (const Ref, ref, reply->refs) {
        const StoredRef *old = g_hash_table_lookup(walk->stored, ref->name);

        is_same = is_same && old && g_str_equal(old->sha, ref->sha);
    }
    if (!is_same)
        return start_paging(poll, walk);
    listing_set_etag(walk->listing, reply->url, reply->etag);
    return step_done_if(store_save_listing(poll->store, walk->listing, error));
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
    listing_set_next_url(walk->listing, NULL);
    return knows_every_commit(walk) ? finish(poll, walk, error) : start_paging(poll, walk);
}

static StepResult resume(PollState *poll, const StepInput *input, GError **error)
{
    RefWalk *walk = poll_scratch(poll);
    const GitHubReply *reply = input->reply;

    if (reply->outcome == REPLY_NOT_MODIFIED)
        return finish_unchanged(poll, walk, error);
    if (walk->checks_last_page)
        return check_last_page(poll, walk, reply, error);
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

    Listing *listing = walk->listing;
    GitHubRequest request = {.endpoint = ENDPOINT_MATCHING_REFS,
                             .ref = kind == REF_TAG ? "tags/" : "heads/",
                             .etag = listing->etag,
                             .etag_url = listing->url};
    walk->checks_last_page = listing->next_url && !poll_owes_full_reading(poll, listing) &&
                             github_client_accepts_url(poll->tools->client, listing->next_url);
    if (walk->checks_last_page) {
        request.endpoint = ENDPOINT_TAGS;
        request.url = listing->next_url;
    } else {
        listing->reconciled_at = poll->github_time;
    }
    return poll_fetch(poll, request);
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
