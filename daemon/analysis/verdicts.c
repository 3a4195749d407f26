#include "analysis/verdicts.h"

#include "analysis/carriers.h"
#include "analysis/graph.h"
#include "analysis/landings.h"
#include "analysis/requests.h"

const Link *standing_last_link(const Standing *standing, LinkStatus status)
{
    for (guint i = array_length(standing->links); i > 0; i--) {
        const Link *link = array_at(standing->links, i - 1);
        if (link->status == status)
            return link;
    }
    return NULL;
}

bool standing_is_due(const Standing *standing)
{
    return standing_is_wanted(standing) && !standing->pull->reverted_by;
}

static bool is_inherited(const Inquiry *inquiry, const Standing *standing)
{
    const Reversal *reversal = standing->pull->reverted_by;

    if (reversal && reversal->step && reversal->step <= standing->branch->reach)
        return false;
    return !standing->reverted_by && graph_inherits(inquiry, standing->branch, standing->pull);
}

static State state_of(const Inquiry *inquiry, const Standing *standing)
{
    const bool was_asked =
        standing->want.by != WANTED_BY_COUNT || standing->former.by != WANTED_BY_COUNT;
    const bool has_arrived = standing_last_link(standing, LINK_REVERTED) != NULL;
    const bool is_open = standing_last_link(standing, LINK_OPEN) != NULL;

    if (standing_last_link(standing, LINK_LANDED))
        return STATE_DONE;
    if (!was_asked && !has_arrived && !is_open && !standing->waiver)
        return STATE_COUNT;
    if (is_inherited(inquiry, standing))
        return STATE_INHERITED;
    if (standing->waiver || standing->skip_label)
        return STATE_WAIVED;
    if (is_open)
        return STATE_PENDING;
    if (standing->pull->reverted_by)
        return standing->want.by == WANTED_BY_PATH && !has_arrived ? STATE_COUNT : STATE_WITHDRAWN;
    if (has_arrived || standing->reverted_by)
        return STATE_REVERTED;
    if (standing_is_wanted(standing))
        return standing_last_link(standing, LINK_LIKELY) ? STATE_LIKELY : STATE_MISSING;
    return standing->former.by < WANTED_BY_PATH ? STATE_WITHDRAWN : STATE_CANDIDATE;
}

static void decide(Inquiry *inquiry, Standing *standing)
{
    bool blocks = false;

    standing->state = state_of(inquiry, standing);
    switch (standing->state) {
    case STATE_DONE:
        carriers_add_up(inquiry, standing);
        blocks = standing->left_behind && !standing->waiver && !standing->skip_label;
        break;
    case STATE_PENDING:
        standing->carrier = standing_last_link(standing, LINK_OPEN);
        blocks = true;
        break;
    case STATE_REVERTED:
        standing->carrier = standing_last_link(standing, LINK_REVERTED);
        blocks = standing_is_wanted(standing);
        break;
    case STATE_LIKELY:
        standing->carrier = standing_last_link(standing, LINK_LIKELY);
        blocks = true;
        break;
    default:
        blocks = standing->state == STATE_MISSING;
    }
    if (standing->carrier && standing->state != STATE_DONE)
        standing->partial = link_is_partial(inquiry, standing->carrier);
    standing->blocking = blocks && standing->branch->status == BRANCH_ACTIVE;

    /* Someone will want to cherry-pick it. */
    if (standing->blocking || standing->state == STATE_CANDIDATE)
        landings_complete(inquiry, standing->pull);
}

void verdicts_decide(Inquiry *inquiry)
{
    FOR_EACH (const Branch, branch, inquiry->branches)
        FOR_EACH (Standing, standing, branch->standings)
            decide(inquiry, standing);
}
