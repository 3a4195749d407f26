#include "text/requests.h"

#include <string.h>

#include "base/array.h"
#include "text/grammar/markup.h"
#include "text/requests_command.h"
#include "text/requests_label.h"
#include "text/requests_names.h"
#include "text/requests_text.h"
#include "text/rules.h"

enum {
    MAX_BRANCH_NAME = 255
};

/* More than a lone number, which may be a priority or a processor. */
static FixedPattern PLAIN_VERSION = {
    .source = "(?i)\\bv\\d+(?:[._-](?:\\d+|[xy]\\b))*|\\d+(?:[._-](?:\\d+|[xy]\\b))+"};

/* Beside such a word, backporting is a subject and no request: area/backport, "The backport bot
 * hangs". */
static FixedPattern TOPIC = {
    .source = "(?i)(?<![a-z])(?:area|component|topic|team|module|tool(?:s|ing)?|actions?|bots?|"
              "scripts?|ci|docs?|workflows?|automation|policy|checks?)(?![a-z])"};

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

static void ask_every_line(const RequestScope *scope, Request *request, RequestEffect effect)
{
    for (size_t i = 0; i < scope->n_lines; i++)
        if (request->effects[i] != EFFECT_BACKPORT)
            request->effects[i] = effect;
}

/* Where the words around it do not prove that a name is a branch's, one that no branch has must
 * look like a version: "target: arm64" and "backport to 3 places" name none. */
static NameKind resolve_name(const RequestScope *scope, const char *name, bool is_branch,
                             Request *request)
{
    const NameKind kind = name_resolve(scope, name, request);

    if (kind != NAME_ABSENT)
        return kind;
    if (!is_branch && !pattern_in(&PLAIN_VERSION, span_of(name), NULL))
        return NAME_OTHER;
    name_add_absent(scope, name, request);
    return kind;
}

/* "1.4", or "1.4, 1.5 and 1.6". Gives the most telling of their kinds. */
static NameKind resolve_label_names(const RequestScope *scope, const LabelReading *reading,
                                    Request *request)
{
    static FixedPattern between = {
        .source = "\\s*[,&+]\\s*|\\s+and\\s+|\\.(?:\\d+|x)\\K[\\s/]+(?=v?\\d)"};
    const bool is_branch = reading->says_backport && label_may_ask(reading);
    NameKind most_telling = NAME_OTHER;

    if (!reading->names)
        return NAME_GENERIC;

    /* "target: windows" does not make a line of someone's branch "windows". */
    RequestScope known = *scope;
    if (!reading->names_any_branch && !strpbrk(reading->names, "0123456789") &&
        !branch_may_be_line(reading->names))
        known.other_branches = NULL;

    g_autoptr(GString) names = g_string_new(reading->names);
    pattern_replace(pattern_fixed(&between), names, "\n");
    g_auto(GStrv) each = g_strsplit(names->str, "\n", -1);
    for (char **name = each; *name; name++) {
        /* backport-active-8 */
        const bool is_series =
            reading->unnamed == EFFECT_BACKPORT && name_resolve_series(scope, *name, request);
        const NameKind kind = is_series ? NAME_FOUND
                              : **name  ? resolve_name(&known, *name, is_branch, request)
                                        : NAME_OTHER;
        most_telling = MIN(most_telling, kind);
    }
    return most_telling;
}

/* False if it refuses something else: non-trivial-backport. */
static bool read_refusal(const RequestScope *scope, const LabelReading *reading, Request *request)
{
    g_autoptr(Request) named = request_new(scope);
    const NameKind kind = resolve_label_names(scope, reading, named);

    for (size_t i = 0; i < scope->n_lines; i++)
        if (kind == NAME_GENERIC ? reading->says_backport : named->effects[i] != EFFECT_NOTHING)
            request->effects[i] = EFFECT_REFUSE;
    request->names_a_line = named->names_a_line;
    return kind != NAME_OTHER;
}

static void read_by_convention(const RequestScope *scope, const LabelReading *reading,
                               Request *request)
{
    request->names_default |= reading->kind == LABEL_FORWARD && reading->names &&
                              g_strcmp0(reading->names, scope->default_branch) == 0;
    request->is_settled = reading->kind == LABEL_SETTLED || reading->kind == LABEL_FORWARD ||
                          (reading->kind == LABEL_REFUSED && read_refusal(scope, reading, request));
    if (request->is_settled)
        return;

    const NameKind kind =
        label_may_ask(reading) ? resolve_label_names(scope, reading, request) : NAME_OTHER;
    if ((kind == NAME_GENERIC && reading->kind == LABEL_REQUEST) ||
        (kind == NAME_OTHER && reading->says_needed))
        ask_every_line(scope, request, reading->unnamed);
    else
        request->is_unclear |= kind == NAME_OTHER && reading->says_backport;
}

