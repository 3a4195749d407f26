#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "request_cases.h"
#include "text/rules.h"

void check(const Policy *policy, Reader *read, Case one)
{
    static const char *const prefixes[] = {[EFFECT_BACKPORT] = "",
                                           [EFFECT_IF_NEWEST] = "newest:",
                                           [EFFECT_IF_PREVIOUS] = "previous:",
                                           [EFFECT_IF_AFTER_CUT] = "after-cut:",
                                           [EFFECT_SKIP] = "skip:",
                                           [EFFECT_REFUSE] = "refuse:"};
    static const BranchRule plain = {.name = "*"};
    g_auto(GStrv) names = g_strsplit(one.branches, " ", -1);
    g_autofree ReleaseBranch *lines = g_new(ReleaseBranch, g_strv_length(names));
    g_autofree const char **others = g_new0(const char *, g_strv_length(names) + 1);
    g_autoptr(GString) got = g_string_new(NULL);
    size_t count = 0, n_others = 0;

    for (char **name = names; *name; name++) {
        if (**name == '?')
            others[n_others++] = *name + 1;
        else
            lines[count++] =
                (ReleaseBranch){*name, version_of_branch(*name),
                                policy->rules->len ? rule_for_branch(policy, *name) : &plain};
    }
    g_autoptr(Request) request =
        read(&(RequestScope){policy, "main", lines, count, others}, one.text);
    for (size_t i = 0; i < count; i++)
        if (request->effects[i] != EFFECT_NOTHING)
            g_string_append_printf(got, "%s%s ", prefixes[request->effects[i]], lines[i].name);
    for (char **stray = request->strays; stray && *stray; stray++)
        g_string_append_printf(got, "stray:%s ", *stray);
    if (request->is_unclear)
        g_string_append(got, "unclear");
    if (g_strcmp0(g_strchomp(got->str), one.expected) != 0)
        fail_msg("'%s' asks '%s', not '%s'", one.text, got->str, one.expected);
}

void check_each(const Policy *policy, Reader *read, const Case *cases)
{
    g_autoptr(Policy) defaults = policy_new();

    for (; cases->text; cases++)
        check(policy ? policy : defaults, read, *cases);
}

void check_alike(Reader *read, const char *texts, const char *expected)
{
    g_autoptr(Policy) policy = policy_new();
    g_auto(GStrv) each = g_strsplit(texts, "|", -1);

    for (char **text = each; *text; text++)
        check(policy, read, (Case){TWO, *text, expected});
}
