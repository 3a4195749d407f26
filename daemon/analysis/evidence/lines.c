/* Evidence from the changed lines alone. */
#include "analysis/evidence/collect.h"
#include "analysis/history/facts.h"

/* One backport that shares lines with the source in hand. */
typedef struct {
    Pair pair;
    Overlap overlap;
    Duration delay;
    Match match;
} Comparison;

/* Two new files share a licence header, and little else. */
static bool is_mostly_boilerplate(const IndexMatch *near, const Overlap *overlap)
{
    return near->shared * 2 < overlap->shared &&
           !share_is_at_least(near->shared, PART_PERCENT, near->telling);
}

static Comparison compare(Pair pair)
{
    const Duration delay = pair.backport->at - pair.source->merged_at;
    Comparison result = {pair,
                         match_proven_overlap(pair.source->patch, pair.backport->change->patch),
                         pair.backport->last ? delay : MAX(delay, 0), MATCH_NONE};

    result.match = match_grade(&result.overlap, result.delay);
    return result;
}

static bool is_piece(const Comparison *comparison)
{
    return comparison->pair.backport->last &&
           match_is_piece(&comparison->overlap, comparison->delay);
}

/* #10 is pushed to 1.4.x as three commits. None has enough of it, but each is mostly #10, and
 * together they have it. */
static bool pieces_make_whole(const GArray *comparisons, const Comparison *piece)
{
    g_autoptr(Coverage) coverage = coverage_new(piece->pair.source->patch);

    for (guint i = 0; i < comparisons->len; i++) {
        const Comparison *other = &g_array_index(comparisons, Comparison, i);

        if (other->pair.backport->branch != piece->pair.backport->branch || !is_piece(other) ||
            ABS(other->delay - piece->delay) > MATCH_LATEST)
            continue;
        /* The whole is there without it, so it is something else. */
        if (other->match == MATCH_WHOLE && other->overlap.shared == other->overlap.source_lines)
            return false;
        coverage_add(coverage, other->pair.backport->change->patch, DIRECTION_SAME);
    }

    const Overlap sum = coverage_overlap(coverage);
    return match_grade(&sum, piece->delay) == MATCH_WHOLE;
}

bool lines_are_elsewhere(const History *history, const Patch *source, const Patch *brought)
{
    g_autoptr(Coverage) coverage = coverage_new(source);
    guint elsewhere = 0, shared = 0;

    coverage_add(coverage, brought, DIRECTION_SAME);
    for (guint i = 0; i < source->n_files; i++) {
        const FileOverlap file = coverage_of_file(coverage, i);
        const Fingerprint *print = source->files[i].print;
        if (!file.shared || (source->has_code && !path_kind_is_code(source->files[i].kind)))
            continue;

        const bool is_new_namesake =
            print->is_new && g_str_equal(source->files[i].name, file.partner->name);
        shared += file.shared;
        if (!g_str_equal(print->path, file.partner->print->path) && !is_new_namesake &&
            !history_file_moved(history, print->path, file.partner->print->path))
            elsewhere += file.shared;
    }
    return elsewhere * 2 > shared;
}

static LineEvidence grade(const History *history, const GArray *comparisons, const Comparison *one)
{
    const Pair pair = one->pair;
    const Patch *source = pair.source->patch, *brought = pair.backport->change->patch;
    LineEvidence lines = {.pair = pair, .match = one->match};

    if (lines.match < MATCH_PART && is_piece(one) && pieces_make_whole(comparisons, one))
        lines.match = MATCH_PART;
    if (lines.match == MATCH_NONE)
        return lines;

    /* A bot that updates dependencies writes some of the same lines on every branch. */
    lines.is_other_update = match_is_other_update(source, brought) ||
                            (one->match == MATCH_PART && change_is_by_a_bot(pair.source));
    if (lines.is_other_update)
        lines.match = MATCH_LIKELY;
    lines.is_elsewhere = lines.match >= MATCH_PART && lines_are_elsewhere(history, source, brought);
    return lines;
}

static void add_lines(Arena *arena, const History *history, Evidence *evidence,
                      const GArray *comparisons)
{
    for (guint i = 0; i < comparisons->len; i++) {
        const LineEvidence lines =
            grade(history, comparisons, &g_array_index(comparisons, Comparison, i));

        if (lines.match != MATCH_NONE)
            arena_append(arena, &evidence->lines, arena_copy(arena, &lines, sizeof lines));
    }
}

/* #20 fixes 1.4.x, and #30 later makes the same change on `main`. */
static void compare_the_other_way(Arena *arena, const History *history, Evidence *evidence,
                                  Pair pair)
{
    const Change *first = pair.backport->change;
    const BranchChange *port = change_at_home(pair.source);
    g_autoptr(GArray) comparisons = g_array_new(FALSE, FALSE, sizeof(Comparison));

    if (!port || first->branch != pair.backport->branch ||
        first->merged_at >= pair.source->merged_at)
        return;

    const Comparison comparison = compare((Pair){first, port});
    add_lines(arena, history, evidence, g_array_append_val(comparisons, comparison));
}

static void compare_with_backports(Arena *arena, const History *history, const ChangeIndex *index,
                                   Evidence *evidence, const Change *source)
{
    if (!source->patch)
        return;

    g_autoptr(GArray) found =
        patch_index_find(index->patches, source->patch, DIRECTION_SAME, LIKELY_PERCENT);
    g_autoptr(GArray) comparisons = g_array_new(FALSE, FALSE, sizeof(Comparison));
    for (guint i = 0; i < found->len; i++) {
        const IndexMatch *near = &g_array_index(found, IndexMatch, i);
        const Change *other = near->owner;

        for (Pair pair = {source, other->on_branches}; pair.backport;
             pair.backport = pair.backport->next) {
            if (!pair.backport->branch || pair.backport->branch->is_default)
                continue;
            if (change_is_on_default(source))
                compare_the_other_way(arena, history, evidence, pair);
            else if (change_on(source, pair.backport->branch) ||
                     pair.backport->at < source->merged_at)
                continue;

            Comparison comparison = compare(pair);
            if (is_mostly_boilerplate(near, &comparison.overlap))
                comparison.match = MIN(comparison.match, MATCH_LIKELY);
            g_array_append_val(comparisons, comparison);
        }
    }
    add_lines(arena, history, evidence, comparisons);
}

static bool names_its_source(const Change *change)
{
    FOR_EACH (const Named, named, change->names)
        if (named->reference->kind == REFERENCE_BACKPORT && !named->reference->tentative &&
            named->change && change_is_on_default(named->change))
            return true;
    return false;
}

void collect_lines(Arena *arena, const History *history, const ChangeIndex *index,
                   Evidence *evidence)
{
    FOR_EACH (const Change, source, history->sources)
        compare_with_backports(arena, history, index, evidence, source);
    /* A release branch's own change can be a source too. */
    FOR_EACH (const BranchChange, placed, history->backports)
        if (placed->last && placed->branch == placed->change->branch &&
            !names_its_source(placed->change))
            compare_with_backports(arena, history, index, evidence, placed->change);
}
