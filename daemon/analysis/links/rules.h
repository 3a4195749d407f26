/* analysis/links/rules.h: which rule decides a link. For this folder only. */
#pragma once
#include "analysis/links/links.h"

typedef struct {
    LinkRule rule; /* RULE_COUNT: there is no link */
    const Change *cause;
} RuleChoice;

/* A claim is held against the backport's unclaimed links, so those are decided first. */
RuleChoice rule_for_link(const Links *links, const Link *link);
