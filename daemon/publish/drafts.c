#include "publish/drafts.h"

#include <inttypes.h>

#include "base/array.h"
#include "base/log.h"
#include "base/text.h"
#include "publish/markdown.h"
#include "publish/marker.h"
#include "publish/texts.h"
#include "publish/writer.h"
#include "store/explanation.h"
#include "store/publisher.h"
#include "store/queries.h"

enum {
    MOST_SUGGESTIONS = 5,
    LONGEST_DESCRIPTION = 140,
    /* More PRs than this with a first alert in one poll are a backlog, as after a new rule in the
     * config. Only as many as one poll can write then get a comment. */
    MOST_NEWLY_ALERTED = 2 * MOST_NEW_COMMENTS_OF_A_POLL,
};

static bool draft_issue(Store *store, RepoId repo, const char *branch, const char *body,
                        bool may_create, GError **error)
{
    g_autofree char *title = issue_text_title(branch);

    return store_draft_post(store, repo,
                            &(PostDraft){.kind = POST_ISSUE,
                                         .subject = branch,
                                         .title = title,
                                         .body = body,
                                         .may_create = may_create},
                            error);
}

/* It gives no count, since GitHub takes only 1,000 statuses for a commit and a context. Most
 * projects want nothing on their default branch, whose every push would get one. */
static bool draft_status(Store *store, RepoId repo, const BranchReport *report, GError **error)
{
    const BranchRow *branch = report->branch;
    const bool is_blocked = report_count_blockers(report) > 0;
    PostDraft status = {.kind = POST_STATUS,
                        .subject = branch->branch,
                        .sha = branch->head_sha,
                        .title = "Nothing blocks a release",
                        .body = "success",
                        .may_create = !branch->is_default || branch->wanted > 0 || is_blocked};

    if (is_blocked) {
        status.title = "Changes that this branch should have are not on it";
        status.body = "failure";
    } else if (report->lacks_issues) {
        status.title = "backportd cannot read the issues, which may ask for backports";
        status.body = "pending";
    } else if (unseen_find_awaited(report->unseen)) {
        status.title = "GitHub has not given the patch of a change on this branch";
        status.body = "pending";
    } else if (branch->unclear) {
        status.title = "Nothing blocks a release, but a request is unclear: see `backportd check`";
    } else if (basis_is_thin(branch)) {
        status.title = "Nothing blocks a release, but few of this branch's backports had a request";
    }
    return store_draft_post(store, repo, &status, error);
}

bool draft_branch(Store *store, const RepoState *repo, const BranchReport *report, GError **error)
{
    const char *branch = report->branch->branch;

    if (repo->policy->publish.status && !draft_status(store, repo->id, report, error))
        return false;
    if (!repo->policy->publish.issue)
        return true;

    g_autoptr(Records) suggestions =
        store_query_suggestions(store, repo->id, branch, MOST_SUGGESTIONS, NOTABLE_SCORE, error);
    if (!suggestions)
        return false;
    suggestions_drop_quiet(suggestions);

    g_autofree char *body = issue_text_for_branch(report, suggestions->items);
    return draft_issue(store, repo->id, branch, body, report_count_blockers(report) > 0, error);
}

bool draft_ended_issues(Store *store, const RepoState *repo, GError **error)
{
    g_autoptr(GPtrArray) branches = g_ptr_array_new_with_free_func(g_free);

    if (!store_list_ended_issues(store, repo->id, branches, error))
        return false;
    FOR_EACH (const char, branch, branches) {
        g_autofree char *body = issue_text_for_ended_branch(branch);

        if (!store_end_issue(store, repo->id, branch, body, error))
            return false;
    }
    return true;
}

static void add_review(GString *out, const ReviewedLink *link)
{
    const ChangeText source = change_key_format((ChangeKey){link->source_pr, link->source_sha});

    g_string_append(out, out->len ? "; " : "");
    if (!*source.text)
        g_string_append(out, "no longer a backport to an active branch");
    else if (link->fidelity == FIDELITY_IDENTICAL && !link->difference)
        g_string_append_printf(out, "identical to %s", source.text);
    else
        g_string_append_printf(out, "%s: %s", source.text,
                               link->difference ? link->difference : "no code was compared");
}

/* `links` is of ReviewedLink. A status belongs to a commit, so PRs with one head share it. */
static bool draft_review(Store *store, RepoId repo, const ReviewedLink *worst,
                         const GPtrArray *links, GError **error)
{
    g_autoptr(GString) words = g_string_new(NULL);

    FOR_EACH (const ReviewedLink, link, links)
        if (g_str_equal(link->head_sha, worst->head_sha) &&
            (link == worst || link->source_pr || link->source_sha))
            add_review(words, link);

    g_autofree char *line = markdown_without_mentions(words->str);
    g_autofree char *description = text_first_line(line, LONGEST_DESCRIPTION);
    return store_draft_post(store, repo,
                            &(PostDraft){.kind = POST_REVIEW,
                                         .subject = worst->head_sha,
                                         .number = worst->pr,
                                         .sha = worst->head_sha,
                                         .title = description,
                                         .body = REVIEW_NAMES[worst->review],
                                         .may_create = true},
                            error);
}

