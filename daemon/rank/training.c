/* liblinear draws every weight towards 0, and cannot be told a prior. So it is given each belief
 * as invented examples that have that trait and nothing else: for odds of 3, three times as many
 * that were backported as that were not. */
#include "rank/training.h"

#include <linear.h>
#include <math.h>
#include <stdlib.h>

#include "rank/features.h"

enum {
    FEWEST_EXAMPLES_OF_A_FEATURE = 2,
    INVENTED_EXAMPLES = 2 /* of each trait, with the outcome that is believed to be the rarer */
};

#define COST 1.0 /* liblinear's C: how closely the weights may fit the examples */
#define TOLERANCE 0.001
/* liblinear sees a trait's value this much larger, which all but frees it from the pull to 0. */
#define TRAIT_SCALE 4.0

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
