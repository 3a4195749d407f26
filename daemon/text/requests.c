#include "text/requests.h"

#include <string.h>

#include "base/array.h"
#include "text/requests_command.h"
#include "text/requests_label.h"
#include "text/requests_target.h"
#include "text/rules.h"

/* So that one comment cannot fill the database with strays. */
enum {
    MAX_STRAYS = 16,
    MAX_BRANCH_NAME = 255
};

/* More than a lone number, which may be a priority or a processor. */
static FixedPattern PLAIN_VERSION = {
    .source = "(?i)\\bv\\d+(?:[.-](?:\\d+|[xy]\\b))*|\\d+(?:[.-](?:\\d+|[xy]\\b))+"};

static Request *request_new(const RequestScope *scope)
{
    Request *request = g_new0(Request, 1);

    request->effects = g_new0(RequestEffect, scope->n_lines);
    return request;
}

void request_free(Request *request)
{
    if (!request)
        return;
    g_free(request->effects);
    g_strfreev(request->strays);
    g_free(request);
}

static void add_stray(Request *request, const char *name)
{
    const guint count = request->strays ? g_strv_length(request->strays) : 0;

    if (count == MAX_STRAYS || (count && g_strv_contains((const char **)request->strays, name)))
        return;
    request->strays = g_renew(char *, request->strays, count + 2);
    request->strays[count] = g_strdup(name);
    request->strays[count + 1] = NULL;
}

static void ask_every_line(const RequestScope *scope, Request *request, RequestEffect ask)
{
    for (size_t i = 0; i < scope->n_lines; i++)
        request->effects[i] = ask;
}

/* "1.4", or "1.4, 1.5 and 1.6". Gives the most telling of their outcomes. */
static Target resolve_names(const RequestScope *scope, const char *names, Request *request)
{
    static const char between[] = "\\s*[,&+]\\s*|\\s+and\\s+|\\.(?:\\d+|x)\\K[\\s/]+(?=v?\\d)";
    g_auto(GStrv) each = g_regex_split_simple(between, names, 0, 0);
    Target outcome = TARGET_OTHER;

    for (char **name = each; *name; name++) {
        const Target target =
            **name ? target_resolve(scope, *name, request->effects) : TARGET_OTHER;
        if (target == TARGET_ABSENT)
            add_stray(request, *name);
        outcome = MIN(outcome, target);
    }
    return outcome;
}

static Request *label_by_convention(const RequestScope *scope, const LabelReading *reading)
{
    Request *request = request_new(scope);

    if (reading->kind == LABEL_OTHER)
        return request;

    const Target target =
        reading->names ? resolve_names(scope, reading->names, request) : TARGET_UNNAMED;
    if (target == TARGET_UNNAMED && reading->kind == LABEL_REQUEST)
        ask_every_line(scope, request, reading->names_all ? EFFECT_BACKPORT : EFFECT_IF_NEWEST);
    /* "target: arm64" is not about a branch at all. */
    if (request->strays && reading->kind == LABEL_IF_NAMED &&
        !pattern_in(&PLAIN_VERSION, span_of(reading->names), NULL))
        g_clear_pointer(&request->strays, g_strfreev);
    return request;
}

/* A label in a pattern's `labels` is a request whatever its words, so only its version counts. */
static Request *label_of_pattern(const RequestScope *scope, const char *label,
                                 const LabelReading *reading)
{
    g_autoptr(Request) request = request_new(scope);
    Target target = reading->names ? resolve_names(scope, reading->names, request) : TARGET_UNNAMED;
    PatternMatch match;

    if (target == TARGET_FOUND || (target == TARGET_ABSENT && reading->kind != LABEL_OTHER))
        return g_steal_pointer(&request);
    g_clear_pointer(&request->strays, g_strfreev);
    if (pattern_in(&PLAIN_VERSION, span_of(label), &match)) {
        g_autofree char *name = span_dup(match.groups[0]);
        resolve_names(scope, name, request);
    } else {
        ask_every_line(scope, request, reading->names_all ? EFFECT_BACKPORT : EFFECT_IF_NEWEST);
    }
    return g_steal_pointer(&request);
}

typedef struct {
    bool by_any;
    bool by_pattern;
} Listed;

