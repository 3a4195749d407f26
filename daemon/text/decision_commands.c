#include "text/decision_commands.h"
#include "text/advisories.h"

#include "base/array.h"
#include "base/names.h"
#include "text/grammar/markup.h"

/* What our own comments show in place of a reason, and people paste unchanged. */
#define PLACEHOLDER "REASON"

static void command_free(void *pointer)
{
    DecisionCommand *command = pointer;

    g_free(command->line);
    g_free(command->fault);
    g_free(command->change);
    g_free(command->branch);
    g_free(command->target);
    g_free(command->reason);
    g_free(command);
}

/* Takes it off the front of `rest`, without the quotes or the punctuation around it. A branch's
 * name cannot end in a full stop or hold a colon. NULL at the end of the line. */
static char *take_word(Span *rest)
{
    static FixedPattern word = {.source = "^\\s*+(?=\\S)[`'\"]*+(\\S*?)[`'\".,:]*+(?:\\s++|$)"};
    PatternMatch match;

    if (!pattern_in(&word, *rest, &match))
        return NULL;
    *rest = span_between(span_end(match.groups[0]), span_end(*rest));
    return span_dup(match.groups[1]);
}

static void skip(Span *rest, FixedPattern *prefix)
{
    PatternMatch match;

    if (pattern_in(prefix, *rest, &match))
        *rest = span_between(span_end(match.groups[0]), span_end(*rest));
}

static bool names_a_change(const char *word, const GPtrArray *branches)
{
    static FixedPattern change = {
        .source = "(?i)^(?:(?:[\\w.-]++/[\\w.-]++)?#\\d++|\\d++|[0-9a-f]{7,64}+|https?://\\S++)$"};

    FOR_EACH (const char, branch, branches)
        if (g_strcmp0(word, branch) == 0)
            return false;

    g_autofree char *advisory = word ? advisory_id_read(word) : NULL;
    return advisory || (word && pattern_in(&change, span_of(word), NULL));
}

/* People who know the command line write its options here too. */
static char *read_reason(Span rest)
{
    static FixedPattern option = {.source = "^(?:--reason[= ]|- )\\s*+"};
    static FixedPattern quoted = {.source = "^(['\"])((?:(?!\\1).)*+)\\1$"};
    PatternMatch match;

    skip(&rest, &option);

    g_autofree char *reason = span_dup(pattern_in(&quoted, rest, &match) ? match.groups[2] : rest);
    return *g_strstrip(reason) && !g_str_equal(reason, PLACEHOLDER) ? g_steal_pointer(&reason)
                                                                    : NULL;
}

/* Returns the fault, or NULL. */
static const char *read_words(DecisionCommand *command, Span rest, const GPtrArray *branches)
{
    static FixedPattern to = {.source = "(?i)^(?:--)?to[= ]\\s*+"};
    g_autofree char *typed = take_word(&rest);
    g_autofree char *verb = g_ascii_strdown(typed ? typed : "", -1);

    command->forgets = g_str_equal(verb, "forget");
    command->kind = NAME_INDEX(DECISION_KIND_NAMES, verb);
    if (!command->forgets && command->kind == DECISION_KIND_COUNT)
        return "the commands are waive, defer, want, link, unlink and forget";

    command->branch = take_word(&rest);
    if (names_a_change(command->branch, branches)) {
        command->change = command->branch;
        command->branch = take_word(&rest);
    }
    if (!command->branch || !*command->branch)
        return "name the branch";
    if (command->kind == DECISION_LINK) {
        skip(&rest, &to);
        command->target = take_word(&rest);
        if (!names_a_change(command->target, NULL))
            return "after the branch, name the pull request or the commit that is the backport";
    }

    command->reason = read_reason(rest);
    if (!command->reason && (command->kind == DECISION_WAIVE || command->kind == DECISION_DEFER))
        return "after the branch, say why";
    return NULL;
}

GPtrArray *decision_commands_parse(const char *body, const GPtrArray *branches)
{
    /* Four spaces would make the line code. */
    static FixedPattern start = {.source = "(?i)^ {0,3}/backportd(?!\\S)"};
    GPtrArray *commands = g_ptr_array_new_with_free_func(command_free);
    g_autoptr(GString) text = g_string_new(body);

    /* Our own posts put a word joiner after the @ of a branch's name, and people copy from them. */
    g_string_replace(text, "\xe2\x81\xa0", "", 0);

    g_auto(GStrv) lines = markup_own_lines(span_of(text->str));
    for (char **each = lines; *each; each++) {
        const Span line = span_of(*each);

        if (!pattern_in(&start, line, NULL))
            continue;

        DecisionCommand *command = g_new0(DecisionCommand, 1);
        command->line = g_strchomp(span_dup(line));

        Span rest = span_of(command->line);
        skip(&rest, &start);
        command->fault = g_strdup(read_words(command, rest, branches));
        g_strchug(command->line);
        g_ptr_array_add(commands, command);
    }
    return commands;
}
