/* A set of links, and the one place that sets a link's status. */
#include "analysis/links/links.h"

struct Links {
    Arena *arena;
    GPtrArray *all;
    PairMap *by_pair;     /* (source, backport) to its Link */
    PairMap *by_backport; /* to a list */
    PairMap *by_source;   /* (source, branch) to a list; with NULL for the branch, on all */
};

Links *links_new(Arena *arena)
{
    return ARENA_NEW(arena, Links, arena, NULL, pair_map_new(arena), pair_map_new(arena),
                     pair_map_new(arena));
}

static void insert_in_order(Links *links, const Link *link)
{
    const Branch *branch = link->backport->branch;

    pair_map_append(links->by_source, link->source, branch, link);

    GPtrArray *list = pair_map_get(links->by_source, link->source, branch);
    guint place = list->len - 1;
    for (; place > 0; place--) {
        const Link *before = array_at(list, place - 1);

        if (branch_change_compare(before->backport, link->backport) < 0)
            break;
        list->pdata[place] = (void *)before;
    }
    list->pdata[place] = (void *)link;
}

static Link *insert(Links *links, const Link *value)
{
    Link *link = arena_copy(links->arena, value, sizeof *value);

    arena_append(links->arena, &links->all, link);
    pair_map_put(links->by_pair, link->source, link->backport, link);
    pair_map_append(links->by_backport, link->backport, NULL, link);
    if (link->backport->branch) {
        pair_map_append(links->by_source, link->source, NULL, link);
        insert_in_order(links, link);
    }
    return link;
}

Link *links_add(Links *links, Pair pair, EvidenceKind evidence)
{
    Link *link = pair_map_get(links->by_pair, pair.source, pair.backport);

    if (!link)
        return insert(links, &(Link){.source = pair.source,
                                     .backport = pair.backport,
                                     .evidence = evidence,
                                     .rule = RULE_COUNT,
                                     .status = LINK_STATUS_COUNT});
    link->evidence = MIN(link->evidence, evidence);
    return link;
}

static void remove_link(Links *links, Link *link)
{
    const Branch *branch = link->backport->branch;

    g_ptr_array_remove(links->all, link);
    pair_map_put(links->by_pair, link->source, link->backport, NULL);
    g_ptr_array_remove(pair_map_get(links->by_backport, link->backport, NULL), link);
    if (branch) {
        g_ptr_array_remove(pair_map_get(links->by_source, link->source, NULL), link);
        g_ptr_array_remove(pair_map_get(links->by_source, link->source, branch), link);
    }
}

void link_set_rule(Links *links, const Link *link, LinkRule rule, const Change *cause)
{
    static const LinkStatus IF_BELIEVED[] = {
        [CHANGE_LANDED] = LINK_LANDED,
        [CHANGE_OPEN] = LINK_OPEN,
        [CHANGE_ABANDONED] = LINK_ABANDONED,
    };
    Link *own = pair_map_get(links->by_pair, link->source, link->backport);

    g_assert(own == link);
    if (rule == RULE_COUNT) {
        remove_link(links, own);
        return;
    }
    own->rule = rule;
    own->cause = cause;
    own->status = LINK_RULES[rule].status == LINK_LANDED ? IF_BELIEVED[link->backport->state]
                                                         : LINK_RULES[rule].status;
}

const GPtrArray *links_all(const Links *links)
{
    return links->all;
}

const GPtrArray *links_of_backport(const Links *links, const BranchChange *backport)
{
    return pair_map_get(links->by_backport, backport, NULL);
}

const GPtrArray *links_on_branch(const Links *links, const Change *source, const Branch *branch)
{
    return pair_map_get(links->by_source, source, branch);
}

const GPtrArray *links_of_source(const Links *links, const Change *source)
{
    return pair_map_get(links->by_source, source, NULL);
}

const Link *links_find(const Links *links, const Change *source, const BranchChange *backport)
{
    return pair_map_get(links->by_pair, source, backport);
}

const Link *links_first(const Links *links, const Change *source, const Branch *branch,
                        LinkStatus status)
{
    FOR_EACH (const Link, link, links_on_branch(links, source, branch))
        if (link->status == status)
            return link;
    return NULL;
}

const Link *links_last(const Links *links, const Change *source, const Branch *branch,
                       LinkStatus status)
{
    const Link *last = NULL;

    FOR_EACH (const Link, link, links_on_branch(links, source, branch))
        if (link->status == status)
            last = link;
    return last;
}

bool link_is_believed(const Link *link)
{
    return link->status == LINK_LANDED || link->status == LINK_OPEN ||
           link->status == LINK_REVERTED || link->status == LINK_ABANDONED;
}

bool link_names_source(const Link *link)
{
    return link->evidence <= EVIDENCE_TITLE;
}

bool link_is_firm(const Link *link)
{
    return link_names_source(link) || link->match >= MATCH_PART;
}

bool link_is_only_listed(const Link *link)
{
    return link->claim && !link->claiming_commits &&
           !titles_agree((Pair){link->source, link->backport});
}

static bool explains(const Link *link)
{
    return link_is_believed(link) ||
           (link->status == LINK_LIKELY && (link->claim || link->rule >= RULE_CUT_OFF));
}

bool backport_is_explained(const Links *links, const BranchChange *backport)
{
    FOR_EACH (const Link, link, links_of_backport(links, backport))
        if (explains(link))
            return true;
    return false;
}

bool change_is_branchs_own(const Links *links, const Change *change)
{
    if (!change->branch || change->branch->is_default || !change_on(change, change->branch))
        return false;
    FOR_EACH (const Link, link, links_of_backport(links, change_at_home(change))) {
        const bool is_later =
            change_is_on_default(link->source) && link->source->merged_at > change->merged_at;

        if (explains(link) && !(is_later && (!link->claim || link->claim->is_by_source)))
            return false;
    }
    return true;
}

Coverage *backport_explained_lines(const Links *links, const BranchChange *backport)
{
    Coverage *coverage = coverage_new(backport->change->patch);

    FOR_EACH (const Link, link, links_of_backport(links, backport))
        if (link->match >= MATCH_PART)
            coverage_add(coverage, link->source->patch, DIRECTION_SAME);
    return coverage;
}
