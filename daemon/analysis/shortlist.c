#include "analysis/shortlist.h"

#include "analysis/changes.h"
#include "analysis/doubts.h"
#include "analysis/graph.h"
#include "analysis/targets.h"
#include "analysis/titles.h"
#include "text/subject.h"

enum {
    SHORTLIST_LENGTH = 3,
    /* How many sources around a change are scored, however busy the project is. */
    SOURCES_BEFORE = 300,
    SOURCES_AFTER = 30,
};

/* A guess needs one of these behind it: like words, the same author at about the same time, or
 * being among the last few merges. */
static const double TITLE_WEIGHT = 2.0, AUTHOR_WEIGHT = 0.5, RECENCY_WEIGHT = 0.5, MIN_SCORE = 0.3;

typedef struct {
    const Pr *source;
    double score;
} Guess;

bool change_is_unexplained(const Change *change)
{
    FOR_EACH (const Link, link, change->links)
        if (link_is_believed(link) || (link->claim && link->status == LINK_LIKELY))
            return false;
    return !change->is_bare_merge && !change->is_revert && !change->copies_a_push;
}

/* A claim that the patches do not support may be a wrong number. A bot names its source if it has
 * one. */
static bool deserves_a_search(Inquiry *inquiry, const Change *change)
{
    if (!change->patch || !change->patch->n_lines || change->is_revert || change->copies_a_push ||
        (change->pull && pr_is_by_a_bot(change->pull)))
        return false;
    FOR_EACH (const Link, link, change->links)
        if (link_is_believed(link) && !(link->claim && link_is_unsupported(inquiry, link)))
            return false;
    return true;
}

/* A squash may drop its commits' messages, and with them their trailers. */
static bool hides_commit_messages(const Change *change)
{
    return change->pull && (!change->last || (array_length(change->arrivals) == 1 &&
                                              !change->last->node->fact->lists_commits));
}

/* A bundle that names nothing may hold more than its content has shown so far. */
static bool is_half_explained(Inquiry *inquiry, const Change *change)
{
    FOR_EACH (const Link, link, change->links)
        if (link->claim)
            return false;
    if (!change->patch || !change->links)
        return false;

    const Overlap explained = change_explained_lines(inquiry, change);
    return explained.shared * 3 < explained.source_lines * 2;
}

static gboolean was_merged_by(const void *source, const void *moment)
{
    return (*(const Pr *const *)source)->merged_at <= *(const Timestamp *)moment;
}

static void consider(Guess *best, Guess guess)
{
    for (guint i = 0; i < SHORTLIST_LENGTH; i++)
        if (guess.score > MAX(best[i].score, MIN_SCORE)) {
            const Guess displaced = best[i];
            best[i] = guess;
            guess = displaced;
        }
}

static void fetch_probable_sources(Inquiry *inquiry, const Change *change)
{
    g_autofree char *key = subject_key(change_title(change));
    const char *author =
        change->pull ? change->pull->fact->author : change->last->node->fact->author;
    const int next = (int)array_partition(inquiry->sources->pdata, inquiry->sources->len,
                                          sizeof(void *), &change->at, was_merged_by);
    const int end = MIN(next + SOURCES_AFTER, (int)array_length(inquiry->sources));
    Guess best[SHORTLIST_LENGTH] = {0};

    for (int i = MAX(next - SOURCES_BEFORE, 0); i < end; i++) {
        Pr *source = array_at(inquiry->sources, (guint)i);
        const Duration delay = change->at - source->merged_at;
        if (delay < MATCH_EARLIEST || delay > MATCH_LATEST ||
            graph_inherits(inquiry, change->branch, source))
            continue;

        const double distance = i < next ? next - 1 - i : 4.0 * (i - next + 1);
        const double nearness = 4.0 / (4.0 + distance);
        const bool same_author = author && g_strcmp0(author, source->fact->author) == 0;
        consider(best,
                 (Guess){source, TITLE_WEIGHT * subject_similarity(key, pr_key(inquiry, source)) +
                                     (RECENCY_WEIGHT + same_author * AUTHOR_WEIGHT) * nearness});
    }
    for (guint i = 0; i < SHORTLIST_LENGTH && best[i].source; i++)
        pr_patch(inquiry, best[i].source, OR_FETCH);
}

static void fetch_mentioned_sources(Inquiry *inquiry, const Change *change)
{
    guint count = 0;

    FOR_EACH (const Reference, reference, change->pull ? change->pull->references : NULL) {
        const Pr *named = target_of(inquiry, reference, IF_KNOWN).pull;

        if (named && named->is_source && !graph_inherits(inquiry, change->branch, named) &&
            count++ < 2 * SHORTLIST_LENGTH)
            pr_patch(inquiry, named, OR_FETCH);
    }
}

void shortlist_fetch(Inquiry *inquiry)
{
    g_autoptr(GPtrArray) searched = g_ptr_array_new();

    if (inquiry_is_waiting(inquiry) || !inquiry->sources)
        return;
    FOR_EACH (Change, change, inquiry->changes)
        if (deserves_a_search(inquiry, change))
            g_ptr_array_add(searched, change);
        else if (hides_commit_messages(change) && is_half_explained(inquiry, change))
            pr_lookup(inquiry, change->pull, NEED_PULL_COMMITS, OR_FETCH);

    FOR_EACH (const Change, change, searched) {
        fetch_mentioned_sources(inquiry, change);
        if (hides_commit_messages(change))
            pr_lookup(inquiry, change->pull, NEED_PULL_COMMITS, OR_FETCH);
    }
    FOR_EACH (const Change, change, inquiry_is_waiting(inquiry) ? NULL : searched)
        fetch_probable_sources(inquiry, change);
}
