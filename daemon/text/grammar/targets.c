#include "text/grammar/targets.h"

#include <string.h>

#include "text/grammar/vocabulary.h"

#define DIGITS "([1-9]\\d{0,8}+)"
#define HASH "([0-9a-f]{7,64}+)"
/* Not the start of a version, a date or a fraction. */
#define WHOLE "(?!\\w|[./-](?:\\d|x\\b))"
/* What follows a bare number must show that it counts nothing. */
#define UNCOUNTED WHOLE "(?= *(?:$|[^\\w ]|\\d|(?:to|into|onto|on|in|for|from|and)\\b))"

enum {
    MAX_REPO_NAME = 140,
    HINT_REACH = 24, /* longer than any word that introduces a number */
};

enum {
    GROUP_URL = 1,
    GROUP_NUMBER,
    GROUP_GH_NUMBER,
    GROUP_PR_NUMBER,
    GROUP_BARE_NUMBER,
    GROUP_HASH
};

/* An address is taken whole, so that nothing inside it is read as a number or a hash. */
static FixedPattern spelling = {
    .source = "(?i)(\\b(?:https?://|github\\.com/)[^\\s<>()\\[\\]\"'`|,]++)"
              "|#" DIGITS "(?!\\w|\\.\\d)"
              "|\\bgh[- ]" DIGITS WHOLE
              "|\\b(?:prs?|pull(?:[ -]requests?)?)(?: no\\.| number)?[ :/_-]{0,2}" DIGITS WHOLE
              "(?! (?:commits|files|times|days)\\b)"
              "|\\b(?:pick|" CARRY ")"
              "(?:[ -]of)?(?::? |/)([1-9]\\d{1,5}+)" UNCOUNTED "|(?<![\\w#/=-])(?<!\\w\\.)" HASH
              "(?![\\w-]|\\.\\w|\\.\\.\\.?\\w)"};

/* Every target has a digit, and few texts have many, so only their surroundings are looked at. */
bool targets_may_be_in(Span text)
{
    static FixedPattern hint = {.source =
                                    "(?i)[#;]\\d|[0-9a-f]{7}|(?:gh|prs?|pulls?|issues|requests?|"
                                    "no\\.|number|of|pick|pr in|" CARRY ")[\\s*`:/_-]{0,6}\\d"};
    const char *const end = span_end(text);

    for (const char *at = text.start; at < end; at++) {
        if (!g_ascii_isdigit(*at))
            continue;
        const char *from = at - MIN(at - text.start, HINT_REACH);
        const char *to = at + MIN(end - at, 2 * HINT_REACH);
        if (pattern_in(&hint, span_between(from, to), NULL))
            return true;
        at += MIN(end - at - 1, HINT_REACH);
    }
    return false;
}

int target_number(Span digits)
{
    int number = 0;

    for (size_t i = 0; i < digits.length; i++)
        number = number * 10 + g_ascii_digit_value(digits.start[i]);
    return number;
}

static bool same_text(Span a, Span b)
{
    return a.length == b.length &&
           (a.length == 0 || g_ascii_strncasecmp(a.start, b.start, a.length) == 0);
}

bool target_equal(const Target *a, const Target *b)
{
    return a->number == b->number && same_text(a->sha, b->sha) && same_text(a->repo, b->repo);
}

static Span last_part(Span name)
{
    const char *slash = memrchr(name.start, '/', name.length);

    return slash ? span_between(slash + 1, span_end(name)) : name;
}

/* `name` is owner/name, or either half alone. */
static bool is_home(const Home *home, Span name)
{
    for (const char *const *own = home->names; *own; own++)
        if (same_text(name, span_of(*own)) || same_text(name, last_part(span_of(*own))) ||
            same_text(name, span_between(*own, strchrnul(*own, '/'))))
            return true;
    return false;
}

static bool read_url(const Home *home, Span url, Target *target)
{
    static FixedPattern address = {.source = "(?i)^(?:https?://)?[^/]++/([\\w.-]++/[\\w.-]++)/(?:"
                                             "(?:pull/" DIGITS "/)?(?:commits?|changes)/" HASH
                                             "|(?:pulls?|(issues))/" DIGITS ")(?![a-z0-9])"};
    PatternMatch match;

    while (strchr(".:;!?*_", span_end(url)[-1]))
        url.length--;
    if (!pattern_in(&address, url, &match))
        return false;

    const Span repo = match.groups[1];
    *target = (Target){.text = url,
                       .pull = is_home(home, repo) ? target_number(match.groups[2]) : 0,
                       .sha = match.groups[3],
                       .issue = match.groups[4].start != NULL,
                       .number = target_number(match.groups[5])};
    /* A hash means the same commit in every fork. */
    if (!is_home(home, target->sha.start ? last_part(repo) : repo))
        target->repo = repo;
    return true;
}

