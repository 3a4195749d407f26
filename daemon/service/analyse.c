#include "service/analyse.h"

#include "analysis/branch_reverts.h"
#include "analysis/branches.h"
#include "analysis/changes.h"
#include "analysis/claims.h"
#include "analysis/conclusions.h"
#include "analysis/content.h"
#include "analysis/decisions.h"
#include "analysis/doubts.h"
#include "analysis/graph.h"
#include "analysis/inference.h"
#include "analysis/landings.h"
#include "analysis/releases.h"
#include "analysis/requests.h"
#include "analysis/shortlist.h"
#include "analysis/titles.h"
#include "analysis/trunk_reverts.h"
#include "analysis/verdicts.h"
#include "store/alerts.h"
#include "store/texts.h"
#include "text/references.h"

/* Raise it with any change to analysis/ or link/ that can change a conclusion: every stored text is
 * then parsed again, and every repository judged again, with no new download. */
enum {
    RULES_VERSION = 1
};

typedef void Step(Inquiry *inquiry);

/* What is tracked, and how far back. */
static Step *const SURVEY[] = {
    graph_trace_trunk, branches_find,   landings_find,
    requests_read,     branches_retire, branches_set_read_since,
};

/* What is wanted in so many words, and what the changes say of themselves. */
static Step *const GATHERING[] = {
    changes_find,
    requests_complete,
    claims_link,
    releases_find,
};

/* What carries what, what follows from that, and the verdicts. A chain passes only through links
 * that are believed, and its own links must then be weighed too. */
static Step *const WEIGHING[] = {
    content_link,         titles_link,
    doubts_weigh,         decisions_apply,
    claims_follow_chains, doubts_weigh,
    trunk_reverts_find,   branch_reverts_find,
    links_sort,           requests_restore_lapsed,
    shortlist_fetch,      inference_ask,
    verdicts_decide,
};

#define RUN(inquiry, steps) run(inquiry, steps, G_N_ELEMENTS(steps))

static void run(Inquiry *inquiry, Step *const *steps, size_t count)
{
    for (size_t i = 0; i < count; i++)
        steps[i](inquiry);
}

static GPtrArray *parse_pull(const Pull *pull, bool to_default_branch, void *names)
{
    return references_in_pull(&(PullText){names, pull->number, pull->title, pull->body, pull->head,
                                          pull->base, to_default_branch});
}

static GPtrArray *parse_commit(const char *message, void *names)
{
    return references_in_commit(names, message);
}

static bool parse_new_texts(Store *store, RepoId repo, GError **error)
{
    g_auto(GStrv) names = store_read_repo_names(store, repo, error);
    const TextParser parser = {parse_pull, parse_commit, names};

    for (bool more = names != NULL; more;) {
        g_autoptr(Txn) txn = store_begin(store, error);
        AnalysisStatus status;

        if (!txn || !store_read_analysis_status(store, repo, &status, error) ||
            (status.parsed_rules != RULES_VERSION &&
             !store_reset_texts(store, repo, RULES_VERSION, error)) ||
            !store_parse_texts(store, repo, &parser, &more, error) || !txn_commit(txn, error))
            return false;
    }
    return names != NULL;
}

static Snapshot *read_snapshot(Store *store, RepoId repo, GError **error)
{
    g_autoptr(Txn) txn = store_begin_read(store, error);

    return txn ? store_read_snapshot(store, repo, error) : NULL;
}

static bool move_read_since(Store *store, const Inquiry *inquiry, GError **error)
{
    g_autoptr(Txn) txn = store_begin(store, error);

    return txn &&
           store_set_read_since(store, inquiry->snapshot->id, inquiry->next_read_since, error) &&
           txn_commit(txn, error);
}

/* A finished inquiry's results. The inquiry and its facts are freed before these are written. */
typedef struct {
    AnalysisStatus status;
    Timestamp again_at;
    Draft *draft;
} Ruling;

