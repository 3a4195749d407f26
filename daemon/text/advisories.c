#include "text/advisories.h"

#include <string.h>

#include "base/word_list.h"
#include "text/grammar/markup.h"
#include "text/references.h"

/* The databases of OSV that give ids to the faults of a project, and not to a distribution's
 * builds. */
#define ID                                                                                         \
    "(?<![a-z0-9])(?:GHSA(?:-[a-z0-9]{4}){3}|(?:CURL-|EEF-)?CVE-\\d{4}-\\d{4,9}|"                  \
    "(?:GO|GSD|HSEC|JLSEC|OSEC|OSV|PSF|PYSEC|RSEC|RUSTSEC)-20\\d\\d-\\d{1,9})(?![a-z0-9])"
/* Or a link to its page. */
#define CITED_ID "[[(\"]?(?:https?://\\S{1,200}?)?" ID "[])\"/]?"
#define IDS "(" CITED_ID "(?:[ ,;/&]*+(?:and |aka )?" CITED_ID ")*+)"
#define FAULT "(?:(?:the|an?|security|issues?|bugs?|advisory|vulnerabilit(?:y|ies)|in|of) )*"

static FixedPattern ANY_ID = {.source = "(?i)" ID};

static char *spell(Span id)
{
    char *text = g_ascii_strup(id.start, (gssize)id.length);

    for (char *at = g_str_has_prefix(text, "GHSA") ? strchr(text, '-') : ""; *at; at++)
        *at = g_ascii_tolower(*at);
    return text;
}

char *advisory_id_read(const char *word)
{
    PatternMatch match;

    return pattern_in(&ANY_ID, span_of(word), &match) && match.groups[0].length == strlen(word)
               ? spell(match.groups[0])
               : NULL;
}

char *advisories_in_words(const char *ids)
{
    g_auto(GStrv) all = word_list_split(ids);
    GString *words = g_string_new(NULL);

    for (int takes_githubs = 0; takes_githubs <= 1 && !words->len; takes_githubs++)
        for (char **id = all; *id; id++)
            if (takes_githubs || !g_str_has_prefix(*id, "GHSA"))
                g_string_append_printf(words, "%s%s", words->len ? ", " : "", *id);
    return g_string_free(words, !words->len);
}

char *title_with_advisories(const char *title, const char *words)
{
    return words && !strcasestr(title, words) ? g_strconcat(words, ": ", title, NULL)
                                              : g_strdup(title);
}

static void add_ids(GString *ids, Span text)
{
    for (PatternMatch match; pattern_in(&ANY_ID, text, &match);
         text = span_between(span_end(match.groups[0]), span_end(text))) {
        g_autofree char *id = spell(match.groups[0]);

        word_list_add(ids, id);
    }
}

static void add_matches(GString *ids, FixedPattern *pattern, Span text)
{
    PatternMatch match;

    for (size_t from = 0; pattern_find(pattern_fixed(pattern), text, from, &match);
         from = (size_t)(span_end(match.groups[0]) - text.start))
        add_ids(ids, match.groups[1]);
}

/* An id in a title is what the change is about: "Bound the header (CVE-2031-10001)". But not in
 * "Refs CVE-…" or "Revert the fix of CVE-…". Outside brackets, it is not in "Fix a regression from
 * the CVE-… fix" or "Simplify the CVE-… check" either. */
static void read_title(GString *ids, Span title)
{
    static FixedPattern disclaimer = {
        .source = "(?i)^\\W*+(?:\\[[^]]*+\\] *+)?(?:refs?|revert(?:s|ed)?)\\b|"
                  "\\b(?:allow|ignore|white)[- ]?list"
                  "(?:\\W++\\w++){0,2}?\\W++(?:for|of) " ID "|" ID
                  " to .*(?:allow|ignore|white)[- ]?list"};
    static FixedPattern bracketed = {.source = "(?i)[(\\[]" IDS};
    static FixedPattern aside = {
        .source =
            "(?i)^(?:(?:(?!" ID ").)*?\\b(?:regressions?|follow-?ups?|broken?|after(?!.free)|since|"
            "caused by|introduced|not (?:affected|vulnerable)|incomplete|simplify|refactor|"
            "speed up|(?:remove|drop) (?:\\w++ )?(?:workaround|mitigation)|"
            "(?:ignore|suppress|document|mention)s?(?= " ID ")|"
            "(?:tests?|notes?|comments?|credits?|reproducer|poc) (?:for|of|about))\\b"
            "(?:\\W++\\w++){0,4}?\\W++" ID "|"
            ".*?" ID "\\W++(?:(?:fix|patch)(?:'s)?\\W++)?(?:regression|follow-?up|tests?)\\b)"};

    if (pattern_in(&disclaimer, title, NULL))
        return;
    if (pattern_in(&aside, title, NULL))
        add_matches(ids, &bracketed, title);
    else
        add_ids(ids, title);
}