static Span name_before(const char *floor, const char *mark)
{
    const char *start = mark;

    while (start > floor && mark - start < MAX_REPO_NAME &&
           (g_ascii_isalnum(start[-1]) || strchr("_.-/", start[-1])))
        start--;
    return span_between(start, mark);
}

/* Takes in the name that touches a `#`, which is a repository unless it is one of our words. */
static void read_qualifier(const Home *home, const char *floor, Target *target)
{
    static FixedPattern word = {.source = "(?i)^(?:[\\w-]*[-/])?(?:prs?|pull|request|gh|issues?|"
                                          "bug|of|from|to|and|see|pick|port|" FIX "|" REVERT
                                          "|" CARRY ")$"};
    const Span name = name_before(floor, target->text.start);

    if (name.length == 0 || !g_ascii_isalnum(span_end(name)[-1]))
        return;
    if (!is_home(home, name)) {
        if (pattern_in(&word, name, NULL))
            return;
        target->repo = name;
    }
    target->text = span_between(name.start, span_end(target->text));
}

/* Takes in the repository of owner/name@hash. */
static void read_hash_qualifier(const Home *home, const char *floor, Target *target)
{
    const char *const mark = target->text.start - 1;

    if (target->text.start == floor || *mark != '@')
        return;

    const Span name = name_before(floor, mark);
    if (name.length > 0 && !is_home(home, last_part(name)))
        target->repo = name;
    target->text = span_between(name.start, span_end(target->text));
}

/* Takes in the repository of owner/name/pull/12, an address without its host. */
static void read_path_qualifier(const Home *home, const char *floor, const char *word,
                                Target *target)
{
    if (word == floor || word[-1] != '/' || target->text.start[-1] != '/')
        return;

    const Span name = name_before(floor, word - 1);
    if (!memchr(name.start, '/', name.length))
        return;
    if (!is_home(home, name))
        target->repo = name;
    target->text = span_between(name.start, span_end(target->text));
}

static bool follows_word_issue(const char *floor, const char *start)
{
    static FixedPattern issue = {.source = "(?i)\\b(?:issues?|ticket):? ?$"};

    return pattern_in(&issue, span_between(start - MIN(start - floor, 10), start), NULL);
}

/* In "[Backport 28]" on stable28, the number is the branch. */
static bool names_base(const Home *home, Span digits)
{
    return memmem(home->base, strlen(home->base), digits.start, digits.length) != NULL;
}

static bool has_digit(Span text)
{
    for (size_t i = 0; i < text.length; i++)
        if (g_ascii_isdigit(text.start[i]))
            return true;
    return false;
}

static bool read_match(const Home *home, const char *floor, const PatternMatch *match,
                       Target *target)
{
    const Span *groups = match->groups;

    *target = (Target){.text = groups[0]};
    if (groups[GROUP_URL].start)
        return read_url(home, groups[GROUP_URL], target);
    if (groups[GROUP_HASH].start) {
        target->sha = groups[GROUP_HASH];
        read_hash_qualifier(home, floor, target);
        return has_digit(target->sha); /* "defaced" is a word */
    }
    if (groups[GROUP_NUMBER].start) {
        target->number = target_number(groups[GROUP_NUMBER]);
        read_qualifier(home, floor, target);
        target->issue = follows_word_issue(floor, target->text.start);
        return true;
    }
    if (groups[GROUP_GH_NUMBER].start) {
        target->number = target_number(groups[GROUP_GH_NUMBER]);
        return true;
    }

    const bool after_pr = groups[GROUP_PR_NUMBER].start != NULL;
    target->text = groups[after_pr ? GROUP_PR_NUMBER : GROUP_BARE_NUMBER];
    target->number = target_number(target->text);
    target->bare = true;
    read_path_qualifier(home, floor, groups[0].start, target);
    return after_pr || !names_base(home, target->text);
}

/* One bare number lets the next be bare too: "PRs 11, 12 and 13". */
static bool read_next_bare(Span rest, Target *target)
{
    static FixedPattern next = {.source = "(?i)^ ?(?:[,+&]|,? ?and)? ?([1-9]\\d{1,5}+)" UNCOUNTED};
    PatternMatch match;

    if (!pattern_in(&next, rest, &match))
        return false;
    *target =
        (Target){.text = match.groups[1], .number = target_number(match.groups[1]), .bare = true};
    return true;
}

void targets_find(const Home *home, Span text, GArray *targets, guint limit)
{
    const char *at = text.start;
    PatternMatch match;

    while (targets->len < limit &&
           pattern_find(pattern_fixed(&spelling), text, (size_t)(at - text.start), &match)) {
        Target target;
        bool found = read_match(home, at, &match, &target);

        at = span_end(match.groups[0]);
        while (found && targets->len < limit) {
            g_array_append_val(targets, target);
            at = span_end(target.text);
            found = target.bare && read_next_bare(span_between(at, span_end(text)), &target);
        }
    }
}
