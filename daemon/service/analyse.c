#include "service/analyse.h"

#include "analysis/analysis.h"
#include "rules_version.h"
#include "service/parse_texts.h"
#include "store/alerts.h"
#include "store/snapshot.h"

/* The next poll analyses again, to fetch what a decision has made worth knowing. */
#define AT_THE_NEXT_POLL ((Timestamp)1)

static bool is_current(const AnalysisStatus *status)
{
    return status->analysed_revision == status->revision &&
           status->analysed_rules == ANALYSIS_RULES;
}

static const Snapshot *read_snapshot(Store *store, RepoId repo, Arena *arena,
                                     AnalysisStatus *status, GError **error)
{
    g_autoptr(Txn) txn = store_begin_read(store, error);

    if (!txn || !store_read_analysis_status(store, repo, status, error))
        return NULL;
    return store_load_snapshot(store, repo, HEADS_NEWEST, arena, error);
}

static bool ask_for_more(Store *store, RepoId repo, const Analysis *analysis,
                         AnalysisOutcome *outcome, GError **error)
{
    const History *history = analysis->history;

    FOR_EACH (const Need, need, analysis->needs)
        g_ptr_array_add(outcome->needs, need_copy(need));
    if (history->read_since == history->snapshot->read_since)
        return true;

    g_autoptr(Txn) txn = store_begin(store, error);
    return txn && store_set_read_since(store, repo, history->read_since, error) &&
           txn_commit(txn, error);
}

/* Leaves the outcome unpublished if someone has made a decision since `before`. */
static bool publish(Store *store, RepoId repo, const AnalysisStatus *before,
                    const Snapshot *snapshot, const Results *results, AnalysisOutcome *outcome,
                    GError **error)
{
    g_autoptr(Txn) txn = store_begin(store, error);
    AnalysisStatus now;

    if (!txn || !store_read_analysis_status(store, repo, &now, error))
        return false;
    if (now.decisions != before->decisions)
        return true;

    g_autoptr(GHashTable) were_active = store_list_branches_with_missing(store, repo, error);
    if (!were_active)
        return false;
    outcome->branch_news = branch_news_find(snapshot, results, were_active);
    outcome->published = store_save_results(store, repo, results, NULL, error) &&
                         store_set_analysed(store, repo, before->revision, ANALYSIS_RULES,
                                            results->again_at, error) &&
                         txn_commit(txn, error);
    return outcome->published;
}

AnalysisOutcome *analyse_repo(Store *store, RepoId repo, GError **error)
{
    g_autoptr(AnalysisOutcome) outcome = g_new0(AnalysisOutcome, 1);
    bool is_due = false;

    outcome->needs = g_ptr_array_new_with_free_func((GDestroyNotify)need_free);
    if (!parse_texts(store, repo, error) || !analysis_is_due(store, repo, &is_due, error))
        return NULL;
    outcome->published = !is_due;
    while (!outcome->published) {
        g_autoptr(Arena) arena = arena_new();
        AnalysisStatus status;
        const Snapshot *snapshot = read_snapshot(store, repo, arena, &status, error);
        if (!snapshot)
            return NULL;

        const Analysis *analysis = analysis_run(arena, snapshot, ANALYSE_IF_WORTH_IT);
        if (!analysis_is_whole(analysis))
            return ask_for_more(store, repo, analysis, outcome, error) ? g_steal_pointer(&outcome)
                                                                       : NULL;
        if (!publish(store, repo, &status, snapshot, analysis_results(arena, analysis), outcome,
                     error))
            return NULL;
    }
    return g_steal_pointer(&outcome);
}

void analysis_outcome_free(AnalysisOutcome *outcome)
{
    if (!outcome)
        return;
    array_clear(&outcome->needs);
    array_clear(&outcome->branch_news);
    g_free(outcome);
}

bool analysis_is_due(Store *store, RepoId repo, bool *due, GError **error)
{
    AnalysisStatus status;

    if (!store_read_analysis_status(store, repo, &status, error))
        return false;
    *due = !is_current(&status) || status.has_unparsed_pull ||
           (status.analyse_again_at && status.analyse_again_at <= status.now);
    return true;
}

bool analyse_decisions(Store *store, RepoId repo, const RowScope *rows, GError **error)
{
    g_autoptr(Arena) arena = arena_new();
    const Snapshot *snapshot = store_load_snapshot(store, repo, HEADS_CONCLUDED, arena, error);
    AnalysisStatus status;

    if (!snapshot || !store_read_analysis_status(store, repo, &status, error))
        return false;

    const Analysis *analysis = analysis_run(arena, snapshot, ANALYSE_ANYWAY);
    const Results *results = analysis_results(arena, analysis);
    const bool is_whole =
        is_current(&status) && !status.has_unparsed_pull && analysis_is_whole(analysis);
    return store_save_results(store, repo, results, is_whole ? NULL : rows, error) &&
           store_set_analysed(store, repo, status.analysed_revision, status.analysed_rules,
                              is_whole ? results->again_at : AT_THE_NEXT_POLL, error) &&
           store_settle_alerts(store, repo, error);
}

bool analyse_waivers(Store *store, RepoId repo, const RowScope *rows, GError **error)
{
    AnalysisStatus status;

    return store_read_analysis_status(store, repo, &status, error) &&
           store_apply_waivers(store, repo, rows, error) &&
           store_set_analysed(store, repo, status.analysed_revision, status.analysed_rules,
                              AT_THE_NEXT_POLL, error) &&
           store_settle_alerts(store, repo, error);
}
