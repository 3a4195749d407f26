#include "rank/model.h"

#include <linear.h>
#include <math.h>
#include <stdlib.h>

#include "rank/features.h"

enum {
    FEWEST_EXAMPLES_OF_A_FEATURE = 2,
    INVENTED_EXAMPLES = 2, /* of each trait, with the outcome that is believed to be the rarer */
    FEWEST_OF_EACH_OUTCOME = 3,
    LONGEST_TOP = 20,
    MOST_TRAITS = 2,
    FEWEST_BACKPORTS_OF_A_HABIT = 5,
    CAUTION = 5, /* as many examples that were passed over are added to each count */
};

#define LONGEST_USUAL_DELAY (30 * DAY)
#define COST 1.0 /* liblinear's C: how closely the weights may fit the examples */
#define TOLERANCE 0.001
/* liblinear sees a trait's value this much larger, which all but frees it from the pull to 0. */
#define TRAIT_SCALE 4.0
#define WORTH_OF_A_CHORE 0.5 /* a factor of its odds */
#define LEAST_SHARE_OF_A_HABIT 0.5
#define LEAST_LIFT_OF_A_HABIT 1.25 /* over the share of all changes that are backported */

struct Model {
    GArray *weights;     /* of Weight */
    GHashTable *indexes; /* from a feature's name, which it owns, to its place in `weights` */
};

Model *model_new(void)
{
    Model *model = g_new(Model, 1);

    model->weights = g_array_new(FALSE, FALSE, sizeof(Weight));
    model->indexes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return model;
}

void model_free(Model *model)
{
    if (!model)
        return;
    g_array_unref(model->weights);
    g_hash_table_unref(model->indexes);
    g_free(model);
}

void model_add(Model *model, const Weight *weight)
{
    char *name = g_strdup(weight->feature);
    Weight copy = *weight;

    copy.feature = name;
    g_hash_table_insert(model->indexes, name, GUINT_TO_POINTER(model->weights->len));
    g_array_append_val(model->weights, copy);
}

Weight model_weight(const Model *model, const char *feature)
{
    void *index;

    if (!g_hash_table_lookup_extended(model->indexes, feature, NULL, &index))
        return (Weight){0};
    return g_array_index(model->weights, Weight, GPOINTER_TO_UINT(index));
}

const GArray *model_weights(const Model *model)
{
    return model->weights;
}

double model_worth(const Model *model, const GArray *features)
{
    double sum = 0;

    for (guint i = 0; i < features->len; i++) {
        const Feature *feature = &g_array_index(features, Feature, i);

        sum += feature->value * model_weight(model, feature->name).weight;
    }
    return sum + (features_show_a_chore(features) ? log(WORTH_OF_A_CHORE) : 0);
}

static int compare_durations(const void *a, const void *b)
{
    const Duration left = *(const Duration *)a, right = *(const Duration *)b;

    return (left > right) - (left < right);
}

/* The time within which four backports in five arrived. */
static Duration usual_delay(const Past *past)
{
    g_autoptr(GArray) delays = g_array_new(FALSE, FALSE, sizeof(Duration));

    for (guint i = 0; i < past->changes->len; i++) {
        const PastChange *change = past_change(past, i);
        const Duration delay =
            CLAMP(change->backported_at - change->merged_at, 0, LONGEST_USUAL_DELAY);

        if (change->backported_at)
            g_array_append_val(delays, delay);
    }
    g_array_sort(delays, compare_durations);
    return delays->len ? g_array_index(delays, Duration, delays->len * 4 / 5) : 0;
}

/* 1.4.x took its last backport in May, and backports take a week. A change of April was passed
 * over. One of June was not: nobody has looked at it, however long ago that is. */
static bool is_settled(const Past *past, const PastChange *change, Duration delay)
{
    for (guint i = 0; i < past->branches->len; i++)
        if (!(change->inherited_by & BRANCH_BIT(i)) &&
            change->merged_at + delay <= past_branch(past, i)->last_backport_at)
            return true;
    return false;
}

GArray *examples_choose(const Past *past)
{
    GArray *examples = g_array_new(FALSE, FALSE, sizeof(Example));
    const Duration delay = usual_delay(past);

    for (guint i = 0; i < past->changes->len; i++) {
        const PastChange *change = past_change(past, i);
        const Example example = {i, change->backported_to != 0, is_settled(past, change, delay)};
        /* Release notes that are copied from 1.4.x to main were on the branch first. */
        const bool came_later = example.was_backported && change->backported_at < change->merged_at;

        if (change->is_on_default_branch && !came_later &&
            (example.was_backported || (example.is_settled && !change->is_asked_for)))
            g_array_append_val(examples, example);
    }
    if (examples->len > MOST_EXAMPLES)
        g_array_remove_range(examples, 0, examples->len - MOST_EXAMPLES);
    return examples;
}

typedef struct feature_node Node;

typedef struct {
    Node *nodes; /* by index, and ended by an index of -1 */
    bool was_backported;
} Row;

struct TrainingSet {
    GPtrArray *names;    /* of the features, owned, the traits first; liblinear counts from 1 */
    GHashTable *indexes; /* from each of those to that number */
    GArray *rows;        /* of Row */
};

