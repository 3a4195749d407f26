#include "rank/model.h"

#include "rank/features.h"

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

double model_log_odds(const Model *model, const GArray *features)
{
    double sum = 0;

    for (guint i = 0; i < features->len; i++) {
        const Feature *feature = &g_array_index(features, Feature, i);

        sum += feature->value * model_weight(model, feature->name).weight;
    }
    return sum;
}
