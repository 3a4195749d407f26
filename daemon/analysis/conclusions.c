#include "analysis/conclusions.h"

#include <jansson.h>
#include <string.h>

#include "analysis/carriers.h"
#include "analysis/concerns.h"
#include "analysis/graph.h"
#include "analysis/landings.h"
#include "analysis/reasons.h"
#include "analysis/shortlist.h"
#include "analysis/verdicts.h"

static CarrierColumns carrier_columns(const Link *link, bool partial)
{
    if (!link)
        return (CarrierColumns){.evidence = EVIDENCE_COUNT};

    const Change *change = link->change;
    return (CarrierColumns){
        .pr = change->pull ? change->pull->number : 0,
        .sha = change->last ? change->last->node->fact->sha : NULL,
        .landed_at = change->last ? change->at : 0,
        .evidence = link->evidence,
        .partial = partial,
    };
}

static const char *release_of(const Standing *standing)
{
    const Node *landed = standing->pull->landed;

    if (standing->state == STATE_DONE)
        return standing->carrier->change->last->tag;
    return standing->state == STATE_INHERITED && landed ? landed->trunk_tag : NULL;
}

static void draft_standing(Inquiry *inquiry, const Standing *standing, Draft *draft)
{
    const Want *want = standing->want.by < WANTED_BY_PATH || standing->former.by == WANTED_BY_COUNT
                           ? &standing->want
                           : &standing->former;
    const bool was_asked = want->by != WANTED_BY_COUNT;

    FOR_EACH (const Link, link, standing->links)
        draft_add_link(draft, &(DraftLink){
                                  .pr = standing->pull->number,
                                  .branch = standing->branch->name,
                                  .status = link->status,
                                  .carrier = carrier_columns(link, link_is_partial(inquiry, link)),
                                  .detail = reason_for_link(inquiry, link),
                              });
    concerns_draft(inquiry, standing, draft);
    if (standing->state == STATE_COUNT)
        return;
    draft_add_verdict(draft, &(DraftVerdict){
                                 .pr = standing->pull->number,
                                 .branch = standing->branch->name,
                                 .state = standing->state,
                                 .blocking = standing->blocking,
                                 .wanted = standing_is_due(standing),
                                 .wanted_by = want->by,
                                 .wanted_at = was_asked ? want->at : 0,
                                 .wanted_because = was_asked ? want->because : NULL,
                                 .carrier = carrier_columns(standing->carrier, standing->partial),
                                 .released_in = release_of(standing),
                                 .note = reason_for_standing(inquiry, standing),
                             });
}

static void draft_branch(Inquiry *inquiry, const Branch *branch, int rank, Draft *draft)
{
    draft_add_branch(draft, &(DraftBranch){
                                .name = branch->name,
                                .status = branch->status,
                                .rank = rank,
                                .rule = reason_for_branch(inquiry, branch),
                                .cut_sha = branch->cut_sha,
                                .cut_at = branch->cut_at,
                                .head_sha = branch->head_sha,
                                .head_at = branch->head ? branch->head->fact->committed_at : 0,
                            });
    FOR_EACH (const Arrival, arrival, branch->arrivals) {
        const Change *change = arrival->change;

        if (arrival->at >= inquiry->read_since)
            draft_add_branch_commit(draft,
                                    &(DraftBranchCommit){
                                        .sha = arrival->node->fact->sha,
                                        .branch = branch->name,
                                        .pr = change && change->pull ? change->pull->number : 0,
                                        .unexplained = change && change->last == arrival &&
                                                       change_is_unexplained(change),
                                    });
    }
    FOR_EACH (const Standing, standing, branch->standings)
        draft_standing(inquiry, standing, draft);
}

static char *inheriting_branches(const Inquiry *inquiry, const Pr *source)
{
    json_auto_t *names = json_array();

    FOR_EACH (const Branch, branch, inquiry->branches)
        if (graph_inherits(inquiry, branch, source))
            json_array_append_new(names, json_string(branch->name));
    return json_dumps(names, JSON_COMPACT);
}