static int index_of(TrainingSet *set, const char *name)
{
    int index = GPOINTER_TO_INT(g_hash_table_lookup(set->indexes, name));

    if (!index) {
        char *copy = g_strdup(name);

        g_ptr_array_add(set->names, copy);
        index = (int)set->names->len;
        g_hash_table_insert(set->indexes, copy, GINT_TO_POINTER(index));
    }
    return index;
}

static double scale_of(int index)
{
    return index <= TRAIT_COUNT ? TRAIT_SCALE : 1;
}

static void row_clear(void *row)
{
    g_free(((Row *)row)->nodes);
}

TrainingSet *training_set_new(void)
{
    TrainingSet *set = g_new(TrainingSet, 1);

    set->names = g_ptr_array_new_with_free_func(g_free);
    set->indexes = g_hash_table_new(g_str_hash, g_str_equal);
    set->rows = g_array_new(FALSE, FALSE, sizeof(Row));
    g_array_set_clear_func(set->rows, row_clear);
    for (Trait trait = 0; trait < TRAIT_COUNT; trait++) {
        g_autofree char *name = feature_name_of_trait(trait);
        index_of(set, name);
    }
    return set;
}

void training_set_free(TrainingSet *set)
{
    if (!set)
        return;
    g_hash_table_unref(set->indexes);
    g_ptr_array_unref(set->names);
    g_array_unref(set->rows);
    g_free(set);
}

static int compare_nodes(const void *a, const void *b)
{
    return ((const Node *)a)->index - ((const Node *)b)->index;
}

void training_set_add(TrainingSet *set, const GArray *features, bool was_backported)
{
    const Row row = {g_new(Node, features->len + 1), was_backported};

    for (guint i = 0; i < features->len; i++) {
        const Feature *feature = &g_array_index(features, Feature, i);
        const int index = index_of(set, feature->name);

        row.nodes[i] = (Node){index, feature->value * scale_of(index)};
    }
    qsort(row.nodes, features->len, sizeof(Node), compare_nodes);
    row.nodes[features->len] = (Node){.index = -1};
    g_array_append_val(set->rows, row);
}

/* liblinear's input. It borrows the nodes. */
typedef struct {
    GPtrArray *nodes;
    GArray *outcomes; /* of double: 1 for a backport, else -1 */
} Problem;

static void add_copies(Problem *problem, Row row, long copies)
{
    const double outcome = row.was_backported ? 1 : -1;

    for (long i = 0; i < copies; i++) {
        g_ptr_array_add(problem->nodes, row.nodes);
        g_array_append_val(problem->outcomes, outcome);
    }
}

/* liblinear draws every weight towards 0, and cannot be told a prior. So it is given each belief
 * as invented examples that have that trait and nothing else: for odds of 3, three times as many
 * that were backported as that were not. */
static void add_prior(Problem *problem, Node nodes[TRAIT_COUNT][2])
{
    for (Trait trait = 0; trait < TRAIT_COUNT; trait++) {
        const double odds = BELIEFS[trait].odds;

        nodes[trait][0] = (Node){(int)trait + 1, TRAIT_SCALE};
        nodes[trait][1] = (Node){.index = -1};
        add_copies(problem, (Row){nodes[trait], true}, lround(INVENTED_EXAMPLES * MAX(odds, 1)));
        add_copies(problem, (Row){nodes[trait], false}, lround(INVENTED_EXAMPLES / MIN(odds, 1)));
    }
}

static void say_nothing(G_GNUC_UNUSED const char *progress)
{
}

/* `weights` has one element for each feature. */
static void solve(const Problem *problem, Weight *weights, int n_weights)
{
    const struct problem input = {
        .l = (int)problem->nodes->len,
        .n = n_weights,
        .y = &g_array_index(problem->outcomes, double, 0),
        .x = (Node **)problem->nodes->pdata,
        .bias = -1, /* TRAIT_ANY is ours */
    };
    const struct parameter parameter = {.solver_type = L2R_LR, .eps = TOLERANCE, .C = COST};

    set_print_string_function(say_nothing);
    /* With the outcomes 1 and -1, the first class is always 1. */
    struct model *solved = train(&input, &parameter);
    for (int index = 1; index <= n_weights; index++)
        weights[index - 1].weight = get_decfun_coef(solved, index, 0) * scale_of(index);
    free_and_destroy_model(&solved);
}

Model *training_set_fit(const TrainingSet *set, const bool *chosen)
{
    g_autoptr(GPtrArray) nodes = g_ptr_array_new();
    g_autoptr(GArray) outcomes = g_array_new(FALSE, FALSE, sizeof(double));
    g_autofree Weight *weights = g_new0(Weight, set->names->len);
    Problem problem = {nodes, outcomes};
    Node invented[TRAIT_COUNT][2];
    Model *model = model_new();

    add_prior(&problem, invented);
    for (guint i = 0; i < set->rows->len; i++) {
        const Row row = g_array_index(set->rows, Row, i);

        if (!chosen[i])
            continue;
        add_copies(&problem, row, 1);
        for (const Node *node = row.nodes; node->index > 0; node++) {
            weights[node->index - 1].examples++;
            weights[node->index - 1].backported += row.was_backported;
        }
    }
    solve(&problem, weights, (int)set->names->len);
    for (guint i = 0; i < set->names->len; i++) {
        weights[i].feature = set->names->pdata[i];
        if (i < TRAIT_COUNT || weights[i].examples >= FEWEST_EXAMPLES_OF_A_FEATURE)
            model_add(model, &weights[i]);
    }
    return model;
}

