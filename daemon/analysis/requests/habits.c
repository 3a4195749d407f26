/* It counts only what every database would have: the marks that are on now, the PRs that a fresh
 * one reads, and the backports that name their source or have its title. */
#include "analysis/requests/habits.h"

#include "analysis/history/graph.h"
#include "analysis/history/statements.h"
#include "text/rules.h"

/* Before the mark, in the origin of a request. */
#define ORIGIN "habit "

/* All the marks of one shape. */
typedef struct {
    WantedBy by;
    const char *shape;
    bool has_version;
    bool asks_already; /* for the newest line, by its words */
    int n_linked;      /* uses whose PR went anywhere */
    GPtrArray *uses;   /* of Use, by PR */
} Family;

typedef struct {
    const char *name;
    Family *family;     /* NULL if no habit can add to what it means */
    const Branch *line; /* that it names; may be NULL */
} Mark;

typedef struct {
    const Change *change;
    const Mark *mark;
    Timestamp at;
} Use;

typedef struct {
    const Collector *collector;
    Arena *scratch; /* for the uses, of which each PR has several */
    RequestScope scope;
    GHashTable *marks[WANTED_BY_COUNT], *families[WANTED_BY_COUNT]; /* by name, and by shape */
    GPtrArray *all;                                                 /* of Family */
    Timestamp *released_at; /* the latest, by a branch's rank */
} Learner;

static char *const *globs_in_config(const BranchRule *rule, WantedBy by)
{
    return by == WANTED_BY_LABEL       ? rule->labels
           : by == WANTED_BY_MILESTONE ? rule->milestones
                                       : NULL;
}

/* The config, or its own words, have the last say on it. */
static bool is_understood(const Learner *learner, WantedBy by, const char *name,
                          const Request *request)
{
    FOR_EACH (const BranchRule, rule, learner->scope.policy->rules)
        if (globs_match_any_case(globs_in_config(rule, by), name) ||
            globs_match_any_case(rule->skip_labels, name))
            return true;
    for (size_t i = 0; i < learner->scope.n_lines; i++)
        if (request->effects[i] != EFFECT_NOTHING && request->effects[i] != EFFECT_IF_NEWEST)
            return true;
    return request->is_settled || request->names_a_line;
}

static Request *read_by_its_words(const Learner *learner, WantedBy by, const char *name)
{
    if (by == WANTED_BY_TEXT)
        return request_from_text(&learner->scope, name);
    return by == WANTED_BY_LABEL ? request_from_label(&learner->scope, name)
                                 : request_from_milestone(&learner->scope, name);
}

static const Mark *find_mark(Learner *learner, WantedBy by, const char *name)
{
    Arena *arena = learner->collector->arena;
    Mark *mark = g_hash_table_lookup(learner->marks[by], name);
    if (mark)
        return mark;

    g_autoptr(Request) request = read_by_its_words(learner, by, name);
    name = arena_text(arena, name);
    mark = ARENA_NEW(arena, Mark, .name = by == WANTED_BY_TEXT ? box_words(name) : name);
    g_hash_table_insert(learner->marks[by], (void *)name, mark);
    if (is_understood(learner, by, mark->name, request))
        return mark;

    const MarkShape read = mark_shape_of(&learner->scope, mark->name);
    const char *shape = arena_take_text(arena, read.shape);
    mark->line = array_at(learner->collector->history->release_branches, (guint)read.line);
    mark->family = g_hash_table_lookup(learner->families[by], shape);
    if (!mark->family) {
        mark->family = ARENA_NEW(arena, Family, by, shape, read.has_version,
                                 request->effects[0] == EFFECT_IF_NEWEST, 0, NULL);
        g_hash_table_insert(learner->families[by], (void *)shape, mark->family);
        arena_append(arena, &learner->all, mark->family);
    }
    return mark;
}

static void add_use(Learner *learner, const Change *change, WantedBy by, const char *name,
                    Timestamp at)
{
    Arena *arena = learner->scratch;
    const History *history = learner->collector->history;

    if (!change_is_for_default(history, change) ||
        (!history_covers(history, change) && change->pull->state != PULL_OPEN))
        return;

    const Mark *mark = find_mark(learner, by, name);
    if (!mark->family)
        return;
    arena_append(arena, &mark->family->uses, ARENA_NEW(arena, Use, change, mark, at));
    mark->family->n_linked += links_of_source(learner->collector->reverts->links, change) != NULL;
}