/* "Fixes: CVE-…", "This addresses CVE-…", "This is a security fix for CVE-…". What others did or
 * will do is left out: "#10 fixed CVE-…", "does not fix CVE-…", "the fix for CVE-… broke it". */
static void read_body(GString *ids, Span title, Span body)
{
    static FixedPattern claim = {
        .source = "(?im)(?:^[-*+ ]*+|[.;,:] ++|\\(|\\b(?:this|it|which|and|also|to)"
                  "(?: (?:pr|commit|change|patch|also|should|will))* )"
                  "(?<!not to )(?<!need to )(?<!failed to )(?<!tried to )"
                  "(?:fix(?:e[sd])?|address(?:e[sd])?|resolve[sd]?|close[sd]?|mitigate[sd]?|"
                  "patch(?:e[sd])?|(?:is (?:an?|the) )?(?:security )?fix for(?= " CITED_ID
                  "(?! (?!reported|found|which|that)[a-z]{4}))|"
                  "(?:cve|cve-id|advisory|security|vulnerability)(?=:))"
                  "(?::\\s++[-*+] |:? )\\s*+(?:#\\d++(?:,| and) |(?:\\w++[ -]){1,8}(?<![0-9] "
                  ")(?=\\())?" FAULT IDS};
    /* A fix that only points at its advisory. */
    static FixedPattern pointer = {.source = "(?i)/security/advisories/(" ID ")"};
    static FixedPattern fix = {.source = "(?i)\\bfix"};
    static FixedPattern sequel = {.source = "(?i)\\b(?:regress|follow-?up|broke|similar)"};
    g_autoptr(GString) prose = markup_to_prose(body);
    const Span text = {prose->str, prose->len};

    add_matches(ids, &claim, text);
    if (pattern_in(&fix, title, NULL) && !pattern_in(&sequel, title, NULL) &&
        !pattern_in(&sequel, text, NULL))
        add_matches(ids, &pointer, text);
}

char *advisories_fixed_by(const char *title, const char *body)
{
    static FixedPattern revert = {.source = "(?i)^(?:\\[[^]]*+\\] *+)?revert\\b"};
    const Span subject =
        span_of_start(title, MIN(strcspn(title, "\r\n"), REFERENCES_MAX_TITLE_BYTES));
    const Span rest = span_of_start(body, REFERENCES_MAX_TEXT_BYTES);
    GString *ids = g_string_new(NULL);

    if (pattern_in(&ANY_ID, subject, NULL))
        read_title(ids, subject);
    if (pattern_in(&ANY_ID, rest, NULL) &&
        !(pattern_in(&revert, subject, NULL) && pattern_in(&ANY_ID, subject, NULL)))
        read_body(ids, subject, rest);
    return g_string_free(ids, !ids->len);
}

bool subject_is_from_private_fork(const char *subject)
{
    return g_str_has_prefix(subject, "Merge commit from fork") ||
           g_str_has_prefix(subject, "Merge pull request from GHSA-");
}

