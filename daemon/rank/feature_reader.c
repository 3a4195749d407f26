#include "rank/feature_reader.h"

#include "rank/branch_rules.h"

struct FeatureReader {
    Store *store;
    const Past *past;
    bool has_mirror;
    Policy *policy;
    BranchRules *rules;
    Origin *origins; /* one for each change */
};

static bool visit_patch(const FeatureReader *reader, guint change, FileVisitor *visit,
                        void *context, GError **error)
{
    return !reader->has_mirror ||
           store_visit_patch(reader->store, past_change(reader->past, change)->id, visit, context,
                             error);
}

typedef struct {
    Origins *origins;
    guint change;
} OriginSearch;

static void watch_file(const PatchedFile *file, void *origins)
{
    origins_watch_file(origins, file);
}

static void read_file(const PatchedFile *file, void *context)
{
    const OriginSearch *search = context;

    origins_read_file(search->origins, search->change, file);
}

static bool find_origins(FeatureReader *reader, GError **error)
{
    const Past *past = reader->past;
    g_autoptr(Origins) origins = origins_new(past);

    reader->origins = g_new(Origin, past->changes->len);
    for (guint i = 0; i < past->changes->len; i++)
        if (past_change(past, i)->needs_score &&
            !visit_patch(reader, i, watch_file, origins, error))
            return false;
    for (guint i = 0; i < past->changes->len; i++) {
        if (!visit_patch(reader, i, read_file, &(OriginSearch){origins, i}, error))
            return false;
        reader->origins[i] = origins_finish_change(origins, i);
    }
    return true;
}

FeatureReader *feature_reader_new(Store *store, const RankingStatus *status, const Past *past,
                                  GError **error)
{
    g_autoptr(FeatureReader) reader = g_new(FeatureReader, 1);

    *reader = (FeatureReader){.store = store,
                              .past = past,
                              .has_mirror = status->has_mirror,
                              .policy = policy_from_json(status->policy, error)};
    if (!reader->policy || !find_origins(reader, error))
        return NULL;
    reader->rules = branch_rules_new(reader->policy, status->default_branch, past);
    return g_steal_pointer(&reader);
}

void feature_reader_free(FeatureReader *reader)
{
    if (!reader)
        return;
    branch_rules_free(reader->rules);
    policy_free(reader->policy);
    g_free(reader->origins);
    g_free(reader);
}

void change_reading_clear(ChangeReading *reading)
{
    g_clear_pointer(&reading->features, features_free);
}

typedef struct {
    const BranchRules *rules;
    Features *features;
    guint n_files;
    BranchSet skipped; /* the branches that skip each file so far */
} PatchReading;

static void add_file(const PatchedFile *file, void *context)
{
    PatchReading *patch = context;
    const BranchSet skipped = branch_rules_skipping_path(patch->rules, file->path);

    features_add_file(patch->features, file);
    patch->skipped = patch->n_files++ ? patch->skipped & skipped : skipped;
}

bool feature_reader_read(FeatureReader *reader, guint change, ChangeReading *reading,
                         GError **error)
{
    g_autoptr(Description) text =
        store_read_description(reader->store, past_change(reader->past, change)->id, error);
    if (!text)
        return false;

    *reading = (ChangeReading){features_new(), reader->origins[change],
                               branch_rules_skipping_author(reader->rules, text->author)};
    features_add_text(reading->features, text);
    for (char **label = text->labels; *label; label++) {
        const LabelMeaning meaning = branch_rules_read_label(reader->rules, *label);

        reading->skipped |= meaning.skipped;
        if (!meaning.is_about_backports)
            features_add_label(reading->features, *label);
    }
    if (reading->origin.mends_backport)
        features_add_trait(reading->features, TRAIT_MENDS_BACKPORT);

    PatchReading patch = {.rules = reader->rules, .features = reading->features};
    if (!visit_patch(reader, change, add_file, &patch, error))
        return false;
    reading->skipped |= patch.skipped;
    return true;
}