static void gather_uses(Learner *learner)
{
    const History *history = learner->collector->history;

    FOR_EACH (const MarkFact, mark, history->snapshot->marks)
        if (!mark->removed_at && history_pull(history, mark->number))
            add_use(learner, history_pull(history, mark->number),
                    mark->is_milestone ? WANTED_BY_MILESTONE : WANTED_BY_LABEL, mark->name,
                    mark->added_at);
    FOR_EACH (const Change, source, history->sources) {
        if (!source->pull || !source->pull->request_text)
            continue;

        g_auto(GStrv) lines = g_strsplit(source->pull->request_text, "\n", -1);
        for (char **line = lines; *line; line++)
            if (box_words(*line))
                add_use(learner, source, WANTED_BY_TEXT, *line, 0);
    }
}

/* Of the lines that lack it, those that such a habit would ask for. */
static void list_lines(const Learner *learner, const Change *change, HabitReach reach,
                       const Branch *named, GPtrArray *lines)
{
    g_ptr_array_set_size(lines, 0);
    FOR_EACH (Branch, line, learner->collector->history->release_branches)
        if ((reach != HABIT_NAMED || line == named) && (reach != HABIT_NEWEST || !lines->len) &&
            !branch_inherits(line, change))
            g_ptr_array_add(lines, line);
}

static bool went_to(const Learner *learner, const Change *change, const Branch *line)
{
    FOR_EACH (const Link, link, links_on_branch(learner->collector->reverts->links, change, line))
        if (link->backport->last && link_names_source(link) && link->evidence != EVIDENCE_MANUAL)
            return true;
    return false;
}

typedef struct {
    int had_chance, went;
    int lowest_rank; /* of the lines that one went to */
} Count;

/* A PR has had its chance on a line that was released after its merge, so a backlog unteaches
 * nothing. Returns whether it has. */
static bool count_pull(const Learner *learner, const Change *change, HabitReach reach,
                       const Branch *named, Count *count)
{
    const Collector *collector = learner->collector;
    g_autoptr(GPtrArray) lines = g_ptr_array_new();
    Count here = {0};

    if (!change->pull || !change->branch || change->merged_at < collector->history->fresh_since ||
        source_fate(collector->reverts, change)->reverted_by)
        return false;
    list_lines(learner, change, reach, named, lines);
    FOR_EACH (const Branch, line, lines)
        if (learner->released_at[line->rank] > change->merged_at) {
            const bool went = went_to(learner, change, line);

            here.had_chance++;
            here.went += went;
            count->lowest_rank = MAX(count->lowest_rank, went ? line->rank : 0);
        }
    /* One line cannot tell "all" from "the newest". */
    if (here.had_chance < (reach == HABIT_ALL ? 2 : 1))
        return false;
    count->had_chance++;
    count->went += here.went == here.had_chance;
    return true;
}

typedef struct {
    Habit habit;
    int lowest_rank;
    int percent; /* that went there; 0 if they are too few, or most of the others went too */
} Lesson;

static Lesson try_habit(const Learner *learner, const Family *family, HabitReach reach)
{
    g_autoptr(GPtrArray) named = g_ptr_array_new();
    Count with = {0}, all = {0};
    const Change *last = NULL;
    int n_pulls = 0;

    FOR_EACH (const Use, use, family->uses) {
        if (!count_pull(learner, use->change, reach, use->mark->line, &with))
            continue;
        /* Most marks are far from it, and that shows early. */
        if (with.had_chance * NEAR_HABIT_PERCENT > family->n_linked * 100)
            return (Lesson){0};
        n_pulls += use->change != last;
        last = use->change;
        if (!array_has(named, use->mark->line))
            g_ptr_array_add(named, (void *)use->mark->line);
    }
    if (n_pulls < HABIT_MIN_PULLS || with.went * 100 < with.had_chance * NEAR_HABIT_PERCENT)
        return (Lesson){0};
    for (guint i = 0; i < named->len; i++)
        FOR_EACH (const Change, source, learner->collector->history->sources)
            count_pull(learner, source, reach, named->pdata[i], &all);
    if ((all.went - with.went) * 2 >= all.had_chance - with.had_chance)
        return (Lesson){0};
    return (Lesson){{family->by, family->shape, reach, with.had_chance, with.went},
                    with.lowest_rank,
                    with.went * 100 / MAX(with.had_chance, 1)};
}

