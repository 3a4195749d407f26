/* Gathers the evidence for each pair into a link, and has each decided. Sources on the default
 * branch go first, then chains of backports, then a release branch's own changes as sources. */
#include "analysis/history/graph.h"
#include "analysis/links/rules.h"

typedef struct {
    Arena *arena;
    const History *history;
    const Evidence *evidence;
    Links *links;
    PairMap *followed; /* (claim, link): the steps of chains that have been taken */
} Resolver;

static void decide(const Resolver *resolver, const Link *link)
{
    const RuleChoice choice = rule_for_link(resolver->links, link);

    link_set_rule(resolver->links, link, choice.rule, choice.cause);
}

static bool is_tentative(const ClaimEvidence *claim)
{
    return claim->named->reference->tentative || claim->named->reference->form == FORM_SUFFIX;
}

static Link *add_claim(const Resolver *resolver, const Change *source, const ClaimEvidence *claim)
{
    const Named *named = claim->named;
    const bool is_direct = source == named->change;
    const EvidenceKind kind =
        is_direct && named->sha && named->found_in ? EVIDENCE_TRAILER : EVIDENCE_DECLARED;
    const Link *before = links_find(resolver->links, source, claim->pair.backport);
    const bool is_stronger = !before || !before->claim || kind < before->evidence ||
                             (before->tentative && !is_tentative(claim));
    Link *link = links_add(resolver->links, (Pair){source, claim->pair.backport}, kind);

    if (is_stronger) {
        link->claim = claim;
        link->tentative = is_tentative(claim);
    }
    link->said_partial |= named->reference->partial;
    if (named->found_in)
        arena_append(resolver->arena, &link->claiming_commits, named->found_in);
    link->picks_one_commit |= is_direct && named_is_one_commit(named);
    return link;
}

static Link *add_lines(const Resolver *resolver, const LineEvidence *lines)
{
    Link *link = links_add(resolver->links, lines->pair, EVIDENCE_CONTENT);

    link->match = lines->match;
    link->lines = lines;
    return link;
}

/* Between changes that share a title, the lines decide. */
static void add_title(const Resolver *resolver, const TitleEvidence *title)
{
    const Link *known = links_find(resolver->links, title->pair.source, title->pair.backport);

    if (!title->support && !(known && known->match >= MATCH_PART))
        return;

    Link *link = links_add(resolver->links, title->pair, EVIDENCE_TITLE);
    link->title = MAX(link->title, title->support);
}

/* NULL once the commit has left the branch. */
static const BranchChange *find_target(const History *history, const Branch *branch,
                                       const char *target)
{
    const BranchCommit *placed = commit_on(history_commit(history, target), branch);
    guint64 number = 0;

    if (placed)
        return placed->change;
    if (!target || !g_ascii_string_to_unsigned(target, 10, 1, G_MAXINT, &number, NULL))
        return NULL;

    const Change *pull = history_pull(history, (int)number);
    return pull ? change_on(pull, branch) : NULL;
}

/* An unlink makes its link too, so that nothing later can make it anew. */
static void add_decision(const Resolver *resolver, const DecisionFact *decision)
{
    const Branch *branch = history_branch(resolver->history, decision->branch);
    const Pair pair = {history_change(resolver->history, decision->change),
                       branch ? find_target(resolver->history, branch, decision->target) : NULL};

    if (pair.source && pair.backport)
        links_add(resolver->links, pair,
                  decision->kind == DECISION_LINK ? EVIDENCE_MANUAL : EVIDENCE_CONTENT)
            ->decision = decision;
}

static void link_default_branchs_changes(const Resolver *resolver)
{
    const Evidence *evidence = resolver->evidence;

    FOR_EACH (const ClaimEvidence, claim, evidence->claims) {
        const Change *source = claim->pair.source;

        if (change_is_on_default(source) ||
            (change_is_for_default(resolver->history, source) && !is_tentative(claim)))
            add_claim(resolver, source, claim);
    }
    FOR_EACH (const LineEvidence, lines, evidence->lines)
        if (change_is_on_default(lines->pair.source))
            add_lines(resolver, lines);
    FOR_EACH (const TitleEvidence, title, evidence->titles)
        add_title(resolver, title);
    FOR_EACH (const DecisionFact, decision, resolver->history->snapshot->decisions)
        add_decision(resolver, decision);

    g_autoptr(GPtrArray) all = array_copy(links_all(resolver->links));
    FOR_EACH (const Link, link, all)
        if (!link->claim)
            decide(resolver, link);
    FOR_EACH (const Link, link, all)
        if (link->claim)
            decide(resolver, link);
}

static bool is_claimed_in(const Link *link, const char *sha)
{
    return link->claiming_commits &&
           g_ptr_array_find_with_equal_func(link->claiming_commits, sha, g_str_equal, NULL);
}

static bool any_is_claimed_in(const GPtrArray *links, const char *sha)
{
    FOR_EACH (const Link, link, links)
        if (is_claimed_in(link, sha))
            return true;
    return false;
}