static bool is_name_of_a_line(const RequestScope *scope, const char *label)
{
    for (size_t i = 0; i < scope->n_lines; i++)
        if (g_ascii_strcasecmp(scope->lines[i].name, label) == 0)
            return true;
    for (const char *const *other = scope->other_branches; other && *other; other++)
        if (g_str_equal(*other, label))
            return branch_has_line_version(label);
    return g_strcmp0(scope->default_branch, label) == 0;
}

/* A label that the policy lists means what the policy says whatever its words, so only the branch
 * or the version in it counts. */
static NameKind resolve_listed_label(const RequestScope *scope, const char *label,
                                     const LabelReading *reading, Request *request)
{
    const NameKind kind = resolve_label_names(scope, reading, request);
    PatternMatch match;

    if (kind == NAME_FOUND || (kind == NAME_ABSENT && label_may_ask(reading)))
        return kind;
    g_clear_pointer(&request->strays, g_strfreev);
    request->names_a_line = false;
    if (!pattern_in(&PLAIN_VERSION, span_of(label), &match))
        return NAME_GENERIC;

    g_autofree char *name = span_dup(match.groups[0]);
    return resolve_name(scope, name, true, request);
}

/* Under a pattern, "no-backport 1.4.x" waives that line alone, and "no-backport 1.3.x" none of
 * those that are left. "no-backport" and "needs-python-3.12" waive them all. */
static void apply_skip_labels(const RequestScope *scope, const char *label,
                              const LabelReading *reading, Request *request)
{
    g_autoptr(Request) named = NULL;
    bool is_for_all = false;

    for (size_t i = 0; i < scope->n_lines; i++) {
        const BranchRule *rule = scope->lines[i].rule;
        if (!globs_match_any_case(rule->skip_labels, label))
            continue;
        if (!named) {
            named = request_new(scope);
            const NameKind kind = resolve_listed_label(scope, label, reading, named);
            is_for_all =
                kind == NAME_GENERIC || (kind == NAME_ABSENT && reading->kind == LABEL_OTHER);
        }
        if (is_for_all || rule_is_exact(rule) || named->effects[i] != EFFECT_NOTHING)
            request->effects[i] = EFFECT_SKIP;
        request->is_unclear = false;
    }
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
    Request *request = request_new(scope);

    request->is_bare = by_convention && is_name_of_a_line(scope, label);
    request->is_lookalike = pattern_in(&TOPIC, span_of(label), NULL);
    if (request->is_bare)
        name_resolve(scope, label, request);
    else if (by_convention)
        read_by_convention(scope, &reading, request);
    else if (listed.by_pattern &&
             resolve_listed_label(scope, label, &reading, request) == NAME_GENERIC)
        ask_every_line(scope, request, reading.unnamed);

    for (size_t i = 0; i < scope->n_lines; i++) {
        const BranchRule *rule = scope->lines[i].rule;
        const bool is_listed = globs_match_any_case(rule->labels, label);

        if (is_listed && rule_is_exact(rule)) {
            request->effects[i] = EFFECT_BACKPORT;
            request->names_a_line = true;
        } else if (!is_listed &&
                   (!by_convention || (rule->labels && reading.kind != LABEL_UNDER_WAY &&
                                       reading.kind != LABEL_REFUSED))) {
            /* A bot swaps a listed label for its own just as it does a conventional one. */
            request->effects[i] = EFFECT_NOTHING;
        }
    }
    apply_skip_labels(scope, label, &reading, request);
    return request;
}

Request *request_from_version_label(const RequestScope *scope, const char *label)
{
    static FixedPattern version = {.source = "(?i)^v?\\d++(?:\\.(?:\\d++|x))++$"};
    Request *request = request_new(scope);

    if (!scope->policy->conventions || !pattern_in(&version, span_of(label), NULL))
        return request;
    name_resolve_releases(scope, label, request);
    for (size_t i = 0; i < scope->n_lines; i++)
        if (request->effects[i] != EFFECT_NOTHING)
            return request;
    /* The default branch's next version is no stray. */
    if (name_resolve(scope, label, request) == NAME_ABSENT && request->names_a_line)
        name_add_absent(scope, label, request);
    return request;
}

