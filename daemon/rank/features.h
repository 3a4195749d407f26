/* rank/features.h: a change as the model sees it: named features, each with a value.
 *
 * Only what was known at the merge is used, and nothing that speaks of backports: a model that
 * saw those would learn that what is asked for is backported, and find nothing that was not. */
#pragma once
#include "model/ranking.h"
#include "rank/prior.h"

typedef enum {
    FEATURE_TRAIT,
    FEATURE_AUTHOR,
    FEATURE_LABEL,
    FEATURE_TITLE_WORD,
    FEATURE_FIRST_WORD, /* of the title, where many projects put the kind of change */
    FEATURE_BODY_WORD,
    FEATURE_HEAD_WORD,
    FEATURE_PATH,      /* a folder or a file that it touches */
    FEATURE_FILE_WORD, /* as in 123.bugfix.rst */
    FEATURE_SHAPE,     /* its size, and the kinds of file that it touches */
    FEATURE_KIND_COUNT
} FeatureKind;

/* Its strings are borrowed from its Features. */
typedef struct {
    const char *name; /* such as "title:parser" */
    const char *text; /* the part after the colon; of a trait, the words that showed it */
    FeatureKind kind;
    Trait trait; /* of a FEATURE_TRAIT */
    double value;
} Feature;

typedef struct Features Features;

/* With TRAIT_ANY alone. */
Features *features_new(void);
void features_free(Features *features);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Features, features_free)

/* Without the labels, since the caller knows which of them ask for backports. */
void features_add_text(Features *features, const Description *text);
void features_add_label(Features *features, const char *label);
void features_add_file(Features *features, const PatchedFile *file);
void features_add_trait(Features *features, Trait trait);

/* Of Feature. Nothing is added afterwards. Borrowed from `features`. */
const GArray *features_finish(Features *features);

/* The name of a trait's feature. The caller owns it. */
char *feature_name_of_trait(Trait trait);