/* Either fills `ruling`, or gives the judgement its needs. */
static bool inquire(Store *store, RepoId repo, Judgement *judgement, Ruling *ruling, GError **error)
{
    g_autoptr(Snapshot) snapshot = read_snapshot(store, repo, error);
    if (!snapshot)
        return false;

    g_autoptr(Inquiry) inquiry = inquiry_new(snapshot);
    RUN(inquiry, SURVEY);

    const bool must_read_further = inquiry->next_read_since != inquiry->read_since;
    if (!must_read_further && inquiry->read_since)
        RUN(inquiry, GATHERING);
    if (!must_read_further && !inquiry_is_waiting(inquiry))
        RUN(inquiry, WEIGHING);
    judgement->needs = g_ptr_array_ref(inquiry->needs);
    if (must_read_further || inquiry_is_waiting(inquiry))
        return !must_read_further || move_read_since(store, inquiry, error);

    *ruling = (Ruling){snapshot->status, inquiry->again_at, draft_new(store, repo)};
    conclusions_draft(inquiry, ruling->draft);
    judgement->notices = conclusions_notices(inquiry);
    return true;
}

/* Leaves `published` false if someone made a decision while the judge was at work. */
static bool publish(Store *store, RepoId repo, const Ruling *ruling, bool *published,
                    GError **error)
{
    g_autoptr(Txn) txn = store_begin(store, error);
    AnalysisStatus status;

    if (!txn || !store_read_analysis_status(store, repo, &status, error))
        return false;
    if (status.decisions != ruling->status.decisions)
        return true;
    *published = draft_publish(ruling->draft, error) &&
                 store_set_judged(store, repo, ruling->status.revision, RULES_VERSION,
                                  ruling->again_at, error) &&
                 store_settle_alerts(store, repo, error) && txn_commit(txn, error);
    return *published;
}

Judgement *judge_repo(Store *store, RepoId repo, GError **error)
{
    if (!parse_new_texts(store, repo, error))
        return NULL;
    while (true) {
        g_autoptr(Judgement) judgement = g_new0(Judgement, 1);
        Ruling ruling = {0};

        if (!inquire(store, repo, judgement, &ruling, error))
            return NULL;

        g_autoptr(Draft) draft = ruling.draft;
        if (draft && !publish(store, repo, &ruling, &judgement->published, error))
            return NULL;
        if (!draft || judgement->published)
            return g_steal_pointer(&judgement);
    }
}

void judgement_free(Judgement *judgement)
{
    if (!judgement)
        return;
    array_clear(&judgement->needs);
    array_clear(&judgement->notices);
    g_free(judgement);
}

bool judge_is_due(Store *store, RepoId repo, bool *due, GError **error)
{
    AnalysisStatus status;

    if (!store_read_analysis_status(store, repo, &status, error))
        return false;
    *due = status.judged_revision != status.revision || status.judged_rules != RULES_VERSION ||
           (status.judge_again_at && status.judge_again_at <= status.now);
    return true;
}

bool judge_apply_decisions(Store *store, RepoId repo, const int *pulls, size_t n_pulls,
                           GError **error)
{
    g_autoptr(Snapshot) snapshot = store_read_snapshot(store, repo, error);
    if (!snapshot)
        return false;

    const AnalysisStatus *status = &snapshot->status;
    g_autoptr(Inquiry) inquiry = inquiry_new(snapshot);
    g_autoptr(Draft) draft = draft_new(store, repo);

    RUN(inquiry, SURVEY);
    RUN(inquiry, GATHERING);
    RUN(inquiry, WEIGHING);
    conclusions_draft(inquiry, draft);

    /* The next poll judges again, to fetch what the decision has made worth knowing. */
    const bool is_whole = status->judged_revision == status->revision;
    return (is_whole ? draft_publish(draft, error)
                     : draft_publish_pulls(draft, pulls, n_pulls, error)) &&
           store_set_judged(store, repo, status->judged_revision, status->judged_rules, 1, error) &&
           store_settle_alerts(store, repo, error);
}