static void draft_landing(Inquiry *inquiry, const Pr *source, Draft *draft)
{
    g_autofree char *inherited_by = inheriting_branches(inquiry, source);
    const Node *landed = source->landed;

    draft_add_landing(draft, &(DraftLanding){
                                 .pr = source->number,
                                 .sha = landed ? landed->fact->sha : source->fact->merge_sha,
                                 .merged_at = source->merged_at,
                                 .position = landed ? landed->trunk_step : 0,
                                 .pick = landings_pick(inquiry, source),
                                 .released_in = landed ? landed->trunk_tag : NULL,
                                 .inherited_by = inherited_by,
                             });
}

/* A request of an open PR counts only where nothing has overtaken it. */
static bool is_still_loose(const Inquiry *inquiry, const LooseRequest *request)
{
    const Branch *branch = request->is_stray ? NULL : inquiry_branch(inquiry, request->branch);
    const Standing *standing =
        branch ? pr_standing(inquiry_pull(inquiry, request->pr), branch) : NULL;

    return !standing ||
           (!standing->skip_label && !standing->waiver && standing->state != STATE_DONE);
}

void conclusions_draft(Inquiry *inquiry, Draft *draft)
{
    for (guint i = 0; i < array_length(inquiry->branches); i++) {
        const Branch *branch = array_at(inquiry->branches, i);

        draft_branch(inquiry, branch, (int)i, draft);
    }
    FOR_EACH (const Pr, source, inquiry->sources)
        draft_landing(inquiry, source, draft);
    FOR_EACH (const LooseRequest, request, inquiry->loose_requests)
        if (is_still_loose(inquiry, request))
            draft_add_loose_request(draft,
                                    &(DraftLooseRequest){request->pr, request->branch,
                                                         request->because, request->is_stray});
}

static void notice_free(void *data)
{
    Notice *notice = data;

    g_free(notice->branch);
    g_free(notice->message);
    g_free(notice);
}

static void add_notice(const Inquiry *inquiry, GPtrArray *notices, NoticeKind kind,
                       const char *branch, const char *news, const char *missing)
{
    const Notice notice = {kind, g_strdup(branch),
                           g_strdup_printf("%s: %s %s%s%s", inquiry->snapshot->name, branch, news,
                                           missing ? "; still missing: " : "",
                                           missing ? missing : "")};

    g_ptr_array_add(notices, g_memdup2(&notice, sizeof notice));
}

static bool branch_exists(const Snapshot *snapshot, const char *name)
{
    for (guint i = 0; i < snapshot->branches->len; i++)
        if (strcmp(g_array_index(snapshot->branches, Ref, i).name, name) == 0)
            return true;
    return false;
}

GPtrArray *conclusions_notices(Inquiry *inquiry)
{
    const Snapshot *snapshot = inquiry->snapshot;
    GPtrArray *notices = g_ptr_array_new_with_free_func(notice_free);
    g_autoptr(GHashTable) were_active = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 0; i < snapshot->former_branches->len; i++) {
        const FormerBranch *former = &g_array_index(snapshot->former_branches, FormerBranch, i);
        const Branch *branch = inquiry_branch(inquiry, former->name);
        if (former->status != BRANCH_ACTIVE)
            continue;

        g_hash_table_add(were_active, (void *)former->name);
        if (branch && branch->status == BRANCH_RETIRED)
            add_notice(inquiry, notices, NOTICE_BRANCH_RETIRED, former->name,
                       inquiry_printf(inquiry, "is retired, after %s with no commit or request",
                                      duration_format(inquiry->policy->retire_after).text),
                       former->missing);
        else if (!branch && branch_exists(snapshot, former->name))
            add_notice(inquiry, notices, NOTICE_BRANCH_RETIRED, former->name,
                       "is no longer tracked", former->missing);
        else if (!branch)
            add_notice(inquiry, notices, NOTICE_BRANCH_DELETED, former->name, "was deleted",
                       former->missing);
    }
    FOR_EACH (const Branch, branch, inquiry->branches)
        if (branch->status == BRANCH_ACTIVE && !g_hash_table_contains(were_active, branch->name))
            add_notice(
                inquiry, notices, NOTICE_BRANCH_FOUND, branch->name,
                inquiry_printf(inquiry, "is tracked (%s)", reason_for_branch(inquiry, branch)),
                NULL);
    return notices;
}
