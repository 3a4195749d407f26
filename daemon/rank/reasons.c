#include "rank/reasons.h"

#include "rank/features.h"

enum {
    MOST_TRAITS = 2,
    FEWEST_BACKPORTS_OF_A_HABIT = 3,
    CAUTION = 5 /* as many examples that were passed over are added to each count */
};

#define LEAST_TELLING_WEIGHT 0.3
#define LEAST_LIFT_OF_A_HABIT 1.25 /* over the share of all changes that are backported */

/* How "this project backports 9 of 10 changes …" ends. Some kinds would mean little to a reader. */
static const struct {
    const char *before, *after;
} HABITS[FEATURE_KIND_COUNT] = {
    [FEATURE_AUTHOR] = {"by ", ""},
    [FEATURE_LABEL] = {"labelled ", ""},
    [FEATURE_TITLE_WORD] = {"with \"", "\" in the title"},
    [FEATURE_FIRST_WORD] = {"that start with \"", "\""},
    [FEATURE_PATH] = {"to ", ""},
    [FEATURE_FILE_WORD] = {"with \"", "\" in a file's name"},
    [FEATURE_SHAPE] = {"", ""},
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
    static FixedPattern filler = {
        .source = "^(?:the|and|for|with|from|into|when|that|not|are|its|use|via)$"};

    return HABITS[cause->feature->kind].before && cause->weight.weight > LEAST_TELLING_WEIGHT &&
           cause->weight.backported >= FEWEST_BACKPORTS_OF_A_HABIT &&
           !pattern_in(&filler, span_of(cause->feature->text), NULL);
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
        g_string_append_printf(
            start_reason(reasons), "this project backports %u of %u changes %s%s%s",
            best->weight.backported, best->weight.examples, HABITS[best->feature->kind].before,
            best->feature->text, HABITS[best->feature->kind].after);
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
    append_traits(reasons, causes, 1);
    append_habit(reasons, causes, model_weight(model, any));
    if (!reasons->len)
        append_traits(reasons, causes, -1);
    if (!reasons->len)
        g_string_append(reasons, "nothing stands out");
    return g_string_free(reasons, FALSE);
}
