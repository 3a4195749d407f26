/* A text passes through the files of text/grammar/ in this order:
 *
 *   markup       keeps what the author says in their own voice
 *   change_flags notes whether the change calls itself a backport, a release or partial
 *   passage      cuts it into lines and sentences, with `list` following headings and bullets
 *   targets      finds the numbers and hashes in a sentence
 *   sentence     groups them, and asks the table in `conventions` what each group means
 *   negations    take back a claim that is denied, planned or somebody else's
 *   head         reads the head branch's name by a table of its own
 *   weigh        settles the claims of the title, body and head branch against each other
 */
#include "text/references.h"

#include <string.h>

#include "base/text.h"
#include "text/grammar/head.h"
#include "text/grammar/markup.h"
#include "text/grammar/passage.h"
#include "text/grammar/weigh.h"

enum {
    EXCERPT_BYTES = 160,
    EXCERPT_LEAD = 90, /* of a longer sentence, how much is kept before the target */
};

static const struct {
    ReferenceKind kind;
    ReferenceForm form;
} OUTCOMES[MEANING_COUNT] = {
    [MEANS_NOTHING] = {REFERENCE_MENTION, FORM_PLAIN},
    [MEANS_ASIDE] = {REFERENCE_MENTION, FORM_PLAIN},
    [MEANS_LEFT_OUT] = {REFERENCE_MENTION, FORM_PLAIN},
    [MEANS_STEP] = {REFERENCE_MENTION, FORM_PLAIN},
    [MEANS_CARRIES] = {REFERENCE_BACKPORT, FORM_PLAIN},
    [MEANS_CARRIES_IMPLIED] = {REFERENCE_BACKPORT, FORM_PLAIN},
    [MEANS_CARRIES_GUESSED] = {REFERENCE_BACKPORT, FORM_PLAIN},
    [MEANS_REVERTS] = {REFERENCE_REVERT, FORM_PLAIN},
    [MEANS_FIXES] = {REFERENCE_FIXES, FORM_PLAIN},
    [MEANS_FOLLOWS] = {REFERENCE_FOLLOWUP, FORM_PLAIN},
    [MEANS_SUFFIX] = {REFERENCE_MENTION, FORM_SUFFIX},
    [MEANS_LANDING] = {REFERENCE_MENTION, FORM_LANDING},
    [MEANS_FORWARD_PORT] = {REFERENCE_MENTION, FORM_FORWARD_PORT},
};

static const char *character_start(const char *at, const char *floor)
{
    while (at > floor && (*at & 0xc0) == 0x80)
        at--;
    return at;
}

static char *make_excerpt(const Finding *finding)
{
    const Span sentence = finding->sentence, target = finding->target.text;
    const char *start = sentence.start, *end = span_end(sentence);

    if (span_end(target) - start > EXCERPT_BYTES && target.start - start > EXCERPT_LEAD)
        start = character_start(target.start - EXCERPT_LEAD, start);
    if (end - start > EXCERPT_BYTES)
        end = character_start(start + EXCERPT_BYTES, start);

    g_autofree char *words =
        g_strdup_printf("%s%.*s%s", start > sentence.start ? "…" : "", (int)(end - start), start,
                        end < span_end(sentence) ? "…" : "");
    return g_strstrip(text_printable(words));
}

/* Only a PR or a commit of this repository can be carried, reverted or landed. */
static Meaning final_meaning(const Reading *reading, const Finding *finding)
{
    const Meaning meaning = finding->meaning;

    if (meaning == MEANS_FIXES || meaning == MEANS_FOLLOWS)
        return meaning;
    if (finding->target.issue || finding->target.repo.start ||
        (meaning_is_claim(meaning) && !reading->may_claim) ||
        (meaning == MEANS_SUFFIX && !finding->target.number))
        return MEANS_ASIDE;
    return meaning;
}

static Reference *make_reference(const Finding *finding)
{
    const Target *target = &finding->target;
    const ReferenceKind kind = OUTCOMES[finding->meaning].kind;
    Reference *reference = g_new(Reference, 1);

    *reference = (Reference){
        .kind = kind,
        .form = OUTCOMES[finding->meaning].form,
        .site = finding->site,
        .repo = span_dup(target->repo),
        .number = target->number,
        .sha = target->sha.start ? g_ascii_strdown(target->sha.start, (gssize)target->sha.length)
                                 : NULL,
        .partial = finding->partial && (kind == REFERENCE_BACKPORT || kind == REFERENCE_REVERT),
        .tentative = kind == REFERENCE_BACKPORT && finding->meaning != MEANS_CARRIES,
        .excerpt = make_excerpt(finding),
    };
    return reference;
}

static bool is_plain_mention(const Finding *finding)
{
    return OUTCOMES[finding->meaning].kind == REFERENCE_MENTION &&
           OUTCOMES[finding->meaning].form == FORM_PLAIN;
}

/* Of the findings that would give one reference, the firmest is kept, and then the first.
 * A mention adds nothing to what the same text says otherwise. */
static bool is_redundant(const Reading *reading, const Finding *finding)
{
    for (guint i = 0; i < reading->findings->len; i++) {
        const Finding *other = reading_at(reading, i);
        if (other->site != finding->site || !target_equal(&other->target, &finding->target))
            continue;
        if (is_plain_mention(finding) && (!is_plain_mention(other) || other < finding))
            return true;
        if (other->meaning == finding->meaning && other < finding)
            return true;
        if (meaning_is_claim(finding->meaning) && meaning_is_claim(other->meaning) &&
            other->meaning < finding->meaning)
            return true;
    }
    return false;
}

