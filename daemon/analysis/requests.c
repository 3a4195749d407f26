#include "analysis/requests.h"

#include "analysis/graph.h"
#include "analysis/landings.h"
#include "text/rules.h"

/* A bot may take the label off a little before it opens its PR. */
#define BOT_DELAY (10 * MINUTE)

/* One label, milestone or comment on one PR. */
typedef struct {
    Pr *pull;
    const Request *request;
    Want want;
    const MarkFact *mark; /* NULL for a comment */
} Plea;

void standing_ask(Standing *standing, Want want)
{
    if (want.by < standing->want.by ||
        (want.by == standing->want.by && want.at < standing->want.at))
        standing->want = want;
}

bool standing_is_wanted(const Standing *standing)
{
    return standing->want.by < WANTED_BY_PATH;
}

static bool is_open_on_trunk(const Inquiry *inquiry, const Pr *pull)
{
    return !pull->is_source && pull->fact->state == PULL_OPEN &&
           g_strcmp0(pull->fact->base, inquiry->snapshot->default_branch) == 0;
}

static bool landed_after_cut(const Pr *pull, const Branch *branch)
{
    if (!pull->is_source)
        return true;
    if (pull->landed && pull->landed->trunk_step)
        return pull->landed->trunk_step > branch->cut_step;
    return pull->merged_at > branch->cut_at;
}

static void add_loose_request(Inquiry *inquiry, const Plea *plea, const char *branch, bool is_stray)
{
    inquiry_append(inquiry, &inquiry->loose_requests,
                   INQUIRY_NEW(inquiry, LooseRequest, .pr = plea->pull->number, .branch = branch,
                               .because = plea->want.because, .is_stray = is_stray));
}

static void ask_for(Inquiry *inquiry, const Plea *plea, Branch *branch)
{
    const bool has_lapsed = plea->mark && plea->mark->removed_at;
    Want want = plea->want;

    want.at = MAX(want.at, plea->pull->merged_at);
    if (!graph_inherits(inquiry, branch, plea->pull))
        branch->requested_at =
            MAX(branch->requested_at, want.at ? want.at : plea->pull->fact->created_at);
    if (!plea->pull->is_source) {
        const Standing *standing = pr_standing(plea->pull, branch);
        if (!has_lapsed && !(standing && standing->skip_label))
            add_loose_request(inquiry, plea, branch->name, false);
        return;
    }

    Standing *standing = inquiry_standing(inquiry, plea->pull, branch);
    if (has_lapsed)
        inquiry_append(inquiry, &standing->lapsed,
                       INQUIRY_NEW(inquiry, LapsedWant, want, plea->mark));
    else
        standing_ask(standing, want);
}

/* A label that names no branch does not move on to an older one when its own is deleted. */
static bool meant_a_deleted_branch(const Plea *plea)
{
    FOR_EACH (const FormerWant, former, plea->pull->orphaned_wants)
        if (g_strcmp0(former->because, plea->want.because) == 0)
            return true;
    return false;
}

static void hear(Inquiry *inquiry, const Plea *plea)
{
    const bool has_lapsed = plea->mark && plea->mark->removed_at;
    bool newest_is_taken = meant_a_deleted_branch(plea);

    for (guint i = 0; i < array_length(inquiry->branches); i++) {
        Branch *branch = array_at(inquiry->branches, i);
        const RequestEffect ask = plea->request->effects[i];
        const bool after_cut = ask != EFFECT_NOTHING && landed_after_cut(plea->pull, branch);

        if (ask == EFFECT_SKIP && !has_lapsed)
            inquiry_standing(inquiry, plea->pull, branch)->skip_label = plea->want.because;
        else if (ask == EFFECT_BACKPORT || (ask == EFFECT_IF_AFTER_CUT && after_cut) ||
                 (ask == EFFECT_IF_NEWEST && after_cut && !newest_is_taken))
            ask_for(inquiry, plea, branch);
        newest_is_taken |= ask == EFFECT_IF_NEWEST && after_cut;
    }
    for (char **stray = has_lapsed ? NULL : plea->request->strays; stray && *stray; stray++)
        add_loose_request(inquiry, plea, inquiry_adopt(inquiry, g_strdup(*stray)), true);
}

