#include "analysis/links/rules.h"

#include "analysis/history/graph.h"
#include "text/subject.h"

/* #10 and #11 add the same lines. #20 names #10, or has them at #10's path and not at #11's, so its
 * lines say nothing of #11. */
static bool shares_only_others_lines(const Links *links, const Link *link)
{
    g_autoptr(Coverage) coverage = coverage_new(link->source->patch);

    FOR_EACH (const Link, other, links_of_backport(links, link->backport))
        if ((other->claim && other->source->branch) ||
            (link->by_lines == RULE_OTHER_PATH && other->by_lines == RULE_SAME_LINES))
            coverage_add(coverage, other->source->patch, DIRECTION_SAME);
    return coverage_add(coverage, link->backport->change->patch, DIRECTION_SAME) == 0;
}

static LinkRule rule_without_claim(const Links *links, const Link *link)
{
    const bool lines_suffice = link->by_lines == RULE_SAME_LINES;

    if (link->match >= MATCH_PART && shares_only_others_lines(links, link))
        return lines_suffice ? RULE_SHARED_LINES : link->by_lines;
    if (link->match >= MATCH_PART && link->evidence == EVIDENCE_TITLE)
        return RULE_SAME_TITLE;
    return lines_suffice || link->by_title == RULE_COUNT ? link->by_lines : link->by_title;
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
static const Change *find_unnamed_source(const History *history, const Links *links,
                                         const BranchChange *backport)
{
    FOR_EACH (const Link, link, links_of_backport(links, backport))
        if (!link->claim && link->match >= MATCH_PART && link_is_believed(link) &&
            !branch_inherits(history, backport->branch, link->source))
            return link->source;
    return NULL;
}

/* "Release 1.4.1" lists #10 and #11, has the lines of #10, and bumps the version. Nothing in it
 * can be a rewrite of #11: that would be in one of #11's files. */
static bool is_explained_without(const Links *links, const Link *link)
{
    const Patch *brought = link->backport->change->patch;
    g_autoptr(Coverage) explained = backport_explained_lines(links, link->backport);
    const PatchFile *unused;

    if (brought->is_cut_off)
        return false;
    for (guint i = 0; i < brought->n_files; i++) {
        const FileOverlap file = coverage_of_file(explained, i);

        if (path_kind_is_code(brought->files[i].kind) &&
            file.lines - file.shared > (file.shared ? CHANCE_LINES : 0) &&
            patch_find_name(link->source->patch, brought->files[i].name, &unused))
            return false;
    }
    return coverage_overlap(explained).shared_code > 0 || change_is_chore(link->backport->change);
}

/* A rewritten backport that names its source is believed. These are the exceptions. */
static RuleChoice verify_claim(const History *history, const Links *links, const Link *link)
{
    const bool disagree = patches_disagree(link->source->patch, link->backport->change->patch);
    const Change *instead = disagree ? find_unnamed_source(history, links, link->backport) : NULL;

    /* "(#10)" at the end of a subject may be an issue's number in a copied title. */
    if ((disagree && link->tentative && !titles_agree((Pair){link->source, link->backport})) ||
        was_taken_back(link, disagree))
        return (RuleChoice){RULE_COUNT, NULL};
    if (instead)
        return (RuleChoice){RULE_CONTRADICTED, instead};
    if (disagree && link->backport->last && !link->said_partial && link->source->patch->has_code &&
        link->backport->change->patch->has_code && is_explained_without(links, link))
        return (RuleChoice){RULE_EXPLAINED_WITHOUT, NULL};
    return (RuleChoice){link->through ? RULE_CHAINED : RULE_CLAIMED, NULL};
}

/* #10 changes code, and #20, which names it, only adds its changelog entry. */
static bool brings_no_code(const Link *link)
{
    const Patch *source = link->source->patch, *brought = link->backport->change->patch;

    return link->evidence <= EVIDENCE_TITLE && !link->said_partial && source && brought &&
           source->has_code && !brought->has_code && !brought->is_cut_off;
}

/* #20 has over 3,000 files, and those of #10 are not among the ones that GitHub lists. */
static bool is_cut_off(const Link *link)
{
    const Change *source = link->source, *backport = link->backport->change;

    return source->patch_failed || backport->patch_failed ||
           (source->patch && source->patch->is_cut_off) ||
           (backport->patch && backport->patch->is_cut_off && link->match < MATCH_PART);
}

RuleChoice rule_for_link(const History *history, const Links *links, const Link *link)
{
    if (link->decision)
        return (RuleChoice){link->decision->kind == DECISION_LINK ? RULE_LINKED : RULE_UNLINKED,
                            NULL};

    const RuleChoice choice = link->claim ? verify_claim(history, links, link)
                                          : (RuleChoice){rule_without_claim(links, link), NULL};
    if (choice.rule == RULE_COUNT)
        return choice;

    /* Thin evidence is worth a look only once the backport has landed. */
    const LinkStatus status = LINK_RULES[choice.rule].status;
    if (!link->backport->last)
        return status == LINK_LIKELY ? (RuleChoice){RULE_COUNT, NULL} : choice;
    if (status == LINK_LANDED && brings_no_code(link))
        return (RuleChoice){RULE_NO_CODE, NULL};
    if (status == LINK_LANDED && is_cut_off(link))
        return (RuleChoice){RULE_CUT_OFF, NULL};
    return choice;
}