/* A report also names the commit at fault, and the one that it was tried on. */
static bool is_given_as_fix(const Reference *reference, const char *name, bool is_under_fixes)
{
    static FixedPattern fix = {
        .source =
            "(?i)\\b(?:fix(?:e[sd])?|patch(?:e[sd])?|resolved|addressed|corrected|mitigated)\\b"};
    static FixedPattern other = {
        .source = "(?i)\\b(?:introduc|regress|caus|incomplete|bypass|insufficient|previous|earlier|"
                  "original|tested|reproduc|not (?:yet )?(?:been )?(?:fix|patch))"};
    static FixedPattern clause = {
        .source = "(?i).*(?:[,;]| and| but) (?=(?:\\w++ ){0,3}(?:fixed|patched)\\b)"};
    const char *at = g_strrstr(reference->excerpt, name);
    Span words = span_of(reference->excerpt);
    PatternMatch before;

    /* "It was introduced in #5 and is fixed by #10." */
    if (at && pattern_in(&clause, span_between(words.start, at), &before))
        words = span_between(span_end(before.groups[0]), span_end(words));
    return !reference->repo && (is_under_fixes || pattern_in(&fix, words, NULL)) &&
           !pattern_in(&other, words, NULL);
}

static void add_fixes_in(GString *names, const char *repo, Span section)
{
    static FixedPattern heading = {
        .source = "(?i)^\\W*+(?:patch(?:es)?|fix(?:es)?|remediation|resolution|solution)\\W*$"};
    g_autofree char *text = span_dup(section);
    const bool is_under_fixes = pattern_in(&heading, (Span){text, strcspn(text, "\n")}, NULL);
    g_autoptr(GPtrArray) references = references_in_pull(
        &(PullText){(const char *[]){repo, NULL}, 0, "", text, "", "", .to_default_branch = true});

    for (guint i = 0; i < references->len; i++) {
        const Reference *reference = references->pdata[i];
        g_autofree char *number = g_strdup_printf("%d", reference->number);
        const char *name = reference->sha ? reference->sha : number;

        if (is_given_as_fix(reference, name, is_under_fixes))
            word_list_add(names, name);
    }
}

char *advisory_names_as_fixes(const char *repo, const char *description)
{
    static FixedPattern heading = {.source = "(?m)^(?:#{1,6} |\\*\\*[\\w ]++:?\\*\\*:?\\s*?$)"};
    static FixedPattern workarounds = {.source = "(?i)^[#* ]++work-?around"};
    GString *names = g_string_new(NULL);
    PatternMatch next;

    for (Span rest = span_of_start(description, REFERENCES_MAX_TEXT_BYTES); rest.length;) {
        const char *end = pattern_find(pattern_fixed(&heading), rest, 1, &next)
                              ? next.groups[0].start
                              : span_end(rest);

        if (!pattern_in(&workarounds, rest, NULL))
            add_fixes_in(names, repo, span_between(rest.start, end));
        rest = span_between(end, span_end(rest));
    }
    return g_string_free(names, !names->len);
}

#define VERSION "v?+(\\d++(?:\\.\\d++)*+(?:[.-]?+(?:[a-z]++[.-]?+\\d*+))?+)"

static void add_versions(GString *versions, FixedPattern *pattern, const char *text)
{
    PatternMatch match;

    for (Span rest = span_of(text); pattern_in(pattern, rest, &match);
         rest = span_between(span_end(match.groups[0]), span_end(rest))) {
        g_autofree char *version = span_dup(match.groups[1]);

        word_list_add(versions, version);
    }
}

/* ">= 1.4.0, < 1.4.2" and "1.4.2, v1.5.1 or later". With no patched version, the range's own end
 * is. */
bool advisory_read_range(const char *vulnerable, const char *patched, GString *versions)
{
    static FixedPattern range = {
        .source = "(?i)^(?:[\\s,;|&<>=~^*-]|≤|≥|(?:and|or|to|all|versions)\\b|" VERSION ")*+$"};
    static FixedPattern list = {.source = "(?i)^(?:[\\s,;|&=~^+]|>=|≥|(?:and|or|later|newer|above|"
                                          "none)\\b|(?=v?\\d++\\.\\d++(?!\\.x))" VERSION ")*+$"};
    static FixedPattern any = {.source = "(?i)" VERSION}, end = {.source = "(?i)< *+" VERSION};

    vulnerable = vulnerable ? vulnerable : "";
    patched = patched ? patched : "";
    if (!pattern_in(&range, span_of(vulnerable), NULL) ||
        !pattern_in(&list, span_of(patched), NULL))
        return false;
    if (pattern_in(&any, span_of(patched), NULL))
        add_versions(versions, &any, patched);
    else
        add_versions(versions, &end, vulnerable);
    return true;
}
