/* analysis/links/links.h: which change carries which. This stage weighs the evidence for each pair,
 * and names the rule that decides it. A status follows from that rule alone. */
#pragma once
#include "analysis/evidence/evidence.h"
#include "model/link_rule.h"

typedef struct {
    const Change *source;
    const BranchChange *backport;
    LinkRule rule; /* both are set by link_set_rule(), and nowhere else */
    LinkStatus status;
    const Change *cause; /* the other change that the rule speaks of, if any */

    EvidenceKind evidence;
    Match match;               /* by content alone */
    const LineEvidence *lines; /* may be NULL */
    TitleSupport title;
    const ClaimEvidence *claim;   /* the strongest words that said so; may be NULL */
    GPtrArray *claiming_commits;  /* of char: the hashes of all commits that claim it */
    const Change *through;        /* the backport that the words really name */
    const Change *restores;       /* the revert that the backport takes back */
    const Change *relanding;      /* what it carries, which landed the source again */
    const DecisionFact *decision; /* the link or unlink that rules it */
    bool tentative, said_partial, picks_one_commit;
} Link;

typedef struct Links Links;

Links *links_resolve(Arena *arena, const History *history, const Evidence *evidence);

/* Lists of Link, which may be NULL. A source's are in the order of their backports. */
const GPtrArray *links_all(const Links *links);
const GPtrArray *links_of_backport(const Links *links, const BranchChange *backport);
const GPtrArray *links_on_branch(const Links *links, const Change *source, const Branch *branch);
const GPtrArray *links_of_source(const Links *links, const Change *source);
const Link *links_find(const Links *links, const Change *source, const BranchChange *backport);
/* The source's first link of that status on the branch, or its last. */
const Link *links_first(const Links *links, const Change *source, const Branch *branch,
                        LinkStatus status);
const Link *links_last(const Links *links, const Change *source, const Branch *branch,
                       LinkStatus status);

/* Whether the backport carries the source, would, or did. */
bool link_is_believed(const Link *link);
/* By words, a title or a person's decision. */
bool link_names_source(const Link *link);
/* That, or enough of its lines came. It holds whatever became of them. */
bool link_is_firm(const Link *link);
/* The backport's title or description names the source, and none of its commits does. */
bool link_is_only_listed(const Link *link);
/* Whether it has a source, or at least names one. */
bool backport_is_explained(const Links *links, const BranchChange *backport);
/* Whether it was made on a release branch first: nothing explains it, or only what came later. */
bool change_is_branchs_own(const Links *links, const Change *change);
/* For a backport whose patch is known: its own lines, against the sources whose lines it has. The
 * caller owns the result. */
Coverage *backport_explained_lines(const Links *links, const BranchChange *backport);

/* For the stages that make a set of links. */
Links *links_new(Arena *arena);
/* Makes the link, or raises the evidence of the one that there is. A new one needs its rule. */
Link *links_add(Links *links, Pair pair, EvidenceKind evidence);
/* RULE_COUNT removes the link, which must not be in a list that is being walked. */
void link_set_rule(Links *links, const Link *link, LinkRule rule, const Change *cause);
