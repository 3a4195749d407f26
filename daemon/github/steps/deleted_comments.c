/* Finds the commands that were deleted, which no list reports: those that decide something each
 * hour, and all at each full reading. Nor does a list show what another run has made of our issues
 * and statuses, so those are doubted as often.
 *
 * The list of comments from a command's date shows that it is still there, and with it the 99
 * comments that came next. Only one that the list lacks is asked for by itself. */
#include "base/array.h"
#include "github/steps/comments.h"
#include "github/steps/step.h"
#include "store/facts.h"
#include "store/posts.h"

enum {
    MOST_REQUESTS = 100
};

/* Short of an hour, so that an hourly run that starts early does it too. */
#define DECISIONS_STAND_FOR (50 * MINUTE)

typedef struct {
    Listing *listing;
    GPtrArray *commands; /* of Comment */
    guint next;          /* the one that is being looked for */
    GHashTable *listed;  /* the ids on the pages so far */
    bool asks_for_one;
    int requests;
} Search;

static void clear_search(void *pointer)
{
    Search *search = pointer;

    listing_free(search->listing);
    array_clear(&search->commands);
    g_hash_table_unref(search->listed);
}

static StepResult look_for_next(PollState *poll, Search *search, GError **error)
{
    const Comment *command = NULL;

    while ((command = array_at(search->commands, search->next)) &&
           g_hash_table_contains(search->listed, &command->id))
        search->next++;
    poll->progress = search->next;
    if (!command || search->requests++ >= MOST_REQUESTS) {
        search->listing->reconciled_at = poll->github_time;
        return step_done_if(store_save_listing(poll->store, search->listing, error));
    }
    search->asks_for_one = false;
    return poll_fetch(poll,
                      (GitHubRequest){.endpoint = ENDPOINT_COMMENTS, .since = command->created_at});
}

static StepResult start(PollState *poll, GError **error)
{
    Search *search = poll_new_scratch(poll, sizeof *search, clear_search);

    search->listed = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);

    g_autoptr(Listing) all = store_read_listing(poll->store, poll->repo->id, LIST_COMMENTS, error);
    g_autoptr(Listing) deciding =
        all ? store_read_listing(poll->store, poll->repo->id, LIST_DECISIONS, error) : NULL;
    if (!deciding)
        return STEP_FAILED;

    const bool is_full = poll_owes_full_reading(poll, all);
    const Timestamp confirmed_at = MAX(all->reconciled_at, deciding->reconciled_at);
    if (!all->oldest || (!is_full && ABS(poll->github_time - confirmed_at) < DECISIONS_STAND_FOR))
        return STEP_DONE;

    if (!store_doubt_posts(poll->store, poll->repo->id, error))
        return STEP_FAILED;
    search->listing = is_full ? g_steal_pointer(&all) : g_steal_pointer(&deciding);
    search->commands = store_list_comments_to_confirm(poll->store, poll->repo->id, !is_full,
                                                      comment_gives_command, error);
    poll->in_bulk = true;
    poll->goal = array_length(search->commands);
    return search->commands ? look_for_next(poll, search, error) : STEP_FAILED;
}

static StepResult resume(PollState *poll, const StepInput *input, GError **error)
{
    Search *search = poll_scratch(poll);
    const GitHubReply *reply = input->reply;
    const Comment *command = array_at(search->commands, search->next);

    if (reply->outcome != REPLY_OK && reply->outcome != REPLY_ABSENT)
        return step_fail(reply, error);
    FOR_EACH (const Comment, comment, reply->comments)
        g_hash_table_add(search->listed, g_memdup2(&comment->id, sizeof comment->id));

    /* An edit has moved it down the list, or it is gone. */
    if (!search->asks_for_one && !g_hash_table_contains(search->listed, &command->id)) {
        search->asks_for_one = true;
        search->requests++;
        return poll_fetch(poll,
                          (GitHubRequest){.endpoint = ENDPOINT_COMMENT, .comment_id = command->id});
    }
    /* Issues that are switched off are only hidden, and their decisions stand. */
    if (reply->outcome == REPLY_ABSENT && search->asks_for_one &&
        (reply->status == HTTP_NOT_FOUND || poll->repo->has_issues) &&
        !store_delete_comment(poll->store, poll->repo->id, command->id, error))
        return STEP_FAILED;
    search->next++;
    return look_for_next(poll, search, error);
}

const Step STEP_DELETED_COMMENTS = {"looking for deleted comments", start, resume};