static Pr *pull_that_may_ask(const Inquiry *inquiry, int number)
{
    Pr *pull = inquiry_pull(inquiry, number);

    return pull && (pr_is_in_scope(inquiry, pull) || is_open_on_trunk(inquiry, pull)) ? pull : NULL;
}

/* The meaning of one label or milestone, which is the same on every PR. */
typedef struct {
    Request *request;
    const char *because;
} Meaning;

static void meaning_free(void *meaning)
{
    request_free(((Meaning *)meaning)->request);
}

static void read_marks(Inquiry *inquiry, const RequestScope *scope, bool milestones)
{
    g_autoptr(GHashTable) meanings = g_hash_table_new_full(NULL, NULL, NULL, meaning_free);
    const WantedBy by = milestones ? WANTED_BY_MILESTONE : WANTED_BY_LABEL;
    const GArray *marks = inquiry->snapshot->marks;

    for (guint i = 0; i < marks->len; i++) {
        const MarkFact *mark = &g_array_index(marks, MarkFact, i);
        Pr *pull = mark->is_milestone == milestones ? pull_that_may_ask(inquiry, mark->pr) : NULL;
        if (!pull)
            continue;

        Meaning *meaning = g_hash_table_lookup(meanings, mark->name);
        if (!meaning) {
            meaning =
                INQUIRY_NEW(inquiry, Meaning,
                            milestones ? request_from_milestone(scope, mark->name)
                                       : request_from_label(scope, mark->name),
                            inquiry_printf(inquiry, "%s %s", WANTED_BY_NAMES[by], mark->name));
            g_hash_table_insert(meanings, (void *)mark->name, meaning);
        }
        hear(inquiry,
             &(Plea){pull, meaning->request, {by, mark->added_at, meaning->because}, mark});
    }
}

static void read_comments(Inquiry *inquiry, const RequestScope *scope)
{
    const GArray *comments = inquiry->snapshot->comments;

    for (guint i = 0; i < comments->len; i++) {
        const CommentFact *comment = &g_array_index(comments, CommentFact, i);
        Pr *pull = pull_that_may_ask(inquiry, comment->number);
        if (!pull)
            continue;

        g_autoptr(Request) request = request_from_comment(
            scope, association_may_ask(comment->association) ? comment->body : NULL);
        const char *because = inquiry_printf(
            inquiry, "comment by %s on %s", comment->author ? comment->author : "a deleted account",
            timestamp_format_date(comment->created_at).text);
        hear(inquiry,
             &(Plea){pull, request, {WANTED_BY_COMMENT, comment->created_at, because}, NULL});
    }
}

static void find_orphaned_wants(Inquiry *inquiry)
{
    const GArray *wants = inquiry->snapshot->former_wants;

    for (guint i = 0; i < wants->len; i++) {
        const FormerWant *former = &g_array_index(wants, FormerWant, i);
        Pr *pull = former->branch_is_deleted ? inquiry_pull(inquiry, former->pr) : NULL;

        if (pull)
            inquiry_append(inquiry, &pull->orphaned_wants, former);
    }
}

void requests_read(Inquiry *inquiry)
{
    const guint count = array_length(inquiry->branches);
    g_autofree ReleaseBranch *lines = g_new0(ReleaseBranch, count + 1);
    const RequestScope scope = {inquiry->policy, inquiry->snapshot->default_branch, lines, count,
                                NULL};

    for (guint i = 0; i < array_length(inquiry->branches); i++) {
        const Branch *branch = array_at(inquiry->branches, i);

        lines[i] = (ReleaseBranch){branch->name, branch->version, branch->rule};
    }
    find_orphaned_wants(inquiry);
    read_marks(inquiry, &scope, false);
    read_marks(inquiry, &scope, true);
    read_comments(inquiry, &scope);
}

