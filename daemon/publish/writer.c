#include "publish/writer.h"

#include <stdio.h>

#include "base/array.h"
#include "base/log.h"
#include "publish/marker.h"
#include "publish/writes.h"
#include "store/publisher.h"

enum {
    MOST_WRITES_OF_A_POLL = 100,
    MOST_FAILURES_OF_A_POLL = 3, /* then GitHub is probably down */
    FAILURES_FOR_AN_ALERT = 3,   /* polls in a row */
};

#define HOLD_FOR DAY

/*   each post ─▶ ASKING_LOGIN ─▶ LOOKING ─▶ WRITING ─▶ the next post
 *                (once a poll)      ▲          │
 *                                   └──────────┘ a comment that we knew of is not found
 *
 * A reaction, and the edit of a comment that we know of, start at WRITING.
 *
 * Two writers at once can each make a branch's issue, and the twin goes wrong when the other is
 * edited. So SEEKING_TWINS and CLOSING_TWIN come before an edit. */
typedef enum {
    ASKING_LOGIN,
    LOOKING,
    SEEKING_TWINS,
    CLOSING_TWIN,
    WRITING
} Phase;

typedef struct {
    GArray *owed; /* of int64_t: the posts' ids */
    guint next;
    Phase phase;

    Post *post;       /* NULL between posts */
    bool has_looked;  /* for it, in this poll */
    bool is_in_doubt; /* GitHub has said that it is not where we knew it */
    Issue *known;     /* its issue, while twins are to be sought */
    GArray *twins;    /* of int: the numbers of those that are to be closed */

    char *login;
    bool login_is_assumed;
    GPtrArray *issues; /* of Issue: ours, as far as they have been listed */
    bool has_all_issues;

    unsigned writes, new_comments, failures;
    bool is_refused[POST_KIND_COUNT]; /* for want of permission: the rest of that kind wait */
} Writer;

static void clear_writer(void *pointer)
{
    Writer *writer = pointer;

    g_array_unref(writer->owed);
    post_free(writer->post);
    g_clear_pointer(&writer->known, issue_free);
    g_array_unref(writer->twins);
    g_free(writer->login);
    array_clear(&writer->issues);
}

static bool is_comment(const Post *post)
{
    return post->kind == POST_COMMENT || post->kind == POST_REPLY;
}

static bool is_owed(const Post *post)
{
    return g_strcmp0(post->shown, post->body) != 0 && post->presence != PRESENCE_DROPPED &&
           (post->may_create || post->presence != PRESENCE_ABSENT);
}

static bool would_notify(const Post *post)
{
    return is_comment(post) && post->may_create && post->presence != PRESENCE_POSTED;
}

/* How a post's turn ends --------------------------------------------------------------------- */

static bool end_turn(PollState *poll, Writer *writer, GError **error)
{
    g_autoptr(Post) post = g_steal_pointer(&writer->post);

    g_clear_pointer(&writer->known, issue_free);
    g_array_set_size(writer->twins, 0);
    return store_save_post(poll->store, post, error);
}

static bool end_well(PollState *poll, Writer *writer, GError **error)
{
    writer->post->failures = 0;
    g_clear_pointer(&writer->post->problem, g_free);
    return end_turn(poll, writer, error);
}

/* For a thread that is locked or gone: the project has chosen that, so it is no fault. */
static bool hold(PollState *poll, Writer *writer, const char *why, GError **error)
{
    Post *post = writer->post;
    g_autofree char *what = post_describe(post);

    log_message(LEVEL_INFO, "%s: %s is left out: %s", poll->repo->name, what, why);
    /* The answer to a command is of no use days later. */
    if (post->kind == POST_REACTION || post->kind == POST_REPLY)
        post->presence = PRESENCE_DROPPED;
    post->held_until = poll->github_time + HOLD_FOR;
    return end_well(poll, writer, error);
}

static bool fail(PollState *poll, Writer *writer, const GitHubReply *reply, GError **error)
{
    Post *post = writer->post;
    const bool may_pass = reply->outcome == REPLY_FAILED || reply->outcome == REPLY_UNKNOWN;
    g_autofree char *what = post_describe(post);
    g_autofree char *problem =
        g_strdup_printf("%s: %s cannot be written: %s", poll->repo->name, what, reply->message);

    if (reply->refusal == REFUSAL_OTHER)
        writer->failures++;
    else
        writer->is_refused[post->kind] = true;
    if (++post->failures < FAILURES_FOR_AN_ALERT && may_pass && !post->problem) {
        log_message(LEVEL_NOTICE, "%s; the next poll sees to it", problem);
    } else {
        g_free(post->problem);
        post->problem = g_steal_pointer(&problem);
    }
    return end_turn(poll, writer, error);
}

