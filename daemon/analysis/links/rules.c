#include "analysis/links/rules.h"

#include "analysis/history/graph.h"
#include "text/subject.h"

/* #10 and #11 add the same lines. #20 names #10, or has them at #10's path and not at #11's, so its
 * lines say nothing of #11. */
static bool shares_only_others_lines(const Links *links, const Link *link)
{
    g_autoptr(Coverage) coverage = coverage_new(link->source->patch);

    FOR_EACH (const Link, other, links_of_backport(links, link->backport))
        if ((other->claim && other->source->branch && other->source != link->source->carrier) ||
            (link->lines->is_elsewhere && other->match >= MATCH_PART &&
             !other->lines->is_elsewhere))
            coverage_add(coverage, other->source->patch, DIRECTION_SAME);
    return coverage_add(coverage, link->backport->change->patch, DIRECTION_SAME) == 0;
}

static bool is_other_update(const Link *link)
{
    const Patch *source = link->source->patch, *brought = link->backport->change->patch;

    if (link->title != SUPPORT_LINES)
        return link->lines && link->lines->is_other_update;
    return link->backport->last && match_is_other_update(source, brought);
}

/* The first that holds. */
static LinkRule rule_without_claim(const Links *links, const Link *link)
{
    if (is_other_update(link))
        return RULE_DEPENDENCY_UPDATE;
    if (link->title == SUPPORT_LINES)
        return RULE_SAME_TITLE;
    if (link->match < MATCH_PART)
        return link->title ? RULE_TITLE_ALONE : RULE_FEW_LINES;
    if (shares_only_others_lines(links, link))
        return link->lines->is_elsewhere ? RULE_OTHER_PATH : RULE_SHARED_LINES;
    if (link->evidence == EVIDENCE_TITLE)
        return RULE_SAME_TITLE;
    return link->lines->is_elsewhere ? RULE_OTHER_PATH : RULE_SAME_LINES;
}

/* With NULL for `sha`: any of its own commits. A squash leaves only the message, which names a
 * commit that is on no branch. */
static bool reverts_own_commit(const Change *change, const char *sha)
{
    FOR_EACH (const Named, named, change->names)
        if (named->reference->kind == REFERENCE_REVERT && named->sha && named->found_in &&
            (named->change == change || (!named->change && !named->commit)) &&
            (!sha || g_str_has_prefix(sha, named->sha)))
            return true;
    return false;
}

/* A bundle picks #10, and reverts that commit again before it is merged. Its messages still name
 * #10. */
static bool was_taken_back(const Link *link, bool disagree)
{
    const char *pick = link->claim->named->found_in;
    const Patch *patch = link->source->patch;

    if (!pick || !reverts_own_commit(link->backport->change, disagree ? NULL : pick))
        return false;

    g_autofree char *reverted = subject_reverted_key(link->source->title_key);
    return !reverted && (disagree || !patch || patch->is_opaque);
}

/* #20 says "Backport of #10", has nothing of #10, and has the lines of #11. */
static const Change *find_unnamed_source(const Links *links, const BranchChange *backport)
{
    FOR_EACH (const Link, link, links_of_backport(links, backport))
        if (!link->claim && link->match >= MATCH_PART && link_is_believed(link) &&
            !branch_inherits(backport->branch, link->source))
            return link->source;
    return NULL;
}

/* A rewritten backport that names its source is believed. These are the exceptions. */
static RuleChoice verify_claim(const Links *links, const Link *link)
{
    const bool disagree = patches_disagree(link->source->patch, link->backport->change->patch);
    const Change *instead = disagree ? find_unnamed_source(links, link->backport) : NULL;

    /* "(#10)" at the end of a subject may be an issue's number in a copied title. */
    if ((disagree && link->tentative && !titles_agree((Pair){link->source, link->backport})) ||
        was_taken_back(link, disagree))
        return (RuleChoice){RULE_COUNT, NULL};
    if (instead)
        return (RuleChoice){RULE_CONTRADICTED, instead};
    return (RuleChoice){link->through ? RULE_CHAINED : RULE_CLAIMED, NULL};
}

RuleChoice rule_for_link(const Links *links, const Link *link)
{
    if (link->decision)
        return (RuleChoice){link->decision->kind == DECISION_LINK ? RULE_LINKED : RULE_UNLINKED,
                            NULL};

    const RuleChoice choice = link->claim ? verify_claim(links, link)
                                          : (RuleChoice){rule_without_claim(links, link), NULL};

    /* Thin evidence is worth a look only once the backport has landed. */
    if (choice.rule != RULE_COUNT && LINK_RULES[choice.rule].status == LINK_LIKELY &&
        !link->backport->last)
        return (RuleChoice){RULE_COUNT, NULL};
    return choice;
}