Request *request_from_milestone(const RequestScope *scope, const char *milestone)
{
    Request *request = request_new(scope);
    const bool names_release = name_resolve_releases(scope, milestone, request);

    request->names_a_line &= scope->policy->conventions;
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
        request->names_a_line |= *ask == EFFECT_BACKPORT;
    }
    return request;
}

/* The branches come first, and whatever follows them is talk. Gives the most telling kind. */
static NameKind resolve_words(const RequestScope *scope, TextRequest text, Request *request)
{
    /* In "1.10, 1.4 is not affected", 1.4 starts a statement of its own. */
    static FixedPattern word = {
        .source =
            "(?i)\\G(?!(?<=.), \\S++ (?:is|was|has|does|did|can|will)(?:n't)?\\b)[\\s,&/]*+"
            "(?:(?:and|the|both|our|also|to|branch|branches|(?:release|version)s?(?= v?\\d))\\s+)*+"
            "[`'\":(]*((?:(?!(?<=\\d|\\.x)/v?\\d)[^\\s,`'\"@<>()+])+(?<![.!?;:]))[`'\".!?;:)]*"
            "(\\+|,? (?:and|or) (?:later|newer|above|up)\\b| onwards?\\b)?"};
    /* Some bots take commits or PRs here, and find the branch elsewhere. */
    static FixedPattern not_a_branch = {.source =
                                            "(?i)^(?:[0-9a-f]{7,40}$|#|\\w+://|-|\\W*$|cancel$)"};
    static FixedPattern all = {
        .source =
            "(?i)^(?:all|every|each)(?: (?:the|our|currently|active|supported|maintained|open|"
            "stable|release|maintenance|lts|branch(?:es)?|lines?|releases|versions))*+"
            "(?:$|[^\\w ])"};
    const Span names = span_of(text.names);
    NameKind most_telling = NAME_OTHER;
    PatternMatch match;

    if (pattern_in(&all, names, NULL)) {
        ask_every_line(scope, request, EFFECT_BACKPORT);
        return NAME_FOUND;
    }
    for (size_t from = 0; pattern_find(pattern_fixed(&word), names, from, &match);
         from = (size_t)(span_end(match.groups[0]) - names.start)) {
        if (match.groups[1].length > MAX_BRANCH_NAME ||
            pattern_in(&not_a_branch, match.groups[1], NULL))
            return text.kind == TEXT_COMMAND ? NAME_FOUND : most_telling;

        g_autofree char *name = span_dup(match.groups[1]);
        if (text.kind == TEXT_ONWARDS || match.groups[2].start)
            name_resolve_onwards(scope, name, request);

        const NameKind kind = resolve_name(scope, name, text.kind == TEXT_COMMAND, request);
        /* "the stable branch" is a line, and "the stable API" none. */
        if (kind == NAME_OTHER)
            return most_telling == NAME_GENERIC ? NAME_OTHER : most_telling;
        most_telling = MIN(most_telling, kind);
        if (strchr(".;:", span_end(match.groups[0])[-1]))
            break;
    }
    return most_telling;
}

static void read_text_request(const RequestScope *scope, TextRequest text, Request *request)
{
    static FixedPattern newest = {.source = "(?i)\\b(?:stable|lts|latest)\\b"};

    if (text.kind == TEXT_LABEL) {
        g_auto(LabelReading) reading = label_read(scope, text.names);
        reading.says_backport = false; /* a template's sentence is not worth reporting */
        read_by_convention(scope, &reading, request);
    } else if (text.kind != TEXT_NOTHING) {
        const NameKind kind = resolve_words(scope, text, request);
        /* Only a trailer may leave the line open. A bot takes names literally, and "Needs a
         * cherry-pick to the release branch" is as often a template's sentence. */
        if (kind == NAME_GENERIC && text.kind == TEXT_TRAILER &&
            pattern_in(&newest, span_of(text.names), NULL))
            ask_every_line(scope, request, EFFECT_IF_NEWEST);
        request->is_unclear |= kind >= NAME_GENERIC && text.kind == TEXT_COMMAND && *text.names;
    }
}

bool comment_looks_like_ours(const char *body)
{
    return g_str_has_prefix(body, "<!-- backportd:");
}