/* What to send -------------------------------------------------------------------------------- */

static bool must_look(const Writer *writer)
{
    const Post *post = writer->post;

    if (writer->has_looked || post->kind == POST_REACTION)
        return false;
    return !is_comment(post) || post->presence != PRESENCE_POSTED || writer->is_in_doubt;
}

static void conclude_absent(Writer *writer)
{
    Post *post = writer->post;
    const bool was_deleted = is_comment(post) && post->presence == PRESENCE_POSTED;

    post->presence = was_deleted ? PRESENCE_DROPPED : PRESENCE_ABSENT;
    g_clear_pointer(&post->shown, g_free);
    writer->has_looked = true;
}

static StepResult ask(PollState *poll, Writer *writer, Phase phase, GitHubRequest request)
{
    writer->phase = phase;
    return poll_fetch(poll, request);
}

/* These four return STEP_DONE if they have got on without a request. */

static StepResult look(PollState *poll, Writer *writer, GError **error)
{
    Post *post = writer->post;
    const GitHubRequest request = post_look_request(post, writer->login);

    if (!writer->login && (is_comment(post) || request.endpoint == ENDPOINT_ISSUES_BY))
        return ask(poll, writer, ASKING_LOGIN, (GitHubRequest){.endpoint = ENDPOINT_IDENTITY});

    if (request.endpoint == ENDPOINT_ISSUES_BY && writer->has_all_issues) {
        writer->has_looked = true;
        if (!post_find_in_issues(post, writer->issues, writer->login, writer->twins))
            conclude_absent(writer);
        return STEP_DONE;
    }
    /* After a lost database, this saves a request for each PR that has a comment of ours. */
    if (is_comment(post) && post->presence == PRESENCE_UNKNOWN) {
        g_autofree char *marker = marker_of(post);

        if (!store_match_post(poll->store, poll->repo->id, post, writer->login, marker, error))
            return STEP_FAILED;
        if (post->presence == PRESENCE_POSTED)
            return STEP_DONE;
    }
    return ask(poll, writer, LOOKING, request);
}

static StepResult send_write(PollState *poll, Writer *writer, GError **error)
{
    Post *post = writer->post;
    g_autofree char *context = post_context(post);
    const GitHubRequest request = post_write_request(post, context);

    writer->writes++;
    writer->new_comments += would_notify(post);
    if (poll->tools->settings->writes == WRITES_PRINTED) {
        post_print(post, poll->repo->name);
        return step_done_if(end_turn(poll, writer, error));
    }

    /* This transaction is committed before the request leaves. */
    if (endpoint_operation(request.endpoint) == OPERATION_CREATE)
        post->presence = PRESENCE_UNKNOWN;
    g_clear_pointer(&post->shown, g_free);
    return store_save_post(poll->store, post, error) ? ask(poll, writer, WRITING, request)
                                                     : STEP_FAILED;
}

static StepResult close_twin(PollState *poll, Writer *writer)
{
    const int number = g_array_index(writer->twins, int, 0);
    g_autofree char *body = post_twin_body(writer->post);

    g_array_remove_index(writer->twins, 0);
    writer->writes++;
    if (poll->tools->settings->writes == WRITES_PRINTED) {
        log_progress(NULL);
        printf("==> %s: would close #%d\n%s\n\n", poll->repo->name, number, body);
        return STEP_DONE;
    }
    return ask(poll, writer, CLOSING_TWIN,
               (GitHubRequest){.endpoint = ENDPOINT_EDIT_ISSUE,
                               .number = number,
                               .fields = {.body = body, .state = "closed"}});
}

static StepResult take_turn(PollState *poll, Writer *writer, GError **error)
{
    const Post *post = writer->post;

    /* The newest page alone, since a person's token may have opened thousands. */
    if (writer->known)
        return ask(poll, writer, SEEKING_TWINS,
                   (GitHubRequest){.endpoint = ENDPOINT_ISSUES_BY, .login = writer->known->author});
    if (writer->twins->len)
        return close_twin(poll, writer);
    if (!is_owed(post) || poll->repo->is_archived ||
        (post->kind == POST_ISSUE && !poll->repo->has_issues))
        return step_done_if(end_well(poll, writer, error));
    if (writer->is_refused[post->kind] ||
        (would_notify(post) && writer->new_comments >= MOST_NEW_COMMENTS_OF_A_POLL))
        return step_done_if(end_turn(poll, writer, error));
    return must_look(writer) ? look(poll, writer, error) : send_write(poll, writer, error);
}

