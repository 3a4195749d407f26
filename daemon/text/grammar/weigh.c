/* A finding is compared with every other here. REFERENCES_MAX_PER_TEXT bounds that work. */
#include "text/grammar/weigh.h"

// NOLINTBEGIN(bugprone-macro-parentheses): `finding` is a declarator
#define EACH_FINDING(finding, reading)                                                             \
    for (Finding *finding = reading_at(reading, 0);                                                \
         finding < reading_at(reading, (reading)->findings->len); finding++)
// NOLINTEND(bugprone-macro-parentheses)

static bool is_said(const Reading *reading, const Target *target, Meaning meaning)
{
    EACH_FINDING (other, reading)
        if (other->meaning == meaning && target_equal(&other->target, target))
            return true;
    return false;
}

static bool is_claimed_at(const Reading *reading, ReferenceSite site, const Target *target)
{
    EACH_FINDING (other, reading)
        if (other->site == site && meaning_is_claim(other->meaning) &&
            target_equal(&other->target, target))
            return true;
    return false;
}

/* A tool that names the source at `site` puts a rule between its own words and the description
 * that it copies. If the copy has the tool's formula too, the source was itself a backport, and the
 * copy names the origin. People write such titles as well, so only a head branch proves that. */
static void discount_copied_sections(Reading *reading, ReferenceSite site)
{
    Finding *own = NULL;

    EACH_FINDING (finding, reading)
        if (!own && finding->site == SITE_BODY && finding->meaning == MEANS_CARRIES &&
            is_claimed_at(reading, site, &finding->target))
            own = finding;
    if (!own)
        return;

    EACH_FINDING (finding, reading) {
        if (finding->site != SITE_BODY || finding->section == own->section ||
            !meaning_is_claim(finding->meaning) || is_claimed_at(reading, site, &finding->target))
            continue;

        const bool repeats = finding->meaning == MEANS_CARRIES &&
                             finding->formula == own->formula && finding->target.number &&
                             !finding->target.repo.start;
        if (site == SITE_HEAD && repeats)
            own->meaning = MEANS_STEP;
        else if (site == SITE_HEAD || !(repeats || finding->additional))
            finding->meaning = MEANS_ASIDE;
    }
}

/* "PR 12 (https://github.com/other/lib/pull/12)" */
static bool is_foreign_number(const Reading *reading, const Finding *claim)
{
    EACH_FINDING (other, reading)
        if (other->target.repo.start && !claim->target.repo.start && claim->target.number &&
            other->target.number == claim->target.number &&
            other->sentence.start == claim->sentence.start)
            return true;
    return false;
}

static bool is_overruled(const Reading *reading, const Finding *claim)
{
    const bool firm = claim->meaning == MEANS_CARRIES && claim->site != SITE_HEAD;

    return is_said(reading, &claim->target, MEANS_STEP) || is_foreign_number(reading, claim) ||
           (!firm &&
            (is_said(reading, &claim->target, MEANS_LEFT_OUT) ||
             is_said(reading, &claim->target, MEANS_REVERTS)) &&
            !is_said(reading, &claim->target, MEANS_CARRIES));
}

static void drop_overruled(Reading *reading)
{
    EACH_FINDING (finding, reading)
        if (meaning_is_claim(finding->meaning) && is_overruled(reading, finding))
            finding->meaning = MEANS_ASIDE;
}

static bool is_guess(const Finding *finding)
{
    /* Most of a title is copied from the source's, so its loose wordings prove little. */
    return finding->meaning == MEANS_CARRIES_GUESSED ||
           (finding->meaning == MEANS_CARRIES_IMPLIED && finding->site == SITE_TITLE);
}

/* Once a source is stated, the guesses of a text stand only if they include a stated source.
 * A stated hash leaves those of the title and the head, which are likely to be its number. */