static void ask_by_path(Inquiry *inquiry, Pr *source, Branch *branch)
{
    const Patch *patch = pr_patch(inquiry, source, OR_FETCH);

    for (guint i = 0; patch && i < patch->n_files; i++) {
        const Fingerprint *file = patch->files[i].print;

        if (globs_match(branch->rule->paths, file->path) ||
            (file->previous_path && globs_match(branch->rule->paths, file->previous_path))) {
            standing_ask(inquiry_standing(inquiry, source, branch),
                         (Want){WANTED_BY_PATH, source->merged_at,
                                inquiry_printf(inquiry, "touches %s", file->path)});
            return;
        }
    }
}

static void ask_by_rule(Inquiry *inquiry, Branch *branch)
{
    const BranchRule *rule = branch->rule;

    FOR_EACH (Pr, source, rule->everything || rule->paths ? inquiry->sources : NULL) {
        if (!pr_is_in_scope(inquiry, source))
            continue;
        if (rule->everything)
            standing_ask(inquiry_standing(inquiry, source, branch),
                         (Want){WANTED_BY_EVERYTHING, source->merged_at, "everything is wanted"});
        else if (!graph_inherits(inquiry, branch, source))
            ask_by_path(inquiry, source, branch);
    }
}

static void recall_former_wants(Inquiry *inquiry)
{
    const GArray *wants = inquiry->snapshot->former_wants;

    for (guint i = 0; i < wants->len; i++) {
        const FormerWant *former = &g_array_index(wants, FormerWant, i);
        Branch *branch = inquiry_branch(inquiry, former->branch);
        Pr *pull = inquiry_pull(inquiry, former->pr);
        if (!branch || !pull || (former->by == WANTED_BY_PATH && branch->status == BRANCH_ACTIVE))
            continue;

        Standing *standing = inquiry_standing(inquiry, pull, branch);
        standing->former = (Want){former->by, former->at, former->because};
        /* A retired branch keeps its rows as they were, but for what still arrives. */
        if (branch->status == BRANCH_RETIRED && (former->in_force || former->by == WANTED_BY_PATH))
            standing->want = standing->former;
    }
}

void requests_complete(Inquiry *inquiry)
{
    FOR_EACH (Branch, branch, inquiry->branches) {
        if (branch->status == BRANCH_ACTIVE)
            ask_by_rule(inquiry, branch);
        FOR_EACH (Standing, standing, branch->standings) {
            if (branch->status != BRANCH_ACTIVE) {
                standing->want.by = WANTED_BY_COUNT;
                standing->lapsed = NULL;
            } else if (standing->want.by < WANTED_BY_EVERYTHING ||
                       (standing_is_wanted(standing) &&
                        !graph_inherits(inquiry, branch, standing->pull))) {
                pr_patch(inquiry, standing->pull, OR_FETCH);
            }
        }
    }
    recall_former_wants(inquiry);
}

static bool was_open_when_it_lapsed(const Change *change, const MarkFact *mark)
{
    const PullFact *attempt = change->pull ? change->pull->fact : NULL;

    return attempt && attempt->created_at <= MAX(mark->removed_at, mark->missed_at) + BOT_DELAY &&
           (attempt->state == PULL_OPEN || attempt->closed_at >= mark->removed_at);
}

void requests_restore_lapsed(Inquiry *inquiry)
{
    FOR_EACH (const Branch, branch, inquiry->branches)
        FOR_EACH (Standing, standing, branch->standings)
            FOR_EACH (const LapsedWant, lapsed, standing->lapsed)
                FOR_EACH (const Link, link, standing->links)
                    if (link->status != LINK_LIKELY &&
                        was_open_when_it_lapsed(link->change, lapsed->mark))
                        standing_ask(standing, lapsed->want);
}