static bool settle_alert(const PollState *poll, GError **error)
{
    g_autofree char *problem = NULL;

    return store_find_post_problem(poll->store, poll->repo->id, poll->repo->policy, &problem,
                                   error) &&
           store_set_publish_alert(poll->store, poll->repo->id, problem, poll->github_time, error);
}

static StepResult advance(PollState *poll, Writer *writer, GError **error)
{
    StepResult result = STEP_DONE;

    while (result == STEP_DONE) {
        if (!writer->post) {
            if (writer->next == writer->owed->len || writer->writes >= MOST_WRITES_OF_A_POLL ||
                writer->failures >= MOST_FAILURES_OF_A_POLL)
                return step_done_if(settle_alert(poll, error));
            poll->progress = ++writer->next;
            writer->has_looked = writer->is_in_doubt = false;
            writer->post = store_read_post(
                poll->store, g_array_index(writer->owed, int64_t, writer->next - 1), error);
        }
        result = writer->post ? take_turn(poll, writer, error) : STEP_FAILED;
    }
    return result;
}

/* What has come back -------------------------------------------------------------------------- */

static bool take_login(PollState *poll, Writer *writer, GitHubReply *reply, GError **error)
{
    if (reply->outcome != REPLY_OK)
        return fail(poll, writer, reply, error);

    /* Any App's token that is made elsewhere is refused the question, as a workflow's is. */
    writer->login_is_assumed = g_str_equal(reply->login, ACTIONS_LOGIN);
    if (writer->login_is_assumed &&
        !store_read_publisher_login(poll->store, poll->repo->id, &writer->login, error))
        return false;
    if (!writer->login)
        writer->login = g_steal_pointer(&reply->login);
    return true;
}

static bool take_absence(PollState *poll, Writer *writer, const GitHubReply *reply, GError **error)
{
    const Post *post = writer->post;

    if (is_comment(post))
        return hold(poll, writer, reply->message, error);
    if (post->kind != POST_ISSUE || post->presence != PRESENCE_POSTED)
        return fail(poll, writer, reply, error);

    /* The refusal of the edit tells a deleted issue from issues that are switched off. */
    writer->has_looked = writer->is_in_doubt = true;
    return true;
}

static void take_known_issue(Writer *writer, GPtrArray *issues)
{
    Post *post = writer->post;
    const Issue *issue = array_at(issues, 0);

    writer->has_looked = true;
    if (!issue || issue->number != post->remote_id) {
        post->presence = PRESENCE_DROPPED; /* it was moved to another repository */
    } else if (issue_is_closed_twin(issue)) {
        post->presence = PRESENCE_UNKNOWN; /* another writer has kept an older one */
        writer->has_looked = false;
    } else {
        post_take_issue(post, issue);
        /* If it is closed, someone may have taken it for the twin. */
        if (issue->author && (is_owed(post) || !issue->is_open || post->failures))
            writer->known = g_ptr_array_steal_index(issues, 0);
    }
}

/* A refusal must not keep the issue itself from being edited. */
static bool take_twins(PollState *poll, Writer *writer, GitHubReply *reply, GError **error)
{
    Issue *known = writer->known;

    if (reply->outcome == REPLY_FAILED || reply->outcome == REPLY_UNKNOWN) {
        g_clear_pointer(&writer->post->shown, g_free);
        return fail(poll, writer, reply, error);
    }
    if (reply->outcome != REPLY_OK) {
        log_message(LEVEL_NOTICE, "%s: a second issue for %s would stay open: %s", poll->repo->name,
                    writer->post->subject, reply->message);
    } else if (known) {
        g_autoptr(GPtrArray) issues = g_ptr_array_new();

        /* The list may lag, or end before it. */
        g_ptr_array_add(issues, known);
        FOR_EACH (Issue, issue, reply->issues)
            if (issue->number != known->number)
                g_ptr_array_add(issues, issue);
        post_find_in_issues(writer->post, issues, known->author, writer->twins);
    }
    g_clear_pointer(&writer->known, issue_free);
    return true;
}