/* The sort is stable, so ties stay in merge order, which knows nothing of the outcome. */
static int compare_best_first(const void *a, const void *b)
{
    const Prediction *left = a, *right = b;

    return (left->score < right->score) - (left->score > right->score);
}

Backtest backtest_measure(GArray *predictions)
{
    Backtest test = {.examples = predictions->len};

    g_array_sort(predictions, compare_best_first);
    for (guint i = 0; i < predictions->len; i++)
        if (g_array_index(predictions, Prediction, i).was_backported)
            test.average_precision += (double)++test.backported / (i + 1);
    if (MIN(test.backported, test.examples - test.backported) < FEWEST_OF_EACH_OUTCOME)
        return (Backtest){0};

    test.average_precision /= test.backported;
    test.top = MIN(test.backported, LONGEST_TOP);
    for (guint i = 0; i < test.top; i++)
        test.top_backported += g_array_index(predictions, Prediction, i).was_backported;
    return test;
}

/* How "this project usually backports changes …" ends. No maintainer would cite the other kinds. */
static const char *const HABITS[FEATURE_KIND_COUNT] = {
    [FEATURE_LABEL] = "labelled",
    [FEATURE_PATH] = "to",
};

typedef struct {
    const Feature *feature;
    Weight weight;
    double effect; /* on the log odds */
} Cause;

static int compare_strongest_first(const void *a, const void *b)
{
    const double left = ((const Cause *)a)->effect, right = ((const Cause *)b)->effect;

    return (left < right) - (left > right);
}

static GString *start_reason(GString *reasons)
{
    return g_string_append(reasons, reasons->len ? "; " : "");
}

/* Where the project goes against a belief, the belief is no reason either way. */
static void append_traits(GString *reasons, const GArray *causes, double direction)
{
    for (guint i = 0, count = 0; i < causes->len && count < MOST_TRAITS; i++) {
        const Cause *cause = &g_array_index(causes, Cause, i);
        const Belief *belief = &BELIEFS[cause->feature->trait];

        if (cause->feature->kind == FEATURE_TRAIT && belief->reason &&
            (belief->odds - 1) * direction > 0 && cause->effect * direction > 0) {
            g_string_append(start_reason(reasons), belief->reason);
            if (belief->quotes)
                g_string_append_printf(reasons, " \"%s\"", cause->feature->text);
            count++;
        }
    }
}

/* Cautious with few examples: 9 of 10 says more than 3 of 3. */
static double share_backported(Weight weight)
{
    return (double)weight.backported / (weight.examples + CAUTION);
}

static bool is_habit(const Cause *cause)
{
    return HABITS[cause->feature->kind] && cause->weight.weight > 0 &&
           cause->weight.backported >= FEWEST_BACKPORTS_OF_A_HABIT &&
           cause->weight.backported > LEAST_SHARE_OF_A_HABIT * cause->weight.examples;
}

static void append_habit(GString *reasons, const GArray *causes, Weight all)
{
    double best_share = LEAST_LIFT_OF_A_HABIT * share_backported(all);
    const Cause *best = NULL;

    for (guint i = 0; i < causes->len; i++) {
        const Cause *cause = &g_array_index(causes, Cause, i);

        if (share_backported(cause->weight) > best_share && is_habit(cause)) {
            best = cause;
            best_share = share_backported(cause->weight);
        }
    }
    if (best)
        g_string_append_printf(start_reason(reasons),
                               "this project usually backports changes %s %s (%u of %u)",
                               HABITS[best->feature->kind], best->feature->text,
                               best->weight.backported, best->weight.examples);
}

char *reasons_describe(const Model *model, const GArray *features)
{
    g_autoptr(GArray) causes = g_array_sized_new(FALSE, FALSE, sizeof(Cause), features->len);
    g_autofree char *any = feature_name_of_trait(TRAIT_ANY);
    GString *reasons = g_string_new(NULL);

    for (guint i = 0; i < features->len; i++) {
        const Feature *feature = &g_array_index(features, Feature, i);
        const Weight weight = model_weight(model, feature->name);
        const Cause cause = {feature, weight, weight.weight * feature->value};

        if (weight.feature)
            g_array_append_val(causes, cause);
    }
    g_array_sort(causes, compare_strongest_first);
    /* "docs: fix a typo" is no fix. */
    if (!features_show_a_chore(features))
        append_traits(reasons, causes, 1);
    append_habit(reasons, causes, model_weight(model, any));
    if (!reasons->len)
        append_traits(reasons, causes, -1);
    return g_string_free(reasons, FALSE);
}