/* #30 on 1.4.x says "Backport of #20", and #20 on 1.5.x carries #10. If it names one commit of a
 * bundle, it stands for what that commit claims, or else for each source tentatively. */
static bool follow_chain(const Resolver *resolver, const ClaimEvidence *claim)
{
    const Named *named = claim->named;
    const BranchChange *through = change_at_home(claim->pair.source);
    const GPtrArray *steps = through ? links_of_backport(resolver->links, through) : NULL;
    const bool is_one_commit = named->commit && named_is_one_commit(named);
    const bool is_selective = is_one_commit && any_is_claimed_in(steps, named->sha);
    bool has_added = false;

    FOR_EACH (const Link, step, steps) {
        const Link *known = links_find(resolver->links, step->source, claim->pair.backport);
        if (!link_is_believed(step) || (known && known->claim) ||
            step->source == claim->pair.backport->change ||
            (is_selective && !is_claimed_in(step, named->sha)) ||
            pair_map_get(resolver->followed, claim, step))
            continue;

        Link *link = add_claim(resolver, step->source, claim);
        link->through = through->change;
        link->said_partial |= step->said_partial;
        link->tentative |= step->tentative || (!is_selective && steps->len > 1 &&
                                               (is_one_commit || named->reference->partial));
        pair_map_put(resolver->followed, claim, step, link);
        decide(resolver, link);
        has_added = true;
    }
    return has_added;
}

static void follow_chains(const Resolver *resolver)
{
    for (bool has_added = true; has_added;) {
        has_added = false;
        FOR_EACH (const ClaimEvidence, claim, resolver->evidence->claims) {
            const Branch *branch = claim->pair.backport->branch;

            if (!change_is_for_default(resolver->history, claim->pair.source) &&
                !(branch && branch->is_default))
                has_added |= follow_chain(resolver, claim);
        }
    }
}

/* Both kinds of evidence begin with their pair. */
static int compare_by_backport_time(const void *a, const void *b)
{
    const Timestamp left = (*(const Pair *const *)a)->backport->at,
                    right = (*(const Pair *const *)b)->backport->at;

    return (left > right) - (left < right);
}

static bool may_be_own_source(const Resolver *resolver, Pair pair)
{
    const Branch *branch = pair.backport->branch;

    if (!branch || !change_is_branchs_own(resolver->links, pair.source) ||
        branch_inherits(branch, pair.source))
        return false;
    if (branch->is_default)
        return resolver->history->policy->forward != FORWARD_NEVER;
    return !backport_is_explained(resolver->links, change_at_home(pair.source));
}

/* #20 is made on 1.5.x alone, and then copied to 1.4.x or to `main`. Copies are taken in order, so
 * that a later one points at #20 and not at an earlier copy. */
static void link_release_branches_changes(const Resolver *resolver)
{
    g_autoptr(GPtrArray) claims = array_copy(resolver->evidence->claims);
    g_autoptr(GPtrArray) all_lines = array_copy(resolver->evidence->lines);

    g_ptr_array_sort(claims, compare_by_backport_time);
    FOR_EACH (const ClaimEvidence, claim, claims)
        if (may_be_own_source(resolver, claim->pair))
            decide(resolver, add_claim(resolver, claim->pair.source, claim));

    g_ptr_array_sort(all_lines, compare_by_backport_time);
    FOR_EACH (const LineEvidence, lines, all_lines) {
        const Pair pair = lines->pair;
        const bool is_known = links_find(resolver->links, pair.source, pair.backport) != NULL;

        if (may_be_own_source(resolver, pair) && !change_is_chore(pair.source) &&
            (is_known || pair.backport->branch->is_default ||
             (lines->match >= MATCH_PART &&
              !backport_is_explained(resolver->links, pair.backport))))
            decide(resolver, add_lines(resolver, lines));
    }
}

/* #20 has no known source, and closes the issue that #10 closed. */
static void link_by_issues(const Resolver *resolver)
{
    FOR_EACH (const BranchChange, backport, resolver->history->backports) {
        if (!backport->last || backport_is_explained(resolver->links, backport))
            continue;
        FOR_EACH (const Named, named, backport->change->names)
            FOR_EACH (const Change, source,
                      named_is_closed_issue(named)
                          ? history_closers(resolver->history, named->reference->number)
                          : NULL)
                if (!branch_inherits(backport->branch, source) &&
                    !links_find(resolver->links, source, backport))
                    link_set_rule(
                        resolver->links,
                        links_add(resolver->links, (Pair){source, backport}, EVIDENCE_ISSUE),
                        RULE_SAME_ISSUE, NULL);
    }
}

Links *links_resolve(Arena *arena, const History *history, const Evidence *evidence)
{
    const Resolver resolver = {arena, history, evidence, links_new(arena), pair_map_new(arena)};

    link_default_branchs_changes(&resolver);
    follow_chains(&resolver);
    link_release_branches_changes(&resolver);
    follow_chains(&resolver);
    link_by_issues(&resolver);
    return resolver.links;
}