/* Returns whether the look is over. */
static bool take_page(Writer *writer, GitHubReply *reply)
{
    Post *post = writer->post;

    if (post->kind == POST_ISSUE && post->presence == PRESENCE_POSTED) {
        take_known_issue(writer, reply->issues);
        return true;
    }
    if (post->kind == POST_ISSUE) {
        if (writer->issues)
            g_ptr_array_extend_and_steal(writer->issues, g_steal_pointer(&reply->issues));
        else
            writer->issues = g_steal_pointer(&reply->issues);
        return writer->has_all_issues = !reply->next_url;
    }

    writer->has_looked = is_comment(post)
                             ? post_find_in_comments(post, reply->comments, writer->login)
                             : post_find_in_statuses(post, reply->statuses);
    if (!writer->has_looked && !reply->next_url)
        conclude_absent(writer);
    return writer->has_looked;
}

static bool take_written(PollState *poll, Writer *writer, const GitHubReply *reply, GError **error)
{
    Post *post = writer->post;
    const Comment *comment = array_at(reply->comments, 0);
    const Issue *issue = array_at(reply->issues, 0);
    const bool is_new = post->presence != PRESENCE_POSTED && (comment || issue);
    const char *author = comment ? comment->author : NULL;
    int64_t remote_id = comment ? comment->id : post->remote_id;

    if (issue) {
        author = issue->author;
        remote_id = issue->number;
    }
    post_set_shown(post, remote_id, post->body);
    return (!is_new || !writer->login_is_assumed ||
            store_save_publisher_login(poll->store, poll->repo->id, author, error)) &&
           end_well(poll, writer, error);
}

static bool take_refusal(PollState *poll, Writer *writer, const GitHubReply *reply, GError **error)
{
    Post *post = writer->post;

    if (reply->refusal == REFUSAL_LOCKED)
        return hold(poll, writer, reply->message, error);
    if (reply->refusal == REFUSAL_ARCHIVED || reply->refusal == REFUSAL_ISSUES_OFF) {
        /* It has happened since this poll began. The next one knows of it. */
        poll->repo->is_archived |= reply->refusal == REFUSAL_ARCHIVED;
        poll->repo->has_issues &= reply->refusal != REFUSAL_ISSUES_OFF;
        return true;
    }

    /* GitHub says the same of what is deleted and of what some tokens may not write. It is deleted
     * only if it cannot be read either. */
    if (reply->refusal != REFUSAL_GONE)
        return fail(poll, writer, reply, error);
    if (post->kind == POST_REACTION || (post->kind == POST_ISSUE && writer->is_in_doubt))
        post->presence = PRESENCE_DROPPED;
    else if (writer->has_looked)
        return fail(poll, writer, reply, error);
    writer->is_in_doubt = true;
    return true;
}

static StepResult resume(PollState *poll, const StepInput *input, GError **error)
{
    Writer *writer = poll_scratch(poll);
    GitHubReply *reply = input->reply;
    const bool is_refused = reply->outcome == REPLY_ABSENT || reply->outcome == REPLY_REFUSED;
    bool ok = true;

    if (writer->phase == ASKING_LOGIN) {
        ok = take_login(poll, writer, reply, error);
    } else if (writer->phase == SEEKING_TWINS || writer->phase == CLOSING_TWIN) {
        ok = take_twins(poll, writer, reply, error);
    } else if (writer->phase == WRITING && reply->outcome == REPLY_OK) {
        ok = take_written(poll, writer, reply, error);
    } else if (writer->phase == WRITING && is_refused) {
        ok = take_refusal(poll, writer, reply, error);
    } else if (reply->outcome == REPLY_ABSENT) {
        ok = take_absence(poll, writer, reply, error);
    } else if (reply->outcome != REPLY_OK) {
        ok = fail(poll, writer, reply, error);
    } else if (!take_page(writer, reply)) {
        GitHubRequest request = post_look_request(writer->post, writer->login);

        request.url = reply->next_url;
        request.trail = reply->trail;
        return ask(poll, writer, LOOKING, request);
    }
    return ok ? advance(poll, writer, error) : STEP_FAILED;
}

static StepResult start(PollState *poll, GError **error)
{
    GArray *owed = store_list_owed_posts(poll->store, poll->repo->id, poll->repo->policy,
                                         poll->github_time, error);
    if (!owed)
        return STEP_FAILED;

    Writer *writer = poll_new_scratch(poll, sizeof *writer, clear_writer);
    writer->owed = owed;
    writer->twins = g_array_new(FALSE, FALSE, sizeof(int));
    poll->goal = owed->len;
    return advance(poll, writer, error);
}

const Step STEP_WRITE = {"publishing", start, resume};
