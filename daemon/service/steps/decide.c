/* Records the decisions that people have written in comments.
 *
 * What counts is what the comments say now, each as of when it was first written, so that a fresh
 * database comes to the same decisions. So a command that was refused is tried again after each
 * analysis: its PR may have been read since, or its branch cut.
 *
 * The step runs once the analysis has concluded, since a command names branches and changes, and
 * before any alert opens, so that what is waived raises none. */
#include "service/decide.h"

#include "base/array.h"
#include "base/log.h"
#include "publish/drafts.h"
#include "publish/texts.h"
#include "service/find.h"
#include "service/poll_order.h"
#include "store/decisions.h"
#include "store/publisher.h"
#include "text/decision_commands.h"

/* An older command that a first sync finds has been answered already, or nobody waits for it. */
#define STILL_AWAITED HOUR

static void refused_command_clear(void *pointer)
{
    g_free(((RefusedCommand *)pointer)->fault);
}

/* A command that cannot be obeyed is an ERROR_USAGE. */
static bool obey(const PollState *poll, const CommandComment *comment,
                 const DecisionCommand *command, GError **error)
{
    const RepoId repo = poll->repo->id;
    g_autofree char *own_pull = g_strdup_printf("#%d", comment->number);

    if (!comment->may_decide)
        return error_set(error, ERROR_USAGE, "only someone with write access can decide");
    if (command->fault)
        return error_set(error, ERROR_USAGE, "%s", command->fault);
    if (!comment->may_lift && (command->forgets || command->kind != DECISION_WANT))
        return error_set(error, ERROR_USAGE,
                         "backportd's token cannot see who has write access, so only the "
                         "repository's owner can lift a block by a comment");
    if (!command->change && !comment->is_on_pull)
        return error_set(error, ERROR_USAGE,
                         "before the branch, name the pull request or the commit that is meant");

    const NewDecision decision = {
        .change =
            find_change(poll->store, repo, command->change ? command->change : own_pull, error),
        .branch = command->branch,
        .kind = command->kind,
        .target = command->target,
        .reason = command->reason,
        .decided_by = comment->author,
        .decided_at = comment->created_at,
        .comment_id = comment->id,
    };
    return decision.change && find_branch(poll->store, &repo, 1, command->branch, error) &&
           (command->forgets ? decide_forget(poll->store, repo, &decision, error)
                             : decide_record(poll->store, repo, &decision, error));
}

static bool is_news(const PollState *poll, const CommandComment *comment)
{
    return poll->repo->is_imported || comment->created_at > poll->github_time - STILL_AWAITED;
}

static bool obey_each(const PollState *poll, const CommandComment *comment,
                      const GPtrArray *commands, GArray *refused, GError **error)
{
    FOR_EACH (const DecisionCommand, command, commands) {
        g_autoptr(GError) refusal = NULL;

        if (obey(poll, comment, command, &refusal))
            continue;
        if (error_kind(refusal) != ERROR_USAGE) {
            g_propagate_error(error, g_steal_pointer(&refusal));
            return false;
        }

        const RefusedCommand entry = {command->line, g_strdup(refusal->message)};
        g_array_append_val(refused, entry);
    }
    return store_overrule_commands(poll->store, poll->repo->id, comment->id, error);
}

static void log_outcome(const PollState *poll, const CommandComment *comment,
                        const GPtrArray *commands, const GArray *refused)
{
    guint next = 0;

    FOR_EACH (const DecisionCommand, command, commands) {
        const char *fault = NULL;

        if (next < refused->len &&
            g_array_index(refused, RefusedCommand, next).line == command->line)
            fault = g_array_index(refused, RefusedCommand, next++).fault;
        log_message(LEVEL_NOTICE, "%s#%d: %s wrote `%.200s`: %s%s", poll->repo->name,
                    comment->number, comment->author ? comment->author : "a deleted account",
                    command->line, fault ? "refused: " : "recorded", fault ? fault : "");
    }
}