/* A long number that nothing calls a commit is an id or a date. */
static bool is_stray_number(const Finding *finding)
{
    static FixedPattern digits = {.source = "^\\d++$"};

    return finding->target.sha.start && is_plain_mention(finding) &&
           pattern_in(&digits, finding->target.text, NULL);
}

/* The commit at /pull/1/commits/HASH may have been squashed away, so its PR is named as well. */
static void add_pulls_of_commits(Reading *reading)
{
    const guint count = reading->findings->len;

    for (guint i = 0; i < count; i++) {
        Finding finding = *reading_at(reading, i);
        if (!finding.target.pull || !meaning_is_claim(finding.meaning))
            continue;
        finding.target = (Target){.text = finding.target.text, .number = finding.target.pull};
        finding.meaning = MAX(finding.meaning, MEANS_CARRIES_IMPLIED);
        g_array_append_val(reading->findings, finding);
    }
}

/* A search that gave up may have missed a denial, or left a quotation standing. A PR's number on a
 * commit counts as a claim too. A revert stays, since losing it would pass a fix as done. */
static void withdraw_claims(Reading *reading)
{
    for (guint i = 0; i < reading->findings->len; i++) {
        Finding *finding = reading_at(reading, i);

        if (meaning_is_claim(finding->meaning) || finding->meaning == MEANS_SUFFIX ||
            finding->meaning == MEANS_LANDING)
            finding->meaning = MEANS_ASIDE;
    }
}

static GPtrArray *make_references(Reading *reading)
{
    GPtrArray *references = g_ptr_array_new_with_free_func((GDestroyNotify)reference_free);

    for (guint i = 0; i < reading->findings->len; i++)
        reading_at(reading, i)->meaning = final_meaning(reading, reading_at(reading, i));
    add_pulls_of_commits(reading);
    for (guint i = 0; i < reading->findings->len; i++) {
        const Finding *finding = reading_at(reading, i);
        if (!is_redundant(reading, finding) && !is_stray_number(finding))
            g_ptr_array_add(references, make_reference(finding));
    }
    return references;
}

static void forget_number(Reading *reading, int number)
{
    for (guint i = reading->findings->len; number && i-- > 0;) {
        const Target *target = &reading_at(reading, i)->target;
        if ((target->number == number && !target->repo.start) || target->pull == number)
            g_array_remove_index(reading->findings, i);
    }
}

/* Most texts name nothing, and are spared the rest of the work. NULL for those. */
static GString *read_title(Reading *reading, ReferenceSite site, Span text, Span body)
{
    if (!targets_may_be_in(text) && !(reading->may_claim && body.length > 0))
        return NULL;

    GString *title = markup_to_line(text);
    passage_read_title(reading, site, (Span){title->str, title->len});
    return title;
}

/* A body with no target can still say that a claim is partial, or that this is a backport. */
static bool awaits_context(const Reading *reading)
{
    for (guint i = 0; reading->may_claim && i < reading->findings->len; i++) {
        const Meaning meaning = reading_at(reading, i)->meaning;
        if (meaning == MEANS_NOTHING || meaning_is_claim(meaning))
            return true;
    }
    return false;
}

static GString *read_body(Reading *reading, ReferenceSite site, Span text)
{
    if (!awaits_context(reading) && !targets_may_be_in(text))
        return NULL;

    GString *prose = markup_to_prose(text);
    passage_read_body(reading, site, (Span){prose->str, prose->len});
    return prose;
}

GPtrArray *references_in_pull(const PullText *pull)
{
    const unsigned failures = pattern_failures();
    g_autoptr(GArray) findings = g_array_new(FALSE, FALSE, sizeof(Finding));
    Reading reading = {.home = {pull->repo_names, pull->base ? pull->base : ""},
                       .may_claim = !pull->to_default_branch,
                       .findings = findings};
    const Span body = span_of_start(pull->body, REFERENCES_MAX_TEXT_BYTES);

    head_read(&reading, pull->head ? pull->head : "");
    G_GNUC_UNUSED g_autoptr(GString) title = read_title(
        &reading, SITE_TITLE, span_of_start(pull->title, REFERENCES_MAX_TITLE_BYTES), body);
    G_GNUC_UNUSED g_autoptr(GString) prose = read_body(&reading, SITE_BODY, body);

    forget_number(&reading, pull->number);
    weigh_pull(&reading);
    if (pattern_failures() != failures)
        withdraw_claims(&reading);
    return make_references(&reading);
}

GPtrArray *references_in_commit(const char *const *repo_names, const char *message)
{
    const unsigned failures = pattern_failures();
    g_autoptr(GArray) findings = g_array_new(FALSE, FALSE, sizeof(Finding));
    Reading reading = {.home = {repo_names, ""}, .may_claim = true, .findings = findings};
    const size_t first_line = strcspn(message, "\r\n");
    const Span subject = {message, MIN(first_line, REFERENCES_MAX_TITLE_BYTES)};
    const Span body = span_of_start(message + first_line, REFERENCES_MAX_TEXT_BYTES);

    G_GNUC_UNUSED g_autoptr(GString) title = read_title(&reading, SITE_COMMIT, subject, body);
    G_GNUC_UNUSED g_autoptr(GString) prose = read_body(&reading, SITE_COMMIT, body);

    weigh_commit(&reading);
    if (pattern_failures() != failures)
        withdraw_claims(&reading);
    return make_references(&reading);
}