static Lesson find_lesson(const Learner *learner, const Family *family)
{
    const Lesson widest = try_habit(learner, family, family->has_version ? HABIT_NAMED : HABIT_ALL);

    if (widest.percent >= HABIT_PERCENT || family->has_version || family->asks_already)
        return widest;

    const Lesson newest = try_habit(learner, family, HABIT_NEWEST);
    return newest.percent > widest.percent ? newest : widest;
}

static const char *origin_of(const Learner *learner, const Use *use)
{
    return arena_printf(learner->collector->arena, ORIGIN "%s", use->mark->name);
}

static void ask(const Learner *learner, const Use *use, const Branch *line, BackportRequest request,
                GPtrArray **requests)
{
    Arena *arena = learner->collector->arena;

    if (line && !globs_in_config(line->rule, request.by) &&
        !history_refusal(learner->collector->history, use->change, line))
        arena_append(arena, requests,
                     ARENA_NEW(arena, WrittenRequest, use->change, line, request, false, NULL));
}

/* One that just misses the bar still offers its PRs. "Every line" leaves out those that had ended
 * before the habit began. */
static void ask_by_lesson(const Learner *learner, const Lesson *lesson, const Use *use,
                          GPtrArray **requests)
{
    const Habit *habit = &lesson->habit;
    g_autoptr(GPtrArray) lines = g_ptr_array_new();
    const BackportRequest request = {
        .by = habit->kind,
        .is_candidate = lesson->percent < HABIT_PERCENT,
        .at = use->at,
        .origin = origin_of(learner, use),
        .because = arena_printf(learner->collector->arena, "%s %s, as %d of %d such PRs went to %s",
                                habit_noun(habit), use->mark->name, habit->backported,
                                habit->marked, habit_lines_in_words(habit))};

    g_hash_table_add(learner->collector->requests->learned_marks, (void *)use->mark->name);
    list_lines(learner, use->change, habit->asks_for, use->mark->line, lines);
    FOR_EACH (const Branch, line, lines)
        if (habit->asks_for != HABIT_ALL ||
            (line->rank <= lesson->lowest_rank && line->end < LINE_IS_SUPERSEDED))
            ask(learner, use, line, request, requests);
}

/* Or forgetting enough PRs would unteach the habit, and open the gate on them. */
static void ask_as_before(const Learner *learner, const PairMap *past, const Use *use,
                          GPtrArray **requests)
{
    FOR_EACH (const RequestRecord, record, pair_map_get(past, use->change, NULL))
        if (record->by == use->mark->family->by &&
            g_strcmp0(record->origin, origin_of(learner, use)) == 0)
            ask(learner, use, history_branch(learner->collector->history, record->branch),
                (BackportRequest){.by = record->by,
                                  .at = record->at,
                                  .because = record->because,
                                  .origin = record->origin},
                requests);
}

GPtrArray *habits_learn(const Collector *collector)
{
    const History *history = collector->history;
    Arena *arena = collector->arena;
    GPtrArray *requests = NULL;

    if (!history->policy->conventions || !history->release_branches)
        return NULL;

    g_autoptr(Arena) scratch = arena_new();
    Learner learner = {collector, scratch, request_scope_of(arena, history),
                       .released_at =
                           arena_alloc(arena, history->branches->len * sizeof(Timestamp))};
    for (WantedBy by = WANTED_BY_LABEL; by <= WANTED_BY_TEXT; by++) {
        learner.marks[by] = arena_table(arena, g_str_hash, g_str_equal);
        learner.families[by] = arena_table(arena, g_str_hash, g_str_equal);
    }
    FOR_EACH (const Release, release, history->releases)
        if (release->branch)
            learner.released_at[release->branch->rank] = MAX(
                learner.released_at[release->branch->rank], release->commit->fact->committed_at);
    gather_uses(&learner);

    PairMap *past = pair_map_new(arena);
    FOR_EACH (const RequestRecord, record, history->snapshot->past_requests)
        if (record->in_force && !record->is_candidate && record->origin &&
            g_str_has_prefix(record->origin, ORIGIN))
            pair_map_append(past, history_change(history, record->change), NULL, record);
    FOR_EACH (const Family, family, learner.all) {
        const Lesson lesson = find_lesson(&learner, family);

        if (lesson.percent >= HABIT_PERCENT)
            arena_append(arena, &collector->requests->habits,
                         arena_copy(arena, &lesson.habit, sizeof(Habit)));
        FOR_EACH (const Use, use, family->uses) {
            if (lesson.percent)
                ask_by_lesson(&learner, &lesson, use, &requests);
            ask_as_before(&learner, past, use, &requests);
        }
    }
    return requests;
}