bool comment_may_ask(const char *body)
{
    /* What we post ourselves quotes other people's words. */
    if (!body || comment_looks_like_ours(body))
        return false;

    g_auto(GStrv) lines = markup_own_lines(span_of(body));
    for (char **line = lines; *line; line++)
        if (command_arguments(*line))
            return true;
    return false;
}

Request *request_from_comment(const RequestScope *scope, const char *body)
{
    Request *request = request_new(scope);

    if (!scope->policy->conventions || !comment_may_ask(body))
        return request;

    g_auto(GStrv) lines = markup_own_lines(span_of(body));
    for (char **line = lines; *line; line++) {
        const char *arguments = command_arguments(*line);
        if (arguments)
            read_text_request(scope, (TextRequest){TEXT_COMMAND, arguments}, request);
    }
    return request;
}

Request *request_from_text(const RequestScope *scope, const char *request_text)
{
    Request *request = request_new(scope);

    if (!scope->policy->conventions || !request_text)
        return request;

    g_auto(GStrv) lines = g_strsplit(request_text, "\n", -1);
    for (char **line = lines; *line; line++)
        read_text_request(scope, text_line_read(*line), request);
    return request;
}

GStrv comment_picked_changes(const char *body)
{
    static FixedPattern change = {
        .source = "(?:(?<![\\w.-])\\K[0-9a-f]{7,40}|(?:#|/pull/)\\K\\d{1,6})(?![\\w-])"};
    g_autoptr(GStrvBuilder) changes = g_strv_builder_new();
    g_auto(GStrv) lines = markup_own_lines(span_of(comment_may_ask(body) ? body : ""));
    PatternMatch match;

    for (char **line = lines; *line; line++) {
        for (const char *rest = command_arguments(*line) ? *line : "";
             pattern_in(&change, span_of(rest), &match); rest = span_end(match.groups[0])) {
            g_autofree char *name = span_dup(match.groups[0]);

            g_strv_builder_add(changes, name);
        }
    }
    return g_strv_builder_end(changes);
}

/* The longest name of a line that stands in it as a word, or else its first number. */
static Span find_variable(const RequestScope *scope, const char *mark)
{
    static FixedPattern number = {.source = "(?i)(?:\\bv)?\\d++(?:[._-](?:\\d++|[xy]\\b))*+"};
    Span found = {0};
    PatternMatch match;

    for (size_t i = 0; i < scope->n_lines; i++) {
        const Span name = {strcasestr(mark, scope->lines[i].name), strlen(scope->lines[i].name)};

        if (name.start && name.length > found.length && !g_ascii_isalnum(*span_end(name)) &&
            (name.start == mark || !g_ascii_isalnum(name.start[-1])))
            found = name;
    }
    return !found.start && pattern_in(&number, span_of(mark), &match) ? match.groups[0] : found;
}

MarkShape mark_shape_of(const RequestScope *scope, const char *mark)
{
    const Span variable = find_variable(scope, mark);
    g_autofree char *name = span_dup(variable);
    g_autoptr(Request) named = request_new(scope);
    g_autoptr(GString) text = g_string_new(mark);
    int line = -1;

    if (name)
        name_resolve(scope, name, named);
    for (size_t i = scope->n_lines; i-- > 0;)
        line = named->effects[i] != EFFECT_NOTHING ? (int)i : line;

    /* In "priority: 2" the number is part of the name. */
    const bool has_version = line >= 0 || (name && pattern_in(&PLAIN_VERSION, variable, NULL));
    if (has_version)
        g_string_insert_c(g_string_erase(text, variable.start - mark, (gssize)variable.length),
                          variable.start - mark, '*');
    return (MarkShape){g_utf8_strdown(text->str, -1), has_version, line};
}

bool association_may_ask(const char *association)
{
    static const char *const TRUSTED[] = {"OWNER", "MEMBER", "COLLABORATOR", NULL};

    return association && g_strv_contains(TRUSTED, association);
}

bool request_may_be_in_comment(const char *body)
{
    static FixedPattern verb = {.source = "(?i)backport|cherry-?pick|/forward-?port"};

    return body && pattern_in(&verb, span_of(body), NULL);
}

bool title_may_ask(const char *title)
{
    static FixedPattern subject = {.source = "(?i)(?:backport|cherry-?pick)\\w*+\\W++\\K\\w++"};
    PatternMatch match;

    return request_may_be_in_comment(title) && !(pattern_in(&subject, span_of(title), &match) &&
                                                 pattern_in(&TOPIC, match.groups[0], NULL));
}