static bool answer(const PollState *poll, const CommandComment *comment, const GPtrArray *commands,
                   const GArray *refused, GError **error)
{
    const Policy *policy = poll->repo->policy;
    const char *author = comment->author ? comment->author : "";
    const CommandOutcome outcome = {.comment_id = comment->id,
                                    .number = comment->number,
                                    .outsider = comment->may_decide ? NULL : author,
                                    .n_commands = commands->len,
                                    .refused = refused,
                                    .is_edit = *comment->lines != '\0'};

    if (!is_news(poll, comment))
        return true;
    log_outcome(poll, comment, commands, refused);
    if (!policy->publish.comment && !(policy->publish.issue && comment->is_on_our_issue))
        return true;
    return !comment->number || draft_answer(poll->store, poll->repo, &outcome, error);
}

/* Whether one of these lines, which were refused before, has now been obeyed. */
static bool has_obeyed_any(const char *lines, const GArray *refused)
{
    g_auto(GStrv) earlier = g_strsplit(lines, "\n", -1);

    for (char **line = earlier; *line && **line; line++) {
        bool is_refused = false;

        for (guint i = 0; i < refused->len; i++)
            is_refused |= g_str_equal(g_array_index(refused, RefusedCommand, i).line, *line);
        if (!is_refused)
            return true;
    }
    return false;
}

static bool read_comment(PollState *poll, const CommandComment *comment, const GPtrArray *branches,
                         GError **error)
{
    const RepoId repo = poll->repo->id;
    g_autoptr(GPtrArray) commands = decision_commands_parse(comment->body, branches);
    g_autoptr(GArray) refused = g_array_new(FALSE, FALSE, sizeof(RefusedCommand));
    g_autoptr(GString) lines = g_string_new(NULL);
    g_autoptr(GString) to_retry = g_string_new(NULL);

    g_array_set_clear_func(refused, refused_command_clear);
    FOR_EACH (const DecisionCommand, command, commands)
        g_string_append_printf(lines, "%s\n", command->line);

    CommandComment read = *comment;
    const bool is_edited = !g_str_equal(lines->str, comment->lines);
    if (!store_begin_commands(poll->store, error))
        return false;
    if ((is_edited || *comment->refused) &&
        !(store_undo_commands(poll->store, repo, comment->id, poll->github_time, error) &&
          obey_each(poll, comment, commands, refused, error)))
        return false;

    const bool has_changed = is_edited || has_obeyed_any(comment->refused, refused);
    for (guint i = 0; comment->may_decide && i < refused->len; i++)
        g_string_append_printf(to_retry, "%s\n", g_array_index(refused, RefusedCommand, i).line);
    read.lines = lines->str;
    if (has_changed || !comment->may_decide)
        read.refused = to_retry->str;
    if (has_changed && (*comment->lines || refused->len < commands->len))
        poll->is_concluded = false;
    return store_end_commands(poll->store, repo, &read, has_changed, error) &&
           (!has_changed || answer(poll, comment, commands, refused, error));
}

static bool read_comments(PollState *poll, GError **error)
{
    const RepoId repo = poll->repo->id;
    g_autoptr(Records) comments = store_list_unread_commands(poll->store, repo, error);
    g_autoptr(GPtrArray) branches = g_ptr_array_new_with_free_func(g_free);

    if (!comments || !comments->items->len)
        return comments != NULL;
    if (!store_query_names(poll->store, repo, NAMES_OF_TRACKED_BRANCHES, branches, error))
        return false;
    FOR_EACH (const CommandComment, comment, comments->items)
        if (!read_comment(poll, comment, branches, error))
            return false;
    return poll->is_concluded || store_bump_revision(poll->store, repo, error);
}

static StepResult start(PollState *poll, GError **error)
{
    const RepoState *repo = poll->repo;

    /* Here, so that the alerts of this very poll count as later than the switch. Those of a first
     * sync must not, so DRAFT sees to that one. */
    if (repo->is_imported && !store_switch_publisher(poll->store, repo->id, repo->policy, error))
        return STEP_FAILED;
    return step_done_if(read_comments(poll, error));
}

const Step STEP_DECIDE = {"reading commands", start, NULL};