static Listed find_listed(const Policy *policy, const char *label)
{
    Listed listed = {0};

    FOR_EACH (const BranchRule, rule, policy->rules) {
        if (globs_match_any_case(rule->labels, label)) {
            listed.by_any = true;
            listed.by_pattern |= !rule_is_exact(rule);
        }
    }
    return listed;
}

Request *request_from_label(const RequestScope *scope, const char *label)
{
    const Listed listed = find_listed(scope->policy, label);
    const bool by_convention = scope->policy->conventions && !listed.by_any;
    g_auto(LabelReading) reading = label_read(scope, label);
    Request *request = listed.by_pattern ? label_of_pattern(scope, label, &reading)
                       : by_convention   ? label_by_convention(scope, &reading)
                                         : request_new(scope);

    for (size_t i = 0; i < scope->n_lines; i++) {
        const BranchRule *rule = scope->lines[i].rule;
        RequestEffect *ask = &request->effects[i];

        if (globs_match_any_case(rule->skip_labels, label))
            *ask = EFFECT_SKIP;
        else if (globs_match_any_case(rule->labels, label))
            *ask = rule_is_exact(rule) ? EFFECT_BACKPORT : *ask;
        /* A bot swaps a listed label for its own just as it does a conventional one. */
        else if (!by_convention || (rule->labels && reading.kind != LABEL_UNDER_WAY))
            *ask = EFFECT_NOTHING;
    }
    return request;
}

Request *request_from_milestone(const RequestScope *scope, const char *milestone)
{
    Request *request = request_new(scope);
    const bool names_release = target_resolve_releases(scope, milestone, request->effects);

    for (size_t i = 0; i < scope->n_lines; i++) {
        const ReleaseBranch *line = &scope->lines[i];
        RequestEffect *ask = &request->effects[i];

        if (!line->rule->milestones)
            *ask = scope->policy->conventions ? *ask : EFFECT_NOTHING;
        else if (!globs_match_any_case(line->rule->milestones, milestone))
            *ask = EFFECT_NOTHING;
        else if (rule_is_exact(line->rule))
            *ask = EFFECT_BACKPORT;
        else if (!names_release || line->version.n_parts == 0)
            *ask = EFFECT_IF_NEWEST;
    }
    return request;
}

/* The branches come first, and whatever follows them is talk. */
static void read_arguments(const RequestScope *scope, const char *arguments, Request *request)
{
    static FixedPattern argument = {
        .source = "(?i)\\G[\\s,&]*(?:(?:and|the|branch|branches)\\s+)*[`'\":]*"
                  "([^\\s,`'\"]*[^\\s,`'\".!?;:])[`'\".!?;:]*"};
    /* Some bots take commits or PRs here, and find the branch elsewhere. */
    static FixedPattern not_a_branch = {.source = "(?i)^(?:[0-9a-f]{7,40}$|#|\\w+://|-|@|\\W*$)"};
    const Span text = span_of(arguments);
    PatternMatch match;

    for (size_t from = 0; pattern_find(pattern_fixed(&argument), text, from, &match);
         from = (size_t)(span_end(match.groups[0]) - arguments)) {
        g_autofree char *name = span_dup(match.groups[1]);
        if (match.groups[1].length > MAX_BRANCH_NAME ||
            pattern_in(&not_a_branch, match.groups[1], NULL))
            return;

        const Target target = target_resolve(scope, name, request->effects);
        if (target == TARGET_ABSENT)
            add_stray(request, name);
        else if (target == TARGET_OTHER)
            return;
    }
}

Request *request_from_comment(const RequestScope *scope, const char *body, const char *association)
{
    static const char *const TRUSTED[] = {"OWNER", "MEMBER", "COLLABORATOR", NULL};
    Request *request = request_new(scope);

    if (!scope->policy->conventions || !body || !association ||
        !g_strv_contains(TRUSTED, association))
        return request;

    g_autoptr(GPtrArray) commands = command_arguments(body);
    FOR_EACH (const char, arguments, commands)
        read_arguments(scope, arguments, request);
    return request;
}

bool request_may_be_in_comment(const char *body)
{
    static FixedPattern verb = {.source = "(?i)backport|cherry-?pick"};

    return body && pattern_in(&verb, span_of(body), NULL);
}