bool draft_reviews(Store *store, RepoId repo, GError **error)
{
    g_autoptr(Records) links = store_take_reviewed_links(store, repo, error);
    const char *head = "";

    if (!links)
        return false;
    FOR_EACH (const ReviewedLink, link, links->items) {
        if (!g_str_equal(link->head_sha, head) &&
            !draft_review(store, repo, link, links->items, error))
            return false;
        head = link->head_sha;
    }
    return true;
}

/* `alerts` is of AlertRow: all the repository's open ones. */
static bool draft_comment(Store *store, RepoId repo, const CommentedPull *pull, bool may_create,
                          const GPtrArray *alerts, GError **error)
{
    g_autoptr(Records) rows = records_new(&BACKPORT_ROW);
    g_autoptr(GPtrArray) own_alerts = NULL;

    if (!store_query_backports(store, repo, &(BackportFilter){.change = pull->change}, rows, error))
        return false;
    if (!rows->items->len)
        return true;
    FOR_EACH (const AlertRow, alert, alerts)
        if (alert->pr == pull->pr)
            array_add(&own_alerts, alert);

    g_autofree char *subject = g_strdup_printf("%d", pull->pr);
    g_autofree char *body = comment_text_for_pull(rows->items, own_alerts);
    return store_draft_post(store, repo,
                            &(PostDraft){.kind = POST_COMMENT,
                                         .subject = subject,
                                         .number = pull->pr,
                                         .body = body,
                                         .may_create = may_create},
                            error);
}

static unsigned count_allowed(const RepoState *repo, const GArray *pulls)
{
    unsigned count = 0;

    for (guint i = 0; i < pulls->len; i++)
        count += g_array_index(pulls, CommentedPull, i).is_new;
    if (count <= MOST_NEWLY_ALERTED)
        return count;
    log_message(LEVEL_NOTICE,
                "%s: alerts have opened on %u pull requests at once; only the newest %d get a "
                "comment",
                repo->name, count, MOST_NEW_COMMENTS_OF_A_POLL);
    return MOST_NEW_COMMENTS_OF_A_POLL;
}

bool draft_comments(Store *store, const RepoState *repo, GError **error)
{
    g_autofree char *marker = marker_new(POST_COMMENT, NULL);
    g_autoptr(GArray) pulls = store_take_commented_pulls(store, repo->id, marker, error);
    g_autoptr(Records) alerts = records_new(&ALERT_ROW);

    if (!pulls || !store_query_alerts(store, repo->id, NULL, false, alerts, error))
        return false;

    unsigned allowed = count_allowed(repo, pulls);
    for (guint i = 0; i < pulls->len; i++) {
        const CommentedPull *pull = &g_array_index(pulls, CommentedPull, i);
        const bool is_chosen = pull->is_new && allowed > 0;

        allowed -= is_chosen;
        if ((is_chosen || pull->is_known) &&
            !draft_comment(store, repo->id, pull, is_chosen || pull->was_chosen, alerts->items,
                           error))
            return false;
    }
    return true;
}

bool draft_answer(Store *store, const RepoState *repo, const CommandOutcome *outcome,
                  GError **error)
{
    g_autofree char *comment = g_strdup_printf("%" PRId64, outcome->comment_id);
    const bool is_refused = outcome->refused->len > 0;
    const PostDraft reaction = {.kind = POST_REACTION,
                                .subject = comment,
                                .number = outcome->number,
                                .body = is_refused ? "confused" : "+1",
                                .may_create = true,
                                .reacts_to = outcome->comment_id};
    bool is_owed = true;

    if (outcome->outsider &&
        !store_owes_reply(store, repo->id, outcome->outsider, outcome->number, &is_owed, error))
        return false;
    if (!is_owed)
        return true;
    if (outcome->n_commands && !store_draft_post(store, repo->id, &reaction, error))
        return false;
    if (!is_refused && !outcome->is_edit)
        return true;

    g_autofree char *subject = outcome->outsider
                                   ? g_strdup_printf("%d/%s", outcome->number, outcome->outsider)
                                   : g_strdup(comment);
    g_autofree char *body = comment_text_for_reply(subject, outcome->refused, outcome->n_commands);
    return store_draft_post(store, repo->id,
                            &(PostDraft){.kind = POST_REPLY,
                                         .subject = subject,
                                         .number = outcome->number,
                                         .body = body,
                                         .may_create = is_refused},
                            error);
}