static void drop_guesses(Reading *reading)
{
    bool by_number = false, by_hash = false, confirmed[SITE_COUNT] = {false};

    EACH_FINDING (finding, reading) {
        if (finding->meaning == MEANS_CARRIES && !finding->target.issue && !finding->additional)
            *(finding->target.number ? &by_number : &by_hash) = true;
        if (is_guess(finding) && is_said(reading, &finding->target, MEANS_CARRIES))
            confirmed[finding->site] = true;
    }
    EACH_FINDING (finding, reading) {
        const bool outweighed = by_number || (by_hash && finding->site == SITE_BODY);
        if (outweighed && is_guess(finding) && !finding->additional && !confirmed[finding->site])
            finding->meaning = MEANS_ASIDE;
    }
}

static bool is_unexplained(const Reading *reading, const Finding *finding)
{
    if (finding->meaning != MEANS_NOTHING || finding->target.issue || finding->target.repo.start)
        return false;
    EACH_FINDING (other, reading)
        if (other->meaning != MEANS_NOTHING && target_equal(&other->target, &finding->target))
            return false;
    return true;
}

/* A backport that claims nothing, and names one thing without saying why, names its source.
 * So it does with several, if it introduces them all with the same words. */
static void guess_unexplained_source(Reading *reading)
{
    const Finding *first = NULL;

    EACH_FINDING (finding, reading) {
        if (meaning_is_claim(finding->meaning) && !finding->target.issue)
            return;
        if (!is_unexplained(reading, finding))
            continue;
        if (!first || (finding->target.number && !first->target.number))
            first = finding;
        else if (finding->target.number && finding->formula != first->formula &&
                 !target_equal(&first->target, &finding->target))
            return;
    }
    EACH_FINDING (finding, reading)
        if (first && finding->formula == first->formula && is_unexplained(reading, finding))
            finding->meaning = MEANS_CARRIES_GUESSED;
}

static bool has_one_source(const Reading *reading)
{
    int number = 0;

    EACH_FINDING (finding, reading) {
        if (!meaning_is_claim(finding->meaning) || !finding->target.number)
            continue;
        if (number && number != finding->target.number)
            return false;
        number = finding->target.number;
    }
    return true;
}

/* What one text says of a source holds for the others that name it. */
static void spread_partial(Reading *reading)
{
    const bool all = reading->says_partial && has_one_source(reading);

    EACH_FINDING (finding, reading) {
        if (!meaning_is_claim(finding->meaning) && finding->meaning != MEANS_REVERTS)
            continue;
        finding->partial |= all && meaning_is_claim(finding->meaning);
        EACH_FINDING (other, reading)
            if (other->partial && target_equal(&other->target, &finding->target))
                finding->partial = true;
    }
}

void weigh_pull(Reading *reading)
{
    if (reading->findings->len == 0)
        return;
    if (reading->may_claim) {
        discount_copied_sections(reading, SITE_HEAD);
        discount_copied_sections(reading, SITE_TITLE);
        drop_overruled(reading);
        drop_guesses(reading);
        if (reading->announced)
            guess_unexplained_source(reading);
    }
    spread_partial(reading);
}

static bool names_its_pull(const Reading *reading)
{
    EACH_FINDING (finding, reading)
        if (finding->meaning == MEANS_LANDING || finding->meaning == MEANS_SUFFIX)
            return true;
    return false;
}

void weigh_commit(Reading *reading)
{
    if (reading->findings->len == 0)
        return;
    drop_overruled(reading);

    /* A message is written for the default branch and copied, so position proves nothing. One that
     * lands a PR repeats its title, whose hints are better weighed there, beside the body. */
    const bool lands = names_its_pull(reading);
    EACH_FINDING (finding, reading)
        if (finding->meaning == MEANS_CARRIES_GUESSED ||
            (finding->meaning == MEANS_CARRIES_IMPLIED && lands))
            finding->meaning = MEANS_ASIDE;
    spread_partial(reading);
}
